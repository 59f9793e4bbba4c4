"""`watch` in the loops that people write. Each gradient is compared with autograd's on a twin of the model."""

import copy
from contextlib import ExitStack, nullcontext

import pytest
import torch
from support.small_models import Net, normal
from torch import nn
from torch.func import functional_call
from torch.nn import functional as F

import explorer
from explorer.models.pytorch.loop.updates import MOST_ACCUMULATED
from explorer.models.pytorch.watching import MOST_SKIPPED

X, Y = normal(32, 4), normal(32, 4).sum(1, keepdim=True)


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def network(unit=nn.Tanh, outputs=1):
    return nn.Sequential(nn.Linear(4, 8), unit(), nn.Linear(8, outputs))


def twin_of(model):
    """A copy, and the list that its first layer's pre-activations go into."""
    twin, seen = copy.deepcopy(model), []
    twin[0].register_forward_hook(lambda module, args, z: seen.append(z))
    return twin, seen


def rms(loss, seen):
    size = torch.cat([each.flatten() for each in torch.autograd.grad(loss, seen)]).square().mean().sqrt()
    return pytest.approx(size.item(), rel=1e-4)


def descend(optimiser, loss):
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()


def steps_of(report):
    return [moment.step for moment in report.moments]


def alarms_in(report):
    return [(moment.step, each.kind) for moment in report.moments for each in moment.findings if each.is_alarm]


def second_order_equation(net):
    x = X.clone().requires_grad_()
    u = net(x)
    (first,) = torch.autograd.grad(u.sum(), x, create_graph=True)
    (second,) = torch.autograd.grad(first[:, 0].sum(), x, create_graph=True)
    return (second[:, :1] + u).square().mean() + (net(X[:1]) - 1).square().mean()


def gradient_penalty(net):
    between = (X / 2).requires_grad_()
    (slope,) = torch.autograd.grad(net(between).sum(), between, create_graph=True)
    return net(X + 1).mean() - net(X).mean() + 10 * (slope.norm(dim=1) - 1).square().mean()


def meta_learning(net):
    weights = dict(net.named_parameters())
    inner = torch.autograd.grad(F.mse_loss(net(X[:8]), Y[:8]), [*weights.values()], create_graph=True)
    adapted = {name: each - 0.1 * step for (name, each), step in zip(weights.items(), inner, strict=True)}
    return F.mse_loss(functional_call(net, adapted, X[8:]), Y[8:])


@pytest.mark.parametrize("loss", [second_order_equation, gradient_penalty, meta_learning])
def test_a_loss_that_differentiates_the_output_has_its_own_gradient(loss):
    model, right = network(), []
    twin, seen = twin_of(model)
    ours, theirs = (torch.optim.SGD(each.parameters(), 0.01) for each in (model, twin))
    with explorer.watch(model, every=2) as report:
        for _ in range(3):
            descend(ours, loss(model))
            seen.clear()
            right.append(rms(loss(twin), seen))
            descend(theirs, loss(twin))
    assert [(each.step, each.layers[0].gradient) for each in report.moments] == [(0, right[0]), (2, right[2])]
    assert all(map(torch.equal, model.parameters(), twin.parameters()))


def test_the_pass_that_makes_an_adversarial_example_is_left_out():
    model, x = network(), X.clone().requires_grad_()
    twin, seen = twin_of(model)
    with explorer.watch(model) as report:
        attacked = X + torch.autograd.grad(model(x).sum(), x)[0].sign()
        descend(torch.optim.SGD(model.parameters(), 0.1), F.mse_loss(model(attacked), Y))
    assert report.layers[0].gradient == rms(F.mse_loss(twin(attacked), Y), seen)


def test_two_losses_on_one_pass_add_up():
    model = network()
    twin, seen = twin_of(model)
    with explorer.watch(model) as report:
        output = model(X)
        output.mean().backward(retain_graph=True)
        F.mse_loss(output, Y).backward()
    output = twin(X)
    assert report.layers[0].gradient == rms(output.mean() + F.mse_loss(output, Y), seen)


@pytest.mark.parametrize("update", ["optimiser", "in place", "through data"])
def test_accumulated_batches_are_one_step_like_the_whole_batch(update):
    def run(parts):
        torch.manual_seed(0)
        model = network()
        optimiser = torch.optim.SGD(model.parameters(), 0.1)
        with explorer.watch(model, every=2) as report:
            for _ in range(5):
                for x, y in zip(X.chunk(parts), Y.chunk(parts), strict=True):
                    (F.mse_loss(model(x), y) / parts).backward()
                if update == "optimiser":
                    optimiser.step()
                for each in model.parameters() if update != "optimiser" else ():
                    (each.data if update == "through data" else each.detach()).sub_(0.1 * each.grad)
                model.zero_grad(set_to_none=parts == 1)
        assert [(each.step, each.examples) for each in report.moments] == [(0, 32), (2, 32), (4, 32)]
        return [value for each in report.moments for value in (each.layers[0].gradient, each.layers[0].spread)]

    assert run(8) == pytest.approx(run(1), rel=1e-4)


def test_an_optimiser_that_calls_a_closure_many_times_makes_one_step():
    model = network()
    optimiser = torch.optim.LBFGS(model.parameters(), max_iter=4)

    def closure():
        optimiser.zero_grad()
        (loss := F.mse_loss(model(X), Y)).backward()
        return loss

    with explorer.watch(model, every=1) as report:
        optimiser.step(closure)
        optimiser.step(closure)
    assert [(each.step, each.examples) for each in report.moments] == [(0, 32), (1, 32)]


def test_a_loop_that_never_updates_the_weights_is_told_so():
    model = network()
    with pytest.warns(UserWarning, match="have not changed"), explorer.watch(model, every=2) as report:  # noqa: PT031
        for _ in range(MOST_ACCUMULATED + 2):
            model(X).sum().backward()
    assert steps_of(report) == [0, 2]


def train_scaled(model, steps, loss, scaler, **options):
    optimiser = torch.optim.SGD(model.parameters(), 0.01, **options)
    for _ in range(steps):
        optimiser.zero_grad()
        scaler.scale(loss()).backward()
        scaler.step(optimiser)
        scaler.update()


@pytest.mark.parametrize("fused", [False, True])
def test_a_grad_scaler_s_skipped_steps_are_passed_over_and_its_scale_taken_out(fused):
    model, scaler = network(), torch.amp.GradScaler("cpu", 2.0**26)
    twin, seen = twin_of(model)

    def loss():
        with torch.autocast("cpu", torch.float16):
            return F.mse_loss(model(X), Y)

    with explorer.watch(model, every=20) as report:
        train_scaled(model, 21, loss, scaler, fused=fused)
    first, second = steps_of(report)
    assert (2.0 ** (26 - first), second) == (scaler.get_scale(), 20)
    assert first > 3
    assert report.moments[0].layers[0].gradient == pytest.approx(rms(F.mse_loss(twin(X), Y), seen).expected, rel=0.01)
    assert not alarms_in(report)


@pytest.mark.parametrize("where", ["output", "weights"])
def test_an_overflow_that_lasts_is_an_alarm(where):
    model, scaler, heard = network(), torch.amp.GradScaler("cpu"), []

    def broken():  # a root of 0 has an infinite derivative
        output = model(X)
        return output.mean() + (0 * (output if where == "output" else model[0].bias)).sqrt().sum()

    with explorer.watch(model, every=1000, announce=lambda *each: heard.append(each)) as report:
        train_scaled(model, 3, lambda: model(X).mean(), scaler)
        train_scaled(model, MOST_SKIPPED + 5, broken, scaler)
    assert alarms_in(report) == [(2 + MOST_SKIPPED, "non_finite")]
    assert heard == [(2 + MOST_SKIPPED, report.findings[0])]
    assert "GradScaler" in report.findings[0].says


class Autoencoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second, self.head = nn.Conv1d(1, 3, 1), nn.Conv1d(3, 3, 1), network()

    def forward(self, x):
        return self.head(self.decode(self.encode(x)))

    def encode(self, x):
        return F.relu(self.first(x[:, None]))

    def decode(self, code):
        return F.relu(self.second(code)).mean(1)

    def training_step(self, x):
        return F.mse_loss(self.head(x), Y)

    def fit(self, optimiser):
        assert self.first.weight.requires_grad
        self.learn(optimiser)

    def learn(self, optimiser):
        descend(optimiser, self.training_step(X))


@pytest.mark.parametrize(
    ("step", "layers"),
    [
        (lambda m, o: descend(o, m.forward(X).mean()), {"relu": 3, "relu #2": 3, "head.1": 8}),
        (lambda m, o: descend(o, m.decode(m.encode(X)).mean()), {"encode.relu": 3, "decode.relu": 3}),
        (lambda m, o: o.step(lambda: m.training_step(X).backward()), {"head.1": 8}),
        (lambda m, o: m.fit(o), {"head.1": 8}),
    ],
    ids=["forward", "methods", "a part in a closure", "a loop in a method"],
)
def test_a_model_may_be_trained_through_its_methods_and_parts(step, layers):
    model, members = Autoencoder(), dict(vars(Autoencoder))
    twin = copy.deepcopy(model)
    ours, theirs = (torch.optim.SGD(each.parameters(), 0.1) for each in (model, twin))
    with explorer.watch(model, every=2) as report:
        for _ in range(5):
            step(model, ours)
    for _ in range(5):
        step(twin, theirs)
    assert steps_of(report) == [0, 2, 4]
    assert {each.name: each.width for each in report.layers if each.gradient} == layers
    assert all(map(torch.equal, model.parameters(), twin.parameters()))
    assert vars(Autoencoder) == members


def adversarial_round(generator, critic, optimisers, set_to_none=True):
    """The generator's loss passes through the critic, and leaves a gradient there that is never used."""
    optimisers[0].zero_grad()
    critic(generator(X)).mean().backward()
    optimisers[0].step()
    for _ in range(3):
        optimisers[1].zero_grad(set_to_none)
        F.softplus(critic(X[:8])).mean().backward()
        F.softplus(-critic(generator(X[:8]).detach())).mean().backward()
        optimisers[1].step()


@pytest.mark.parametrize("set_to_none", [True, False])
def test_each_of_two_models_has_its_own_steps_and_its_own_loss(set_to_none):
    ends = []
    for is_watched in (False, True):
        torch.manual_seed(0)
        models = network(outputs=4), network()
        (generator, made), (critic, judged) = map(twin_of, models)
        optimisers = [torch.optim.Adam(each.parameters(), 1e-7) for each in models]
        with ExitStack() as stack:
            reports = [stack.enter_context(explorer.watch(each, 3) if is_watched else nullcontext()) for each in models]
            for _ in range(4):
                adversarial_round(*models, optimisers, set_to_none)
        ends.append([weight for each in models for weight in each.parameters()])
    assert all(map(torch.equal, *ends))
    assert [(each.step, each.examples) for each in reports[0].moments] == [(0, 32), (3, 32)]
    assert [(each.step, each.examples) for each in reports[1].moments] == [(0, 16), (3, 16), (6, 16), (9, 16)]
    assert reports[0].layers[0].gradient == rms(critic(generator(X)).mean(), made)
    judged.clear()
    loss = F.softplus(critic(X[:8])).mean() + F.softplus(-critic(generator(X[:8]))).mean()
    assert reports[1].layers[0].gradient == rms(loss, judged)


def test_a_module_that_holds_two_models_says_which_to_watch_apart():
    both = nn.ModuleDict({"generator": network(outputs=4), "critic": network()})
    optimisers = [torch.optim.SGD(each.parameters(), 0.01) for each in both.values()]
    with pytest.warns(UserWarning, match="To see model.critic too"), explorer.watch(both, 2) as report:  # noqa: PT031
        for _ in range(3):
            adversarial_round(*both.values(), optimisers)
    assert [(each.step, each.layers[0].name) for each in report.moments] == [(0, "generator.1"), (2, "generator.1")]


def test_two_optimisers_that_share_a_backward_pass_make_one_step():
    model = network()
    first, second = (torch.optim.SGD(each.parameters(), 0.01) for each in model[::2])
    with explorer.watch(model, every=2) as report:
        for _ in range(5):
            descend(first, model(X).mean())
            second.step()
    assert steps_of(report) == [0, 2, 4]


def test_steps_are_counted_rightly_where_the_loop_changes_between_two_recorded_ones():
    """Step 6 is skipped, and from step 12 the loop calls a part, whose first three updates go unseen."""
    model = nn.Sequential(network(outputs=4), nn.Tanh(), nn.Linear(4, 1))
    optimiser, scaler = torch.optim.SGD(model.parameters(), 0.01), torch.amp.GradScaler("cpu", 4)
    with explorer.watch(model, every=5) as report:
        for step in range(24):
            optimiser.zero_grad()
            loss = (model if step < 12 else model[0])(X).square().mean()
            if step == 6:
                scaler.scale(loss * torch.inf).backward()
                scaler.step(optimiser)
                scaler.update()
            else:
                loss.backward()
                optimiser.step()
    assert [(each.step, len(each.layers)) for each in report.moments] == [(0, 2), (5, 2), (10, 2), (15, 1), (20, 1)]


def test_copies_for_several_gpus_run_their_own_weights(monkeypatch):
    """No GPU is needed to make a copy as nn.DataParallel does."""
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)

    def run_a_copy(net, x):
        replica = net.inner._replicate_for_data_parallel()
        replica._modules = {"only": nn.Identity()}
        assert replica(x) is x
        return net.inner(x)

    model = Net(run_a_copy, inner=network())
    explorer.inspect(model, X)
    with explorer.watch(model):
        model(X).sum().backward()

    parallel = nn.DataParallel(network())
    parallel.device_ids, parallel.forward = [0, 1], parallel.module.forward
    report = explorer.inspect(parallel, X)
    assert "several GPUs" in report.unseen[0].why


def test_watches_may_end_in_any_order():
    model, before = network(), (dict(vars(nn.Sequential)), dict(vars(torch.amp.GradScaler)))
    first, second = explorer.watch(model), explorer.watch(model)
    first.__enter__()
    with second as report:
        with pytest.warns(UserWarning, match="no training step"):
            first.__exit__(None, None, None)
        model(X).mean().backward()
    assert report.layers
    assert vars(model).keys() == vars(network()).keys()
    assert (vars(nn.Sequential), vars(torch.amp.GradScaler)) == before


def train_with_dead_units(is_dead, **options):
    model, x = network(nn.ReLU), normal(256, 4)
    nn.init.uniform_(model[0].weight, 0.2, 0.6)
    optimiser = torch.optim.SGD(model.parameters(), 1e-4)
    with explorer.watch(model, every=5, **options) as report:
        for step in range(21):
            descend(optimiser, model(x - 9 * is_dead(step)).square().mean())
    return report


def test_an_alarm_is_announced_once_while_the_loop_runs():
    heard, begun = [], []
    report = train_with_dead_units(
        lambda step: begun.append(step) or step > 7, announce=lambda *each: heard.append((begun[-1], *each))
    )
    assert steps_of(report) == [0, 5, 10, 15, 20]
    assert heard == [(12, 10, each) for each in report.moments[2].findings if each.is_alarm]
    assert heard


def test_one_odd_batch_is_not_announced(capsys):
    assert alarms_in(train_with_dead_units(lambda step: step % 5 == 0))
    assert not capsys.readouterr().err


@pytest.mark.parametrize("announce", [True, False])
def test_alarms_are_printed_unless_silenced(announce, capsys):
    train_with_dead_units(lambda step: step > 7, announce=announce)
    assert capsys.readouterr().err.startswith("Alarm in Sequential at step 10:") == announce

"""`watch` records a training loop's own passes, and changes nothing about them."""

import copy
import io
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
import torch
from support.small_models import Net, around, assert_measures, loss, mlp, normal, state_of
from torch import nn
from torch.utils.checkpoint import checkpoint

import explorer
from explorer.models.schema import MOST_MOMENTS

X = normal(16, 4)


class Swish(nn.Module):
    def __init__(self):
        super().__init__()
        self.beta = nn.Parameter(torch.ones(1))

    def forward(self, z):
        return z * torch.sigmoid(self.beta * z)


def train(model, steps, batch=lambda step: torch.randn(16, 4)):
    optimiser = torch.optim.SGD(model.parameters(), 0.1, momentum=0.5)
    for step in range(steps):
        optimiser.zero_grad()
        loss(model(batch(step))).backward()
        optimiser.step()


def steps_of(report):
    return [moment.step for moment in report.moments]


def on_frozen_encoder():
    encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(4, 2, 8, batch_first=True), 1)
    padding = torch.arange(4) >= torch.tensor([[4], [3], [2], [1]])
    return Net(
        lambda m, x: m.head(m.encoder(x.view(4, 4, 4), src_key_padding_mask=padding)),
        encoder=encoder.eval().requires_grad_(False),
        head=mlp(),
    )


MODELS = {
    "stock": lambda: mlp(nn.BatchNorm1d(6), nn.ReLU(True), nn.Dropout(), nn.RReLU(), nn.PReLU(6)),
    "hand-written": lambda: mlp(Swish(), Net(lambda m, z: z + torch.randn_like(z))),
    "inline": lambda: around(lambda z: z * torch.sigmoid(1.702 * z)),
    "view in place": lambda: around(lambda z: z.view(4, 4, 6).relu_().view(16, 6)),
    "checkpointed": lambda: Net(lambda m, x: checkpoint(m.body, x, use_reentrant=False), body=mlp(Swish())),
    "frozen encoder": on_frozen_encoder,
}


@pytest.mark.filterwarnings("ignore:The PyTorch API of nested tensors")
@pytest.mark.parametrize("kind", MODELS)
def test_training_is_the_same_to_the_bit(kind):
    ends = []
    for is_watched in (False, True):
        torch.manual_seed(0)
        model = MODELS[kind]()
        with explorer.watch(model, every=2) if is_watched else nullcontext() as report:
            train(model, 5)
        ends.append([*model.state_dict().values(), torch.get_rng_state()])
    assert all(map(torch.equal, *ends))
    assert steps_of(report) == [0, 2, 4]
    assert report.layers[-1].gradient > 0
    assert [each.name for each in report.unseen] == ["encoder"] * (kind == "frozen encoder")


def test_each_moment_is_what_plain_hooks_give_at_that_step():
    def keep(module, args, z):
        z.retain_grad()
        seen.append(z)

    model, twin, seen = mlp(), mlp(), []
    twin[0].register_forward_hook(keep)
    train(twin, 7, lambda step: X + step)
    with explorer.watch(model, every=3) as report:
        train(model, 7, lambda step: X + step)
    assert steps_of(report) == [0, 3, 6]
    for moment in report.moments:
        assert (moment.examples, moment.gradient_from) == (16, "loss")
        assert_measures(moment.layers[0], seen[moment.step], seen[moment.step].grad)


def test_validation_and_inspection_are_no_steps():
    model = mlp()
    with explorer.watch(model, every=2) as report:
        for _ in range(5):
            train(model, 1)
            with torch.no_grad():
                model(X[:3])
            model(X[:5])  # she forgot no_grad
            assert explorer.inspect(model, X[:7]).layers[0].inputs == 7
    assert [(moment.step, moment.examples) for moment in report.moments] == [(0, 16), (2, 16), (4, 16)]


def test_passes_that_share_a_backward_are_one_step():
    model = mlp()
    with explorer.watch(model, every=1) as report:
        loss(model(X[:8]) - model(X[8:])).backward()
    assert steps_of(report) == [0]
    assert_measures(report.layers[0], model[0](X))


@pytest.mark.parametrize("wrap", [lambda y: {"y": y}, lambda y: SimpleNamespace(y=y)], ids=["dict", "object"])
def test_an_output_may_be_wrapped_and_then_overwritten(wrap):
    model = Net(lambda m, x: wrap(m.body(x)), body=mlp())
    with explorer.watch(model, every=1) as report:
        output = model(X.view(4, 4, 4))
        loss((output if isinstance(output, dict) else vars(output))["y"].div_(2)).backward()
    z = model.body[0](X)
    assert_measures(report.layers[0], z, torch.autograd.grad(loss(model.body[1:](z) / 2), z)[0])


def test_the_step_that_first_breaks_is_recorded_whenever_it_comes():
    model = Net(lambda m, x: m.body(x).masked_fill(torch.arange(3) == 0, -torch.inf), body=mlp())
    optimiser = torch.optim.SGD(model.parameters(), 0.01)
    with explorer.watch(model, every=50) as report:
        for step in range(6):
            loss(model(X / (step != 3)).softmax(1)).backward()
            optimiser.step()
    assert steps_of(report) == [0, 3]
    assert report.findings[0].kind == "non_finite"


def test_the_model_is_left_clean_and_the_report_kept_after_an_exception():
    model = mlp()
    before = state_of(model)["modules"]
    with pytest.raises(RuntimeError, match="shapes"), explorer.watch(model, every=2) as report:
        train(model, 9, lambda step: X if step < 4 else X.T)
    assert steps_of(report) == [0, 2]
    assert state_of(model)["modules"] == before
    assert not torch.overrides.has_torch_function((X,))


def test_the_model_can_be_copied_and_saved_meanwhile():
    model = mlp()
    with explorer.watch(model, every=1) as report:
        train(model, 1)
        torch.save(model, io.BytesIO())
        train(copy.deepcopy(model), 3)
    assert steps_of(report) == [0]


def test_a_long_run_is_thinned_evenly_and_can_be_saved(tmp_path):
    model = mlp()
    with explorer.watch(model, every=1) as report:
        train(model, MOST_MOMENTS + 11)
    assert steps_of(report) == list(range(0, MOST_MOMENTS + 11, 2))
    report.save(tmp_path / "run.json")
    assert steps_of(explorer.load_report(tmp_path / "run.json")) == steps_of(report)


def test_a_compiled_model_is_watched():
    model = torch.compile(mlp(), backend="eager")
    with explorer.watch(model, every=2) as report:
        train(model, 3)
    assert [(moment.step, moment.layers[0].name) for moment in report.moments] == [(0, "1"), (2, "1")]


def test_mistakes_are_named():
    model = mlp()
    with pytest.warns(UserWarning, match="no training step"), explorer.watch(model):
        loss(model(X))
    with pytest.raises(ValueError, match="announce"):
        explorer.watch(model, announce="no")
    with pytest.raises(ValueError, match="every"):
        explorer.watch(model, every=0)
    with pytest.raises(ValueError, match="not this SGD"):
        explorer.watch(torch.optim.SGD(model.parameters()))


def test_a_layer_can_be_a_key():
    model = around(nn.ReLU())
    (first,), (again,) = (explorer.inspect(model, X).layers for _ in range(2))
    assert {first: "seen"}[again] == "seen"


def test_the_imaginary_part_of_a_conjugate_may_go_in_and_come_out():
    def negative(x):  # as a view, which PyTorch only marks as negated
        return torch.complex(x, x).conj().imag

    body = around(nn.ReLU())
    lazy = explorer.inspect(Net(lambda net, x: negative(net.body(negative(x))), body=body), X)
    assert lazy.layers == explorer.inspect(Net(lambda net, x: -net.body(-x), body=body), X).layers


def test_a_hook_on_all_modules_may_change_an_activation_modules_input():
    model = around(Swish())
    expected = pytest.approx(model.first(X).mean().item() - 3)
    shift = nn.modules.module.register_module_forward_pre_hook(lambda m, z: z[0] - 3 if m is model.act else None)
    with shift, explorer.watch(model, announce=False) as report:
        assert explorer.inspect(model, X).layers[0].mean == expected
        train(model, 1, lambda step: X)
    assert report.layers[0].mean == expected


@pytest.mark.parametrize(
    "make", [lambda: nn.LSTM(4, 3), lambda: nn.utils.parametrizations.weight_norm(nn.Linear(4, 3))]
)
def test_a_module_that_copies_all_its_attributes_takes_nothing_of_the_tracing_along(make):
    copies = []

    def forward(net, x):
        copies.append(copy.deepcopy(net.part))
        return net.body(x)

    model = Net(forward, part=make(), body=around(nn.ReLU()))
    explorer.inspect(model, X)
    with explorer.watch(model, announce=False):
        train(model, 1)
    assert copies[-1]._compiled_call_impl is None


def test_a_watched_lstm_can_be_saved():
    model, file = nn.LSTM(4, 3), io.BytesIO()
    with explorer.watch(model, announce=False):
        model(X)[0].sum().backward()
        torch.save(model, file)
    saved = torch.load(io.BytesIO(file.getvalue()), weights_only=False)
    assert saved._compiled_call_impl is None
    assert torch.equal(saved(X)[0], model(X)[0])

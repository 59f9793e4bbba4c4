"""Programs as students write them, on whose verdict `inspect` and `watch` must agree. Training shows who is right."""

import pytest
import torch
from diagnosis import parts, tasks
from diagnosis.parts import Net, hidden, mlp
from diagnosis.training import Program, adam, is_borne_out, sgd
from support.small_models import normal
from torch import nn
from torch.nn import functional as F

import explorer
from explorer.models.findings import diagnose
from explorer.models.findings.evidence import Evidence, LossEvidence

X, CLASSES = normal(64, 6), torch.arange(64) % 4
VALUES = X[:, :1] * X[:, 1:2]


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def findings(model, x=X, y=CLASSES, loss=F.cross_entropy):
    with explorer.watch(model, announce=False) as watched:
        loss(model(x), y).backward()
    model.zero_grad()
    inspected = explorer.inspect(model, (x, y), loss=loss).findings
    assert [(each.kind, each.is_alarm) for each in watched.findings] == [
        (each.kind, each.is_alarm) for each in inspected
    ]
    return inspected


def alarms(*args):
    return [each.kind for each in findings(*args) if each.is_alarm]


def trained(model, x, y, loss, steps, rate, every=20):
    """The report of a loop, and the kinds of all its alarms."""
    optimiser = torch.optim.Adam(model.parameters(), rate)
    with explorer.watch(model, every=every, announce=False) as report:
        for _ in range(steps + 1):
            optimiser.zero_grad()
            loss(model(x), y).backward()
            optimiser.step()
    return report, {each.kind for moment in report.moments for each in moment.findings if each.is_alarm}


def staircase(*last):
    """Saturated sigmoids whose sum is close to 8x − 4."""
    model = nn.Sequential(*mlp(nn.Sigmoid, 1, 20, 1), *last)
    model[0].weight.data[:], model[0].bias.data = 60, -60 * torch.linspace(0, 1, 20)
    model[2].weight.data[:], model[2].bias.data[:] = 8 / 20, -4
    return model


LINE = torch.linspace(0, 1, 200)[:, None]
RAMP = 8 * LINE - 4
LOSSES = {
    "squared": (F.mse_loss, RAMP),
    "target first": (lambda output, y: F.mse_loss(y, output), RAMP),
    "absolute": (F.l1_loss, RAMP),
    "huber": (nn.HuberLoss(delta=0.1), RAMP),
    "by hand": (lambda output, y: 0.5 * ((y[:, 0] - output.squeeze()) ** 2).sum(), RAMP),
    "binary": (lambda output, y: F.binary_cross_entropy_with_logits(5 * output, y), LINE.round()),
    "probabilities": (lambda output, y: F.binary_cross_entropy((5 * output).sigmoid(), y), LINE.round()),
    "classes": (lambda output, y: F.cross_entropy(3 * torch.cat([-output, output], 1), y), LINE[:, 0].round().long()),
}


@pytest.mark.parametrize("name", LOSSES)
def test_a_fit_is_read_from_the_graph_of_any_usual_loss(name):
    loss, y = LOSSES[name]
    [remark] = findings(staircase(), LINE, y, loss)
    assert (remark.kind, remark.is_alarm) == ("saturated", False)
    assert alarms(staircase(), LINE, y.flip(0), loss) == ["saturated"]
    [alone] = explorer.inspect(staircase(), LINE, loss=lambda output: loss(output, y)).findings
    assert not alone.is_alarm


def test_the_share_of_a_constant_answer_is_that_of_the_closed_form():
    model, y = staircase(), RAMP + normal(200, 1) * 0.8
    with explorer.watch(model) as report:
        F.mse_loss(output := model(LINE), y).backward()
    share = (output - y).square().mean() / (output.mean() - y).square().mean()
    assert f"its loss is {share:.0%} of that of a constant answer" in report.findings[0].evidence


def log_cosh(output, y):
    return (output - y).cosh().log().mean()


@pytest.mark.parametrize(("loss", "words"), [(F.binary_cross_entropy, "constant answer"), (log_cosh, "at step 0")])
def test_a_solved_xor_gets_no_alarm_whether_or_not_its_loss_is_a_usual_one(loss, words):
    x = torch.tensor([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    report, kinds = trained(mlp(nn.Sigmoid, 2, 4, 1).append(nn.Sigmoid()), x, x.sum(1, True) % 2, loss, 200, 0.1)
    assert not kinds
    assert report.findings[0].kind == "saturated"
    assert words in report.findings[0].evidence


def test_a_loss_that_falls_only_to_the_targets_mean_excuses_nothing():
    _, kinds = trained(mlp(nn.Tanh, 6, 16, 16, 1), X, 20 + normal(64, 1, seed=1) / 100, log_cosh, 100, 0.3)
    assert "saturated" in kinds


@pytest.mark.parametrize(("began_well", "now", "is_alarm"), [(True, 0.3, False), (True, 0.9, True), (False, 0.3, True)])
def test_half_a_fit_is_an_excuse_only_after_a_good_start_and_while_the_loss_falls(began_well, now, is_alarm):
    start, layers = (explorer.inspect({"h": scale * X.numpy()}, unit="tanh") for scale in (1 if began_well else 9, 9))
    loss = LossEvidence(lambda: 0.4, value=now, by_step={0: 5, 50: 1, 100: now})
    assert diagnose(Evidence(layers.layers, start.moments, 100, loss=loss)).findings[0].is_alarm == is_alarm


def test_watch_leaves_backward_as_it_found_it():
    backward, model = torch.autograd.backward, mlp(nn.Tanh, 6, 8, 4)
    with explorer.watch(model), explorer.watch(model[0]):
        loss = F.cross_entropy(model(X), CLASSES)
        loss.backward()
        with pytest.raises(RuntimeError, match="second time"):
            loss.backward()
    assert torch.autograd.backward is backward


@pytest.mark.parametrize("join", [torch.add, lambda a, b: torch.cat([a, b], 1)[:, 6:18]])
def test_dead_units_that_a_skip_connection_goes_around_are_a_remark(join):
    def network(run, dead=10):
        model = Net(run, down=hidden(nn.ReLU, 6, 12), inner=mlp(nn.ReLU, 12, 12, 12), up=mlp(nn.ReLU, 12, 12, 4))
        model.inner[0].bias.data[:dead] = -9
        return model

    def around(net, x):
        return net.up(join(h := net.down(x), net.inner(h)))

    assert "skip connection" in findings(network(around))[0].evidence
    assert alarms(network(around)) == []
    assert alarms(network(around, dead=12)) == ["dead"]
    assert alarms(network(lambda net, x: net.up(net.inner(net.down(x))))) == ["dead"]
    assert alarms(network(lambda net, x: net.up(join(net.down(x), net.inner(x.repeat(1, 2)))))) == ["dead"]


def test_units_that_are_silent_because_the_states_are_alike_are_a_remark():
    model = mlp(nn.ReLU, 6, 40, 4)
    model[0].bias.data = torch.where(torch.arange(40) < 26, -0.3, 0.3)
    [remark] = findings(model, X / 20)
    assert (remark.kind, remark.is_alarm) == ("dead", False)


@pytest.mark.parametrize(("dead", "bias", "kinds"), [(30, -0.6, []), (37, -0.6, ["dead"]), (30, -5, ["dead"])])
def test_dead_units_are_an_alarm_if_few_are_left_or_they_were_pushed_far(dead, bias, kinds):
    model = mlp(nn.ReLU, 6, 40, 4)
    model[0].bias.data = torch.where(torch.arange(40) < dead, bias, 0.05)
    assert findings(model, X / 20)[0].kind == "dead"
    assert alarms(model, X / 20) == kinds


def test_a_network_that_reaches_the_noise_in_its_targets_can_spare_its_dead_units():
    x, model = normal(256, 6), mlp(nn.ReLU, 6, 16, 1)
    model[0].bias.data[:12] = -9
    y = x[:, :1] + normal(256, 1, seed=1)
    report, _ = trained(model, x, y, F.mse_loss, 80, 0.03, every=40)
    assert F.mse_loss(model(x), y).item() == pytest.approx(1, abs=0.2)
    assert [(each.findings[0].kind, each.findings[0].is_alarm) for each in report.moments[::2]] == [("dead", True), ("dead", False)]  # fmt: skip


def own_gru(net, x):
    h = x.new_zeros(len(x), 8)
    reset, update = net.gates(torch.cat([x, h], 1)).chunk(2, 1)
    candidate = net.candidate(torch.cat([x, reset.sigmoid() * h], 1)).tanh()
    return net.head(torch.lerp(candidate, h, update.sigmoid()))


def own_lstm(net, x):
    forget, write = net.gates(F.pad(x, (0, 8))).chunk(2, 1)
    return net.head(forget.sigmoid() * torch.zeros(len(x), 8) + write.tanh())


@pytest.mark.parametrize(
    "run",
    [lambda net, x: net.head(net.cell(x)), lambda net, x: net.head(net.gru(x[None])[0][0]), own_gru, own_lstm],
)
def test_a_gate_on_a_first_state_of_zero_needs_no_gradient(run):
    cells = {"cell": nn.GRUCell(6, 8, bias=False), "gru": nn.GRU(6, 8, 2, bias=False)}
    model = Net(run, **cells, gates=nn.Linear(14, 16), candidate=nn.Linear(14, 8), head=nn.Linear(8, 4))
    assert explorer.inspect(model, (X, CLASSES), loss=F.cross_entropy).layers[0].gradient == 0
    assert findings(model) == []


def discarding(act, first=None, between=lambda h: h):
    def run(net, x):
        h = net.first(x)
        net.act(h)
        return net.last(between(h))

    return Net(run, first=first or nn.Linear(6, 12), act=act, last=nn.Linear(12, 4))


def test_an_activation_function_whose_result_is_thrown_away():
    convolution = nn.Sequential(nn.Unflatten(1, (1, 6)), nn.Conv1d(1, 3, 3), nn.BatchNorm1d(3))
    faulty = discarding(F.relu), discarding(nn.GELU()), discarding(torch.tanh, convolution, nn.Flatten())
    for model in (*faulty, discarding(torch.sigmoid, between=lambda h: h + 1)):
        [alarm] = findings(model)
        assert (alarm.kind, alarm.is_alarm, alarm.layers) == ("linear_in_a_row", True, (0,))
        assert "thrown away" in alarm.says
    [remark] = findings(discarding(F.relu, mlp(nn.Tanh, 6, 12, 12)))
    assert (remark.layers, remark.is_alarm) == ((1,), False)


def test_a_result_that_is_not_needed_or_is_written_in_place():
    logged = Net(lambda net, x: (scores := net.body(x), scores.sigmoid())[0], body=mlp(nn.Tanh, 6, 12, 4))
    for model in (discarding(nn.ReLU(inplace=True)), discarding(torch.sigmoid, between=F.elu), logged):
        assert findings(model) == []


@pytest.mark.parametrize(
    ("last", "loss"),
    [
        (nn.LogSoftmax(0), F.nll_loss),
        (nn.LogSoftmax(-2), F.cross_entropy),
        (nn.Softmax(0), lambda p, y: F.nll_loss((p + 1e-8).log(), y)),
        (nn.Softmax(0), lambda p, y: F.mse_loss(p, F.one_hot(y).float())),
        (nn.Identity(), lambda scores, y: F.nll_loss(scores.log_softmax(0), y)),
    ],
)
def test_a_softmax_over_the_batch(last, loss):
    assert alarms(mlp(nn.ReLU, 6, 12, 4).append(last), X, CLASSES, loss) == ["softmax_over_batch"]


def test_a_softmax_over_the_first_dimension_by_design():
    def pooling(net, x):
        return net.head(net.score(x).softmax(0).T @ x)

    def similarities(embedded, y):
        scores = embedded[:, :32] @ embedded[:, 32:].T
        return -(scores.log_softmax(0) + scores.log_softmax(1)).diag().mean() + F.nll_loss(scores.log_softmax(0), y)

    assert alarms(Net(pooling, score=mlp(nn.Tanh, 6, 8, 4), head=nn.Linear(6, 4)), X, CLASSES[:4]) == []
    assert alarms(mlp(nn.Tanh, 6, 8, 64), X, torch.arange(64), similarities) == []
    ranking = mlp(nn.Tanh, 6, 8, 1).append(nn.LogSoftmax(0))
    assert alarms(ranking, X, VALUES.softmax(0), lambda scores, y: -(scores * y).sum()) == []


@pytest.mark.filterwarnings("ignore:Using a target size")
@pytest.mark.parametrize("loss", [F.mse_loss, F.l1_loss, F.smooth_l1_loss, lambda a, b: ((b - a) ** 2).mean().sqrt()])
def test_targets_that_broadcast_against_the_outputs(loss):
    model = mlp(nn.ReLU, 6, 12, 1)
    assert alarms(model, X, VALUES[:, 0], loss) == ["broadcast_loss"]
    assert alarms(nn.Sequential(model, nn.Flatten(0)), X, VALUES, loss) == ["broadcast_loss"]
    assert alarms(model, X, VALUES, loss) == alarms(mlp(nn.ReLU, 6, 12, 64), X, X @ X.T, loss) == []


@pytest.mark.parametrize(
    ("drop", "kinds"),
    [
        (lambda h: F.dropout(h, 0.9), ["dropout_rate"]),
        (lambda h: F.dropout(input=h, p=0.9, training=False), []),
        (lambda h: F.dropout1d(h[..., None], p=0.95)[..., 0], ["dropout_rate"]),
        (lambda h: torch.dropout(h, 0.9, True), ["dropout_rate"]),
        (lambda h: torch.dropout(h, p=0.9, train=False), []),
        (F.dropout, []),
    ],
)
def test_a_high_rate_of_dropout_in_a_function(drop, kinds):
    model = Net(lambda net, x: net.b(drop(net.a(x))), a=hidden(nn.ELU, 6, 12), b=nn.Linear(12, 4))
    assert [each.kind for each in findings(model)] == kinds


def test_dropout_that_drops_everything_wherever_it_stands():
    functional = Net(lambda net, x: net.b(F.dropout(net.a(x), 1.0)), a=hidden(nn.ELU, 6, 12), b=mlp(nn.ELU, 12, 8, 4))
    channels = nn.Sequential(nn.Unflatten(1, (1, 6)), nn.Conv1d(1, 3, 3), nn.Dropout1d(1), nn.Flatten(), functional.b)
    for model in (functional, channels, nn.Sequential(nn.Dropout(1.0), mlp(nn.Tanh, 6, 8, 4))):
        assert alarms(model) == ["dropout_rate"]
    assert alarms(channels.eval()) == []
    [remark] = findings(nn.Sequential(hidden(nn.ELU, 6, 12), nn.Dropout(0.9), nn.Linear(12, 4)))
    assert (remark.kind, remark.is_alarm) == ("dropout_rate", False)


def test_targets_are_unscaled_only_if_the_model_does_not_scale_up_to_them():
    model = mlp(nn.ReLU, 6, 12, 1)
    assert alarms(Net(lambda net, x: 1e5 * net.body(x), body=model), X, 1e5 * VALUES, F.mse_loss) == []
    [remark] = findings(model, X, 150 + 70 * VALUES, F.mse_loss)
    assert (remark.kind, remark.is_alarm) == ("unscaled_targets", False)
    missing = VALUES.index_fill(0, torch.arange(9), -99_999)
    assert findings(model, X, missing, lambda output, y: ((output - y) ** 2 * (y > -99_999)).mean()) == []


def test_targets_beyond_the_output_by_noise_or_before_a_scale_are_within_reach():
    model = mlp(nn.Tanh, 6, 12, 1)
    model[2].bias.data[:] = 1
    assert alarms(nn.Sequential(model, nn.ReLU()), X, VALUES.abs() + normal(64, 1, seed=1) / 10, F.mse_loss) == []
    assert alarms(Net(lambda net, x: 9 * net.body(x).tanh(), body=model), X, 3 * VALUES, F.mse_loss) == []


@pytest.mark.parametrize(("low", "high", "kinds"), [(-1, 1, ["label_range"]), (0, 255, ["label_range"]), (1, 2, ["label_range"]), (0.1, 1.2, [])])  # fmt: skip
def test_labels_of_a_binary_cross_entropy(low, high, kinds):
    labels = torch.where(VALUES > 0, high, low).float()
    assert alarms(mlp(nn.ReLU, 6, 12, 1), X, labels, F.binary_cross_entropy_with_logits) == kinds


def test_a_missing_label_with_a_weight_of_0_may_hold_anything():
    def loss(logits, labels):
        return F.binary_cross_entropy_with_logits(logits, labels, weight=(labels >= 0).float())

    for top, kinds in (1, []), (2, ["label_range"]):
        assert alarms(mlp(nn.ReLU, 6, 12, 1), X, (top * (VALUES > 0) - 1.0 * (VALUES < -1)), loss) == kinds


def test_weights_that_the_optimiser_cannot_have():
    body = hidden(nn.ReLU, 6, 12)
    assert alarms(Net(lambda net, x: nn.Linear(12, 4)(net.body(x)), body=body)) == ["stray_weights"]
    [remark] = findings(Net(lambda net, x: net.heads[0](net.body(x)), body=body, heads=[nn.Linear(12, 4)]))
    assert (remark.kind, remark.is_alarm) == ("stray_weights", False)
    assert findings(Net(lambda net, x: net.body(x) @ net.body[0].weight, body=body)) == []

    def assigning(net, x):
        net.head = nn.Linear(12, 4)
        return net.head(net.body(x))

    assert trained(Net(assigning, body=body), X, CLASSES, F.cross_entropy, 1, 0.01, every=1)[1] == {"stray_weights"}
    assert not trained(nn.Sequential(body, nn.LazyLinear(4)), X, CLASSES, F.cross_entropy, 1, 0.01, every=1)[1]


@pytest.mark.parametrize(
    ("order", "words"),
    [("bs", "not cleared"), ("bbs", "not cleared"), ("bzs", "cleared before"), ("b0s", "cleared before"), ("zbks", ""), ("zfks", ""), ("zbs", ""), ("bsz", ""), ("bbs0", ""), ("bzbs", ""), ("bhz", ""), ("bh", "not cleared"), ("zpbs", ""), ("0pbs", ""), ("zms", ""), ("bc", "")],
)  # fmt: skip
def test_zero_grad_in_each_place(order, words):
    model = Net(lambda net, x: net.body(x), body=mlp(nn.Tanh, 6, 8, 4), unused=nn.Linear(1, 1))
    optimiser, clearing = torch.optim.SGD(model.parameters(), 0.01), torch.optim.SGD(model.parameters(), 0.01)
    clearing.register_step_post_hook(lambda *_: clearing.zero_grad())
    calls = {
        "p": lambda: sum(each.square().sum() for each in model.body.parameters()).backward(),
        "m": lambda: [loss.backward() for loss in [F.cross_entropy(model(X), CLASSES) for _ in range(5)]],
        "c": clearing.step,
        "b": lambda: F.cross_entropy(model(X), CLASSES).backward(),
        "f": lambda: (-model(X).square()).relu().sum().backward(),  # a loss that is flat
        "k": lambda: nn.utils.clip_grad_norm_(model.parameters(), 0.01),
        "s": optimiser.step,
        "z": optimiser.zero_grad,
        "0": lambda: optimiser.zero_grad(set_to_none=False),
        "h": lambda: [each.data.sub_(0.01 * each.grad) for each in model.body.parameters()],
    }
    with explorer.watch(model, every=1, announce=False) as report:
        for letter in 3 * order:
            calls[letter]()
    found = [each for each in report.findings if each.kind == "zero_grad" or "f" not in order]
    assert [(each.kind, words in each.says) for each in found] == [("zero_grad", True)] * bool(words)


def test_a_layer_normalisation_of_one_output_and_a_linear_model_that_diverges():
    [alarm] = findings(mlp(nn.ReLU, 6, 12, 1).append(nn.LayerNorm(1)), X, VALUES, F.mse_loss)
    assert "layer normalisation over a single value" in alarm.says
    assert alarms(nn.Linear(6, 1), X, VALUES.log(), F.mse_loss) == ["non_finite"]


def test_weights_that_decay_to_nothing_are_not_blamed_on_their_initialisation():
    model, told = mlp(nn.Tanh, 6, 12, 12, 4), []
    optimiser = torch.optim.SGD(model.parameters(), 0.1, weight_decay=3)
    with explorer.watch(model, every=10, announce=lambda step, finding: told.append(finding)):
        Program(model, tasks.Task(X.repeat(8, 1), CLASSES.repeat(8))).train(40, optimiser)
    assert "weight decay" in told[0].remedy


def test_a_softmax_of_ones_own_and_odd_formulas_are_read_without_harm():
    class Softmax(torch.autograd.Function):
        forward = staticmethod(lambda context, scores: scores.softmax(1))
        backward = staticmethod(lambda context, gradient: gradient)

    for loss in (lambda z, y: (Softmax.apply(z) - y).square().mean(), lambda z, y: (2 ** (z - y)).mean(), lambda z, y: (torch.fft.fft(z) - y).abs().mean()):  # fmt: skip
        assert alarms(mlp(nn.Tanh, 6, 8, 4), X, X[:, :4], loss) == []


def regression(model, task, optimiser=None, loss=F.mse_loss):
    return Program(model, task, loss, optimiser or adam(0.01), steps=150)


def ending_in(*last, bias=0.0, unit=nn.ReLU):
    model = mlp(unit, 6, 32, 32, 1)
    parts.initialised(model[-1], parts.normal(0.05), bias)
    return model.extend(last)


def with_dropout(rate):
    return regression(nn.Sequential(hidden(nn.ReLU, 6, 64), nn.Dropout(rate), nn.Linear(64, 1)), tasks.SURFACE)


PRICES = tasks.SURFACE.targets(lambda y: 3e5 + 8e4 * y)
# The kind, the words of its remedy, the faulty program, and the one that follows those words.
REPAIRS = {
    "dropout": ("dropout_rate", "between 0.1 and 0.5", lambda: with_dropout(1.0), lambda: with_dropout(0.1)),
    "dead output": ("dead", "Remove layer “5”", lambda: regression(ending_in(nn.ReLU(), bias=-1), tasks.SURFACE), lambda: regression(ending_in(bias=-1), tasks.SURFACE)),
    "dead distance": ("dead", "nn.Softplus", lambda: regression(ending_in(nn.ReLU(), bias=-1), tasks.DISTANCES), lambda: regression(ending_in(nn.Softplus(), bias=-1), tasks.DISTANCES)),
    "negative targets": ("saturated_output", "Remove layer “5”", lambda: regression(ending_in(nn.ReLU(), bias=1), tasks.SURFACE), lambda: regression(ending_in(bias=1), tasks.SURFACE)),
    "sigmoid output": ("saturated_output", "Remove layer “5”", lambda: regression(ending_in(nn.Sigmoid()), tasks.SURFACE), lambda: regression(ending_in(), tasks.SURFACE)),
    "prices": ("unscaled_targets", "Standardise the targets", lambda: regression(ending_in(), PRICES), lambda: regression(ending_in(), tasks.SURFACE)),
    "prices by SGD": ("unscaled_targets", "Standardise the targets", lambda: regression(ending_in(), PRICES, sgd(0.03, 0.9)), lambda: regression(ending_in(), tasks.SURFACE, sgd(0.03, 0.9))),
    "prices by tanh": ("unscaled_targets", "Standardise the targets", lambda: regression(ending_in(unit=nn.Tanh), PRICES, loss=F.l1_loss), lambda: regression(ending_in(unit=nn.Tanh), tasks.SURFACE, loss=F.l1_loss)),
}  # fmt: skip


@pytest.mark.parametrize("name", REPAIRS)
def test_the_remedy_repairs_the_network(name):
    kind, words, faulty, repaired = REPAIRS[name]
    program = faulty()
    model, (x, y), loss = program.as_inspected()
    [before] = (each for each in findings(model, x, y, loss) if each.is_alarm)
    assert is_borne_out(program.error_after_training(), repaired().error_after_training())
    after = explorer.inspect(model.train(), (x, y), loss=loss).findings[0]
    assert (before.kind, after.is_alarm) == (kind, True)
    assert words in before.remedy
    assert words in after.remedy


@pytest.mark.parametrize(("weight", "size"), [(0, 1), (1, 1e25)], ids=["they are 0", "their norm overflows"])
def test_gradients_that_are_0_after_clipping_were_not_cleared(weight, size):
    model = nn.Sequential(nn.Linear(6, 8, bias=False), nn.Tanh(), nn.Linear(8, 4, bias=False), nn.Sigmoid())
    for each in model.parameters():
        each.data *= weight
    optimiser = torch.optim.SGD(model.parameters(), 0.1)
    with explorer.watch(model, every=1, announce=False) as report:
        for _ in range(2):
            optimiser.zero_grad()
            (size * model(X).sum()).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            assert not any(each.grad.any() for each in model.parameters())
            optimiser.step()
    assert "zero_grad" not in {each.kind for moment in report.moments for each in moment.findings}

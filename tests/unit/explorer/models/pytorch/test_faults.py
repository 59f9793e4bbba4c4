"""Small real networks with a known fault in their units or their gradient, each beside a healthy look-alike."""

from itertools import pairwise

import pytest
import torch
from torch import nn
from torch.nn import functional as F

import explorer


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


class Apply(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


class Residual(nn.Sequential):
    def forward(self, x):
        return x + super().forward(x)


def dense(unit, *sizes):
    return nn.Sequential(*[part for a, b in pairwise(sizes) for part in (nn.Linear(a, b), unit())][:-1])


def convolutional(unit, depth=2):
    layers = [part for i in range(depth) for part in (nn.Conv1d(6 if i else 1, 6, 3, padding=1), unit())]
    return nn.Sequential(nn.Unflatten(1, (1, 12)), *layers, nn.Flatten(), nn.Linear(72, 3))


def filled(model, value):
    for weights in model.parameters():
        nn.init.constant_(weights, value)
    return model


def examples(count=128):
    x = torch.randn(count, 12)
    return x, x[:, :3].argmax(dim=1)


def found(model, batch=None, loss=F.cross_entropy):
    return explorer.inspect(model, examples() if batch is None else batch, loss=loss).findings


def alarms(*args, **kwargs):
    return [each.kind for each in found(*args, **kwargs) if each.is_alarm]


@pytest.mark.parametrize("unit", [nn.Tanh, nn.ReLU, nn.GELU])
@pytest.mark.parametrize(("value", "kind"), [(0, "no_gradient"), (0.07, "identical_units")])
def test_constant_weights_are_the_one_cause_named(unit, value, kind):
    assert alarms(filled(convolutional(unit), value), examples(8)) == [kind]
    assert alarms(filled(dense(unit, 12, 9, 7, 3), value), examples(40)) == [kind]


def test_equal_units_with_different_gradients_part_at_the_first_step():
    model = dense(nn.Tanh, 12, 9, 3)
    filled(model[0], 0.07)
    assert alarms(model) == []


@pytest.mark.parametrize("step", [torch.sign, torch.round])
def test_a_step_function_is_a_fault_only_after_weights(step):
    [alarm] = found(nn.Sequential(*dense(nn.Tanh, 12, 16, 16), Apply(step), *dense(nn.ELU, 16, 16, 3)))
    assert (alarm.kind, alarm.layers, alarm.is_alarm) == ("no_gradient", (1,), True)
    assert alarms(nn.Sequential(Apply(step), dense(nn.ELU, 12, 16, 3))) == []


def test_a_loss_that_gives_no_gradient_is_a_fault_unless_it_is_zero():
    model, (x, _) = dense(nn.Tanh, 12, 16, 1), examples()
    batch = x, x[:, :1].sign()
    assert alarms(model, batch, lambda score, y: (score.sign() - y).abs().mean()) == ["no_gradient"]
    assert alarms(model, batch, lambda score, y: F.relu(-9 - score * y).mean()) == []


def test_targets_beyond_the_range_of_a_flat_output_are_named():
    model, x = nn.Sequential(*dense(nn.ELU, 12, 16, 1), nn.Tanh()), torch.randn(64, 12)
    nn.init.constant_(model[2].bias, 2.8)
    first = found(model, (x, 9 + x[:, :1]), F.mse_loss)[0]
    assert (first.kind, first.is_alarm) == ("saturated_output", True)
    assert "scale the targets" in first.remedy


@pytest.mark.parametrize(("rate", "kinds"), [(0.1, []), (0, ["no_gradient"])])
def test_a_last_layer_that_starts_at_zero_is_a_fault_only_if_it_stays_there(rate, kinds):
    model, (x, y) = dense(nn.Tanh, 12, 16, 3), examples()
    filled(model[-1], 0)
    [remark] = found(model)
    assert not remark.is_alarm
    assert "“2.weight”" in remark.evidence
    descent = torch.optim.SGD(model.parameters(), rate)
    with explorer.watch(model, every=1) as report:
        for _ in range(3):
            descent.zero_grad()
            F.cross_entropy(model(x), y).backward()
            descent.step()
    assert [each.kind for each in report.findings if each.is_alarm] == kinds


@pytest.mark.parametrize(
    ("squash", "loss"), [(torch.sigmoid, F.mse_loss), (torch.tanh, F.l1_loss), (F.hardtanh, F.huber_loss)]
)
@pytest.mark.parametrize("gain", [30, 3000])  # at the second, the derivative underflows to 0
def test_a_flat_output_is_a_fault_only_where_it_is_wrong(squash, loss, gain):
    x = torch.randn(200, 2).sign()
    model = nn.Sequential(nn.Linear(2, 1, bias=False), Apply(squash))
    model[0].weight.data = torch.tensor([[gain, 0.0]])
    right, unrelated = squash(9000 * x[:, :1]), squash(9000 * x[:, 1:])
    assert alarms(model, (x, right), loss) == alarms(model, x, None) == []
    report = explorer.inspect(model, (x, unrelated), loss=loss)
    assert [each.kind for each in report.findings if each.is_alarm] == ["saturated_output"]
    assert report.layers[0].blocked_share == pytest.approx((right != unrelated).float().mean().item())


def test_cross_entropy_undoes_the_flatness_that_squared_error_does_not():
    model, x = nn.Sequential(*dense(nn.ELU, 12, 16, 1), nn.Sigmoid()), torch.randn(256, 12)
    nn.init.constant_(model[2].bias, -7)
    rare = (x[:, :1] > 1.6).float()
    assert alarms(model, (x, rare), F.mse_loss) == ["saturated_output"]
    assert alarms(model, (x, rare), F.binary_cross_entropy) == []


def test_a_dead_layer_is_the_cause_of_all_that_follows_on_any_batch():
    model = dense(nn.ReLU, 12, 40, 40, 40, 3)
    nn.init.constant_(model[2].bias, -6)
    nn.init.zeros_(model[4].bias)
    for count in (2, 16, 300):
        assert alarms(model, examples(count)) == ["dead"]
        assert alarms(dense(nn.ReLU, 12, 40, 40, 3), examples(count)) == []


def test_a_single_look_cannot_rule_out_the_learning_rate_and_names_it_first():
    model = dense(nn.ReLU, 12, 20, 3)
    nn.init.constant_(model[0].bias, -9)
    remedy = found(model)[0].remedy
    assert remedy.index("lower the learning rate") < remedy.index("start the biases")


def test_a_gradient_beside_dead_units_is_explained():
    partly = dense(nn.ReLU, 12, 20, 3)
    around = nn.Sequential(nn.Linear(12, 20), Residual(nn.ReLU(), nn.Linear(20, 20)), nn.Linear(20, 3))
    partly[0].bias.data[2:] = around[0].bias.data[:] = -9
    assert "still alive" in found(partly)[0].evidence
    assert "a path around the units" in found(around)[0].evidence


def test_a_fading_gradient_goes_from_nothing_through_a_remark_to_an_alarm():
    def grade(depth):
        return [each.is_alarm for each in found(dense(nn.ELU, 12, *[32] * depth, 3)) if "gradient" in each.kind]

    assert [grade(depth) for depth in (4, 8, 14)] == [[], [False], [True]]
    assert alarms(convolutional(nn.Sigmoid, 5)) == ["vanishing_gradient"]


@pytest.mark.parametrize(
    ("unit", "depth", "named", "unnamed"),
    [
        (nn.Sigmoid, 5, "sigmoid’s derivative is at most 0.25", "tanh"),
        (nn.Tanh, 14, "xavier", "sigmoid relu kaiming"),
        (nn.GELU, 9, "kaiming", "sigmoid tanh relu xavier"),
    ],
)
def test_a_remedy_suits_the_activation_function_at_hand(unit, depth, named, unnamed):
    first = found(dense(unit, 12, *[32] * depth, 3))[0]
    assert first.kind == "vanishing_gradient"
    assert named in first.remedy.lower()
    assert not [word for word in unnamed.split() if word in first.remedy.lower()]
    assert "normalise" in first.remedy
    assert "normalise" not in found(nn.Sequential(nn.LayerNorm(12), dense(unit, 12, *[32] * depth, 3)))[0].remedy


def test_saturated_units_that_fit_their_examples_get_only_a_remark():
    model, x = dense(nn.Sigmoid, 1, 20, 1), torch.linspace(0, 1, 200)[:, None]
    model[0].weight.data[:], model[0].bias.data = 60, -60 * torch.linspace(0, 1, 20)
    model[2].weight.data[:], model[2].bias.data[:] = 1 / 20, 0  # a staircase of 20 steps, close to y = x
    [remark] = found(model, (x, x), lambda output, y: (output - y).abs().mean())
    assert (remark.kind, remark.is_alarm) == ("saturated", False)
    assert "constant answer" in remark.evidence
    assert alarms(model, (x, 1 - x), F.mse_loss) == ["saturated"]


def test_cross_entropy_over_one_logit_is_no_perfect_fit():
    x, y = examples()
    first, *_ = found(dense(nn.ReLU, 12, 16, 1), (x, (y > 0).float()[:, None]))
    assert (first.kind, first.is_alarm) == ("no_gradient", True)
    assert "BCEWithLogitsLoss" in first.remedy


def test_nan_in_a_target_is_looked_for_there():
    x, _ = examples()
    first, *_ = found(dense(nn.Tanh, 12, 16, 12), (x, x.index_fill(0, torch.tensor(3), torch.nan)), F.mse_loss)
    assert first.remedy.startswith("Check the targets")


def first_finding_after_training(model, x, y, rate):
    optimiser = torch.optim.Adam(model.parameters(), rate)
    with explorer.watch(model, every=5, announce=False) as report:
        for _ in range(21):
            optimiser.zero_grad()
            F.mse_loss(model(x), y).backward()
            optimiser.step()
    assert not any(each.is_alarm for each in report.moments[0].findings)
    return report.findings[0]


def test_units_that_were_dead_before_training_are_not_blamed_on_the_learning_rate():
    model, (x, _) = dense(nn.ReLU, 12, 20, 12), examples(24)
    model[0].bias.data[:14] = -9
    finding = first_finding_after_training(model, x, x, 1e-4)
    assert finding.kind == "dead"
    assert "learning rate" not in finding.remedy

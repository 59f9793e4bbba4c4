"""A pass that repeats an earlier one gets the report that it would get if it were the first."""

import pytest
import torch
from support.small_models import Net, around, mlp, normal
from torch import nn
from torch.multiprocessing.reductions import StorageWeakRef
from torch.nn import functional as F

import explorer
from explorer.models.pytorch import watching
from explorer.models.pytorch.tracing import repeating

X, Y = normal(16, 4), torch.arange(16) % 3
STATES = torch.zeros(16, 6), normal(16, 6)


def dense_block(net, x):
    features = [net.first(x).tanh()]
    features.append(torch.cat(features, 1).sigmoid())
    return net.last(net.act(torch.cat(features, 1)[:, 3:9]))


def in_time(net, x):
    h = x.new_zeros(16, 3) if net.step > 4 else torch.detach(x[:, :3])
    for value in x.unbind(1):
        h = net.first(torch.cat([h, value[:, None]], 1))[:, :3].tanh()
    return h


def changing(later):
    """From step 2 to step 4, `later` takes the place of the second activation function."""

    def run(net, x):
        z = net.middle(torch.cat([net.first(x).relu()], 1))
        return net.last((later if 2 <= net.step <= 4 else torch.sigmoid)(z))

    return lambda: Net(run, first=nn.Linear(4, 6), middle=nn.Linear(6, 6), last=nn.Linear(6, 3))


def without_autograd(z):
    with torch.no_grad():
        return z.tanh()


def like(run):
    return lambda: Net(run, first=nn.Linear(4, 6), act=nn.ELU(), other=nn.ELU(), last=nn.Linear(6, 3))


def discarding(net, x):
    h = (z := net.first(x)).relu()
    return net.last(z if net.step == 3 else h)


def gating(net, x):
    """Its gate multiplies zeros in every other step."""
    return net.last((z := net.first(x)).sigmoid() * (STATES[net.step % 2] + 0) + z.tanh())


MODELS = {  # and how many of 7 steps need a detector
    "modules": (lambda: mlp(nn.BatchNorm1d(6), nn.GELU(), nn.Dropout(0.95), nn.Linear(6, 6), nn.Tanh()), 1),
    "convolution": (lambda: mlp(nn.Unflatten(1, (2, 3)), nn.Conv1d(2, 2, 1), nn.ReLU(), nn.Flatten()), 1),
    "formula": (lambda: around(lambda z: z / (1 + torch.exp(-z))), 1),
    "output": (lambda: nn.Sequential(*mlp(), nn.Sigmoid()), 1),
    "faults": (lambda: nn.Sequential(*mlp(nn.Linear(6, 6), nn.ReLU()), nn.Softmax(1)), 1),
    "a list that grows": (like(dense_block), 1),
    "steps in time": (like(in_time), 3),
    "detached": (changing(lambda z: z.sigmoid().detach()), 3),
    "another function": (changing(F.softplus), 3),
    "a longer formula": (changing(lambda z: torch.sigmoid(z) * z), 3),
    "a new setting": (like(lambda m, x: m.last(F.leaky_relu(m.first(x), 0.1 * (m.step // 4 + 1)))), 2),
    "a new shape": (like(lambda m, x: m.last(m.first(x)[:, x[0, :1].expand(6) < 1e9].relu())), 1),
    "the same operations on other tensors": (like(discarding), 3),
    "the same operation in another module": (like(lambda m, x: m.last((m.act, m.other)[m.step > 3](m.first(x)))), 2),
    "zeros that come and go": (like(gating), 1),
    "weights that are computed": (like(lambda m, x: m.last(F.linear(x, m.first.weight * STATES[1][:6, :4]).relu())), 1),
    "a new rate of dropout": (like(lambda m, x: m.last(F.dropout(m.first(x).relu(), 0.9 * (m.step > 3)))), 2),
    "in place": (changing(torch.relu_), 5),
    "no_grad": (changing(without_autograd), 5),
    "a transform": (changing(lambda z: z + torch.func.grad(lambda v: v.square().sum())(z)), 6),
    "a learnt slope": (lambda: mlp(nn.PReLU()), 7),
    "a learnt constant": (
        like(lambda m, x: m.last((z := m.first(x)) * (z * (1 + m.step * torch.ones(()))).sigmoid())),
        7,
    ),
}


@pytest.mark.parametrize(("make", "detected"), MODELS.values(), ids=MODELS)
def test_a_repeated_pass_gives_the_same_evidence(make, detected, monkeypatch):
    def train():
        torch.manual_seed(0)
        model = make()
        optimiser = torch.optim.SGD(model.parameters(), 0.01)
        with explorer.watch(model, every=1) as report:
            for model.step in range(7):
                optimiser.zero_grad()
                output = model(X * (1 + model.step))
                (F.nll_loss if model.step == 5 else F.cross_entropy)(output, Y).backward()
                optimiser.step()
        assert len(report.moments) == 7
        return repr(report.moments), [each.histogram for each in report.layers], report.unseen

    class Counted(repeating.Detector):
        def finish(self, output):
            finished.append(self)
            return super().finish(output)

    finished, wirings, diagnose = [], [], watching.diagnose
    monkeypatch.setattr(repeating, "Detector", Counted)
    monkeypatch.setattr(watching, "diagnose", lambda evidence: wirings.append(evidence.wiring) or diagnose(evidence))
    with_plans = train()
    assert len(finished) == detected
    monkeypatch.setattr(repeating, "MOST_EVENTS", 0)
    assert train() == with_plans
    assert len(finished) == detected + 7
    assert repr(wirings[:7]) == repr(wirings[7:])


def test_passes_that_no_backward_pass_follows_do_not_pile_up_in_memory():
    model, saved = mlp(nn.Tanh()), []
    model[1].register_forward_hook(lambda _, z, h: saved.append(StorageWeakRef(h.untyped_storage())))
    with explorer.watch(model, announce=False):
        for _ in range(10):  # as in a validation that forgets no_grad
            model(X)
        assert sum(not each.expired() for each in saved) == 3
        F.cross_entropy(model(X), Y).backward()

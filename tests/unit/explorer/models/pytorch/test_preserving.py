"""Whatever a model or a loss keeps its state in, `inspect` and `watch` leave it as it would have been without them."""

import itertools
import random
import threading
import tracemalloc
from collections import Counter, OrderedDict, deque
from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from support.small_models import Net, around, assert_measures, loss, mlp, normal
from torch import nn
from torch.nn import functional as F

import explorer
from explorer.models.pytorch.activations import custom_modules, identifying

X = normal(12, 4)
CALLS, NOISE = 0, None


class Slotted:
    __slots__ = ("__count",)

    def __call__(self):
        self.__count = getattr(self, "_Slotted__count", 0) + 1
        return self.__count


class Holder:
    """Calling it applies `advance` to the state, which lies some objects down, in a cycle."""

    def __init__(self, state, advance):
        self.parts, self.advance = {"inner": [(SimpleNamespace(state=state, holder=self),)]}, advance

    def __call__(self):
        return float(self.advance(self.parts["inner"][0][0].state))


def in_closure():
    count = 0

    def advance():
        nonlocal count
        count += 1
        return count

    return advance


def in_globals():
    global CALLS, NOISE
    CALLS, NOISE = 0, np.random.default_rng(0)

    def advance():
        global CALLS
        CALLS += 1
        return CALLS + NOISE.random()

    return advance


def in_class():
    class Shared:
        count = 0

        def __call__(self):
            type(self).count += 1
            return self.count

    return Shared()


# Each makes a function that gives another number on each call.
STATES = {
    "attribute": lambda: Holder(SimpleNamespace(), lambda s: vars(s).update(n=getattr(s, "n", 0) + 1) or s.n),
    "list": lambda: Holder([], lambda s: s.append(0) or len(s)),
    "long list": lambda: Holder([0] * 20_000, lambda s: s.append(0) or len(s) - 20_000),
    "set": lambda: Holder(set(), lambda s: s.add(len(s)) or len(s)),
    "Counter": lambda: Holder(Counter(a=1), lambda s: s.update("ab") or s.total()),
    "order": lambda: Holder(OrderedDict.fromkeys(range(9)), lambda s: s.move_to_end(next(iter(s))) or next(iter(s))),
    "deque": lambda: Holder(deque([1, 2], maxlen=2), lambda s: s.append(s[-1] + 1) or s[0]),
    "array": lambda: Holder(np.zeros(3), lambda s: np.add(s, 1, out=s)[0]),
    "tensor": lambda: Holder(torch.zeros(3), lambda s: s.add_(1)[0]),
    "large tensor": lambda: Holder(torch.zeros(2**20 + 1), lambda s: s[:1].add_(1)[0]),
    "batch norm": lambda: Holder(nn.BatchNorm1d(4, affine=False), lambda s: s(X).sum() + s.running_var[0]),
    "PyTorch's generator": lambda: Holder(torch.Generator().manual_seed(0), lambda s: torch.rand((), generator=s)),
    "NumPy's generator": lambda: Holder(np.random.default_rng(0), lambda s: s.random()),
    "RandomState": lambda: Holder(np.random.RandomState(0), lambda s: s.normal()),
    "Python's generator": lambda: Holder(random.Random(0), lambda s: s.gauss()),
    "slots": Slotted,
    "closure": in_closure,
    "globals": in_globals,
    "class": in_class,
}


@pytest.mark.parametrize("kind", STATES)
@pytest.mark.parametrize("place", ["model", "loss", "model that raises"])
def test_inspect_leaves_state_as_it_was(kind, place):
    untouched = STATES[kind]()
    expected = [untouched(), untouched()]
    assert expected[0] != expected[1]
    advance = STATES[kind]()
    part = Net(lambda m, z: z * m.advance() + ({}[0] if m.fails else 0), advance=advance, fails="raises" in place)
    with pytest.raises(KeyError) if part.fails else nullcontext():
        if place == "loss":
            explorer.inspect(mlp(), X, nn.Sequential(part, Net(lambda m, z: z.sum())))
        else:
            explorer.inspect(mlp(nn.ReLU(), part), [X, X, X, X])
    assert [advance(), advance()] == expected


IRREVERSIBLE = {
    "iterator": lambda: Holder(itertools.count(), next),
    "yield": lambda: Holder((i for i in range(99)), next),
    "large array": lambda: Holder(np.zeros(2**20), lambda s: np.add(s[:1], 1, out=s[:1])[0]),
    "lock": lambda: Holder(SimpleNamespace(lock=threading.Lock(), n=[]), lambda s: s.n.append(0) or len(s.n)),
}


@pytest.mark.parametrize("kind", STATES | IRREVERSIBLE)
@pytest.mark.parametrize("shapes_curve", [False, True])
def test_watch_does_not_advance_an_activation_functions_state(kind, shapes_curve):
    def curve(m, z):
        number = m.advance()
        return torch.tanh(z * (1 + shapes_curve * number / 10)) + z / 10

    ends = []
    for is_watched in (False, True):
        model = mlp(Net(curve, advance=(STATES | IRREVERSIBLE)[kind]()))
        optimiser = torch.optim.SGD(model.parameters(), 0.1)
        with explorer.watch(model, every=2) if is_watched else nullcontext() as report:
            for _ in range(3):
                optimiser.zero_grad()
                loss(model(X)).backward()
                optimiser.step()
        ends.append((model[0].weight.tolist(), model[1].advance()))
    assert ends[0] == ends[1]
    assert report.layers


def test_a_users_hooks_see_the_real_passes_alone_and_keep_what_they_saw():
    model, seen = mlp(Net(lambda m, z: m.inner(z) + z / 10, inner=nn.Tanh())), []
    model[1].inner.register_forward_hook(lambda module, args, output: seen.append(args[0].detach()))
    assert explorer.inspect(model, X).layers[0].unit.name == "measured"
    assert [each.tolist() for each in seen] == [model[0](X).tolist()]


def test_watch_follows_a_setting_that_another_object_holds():
    schedule = SimpleNamespace(leak=0.0)
    model = mlp(Net(lambda m, z: F.leaky_relu(z, schedule.leak)))
    with explorer.watch(model, every=1) as report:
        for schedule.leak in (0.0, 0.5):
            loss(model(X)).backward()
            torch.optim.SGD(model.parameters()).step()
    assert [moment.layers[0].unit(-2.0) for moment in report.moments] == [0, -1]


def test_a_running_sum_stays_out_of_the_graph():
    model = Net(lambda m, x: m.body(x - m.total.add_(x.mean(0))), body=mlp(), total=torch.zeros(4))
    explorer.inspect(model, X)
    assert (model.total.tolist(), model.total.requires_grad) == ([0] * 4, False)


def test_large_weights_and_data_are_not_copied():
    model = around(nn.ReLU())
    model.table, model.images, model.features = nn.Embedding(2**10, 2**8), torch.empty(2**21), np.empty(2**21)
    model.examples = [np.empty(2**10) for _ in range(2_000)]
    explorer.inspect(model, X)
    cloned = []

    class Cloning(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, func, types, args=(), kwargs=None):
            cloned.extend([args[0].numel()] if func is torch.Tensor.clone else [])
            return func(*args, **(kwargs or {}))

    tracemalloc.start()
    try:
        with Cloning():
            explorer.inspect(model, X)
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()
    assert 0 < max(cloned) < 1_000


def test_an_object_that_is_in_step_with_a_file_or_a_thread_is_not_put_back(tmp_path):
    with (tmp_path / "log").open("w") as file:
        logs = [SimpleNamespace(outside=each, lines=[]) for each in (file, threading.Lock())]
        explorer.inspect(mlp(Net(lambda m, z: [log.lines.append(1) for log in logs] and z, wide=nn.Linear(2, 2))), X)
    assert [log.lines for log in logs] == [[1], [1]]


class Single(torch.Tensor):
    """Like a tensor on Apple's GPUs, it cannot become float64 or an array until it is copied to the CPU."""

    is_cpu = False

    @classmethod
    def __torch_function__(cls, func, types, args=(), kwargs=None):
        result = super().__torch_function__(func, types, args, kwargs)
        if func is torch.Tensor.numpy or (
            isinstance(result, cls) and func.__name__ != "__get__" and _is_double(result)
        ):
            raise TypeError("This device has no float64 and no NumPy.")
        if func is torch.Tensor.cpu or (func is torch.Tensor.to and "cpu" in args[1:]):
            return result.as_subclass(torch.Tensor)
        return result


def _is_double(tensor):
    with torch._C.DisableTorchFunction():
        return tensor.dtype == torch.float64


def prelu_on_single():
    act = nn.PReLU(6)
    act.weight = nn.Parameter(torch.linspace(0.1, 0.3, 6).as_subclass(Single))
    return act


@pytest.mark.parametrize(
    ("make", "names"),
    [
        (prelu_on_single, ["prelu"]),
        (lambda: Net(lambda m, z: z * (m.beta * z).sigmoid(), beta=torch.ones(1).as_subclass(Single)), ["silu"]),
        (lambda: Net(lambda m, z: z.tanh() + z / 10), ["measured"]),
        (lambda: Net(lambda m, z: 0.3 * z + 0.7), []),
        (lambda: lambda z: z * z.sigmoid(), ["silu"]),
    ],
)
def test_a_device_without_float64(make, names, monkeypatch):
    narrow = identifying.widest(torch.device("mps"))
    for module in (identifying, custom_modules):
        monkeypatch.setattr(module, "widest", lambda device: narrow)
    model, x = around(make()), X.as_subclass(Single)
    with pytest.raises(TypeError, match="no float64"):
        model.first(x).double()
    layers = explorer.inspect(model, x, loss).layers
    assert [layer.unit.name for layer in layers] == names
    z = model.first(x)
    for layer in layers:
        assert_measures(layer, z.cpu(), torch.autograd.grad(loss(model.last(model.act(z))), z)[0].cpu())


def test_a_models_own_list_of_hooks_is_put_back():
    def forward(net, x):
        net.gradient_hooks.append((z := net.body(x)).register_hook(lambda _: None))
        return z

    model = Net(forward, body=around(nn.ReLU()), gradient_hooks=[])
    explorer.inspect(model, X)
    assert model.gradient_hooks == []

"""Recurrent layers, PyTorch's and hand-written, against cells that are written out here from PyTorch's equations."""

import copy
from collections import defaultdict

import pytest
import torch
from support.small_models import Net, assert_measures, loss, normal, state_of
from torch import nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from torch.utils.checkpoint import checkpoint

import explorer

X, LENGTHS = normal(5, 7, 3).double(), [4, 7, 1, 7, 5]  # examples, steps, features


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def step_by_hand(kind, weights, x, h, c, keep):
    """`keep` records a pre-activation under its name."""
    a = F.linear(x, weights["weight_ih"], weights.get("bias_ih"))
    b = F.linear(h, weights["weight_hh"], weights.get("bias_hh"))
    if kind == "LSTM":
        names = ("input_gate", "forget_gate", "candidate", "output_gate")
        i, f, g, o = map(keep, names, (a + b).chunk(4, -1))
        c = f.sigmoid() * c + i.sigmoid() * g.tanh()
        h = o.sigmoid() * keep("cell_state", c.clone()).tanh()
        return F.linear(h, weights["weight_hr"]) if "weight_hr" in weights else h, c
    if kind == "GRU":
        a, b = a.chunk(3, -1), b.chunk(3, -1)
        r, z = keep("reset_gate", a[0] + b[0]).sigmoid(), keep("update_gate", a[1] + b[1]).sigmoid()
        return (1 - z) * keep("candidate", a[2] + r * b[2]).tanh() + z * h, c
    unit = kind.removeprefix("RNN_").lower()
    return getattr(torch, unit)(keep(unit, a + b)), c


def by_hand(rnn, start, lengths, seen):
    """Each sequence on its own. Gives the padded outputs with time first, and the last h and c."""
    sides, x, ends = ["", "_reverse"][: 1 + rnn.bidirectional], X.transpose(0, 1), []
    for depth in range(rnn.num_layers):
        x, outputs = F.dropout(x, rnn.dropout if depth else 0), []
        for side in sides:
            suffix, sequences, states = f"_l{depth}{side}", [], []
            weights = {name.removesuffix(suffix): w for name, w in rnn.named_parameters() if name.endswith(suffix)}
            prefix = f"rnn.{suffix[1:]}." if rnn.num_layers * len(sides) > 1 else "rnn."
            for example, length in enumerate(lengths):
                h, c, hs = start[0][len(ends), example], start[1][len(ends), example], []
                for step, value in enumerate(x[:length, example].flip(0) if side else x[:length, example]):

                    def keep(name, z, prefix=prefix, step=step):
                        seen[prefix + name].append((step, z))
                        return z

                    h, c = step_by_hand(rnn.mode, weights, value, h, c, keep)
                    hs.append(h)
                sequences.append(F.pad(torch.stack(hs[::-1] if side else hs), (0, 0, 0, 7 - length)))
                states.append((h, c))
            outputs.append(torch.stack(sequences, 1))
            ends.append([*map(torch.stack, zip(*states, strict=True))])
        x = torch.cat(outputs, -1)
    return x, *map(torch.stack, zip(*ends, strict=True))


def assert_gates(layers, seen, value):
    assert [layer.name for layer in layers] == [*seen]
    for layer, found in zip(layers, seen.values(), strict=True):
        steps, zs = zip(*found, strict=True)
        gradients = torch.autograd.grad(value, zs, retain_graph=True, materialize_grads=True)
        z, gradient, steps = torch.stack(zs).detach(), torch.stack(gradients), torch.tensor(steps)
        assert_measures(layer, z, gradient)
        assert (layer.steps, layer.role) == (7, "gate" if layer.name.endswith("gate") else "hidden")
        for step, *sizes in layer.over_time:
            assert sizes == pytest.approx([each[steps == step].abs().mean().item() for each in (z, gradient)], rel=1e-4)


def total(rnn, output, h, c):
    return (output + 1).square().sum() + h.square().sum() + ((c - 1).square().sum() if rnn.mode == "LSTM" else 0)


def built_in(rnn, start, is_packed=False):
    def run(net, x):
        x = x if rnn.batch_first else x.transpose(0, 1)
        x = pack_padded_sequence(x, LENGTHS, rnn.batch_first, enforce_sorted=False) if is_packed else x
        state = [each.to(x.data.dtype) for each in start]
        output, end = net.rnn(x, tuple(state) if rnn.mode == "LSTM" else state[0])
        output = pad_packed_sequence(output)[0] if is_packed else output
        return total(rnn, output, *(end if rnn.mode == "LSTM" else (end, None)))

    return Net(run, rnn=rnn)


def start_of(rnn):
    count = rnn.num_layers * (1 + rnn.bidirectional)
    return normal(count, 5, rnn.proj_size or 4, seed=1).double(), normal(count, 5, 4, seed=2).double()


KERNELS = {
    "LSTM": (lambda: nn.LSTM(3, 4), False),
    "deep LSTM": (lambda: nn.LSTM(3, 4, 3, batch_first=True, dropout=0.4, bidirectional=True), False),
    "packed LSTM": (lambda: nn.LSTM(3, 4, 2, bias=False, bidirectional=True, proj_size=2), True),
    "GRU": (lambda: nn.GRU(3, 4, 2, batch_first=True, dropout=0.3), False),
    "packed GRU": (lambda: nn.GRU(3, 4, batch_first=True, bidirectional=True), True),
    "tanh": (lambda: nn.RNN(3, 4, 2, dropout=0.5, bidirectional=True), False),
    "ReLU": (lambda: nn.RNN(3, 4, nonlinearity="relu"), True),
}


@pytest.mark.parametrize(("make", "is_packed"), KERNELS.values(), ids=KERNELS)
def test_each_gate_is_that_of_a_hand_written_cell(make, is_packed):
    rnn, seen = make().double(), defaultdict(list)
    model = built_in(rnn, start_of(rnn), is_packed)
    before = state_of(model)
    report = explorer.inspect(model, X, seed=3)
    assert state_of(model) == before
    assert not report.unseen
    torch.manual_seed(3)
    value = total(rnn, *by_hand(rnn, start_of(rnn), LENGTHS if is_packed else [7] * 5, seen))
    assert_gates(report.layers, seen, value)
    # In float32, an LSTM runs in another kernel.
    single = explorer.inspect(model.float(), X.float(), seed=3).layers
    assert [each.gradient for each in single] == pytest.approx([each.gradient for each in report.layers], rel=1e-4)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
@pytest.mark.parametrize("is_packed", [False, True])
def test_the_replay_drops_the_units_that_the_kernel_dropped(dtype, is_packed):
    def run(net, x):
        x = pack_padded_sequence(x, LENGTHS, batch_first=True, enforce_sorted=False) if is_packed else x
        return net.rnn(x)[1][1][-1].tanh()

    model = Net(run, rnn=nn.LSTM(3, 4, 2, batch_first=True, dropout=0.5).to(dtype))
    x = X.to(dtype) if is_packed else X[:, :1].to(dtype)
    *_, cell, last = explorer.inspect(model, x).layers
    assert not is_packed or cell.inputs == sum(LENGTHS)
    torch.manual_seed(0)
    ends = model(x).atanh()
    longest = [1, 3] if is_packed else slice(None)
    assert cell.over_time[-1].size == pytest.approx(ends[longest].abs().mean().item(), rel=1e-4)
    assert not last.is_recurrent


def stepping(net, x):
    state, value = None, 0
    for each in x.unbind(1):
        state = net.cell(each, state)
        value = value + sum(
            (part + 1).square().sum() + part.square().sum() for part in ([*state] if net.has_c else [state])
        )
    return value


CELLS = {"LSTM": nn.LSTMCell, "GRU": nn.GRUCell, "RNN_TANH": nn.RNNCell}


@pytest.mark.parametrize("kind", CELLS)
def test_a_cell_in_a_loop_is_one_layer_for_each_gate(kind):
    cell, seen, value = CELLS[kind](3, 4).double(), defaultdict(list), 0
    h = c = X.new_zeros(5, 4)
    for step, x in enumerate(X.unbind(1)):

        def keep(name, z, step=step):
            seen[f"cell.{name}"].append((step, z))
            return z

        h, c = step_by_hand(kind, dict(cell.named_parameters()), x, h, c, keep)
        value = value + sum((part + 1).square().sum() + part.square().sum() for part in (h, c)[: 1 + (kind == "LSTM")])
    assert_gates(explorer.inspect(Net(stepping, cell=cell, has_c=kind == "LSTM"), X).layers, seen, value)


def watched_models():
    for make, is_packed in KERNELS.values():
        yield built_in(rnn := make(), start_of(rnn), is_packed)
    yield Net(stepping, cell=nn.LSTMCell(3, 4), has_c=True)
    yield Net(lambda m, x: checkpoint(m.rnn, x, use_reentrant=False)[0].relu_().sum(), rnn=nn.GRU(3, 4, 2, dropout=0.5))


def test_watching_leaves_training_the_same_to_the_bit():
    def train(model):
        torch.manual_seed(1)
        descent, values = torch.optim.Adam(model.parameters(), 0.1), []
        for _ in range(3):
            descent.zero_grad()
            values.append(model(X.float()))
            values[-1].backward()
            descent.step()
        return [*values, *model.parameters(), *(each.grad for each in model.parameters()), torch.get_rng_state()]

    for model in watched_models():
        plain, first = train(copy.deepcopy(model)), explorer.inspect(model, X.float(), seed=1).layers
        with explorer.watch(model, every=1) as report:
            assert all(map(torch.equal, train(model), plain))
        assert [each.gradient for each in report.moments[0].layers] == pytest.approx([each.gradient for each in first])
        assert all(each.gradient for each in first)


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU, nn.RNN])
def test_two_backward_passes_add_up_and_a_kept_loss_holds_no_gates(kind):
    model = Net(lambda m, x: m.rnn(x)[0], rnn=kind(3, 4, 2).double())
    right = explorer.inspect(model, X, lambda output: output.sum() + loss(output)).layers
    with explorer.watch(model) as report:
        output = model(X)
        output.sum().backward(retain_graph=True)
        loss(output).backward()
    assert [each.gradient for each in report.layers] == pytest.approx([each.gradient for each in right])
    assert output.grad_fn.kernel is None


def test_a_mask_leaves_out_the_padding():
    model = Net(lambda m, x: m.rnn(x)[0], rnn=nn.GRU(3, 4, batch_first=True).double())
    mask, seen = torch.arange(7) < torch.tensor(LENGTHS)[:, None], defaultdict(list)
    by_hand(model.rnn, torch.zeros(2, 1, 5, 4).double(), LENGTHS, seen)
    for layer in explorer.inspect(model, X, mask=mask).layers:
        assert_measures(layer, torch.stack([z for _, z in seen[layer.name]]))


@pytest.mark.parametrize("kind", ["LSTM", "GRU", "RNN_TANH"])
def test_a_hand_written_cell_has_the_layers_of_pytorchs(kind):
    def run(net, x):
        h = c = x.new_zeros(5, 4)
        for step in range(7):
            h, c = step_by_hand(kind, dict(net.cell.named_parameters()), x[:, step], h, c, lambda _, z: z)
        return h

    def summary(layers):
        return sorted((each.mean, each.spread, each.gradient, each.steps, each.role == "gate") for each in layers)

    cell = CELLS[kind](3, 4).double()
    rnn = {"LSTM": nn.LSTM, "GRU": nn.GRU, "RNN_TANH": nn.RNN}[kind](3, 4, batch_first=True).double()
    rnn.load_state_dict({f"{name}_l0": each for name, each in cell.state_dict().items()})
    own = explorer.inspect(Net(run, cell=cell), X, loss).layers
    right = explorer.inspect(Net(lambda m, x: m.rnn(x)[0][:, -1], rnn=rnn), X, loss).layers
    assert summary(own) == [pytest.approx(each) for each in summary(right)]
    assert all(each.role != "output" for each in own)


def test_a_function_with_fixed_weights_has_steps_in_time_too():
    w_x, w_h = normal(3, 4), 0.3 * normal(4, 4)

    def reservoir(x):
        states = torch.zeros(8, 5, 4)
        for step in range(7):
            states[step + 1] = torch.tanh(x[:, step] @ w_x + states[step].clone() @ w_h)
        return states

    assert [each.steps for each in explorer.inspect(reservoir, X.float()).layers] == [7]


def test_one_module_at_two_depths_of_a_loop_is_two_layers_and_a_head_is_a_third():
    def run(net, x):
        low, high, outputs = x.new_zeros(len(x), 4, 3), x.new_zeros(len(x), 4, 3), []
        for frame in x.split(1, dim=1):
            low = net.act(net.low(torch.cat([frame, low], 1)))
            high = net.act(net.high(torch.cat([low, high], 1)))
            outputs.append(net.act(net.head(high)))
        return torch.stack(outputs)

    convolutions = {name: nn.Conv1d(width, 4, 3, padding=1) for name, width in (("low", 5), ("high", 8), ("head", 4))}
    layers = explorer.inspect(Net(run, act=nn.ReLU(), **convolutions), [X.float(), X.float()[:, :4]] * 2).layers
    assert [(each.name, each.steps, each.inputs) for each in layers] == [
        (name, 7, 2 * 5 * 3 * (7 + 4)) for name in ("act", "act #2", "act #3")
    ]


@pytest.mark.parametrize(
    "block",
    [
        lambda m, h, x: m.act(m.tied(h)),
        lambda m, h, x: h + m.act(m.tied(h) + x[:, 0, :1]),
        lambda m, h, x: (lambda a, b: (a * m.act(b)).repeat(1, 2))(*m.tied(h).chunk(2, 1)),
    ],
    ids=["plain", "residual", "gated"],
)
def test_a_block_that_is_repeated_in_depth_is_still_several_layers(block):
    def run(net, x):
        h = net.first(x[:, 1])
        for _ in range(4):
            h = block(net, h, x)
        return h

    layers = explorer.inspect(Net(run, first=nn.Linear(3, 4), tied=nn.Linear(4, 4), act=nn.GELU()), X.float()).layers
    assert [each.steps for each in layers] == [0] * 4


@pytest.mark.parametrize("is_hand_written", [False, True])
@pytest.mark.parametrize(("gain", "steps", "kinds"), [(1, 100, []), (1.3, 60, ["exploding_signal"]), (9, 60, ["exploding_signal"])])  # fmt: skip
def test_a_signal_that_explodes_over_time_is_found_and_one_that_adds_up_is_not(is_hand_written, gain, steps, kinds):
    def by_steps(net, x):
        h = x.new_zeros(x.shape[1], 8)
        for value in x:
            h = torch.relu(value @ net.rnn.weight_ih_l0.T + h @ net.rnn.weight_hh_l0.T)
        return h

    rnn = nn.RNN(1, 8, nonlinearity="relu", bias=False)
    rnn.weight_hh_l0.data, rnn.weight_ih_l0.data = gain * torch.eye(8), torch.rand(8, 1)
    model = Net(by_steps if is_hand_written else lambda m, x: m.rnn(x)[0][-1], rnn=rnn)
    report = explorer.inspect(model, 3 * torch.rand(steps, 16, 1))
    assert [each.kind for each in report.findings if each.is_alarm] == kinds
    assert (report.layers[0].over_time[-1].size is None) == (gain == 9)


def test_a_gradient_that_explodes_through_time_is_found(tmp_path):
    rnn = nn.RNN(1, 32)
    nn.init.orthogonal_(rnn.weight_hh_l0, gain=2)
    report = explorer.inspect(Net(lambda m, x: m.rnn(x)[0][-1], rnn=rnn), normal(100, 16, 1))
    assert [each.kind for each in report.findings if each.is_alarm] == ["exploding_gradient"]
    report.save(tmp_path / "report.json")
    [layer] = explorer.load_report(tmp_path / "report.json").layers
    assert [*layer.over_time] == [pytest.approx(each) for each in report.layers[0].over_time]

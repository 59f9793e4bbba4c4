"""Tells which calls of an activation function are one recurrent layer's steps in time.

Calls are alike if they have the same name and follow the same weights. They are steps in time if each depends on the
one before, and either reads a new part of a sequence or is a gate. A block that is only repeated in depth does neither.
"""

import weakref
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from torch import Tensor

from ..tensors import is_dense
from .calls import Call
from .origins import DENSE, Origins

SLICES = {"getitem", "unbind", "select", "narrow", "split", "chunk", "tensor_split", "split_with_sizes"}


class History(NamedTuple):
    marks: int = 0  # a bit for each call and each slice of data that the tensor depends on
    weights: int = 0  # identifies the weights that were applied last
    time: int = 0  # when they were applied, as a count of such operations


class Seen(NamedTuple):
    mark: int
    history: History  # of its input


class Recurrence:
    def __init__(self, origins: Origins) -> None:
        self._origins = origins
        self._histories: dict[int, tuple[weakref.ref[Tensor], History]] = {}
        self._calls: dict[Call, Seen] = {}
        self._slices: dict[Hashable, int] = {}  # each one's bit, which is the same if it is cut again
        self._cut_from: dict[int, History] = {}  # by a slice's bit
        self._bits = self._time = 0

    def _of(self, tensor: Tensor) -> History:
        known = self._histories.get(id(tensor))
        return known[1] if known and known[0]() is tensor else History(0, id(tensor))

    def _set(self, tensor: Tensor, history: History) -> None:
        self._histories[id(tensor)] = weakref.ref(tensor), history

    def _new_mark(self) -> int:
        self._bits += 1
        return 1 << self._bits - 1

    def _slice_mark(self, key: Hashable, source: History) -> int:
        if key not in self._slices:
            self._slices[key], self._cut_from[self._bits] = self._bits, source
            self._bits += 1
        return 1 << self._slices[key]

    def given(self, tensor: Tensor) -> None:
        """An input of the model, which may be one step of a sequence that comes as a list."""
        self._set(tensor, History(self._slice_mark(id(tensor), History())))

    def follow(self, name: str, sources: list[Tensor], results: list[Tensor]) -> None:
        marks, latest, weights, has_data = 0, History(), 0, False
        for source in sources:
            history = self._of(source)
            marks |= history.marks
            # A matrix from outside the pass holds weights, even if they are not learnt.
            if self._origins[source].has_data and not (name in DENSE and source not in self._origins):
                has_data, latest = True, history if history.time > latest.time else latest
            else:
                weights = history.weights
        if weights:
            self._time += has_data
            latest = History(0, weights, self._time * has_data)
        history = History(marks, latest.weights, latest.time)
        for result in results:
            if name not in SLICES or not is_dense(result):
                self._set(result, history)
            elif has_data:
                mark = self._slice_mark((marks, latest.time, result.storage_offset()), history)
                self._set(result, history._replace(marks=marks | mark))
            else:  # each part of a tensor of weights is a set of weights
                self._set(result, history._replace(weights=hash((weights, result.storage_offset()))))

    def begin(self, call: Call, z: Tensor) -> None:
        self._calls[call] = Seen(self._new_mark(), self._of(z))

    def begin_gate(self, call: Call, weights: Tensor, results: list[Tensor]) -> None:
        """For a gate inside PyTorch's recurrent kernel, whose results depend on all that the kernel was given."""
        self._time += 1
        history = History(self._of(results[0]).marks, self._of(weights).weights, self._time)
        self._calls[call] = self._calls[call]._replace(history=history)
        for result in results:
            self.gave(call, result)

    def gave(self, call: Call, result: Tensor) -> None:
        mark, history = self._calls[call]
        self._set(result, history._replace(marks=self._of(result).marks | history.marks | mark))

    def join_steps(self, calls: Sequence[Call]) -> None:
        """Sets `layer` and `steps` on the calls that are steps in time."""
        groups, places = self._alike(calls), {call: i for i, call in enumerate(calls)}
        loops = [(places[group[0]], places[group[-1]]) for group in groups if self._is_loop(group)]
        for layer, group in enumerate(groups):
            first, last = places[group[0]], places[group[-1]]
            # What is repeated within such a loop, like a head that reads each state, has the same steps.
            is_in_loop = first < last and any(first < end and start < last for start, end in loops)
            if not (is_in_loop or isinstance(group[0].steps, Tensor)):
                continue
            restarts = not is_in_loop or any(self._follows(*pair) for pair in pairwise(group))
            step = 0
            for before, call in zip([None, *group], group, strict=False):
                if before and restarts and not self._follows(before, call):  # a new sequence
                    step = 0
                call.layer, call.steps = layer, call.steps + step
                step = int(call.steps.max() if isinstance(call.steps, Tensor) else call.steps) + 1

    def _alike(self, calls: Sequence[Call]) -> list[list[Call]]:
        groups: defaultdict[Hashable, list[Call]] = defaultdict(list)
        siblings: Counter[Hashable] = Counter()  # such as the three sigmoids after one nn.Linear of an LSTM
        for call in calls:
            _, weights, time = self._calls[call].history
            kind = (call.path, call.label, call.unit.name, call.z.shape[call.axis], weights)
            siblings[kind, time] += 1
            groups[kind, siblings[kind, time]].append(call)
        return [*groups.values()]

    def _follows(self, before: Call, call: Call) -> bool:
        return bool(self._calls[call].history.marks & self._calls[before].mark)

    def _is_loop(self, group: list[Call]) -> bool:
        links = [pair for pair in pairwise(group) if self._follows(*pair)]
        if isinstance(group[0].steps, Tensor) or any(call.role == "gate" for call in group):
            return bool(links)
        return 2 * sum(self._reads_on(*pair) for pair in links) > len(links)

    def _reads_on(self, before: Call, call: Call) -> bool:
        """Whether the call takes in a new slice of data, which is neither the earlier call's result nor its sibling."""
        mark, earlier = self._calls[before]
        sources = (self._cut_from.get(bit) for bit in _bits(self._calls[call].history.marks & ~earlier.marks))
        return any(each and not each.marks & mark and each.time != earlier.time for each in sources)


def _bits(marks: int) -> Iterator[int]:
    while marks:
        yield (highest := marks.bit_length() - 1)
        marks ^= 1 << highest

"""The rows of a comparison. A row is one network, whose result depends on its own settings and on no other row's."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

Row = list[dict[str, Any]]  # its part of the run's steps
Known = Mapping[str, Row]  # rows already computed, by their keys
NONE_KNOWN: Known = MappingProxyType({})
# Has the second half of these rows computed elsewhere, and gives the results. It gives None while it waits for one.
Partner = Callable[[list[str]], Iterator[Any]]


class Rows(NamedTuple):
    """For a run that takes `known`, and replays the rows in it instead of computing them."""

    keys: Callable[..., list[str]]  # from the run's own arguments
    split: Callable[[list[dict[str, Any]]], list[Row]]  # a finished run's steps, in the order of the keys
    # For a run that also takes a `partner`: what that computes, from the rows' keys and the run's own arguments.
    second_half: Callable[..., Iterator[Any]] | None = None


def key_of(*settings: object) -> str:
    return hashlib.sha256(repr(settings).encode()).hexdigest()[:16]

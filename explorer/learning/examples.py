"""Reads a user's own examples: arrays, lists, or pandas objects, which are known by their attributes."""

import reprlib
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..checks import Array
from .datasets import Dataset

MAX_CLASSES = 1000
# Whole numbers look like labels if there are few different ones, or if each occurs several times on average.
FEW, SEVERAL = 20, 5
TASKS = {"classify": True, "regress": False}
SAY_WHICH = 'Pass task="classify" or task="regress".'


def dataset_of(data: Sequence[Any], task: str | None = None) -> Dataset:
    """From (x_train, y_train, x_test, y_test), an example per row. Images are flattened; nothing is rescaled."""
    x_train, y_train, x_test, y_test = data
    train_x, train_y = _examples("train", x_train, y_train)
    test_x, test_y = _examples("test", _in_column_order(x_train, x_test), y_test)
    if train_x.shape[1] != test_x.shape[1]:
        raise ValueError(
            "x_train and x_test must have the same number of features, "
            f"not {train_x.shape[1]:,} and {test_x.shape[1]:,}."
        )
    if _is_text(train_y) != _is_text(test_y):
        raise ValueError("One of y_train and y_test holds text, and the other numbers.")
    y = np.concatenate([train_y, test_y])
    if task is not None:
        classifies = checks.one_of("task", task, TASKS)
    else:
        classifies = _is_categorical(y_train) or _holds_labels(y)
    if not classifies and _is_text(y):
        raise ValueError(f'task="regress" needs numbers, but y_train holds text such as {y[0].item()!r}.')
    y = _class_numbers(y, len(train_y)) if classifies else y.astype(np.float64)
    return Dataset(train_x, y[: len(train_y)], test_x, y[len(train_y) :])


def _examples(part: str, inputs: Any, targets: Any) -> tuple[Array, NDArray]:
    x, y = _features(f"x_{part}", inputs), _cells(f"y_{part}", targets, of_targets=True)
    if not x.ndim or not x.size or y.shape not in ((len(x),), (len(x), 1)):
        raise ValueError(
            f"y_{part} needs one target for each row of x_{part}, but the shapes are {y.shape} and {x.shape}."
            + _likely_mistake(x, y)
        )
    if hasattr(inputs, "iloc") and hasattr(targets, "iloc"):
        rows, target_rows = list(inputs.index), list(targets.index)
        if rows != target_rows and set(rows) == set(target_rows):
            raise ValueError(
                f"x_{part} and y_{part} have the same index in different orders. Pass y_{part}.loc[x_{part}.index] "
                f"to pair them by index, or y_{part}.to_numpy() to pair them by position."
            )
    if not _is_text(y):
        checks.finite_array(f"y_{part}", y)
    return x.reshape(len(x), -1), y.ravel()


def _likely_mistake(x: Array, y: NDArray) -> str:
    if y.ndim == 2 and y.shape[:1] == x.shape[:1] and np.isin(y, (0, 1)).all() and (y.sum(axis=1) == 1).all():
        return " Turn one-hot rows into labels with np.argmax(y, axis=1)."
    if y.ndim > 1 and y.shape[1:] == x.shape[1:]:
        return " The order is (x_train, y_train, x_test, y_test), which is not that of train_test_split."
    return ""


def _in_column_order(x_train: Any, x_test: Any) -> Any:
    if not (hasattr(x_train, "columns") and hasattr(x_test, "columns")):
        return x_test
    wanted, given = list(x_train.columns), list(x_test.columns)
    if wanted == given:
        return x_test
    for name, columns, others in (("x_test", given, wanted), ("x_train", wanted, given)):
        if lacking := [column for column in others if column not in columns]:
            raise ValueError(
                f"x_train and x_test must have the same columns, but {name} lacks {reprlib.repr(lacking)}."
            )
        if len(set(columns)) < len(columns):
            raise ValueError(f"{name} repeats a column's name, so the two sets' columns cannot be matched.")
    return x_test[wanted]


def _features(name: str, values: Any) -> Array:
    if hasattr(values, "columns") and 0 < len(set(values.columns)) == len(values.columns):
        # Column by column, since each has a type of its own, and an error can then name it.
        return np.column_stack([_features(f"{name}[{column!r}]", values[column]) for column in values.columns])
    cells = _cells(name, values)
    if _is_text(cells) and cells.size:
        raise ValueError(f"{name} holds text such as {cells.flat[0].item()!r}. Encode it as numbers, or leave it out.")
    return checks.finite_array(name, cells)


def _cells(name: str, values: Any, of_targets: bool = False) -> NDArray:
    """An array of numbers alone or of text alone, with nothing missing."""
    parts = values if isinstance(values, list | tuple) else [values]
    if any(np.ma.isMaskedArray(part) and np.ma.is_masked(part) for part in parts):
        raise ValueError(f"{name} has masked entries. Drop those examples, or fill them in.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length.") from None
    if array.dtype.kind in "OUT":
        cells = np.asarray(values, dtype=object).ravel().tolist()  # or a NaN in a list of words would become a word
    else:
        cells = array[np.isnan(array)].tolist() if array.dtype.kind == "f" else []
    if missing := sum(map(_is_missing, cells)):
        raise ValueError(f"{name} has {missing:,} missing value(s). Drop those examples, or fill them in.")
    if not cells:
        return array.astype(str) if array.dtype.kind == "S" else array
    if of_targets:  # the bins that pandas.cut makes are classes
        cells = [str(cell) if type(cell).__name__ == "Interval" else cell for cell in cells]
    if len({isinstance(cell, str) for cell in cells}) > 1:
        raise ValueError(f"{name} mixes text with numbers.")
    if odd := [cell for cell in cells if not isinstance(cell, str | Real | np.bool_)]:
        raise ValueError(f"{name} must hold real numbers or text, not {reprlib.repr(odd[0])}.")
    return np.array(cells).reshape(array.shape)


def _is_missing(cell: object) -> bool:
    return cell is None or type(cell).__name__ == "NAType" or (isinstance(cell, float) and np.isnan(cell))


def _is_text(cells: NDArray) -> bool:
    return cells.dtype.kind == "U"


def _is_categorical(targets: Any) -> bool:
    kinds = targets.dtypes if hasattr(targets, "columns") else [getattr(targets, "dtype", "")]
    return [str(kind) for kind in kinds] == ["category"]


def _holds_labels(y: NDArray) -> bool:
    """Where the targets' type says one thing and their values another, the user is asked."""
    if y.dtype.kind in "Ub":
        return True
    values, are_floats = np.unique(y), y.dtype.kind == "f"
    if are_floats and (values != values.round()).any():
        return False
    if set(values.tolist()) in ({0, 1}, {-1, 1}):
        return True
    repeat = len(values) <= max(FEW, len(y) / SEVERAL)
    if repeat and are_floats:
        raise ValueError(
            f"The targets are floats, but all whole: {reprlib.repr(values.tolist())}. "
            f"They could be classes or amounts. {SAY_WHICH}"
        )
    if not repeat and not are_floats:
        raise ValueError(
            f"The targets are integers, but {len(values):,} different ones in {len(y):,} examples. "
            f"They could be classes or amounts. {SAY_WHICH}"
        )
    return repeat


def _class_numbers(labels: NDArray, training_rows: int) -> NDArray[np.int64]:
    """Labels that already number their classes are kept; any others are numbered in sorted order."""
    classes, numbers = np.unique(labels, return_inverse=True)
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"The targets have {len(classes):,} classes, and the limit is {MAX_CLASSES:,}.")
    if unseen := np.setdiff1d(classes, labels[:training_rows]).tolist():
        raise ValueError(f"y_test has labels that y_train lacks, so they cannot be learned: {reprlib.repr(unseen)}.")
    are_numbered = not _is_text(classes) and np.isin(classes, np.arange(MAX_CLASSES)).all()
    return (labels if are_numbered else numbers).astype(np.int64)

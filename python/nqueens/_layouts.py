"""Turns Python's own types into text for the library's reader."""

import numbers
import operator
import pathlib
from collections.abc import Iterator, Mapping, Sequence, Set, ValuesView
from typing import Any, NamedTuple, Protocol

from . import _native
from ._calls import InputError, value_of


class Packed(NamedTuple):
    """A board as the native layer takes it, with 64 bits for each row. A bare size has no bytes."""

    n: int
    queens: bytes = b""
    blocked: bytes = b""

    @property
    def is_size(self) -> bool:
        return not self.queens


NO_BOARD = Packed(0)
LONGEST = 100_000_000


class Array(Protocol):
    """Such as NumPy's."""

    def tolist(self) -> Any: ...


class Table(Protocol):
    """Such as a DataFrame."""

    def to_numpy(self) -> Any: ...


# Text in any layout that the program reads, a file of that, a list of columns, a nested list, a
# mapping of rows to columns, or a set of squares.
Layout = (
    str
    | bytes
    | pathlib.PurePath
    | Sequence[Any]
    | Iterator[Any]
    | Mapping[int, int]
    | Set[tuple[int, int]]
    | Array
    | Table
)


class Grid:
    """A base for types whose str() is a grid."""


def _columns(mapping: Mapping[Any, Any], base: int | None, size: int | None) -> list[Any]:
    rows = {operator.index(row): column for row, column in mapping.items()}
    n = size or len(rows)
    first = int(n in rows and 0 not in rows) if base is None else base
    if not all(first <= row < n + first for row in rows):
        hint = "" if size else "; give `size` if some rows are empty"
        raise InputError(f"a mapping's keys must be rows, from {first} to {n - 1 + first}{hint}")
    return [rows.get(row) for row in range(first, n + first)]


def _plain(item: Any, base: int | None, size: int | None) -> Any:
    """Nested lists of what Python itself prints plainly. None is an empty row."""
    if item is None:
        return -1
    if isinstance(item, Grid):
        return str(item).splitlines()
    item = item.to_numpy() if hasattr(item, "to_numpy") else item
    item = item.tolist() if hasattr(item, "tolist") else item
    for kind in (bool, int, float, str):
        if isinstance(item, kind):
            return kind(item)
    if isinstance(item, numbers.Integral):
        return int(item)
    if isinstance(item, Mapping):
        item = _columns(item, base, size)
    elif isinstance(item, Set):
        if not all(isinstance(each, (tuple, frozenset, Grid)) for each in item):
            raise TypeError("a set has no order, so it can hold squares or boards, but not rows")
    elif not isinstance(item, (Sequence, Iterator, ValuesView)):
        raise TypeError(f"a board cannot be read from {type(item).__name__}")
    return [_plain(each, base, size) for each in item]


def read(
    layout: "Layout | Grid",
    base: int | None,
    marks: str | None,
    size: int | None,
    assignment: Packed | None = None,
) -> list[Any]:
    """With an assignment, even NO_BOARD, a board of another size or a queen off it is a fault."""
    if base not in (None, 0, 1):
        raise InputError("`base` must be 0, 1 or None")
    if size is not None and not 1 <= operator.index(size) <= LONGEST:
        raise InputError(f"`size` must be from 1 to {LONGEST}, or None")
    if layout is None:
        raise TypeError("a board cannot be read from None")
    if isinstance(layout, Grid):
        layout, marks = str(layout), None
    if isinstance(layout, pathlib.PurePath):
        text = pathlib.Path(layout).read_bytes()
    elif isinstance(layout, (str, bytes)):
        text = layout.encode() if isinstance(layout, str) else layout
    else:
        text = repr(_plain(layout, base, size)).encode()
    first = 0 if base is None else base + 1
    checks = assignment is not None
    outcome = _native.read(text, first, marks, size or 0, checks, assignment or NO_BOARD)
    boards: list[Any] = value_of(outcome)
    return boards


def only(boards: list[Any], hint: str) -> Any:
    if len(boards) != 1:
        raise InputError(f"there are {len(boards)} boards here; {hint}() takes several")
    return boards[0]

"""Makes positions of text, through the library's reader, and straight from Python's own types."""

import json
import math
import numbers
import operator
import os
import pathlib
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence, Set, ValuesView
from dataclasses import dataclass
from typing import Any, Protocol

from . import _native
from ._calls import InputError, InputWarning, options, value_of
from ._positions import Packed, Position, Square, position_of

LONGEST = 100_000_000
SIZES_HINT = "; for several sizes, write [count(n) for n in sizes]"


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


class HasPosition:
    """The base of Board, which is defined later."""

    def _position(self) -> Position:
        raise NotImplementedError


def _warn(note: str) -> None:
    """The warning names the first line outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(note, InputWarning, stacklevel=level)


def _plain(item: Any) -> Any:
    """Arrays, tables and all else that has an order become lists. A missing value is None."""
    if item is None or isinstance(item, (int, str, Mapping, Set, HasPosition)):
        return item
    if hasattr(item, "to_numpy"):
        return _plain(item.to_numpy())
    if hasattr(item, "tolist"):
        return _plain(item.tolist())
    if isinstance(item, numbers.Real):
        if math.isnan(item):
            return None
        if not float(item).is_integer():
            raise InputError(f"expected a whole number, not {item}")
        return int(float(item))
    if isinstance(item, (Sequence, Iterator, ValuesView)) and not isinstance(item, bytes):
        return [_plain(each) for each in item]
    if item is getattr(sys.modules.get("pandas"), "NA", None):
        return None
    raise TypeError(f"a board cannot be read from {type(item).__name__}")


def _is_flat(item: Any) -> bool:
    return isinstance(item, list) and all(each is None or isinstance(each, int) for each in item)


def _is_text(item: Any) -> bool:
    return isinstance(item, str) or (
        isinstance(item, list) and bool(item) and all(map(_is_text, item))
    )


@dataclass(frozen=True)
class Reader:
    base: int | None
    marks: str | None
    size: int | None
    keep_faults: bool = False  # for checking; otherwise the boards are ones to complete

    def read(self, layout: "Layout | HasPosition") -> list[Position]:
        if self.base not in (None, 0, 1):
            raise InputError("`base` must be 0, 1 or None")
        if self.size is not None and not 1 <= operator.index(self.size) <= LONGEST:
            raise InputError(f"`size` must be from 1 to {LONGEST}, or None")
        if isinstance(layout, pathlib.PurePath):
            return self._text(pathlib.Path(layout).read_bytes())
        if isinstance(layout, (str, bytes)):
            return self._text(layout.encode() if isinstance(layout, str) else layout)
        positions = self._data(_plain(layout))
        for position in () if self.keep_faults else positions:
            if self.size not in (None, position.n):
                raise InputError(
                    f"this board is {position.n} x {position.n}, but `size` is {self.size}"
                )
        return positions

    def _text(self, text: bytes) -> list[Position]:
        notes: list[str] = []
        base = 0 if self.base is None else self.base + 1
        found = value_of(
            _native.read(text, base, self.marks, self.size or 0, self.keep_faults, notes)
        )
        for note in notes:
            _warn(note)
        return [Position(*each) for each in found]

    def _data(self, item: Any) -> list[Position]:
        if isinstance(item, HasPosition):
            return [item._position()]
        if isinstance(item, Mapping):
            return [self._mapping(item)]
        if isinstance(item, Set):
            if not all(isinstance(each, (tuple, frozenset, HasPosition)) for each in item):
                raise TypeError(
                    "a set has no order, so it can hold squares or boards, but not rows"
                )
            items = [_plain(each) for each in item]
            return [self._squares(items)] if self._are_pairs(items) else self._each(items)
        if _is_text(item):
            # Strings of marks are text after all, in whatever lists they come.
            return self._text(
                (item if isinstance(item, str) else json.dumps(item, ensure_ascii=False)).encode()
            )
        if not isinstance(item, list):
            raise TypeError(f"a board cannot be read from {type(item).__name__}")
        if _is_flat(item):
            return [self._columns(item)] if item else []
        return self._rows(item) if all(map(_is_flat, item)) else self._each(item)

    def _each(self, items: list[Any]) -> list[Position]:
        if [] in items:
            raise InputError("an empty list is no board, and no row of one")
        return [position for item in items for position in self._data(item)]

    def _are_pairs(self, items: list[Any]) -> bool:
        return bool(items) and all(
            _is_flat(item) and len(item) == 2 and None not in item for item in items
        )

    def _rows(self, rows: list[list[int | None]]) -> list[Position]:
        """Lists of numbers are the queens' squares, the rows of a matrix, or each a board."""
        cells = {cell for row in rows for cell in row}
        is_binary = cells <= {-1, 0, 1, None}
        if self._are_pairs(rows) and (self.size or len(rows)) > 2:
            return [self._squares(rows)]
        if is_binary and len(rows) > 2 and all(len(row) == len(rows) for row in rows):
            squares = [
                ((r, c), cell) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell
            ]
            queens, blocked = (
                [square for square, cell in squares if cell == mark] for mark in (1, -1)
            )
            return [position_of(len(rows), queens, blocked, self.base == 1)]
        if is_binary and len(rows) > 1 and len(rows[0]) > 1 and self.size is None:
            raise InputError(
                "a 0/1 matrix must be square, and at least 3 x 3; "
                "give `size` if these are columns or squares"
            )
        return self._each(rows)

    def _columns(self, columns: list[int | None]) -> Position:
        if any(isinstance(column, bool) for column in columns):
            raise TypeError("a list of columns holds numbers, and not True or False")
        first = self.base or 0
        queens = ((r, c - first) for r, c in enumerate(columns) if c is not None and c != -1)
        return self._numbers(len(columns), queens, SIZES_HINT)

    def _squares(self, pairs: list[Any]) -> Position:
        first = self.base or 0
        queens = sorted({(row - first, column - first) for row, column in pairs})
        return self._numbers(
            self.size or len(pairs), iter(queens), "; give `size` if some rows are empty"
        )

    def _mapping(self, mapping: Mapping[Any, Any]) -> Position:
        n, first = self.size or len(mapping), self.base or 0
        columns = {operator.index(row): _plain(column) for row, column in mapping.items()}
        if not _is_flat(list(columns.values())):
            raise TypeError("a mapping's values must be columns")
        if not n or not all(first <= row < n + first for row in columns):
            raise InputError(
                f"a mapping's keys must be rows, from {first} to {n - 1 + first}; "
                "give `size` if some are empty, and base=1 to count from 1"
            )
        return self._columns([columns.get(row) for row in range(first, n + first)])

    def _numbers(self, n: int, queens: Iterator[Square], hint: str) -> Position:
        """As in the library's reader, bare numbers whose queens attack are in doubt."""
        position = position_of(n, queens, from_one=self.base == 1)
        if position.stray and any(abs(line) >= 2**31 - 1 for line in position.stray):
            raise InputError("a number is far too large for a row or a column")
        if self.keep_faults:
            return position
        graded = value_of(_native.grade([position], 0, Packed(0), True, False, False, options()))
        if position.stray:
            raise InputError(
                f"{graded['verdicts'][0]['sentence']}; give base=1 to count from 1{hint}"
            )
        if not graded["passed"] and self.size is None:
            raise InputError(
                f"{graded['verdicts'][0]['sentence']}; give `size` if that is meant{hint}"
            )
        return position


def only(positions: list[Position], hint: str) -> Position:
    if len(positions) != 1:
        raise InputError(f"there are {len(positions)} boards here; {hint}() takes several")
    return positions[0]

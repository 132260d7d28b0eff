"""Boards: making, reading, checking and drawing them."""

import operator
import pathlib
import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, SupportsIndex

from . import _native
from ._calls import InputError, value_of

Square = tuple[int, int]
Packed = tuple[int, bytes, bytes]

LARGEST = 64
_FAULTS = (None, "empty_row", "row", "column", "diagonal", "anti-diagonal")


class Array(Protocol):
    """Such as NumPy's."""

    def tolist(self) -> Any: ...


# Text in any layout that the program reads, a file of that, a list of columns or a nested list.
Layout = str | bytes | pathlib.PurePath | Sequence[Any] | Array


def _read(layout: Layout, base: int | None, marks: str | None) -> list[Any]:
    if base not in (None, 0, 1):
        raise InputError("`base` must be 0, 1 or None")
    if isinstance(layout, pathlib.PurePath):
        text = pathlib.Path(layout).read_bytes()
    elif isinstance(layout, (str, bytes)):
        text = layout.encode() if isinstance(layout, str) else layout
    else:
        text = repr(_plain(layout)).encode()
    boards: list[Any] = value_of(_native.read(text, 0 if base is None else base + 1, marks))
    return boards


def _plain(item: Any) -> Any:
    """Nested lists of what Python itself prints plainly. None is an empty row."""
    item = item.tolist() if hasattr(item, "tolist") else item
    if isinstance(item, (str, int, float)):
        return item
    return -1 if item is None else [_plain(each) for each in item]


def _only(boards: list[Any]) -> Any:
    if len(boards) != 1:
        raise InputError(f"there are {len(boards)} boards here; read_boards() takes several")
    return boards[0]


def size_of(problem: object) -> int | None:
    """An array has __index__ too, but only one with no dimensions is a number."""
    if isinstance(problem, SupportsIndex) and not getattr(problem, "ndim", 0):
        return operator.index(problem)
    if isinstance(problem, float):
        raise TypeError("a board size must be an int")
    return None


def _squares(masks: bytes) -> frozenset[Square]:
    rows = enumerate(memoryview(masks).cast("Q"))
    return frozenset((r, c) for r, mask in rows for c in range(LARGEST) if mask >> c & 1)


def _unpack(read: Any) -> tuple[int, frozenset[Square], frozenset[Square]]:
    n, queens, blocked, _ = read
    if queens is None:
        raise InputError(f"a Board is at most {LARGEST} x {LARGEST}; check() takes any size")
    return n, _squares(queens), _squares(blocked)


@dataclass(frozen=True, init=False)
class Board:
    """A board with given queens and blocked squares, which hold no queen and stop no attack.

    It is made from a size, or from any layout that the program reads. `base` says where the
    numbers in a layout start, and `marks` names its free, queen and blocked characters.
    """

    n: int
    queens: frozenset[Square]
    blocked: frozenset[Square]

    def __init__(
        self,
        n: "int | Layout",
        queens: Iterable[Square] = (),
        blocked: Iterable[Square] = (),
        *,
        base: int | None = None,
        marks: str | None = None,
    ) -> None:
        size = size_of(n)
        read: Sequence[frozenset[Square]] = (frozenset(), frozenset())
        if size is None:
            assert not isinstance(n, int)
            size, *read = _unpack(_only(_read(n, base, marks)))
        if not 1 <= size <= LARGEST:
            raise InputError(f"the board size must be from 1 to {LARGEST}")
        object.__setattr__(self, "n", size)
        object.__setattr__(self, "queens", read[0].union(map(self._square, queens)))
        object.__setattr__(self, "blocked", read[1].union(map(self._square, blocked)))
        if both := self.queens & self.blocked:
            raise InputError(f"square {min(both)} is both blocked and given a queen")

    def _square(self, square: Square) -> Square:
        row, column = map(operator.index, square)
        if not (0 <= row < self.n and 0 <= column < self.n):
            raise InputError(f"square {(row, column)} is off the {self.n} x {self.n} board")
        return row, column

    def is_safe(self, row: int, column: int) -> bool:
        """Whether the square is not blocked, and neither holds nor faces a queen."""
        if self._square((row, column)) in self.blocked:
            return False
        return all(r != row and abs(c - column) not in (0, abs(r - row)) for r, c in self.queens)

    def __repr__(self) -> str:
        return f"Board({self.n}, queens={sorted(self.queens)}, blocked={sorted(self.blocked)})"

    def __str__(self) -> str:
        marks = dict.fromkeys(self.queens, "Q") | dict.fromkeys(self.blocked, "*")
        lines = range(self.n)
        return "\n".join(" ".join(marks.get((r, c), ".") for c in lines) for r in lines)

    def _repr_svg_(self) -> str:
        return b"".join(value_of(_native.draw(pack(self)))).decode()


def pack(problem: "int | Board | Layout") -> Packed:
    """As the native layer takes it. A bare size has no bytes."""
    size = size_of(problem)
    if size is not None:
        return max(0, min(size, 2**31 - 1)), b"", b""
    board = problem if isinstance(problem, Board) else Board(problem)
    masks = [[0] * board.n, [0] * board.n]
    for rows, squares in zip(masks, (board.queens, board.blocked), strict=True):
        for row, column in squares:
            rows[row] |= 1 << column
    return board.n, struct.pack(f"{board.n}Q", *masks[0]), struct.pack(f"{board.n}Q", *masks[1])


def read_boards(
    layout: Layout, *, base: int | None = None, marks: str | None = None
) -> list[Board]:
    """Every board of a text, a pathlib.Path or a nested list."""
    return [Board(*_unpack(each)) for each in _read(layout, base, marks)]


@dataclass(frozen=True)
class Verdict:
    """True for a solution. Otherwise it has the first fault from the top."""

    fault: str | None = None  # "empty_row", "row", "column", "diagonal" or "anti-diagonal"
    queens: tuple[Square, Square] | None = None  # that attack each other
    row: int | None = None  # that is empty

    @property
    def valid(self) -> bool:
        return self.fault is None

    def __bool__(self) -> bool:
        return self.valid


def check(
    board: Board | Layout,
    *,
    partial: bool = False,
    base: int | None = None,
    marks: str | None = None,
) -> Verdict:
    """Whether a board of any size is a solution. `partial` accepts empty rows."""
    if isinstance(board, Board):
        fault, first, second = value_of(_native.check(pack(board)))
    else:
        fault, first, second = _only(_read(board, base, marks))[3]
    if fault == 1:
        return Verdict() if partial else Verdict(_FAULTS[fault], row=first[0])
    return Verdict(_FAULTS[fault], (first, second) if fault else None)

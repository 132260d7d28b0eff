"""Boards: making, reading and drawing them."""

import importlib
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _native
from ._calls import InputError, value_of
from ._layouts import HasPosition, Layout, Reader, only
from ._positions import LARGEST, Packed, Position, Square, masks_of, position_of, squares_of

LARGEST_SAMPLED = 10_000


def size_of(problem: object) -> int | None:
    """An array has __index__ too, but only one with no dimensions is a number."""
    if isinstance(problem, SupportsIndex) and not getattr(problem, "ndim", 0):
        return operator.index(problem)
    if isinstance(problem, float):
        raise TypeError("a board size must be an int")
    return None


def _unpack(position: Position) -> tuple[int, frozenset[Square], frozenset[Square]]:
    if position.n > LARGEST:
        raise InputError(f"a Board is at most {LARGEST} x {LARGEST}; check() takes any size")
    return position.n, squares_of(position.queens), squares_of(position.blocked)


@dataclass(frozen=True, init=False)
class Board(HasPosition):
    """A board with given queens and blocked squares, which hold no queen and stop no attack.

    It is made from a size, or from any layout that the program reads. `base` says where the
    numbers in a layout start, which in typed data is otherwise 0.
    `marks` names its free, queen and blocked characters, and `size`
    states its size.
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
        size: int | None = None,
    ) -> None:
        side = size_of(n)
        marked: Sequence[frozenset[Square]] = (frozenset(), frozenset())
        if side is None:
            assert not isinstance(n, int)
            side, *marked = _unpack(only(Reader(base, marks, size).read(n), "read_boards"))
        if not 1 <= side <= LARGEST:
            raise InputError(f"the board size must be from 1 to {LARGEST}")
        if size not in (None, side):
            raise InputError(f"this board is {side} x {side}, but `size` is {size}")
        object.__setattr__(self, "n", side)
        object.__setattr__(self, "queens", marked[0].union(map(self._square, queens)))
        object.__setattr__(self, "blocked", marked[1].union(map(self._square, blocked)))
        if both := self.queens & self.blocked:
            raise InputError(f"square {min(both)} is both blocked and given a queen")

    def _square(self, square: Square) -> Square:
        row, column = map(operator.index, square)
        if not (0 <= row < self.n and 0 <= column < self.n):
            raise InputError(f"square {(row, column)} is off the {self.n} x {self.n} board")
        return row, column

    def _position(self) -> Position:
        return position_of(self.n, sorted(self.queens), self.blocked)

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

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """1 for a queen, 0 for a free square and -1 for a blocked one. Only NumPy calls this."""
        if copy is False:
            raise ValueError("a Board holds no array, so it must be copied")
        cells = dict.fromkeys(self.queens, 1) | dict.fromkeys(self.blocked, -1)
        rows = [[cells.get((r, c), 0) for c in range(self.n)] for r in range(self.n)]
        return importlib.import_module("numpy").array(rows, dtype)

    def _repr_svg_(self) -> str:
        return b"".join(value_of(_native.draw(pack(self)))).decode()


def pack(problem: "int | Board | Layout") -> Packed:
    size = size_of(problem)
    if size is not None:
        return Packed(max(0, min(size, 2**31 - 1)))
    board = problem if isinstance(problem, Board) else Board(problem)
    return Packed(board.n, masks_of(board.n, board.queens), masks_of(board.n, board.blocked))


def pack_sampled(problem: "int | Board | Layout") -> Packed:
    board = pack(problem)
    if not 1 <= board.n <= LARGEST_SAMPLED:
        raise InputError(f"the board size must be from 1 to {LARGEST_SAMPLED}")
    return board


def read_boards(
    layout: Layout, *, base: int | None = None, marks: str | None = None, size: int | None = None
) -> list[Board]:
    """Every board of a text, a pathlib.Path or a nested list."""
    return [Board(*_unpack(each)) for each in Reader(base, marks, size).read(layout)]

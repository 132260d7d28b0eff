"""Boards in the forms that the native layer takes."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

Square = tuple[int, int]

LARGEST = 64  # for a board that keeps all its squares


class Packed(NamedTuple):
    """A board with 64 bits for each row. A bare size has no bytes."""

    n: int
    queens: bytes = b""
    blocked: bytes = b""

    @property
    def is_size(self) -> bool:
        return not self.queens


class Position(NamedTuple):
    """Queens on a board of any size, as in nq_position. Above LARGEST the last two are empty."""

    n: int
    columns: bytes
    from_one: bool
    extra: Square | None  # the first queen that shares its row
    stray: Square | None  # the first queen off the board
    queens: bytes
    blocked: bytes


def masks_of(n: int, squares: Iterable[Square]) -> bytes:
    if n > LARGEST:
        return b""
    rows = array("Q", bytes(8 * n))
    for row, column in squares:
        rows[row] |= 1 << column
    return rows.tobytes()


def squares_of(masks: bytes) -> frozenset[Square]:
    rows = enumerate(memoryview(masks).cast("Q"))
    return frozenset((r, c) for r, mask in rows for c in range(LARGEST) if mask >> c & 1)


def position_of(
    n: int, queens: Iterable[Square], blocked: Iterable[Square] = (), from_one: bool = False
) -> Position:
    """The squares count from 0, and the queens are in reading order."""
    columns = array("i", [-1]) * n
    extra = stray = None
    kept = []
    for square in queens:
        row, column = square
        if not (0 <= row < n and 0 <= column < n):
            stray = stray or square
            continue
        if columns[row] < 0:
            columns[row] = column
        else:
            extra = extra or square
        if n <= LARGEST:
            kept.append(square)
    return Position(
        n, columns.tobytes(), from_one, extra, stray, masks_of(n, kept), masks_of(n, blocked)
    )

"""Checks boards, alone or as the answer to an assignment."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ._boards import Board, Square, pack
from ._calls import InputError
from ._counts import count, known_count
from ._layouts import NO_BOARD, Layout, only, read
from ._solutions import first

_ATTACKS = ("row", "column", "diagonal", "anti-diagonal")


@dataclass(frozen=True)
class Verdict:
    """True for a solution. Otherwise it has the first fault from the top.

    A fault is "empty_row", an attack along a "row", "column", "diagonal" or "anti-diagonal",
    "off_board", "size", "blocked", "given_queen", or "no_board" for an empty answer.
    """

    fault: str | None = None
    queens: tuple[Square, Square] | None = None  # that attack each other
    row: int | None = None  # that is empty
    square: Square | None = None  # that is off the board, blocked, or lacks its given queen
    sentence: str = field(default="", compare=False, repr=False)

    @property
    def valid(self) -> bool:
        return self.fault is None

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.sentence or self.fault or "valid"


def _verdict(board: Any, partial: bool = False) -> Verdict:
    fault, one, other, sentence = board[3]
    if fault is None or (partial and fault == "empty_row"):
        return Verdict()
    return Verdict(
        fault,
        (one, other) if fault in _ATTACKS else None,
        one[0] if fault == "empty_row" else None,
        one if fault in ("off_board", "blocked", "given_queen") else None,
        sentence,
    )


def _read_answers(
    answers: Board | Layout,
    size: int | None,
    completes: Board | None,
    base: int | None,
    marks: str | None,
) -> list[Any]:
    if completes is None:
        return read(answers, base, marks, size, NO_BOARD)
    if not isinstance(completes, Board):
        raise TypeError("`completes` must be a Board")
    if size not in (None, completes.n):
        raise InputError(f"the board is {completes.n} x {completes.n}, but `size` is {size}")
    return read(answers, base, marks, completes.n, pack(completes))


def check(
    board: Board | Layout,
    *,
    partial: bool = False,
    base: int | None = None,
    marks: str | None = None,
    size: int | None = None,
    completes: Board | None = None,
) -> Verdict:
    """Whether a board is a solution, of this `size` or for the Board that it `completes`.

    `partial` accepts empty rows. With a size, [] is right if there is no solution.
    """
    boards = _read_answers(board, size, completes, base, marks)
    if boards:
        return _verdict(only(boards, "check_all"), partial)
    # From n=4 the empty board always has a solution.
    if first(completes or min(size or 0, 4)) is None:
        return Verdict()
    return Verdict("no_board", sentence="no board is given, but there is a solution")


@dataclass(frozen=True)
class Grade:
    """True if every board is valid, and every solution is there once."""

    verdicts: tuple[Verdict, ...]
    duplicates: dict[int, int]  # a board's index, and that of the earlier one that it repeats
    distinct: int
    missing: int | None  # None where nobody knows the count

    def __bool__(self) -> bool:
        return all(self.verdicts) and not self.duplicates and self.missing == 0


def _images(columns: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    transposed = tuple(sorted(range(len(columns)), key=columns.__getitem__))
    for image in (columns, transposed):
        for mirrored in (image, tuple(len(image) - 1 - column for column in image)):
            yield mirrored
            yield mirrored[::-1]


def check_all(
    boards: Layout,
    *,
    unique: bool = False,
    base: int | None = None,
    marks: str | None = None,
    size: int | None = None,
    completes: Board | None = None,
) -> Grade:
    """Checks a list of all solutions, or with `unique` of one from each class of symmetry."""
    if unique and completes is not None:
        raise InputError("a board has no symmetry to assume, so `unique` does not apply")
    answers = _read_answers(boards, size, completes, base, marks)
    n = completes.n if completes else size or answers[0][0]
    if not size and not completes and any(answer[0] != n for answer in answers):
        raise InputError("the boards differ in size; give `size` to make that a fault")
    verdicts = tuple(map(_verdict, answers))
    seen: dict[tuple[int, ...], int] = {}
    duplicates = {}
    for index, answer in enumerate(answers):
        if verdicts[index]:
            columns = tuple(memoryview(answer[4]).cast("i"))
            earlier = seen.setdefault(min(_images(columns)) if unique else columns, index)
            if earlier != index:
                duplicates[index] = earlier
    total = count(completes) if completes else known_count(n, unique)
    return Grade(verdicts, duplicates, len(seen), None if total is None else total - len(seen))

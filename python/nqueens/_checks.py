"""Checks boards, alone or as the answer to an assignment."""

from dataclasses import dataclass, field

from . import _native
from ._boards import Board, pack
from ._calls import options, value_of
from ._layouts import Layout, Reader, only
from ._positions import Packed, Square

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


def _verdict(judged: "_native.Judged") -> Verdict:
    fault, first = judged["fault"], judged["first"]
    row, _ = first
    return Verdict(
        fault,
        (first, judged["second"]) if fault in _ATTACKS else None,
        row if fault == "empty_row" else None,
        first if fault in ("off_board", "blocked", "given_queen") else None,
        judged["sentence"],
    )


def _assignment(completes: Board | None) -> Packed:
    if completes is not None and not isinstance(completes, Board):
        raise TypeError("`completes` must be a Board")
    return pack(completes or 0)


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
    given = _assignment(completes)
    found = Reader(base, marks, given.n or size, keep_faults=True).read(board)
    found = found and [only(found, "check_all")]
    graded = value_of(_native.grade(found, size or 0, given, partial, False, False, options()))
    if found:
        return _verdict(graded["verdicts"][0])
    if graded["passed"]:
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
    given = _assignment(completes)
    found = Reader(base, marks, given.n or size, keep_faults=True).read(boards)
    graded = value_of(_native.grade(found, size or 0, given, False, True, unique, options()))
    judged = graded["verdicts"]
    duplicates = {i: each["repeats"] - 1 for i, each in enumerate(judged) if each["repeats"]}
    return Grade(tuple(map(_verdict, judged)), duplicates, graded["distinct"], graded["missing"])

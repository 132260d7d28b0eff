"""Counts, lists and checks the solutions of the N-Queens problem.

Rows and columns start at 0, from the top left. A solution is the column of each row's queen.
A call releases the GIL, Ctrl-C interrupts it, and a failure is an exception.
"""

from . import _loading, _native  # noqa: F401 - the first must load the second
from ._boards import Board, read_boards
from ._calls import (
    Error,
    IncompleteError,
    InputError,
    InputWarning,
    Interval,
    MismatchError,
    Progress,
    TimeLimitError,
)
from ._checks import Grade, Verdict, check, check_all
from ._counts import Estimate, count, count_slice, estimate, known_count, squares
from ._distribute import distribute
from ._journals import Audit, Status, StatusRow, audit, merge, status
from ._solutions import first, sample, solutions

__version__: str = _native.version
__all__ = [
    "Audit",
    "Board",
    "Error",
    "Estimate",
    "Grade",
    "IncompleteError",
    "InputError",
    "InputWarning",
    "Interval",
    "MismatchError",
    "Progress",
    "Status",
    "StatusRow",
    "TimeLimitError",
    "Verdict",
    "audit",
    "check",
    "check_all",
    "count",
    "count_slice",
    "distribute",
    "estimate",
    "first",
    "known_count",
    "merge",
    "read_boards",
    "sample",
    "solutions",
    "squares",
    "status",
]

"""What every call shares: its options, its progress and its failures."""

import operator
import os
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

Path = str | bytes | os.PathLike[str]
Engine = Literal["auto", "join", "backtrack"]
ENGINES: tuple[Engine, ...] = ("auto", "join", "backtrack")
Value = TypeVar("Value")


class Options(NamedTuple):
    """As the native layer takes them. Zero or empty means that an option was left out."""

    threads: int
    engine: int
    unique: bool
    double_check: bool
    time_limit: float
    memory: int
    checkpoint: bytes
    progress: Callable[[float, float, float], object] | None
    split: int
    label: str | None


# Values of nq_status
INCOMPLETE, NO_SOLUTION = 9, 10


class Error(Exception):
    """Any failure that the library reports."""


class InputError(Error, ValueError):
    """An argument, a board or a journal cannot be used."""


class InputWarning(UserWarning):
    """The reader skipped or inferred something, such as a title."""


class MismatchError(Error):
    """Two counts that must agree do not."""


class TimeLimitError(Error, TimeoutError):
    """The time limit passed. With a checkpoint, the same call resumes."""


class IncompleteError(Error):
    """The journals lack some chunks."""


class _MemoryError(Error, MemoryError):
    pass


class _FileError(Error, OSError):
    pass


_ERRORS: dict[int, type[Error]] = {
    3: _MemoryError,
    4: _MemoryError,
    5: MismatchError,
    6: TimeLimitError,
    8: _FileError,
    INCOMPLETE: IncompleteError,
}


class Interval(NamedTuple):
    """An estimate and its 95% confidence interval."""

    value: float
    low: float
    high: float


class Progress(float):
    """The fraction of the work that is done, from 0 to 1."""

    seconds: float
    seconds_left: float | None

    @property
    def fraction(self) -> float:
        return float(self)


Watcher = Callable[[Progress], object]


def value_of(outcome: tuple[int, str, Value]) -> Value:
    status, message, value = outcome
    if status:
        raise _ERRORS.get(status, InputError)(message)
    return value


def value_despite(allowed: int, outcome: tuple[int, str, Value]) -> Value | None:
    """None if the status is the allowed one."""
    status, _, _ = outcome
    return None if status == allowed else value_of(outcome)


def _positive(name: str, value: Any, most: float) -> Any:
    """The library takes zero to mean that an option was left out."""
    if value is None:
        return 0
    if not 0 < value <= most:
        raise InputError(f"`{name}` must be above zero and at most {most}, or None")
    return value


def natural(name: str, value: int) -> int:
    if not 0 <= operator.index(value) < 2**64:
        raise InputError(f"`{name}` must be from 0 to 2**64 - 1")
    return int(value)


def optional_file(name: str, path: Path | None) -> bytes:
    """The native layer takes an empty name to mean that there is none."""
    if path is not None and not os.fsencode(path):
        raise InputError(f"`{name}` must name a file, or be None")
    return b"" if path is None else os.fsencode(path)


def options(
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Watcher | None = None,
    *,
    engine: Engine = "auto",
    unique: bool = False,
    double_check: bool = False,
    memory: int | None = None,
    checkpoint: Path | None = None,
    split: int | None = None,
    label: str | None = None,
) -> Options:
    def report(fraction: float, seconds: float, seconds_left: float) -> None:
        told = Progress(fraction)
        told.seconds = seconds
        told.seconds_left = seconds_left if seconds_left >= 0 else None
        if progress is not None:
            progress(told)

    if engine not in ENGINES:
        raise InputError(f"`engine` must be one of {', '.join(ENGINES)}")
    return Options(
        _positive("threads", threads, 4096),
        ENGINES.index(engine),
        unique,
        double_check,
        _positive("time_limit", time_limit, float("inf")),
        _positive("memory", memory, 2**63),
        optional_file("checkpoint", checkpoint),
        None if progress is None else report,
        _positive("split", split, 3),
        label,
    )

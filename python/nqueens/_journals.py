"""The journals of long counts."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timezone
from typing import NamedTuple

from . import _native
from ._calls import INCOMPLETE, Interval, Path, Watcher, natural, optional_file, options, value_of

Paths = Path | Iterable[Path]


def _encode(paths: Paths) -> tuple[bytes, ...]:
    several = [paths] if isinstance(paths, (str, bytes, os.PathLike)) else paths
    return tuple(os.fsencode(path) for path in several)


def merge(
    paths: Paths,
    output: Path | None = None,
    *,
    unique: bool = False,
    salvage: bool = False,
    settle: bool = False,
    progress: Watcher | None = None,
) -> int:
    """The count that journals add up to. `output` is written even if chunks are missing."""
    target = optional_file("output", output)
    given = options(progress=progress, unique=unique)
    return value_of(_native.merge(_encode(paths), target, salvage, settle, given))


class StatusRow(NamedTuple):
    writer: str  # empty for a shard
    chunks_recorded: int
    chunks_needed: int  # 0 for a writer
    fraction: float
    seconds: float
    last_seen: datetime | None
    chunks_twice: int  # of those recorded


@dataclass(frozen=True)
class Status:
    n: int
    count: int | None  # None until every chunk is there
    chunks_recorded: int
    chunks_needed: int
    fraction: float  # of the cost
    core_seconds: float
    core_seconds_left: float | None
    projected: Interval
    shards: list[StatusRow]
    writers: list[StatusRow]
    counted_twice: float  # a fraction of the cost
    counted_by_two_kernels: float
    finish_date: datetime | None  # at the recent pace


def _date(seconds: int) -> datetime | None:
    return datetime.fromtimestamp(seconds, timezone.utc) if seconds else None


def _row(row: "_native.Row") -> StatusRow:
    return StatusRow(
        writer=row["writer"],
        chunks_recorded=row["chunks_recorded"],
        chunks_needed=row["chunks_needed"],
        fraction=row["fraction"],
        seconds=row["seconds"],
        last_seen=_date(row["last_seen"]),
        chunks_twice=row["chunks_twice"],
    )


def status(paths: Paths) -> Status:
    """How far a count is. Runs may be writing the journals."""
    found = value_of(_native.status(_encode(paths), options()))
    return Status(
        **found["journal"],
        fraction=found["fraction"],
        core_seconds=found["core_seconds"],
        core_seconds_left=found["core_seconds_left"] if found["core_seconds_left"] >= 0 else None,
        projected=Interval(*found["projected"]),
        shards=list(map(_row, found["shards"])),
        writers=list(map(_row, found["writers"])),
        counted_twice=found["counted_twice"],
        counted_by_two_kernels=found["counted_by_two_kernels"],
        finish_date=_date(found["finish_date"]),
    )


@dataclass(frozen=True)
class Audit:
    n: int
    count: int | None  # None if chunks are missing
    chunks_recorded: int
    chunks_needed: int
    sha256: str
    seed: int
    cells: int
    recounted: dict[int, int]  # sums by chunk
    layers: dict[int, int]  # with journals of two splits, the totals on which both agree


def audit(
    paths: Paths,
    samples: int = 32,
    seed: int | None = None,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Watcher | None = None,
) -> Audit:
    """Checks journals and recounts random chunks. A check that fails raises MismatchError."""
    sums: list[tuple[int, int]] = []
    numbers = natural("samples", samples), natural("seed", seed or 0)
    given = options(threads, time_limit, progress)
    layers: list[tuple[int, int]] = []
    code, _, found = outcome = _native.audit(
        _encode(paths), *numbers, seed is None, sums, layers, given
    )
    if code != INCOMPLETE:
        value_of(outcome)
    return Audit(
        **found["journal"],
        sha256=found["sha256"].hex(),
        seed=found["seed"],
        cells=found["cells"],
        recounted=dict(sums),
        layers=dict(layers),
    )

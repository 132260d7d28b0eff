"""The journals of long counts."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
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
    return int(value_of(_native.merge(_encode(paths), target, salvage, settle, given)))


class StatusRow(NamedTuple):
    writer: str  # empty for a shard
    chunks_recorded: int
    chunks_needed: int  # 0 for a writer
    fraction: float
    seconds: float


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


def status(paths: Paths) -> Status:
    """How far a count is. Runs may be writing the journals."""
    journal, fraction, spent, left, projected, *rows = value_of(
        _native.status(_encode(paths), options())
    )
    n, count, recorded, needed = journal
    shards, writers = ([StatusRow(*row) for row in kind] for kind in rows)
    left = left if left >= 0 else None
    return Status(
        n, count, recorded, needed, fraction, spent, left, Interval(*projected), shards, writers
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
    outcome = _native.audit(_encode(paths), *numbers, seed is None, sums, given)
    journal, digest, used_seed, cells = (
        outcome[2] if outcome[0] == INCOMPLETE else value_of(outcome)
    )
    n, count, recorded, needed = journal
    return Audit(n, count, recorded, needed, digest.hex(), used_seed, cells, dict(sums))

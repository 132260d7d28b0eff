"""Counts and estimates."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._boards import Board, pack, pack_sampled, size_of
from ._calls import Engine, InputError, Interval, Path, Watcher, natural, options, value_of
from ._layouts import Layout


def count(
    n: int | Board | Layout,
    unique: bool = False,
    threads: int | None = None,
    checkpoint: Path | None = None,
    time_limit: float | None = None,
    progress: Watcher | None = None,
    *,
    engine: Engine = "auto",
    double_check: bool = False,
    memory: int | None = None,
) -> int:
    """The number of solutions for a size up to 32, or of completions of a board.

    `unique` counts up to rotation and reflection. `checkpoint` is a journal to keep and resume
    from. `progress` is called about ten times a second, and may raise to stop the count.
    """
    board = pack(n)
    given = options(
        threads,
        time_limit,
        progress,
        engine=engine,
        unique=unique,
        double_check=double_check,
        memory=memory,
        checkpoint=checkpoint,
    )
    return value_of(_native.count(board, board.is_size, given))


def known_count(n: int, unique: bool = False) -> int | None:
    """What others have published for the empty board, if anything. It never stands for a count."""
    return value_of(_native.known_count(max(0, min(n, 2**31 - 1)), unique))


def _mask(lines: int | Iterable[int]) -> int:
    mask = size_of(lines)
    if mask is not None:
        if not 0 <= mask < 2**32:
            raise InputError("a mask of rows or columns must be from 0 to 0xffffffff")
        return mask
    assert not isinstance(lines, int)
    numbers = [operator.index(line) for line in lines]
    if len(set(numbers)) < len(numbers) or not all(0 <= line < 32 for line in numbers):
        raise InputError("rows and columns must be distinct, and on the board")
    return sum(1 << line for line in numbers)


def count_slice(
    n: int,
    rows: int | Iterable[int],
    columns: int | Iterable[int] | None = None,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Watcher | None = None,
    engine: Engine = "auto",
) -> int:
    """The solutions whose queens on white squares stand in exactly these rows, and columns.

    An int is a mask, in which bit r is row r.
    """
    if size_of(n) is None:
        raise TypeError("a slice is of the empty board, so `n` must be an int")
    given = options(threads, time_limit, progress, engine=engine)
    is_cell = columns is not None
    lines = _mask(rows), _mask(() if columns is None else columns)
    return value_of(_native.count_slice(pack(n).n, *lines, is_cell, given))


def squares(
    n: int | Board | Layout,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Watcher | None = None,
) -> list[list[int]]:
    """By row and column, the number of solutions that have a queen there."""
    board = pack(n)
    counts = value_of(_native.squares(board, options(threads, time_limit, progress)))
    return [counts[start : start + board.n] for start in range(0, len(counts), board.n)]


@dataclass(frozen=True)
class Estimate:
    """Where the size is too large to count, the times and sizes of that count are None."""

    count: Interval  # infinite where a float cannot hold it
    core_seconds: Interval | None
    wall_seconds: Interval | None  # on `threads`
    threads: int
    memory_bytes: int | None
    journal_bytes: int | None
    time_samples: int  # with none, the times are a rough guess
    reliable: bool
    ln_count: Interval
    published: int | None
    exact_count: int | None  # if there was time to count


def estimate(
    n: int | Board | Layout,
    seconds: float = 10,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: Watcher | None = None,
    engine: Engine = "auto",
) -> Estimate:
    """The count for a board or a size up to 10,000, and its cost, from random samples."""
    if not seconds > 0:
        raise InputError("`seconds` must be above zero")
    board = pack_sampled(n)
    given = options(threads, None, progress, engine=engine)
    e = value_of(_native.estimate(board, seconds, natural("seed", seed), given))
    has_cost = e["has_cost"]
    return Estimate(
        count=Interval(*e["count"]),
        core_seconds=Interval(*e["core_seconds"]) if has_cost else None,
        wall_seconds=Interval(*e["wall_seconds"]) if has_cost else None,
        threads=e["threads"],
        memory_bytes=e["memory_bytes"] if has_cost else None,
        journal_bytes=e["journal_bytes"] if has_cost else None,
        time_samples=e["time_samples"],
        reliable=e["reliable"],
        ln_count=Interval(*e["ln_count"]),
        published=None if any(board.queens + board.blocked) else known_count(board.n),
        exact_count=e["exact_count"],
    )

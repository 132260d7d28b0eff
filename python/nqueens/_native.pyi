from collections.abc import Callable
from typing import TypedDict, TypeVar

from ._calls import Options
from ._positions import Packed, Position, Square

_Value = TypeVar("_Value")
_Outcome = tuple[int, str, _Value]
_Paths = tuple[bytes, ...]
_Interval = tuple[float, float, float]

class Estimated(TypedDict):
    count: _Interval
    ln_count: _Interval
    core_seconds: _Interval
    wall_seconds: _Interval
    threads: int
    memory_bytes: int
    journal_bytes: int
    time_samples: int
    reliable: bool
    has_cost: bool
    exact_count: int | None

class Judged(TypedDict):
    fault: str | None
    first: Square
    second: Square
    sentence: str
    repeats: int

class Graded(TypedDict):
    verdicts: list[Judged]
    passed: bool
    distinct: int
    missing: int | None

class Journal(TypedDict):
    n: int
    count: int | None
    chunks_recorded: int
    chunks_needed: int

class Row(TypedDict):
    writer: str
    chunks_recorded: int
    chunks_needed: int
    fraction: float
    seconds: float
    last_seen: int
    chunks_twice: int

class Followed(TypedDict):
    journal: Journal
    fraction: float
    core_seconds: float
    core_seconds_left: float
    projected: _Interval
    shards: list[Row]
    writers: list[Row]
    counted_twice: float
    counted_by_two_kernels: float
    finish_date: int

class Audited(TypedDict):
    journal: Journal
    sha256: bytes
    seed: int
    cells: int

class Identity(TypedDict):
    writer: str
    split: int
    chunks: int
    threads: int

class Missing(TypedDict):
    engine: int
    split: int
    chunks: int
    missing: bytes
    cost_before: bytes
    begins_tile: bytes

version: str

def count(board: Packed, is_size: bool, options: Options, /) -> _Outcome[int]: ...
def count_slice(
    n: int, rows: int, columns: int, is_cell: bool, options: Options, /
) -> _Outcome[int]: ...
def squares(board: Packed, options: Options, /) -> _Outcome[list[int]]: ...
def estimate(
    board: Packed, seconds: float, seed: int, options: Options, /
) -> _Outcome[Estimated]: ...
def solutions(
    board: Packed, is_size: bool, options: Options, deliver: Callable[[bytes], bool], /
) -> _Outcome[None]: ...
def first(board: Packed, is_size: bool, options: Options, /) -> _Outcome[bytes]: ...
def sample(
    board: Packed, is_size: bool, samples: int, seed: int, options: Options, /
) -> _Outcome[bytes]: ...
def known_count(n: int, unique: bool, /) -> _Outcome[int | None]: ...
def read(
    text: bytes, base: int, marks: str | None, size: int, keep_faults: bool, notes: list[str], /
) -> _Outcome[list[tuple[int, bytes, bool, Square | None, Square | None, bytes, bytes]]]: ...
def grade(
    positions: list[Position],
    size: int,
    completes: Packed,
    partial: bool,
    every: bool,
    unique: bool,
    options: Options,
    /,
) -> _Outcome[Graded]: ...
def draw(board: Packed, /) -> _Outcome[list[bytes]]: ...
def merge(
    paths: _Paths, output: bytes, salvage: bool, settle: bool, options: Options, /
) -> _Outcome[int]: ...
def status(paths: _Paths, options: Options, /) -> _Outcome[Followed]: ...
def audit(
    paths: _Paths,
    samples: int,
    seed: int,
    from_hash: bool,
    sums: list[tuple[int, int]],
    layers: list[tuple[int, int]],
    options: Options,
    /,
) -> _Outcome[Audited]: ...
def count_chunks(
    board: Packed, chunks: bytes, options: Options, deliver: Callable[[bytes], None], /
) -> _Outcome[Identity]: ...
def collect(
    board: Packed,
    options: Options,
    begin: Callable[[Missing], None],
    receive: Callable[[], list[tuple[str, bytes]]],
    /,
) -> _Outcome[int]: ...

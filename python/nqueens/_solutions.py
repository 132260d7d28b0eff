"""The solutions themselves."""

import atexit
import os
import queue
import secrets
import struct
import threading
from collections.abc import Generator

from . import _native
from ._boards import Board, pack, pack_sampled
from ._calls import (
    NO_SOLUTION,
    InputError,
    Options,
    Watcher,
    natural,
    options,
    value_despite,
    value_of,
)
from ._layouts import Layout
from ._positions import Packed

Solution = tuple[int, ...]


class _Listing(threading.Thread):
    """The library calls back with solutions, so it needs a thread of its own to be read lazily."""

    def __init__(self, board: Packed, given: Options) -> None:
        super().__init__(daemon=True)
        self.board, self.options = board, given
        self.stopping = False
        # Batches, then None at the end or else the failure.
        self.queue: queue.Queue[bytes | BaseException | None] = queue.Queue(2)

    def deliver(self, item: bytes | BaseException | None) -> bool:
        if item != b"" and not self.stopping:
            self.queue.put(item)
        return self.stopping

    def run(self) -> None:
        try:
            value_of(_native.solutions(self.board, self.board.is_size, self.options, self.deliver))
            self.deliver(None)
        except BaseException as error:
            self.deliver(error)

    def stop(self) -> None:
        self.stopping = True
        while not self.queue.empty():
            self.queue.get()
        # The garbage collector may drop the iterator on any thread.
        if self is not threading.current_thread():
            self.join()


@atexit.register
def _stop_listings() -> None:
    for thread in threading.enumerate():
        if isinstance(thread, _Listing):
            thread.stop()


def _iterate(board: Packed, given: Options) -> Generator[Solution, None, None]:
    listing = _Listing(board, given)
    process = os.getpid()
    listing.start()
    try:
        while (batch := listing.queue.get()) is not None:
            if isinstance(batch, BaseException):
                raise batch
            yield from struct.iter_unpack(f"{board.n}B", batch)
            if os.getpid() != process:
                raise RuntimeError("an iterator of solutions does not survive a fork")
    finally:
        if os.getpid() == process:
            listing.stop()


def solutions(
    n: int | Board | Layout,
    unique: bool = False,
    threads: int | None = None,
    *,
    time_limit: float | None = None,
) -> Generator[Solution, None, None]:
    """Every solution, lazily: in lexicographic order for a size, and a repeatable one for a board.

    The search stops when the iterator is closed or dropped.
    """
    return _iterate(pack(n), options(threads, time_limit, unique=unique))


def first(
    n: int | Board | Layout,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Watcher | None = None,
) -> Solution | None:
    """One solution, for a board or a size up to 100,000,000, or None if there is none."""
    board = pack(n)
    outcome = _native.first(board, board.is_size, options(threads, time_limit, progress))
    columns = value_despite(NO_SOLUTION, outcome)
    return None if columns is None else tuple(memoryview(columns).cast("i"))


def sample(
    n: int | Board | Layout,
    samples: int = 1,
    seed: int | None = None,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Watcher | None = None,
) -> list[Solution]:
    """Random solutions, for a board or a size up to 10,000, or [] if there is none.

    They are uniform or nearly so, and may repeat. A seed gives the same ones on any threads.
    """
    board = pack_sampled(n)
    if natural("samples", samples) > 2**40:
        raise InputError("`samples` must be at most 2**40")
    seed = secrets.randbits(64) if seed is None else natural("seed", seed)
    given = options(threads, time_limit, progress)
    outcome = _native.sample(board, board.is_size, samples, seed, given)
    return list(struct.iter_unpack(f"{board.n}i", value_despite(NO_SOLUTION, outcome) or b""))

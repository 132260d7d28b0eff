"""What runs on a worker of Dask."""

import importlib
import os
import time
from dataclasses import dataclass
from typing import Any

from . import _native
from ._calls import Engine, Options, options, value_of
from ._positions import Packed


@dataclass(frozen=True)
class Job:
    """What all the tasks of one count have in common."""

    board: Packed
    engine: Engine
    split: int
    topic: str  # of Dask's events, which carry records to the client before their task ends


class _Cancelled(Exception):
    pass


def _this_worker() -> Any:
    return importlib.import_module("distributed").get_worker()


def _options(job: Job, threads: int) -> Options:
    """Dask pauses a worker at 80% of its memory limit, so a task stays under that."""
    worker = _this_worker()
    limit = worker.memory_manager.memory_limit
    room = max(int(0.7 * limit) - worker.monitor.get_process_memory(), 1) if limit else None
    # A name that Dask chose is an address or an index, which is new each time the worker starts.
    name = worker.name if isinstance(worker.name, str) and "://" not in worker.name else ""
    label = "".join(filter(str.isprintable, name or os.uname().nodename)).encode()[:64]
    return options(
        threads,
        engine=job.engine,
        split=job.split,
        memory=room,
        label=label.decode(errors="ignore") or None,
    )


def introduce(job: Job) -> "_native.Identity":
    """Tests this worker, and finds how many of its threads fit its memory."""
    threads = _this_worker().state.nthreads
    while True:
        try:
            return value_of(_native.count_chunks(job.board, b"", _options(job, threads), _ignore))
        except MemoryError:
            if threads == 1:
                raise
            threads = threads * 3 // 4


def _ignore(records: bytes) -> None:
    pass


def count_chunks(job: Job, key: str, chunks: bytes, threads: int, pause: float) -> bytes:
    """Sends its new records after each pause, even if it has none. At the end it returns all."""
    worker = _this_worker()
    records = bytearray()
    sent, next_message = 0, time.monotonic() + pause

    def deliver(fresh: bytes) -> None:
        nonlocal sent, next_message
        records.extend(fresh)
        # Dask cannot stop a task that is running. It only marks it, as when the client has gone.
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled":
            raise _Cancelled
        if time.monotonic() >= next_message:
            worker.log_event(job.topic, {"key": key, "records": bytes(records[sent:])})
            sent, next_message = len(records), time.monotonic() + pause

    try:
        value_of(_native.count_chunks(job.board, chunks, _options(job, threads), deliver))
    except _Cancelled:
        pass
    return bytes(records)

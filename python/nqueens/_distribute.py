"""Counts on a Dask cluster, whose workers may come and go.

Each worker has one task at a time, since a task uses all its threads. A task is tied to its worker.
If that dies, Dask would run the whole task again elsewhere, and give up after a few deaths. The
client instead deals out again only the chunks that have no record.
"""

import logging
import queue
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import _native, _worker
from ._boards import Board, pack
from ._calls import ENGINES, Error, InputError, Path, Progress, Watcher, options, value_of
from ._dealer import Dealer
from ._layouts import Layout
from ._positions import Packed

_log = logging.getLogger("nqueens")

# In seconds. A task sends its records as it goes, so a long one risks nothing.
SHORTEST_TASK, FIRST_TASK, LONGEST_TASK = 2, 10, 3600
LONGEST_SILENCE = 60
MESSAGES_A_SECOND = 10  # from all workers together, and no worker sends more than one


@dataclass
class _Task:
    key: str
    future: Any
    spans: list[range]  # empty for an introduction
    pause: float  # between its messages
    started: float
    heard: float
    cost_done: float = 0
    is_copied: bool = False


@dataclass
class _Worker:
    address: str
    identity: "_native.Identity | None" = None
    speed: float = 0  # cost in a second
    is_measured: bool = False
    task: _Task | None = None
    failures: int = 0
    is_left_out: bool = False


@dataclass
class _Fleet:
    """Dask's own threads only fill `inbox`. All else happens on the caller's."""

    client: Any
    job: _worker.Job
    chunks: int
    dealer: Dealer
    workers: dict[str, _Worker] = field(default_factory=dict)
    by_key: dict[str, _Worker] = field(default_factory=dict)
    inbox: queue.SimpleQueue[tuple[str, bytes | None]] = field(default_factory=queue.SimpleQueue)
    arrived: list[tuple[str, bytes]] = field(default_factory=list)
    next_roll_call: float = 0

    def hear(self, event: tuple[float, dict[str, Any]]) -> None:
        _, message = event
        self.inbox.put((message["key"], message["records"]))

    def receive(self) -> list[tuple[str, bytes]]:
        """Does what is due, and returns each writer's new records."""
        if time.monotonic() >= self.next_roll_call:
            self._call_roll()
        time.sleep(0.1 if self.inbox.empty() else 0)
        while not self.inbox.empty():
            key, records = self.inbox.get()
            if (worker := self.by_key.get(key)) and records is None:
                self._end_task(worker)
            elif worker and records is not None:
                self._take_records(worker, records)
        arrived, self.arrived = self.arrived, []
        return arrived

    def close(self) -> None:
        for worker in self.workers.values():
            self._drop_task(worker)

    def _call_roll(self) -> None:
        if self.client.status in ("closing", "closed"):
            raise Error("the connection to the scheduler was lost; the same call resumes")
        present = self.client.nthreads()
        now = time.monotonic()
        self.next_roll_call = now + 1 + len(present) / 200
        for address in self.workers.keys() - present:
            self._drop_task(self.workers.pop(address))
        for address in present.keys() - self.workers:
            self.workers[address] = _Worker(address)
        for worker in self.workers.values():
            task = worker.task
            if task and task.spans and now - task.heard > max(LONGEST_SILENCE, 3 * task.pause):
                _log.warning("%s has fallen silent, so others get its chunks", worker.address)
                self._drop_task(worker)
                worker.identity = None
            self._employ(worker)
        if self.workers and all(worker.is_left_out for worker in self.workers.values()):
            raise Error("every worker has been left out; the log of `nqueens` says why")

    def _employ(self, worker: _Worker) -> None:
        if worker.task or worker.is_left_out:
            return
        if worker.identity is None:
            self._submit(worker, [], lambda key, pause: (_worker.introduce, self.job))
            return
        threads = worker.identity["threads"]
        spans: list[range] = []
        while not spans and self.dealer.has_waiting():
            spans = self.dealer.take(worker.speed * self._task_seconds(worker), threads)
        if spans := spans or self._copy_of_straggler(worker):
            chunks = self.dealer.numbers(spans)
            self._submit(
                worker,
                spans,
                lambda key, pause: (_worker.count_chunks, self.job, key, chunks, threads, pause),
            )

    def _task_seconds(self, worker: _Worker) -> float:
        """Tasks shrink as the end comes near, so that all workers finish together."""
        speed = sum(other.speed for other in self.workers.values() if not other.is_left_out)
        longest = LONGEST_TASK if worker.is_measured else FIRST_TASK
        return min(max(self.dealer.waiting_cost / speed / 3, SHORTEST_TASK), longest)

    def _copy_of_straggler(self, idle: _Worker) -> list[range]:
        """With nothing left to deal, a worker copies a task that it could finish far sooner."""
        now = time.monotonic()
        for worker in self.workers.values():
            task = worker.task
            if not task or task.is_copied or not (left := self.dealer.unrecorded(task.spans)):
                continue
            cost = sum(map(self.dealer.cost, left))
            elapsed = now - task.started
            seconds = cost * elapsed / task.cost_done if task.cost_done else elapsed
            if seconds > 3 * cost / idle.speed + FIRST_TASK + task.pause:
                task.is_copied = True
                return left
        return []

    def _submit(
        self, worker: _Worker, spans: list[range], call: Callable[[str, float], tuple[Any, ...]]
    ) -> None:
        key = f"nqueens-{uuid.uuid4().hex}"
        pause = max(1, len(self.workers) / MESSAGES_A_SECOND)
        future = self.client.submit(*call(key, pause), key=key, workers=[worker.address])
        now = time.monotonic()
        worker.task = _Task(key, future, spans, pause, now, now)
        self.by_key[key] = worker
        future.add_done_callback(lambda _: self.inbox.put((key, None)))

    def _drop_task(self, worker: _Worker) -> None:
        if task := worker.task:
            worker.task = None
            del self.by_key[task.key]
            # Whoever has the copy gives those chunks back if it fails too.
            if not task.is_copied:
                self.dealer.give_back(task.spans)
            task.future.release()

    def _take_records(self, worker: _Worker, records: bytes) -> None:
        assert worker.task and worker.identity
        fresh, cost = self.dealer.record(records)
        worker.task.heard = time.monotonic()
        worker.task.cost_done += cost
        if fresh:
            self.arrived.append((worker.identity["writer"], fresh))

    def _end_task(self, worker: _Worker) -> None:
        task = worker.task
        assert task
        try:
            result = task.future.result(timeout=10)
        except Exception as error:  # whatever the task raised, or how Dask lost it
            self._note_failure(worker, error)
        else:
            if task.spans:
                self._take_records(worker, result)
                cost = sum(map(self.dealer.cost, task.spans))
                worker.speed = max(cost, 1e-6) / (time.monotonic() - task.started)
                worker.is_measured, worker.failures = True, 0
            else:
                self._admit(worker, result)
        self._drop_task(worker)
        self._employ(worker)

    def _admit(self, worker: _Worker, identity: "_native.Identity") -> None:
        if (identity["split"], identity["chunks"]) != (self.job.split, self.chunks):
            self._leave_out(
                worker, f"it has split {identity['split']}, in {identity['chunks']} chunks"
            )
        worker.identity = identity
        # A unit of cost is about a second of one thread.
        worker.speed = worker.speed or identity["threads"]

    def _note_failure(self, worker: _Worker, error: Exception) -> None:
        """A failed check is final. Anything else may be an accident, such as a lost connection."""
        worker.failures += 1
        if isinstance(error, Error) and not isinstance(error, MemoryError) or worker.failures >= 3:
            self._leave_out(worker, repr(error))
        worker.identity = None

    def _leave_out(self, worker: _Worker, reason: str) -> None:
        worker.is_left_out = True
        _log.warning("worker %r is left out: %s", worker.address, reason)


class _Session:
    """Starts a fleet once the library has read the journal, unless nothing is missing."""

    def __init__(self, client: Any, board: Packed) -> None:
        self.client, self.board = client, board
        self.fleet: _Fleet | None = None

    def begin(self, missing: "_native.Missing") -> None:
        topic = f"nqueens-{uuid.uuid4().hex}"
        job = _worker.Job(self.board, ENGINES[missing["engine"]], missing["split"], topic)
        self.fleet = _Fleet(self.client, job, missing["chunks"], Dealer(missing))
        self.client.subscribe_topic(topic, self.fleet.hear)

    def receive(self) -> list[tuple[str, bytes]]:
        assert self.fleet
        return self.fleet.receive()

    def close(self) -> None:
        if self.fleet and self.client.status == "running":
            self.fleet.close()
            self.client.unsubscribe_topic(self.fleet.job.topic)


def distribute(
    n: int | Board | Layout,
    client: Any,
    checkpoint: Path,
    *,
    split: int | None = None,
    time_limit: float | None = None,
    progress: Watcher | None = None,
) -> int:
    """Counts a size or a board on the workers of a `distributed.Client`, and returns the count.

    Records go to the journal `checkpoint` as they arrive, and the same call resumes from it.
    Progress, and any worker that is left out, go to the logger `nqueens`.
    """
    if getattr(client, "asynchronous", True):
        raise InputError("`client` must be a distributed.Client, and not an asynchronous one")
    next_line = 0.0

    def report(now: Progress) -> None:
        nonlocal next_line
        if now.seconds >= next_line and session.fleet:
            next_line = now.seconds + min(max(now.seconds / 10, 2), 600)
            busy = [w for w in session.fleet.workers.values() if w.task and w.task.spans]
            _log.info("%.1f%% is done, and %d workers are counting", 100 * now, len(busy))
        if progress:
            progress(now)

    session = _Session(client, pack(n))
    given = options(1, time_limit, report, checkpoint=checkpoint, split=split)
    try:
        return value_of(_native.collect(session.board, given, session.begin, session.receive))
    finally:
        session.close()

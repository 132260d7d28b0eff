"""Keeps track of which chunks of a distributed count are waiting, handed out or recorded.

A chunk is known here by its index among those that the journal lacked at the start.
"""

import bisect
import struct
from collections import deque
from collections.abc import Sequence

from . import _native
from ._calls import MismatchError

RECORD = struct.Struct("4Q")  # a chunk, the low and high words of its sum, and its microseconds


class Dealer:
    def __init__(self, missing: "_native.Missing") -> None:
        self._numbers = memoryview(missing["missing"]).cast("Q")
        self._cost_before = memoryview(missing["cost_before"]).cast("d")
        self._begins_tile = missing["begins_tile"]
        self._recorded = bytearray(len(self._numbers))
        # Of the low words of the sums, which is enough to compare a second count with the first.
        self._sums = memoryview(bytearray(8 * len(self._numbers))).cast("Q")
        self._waiting: deque[range] = deque([range(len(self._numbers))])
        self.waiting_cost: float = self._cost_before[-1]

    def cost(self, indices: range) -> float:
        return float(self._cost_before[indices.stop] - self._cost_before[indices.start])

    def has_waiting(self) -> bool:
        return bool(self._waiting)

    def unrecorded(self, spans: Sequence[range]) -> list[range]:
        found = []
        for span in spans:
            start = self._recorded.find(0, span.start, span.stop)
            while start >= 0:
                stop = self._recorded.find(1, start, span.stop)
                found.append(range(start, span.stop if stop < 0 else stop))
                start = self._recorded.find(0, found[-1].stop, span.stop)
        return found

    def take(self, cost: float, least: int) -> list[range]:
        """Chunks of about that cost, and `least` of them if so many wait. It may be none."""
        taken: list[range] = []
        while self._waiting and (cost > 0 or least > 0):
            span = self._waiting.popleft()
            stop = self._end_of_task(span, cost, least)
            if stop < span.stop:
                self._waiting.appendleft(range(stop, span.stop))
                cost = 0
            span = range(span.start, stop)
            self.waiting_cost -= self.cost(span)
            cost -= self.cost(span)
            least -= len(span)
            # A worker that was given up for lost may have sent some after all.
            taken += self.unrecorded([span])
        return taken

    def _end_of_task(self, span: range, cost: float, least: int) -> int:
        """Two tasks that share a tile must both prepare it, so a task ends where a tile does."""
        goal = self._cost_before[span.start] + cost
        stop = bisect.bisect_left(self._cost_before, goal, span.start, span.stop)
        earliest = span.start + max(least, 1, (stop - span.start) // 2)
        tile = self._begins_tile.rfind(1, earliest, stop + 1) if stop < span.stop else -1
        return min(max(stop if tile < 0 else tile, earliest), span.stop)

    def give_back(self, spans: Sequence[range]) -> None:
        for span in reversed(self.unrecorded(spans)):
            self._waiting.appendleft(span)
            self.waiting_cost += self.cost(span)

    def numbers(self, spans: Sequence[range]) -> bytes:
        return b"".join(self._numbers[span.start : span.stop].tobytes() for span in spans)

    def record(self, records: bytes) -> tuple[bytes, float]:
        """Returns the new records, with indices for their chunks, and the cost of those."""
        fresh = bytearray()
        cost = 0.0
        for chunk, low, high, microseconds in RECORD.iter_unpack(records):
            index = bisect.bisect_left(self._numbers, chunk)
            if index == len(self._numbers) or self._numbers[index] != chunk:
                raise MismatchError(f"a worker sent chunk {chunk}, which nobody asked for")
            if not self._recorded[index]:
                self._recorded[index], self._sums[index] = 1, low
                fresh += RECORD.pack(index, low, high, microseconds)
                cost += self.cost(range(index, index + 1))
            elif self._sums[index] != low:
                raise MismatchError(f"two workers gave different sums for chunk {chunk}")
        return bytes(fresh), cost

"""distribute() on a cluster inside this process, whose workers can be made to misbehave."""

import struct
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

import distributed
import nqueens
from nqueens import _distribute, _worker


def on_workers(first, other=lambda usual, *arguments: usual(*arguments)):
    """Wraps the native count in one function on worker 0, and in another on the rest."""
    usual = _worker._native.count_chunks

    def chosen(*arguments):
        return (first if distributed.get_worker().name == 0 else other)(usual, *arguments)

    return mock.patch.object(_worker._native, "count_chunks", chosen)


def after_a_while(usual, *arguments):
    time.sleep(1)
    return usual(*arguments)


class Distribute(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        settings = {"processes": False, "dashboard_address": None, "memory_limit": "4GiB"}
        cls.client = distributed.Client(n_workers=2, threads_per_worker=2, **settings)
        cls.addClassCleanup(cls.client.close)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.journal = Path(folder.name) / "journal"

    def count(self, problem, **more):
        return nqueens.distribute(problem, self.client, self.journal, **{"time_limit": 200, **more})

    def test_sizes_boards_and_splits(self):
        board = nqueens.Board(14, queens=[(0, 3)])
        for problem, split in [(1, None), (3, None), (15, 1), (board, None)]:
            self.assertEqual(self.count(problem, split=split), nqueens.count(problem))
            self.assertEqual(nqueens.merge(self.journal), nqueens.count(problem))
            self.journal.unlink()

    def test_it_resumes_an_ordinary_journal_and_sends_no_recorded_chunk(self):
        nqueens.count(16, checkpoint=self.journal)
        lines = self.journal.read_text().splitlines(keepends=True)
        self.journal.write_text("".join(lines[:2] + lines[2::2]))
        with mock.patch.object(
            _worker._native, "count_chunks", wraps=_worker._native.count_chunks
        ) as spy:
            self.assertEqual(self.count(16), 14772512)
        sent = [c for call in spy.call_args_list for c in memoryview(call.args[1]).cast("Q")]
        self.assertEqual(sorted(sent), sorted(int(line.split()[1]) for line in lines[3::2]))

    def test_a_faulty_worker_is_named_and_left_out(self):
        def fails(usual, *arguments):
            return 5, "failed a check", None

        def has_another_split(usual, *arguments):
            return 0, "", {**usual(*arguments)[2], "split": 2}

        for fault in (fails, has_another_split):
            with on_workers(fault, after_a_while), self.assertLogs("nqueens", "WARNING") as log:
                self.assertEqual(self.count(16), 14772512)
            self.assertRegex(log.output[0], "inproc://.* is left out")
            self.journal.unlink()

    def test_a_silent_worker_loses_its_chunks(self):
        is_frozen = True

        def freezes(usual, board, chunks, *more):
            while is_frozen and chunks:
                time.sleep(0.1)
            return usual(board, chunks, *more)

        try:
            with (
                on_workers(freezes, after_a_while),
                mock.patch.object(_distribute, "LONGEST_SILENCE", 0),
                self.assertLogs("nqueens", "WARNING") as log,
            ):
                self.assertEqual(self.count(16), 14772512)
        finally:
            is_frozen = False
        self.assertIn("silent", log.output[0])

    def test_a_wrong_sum_fails_the_count(self):
        usual = _worker._native.count_chunks

        def miscounts(board, chunks, options, deliver):
            def changed(records):
                rows = struct.iter_unpack("4Q", records)
                deliver(b"".join(struct.pack("4Q", c, low + 8, h, t) for c, low, h, t in rows))

            return usual(board, chunks, options, changed)

        with mock.patch.object(_worker._native, "count_chunks", miscounts):
            self.assertRaises(nqueens.MismatchError, self.count, 14)

    def test_a_stop_frees_the_workers(self):
        self.assertRaises(nqueens.TimeLimitError, self.count, 26, time_limit=3)
        deadline = time.monotonic() + 60
        while any(self.client.run(lambda dask_worker: len(dask_worker.state.executing)).values()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)

    def test_bad_arguments(self):
        self.assertRaises(nqueens.InputError, nqueens.distribute, 8, "tcp://a:1", self.journal)
        self.assertRaises(nqueens.InputError, nqueens.distribute, 8, self.client, None)
        self.assertRaises(nqueens.InputError, self.count, 0)
        self.assertRaises(nqueens.InputError, self.count, 100)


unittest.main()

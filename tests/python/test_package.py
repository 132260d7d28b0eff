import gc
import hashlib
import multiprocessing
import os
import pathlib
import pickle
import signal
import subprocess
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import nqueens
import numpy
import pandas
from nqueens import Board

NAUCK = Board(8, queens=[(4, 1), (3, 3)])


class Package(unittest.TestCase):
    def test_counts(self):
        self.assertEqual([nqueens.count(n) for n in range(1, 9)], [1, 0, 0, 2, 10, 4, 40, 92])
        self.assertEqual(nqueens.count(n=8, unique=True), 12)
        self.assertEqual(nqueens.count(NAUCK, double_check=True), 2)
        self.assertEqual(nqueens.count_slice(12, [3, 4, 5, 6, 7, 10]), 41)
        self.assertEqual(nqueens.count_slice(12, 0x4F8), 41)
        self.assertEqual(nqueens.squares(8)[0], [4, 8, 16, 18, 18, 16, 8, 4])
        self.assertAlmostEqual(nqueens.estimate(12, 0.5).count.value / 14200, 1, delta=0.3)

    def test_solutions(self):
        self.assertEqual(list(nqueens.solutions(4)), [(1, 3, 0, 2), (2, 0, 3, 1)])
        self.assertEqual(len(set(nqueens.solutions(12, threads=3))), 14200)
        self.assertTrue(all(map(nqueens.check, nqueens.solutions(NAUCK))))
        self.assertIsNone(nqueens.first(3))
        self.assertTrue(nqueens.check(nqueens.first(1000)))

    def test_a_dropped_iterator_stops_its_search(self):
        found = nqueens.solutions(24)
        self.assertEqual(next(found)[:3], (0, 2, 4))
        del found
        gc.collect()
        self.assertEqual(threading.active_count(), 1)
        code = "import nqueens; kept = nqueens.solutions(20); next(kept)"
        self.assertEqual(subprocess.run([sys.executable, "-c", code], timeout=60).returncode, 0)

    def test_boards(self):
        one = Board(4, queens=[(0, 1)])
        for layout in (
            str(one),
            [1, None, -1, -1],
            numpy.array(one),
            numpy.array(one, dtype=float),
            numpy.array([1, numpy.nan, numpy.nan, numpy.nan]),
            pandas.Series([1, None, None, None], dtype="Int64"),
            pandas.DataFrame(numpy.array(one, dtype=bool)),
            [list(row) for row in (".Q..", "....", "....", "....")],
            [".Q..", "....", "....", "...."],
        ):
            self.assertEqual(Board(layout), one)
        self.assertEqual(Board("o@\n#o", marks="o@#"), Board(2, [(0, 1)], [(1, 0)]))
        self.assertEqual(pickle.loads(pickle.dumps(one)), one)
        self.assertEqual([one.is_safe(1, column) for column in range(4)], [False] * 3 + [True])
        self.assertIn("<svg", one._repr_svg_())
        self.assertEqual(len(nqueens.read_boards("1 3 0 2\n2 0 3 1")), 2)
        self.assertEqual(nqueens.check([0, 1, -1]).queens, ((0, 0), (1, 1)))
        self.assertEqual(nqueens.check(one).row, 1)
        self.assertTrue(nqueens.check(one, partial=True))

    def test_types_are_read_by_name(self):
        self.assertTrue(nqueens.check({3: 2, 0: 1, 1: 3, 2: 0}))
        self.assertTrue(nqueens.check({1: 2, 2: 4, 3: 1, 4: 3}, base=1))
        self.assertEqual(nqueens.check({0: 0, 1: 1, 2: 2, 3: 3}).fault, "diagonal")
        self.assertEqual(Board({2: 1}, size=4), Board(4, [(2, 1)]))
        self.assertTrue(nqueens.check({(0, 1), (1, 3), (2, 0), (3, 2)}))
        self.assertTrue(nqueens.check(iter([1, 3, 0, 2])))
        for wrong in ({1, 3, 0, 2}, None, {".Q", ".."}, [object()], {(0, 1): 1}):
            self.assertRaises(TypeError, nqueens.check, wrong)
            self.assertRaises(TypeError, nqueens.count, wrong)
        self.assertRaises(TypeError, nqueens.count_slice, NAUCK, [0])
        self.assertRaisesRegex(ValueError, "keys must be rows", Board, {0: 1, 5: 2})
        self.assertRaisesRegex(ValueError, "name a file", nqueens.count, 8, checkpoint="")
        self.assertRaisesRegex(ValueError, "name a file", nqueens.merge, "absent", output="")
        blocked = Board(3, [(0, 1)], [(1, 0)])
        self.assertEqual(numpy.array(blocked).tolist(), [[0, 1, 0], [-1, 0, 0], [0, 0, 0]])
        self.assertEqual(Board(numpy.array(blocked)), blocked)

    def test_typed_data_counts_from_zero(self):
        self.assertEqual(nqueens.check([2, 4, 1, 3], size=4).fault, "off_board")
        self.assertTrue(nqueens.check([2, 4, 1, 3], base=1))
        self.assertEqual(Board({1: 1, 8: 3}, size=8, base=1), Board(8, [(0, 0), (7, 2)]))
        self.assertEqual(Board([(1, 1)], size=8), Board(8, [(1, 1)]))
        self.assertRaisesRegex(nqueens.InputError, "base=1", Board, {1: 1, 8: 3}, size=8)
        self.assertRaisesRegex(nqueens.InputError, "base=1", Board, {(1, 8)}, size=8)
        for sizes in (range(1, 13), numpy.arange(1, 9), range(8), [8], (4, 5, 6)):
            self.assertRaisesRegex(nqueens.InputError, "for several sizes", nqueens.count, sizes)
        self.assertEqual(nqueens.count(numpy.int64(8)), 92)
        self.assertEqual(nqueens.count(Board(range(8), size=8)), 0)
        for wrong in ([1.5, 3, 0, 2], [[0, 1, 0, 0], [0, 0, 0, 1]], [2**40, 0], [[1, 3, 0, 2], []]):
            self.assertRaises(nqueens.InputError, nqueens.check_all, wrong)

    def test_tables_and_the_doubts_of_text(self):
        table = pandas.DataFrame(nqueens.solutions(8))
        named = table.add_prefix("row_")[::-1]
        for layout in (table, table.to_numpy(), table.to_csv(), named.to_csv(sep=";")):
            self.assertTrue(nqueens.check_all(layout))
        for layout in (table.to_csv(index=False), table.to_string()):
            self.assertRaisesRegex(nqueens.InputError, "may be a header", nqueens.check_all, layout)
        self.assertRaisesRegex(nqueens.InputError, "`size`", nqueens.count, "0 0 0 4 0 0 0 0")
        with self.assertWarnsRegex(nqueens.InputWarning, "skipped the title") as caught:
            nqueens.check("My answer\n1 3 0 2")
        self.assertEqual(caught.filename, __file__)

    def test_the_host_is_left_unharmed(self):
        for call in ("count", "estimate", "squares"):
            code = f"import nqueens, threading, time; threading.Thread(target=nqueens.{call}, "
            code += "args=(24,), kwargs={'threads': 3}, daemon=True).start(); time.sleep(.3)\n"
            # This keeps the interpreter exiting for longer than a worker goes without reporting.
            code += "class Slow:\n def __del__(self, sleep=time.sleep): sleep(.5)\nslow = Slow()"
            self.assertEqual(subprocess.run([sys.executable, "-c", code], timeout=60).returncode, 0)
        info = [sys.executable, "-m", "nqueens", "info"]
        pinned = subprocess.check_output(info, env={**os.environ, "OMP_PLACES": "threads"})
        self.assertEqual(pinned, subprocess.check_output(info))
        self.assertFalse(os.path.exists(os.environ["XDG_STATE_HOME"]))

    def test_grading(self):
        self.assertEqual(str(nqueens.check([1, 3, 0, -1])), "row 3 has no queen")
        self.assertEqual(nqueens.check([0], size=8).fault, "size")
        self.assertEqual(nqueens.check([1, 3, 0, 7]).square, (3, 7))
        self.assertTrue(nqueens.check([], size=3))
        self.assertFalse(nqueens.check([], size=8))
        self.assertTrue(nqueens.check_all([], size=3))
        everything = list(nqueens.solutions(8))
        self.assertTrue(nqueens.check_all(everything))
        self.assertTrue(nqueens.check_all(set(everything), size=8))
        grade = nqueens.check_all([*everything[1:], everything[1], (0, 1, 2)], size=8)
        self.assertEqual((grade.missing, grade.duplicates), (1, {91: 0}))
        self.assertEqual(grade.verdicts[-1].fault, "size")
        self.assertEqual(len(nqueens.check_all(everything, unique=True).duplicates), 80)
        self.assertTrue(nqueens.check_all(nqueens.solutions(8, unique=True), unique=True))
        self.assertTrue(nqueens.check_all(nqueens.solutions(NAUCK), completes=NAUCK))
        self.assertEqual(nqueens.check(everything[0], completes=NAUCK).fault, "given_queen")

    def test_estimates_and_samples(self):
        large = nqueens.estimate(100, 0.5)
        self.assertAlmostEqual(large.ln_count.value, 270.27, delta=1)
        self.assertIsNone(large.published)
        self.assertIsNone(large.core_seconds)
        self.assertEqual(nqueens.estimate(NAUCK).exact_count, 2)
        self.assertEqual(nqueens.estimate(8, 0.1).published, 92)
        self.assertEqual(nqueens.known_count(8, unique=True), 12)
        drawn = nqueens.sample(70, 3, seed=1)
        self.assertEqual(drawn, nqueens.sample(70, 3, seed=1, threads=3))
        self.assertEqual([bool(nqueens.check(each)) for each in set(drawn)], [True] * 3)
        self.assertEqual(set(nqueens.sample(NAUCK, 50)), set(nqueens.solutions(NAUCK)))
        self.assertEqual(nqueens.sample(3), [])
        self.assertRaisesRegex(ValueError, "1 to 10000", nqueens.estimate, 10001)

    def test_failures_are_exceptions_with_a_message(self):
        for words, call in {
            "from 1 to 32": lambda: nqueens.count(33),
            "size must be": lambda: nqueens.count(2**70),
            "threads": lambda: nqueens.count(8, threads=0),
            "unique": lambda: nqueens.count(NAUCK, unique=True),
            "off the 4 x 4": lambda: Board(4, queens=[(4, 0)]),
            "unknown character": lambda: Board("...\n.o.\n..."),
            "No such file": lambda: nqueens.merge("absent"),
            "must be from 1": lambda: next(nqueens.solutions(0)),
        }.items():
            self.assertRaisesRegex(ValueError, words, call)
        self.assertRaises(TimeoutError, nqueens.count, 26, time_limit=0.1)
        self.assertRaises(ZeroDivisionError, nqueens.count, 26, progress=lambda done: 1 / 0)

    def test_ctrl_c_interrupts(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for call in (
            nqueens.count,
            nqueens.squares,
            lambda n: sum(1 for _ in nqueens.solutions(n)),
        ):
            # The timer can run only because the GIL is released.
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, call, 26)

    def test_fork_spawn_and_threads(self):
        self.assertEqual(nqueens.count(12, threads=2), 14200)
        for method in ("fork", "spawn"):
            with multiprocessing.get_context(method).Pool(2) as pool:
                counts = pool.starmap_async(nqueens.count, [(12, False, 2), (NAUCK, False, 2)])
                self.assertEqual(counts.get(60), [14200, 2])
        with ThreadPoolExecutor(3) as pool:
            self.assertEqual(list(pool.map(nqueens.count, [11, 12, 13])), [2680, 14200, 73712])

    def test_journals(self):
        path = pathlib.Path("q14.journal")
        told = []
        self.assertEqual(nqueens.count(14, checkpoint=path, progress=told.append), 365596)
        self.assertEqual(told[0].fraction, 0)
        self.assertEqual(nqueens.merge([path, path]), 365596)
        audit = nqueens.audit(path, 3)
        self.assertEqual(audit.sha256, hashlib.sha256(path.read_bytes()).hexdigest())
        self.assertEqual(len(audit.recounted), 3)
        path.write_bytes(b"".join(path.read_bytes().splitlines(True)[:-1]))
        self.assertRaises(nqueens.IncompleteError, nqueens.merge, path)
        status = nqueens.status(path)
        self.assertEqual((status.count, status.chunks_needed - status.chunks_recorded), (None, 1))


if __name__ == "__main__":
    unittest.main()

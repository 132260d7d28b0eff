#!/usr/bin/env python3
"""Checks a file of pnqueens' results (github.com/peterallenwebb/pnqueens).

Each line is n,rowset_hex,weight,count,even_leaves,odd_leaves. Bit r of the row set is set when the
queen of row r has r + c even, and the count is unweighted, so it is a slice. This recounts a seeded
sample of the lines, and compares the weighted total with the known one.

The status is 0 if all agree, 2 for a file that cannot be used, 3 if the total falls short or is not
known, and 5 for a mismatch.
"""

import argparse
import csv
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

import nqueens

USAGE, INCOMPLETE, MISMATCH = 2, 3, 5


class Line(NamedTuple):
    number: int
    n: int
    rows: int
    weight: int
    solutions: int


def refuse(message: str) -> NoReturn:
    print(f"pnqueens.py: {message}", file=sys.stderr)
    sys.exit(USAGE)


def read_lines(path: Path) -> Iterator[Line]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        for number, fields in enumerate(csv.reader(file), 1):
            if not "".join(fields).strip() or fields[:2] == ["n", "rowset_hex"]:
                continue
            try:
                n, rows, weight, count, _, _ = fields
                line = Line(number, int(n), int(rows, 16), int(weight), int(count))
            except ValueError:
                refuse(f"{path}:{number}: expected n,rowset_hex,weight,count and two more fields")
            if not 1 <= line.n <= 32 or line.rows >> line.n or min(line) < 0:
                refuse(f"{path}:{number}: a number is out of range")
            yield line


def read_distinct(path: Path) -> list[Line]:
    """A resumed run may have written a line twice."""
    by_rows: dict[int, Line] = {}
    first = None
    for line in read_lines(path):
        first = first or line
        if line.n != first.n:
            refuse(f"{path}:{line.number}: this line has n={line.n}, but the first has n={first.n}")
        earlier = by_rows.setdefault(line.rows, line)
        if earlier[1:] != line[1:]:
            print(f"lines {earlier.number} and {line.number} DIFFER for rows {line.rows:#x}")
            sys.exit(MISMATCH)
    return list(by_rows.values()) or refuse(f"{path} has no results")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("file", type=Path)
    parser.add_argument("--samples", type=int, default=20, help="lines to recount (default: 20)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.samples < 0:
        refuse("--samples may not be negative")
    try:
        lines = read_distinct(arguments.file)
    except UnicodeError:
        refuse(f"{arguments.file} is not UTF-8 text")
    except (OSError, csv.Error) as error:
        refuse(f"cannot read {arguments.file}: {error}")
    status = 0
    for line in random.Random(arguments.seed).sample(lines, min(arguments.samples, len(lines))):
        count = nqueens.count_slice(line.n, line.rows)
        verdict = "equals" if count == line.solutions else "DIFFERS from"
        print(f"rows {line.rows:#x}: {count} {verdict} line {line.number}", flush=True)
        status = status if count == line.solutions else MISMATCH
    total = sum(line.weight * line.solutions for line in lines)
    known = nqueens.known_count(lines[0].n)
    if known is None or total < known:
        why = "no count is known" if known is None else f"it should be {known}"
        print(f"total: {total}, but {why}")
        return status or INCOMPLETE
    print(f"total: {total} {'equals' if total == known else 'DIFFERS from'} the known {known}")
    return status if total == known else MISMATCH


if __name__ == "__main__":
    sys.exit(main())

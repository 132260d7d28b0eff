#!/usr/bin/env python3
"""Recounts partial sums that ColorSplit published, through the nqueens package.

Usage: scripts/colorsplit.py N K...

ColorSplit (github.com/SergeyChere/colorsplit-nqueens) cuts a count into 4,096 sums, by the top 12
bits of the white queens' rows. Its symmetry weights are not ours, so equal sums test our kernels
against another program. Sums near the ends of its ranges are the cheap ones.
"""

import sys
from itertools import combinations

import nqueens

PUBLISHED = {
    25: {
        3584: 10194436200,
        3839: 42586592,
        3925: 4341864,
        3967: 7958856,
        3999: 10215696,
        4010: 4975640,
    },
    27: {0: 260013399880},
    28: {
        1983: 204796567684,
        2040: 1901131932,
        2041: 416887292,
        2042: 234512780,
        2043: 55134884,
        2044: 51709116,
        2045: 4866336,
        2046: 1822660,
        2047: 1968,
    },
}
EVEN, ODD = 0x55555555, 0xAAAAAAAA


def reverse(lines: int, n: int) -> int:
    return int(f"{lines:0{n}b}"[::-1], 2)


def members(lines: int) -> list[int]:
    return [line for line in range(32) if lines >> line & 1]


def half_key(odd_lines: int, n: int) -> int:
    return min(odd_lines, odd_lines ^ ODD % (1 << n))


def invariant(lines: int, n: int) -> int:
    """Equal for all images of the lines. Rows and columns are ordered by it."""
    if n % 2:
        return min((each & ODD) << n | each & EVEN for each in (lines, reverse(lines, n)))
    keys = half_key(lines & ODD, n), half_key(reverse(lines & EVEN, n), n)
    return min(keys) << n | max(keys)


def subsets(lines: int, size: int) -> list[int]:
    return [sum(1 << line for line in chosen) for chosen in combinations(members(lines), size)]


def weighted_cells(n: int, rows: int) -> int:
    """Columns above the rows in that order count twice, and equal ones once."""
    own = invariant(rows, n)
    odd = subsets(ODD % 2**n, (rows & ODD).bit_count())
    even = subsets(EVEN % 2**n, (rows & EVEN).bit_count())
    if n % 2:
        odd = [each for each in odd if min(each, reverse(each, n)) >= own >> n]
    else:
        odd = [each for each in odd if half_key(each, n) >= own >> n]
        even = [each for each in even if half_key(reverse(each, n), n) >= own >> n]
    total = 0
    for columns in (a | b for a in odd for b in even):
        order = invariant(columns, n)
        if order >= own:
            total += (1 + (order > own)) * nqueens.count_slice(n, members(rows), members(columns))
    return total


def partial_sum(n: int, k: int) -> int:
    total = 0
    for rows in range(k << n - 12, k + 1 << n - 12):
        orbit = {rows, reverse(rows, n)}
        if n % 2 == 0:
            orbit |= {each ^ 2**n - 1 for each in orbit}
        # The black queens' lines pair up only if white has these numbers of even and odd rows.
        if rows == min(orbit) and (rows & EVEN).bit_count() - (rows & ODD).bit_count() == n % 2:
            total += len(orbit) * weighted_cells(n, rows)
    return total


def main() -> int:
    numbers = [int(word) if word.isdecimal() else -1 for word in sys.argv[1:]]
    if len(numbers) < 2 or not 12 <= numbers[0] <= 32 or not all(0 <= k < 4096 for k in numbers):
        print("usage: colorsplit.py N K..., with N from 12 to 32 and K below 4096", file=sys.stderr)
        return 2
    n, status = numbers[0], 0
    for k in numbers[1:]:
        total, published = partial_sum(n, k), PUBLISHED.get(n, {}).get(k)
        verdict = "equals the published sum" if total == published else f"DIFFERS from {published}"
        print(
            n, k, total, "has no published sum here" if published is None else verdict, flush=True
        )
        status = status if published in (None, total) else 5
    return status


if __name__ == "__main__":
    sys.exit(main())

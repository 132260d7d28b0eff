"""Prints the slices of n=8 in the form of pnqueens' results, from a plain search."""

from collections import Counter
from itertools import permutations

N = 8
slices = Counter(
    sum(1 << row for row, column in enumerate(columns) if (row + column) % 2 == 0)
    for columns in permutations(range(N))
    if all(len({row + sign * c for row, c in enumerate(columns)}) == N for sign in (1, -1))
)
print("n,rowset_hex,weight,count,even_leaves,odd_leaves")
# Mirroring the columns swaps the colours, so a row set stands for its complement too.
for rows in range(1 << (N - 1)):
    print(f"{N},{rows:x},2,{slices[rows]},0,0")

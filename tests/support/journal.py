"""Forges lines of journals, with right checksums. Each command changes FILE in place.

add FILE CHUNK AMOUNT     adds to a chunk's sum
append FILE               appends each line of standard input
"""

import sys
import zlib
from pathlib import Path

path = Path(sys.argv[2])
lines = path.read_text().splitlines()
seed = int(lines[0].rpartition(" ")[2], 16)


def sealed(text):
    return f"{text} {zlib.crc32(text.encode(), seed):08x}"


if sys.argv[1] == "add":
    for i, line in enumerate(lines):
        words = line.split()
        if words[:2] == ["chunk", sys.argv[3]]:
            lines[i] = sealed(f"chunk {words[1]} {int(words[2]) + int(sys.argv[4])} {words[3]}")
else:
    lines += map(sealed, sys.stdin.read().splitlines())
path.write_text("\n".join(lines) + "\n")

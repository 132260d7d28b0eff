"""The program `nqueens`, which the package holds."""

import os
import sys
from pathlib import Path
from typing import NoReturn


def main() -> NoReturn:
    """Replaces this process, so that signals and the exit status are the program's own."""
    os.execv(Path(__file__).with_name("_program"), ["nqueens", *sys.argv[1:]])


if __name__ == "__main__":
    main()

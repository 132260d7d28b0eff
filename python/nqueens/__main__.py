"""The program `nqueens`, which the package holds."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from . import _distribute_command


def main() -> NoReturn:
    """Replaces this process, so that signals and the exit status are the program's own."""
    if sys.argv[1:2] == ["distribute"]:
        sys.exit(_distribute_command.run(sys.argv[2:]))
    os.execv(Path(__file__).with_name("_program"), ["nqueens", *sys.argv[1:]])


if __name__ == "__main__":
    main()

"""Runs programs, times them, and ends a script with one line and nqueens' exit statuses."""

import json
import os
import re
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

ROOT = Path(__file__).resolve().parents[2]
USAGE, SYSTEM, MISMATCH = 2, 4, 5

PLOT_START = '<svg data-made-by="nqueens" '

Json = dict[str, Any]


class Failure(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Outcome:
    output: str
    seconds: float
    cpu_seconds: float
    peak_mib: float | None  # None if it is below this script's own


def printable(text: object) -> str:
    """Names and workloads come from strangers' files, and must not drive a terminal."""
    return "".join(c if c.isprintable() else "?" for c in str(text))


def without_folders(words: Sequence[str]) -> str:
    """A command line for results that are shared."""
    return shlex.join(re.sub(r"[^\s=]*/(?=[^\s/])", "", word).rstrip("/") for word in words)


def say(text: str) -> None:
    print(f"{Path(sys.argv[0]).stem}: {printable(text)}", file=sys.stderr, flush=True)


def run(command: Sequence[object], keep_output: bool = True) -> Outcome:
    """Raises Failure unless the program succeeds."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        try:
            child = subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL,
                stdout=output if keep_output else subprocess.DEVNULL,
                stderr=errors,
                # No release of nqueens can then keep or resume a journal.
                env={**os.environ, "XDG_STATE_HOME": os.devnull},
            )
        except OSError as error:
            raise Failure(USAGE, f"cannot run {words[0]}: {error.strerror}") from error
        _, wait_status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        status = child.returncode = os.waitstatus_to_exitcode(wait_status)
        output.seek(0)
        errors.seek(0)
        if status != 0:
            last = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise Failure(
                status if status in (USAGE, MISMATCH) else SYSTEM,
                f"'{' '.join(words)}' ended with status {status}: {last}",
            )
        # A child's peak starts from its parent's.
        own_peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Outcome(
            output.read().decode(errors="replace"),
            seconds,
            usage.ru_utime + usage.ru_stime,
            peak if usage.ru_maxrss > own_peak else None,
        )


def small_peak_mib(command: Sequence[object]) -> float | None:
    """Runs the command under GNU time, which is small enough not to hide its peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        try:
            run(["time", "--format=%M", f"--output={peak.name}", *command], keep_output=False)
        except Failure:
            return None
        return int(peak.read()) / 2**10


def run_json(command: Sequence[object]) -> Json:
    try:
        result: Json = json.loads(run(command).output)
    except ValueError as error:
        raise Failure(USAGE, f"{command[0]} did not print JSON; is it nqueens?") from error
    return result


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise Failure(USAGE, f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise Failure(USAGE, f"{path} is not JSON: {error}") from error


def read_json_lines(path: Path) -> list[Any]:
    """`nqueens scale` prints a line for each of its curves."""
    try:
        return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    except (OSError, ValueError, RecursionError):
        return [read_json(path)]


def load_json(path: Path) -> Json:
    value = read_json(path)
    if not isinstance(value, dict) or value.get("format") != 1:
        raise Failure(USAGE, f"{path} is not from this version of the timing tools")
    return value


def check_plot_file(path: Path) -> None:
    """It must be writable, and may replace only an empty file or an earlier plot."""
    if path.is_file():
        with path.open("r+b") as file:
            if file.read(len(PLOT_START)) not in (b"", PLOT_START.encode()):
                raise Failure(
                    USAGE,
                    f"{path} is not an earlier plot, so it will not be replaced; name another file",
                )
    elif path.is_dir() or not path.exists():
        path.open("a").close()
        path.resolve().unlink()


def save_json(path: Path, value: Json) -> None:
    path.write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8")


def exit_after(main: Callable[[], None]) -> NoReturn:
    try:
        main()
        sys.stdout.flush()
    except Failure as failure:
        say(str(failure))
        sys.exit(failure.status)
    except OSError as error:
        say(str(error))
        sys.exit(SYSTEM)
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(0)

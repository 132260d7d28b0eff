"""Whole commands that are timed in interleaved rounds, with every count checked."""

import re
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .process import MISMATCH, USAGE, Failure, Json, run, small_peak_mib


@dataclass
class Case:
    program: str  # an engine, or the name of another counter
    workload: str  # only equal ones may be compared
    n: int
    threads: int
    command: list[str]
    kernel: str = "auto"
    expected: str | None = None  # None for nqueens, which checks itself
    repeat: int | None = None
    seconds: list[float] = field(default_factory=list)
    cpu_seconds: list[float] = field(default_factory=list)
    peak_mib: float | None = None

    def time_once(self) -> None:
        outcome = run(self.command, keep_output=self.expected is not None)
        numbers = re.findall(r"[0-9]+(?:[,_'][0-9]{3})*", outcome.output)
        numbers = [re.sub("[,_']", "", number) for number in numbers]
        numbers += re.findall("[0-9]+", outcome.output)
        if self.expected is not None and self.expected not in numbers:
            raise Failure(
                MISMATCH,
                f"{self.program} did not print {self.expected} for n={self.n}, "
                f"but {outcome.output.strip()[-80:]!r}",
            )
        self.seconds.append(outcome.seconds)
        self.cpu_seconds.append(outcome.cpu_seconds)
        if outcome.peak_mib:
            self.peak_mib = max(self.peak_mib or 0, outcome.peak_mib)

    def find_peak(self) -> None:
        self.peak_mib = self.peak_mib or small_peak_mib(self.command)

    def to_json(self) -> Json:
        names = ["program", "kernel", "workload", "n", "threads"]
        names += ["seconds", "cpu_seconds", "peak_mib"]
        return {name: getattr(self, name) for name in names}


def count_case(
    nqueens: Path, info: Json, engine: str, n: int, threads: int = 1, kernel: str = "auto"
) -> Case:
    workload = f"{engine}-{n}-v{info['workload_version'] if engine == 'join' else 1}"
    options = ["--engine", engine, "--kernel", kernel, "--threads", str(threads)]
    return Case(engine, workload, n, threads, [str(nqueens), str(n), *options], kernel)


@dataclass(frozen=True)
class Counter:
    name: str
    template: str

    @staticmethod
    def parse(text: str) -> "Counter":
        match = re.fullmatch(r"([A-Za-z][\w.+-]*)=(.*\{n\}.*)", text, re.ASCII)
        if not match or match[1] in ("join", "backtrack", "list"):
            raise Failure(
                USAGE,
                f"--counter must be a name of its own, '=' and a command with {{n}}, not '{text}'",
            )
        try:
            program = shlex.split(match[2])[0]
        except ValueError as error:
            raise Failure(USAGE, f"--counter {match[1]}: {error}") from error
        if not shutil.which(program):
            raise Failure(USAGE, f"--counter {match[1]}: there is no program '{program}'")
        return Counter(match[1], match[2])

    def case(self, n: int, threads: int, expected: str) -> Case:
        text = self.template.replace("{n}", str(n)).replace("{threads}", str(threads))
        return Case(self.name, f"count-{n}", n, threads, shlex.split(text), expected=expected)


def time_in_rounds(cases: Sequence[Case], repeat: int) -> None:
    """Rounds go forwards and backwards by turns, so that a drift falls on all cases alike."""
    for round_number in range(repeat):
        for case in reversed(cases) if round_number % 2 else cases:
            if round_number < (case.repeat or repeat):
                case.time_once()

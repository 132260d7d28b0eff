"""Compares the files that `nqueens score --json` writes. Higher is better."""

import math
from dataclasses import dataclass
from pathlib import Path

from .process import USAGE, Failure, Json, read_json_lines
from .ratios import NO_VERDICT, is_disturbed
from .sources import settings_of

HEADLINES = ("single thread", "all threads")

Rate = tuple[float, float, float]  # millions of solutions a second: the median, low and high


@dataclass
class Score:
    name: str
    workload: str
    environment: Json
    rates: dict[str, Rate]
    warnings: list[str]


def is_score(name: str) -> bool:
    values = read_json_lines(Path(name)) if Path(name).is_file() else []
    return len(values) == 1 and isinstance(values[0], dict) and "scores" in values[0]


def _geometric_mean(one: Rate, other: Rate) -> Rate:
    value, low, high = (math.sqrt(a * b) for a, b in zip(one, other, strict=True))
    return value, low, high


def read_score(name: str) -> Score:
    if not is_score(name):
        raise Failure(USAGE, f"{name} is not a score, and a score compares only with others")
    saved = read_json_lines(Path(name))[0]
    if saved.get("single_thread", 0) is None or saved.get("all_threads", 0) is None:
        raise Failure(USAGE, f"{name} was stopped before it had a score")
    try:
        engines: dict[str, Rate] = {}
        for each in saved["scores"]:
            value, low, high = (each[key] / 1e6 for key in ("solutions_per_second", "low", "high"))
            if not 0 < low <= value <= high < math.inf:
                raise ValueError("a rate is not above zero and within its interval")
            threads = "all" if each["all_threads"] else "one"
            engine = "join" if each["engine"] == "join" else "backtrack"
            engines[f"{engine}, {threads}"] = value, low, high
        rates = {
            title: _geometric_mean(engines[f"join, {threads}"], engines[f"backtrack, {threads}"])
            for title, threads in zip(HEADLINES, ("one", "all"), strict=True)
        }
        warnings = [str(warning) for warning in saved.get("warnings", [])]
        return Score(name, str(saved["workload"]), settings_of(saved), rates | engines, warnings)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise Failure(USAGE, f"{name} is malformed: {error!r}") from error


def print_table(old: Score, new: Score) -> None:
    if old.workload != new.workload:
        raise Failure(USAGE, f"{old.workload!r} and {new.workload!r} are different work")
    row = "{:<16} {:>9} {:>9} {:>6}  {}".format
    print(row("Score", "Old", "New", "Ratio", "Verdict"))
    for key, a in old.rates.items():
        b = new.rates[key]
        ratio = b[0] / a[0]
        verdict = f"{abs(ratio - 1):.1%} {'faster' if ratio > 1 else 'slower'}"
        if a[1] <= b[2] and b[1] <= a[2]:
            verdict = "no significant difference"
        if is_disturbed(old.warnings + new.warnings):
            verdict = NO_VERDICT
        print(row(key, f"{a[0]:.1f}", f"{b[0]:.1f}", f"{ratio:.3f}", verdict))

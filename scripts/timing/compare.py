"""Compares two folders of scripts/reproduce, or builds two git revisions and times them by turns.
A ratio is the new time over the old."""

import argparse
import math
import re
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from . import ratios
from .cases import count_case, time_in_rounds
from .process import ROOT, USAGE, Failure, Json, exit_after, load_json, run, run_json, say

MACHINE = ("cpu", "architecture", "packages", "cores", "cpus", "core_kinds", "kernel")
SETTINGS = ("governor", "boost", "cpu_quota", "variables", "compiler", "flags", "openmp_runtime")

# Seconds by workload, program or kernel, and threads.
Samples = dict[tuple[str, str, int], list[float]]


def samples_of(cases: list[Json]) -> Samples:
    """CPU time is the steadier on one thread, but hides idle threads."""
    return {
        (
            case["workload"],
            case["program"] if case["workload"].startswith("count-") else case["kernel"],
            case["threads"],
        ): case["cpu_seconds" if case["threads"] == 1 else "seconds"]
        for case in cases
    }


def read_folder(folder: Path) -> tuple[Json, Samples]:
    path = folder / "results.json"
    results = load_json(path)
    try:
        samples = samples_of(results["cases"])
        for series in results.get("scaling", []):
            for each in series["runs"]:
                samples[series["workload"], "scale", each["threads"]] = each["samples"]
        if not all(times and all(0 < t < math.inf for t in times) for times in samples.values()):
            raise ValueError("a time is not above zero")
        return dict(results["environment"]), samples
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise Failure(USAGE, f"{path} is malformed: {error!r}") from error


def find_commit(name: str) -> str:
    command = ["git", "-C", str(ROOT), "rev-parse", "--verify", "--quiet", "--end-of-options"]
    found = subprocess.run([*command, name + "^{commit}"], capture_output=True, check=False)
    if found.returncode != 0:
        raise Failure(USAGE, f"'{name}' is no git revision; give two folders or two revisions")
    return found.stdout.decode().strip()


def build_commit(commit: str, folder: Path) -> Path:
    say(f"building {commit[:12]}")
    folder.mkdir()
    run(["git", "-C", ROOT, "archive", "--output", folder / "source.tar", commit])
    run(["tar", "-C", folder, "-xf", folder / "source.tar"])
    run(["env", f"NQUEENS_BUILD={folder}/build", folder / "scripts/run", "--version"])
    return next(folder.glob("build/*/release/src/nqueens"))


def time_revisions(arguments: argparse.Namespace) -> list[tuple[Json, Samples]]:
    commits = [find_commit(name) for name in (arguments.old, arguments.new)]
    names = arguments.workload or ["join-18", "backtrack-17"]
    matches = [re.fullmatch("(join|backtrack)-([0-9]{1,2})(-v[0-9]+)?", name) for name in names]
    workloads = [(match[1], int(match[2])) for match in matches if match]
    if len(workloads) < len(names) or not all(1 <= n <= 27 for _, n in workloads):
        raise Failure(USAGE, "--workload must be join-N or backtrack-N, for N from 1 to 27")
    repeat = 40 if arguments.repeat is None else arguments.repeat
    threads = 1 if arguments.threads is None else arguments.threads
    if repeat < 2 or not 1 <= threads <= 4096:
        raise Failure(USAGE, "--repeat must be 2 or more, and --threads from 1 to 4096")
    with tempfile.TemporaryDirectory() as scratch:
        programs = [build_commit(c, Path(scratch) / str(i)) for i, c in enumerate(commits)]
        infos = [run_json([program, "info", "--json"]) for program in programs]
        sides: list[list[Json]] = [[], []]
        for engine, n in workloads:
            say(f"timing {engine} at n={n}")
            pair = [
                count_case(*side, engine, n, threads) for side in zip(programs, infos, strict=True)
            ]
            for case in pair:
                run(case.command)
            time_in_rounds(pair, repeat)
            for side, case in zip(sides, pair, strict=True):
                side.append(case.to_json())
    return [(info, samples_of(side)) for info, side in zip(infos, sides, strict=True)]


def warn_of_differences(old: Json, new: Json) -> None:
    for what, keys in (("machines", MACHINE), ("settings", SETTINGS)):
        for key in keys:
            if old.get(key) != new.get(key):
                say(f"warning: the {what} differ in {key}: {old.get(key)!r} and {new.get(key)!r}")


def print_table(old: Samples, new: Samples, in_pairs: bool) -> None:
    row = "{:<17} {:<10} {:>7} {:>8} {:>8} {:>6} {:>13}  {}".format
    print(row("Workload", "By", "Threads", "Old", "New", "Ratio", "99% interval", "Verdict"))
    for key in {**old, **new}:
        medians = [f"{median(side[key]):.4g}" if key in side else "-" for side in (old, new)]
        if key not in old or key not in new:
            print(row(*map(str, key), *medians, "-", "-", "no ratio: only one side ran this"))
            continue
        ratio = (ratios.paired if in_pairs else ratios.unpaired)(old[key], new[key])
        interval = f"{ratio.low:.3f}-{ratio.high:.3f}" if ratio.high < 100 else "-"
        print(row(*map(str, key), *medians, f"{ratio.value:.3f}", interval, ratio.verdict()))


def main() -> None:
    parser = argparse.ArgumentParser(
        "scripts/compare",
        description=__doc__,
        epilog="example: scripts/compare HEAD~1 HEAD --workload join-19",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("old")
    add("new")
    add("--workload", action="append", help="for revisions (default: join-18 and backtrack-17)")
    add("--repeat", type=int, help="pairs of runs, for revisions (default: 40)")
    add("--threads", type=int, help="for revisions (default: 1)")
    arguments = parser.parse_args()
    folders = [Path(arguments.old), Path(arguments.new)]
    of_revisions = not any((folder / "recipe.json").exists() for folder in folders)
    if of_revisions:
        old, new = time_revisions(arguments)
    elif (arguments.workload, arguments.repeat, arguments.threads) != (None, None, None):
        raise Failure(USAGE, "--workload, --repeat and --threads apply only to revisions")
    else:
        old, new = map(read_folder, folders)
    warn_of_differences(old[0], new[0])
    print_table(old[1], new[1], of_revisions)


if __name__ == "__main__":
    exit_after(main)

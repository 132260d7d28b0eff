"""What can be compared: folders of results, files from `nqueens scale`, programs and revisions."""

import math
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .cases import count_case, time_in_rounds
from .process import ROOT, USAGE, Failure, Json, load_json, read_json, run, run_json, say

# Seconds by workload, program or kernel, and threads.
Samples = dict[tuple[str, str, int], list[float]]


@dataclass
class Source:
    name: str
    environment: Json
    samples: Samples
    warnings: list[str] = field(default_factory=list)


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


def is_saved(name: str) -> bool:
    path = Path(name)
    is_program = os.access(path, os.X_OK) and path.suffix != ".json"
    return (path / "recipe.json").exists() or (path.is_file() and not is_program)


def read_saved(name: str) -> Source:
    path = Path(name) if Path(name).is_file() else Path(name) / "results.json"
    results = read_json(path) if Path(name).is_file() else load_json(path)
    try:
        scaling = [results] if "runs" in results else results.get("scaling", [])
        samples = {} if "runs" in results else samples_of(results["cases"])
        source = Source(name, dict(results["environment"]), samples)
        for series in scaling:
            source.warnings += [str(warning) for warning in series.get("warnings", [])]
            for each in series["runs"]:
                samples[str(series["workload"]), "scale", int(each["threads"])] = each["samples"]
        if not all(times and all(0 < t < math.inf for t in times) for times in samples.values()):
            raise ValueError("a time is not above zero")
        return source
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise Failure(USAGE, f"{path} is malformed: {error!r}") from error


def find_program_or_commit(name: str, in_checkout: bool) -> Path | str:
    if program := shutil.which(name):
        return Path(program).absolute()
    command = ["git", "-C", str(ROOT), "rev-parse", "--verify", "--quiet", "--end-of-options"]
    if in_checkout:
        found = subprocess.run([*command, name + "^{commit}"], capture_output=True, check=False)
        if found.returncode == 0:
            return found.stdout.decode().strip()
    kinds = "program or git revision" if in_checkout else "program"
    raise Failure(USAGE, f"'{name}' is no folder of results, file from 'nqueens scale', {kinds}")


def build_commit(commit: str, folder: Path) -> Path:
    say(f"building {commit[:12]}")
    folder.mkdir()
    run(["git", "-C", ROOT, "archive", "--output", folder / "source.tar", commit])
    run(["tar", "-C", folder, "-xf", folder / "source.tar"])
    run(["env", f"NQUEENS_BUILD={folder}/build", folder / "scripts/run", "--version"])
    return next(folder.glob("build/*/release/src/nqueens"))


def parse_workload(name: str) -> tuple[str, int]:
    match = re.fullmatch("(join|backtrack)-([0-9]{1,2})(-v[0-9]+)?", name)
    if not match or not 1 <= int(match[2]) <= 27:
        raise Failure(USAGE, "--workload must be join-N or backtrack-N, for N from 1 to 27")
    return match[1], int(match[2])


def time_builds(
    names: Sequence[str], workloads: Sequence[str], repeat: int, threads: int, in_checkout: bool
) -> list[Source]:
    """Times programs and revisions by turns. A whole count is the same work in any split."""
    builds = [find_program_or_commit(name, in_checkout) for name in names]
    counts = [parse_workload(name) for name in workloads]
    with tempfile.TemporaryDirectory() as scratch:
        programs = [
            build if isinstance(build, Path) else build_commit(build, Path(scratch) / str(i))
            for i, build in enumerate(builds)
        ]
        infos = [run_json([program, "info", "--json"]) for program in programs]
        sources = [Source(name, info, {}) for name, info in zip(names, infos, strict=True)]
        for engine, n in counts:
            say(f"timing {engine} at n={n}")
            cases = [
                count_case(*each, engine, n, threads) for each in zip(programs, infos, strict=True)
            ]
            alike = len({case.workload for case in cases}) == 1
            for case in cases:
                case.workload = case.workload if alike else f"{engine}-{n}"
                run(case.command)
            time_in_rounds(cases, repeat)
            for source, case in zip(sources, cases, strict=True):
                source.samples |= samples_of([case.to_json()])
    return sources

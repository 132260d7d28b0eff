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
from .process import ROOT, USAGE, Failure, Json, load_json, read_json_lines, run, run_json, say
from .ratios import is_disturbed

# Seconds by workload, program or kernel, and threads.
Key = tuple[str, str, int]
Samples = dict[Key, list[float]]


@dataclass
class Source:
    name: str
    environment: Json
    samples: Samples
    warnings: list[str] = field(default_factory=list)
    throttled: set[Key] = field(default_factory=set)


def settings_of(saved: Json) -> Json:
    """The environment has the machine's default kernel, and the run may have chosen another."""
    chosen = {key: saved[key] for key in ("kernel", "bind", "schedule") if key in saved}
    return {"bind": "auto", "schedule": "steal", **saved["environment"], **chosen}


def _add(source: Source, key: Key, times: Json, wall: str, cpu: str) -> None:
    """CPU time is the steadier on one thread, but hides idle threads."""
    _, _, threads = key
    chosen = source.samples[key] = times[cpu if threads == 1 else wall]
    if not chosen or not all(0 < t < math.inf for t in chosen):
        raise ValueError("a time is not above zero")


def _add_case(source: Source, case: Json, by_turns: bool) -> None:
    by = case["program"] if case["workload"].startswith("count-") else case["kernel"]
    key = str(case["workload"]), str(by), int(case["threads"])
    _add(source, key, case, "seconds", "cpu_seconds")
    # Taken by turns, CPU time is fair even on a busy machine. A short run is mostly its start.
    cpus = min(case["threads"], source.environment.get("cpus") or 1)
    seconds = case.get("seconds", [0])
    is_slow = min(seconds) > 0.05 and sum(case["cpu_seconds"]) < 0.75 * cpus * sum(seconds)
    if is_slow and (case["threads"] > 1 or not by_turns):
        source.throttled.add(key)


def _add_series(source: Source, series: Json) -> None:
    warnings = [str(warning) for warning in series.get("warnings", [])]
    source.warnings += warnings
    for each in series["runs"]:
        key = str(series["workload"]), "scale", int(each["threads"])
        _add(source, key, each, "samples", "cpu_samples")
        if is_disturbed(warnings):
            source.throttled.add(key)


def is_saved(name: str) -> bool:
    path = Path(name)
    is_program = os.access(path, os.X_OK) and path.suffix != ".json"
    return (path / "recipe.json").exists() or (path.is_file() and not is_program)


def read_saved(name: str) -> list[Source]:
    path = Path(name) if Path(name).is_file() else Path(name) / "results.json"
    sources = []
    try:
        for results in read_json_lines(path) if Path(name).is_file() else [load_json(path)]:
            is_series = "runs" in results
            source = Source(name, settings_of(results), {})
            for case in [] if is_series else results["cases"]:
                _add_case(source, case, by_turns=False)
            for series in [results] if is_series else results.get("scaling", []):
                _add_series(source, series)
            sources.append(source)
        if not sources:
            raise ValueError("it is empty")
        return sources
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
                _add_case(source, case.to_json(), by_turns=True)
    return sources

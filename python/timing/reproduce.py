"""Times nqueens, and writes a folder with the raw data, the environment and report.html."""

import argparse
import json
import shlex
import subprocess
import sys
import time
from pathlib import Path

from . import recipe as recipes
from .cases import Case, Counter, count_case, time_in_rounds
from .plots import require_gnuplot
from .process import (
    ROOT,
    SYSTEM,
    USAGE,
    Failure,
    Json,
    exit_after,
    load_json,
    run,
    run_json,
    save_json,
    say,
    without_folders,
)
from .recipe import ENGINES, Recipe
from .report import write_report


def parse_arguments(name: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        name,
        description=__doc__,
        epilog=f"example: {name} --quick --counter 'mine=./queens {{n}} {{threads}}'",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("folder", nargs="?", type=Path, help="new or empty (default: results/DATE)")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--quick", action="store_true", help="small sizes, in under a minute")
    choice.add_argument("--like", type=Path, metavar="FOLDER", help="repeat that folder's run")
    add("--threads", metavar="LIST", help="for scaling, such as 1,2,4 or 1..8")
    add(
        "--counter",
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="also time this command, with {n} and maybe {threads} in it; repeatable",
    )
    add("--counter-sizes", metavar="LIST", help="the n for other counters, such as 12..16")
    add("--build", type=Path, metavar="FOLDER", help="use this meson build, with benchmarks")
    return parser.parse_args()


def choose_recipe(arguments: argparse.Namespace) -> Recipe:
    recipe = recipes.quick() if arguments.quick else recipes.full()
    if arguments.like:
        recipe = recipes.load(arguments.like)
        if load_json(arguments.like / "results.json").get("counters"):
            say("that run timed other counters; their commands run only if given with --counter")
    if arguments.threads is not None:
        recipe.threads = recipes.parse_list("--threads", arguments.threads, 4096)
    if arguments.counter_sizes is not None:
        recipe.counter_sizes = recipes.parse_list("--counter-sizes", arguments.counter_sizes, 27)
    return recipe


def prepare_folder(folder: Path, recipe: Recipe) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise Failure(USAGE, f"{folder} is not empty; name a new folder")
        save_json(folder / "recipe.json", recipe.to_json())
    except OSError as error:
        raise Failure(USAGE, f"cannot write in {folder}: {error.strerror}") from error


def build() -> Path:
    built = subprocess.run([ROOT / "scripts/bench", "folder"], stdout=subprocess.PIPE, check=False)
    if built.returncode != 0:
        raise Failure(SYSTEM, "nothing was timed, since the build failed")
    return Path(built.stdout.decode().rstrip("\n"))


def list_cases(nqueens: Path, info: Json, recipe: Recipe, counters: list[Counter]) -> list[Case]:
    shared_sizes = recipe.counter_sizes if counters else []
    threaded = [counter for counter in counters if "{threads}" in counter.template]
    threads = sorted({1, info["threads"]}) if threaded else [1]
    cases = []
    for engine in ENGINES:
        for n in sorted({*recipe.sizes[engine], *shared_sizes}):
            for count in threads if n in shared_sizes else [1]:
                cases.append(count_case(nqueens, info, engine, n, count))
                cases[-1].repeat = 1 if n >= recipe.once_from else None
        for kernel in info["kernels"]:
            cases.append(count_case(nqueens, info, engine, recipe.kernel_size[engine], 1, kernel))
    for n in shared_sizes:
        expected = run([nqueens, n]).output.strip()
        for counter in counters:
            cases += [
                counter.case(n, t, expected) for t in (threads if counter in threaded else [1])
            ]
    n = recipe.list_size
    cases.append(Case("list", f"list-{n}", n, 1, [str(nqueens), "list", str(n), "-t1"]))
    return cases


def measure_scaling(nqueens: Path, recipe: Recipe, engine: str) -> Json:
    """Leaves what the machine chose in the recipe, for --like."""
    command: list[object] = [nqueens, "scale", "--json", "--engine", engine]
    command += ["--repeat", recipe.scale_repeat]
    command += [recipe.scale_size[engine]] if recipe.scale_size[engine] else []
    command += ["--threads", ",".join(map(str, recipe.threads))] if recipe.threads else []
    scaling = run_json(command)
    recipe.scale_size[engine] = scaling["n"]
    recipe.threads = [each["threads"] for each in scaling["runs"]]
    for warning in scaling["warnings"]:
        say(f"warning for {engine}: {warning}")
    return scaling


def measure(
    nqueens: Path, bench: Path | None, recipe: Recipe, counters: list[Counter], folder: Path
) -> Json:
    info = run_json([nqueens, "info", "--json"])
    environment = {
        **info,
        "command": ("scripts/reproduce " if bench else "nqueens-reproduce ")
        + without_folders(sys.argv[1:]),
    }
    save_json(folder / "environment.json", environment)
    results: Json = {"format": 1, "environment": environment}
    results["counters"] = {
        counter.name: without_folders(shlex.split(counter.template)) for counter in counters
    }

    def keep(name: str, value: object) -> None:
        results[name] = value
        save_json(folder / "results.json", results)
        save_json(folder / "recipe.json", recipe.to_json())

    say("timing whole counts")
    cases = list_cases(nqueens, info, recipe, counters)
    time_in_rounds(cases, recipe.repeat)
    for case in cases:
        case.find_peak()
    keep("cases", [case.to_json() for case in cases])
    say("timing the scaling")
    keep("scaling", [measure_scaling(nqueens, recipe, engine) for engine in ENGINES])
    if bench:
        say("timing the ladder and the inner loop")
        command: list[object] = [bench / "nqueens-bench", "--benchmark_format=json"]
        command += [f"--benchmark_filter=ladder/n:{recipe.ladder_size}/|/{info['kernel']}/queens"]
        keep("benchmarks", run_json([*command, "--benchmark_min_time=0.2"])["benchmarks"])
    if bench and (bench / "replay").exists():
        say("simulating many workers")
        keep("replay", json.loads(run([bench / "replay", *recipe.replay]).output))
    say("sampling large sizes")
    estimate: list[object] = [nqueens, "estimate", "--json"]
    keep("estimates", [run_json([*estimate, n, "--seconds", s]) for n, s in recipe.estimates])
    return results


def main(installed: Path | None = None) -> None:
    arguments = parse_arguments("nqueens-reproduce" if installed else "scripts/reproduce")
    recipe = choose_recipe(arguments)
    counters = [Counter.parse(text) for text in arguments.counter]
    if len({counter.name for counter in counters}) < len(counters):
        raise Failure(USAGE, "two counters have the same name")
    require_gnuplot()
    folder = arguments.folder or Path("results") / time.strftime("%Y-%m-%d-%H%M%S")
    prepare_folder(folder, recipe)
    if installed and not arguments.build:
        results = measure(installed, None, recipe, counters, folder)
    else:
        programs = arguments.build or build()
        results = measure(programs / "src/nqueens", programs / "bench", recipe, counters, folder)
    write_report(folder, results)
    print(folder / "report.html")


if __name__ == "__main__":
    exit_after(main)

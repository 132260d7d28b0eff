"""Compares timings with the first one named. Each is a folder of results or a file from
`nqueens scale --json`. Or each is a program, or in a checkout a git revision, and they are timed by
turns. A ratio is the new time over the old. Files from `nqueens score --json` compare too, and
their ratio is the new score over the old."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from . import plots, ratios, scores
from .process import USAGE, Failure, Json, check_plot_file, exit_after, printable, say
from .sources import Source, is_saved, read_saved, time_builds

MACHINE = ("cpu", "architecture", "packages", "cores", "cpus", "core_kinds")
CHOICES = ("kernel", "bind", "schedule")
OTHER_FORMATS = ".png .jpg .jpeg .gif .bmp .webp .tif .tiff .pdf .eps .ps .svgz".split()
SETTINGS = ("governor", "boost", "cpu_quota", "variables", "compiler", "flags", "openmp_runtime")


def warn_of_differences(old: Json, new: Json) -> None:
    for what, keys in (("machines", MACHINE), ("settings", CHOICES + SETTINGS)):
        for key in keys:
            if old.get(key) != new.get(key):
                say(f"warning: the {what} differ in {key}: {old.get(key)!r} and {new.get(key)!r}")


def tell_apart(everyone: Sequence[Source | scores.Score]) -> None:
    """Adds the choices in which they differ to their names, and passes on their own warnings."""
    for key in CHOICES:
        if len({str(each.environment.get(key)) for each in everyone}) > 1:
            for each in everyone:
                each.name += f", {key} {each.environment.get(key)}"
    for each in everyone:
        each.name = printable(each.name)
        for warning in each.warnings:
            say(f"warning for {each.name}: {warning}")


def print_table(before: Source, after: Source, in_pairs: bool) -> None:
    old, new = before.samples, after.samples
    row = "{:<17} {:<10} {:>7} {:>8} {:>8} {:>6} {:>13}  {}".format
    print(row("Workload", "By", "Threads", "Old", "New", "Ratio", "99% interval", "Verdict"))
    for key in {**old, **new}:
        # The ratio is of geometric means, so those are shown.
        means = [f"{geometric_mean(side[key]):.4g}" if key in side else "-" for side in (old, new)]
        if key not in old or key not in new:
            print(row(*map(printable, key), *means, "-", "-", "no ratio: only one side ran this"))
            continue
        ratio = (ratios.paired if in_pairs else ratios.unpaired)(old[key], new[key])
        interval = f"{ratio.low:.3f}-{ratio.high:.3f}" if ratio.high < 100 else "-"
        verdict = (
            ratios.NO_VERDICT if key in before.throttled | after.throttled else ratio.verdict()
        )
        print(row(*map(printable, key), *means, f"{ratio.value:.3f}", interval, verdict))


def parse_arguments(name: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        name,
        description=__doc__,
        epilog=f"example: {name} old/bin/nqueens new/bin/nqueens --workload join-19",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("old")
    add("new", nargs="+")
    add("--workload", action="append", help="to time (default: join-18 and backtrack-17)")
    add("--repeat", type=int, help="rounds to time (default: 40)")
    add("--threads", type=int, help="to time on (default: 1)")
    add("--plot", type=Path, metavar="FILE", help="also draw them all on the same axes, as SVG")
    return parser.parse_args()


def compare_scores(names: list[str], plot: Path | None) -> None:
    old, *others = everyone = [scores.read_score(name) for name in names]
    tell_apart(everyone)
    for new in others:
        if len(others) > 1:
            print(f"{new.name} against {old.name}")
        warn_of_differences(old.environment, new.environment)
        scores.print_table(old, new)
    if plot:
        plot.write_text(plots.score_bars(everyone), encoding="utf-8")


def time_by_turns(arguments: argparse.Namespace, in_checkout: bool) -> list[Source]:
    names = [arguments.old, *arguments.new]
    repeat = 40 if arguments.repeat is None else arguments.repeat
    threads = 1 if arguments.threads is None else arguments.threads
    if repeat < 2 or not 1 <= threads <= 4096:
        raise Failure(USAGE, "--repeat must be 2 or more, and --threads from 1 to 4096")
    workloads = arguments.workload or ["join-18", "backtrack-17"]
    return time_builds(names, workloads, repeat, threads, in_checkout)


def main(installed: Path | None = None) -> None:
    arguments = parse_arguments("nqueens-compare" if installed else "scripts/compare")
    if arguments.plot:
        if arguments.plot.suffix.lower() in OTHER_FORMATS:
            svg = arguments.plot.with_suffix(".svg")
            raise Failure(USAGE, f"--plot writes only SVG; name the file {svg}")
        check_plot_file(arguments.plot)
        plots.require_gnuplot()
    names = [arguments.old, *arguments.new]
    saved = any(map(is_saved, names))
    if saved and (arguments.workload, arguments.repeat, arguments.threads) != (None, None, None):
        raise Failure(
            USAGE, "--workload, --repeat and --threads apply only to revisions and programs"
        )
    if saved and any(map(scores.is_score, names)):
        compare_scores(names, arguments.plot)
        return
    if saved:
        sources = [source for name in names for source in read_saved(name)]
    else:
        sources = time_by_turns(arguments, not installed)
    tell_apart(sources)
    old, *others = sources
    for new in others:
        if len(others) > 1:
            print(f"{new.name} against {old.name}")
        warn_of_differences(old.environment, new.environment)
        print_table(old, new, in_pairs=not saved)
    if arguments.plot:
        arguments.plot.write_text(plots.comparison(sources), encoding="utf-8")


if __name__ == "__main__":
    exit_after(main)

"""Writes a run's results as one HTML file that needs nothing else."""

import base64
import html
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

from . import plots
from .process import Json

STYLE = """
body { font: 15px/1.5 sans-serif; max-width: 760px; margin: 2em auto; padding: 0 1em; color: #222 }
table { border-collapse: collapse; margin: 1em 0; font-variant-numeric: tabular-nums }
th, td { padding: .15em .7em; border-bottom: 1px solid #ddd; text-align: right }
th:first-child, td:first-child, .text td, .text th { text-align: left }
img { max-width: 100% }
.warning { background: #fff3cd; padding: .3em .7em }
"""


def _show(value: object) -> str:
    if isinstance(value, float):
        return f"{float(f'{value:.3g}'):,.0f}" if value >= 1000 else f"{value:.3g}"
    if isinstance(value, (list, dict, bool)):
        return html.escape(json.dumps(value))
    return "&ndash;" if value is None else html.escape(str(value))


def _table(headings: str, rows: Iterable[Sequence[object]], kind: str = "numbers") -> str:
    lines = ["".join(f"<th>{heading}</th>" for heading in headings.split("|"))]
    lines += ["".join(f"<td>{_show(cell)}</td>" for cell in row) for row in rows]
    return f'<table class="{kind}">' + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"


def _plot(path: Path, svg: str, description: str) -> str:
    path.write_text(svg, encoding="utf-8")
    data = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{description}" src="data:image/svg+xml;base64,{data}">'


def _scaling(series: Json) -> str:
    keys = "threads median_seconds low_seconds high_seconds speedup efficiency serial_fraction"
    keys += " steals loss_idle loss_repeated loss_slower ran_on"
    return (
        f"<h3>{_show(series['workload'])}</h3>"
        + "".join(f'<p class="warning">{_show(text)}</p>' for text in series["warnings"])
        + _table(
            "Threads|Seconds|Low|High|Speedup|Efficiency|Serial|Steals|Idle|Repeats|Slower|CPUs",
            ([run[key] for key in keys.split()] for run in series["runs"]),
        )
    )


def _cases(cases: Iterable[Json]) -> str:
    return _table(
        "Program|Kernel|n|Threads|Runs|CPU seconds|Least|Most|Seconds|Peak MiB",
        (
            [case[key] for key in ("program", "kernel", "n", "threads")]
            + [len(case["seconds"]), median(case["cpu_seconds"])]
            + [min(case["cpu_seconds"]), max(case["cpu_seconds"])]
            + [median(case["seconds"]), case["peak_mib"]]
            for case in cases
        ),
    )


def _estimates(estimates: Iterable[Json]) -> str:
    return _table(
        "n|Core-hours|Low|High|Samples|Enough samples",
        (
            [each["n"], *(each[f"core_seconds{end}"] / 3600 for end in ("", "_low", "_high"))]
            + [each["time_samples"], "yes" if each["reliable"] else "no"]
            for each in estimates
        ),
    )


def _internals(results: Json) -> list[str]:
    """These need the benchmark programs, which only a checkout has."""
    ladder = [each for each in results["benchmarks"] if each["name"].startswith("ladder")]
    loops = [each for each in results["benchmarks"] if each not in ladder]
    return [
        "<h2>What each idea buys</h2>",
        _table("Rung|CPU seconds", ([each["name"], each["cpu_time"] / 1e3] for each in ladder)),
        "<h2>The inner loop, and its loads alone</h2>",
        _table(
            "Loop|Nanoseconds for 512 lanes",
            ([each["name"], 1e9 / each["steps_of_512_lanes"]] for each in loops),
        ),
        "<h2>Many workers, simulated</h2>",
        _table("Figure|Value", results.get("replay", {}).items()),
    ]


def write_report(folder: Path, results: Json) -> None:
    environment = results["environment"]
    title = _show(f"nqueens {environment['version']} on {environment['cpu'] or 'an unknown CPU'}")
    parts = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>',
        f"<style>{STYLE}</style><h1>{title}</h1>",
        "<p>Every count was checked. Times are medians of interleaved runs.</p>",
        "<h2>Scaling</h2>",
        _plot(folder / "speedup.svg", plots.speedup(results), "Speedup against threads"),
        _plot(folder / "efficiency.svg", plots.efficiency(results), "Efficiency against threads"),
        *map(_scaling, results["scaling"]),
        "<h2>Time against n</h2>",
        _plot(folder / "sizes.svg", plots.time_against_size(results), "CPU time against n"),
        _cases(case for case in results["cases"] if case["kernel"] == "auto"),
        "<h3>By sampling, with 95% intervals</h3>",
        _estimates(results["estimates"]),
        "<h2>Kernels</h2>",
        _plot(folder / "kernels.svg", plots.kernels(results), "The speed of each kernel"),
        _cases(case for case in results["cases"] if case["kernel"] != "auto"),
        *(_internals(results) if "benchmarks" in results else []),
        "<h2>Environment</h2>",
        _table("Name|Value", [*environment.items(), *results["counters"].items()], "text"),
    ]
    (folder / "report.html").write_text("\n".join(parts) + "\n</html>\n", encoding="utf-8")

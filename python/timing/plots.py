"""Plots, as SVG from gnuplot. Each says what was timed, where, and how surely."""

import shutil
import subprocess
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean, median

from .process import PLOT_START, SYSTEM, Failure, Json, printable
from .recipe import ENGINES
from .scores import HEADLINES, Score
from .sources import Source

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
MEASURED = "with yerrorlines pt 7 ps 0.7 lw 2"
SAMPLED = "with yerrorbars pt 6 lw 1.5"
SEPARATE = "with yerrorbars pt 7 lw 2"
BARS = "with boxerrorbars"
RANGES = "Points are medians, and bars run from the least run to the greatest."


@dataclass
class Curve:
    title: str
    points: Sequence[Sequence[float]]  # x, y, low and high, and for a bar its width
    style: str = MEASURED


def require_gnuplot() -> None:
    if not shutil.which("gnuplot"):
        raise Failure(SYSTEM, "gnuplot is missing, and plots need it (Debian: gnuplot-nox)")


def _quote(text: object) -> str:
    """Names come from strangers' files. In single quotes gnuplot runs and expands nothing."""
    # It puts some text in CDATA sections, which "]]>" would end.
    return "'" + printable(text).replace("'", "’").replace("]]>", "]] >") + "'"


def _machine(environment: Json) -> str:
    return f"{environment.get('cpu') or 'An unknown CPU'}, nqueens {environment.get('version')}"


def _draw(
    title: str, notes: Iterable[str], settings: str, curves: Sequence[Curve], more: str = ""
) -> str:
    lines = [line for note in dict.fromkeys(notes) for line in textwrap.wrap(note, 105)]
    height = 440 + 17 * len(lines)
    script = [
        f'set terminal svg size 760,{height} font "sans-serif,13" background "white" noenhanced',
        'set border 3 lc "#666666"; set tics nomirror; set grid ytics lc "#dddddd" lt 1',
        f"set key top left Left reverse; set title {_quote(title)} font ',16'",
        f"set bmargin at screen {(70 + 17 * len(lines)) / height}",
        settings,
    ]
    for i, line in enumerate(reversed(lines)):
        colour = "#b3121b" if line.startswith("Warning") else "#333333"
        script.append(
            f"set label {_quote(line)} at screen 0.02,{(14 + 17 * i) / height} "
            f"font ',11' tc '{colour}'"
        )
    plots = []
    for i, curve in enumerate(curves):
        rows = (" ".join(str(float(value)) for value in point) for point in curve.points)
        script += [f"$data{i} << END", *rows, "END"]
        plots.append(
            f'$data{i} {curve.style} lc "{COLOURS[i % len(COLOURS)]}" title {_quote(curve.title)}'
        )
    script.append("plot " + ", ".join(plots) + more)
    drawn = subprocess.run(
        ["gnuplot"], input="\n".join(script), capture_output=True, encoding="utf-8", check=False
    )
    if drawn.returncode != 0:
        raise Failure(SYSTEM, f"gnuplot failed: {drawn.stderr.strip()}")
    return PLOT_START + drawn.stdout.partition("<svg")[2].lstrip()


def _spread(x: float, values: Sequence[float]) -> list[float]:
    return [x, median(values), min(values), max(values)]


def _names_on_x(names: Sequence[str]) -> str:
    tics = ", ".join(f"{_quote(name)} {i}" for i, name in enumerate(names))
    return f"set xtics ({tics}); set xrange [-0.6:{len(names) - 0.4}]"


def _threads_on_x(counts: Iterable[int]) -> str:
    shown: list[int] = []
    for count in sorted(set(counts)):
        shown += [count] if not shown or count > 1.15 * shown[-1] else []
    return (
        f'set xlabel "Threads"; set logscale x 2; set xtics ({", ".join(map(str, shown))})\n'
        f"set xrange [{shown[0] / 1.2}:{shown[-1] * 1.3}]"
    )


def _scaling(results: Json, figure: str, title: str, settings: str, ideal: str) -> str:
    curves = []
    notes = [_machine(results["environment"])]
    for series in results["scaling"]:
        ends = ("median_seconds", "high_seconds", "low_seconds")
        points = [
            [run["threads"], *(run[figure] * run["median_seconds"] / run[end] for end in ends)]
            for run in series["runs"]
        ]
        curves.append(Curve(series["workload"], points))
        notes.append(
            f"Medians of {series['repeat']} runs, "
            f"with {series['confidence']:.0%} confidence intervals."
        )
        notes += [f"Warning for {series['workload']}: {text}" for text in series["warnings"]]
    first = results["scaling"][0]
    settings += "\n" + _threads_on_x(run["threads"] for run in first["runs"])
    for mark in first["marks"]:
        x = mark["threads"]
        settings += f"\nset arrow from {x},graph 0 to {x},graph 1 nohead dt 3"
        settings += f"\nset label {_quote(mark['label'])} at {x},graph 0.03 rotate offset -1,0"
    return _draw(title, notes, settings, curves, f', {ideal} dt 2 lc "#666666" title "ideal"')


def speedup(results: Json) -> str:
    settings = 'set ylabel "Speedup"; set logscale y 2'
    return _scaling(results, "speedup", "Speedup against threads", settings, "x")


def efficiency(results: Json) -> str:
    settings = 'set ylabel "Efficiency"; set yrange [0:*]; set key bottom left'
    return _scaling(results, "efficiency", "Parallel efficiency against threads", settings, "1")


def time_against_size(results: Json) -> str:
    points: dict[str, list[list[float]]] = {}
    for case in results["cases"]:
        is_counter = case["program"] in (*ENGINES, *results["counters"])
        if is_counter and case["threads"] == 1 and case["kernel"] == "auto":
            points.setdefault(case["program"], []).append(_spread(case["n"], case["cpu_seconds"]))
    curves = [Curve(f"{name}, measured", each) for name, each in points.items()]
    notes = [_machine(results["environment"]), "Whole counts on one thread. " + RANGES]
    if estimates := results["estimates"]:
        # An interval may reach zero, which a logarithmic axis cannot show.
        sampled = [
            [
                e["n"],
                e["core_seconds"],
                max(e["core_seconds_low"], e["core_seconds"] / 100),
                e["core_seconds_high"],
            ]
            for e in estimates
        ]
        curves.append(Curve("join, sampled", sampled, SAMPLED))
        notes.append("Hollow points are estimates from samples, with 95% confidence intervals.")
    if doubtful := [str(each["n"]) for each in estimates if not each["reliable"]]:
        notes.append(f"Warning: too few samples to trust at n = {', '.join(doubtful)}")
    return _draw(
        "CPU time to count all solutions",
        notes,
        'set xlabel "n"; set ylabel "CPU seconds"; set logscale y; set format y "%g"\n'
        "set xtics 1; set offsets 0.5, 0.5, 0, 0; set autoscale xfix",
        curves,
    )


def kernels(results: Json) -> str:
    names = results["environment"]["kernels"]
    curves = []
    for shift, engine in zip((-0.08, 0.08), ENGINES, strict=True):
        cases = [c for c in results["cases"] if c["program"] == engine and c["kernel"] != "auto"]
        times = {case["kernel"]: case["cpu_seconds"] for case in cases}
        portable = median(times["portable"])
        points = [
            _spread(names.index(k) + shift, [portable / t for t in each])
            for k, each in times.items()
        ]
        curves.append(Curve(cases[0]["workload"], points, SEPARATE))
    settings = 'set ylabel "Speed, as a multiple of portable"; set yrange [0:*]\n' + _names_on_x(
        names
    )
    return _draw(
        "The speed of each kernel", [_machine(results["environment"]), RANGES], settings, curves
    )


def comparison(sources: Sequence[Source]) -> str:
    """Time against threads if all have scaling runs, and otherwise time for each workload."""
    notes = [f"{source.name}: {_machine(source.environment)}" for source in sources] + [RANGES]
    notes += [
        f"Warning for {source.name}: {text}" for source in sources for text in source.warnings
    ]
    scaled = [{key: t for key, t in s.samples.items() if key[1] == "scale"} for s in sources]
    curves = []
    if all(scaled):
        for source, runs in zip(sources, scaled, strict=True):
            for workload in dict.fromkeys(key[0] for key in runs):
                points = [
                    _spread(key[2], times) for key, times in runs.items() if key[0] == workload
                ]
                curves.append(Curve(f"{source.name}, {workload}", points))
        settings = (
            'set ylabel "Seconds"; set logscale y 2; set format y "%.2g"; set key top right\n'
        )
        return _draw(
            "Time against threads",
            notes,
            settings + _threads_on_x(k[2] for runs in scaled for k in runs),
            curves,
        )
    keys = list(sources[0].samples)
    for i, source in enumerate(sources):
        shift = 0.5 * (i + 0.5) / len(sources) - 0.25
        points = [
            _spread(
                x + shift,
                [t / geometric_mean(sources[0].samples[key]) for t in source.samples[key]],
            )
            for x, key in enumerate(keys)
            if key in source.samples
        ]
        curves += [Curve(source.name, points, SEPARATE)] if points else []
    settings = (
        'set ylabel "Time, as a multiple of the first"; set yrange [0:*]; set key bottom left\n'
    )
    return _draw(
        "Time for each workload", notes, settings + _names_on_x([key[0] for key in keys]), curves
    )


def score_bars(scores: Sequence[Score]) -> str:
    notes = [f"{score.name}: {_machine(score.environment)}" for score in scores]
    notes.append("Higher is better. Bars are medians, with their confidence intervals.")
    notes += [f"Warning for {score.name}: {text}" for score in scores for text in score.warnings]
    # The join's own rates would dwarf the two scores, so the engines get a line of text.
    keys = HEADLINES
    for score in scores:
        rates = (f"{key} {rate[0]:.0f}" for key, rate in score.rates.items() if key not in keys)
        notes.append(f"{score.name}: " + "; ".join(rates))
    width = 0.8 / len(scores)
    curves = [
        Curve(
            score.name,
            [
                [x + (i + 0.5) * width - 0.4, *score.rates[k], 0.9 * width]
                for x, k in enumerate(keys)
            ],
            BARS,
        )
        for i, score in enumerate(scores)
    ]
    settings = (
        'set ylabel "Score, in million solutions a second"; set yrange [0:*]\n'
        "set style fill solid 0.5; set offsets 0, 0, graph 0.2, 0\n"
    )
    return _draw("Scores", notes, settings + _names_on_x(keys), curves)

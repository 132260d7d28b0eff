"""The report's plots, as SVG from gnuplot."""

import subprocess
from collections.abc import Mapping, Sequence
from statistics import median

from .process import SYSTEM, Failure, Json
from .recipe import ENGINES

Points = Sequence[Sequence[object]]

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")


def _draw(settings: str, curves: Mapping[str, Points], style: str, more: str = "") -> str:
    script = [
        'set terminal svg size 720,400 font "sans-serif,13" background "white" noenhanced',
        'set border 3 lc "#666666"; set tics nomirror; set grid ytics lc "#dddddd" lt 1',
        "set key top left Left reverse",
        settings,
    ]
    plots = []
    for i, (title, points) in enumerate(curves.items()):
        script += [f"$data{i} << END", *(" ".join(map(str, point)) for point in points), "END"]
        plots.append(f'$data{i} {style} lc "{COLOURS[i % len(COLOURS)]}" title "{title}"')
    script.append("plot " + ", ".join(plots) + more)
    drawn = subprocess.run(
        ["gnuplot"], input="\n".join(script), capture_output=True, encoding="utf-8", check=False
    )
    if drawn.returncode != 0:
        raise Failure(SYSTEM, f"gnuplot failed: {drawn.stderr.strip()}")
    return drawn.stdout[drawn.stdout.index("<svg") :]


def speedup(results: Json) -> str:
    curves = {}
    for series in results["scaling"]:
        curves[series["workload"]] = [
            [run["threads"], run["speedup"]]
            + [
                run["speedup"] * run["median_seconds"] / run[end]
                for end in ("high_seconds", "low_seconds")
            ]
            for run in series["runs"]
        ]
    most = results["scaling"][0]["runs"][-1]["threads"]
    return _draw(
        'set xlabel "Threads"; set ylabel "Speedup"\n'
        f"set xtics {2 ** max(most.bit_length() - 4, 0)}\n"
        f"set xrange [0:{most * 1.05}]; set yrange [0:*]",
        curves,
        "with yerrorlines pt 7 lw 2",
        ', x dt 2 lc "#666666" title "ideal"',
    )


def time_against_size(results: Json) -> str:
    curves: dict[str, list[list[object]]] = {}
    for case in results["cases"]:
        is_counter = case["program"] in (*ENGINES, *results["counters"])
        if is_counter and case["threads"] == 1 and case["kernel"] == "auto":
            curves.setdefault(case["program"], []).append([case["n"], median(case["cpu_seconds"])])
    if results["estimates"]:
        curves["join, sampled"] = [
            [each["n"], each["core_seconds"]] for each in results["estimates"]
        ]
    return _draw(
        'set xlabel "n"; set ylabel "CPU seconds"; set logscale y; set format y "%g"\n'
        "set xtics 1; set offsets 0.5, 0.5, 0, 0; set autoscale xfix",
        curves,
        "with linespoints pt 7 lw 2",
    )


def kernels(results: Json) -> str:
    curves = {}
    for engine in ENGINES:
        cases = [c for c in results["cases"] if c["program"] == engine and c["kernel"] != "auto"]
        times = {case["kernel"]: median(case["cpu_seconds"]) for case in cases}
        curves[cases[0]["workload"]] = [[k, times["portable"] / t] for k, t in times.items()]
    return _draw(
        'set ylabel "Speed, as a multiple of portable"; set yrange [0:*]\n'
        "set style data histograms; set style fill solid noborder; set boxwidth 0.9\n"
        f"set xrange [-0.6:{len(results['environment']['kernels']) - 0.4}]",
        curves,
        "using 2:xtic(1)",
    )

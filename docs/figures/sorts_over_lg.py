"""Draws sorts-over-lg.svg from sorts.csv: each sort's mean steps divided by lg N. It needs Matplotlib."""

import csv
import math
from collections import defaultdict
from pathlib import Path
from statistics import mean

from matplotlib import pyplot, ticker

FOLDER = Path(__file__).parent

ratios: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
with open(FOLDER / "sorts.csv", newline="", encoding="utf-8") as table:
    for run in csv.DictReader(table):
        ratios[run["algo"]][int(run["n"])].append(int(run["steps"]) / math.log2(int(run["nodes"])))

# Text stays text, and the same table gives the same file.
pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "starcube"})
figure, axes = pyplot.subplots(figsize=(6.4, 4), layout="constrained")
for algo, by_size in ratios.items():
    sizes = sorted(by_size)
    axes.plot(sizes, [mean(by_size[n]) for n in sizes], marker="o", label=algo)
axes.set(xlabel="n of star:n", ylabel="steps / lg N", yscale="log")
axes.yaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
axes.yaxis.set_major_formatter("{x:g}")
axes.grid(alpha=0.3)
figure.legend(loc="outside right upper", frameon=False)
figure.savefig(FOLDER / "sorts-over-lg.svg", metadata={"Date": None, "Creator": None})

"""Prints a Markdown table of symgame beside its peers, and one of symgame against its own targets.

A row shows the seed that comes off worst. The exit status is 1 if an answer is wrong or a target is missed.
"""

import argparse
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from benchmarks.comparisons import COMPARISONS, Comparison
from benchmarks.games import example
from benchmarks.measure import Failed, command, process, unit
from benchmarks.targets import GROWTH, TARGETS, Target

MEGABYTES = 500
Row = tuple[list[str], bool]  # its cells, and whether it meets its target


def _is_installed(peer: str, python: str) -> bool:
    try:
        return bool(shutil.which(peer) if peer == "lrsnash" else process([python, "-c", f"import {peer}"]))
    except Failed:
        return False


def _ratio(share: float) -> str:
    return f"1/{1 / share:.0f}" if share < 0.1 else f"{share:.2g}"


def compared(row: Comparison, seeds: Sequence[int], one_unit: float, peers: str) -> Row:
    python = peers if _is_installed(row.peer, peers) else sys.executable
    if not _is_installed(row.peer, python):
        return [f"{row.peer} is not installed"], True
    runs = [row.run(seed, python) for seed in seeds]
    ours, theirs = max(runs, key=lambda pair: (pair[0].seconds - row.units * one_unit) / pair[1].seconds)
    target = "" if row.share is None else _ratio(row.share)
    if row.units:
        target += f" + {row.units:g} units"
    in_time = row.share is None or ours.seconds <= row.share * theirs.seconds + row.units * one_unit
    cells = [row.peer, f"{ours.seconds:.3g}", f"{theirs.seconds:.3g}", _ratio(ours.seconds / theirs.seconds), target]
    cells += [f"{ours.megabytes:.0f}", _ratio(ours.megabytes / theirs.megabytes)]
    return cells, in_time and all(run.megabytes <= MEGABYTES for run, _ in runs)


def timed(row: Target, seeds: Sequence[int], one_unit: float) -> Row:
    runs = [row.run(seed) for seed in seeds]
    units, megabytes = sorted(run.seconds / one_unit for run in runs), max(run.megabytes for run in runs)
    allowed = max(row.units, 3 * row.or_thrice(0).seconds / one_unit if row.or_thrice else 0)
    cells = [
        f"{units[len(units) // 2]:.2f}",
        f"{units[-1]:.2f}",
        f"{allowed:.3g}".replace("inf", ""),
        f"{megabytes:.0f}",
    ]
    return cells, units[-1] <= allowed and (megabytes <= row.megabytes or row in GROWTH)


def print_table(headings: Sequence[str], rows: Iterable[tuple[str, Callable[[], Row]]]) -> bool:
    all_met = True
    print("", "| " + " | ".join(headings) + " | Met |", "|---" * (len(headings) + 1) + "|", sep="\n")
    for name, measure in rows:
        try:
            cells, is_met = measure()
        except Failed as failure:
            cells, is_met = [str(failure)], False
        verdict = "NO" if not is_met else "yes" if len(cells) > 1 else ""
        print("| " + " | ".join([name, *cells, *[""] * (len(headings) - 1 - len(cells)), verdict]) + " |", flush=True)
        all_met &= is_met
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "words", nargs="*", help="run only the rows whose names hold one of these; `growth` adds larger games"
    )
    parser.add_argument("--seeds", type=int, default=3, help="games for each row (default: 3)")
    parser.add_argument("--peers", default=sys.executable, metavar="PYTHON", help="a Python with pygambit or Nashpy")
    options = parser.parse_args()
    seeds, words = range(max(1, options.seeds)), options.words or [""]
    command("solve", example("gunfight"))  # fills the bytecode caches
    one_unit = unit()
    print(f"One unit is {one_unit:.3f} s.")
    comparisons = [row for row in COMPARISONS if any(word in row.name for word in words)]
    offered = TARGETS + GROWTH if "growth" in " ".join(words) else TARGETS
    targets = [row for row in offered if any(word in row.name for word in words)]
    beside = not comparisons or print_table(
        ["Work", "Peer", "Ours, s", "Peer, s", "Ratio", "Target", "Ours, MB", "Memory ratio"],
        ((row.name, partial(compared, row, seeds, one_unit, options.peers)) for row in comparisons),
    )
    alone = not targets or print_table(
        ["Work", "Median, units", "Worst, units", "Target", "MB"],
        ((row.name, partial(timed, row, seeds, one_unit)) for row in targets),
    )
    return 0 if beside and alone else 1


if __name__ == "__main__":
    sys.exit(main())

"""symgame beside a peer, on the same seeded game. Each comparison fails if the answers differ."""

import itertools
import json
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from benchmarks import games
from benchmarks.measure import Failed, Run, command, in_process, process


class Comparison(NamedTuple):
    name: str
    peer: str  # the program or the module that must be installed
    run: Callable[[int, str], tuple[Run, Run]]  # from a seed and the peers' Python: ours, and theirs
    share: float | None = None  # the target: at most this much of the peer's time,
    units: float = 0  # plus these


def _agreed(ours: Run, theirs: Run, same: Callable[[Any, Any], bool] = lambda a, b: a == b) -> tuple[Run, Run]:
    if not same(ours.answer, theirs.answer):
        raise Failed("the answers differ")
    return ours, theirs


def lrsnash(size: int, highest: int, seed: int, _: str) -> tuple[Run, Run]:
    matrices = games.bimatrix(seed, size, highest)
    ours = command("solve", games.table_text(matrices), "--extreme", "--json")
    plays = (family["play"].values() for family in json.loads(ours.answer)["equilibria"])
    mixes = sorted([p for sets in play for p in sets[0].values()] for play in plays)
    rows = [f"{size} {size}", *(" ".join(map(str, row)) for matrix in matrices for row in matrix)]
    theirs = process(["lrsnash", "/dev/stdin"], "\n".join(rows) + "\n")
    return _agreed(ours._replace(answer=mixes), theirs._replace(answer=_lrsnash_mixes(theirs.answer)))


def _lrsnash_mixes(output: str) -> list[list[str]]:
    """In each paragraph, a line that starts with 1 is an equilibrium with each one that starts with 2."""
    found: set[tuple[str, ...]] = set()
    for paragraph in output.split("\n\n"):
        lines = [line.split() for line in paragraph.splitlines()]
        firsts, seconds = ([tuple(words[1:-1]) for words in lines if words[:1] == [player]] for player in "12")
        found.update(x + y for x, y in itertools.product(firsts, seconds))
    return sorted(map(list, found))


def _side_by_side(
    ours: str, theirs: str, game: Callable[[int, int], Any], size: int, seed: int, python: str, **same: Any
) -> tuple[Run, Run]:
    inputs = [game(-1, 3), game(seed, size)]
    warm_up = [game(-1, 40)] if game is games.zero_sum else [game(-1, 4)]  # large enough to load NumPy
    return _agreed(in_process(f"ours.{ours}", warm_up + inputs), in_process(f"peers.{theirs}", inputs, python), **same)


def _close(exact: str, rounded: float) -> bool:
    return abs(float(Fraction(exact)) - rounded) < 1e-6


def _same_mixes(exact: Sequence[Sequence[str]], rounded: Sequence[Sequence[float]]) -> bool:
    return len(exact) == len(rounded) and all(any(all(map(_close, a, b)) for b in rounded) for a in exact)


def kuhn_poker(_: int, python: str) -> tuple[Run, Run]:
    """symgame starts from the rules, and pygambit from the finished tree."""
    texts = [games.kuhn_poker(cards) for cards in (10, 13)]
    trees = [command("convert", text, output="tree.efg").answer for text in texts]
    return _agreed(in_process("ours.tree_value", texts), in_process("peers.gambit_tree_value", trees, python))


def _in_p(within: str, seed: int, python: str) -> tuple[Run, Run]:
    def game(seed: int, size: int) -> tuple[list[games.Matrix], str]:
        return games.with_parameters(seed, size, "p"), within

    return _side_by_side("all_in_p", "sympy_supports", game, 4, seed, python)


def first_order(name: str, _: int, python: str) -> tuple[Run, Run]:
    """Both are whole commands. The script finds only the interior solution, which is symgame's first row."""
    theirs = process([python, "-m", "benchmarks.first_order", name])
    ours = command("solve", games.example(name), "--json")
    interior = json.loads(ours.answer)["equilibria"][0]["actions"]
    same = process([python, "-m", "benchmarks.first_order", name, json.dumps(interior)]).answer.endswith("same\n")
    return _agreed(ours, theirs, lambda *_: same)


_extreme = partial(_side_by_side, "extreme")
_value = partial(_side_by_side, "value")
COMPARISONS = [
    Comparison("extreme equilibria, 16 x 16, whole command", "lrsnash", partial(lrsnash, 16, 999), 1 / 2),
    Comparison("extreme equilibria, 12 x 12 with ties, whole command", "lrsnash", partial(lrsnash, 12, 9), 2, 2),
    Comparison(
        "extreme equilibria, 10 x 10", "pygambit", partial(_extreme, "gambit_extreme", games.bimatrix, 10), 1 / 200
    ),
    Comparison(
        "extreme equilibria, 8 x 8", "nashpy", partial(_extreme, "nashpy_extreme", games.bimatrix, 8, same=_same_mixes)
    ),
    Comparison("value, zero-sum 100 x 100", "pygambit", partial(_value, "gambit_value", games.zero_sum, 100), 1 / 500),
    Comparison(
        "value, zero-sum 400 x 400", "highspy", partial(_value, "highs_value", games.zero_sum, 400, same=_close), 2
    ),
    Comparison("value, Kuhn poker with 13 cards", "pygambit", kuhn_poker, 1 / 15),
    Comparison("all equilibria, 4 x 4 with p in [0, 1]", "sympy", partial(_in_p, "in [0, 1]"), 1 / 300),
    Comparison("all equilibria, 4 x 4 with any real p", "sympy", partial(_in_p, ""), 1 / 300),
    *(
        Comparison(f"{name}, against first-order conditions alone", "sympy", partial(first_order, name), 1)
        for name in ("cournot", "stackelberg", "tariffs")
    ),
]

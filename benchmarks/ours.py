"""symgame's side of each comparison in process, through its public interface, from the input to the answer."""

import io
from collections.abc import Sequence
from typing import Any

import sympy

import symgame
from benchmarks.games import Matrix, table_text
from benchmarks.peers import VALUES_OF_P
from benchmarks.stopwatch import Stopwatch


def _mix(family: Any) -> list[Any]:
    return [probability for sets in family.play.values() for probability in sets[0].values()]


def extreme(matrices: Sequence[Matrix], timed: Stopwatch) -> list[list[str]]:
    with timed:
        found = symgame.from_arrays(*matrices).solve(extreme=True)
    return sorted(list(map(str, _mix(family))) for family in found)


def value(matrix: Matrix, timed: Stopwatch) -> str:
    with timed:
        (family,) = symgame.from_arrays(matrix).solve(one=True)
    return str(family.payoffs["Row"])


def tree_value(text: str, timed: Stopwatch) -> str:
    with timed:
        (family,) = symgame.parse(text).solve(one=True)
    return str(next(iter(family.payoffs.values())))


def all_in_p(given: tuple[Sequence[Matrix], str], timed: Stopwatch) -> list[list[list[str]]]:
    matrices, within = given
    text = table_text(matrices, "p", within)
    with timed:
        game = symgame.parse(text)
        found = game.solve()
    (p,) = game.parameters
    points = [(family.when, _mix(family)) for family in found if not family.free]
    return [
        sorted([str(weight.subs(p, value)) for weight in mix] for when, mix in points if when.subs(p, value))
        for value in map(sympy.Rational, VALUES_OF_P[within])
    ]


def warm_verb(words: Sequence[str], timed: Stopwatch) -> None:
    """A verb on a bundled game, with its answer written out."""
    verb, name = words
    with timed:
        print(getattr(symgame.load(name), verb)(), file=io.StringIO())

"""The values of the parameters at which a game with intervals is drawn."""

from collections.abc import Sequence

from symgame.algebra import Formula, Undecided, Variable
from symgame.algebra.writing.notation import Letter, relation
from symgame.calculus.functions import letters_in
from symgame.model.continuous.rules import Choice, Pick, nodes_from
from symgame.model.family import Family
from symgame.render.document import Inline, Math, listed
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.induction import existence
from symgame.working.continuous.pieces import is_knife_edge
from symgame.writeup.plots.loci import Values
from symgame.writeup.plots.plain_values import plain_values
from symgame.writeup.textbook.formulas import written


def main_values(answer: Courses, marks: Sequence[Formula] = ()) -> dict[Variable, Formula]:
    """Plain values in the regime whose actions depend on the most parameters, which is the interior one if any is."""
    game = answer.game
    picks = [node for node in nodes_from(game.root) if isinstance(node, Pick)]
    ends = [end for pick in picks for end in pick.interval[:2] if isinstance(end, Formula)]
    for family in sorted(answer.families, key=_richness, reverse=True):
        try:
            region = existence([family]) & game.domain
        except Undecided:
            continue
        sizes = [action for choice, (action,) in family.play.items() if not choice.labels]
        if (
            not is_knife_edge(region)
            and (found := plain_values(game.parameters, region, sizes + ends, marks)) is not None
        ):
            return found
    found = plain_values(game.parameters, game.domain, ends)
    if found is None:
        raise Undecided
    return found


def _richness(family: Family[Choice]) -> tuple[int, int]:
    letters = [letters_in(action) for action in family.play.values()]
    return sum(map(bool, letters)), sum(map(len, letters))


def at_values(values: Values, lead: str = "at") -> Inline:
    """To end a sentence with."""
    equations = (Math(relation(Letter(v.name), "=", written(value))) for v, value in values.items())
    return (f", {lead} ", listed(equations), ".") if values else "."

"""What a handout's list of a tree's equilibria does about ties: it names the thresholds, and the pure ends of a mix."""

import itertools
from contextlib import suppress
from dataclasses import replace

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, is_empty, simplify, where
from symgame.algebra.generic import has_knife_edge, ties_real_parameters
from symgame.model.finite.play import is_pure
from symgame.render.document import Blocks, Inline, Paragraph, listed
from symgame.solve.answers import Equilibria, Selection
from symgame.working.case_splits import in_reading_order
from symgame.working.finite.equilibria import can_skip_ties
from symgame.writeup.finite.plots.regimes import profile_name
from symgame.writeup.mathematics import math

MOST_SETS = 8
MOST_NAMED = 6


def thresholds(answer: Equilibria) -> list[Region]:
    """Those at which there are equilibria that a handout does not list."""
    cells = [cell for family in answer.families for cell in family.when.cells]
    is_plain = can_skip_ties(answer) and not answer.missing and answer.question.selection is not Selection.ONE
    if not is_plain or all(map(has_knife_edge, cells)):
        return []
    limits: list[Formula] = []
    for equations in sorted((Region((cell,)).equations for cell in cells if has_knife_edge(cell)), key=len):
        own = [equation for equation in equations if ties_real_parameters(equation)]
        limits += [] if set(own) & set(limits) else own[:1]
    return [region for region, _ in in_reading_order((where(limit, Signs.EQ), None) for limit in limits)]


def without_ties(answer: Equilibria) -> tuple[Equilibria, Blocks]:
    """The list for a handout, and what must be said below it."""
    if not (limits := thresholds(answer)):
        return answer, _pure_members(answer)
    domain, kept = answer.game.domain, []
    for family in answer.families:
        if cells := tuple(cell for cell in family.when.cells if not has_knife_edge(cell)):
            kept.append(family if cells == family.when.cells else replace(family, when=simplify(Region(cells), domain)))
    which = ("the thresholds " if limits[1:] else "the threshold ", listed(math(limit, domain) for limit in limits))
    further = Paragraph(("The list is complete except at ", which, ", where ties allow further equilibria."))
    return replace(answer, families=tuple(kept)), (further,)


def _pure_members(answer: Equilibria) -> Blocks:
    """Where ties in a tree give continua, a course asks first for their pure ends."""
    game, families = answer.game, answer.families
    is_small = len(game.shape.members) <= MOST_SETS and not (game.parameters or answer.missing)
    if not (is_small and can_skip_ties(answer) and any(f.free for f in families)) or any(f.radicals for f in families):
        return ()
    names: dict[Inline, None] = {}
    for family in families:
        for ends in itertools.product((ONE, ZERO), repeat=min(len(family.free), MOST_SETS)):
            values = dict(zip(family.free, ends))
            with suppress(ZeroDivisionError):
                if not is_empty(family.when.substitute(values)) and is_pure(member := family.substitute(values)):
                    names[profile_name(member, game)] = None
    if not 0 < len(names) <= MOST_NAMED or any(family.free[MOST_SETS:] for family in families):
        return ()
    opening = "The pure ones among them are " if len(names) > 1 else "The only pure one among them is "
    slashes = ", where slashes separate a player's moves" if any(at.index for at in game.shape.members) else ""
    return (Paragraph((opening, listed(names), slashes, ".")),)

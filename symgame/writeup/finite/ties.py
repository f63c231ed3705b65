"""What a handout's list of equilibria does about ties: it names the thresholds, and the pure ends of a mix."""

import itertools
from contextlib import suppress
from dataclasses import replace

from symgame.algebra import ONE, ZERO, Region, is_empty, simplify
from symgame.algebra.generic import has_knife_edge, is_on_knife_edge
from symgame.model.finite.play import is_pure
from symgame.model.finite.structure import is_simultaneous
from symgame.render.document import Blocks, Inline, Paragraph, listed
from symgame.solve.answers import Equilibria, Selection
from symgame.working.finite.borderline import thresholds_of
from symgame.working.finite.equilibria import can_skip_ties
from symgame.working.finite.records.choices import Tie
from symgame.working.steps import Steps, every
from symgame.writeup.finite.plots.regimes import profile_name
from symgame.writeup.mathematics import math

MOST_SETS = 8
MOST_NAMED = 6


def thresholds(answer: Equilibria, steps: Steps) -> list[Region]:
    """Those at which there are equilibria that a handout does not list."""
    are_left_aside = can_skip_ties(answer) or (is_simultaneous(answer.game.shape) and any(every(Tie, steps)))
    is_whole = not answer.missing and answer.question.selection is not Selection.ONE
    regions = [family.when for family in answer.families]
    return thresholds_of(regions) if are_left_aside and is_whole and not all(map(is_on_knife_edge, regions)) else []


def without_ties(answer: Equilibria, steps: Steps) -> tuple[Equilibria, Blocks]:
    """The list for a handout, and what must be said below it."""
    if not (limits := thresholds(answer, steps)):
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

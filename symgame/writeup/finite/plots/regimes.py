"""Names the sorts of equilibria of a finite game by what is played, as in (Up, mix), for the map of regimes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from symgame.algebra import ZERO, Formula, Region, Signs, intersection, pruned, simplify, union, where, without
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.family import Family
from symgame.model.finite.tree import FiniteGame, InformationSet
from symgame.render.document import Emphasis, Figure, Inline, joined, listed
from symgame.render.latex.subscripts import subscripted
from symgame.solve.answers import Equilibria
from symgame.writeup.finite.play_rows import at_set
from symgame.writeup.plots.figures import regime_figures
from symgame.writeup.plots.slices import Slice
from symgame.writeup.plots.sorts import Sort, Sorts, existence_region

MOST_SETS = 6  # in a game with more, a name covers only the sets at which the equilibria differ
MOST_NAMED = 10  # with more of those, equilibria go by their numbers
MIX = Emphasis("mix")


def parameter_figures(answer: Equilibria) -> list[Figure]:
    return regime_figures(answer, partial(_sorts, answer.families, answer.game))


def named_figures(answer: Equilibria, named: Mapping[int, tuple[Inline, Family]]) -> list[Figure]:
    """For equilibria that the text has given numbers and names."""

    def sorts(part: Slice) -> Sorts:
        found = (Sort(name, existence_region(family, part), number) for number, (name, family) in named.items())
        return Sorts(part, tuple(sort for sort in found if sort.region.cells), "")

    return regime_figures(answer, sorts)


def profile_name(family: Family, game: FiniteGame) -> Inline:
    letters = [parameter.name for parameter in game.parameters]
    return _name(_moves(family, letters), sorted(game.shape.members))


def _sorts(families: Sequence[Family], game: FiniteGame, part: Slice) -> Sorts:
    letters = [parameter.name for parameter in game.parameters]
    found = [(i, *face) for i, family in enumerate(families) for face in _by_support(family, part)]
    shown = [(i, _moves(family, letters), region) for i, family, region in found if region.cells]
    sets = sorted(game.shape.members)
    differing = [at for at in sets if len({moves[at] for _, moves, _ in shown}) > 1]
    named = sets if len(sets) <= MOST_SETS else differing
    regions: dict[Inline, list[Region]] = {}
    for i, moves, region in shown:
        name = _name(moves, named) if 0 < len(named) <= MOST_NAMED else f"equilibrium {i + 1}"
        regions.setdefault(name, []).append(region)
    sorts = tuple(Sort(name, union(parts)) for name, parts in regions.items())
    is_partial = any(1 < sum(map(bool, mix)) < len(mix) for family in families for mix in family.play.values())
    legend = (
        _legend(game, named),
        " “Or” marks a mix of just those actions, and “mix” one of them all." if is_partial else "",
    )
    return Sorts(part, sorts, legend if 0 < len(named) <= MOST_NAMED else "")


def _by_support(family: Family, part: Slice) -> list[tuple[Family, Region]]:
    """A continuum that shrinks to one of its ends over a whole range is no mix there, so that end gets its own name."""
    whole = existence_region(family, part)
    if not family.free:
        return [(family, whole)]
    varying = list(dict.fromkeys(odds for mix in family.play.values() for odds in mix if odds.variables))
    all_used = intersection([family.when, *(where(odds, Signs.GT) for odds in varying)])
    mixed = existence_region(replace(family, when=all_used), part)
    shrunk = simplify(without(whole, mixed))
    if is_on_knife_edge(shrunk):
        return [(family, whole)]
    faces = [family]
    for odds in varying:
        faces = [face for larger in faces for face in _split_on(odds, larger) if face.when.cells]
    ends = ((face, existence_region(face, part)) for face in faces)
    return [(family, mixed), *((end, at) for end, at in ends if pruned(at & shrunk).cells)]


def _split_on(odds: Formula, family: Family) -> tuple[Family, Family]:
    """The members that use an action with these odds, and those that do not."""
    used, unused = (replace(family, when=pruned(family.when & where(odds, signs))) for signs in (Signs.GT, Signs.EQ))
    return used, unused.map(lambda formula: ZERO if formula == odds else formula)


def _moves(family: Family, letters: list[str]) -> dict[InformationSet, Inline]:
    """A mix of some of three or more actions says which."""

    def move(at: InformationSet, mix: Sequence[Formula]) -> Inline:
        used = [subscripted(label, letters) for label, odds in zip(at.actions, mix) if odds]
        return joined(used, " or ") if len(used) == 1 or len(used) < len(mix) else MIX

    return {at: move(at, mix) for at, mix in family.play.items()}


def _name(moves: dict[InformationSet, Inline], named: list[InformationSet]) -> Inline:
    players = sorted({at.player for at in named})
    strategies = [joined((moves[at] for at in named if at.player == player), "/") for player in players]
    return ("(", joined(strategies, ",\u00a0" if len(named) < 4 else ", "), ")")


def _legend(game: FiniteGame, named: list[InformationSet]) -> Inline:
    """Such as: Each is named by Entrant's move, then Rival's move if tough and if soft."""
    parts = []
    for player in sorted({at.player for at in named}):
        has_more = len(game.shape.information_sets(player)) > 1
        places = listed(at_set(at, game)[1:] for at in named if at.player == player)
        parts.append((f"{game.players[player]}'s move", (" ", places) if has_more else ""))
    return ("Each is named by ", joined(parts, ", then "), ".")

"""What sets one equilibrium apart from the rest, so that a question can name it and not give its threshold away."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, permutations
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Undecided, intersection, simplify, union
from symgame.algebra.generic import is_on_knife_edge
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import calls_in, depends_on
from symgame.calculus.signs import holds, projected
from symgame.model.continuous.rules import Choice, ContinuousGame, Pick, nodes_from
from symgame.model.family import Family
from symgame.render.document import Inline, Math, Paragraph, listed
from symgame.working.continuous.claims import covers, never
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.narration.voice import Voice
from symgame.writeup.shorthand import Shorthand

DEPENDS, IS_FIXED = " depends on ", " does not depend on "


class Trait(NamedTuple):
    """A label that is chosen, or a pick that is at an end of its range or away from it, or moves with the parameter."""

    choice: Choice
    relation: str
    value: Formula


def supposition(
    case: Region,
    family: Family[Choice],
    families: Sequence[Family[Choice]],
    game: ContinuousGame,
    noun: str = "equilibrium",
) -> "Inline | None":
    """What opens a question on the family within the case, such as: Take the equilibrium in which q2 > 0.

    None if only a threshold that is itself an answer could name the case.
    """
    if case == Region.EVERYWHERE:
        return ""
    voice = Voice(game, Shorthand(game.domain))
    with suppress(Undecided):
        is_secret = gives_away(case, families, game)
        others = [x for x in families if x.play != family.play and not is_on_knife_edge(x.when)]
        traits = dict.fromkeys(next(_traits(family, other, game), None) for other in others)
        if is_secret and None in traits:
            traits = dict.fromkeys(
                next(chain(_traits(family, other, game), _dependences(family, other, game)), None) for other in others
            )
        named: Inline = ""
        if traits and None not in traits:
            named = (f"Take the {noun} in which ", listed(_words(x, game) for x in traits if x), ". ")
        elif is_secret and others and not _has_a_corner(family, game) and all(_has_a_corner(x, game) for x in others):
            named = f"Take the {noun} in which no choice is at a corner. "
        elif is_secret and not families[1:]:
            named = "Take the case in which there is an equilibrium in pure strategies. "
        inside = without_boundary(projected(family.when, family.free)) & game.domain
        if named and covers(case, inside):
            return named
        if is_secret:
            rest = simplify(case, inside)
            is_safe = named and not gives_away(rest, families, game)
            return (named, "Suppose also that ", say.shown(rest, voice), ". ") if is_safe else None
        return ("Suppose that ", say.shown(case, voice), ". ")
    return None


def _has_a_corner(family: Family[Choice], game: ContinuousGame) -> bool:
    picks = (node for node in nodes_from(game.root) if isinstance(node, Pick) and node.choice in family.play)
    return any(family.play[pick.choice][0] in pick.interval[:2] for pick in picks)


def gives_away(case: Region, families: Sequence[Family[Choice]], game: ContinuousGame) -> bool:
    """Whether the case shares a threshold with the equilibria."""
    with suppress(Undecided):
        own = simplify(case, game.domain).polynomials
        found = {f for x in families for f in simplify(projected(x.when, x.free), game.domain).polynomials}
        if game.parameters[1:]:  # two boundaries may then cross without being the same
            return not found.isdisjoint(own)
        return any(
            f == g or not never(holds(f, Signs.EQ) & holds(g, Signs.EQ) & game.domain) for f in own for g in found
        )
    return True


def without_boundary(region: Region) -> Region:
    return union(intersection(holds(f, signs.both(Signs.NE)) for f, signs in cell) for cell in region.cells)


def threshold(families: Sequence[Family[Choice]], game: ContinuousGame) -> tuple[Inline, list[Paragraph]]:
    """The question when a corner or a move occurs, and its answer, if one parameter decides between two outcomes."""
    if len(families) != 2 or len(game.parameters) != 1:
        return "", []
    with suppress(Undecided):
        if any(is_on_knife_edge(projected(family.when, family.free)) for family in families):
            return "", []
        traits = (x for own, other in permutations(families) for x in _traits(own, other, game) if x.relation == "=")
        cases = {trait: _where(trait, families, game) for trait in traits}
        if first := next((trait for trait, when in cases.items() if when != Region.EVERYWHERE), None):
            alike = [x for x in cases if cases[x] == cases[first] and (x == first or not x.choice.labels)]
            what = ("an equilibrium in which ", listed(_words(trait, game) for trait in alike))
            where = say.shown(cases[first], Voice(game, Shorthand(game.domain)))
            question = (" For which ", say.letter(game.parameters[0]), " is there ", what, "?")
            return question, [Paragraph(("So there is ", what, " if and only if ", where, "."))]
    return "", []


def _where(trait: Trait, families: Sequence[Family[Choice]], game: ContinuousGame) -> Region:
    cases = (projected(x.when & holds(x.play[trait.choice][0] - trait.value, Signs.EQ), x.free) for x in families)
    return simplify(union(cases), game.domain)


def _traits(family: Family[Choice], other: Family[Choice], game: ContinuousGame) -> Iterator[Trait]:
    picks = {node.choice: node.interval for node in nodes_from(game.root) if isinstance(node, Pick)}
    for choice in sorted(family.play.keys() & other.play.keys()):
        (own,), (theirs,) = family.play[choice], other.play[choice]
        if own == theirs or choice.types or choice.copies or choice.variable in family.free:
            continue
        if choice.labels:
            yield Trait(choice, "=", own)
            continue
        for end, relation in zip(picks[choice][:2], "><"):
            if end == own:
                yield Trait(choice, "=", own)
            elif end == theirs and not calls_in([own]):
                at_end = holds(own - theirs, Signs.EQ) & family.when & game.domain
                if never(at_end) or is_on_knife_edge(at_end):
                    yield Trait(choice, relation, theirs)


def _dependences(family: Family[Choice], other: Family[Choice], game: ContinuousGame) -> Iterator[Trait]:
    for choice in sorted(family.play.keys() & other.play.keys()):
        (own,), (theirs,) = family.play[choice], other.play[choice]
        if (
            choice.labels
            or choice.types
            or choice.copies
            or depends_on(own, family.free)
            or depends_on(theirs, other.free)
        ):
            continue
        for parameter in game.parameters:
            if (moves := depends_on(own, [parameter])) != depends_on(theirs, [parameter]):
                yield Trait(choice, DEPENDS if moves else IS_FIXED, Formula(parameter))


def _words(trait: Trait, game: ContinuousGame) -> Inline:
    choice, relation, value = trait
    voice = Voice(game, Shorthand(game.domain))
    if choice.labels:
        return say.moves({choice: value}, voice)
    if relation in (DEPENDS, IS_FIXED):
        return (say.letter(choice.variable), relation, say.letter(value.variables[0]))
    return Math(n.relation(n.Letter(choice.variable.name), relation, say.expression(value, voice)))

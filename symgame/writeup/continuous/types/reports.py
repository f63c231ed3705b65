"""A report as a follow-up question: what it is called, what it means, and how its expected value is found."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from math import prod

from symgame.algebra import ONE, ZERO, Formula, Region, simplify, union
from symgame.algebra.writing import notation as n
from symgame.calculus.distributions import Distribution, expected, supports
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.integration import Piece
from symgame.calculus.signs import possible
from symgame.calculus.volumes import with_volume
from symgame.model.continuous.rules import Choice, Draw, End, Move, Node, Pick, Split
from symgame.model.continuous.types.game import TypesGame
from symgame.render.document import Algebra, AlgebraLine, Block, Inline, Math, Paragraph, joined, listed
from symgame.working.continuous.types.reports import Patch, Reported, values_of
from symgame.writeup.continuous.integrals import integral
from symgame.writeup.continuous.phrases import provided, times
from symgame.writeup.continuous.types.report_names import event_name, is_event, occurs, sought
from symgame.writeup.continuous.types.strategies import by_type, mover_name
from symgame.writeup.continuous.words.phrases import drawn
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import BREAK, Told, joined_up, more
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math, written

MOST_WAYS = 2  # for an event to occur, in a sentence that defines it
MOST_PATCHES = 4


def definition(game: TypesGame, name: str) -> Block | None:
    """Of a report that is a condition, if that is short."""
    if not is_event(values_of(game, name)):
        return None
    position, options = len(game.players) + game.reports.index(name), []
    for word, value in (("if", ONE), ("unless", ZERO)):
        ways = _ways(game.root, position, value, game.domain & supports(game.draws), game)
        options.append((len(ways), word, [listed(way) for way in ways]))
    count, word, cases = min(options, key=lambda option: option[0])
    meaning = ("We say that ", occurs(name), f" {word} ", joined(cases, ", or "), ".")
    return Paragraph(meaning) if 0 < count <= MOST_WAYS else None


def _ways(node: Node, position: int, value: Formula, given: Region, game: TypesGame) -> list[tuple[Inline, ...]]:
    """The moves and cases that give the report this value, without those that make no difference."""
    if isinstance(node, End):
        return [()] if node.amounts[position] == value and possible(given).cells else []
    clauses: list[Inline]
    if isinstance(node, Move | Draw):
        branches = [_ways(child, position, value, given, game) for child in node.children]
        clauses = list(map(drawn, node.types)) if isinstance(node, Draw) else _moves(node.choice, game)
    else:
        met = [pair for pair in _cases(node, position) if possible(pair[0] & given).cells]
        branches = [_ways(child, position, value, given & when, game) for when, child in met]
        with by_type(game):
            clauses = [Math(condition(simplify(when, given), given)) for when, _ in met]
    common = [way for ways in branches[:1] for way in ways if all(way in others for others in branches)]
    return [*common, *((clause, *way) for clause, ways in zip(clauses, branches) for way in ways if way not in common)]


def _cases(node: Pick | Split, position: int) -> Iterator[tuple[Region, Node]]:
    """A last split that decides the report joins the case that leads to it, which its conditions may imply."""
    for when, child in zip(node.regions, node.children):
        ends = child.children if isinstance(child, Split) else ()
        values = {end.amounts[position] for end in ends if isinstance(end, End)}
        if isinstance(child, Split) and len(values) == len(child.children):
            yield from ((when & inner, end) for inner, end in zip(child.regions, child.children))
        else:
            yield when, child


def _moves(choice: Choice, game: TypesGame) -> list[Inline]:
    return [(mover_name(choice, game), " plays ", action(label)) for label in choice.labels]


def report_section(game: TypesGame, name: str, found: Sequence[Reported]) -> Section:
    """With one of `found` for each equilibrium, in the order of their list."""
    values = values_of(game, name)
    what, told = sought(name, values), []
    is_by_cases = bool(found[1:]) and not any(
        with_volume(a.given & b.given, game.parameters).cells for a, b in combinations(found, 2)
    )
    for number, each in enumerate(found, 1):
        where: Inline = f"In equilibrium {number}, " if found[1:] else "In equilibrium, "
        if is_by_cases:
            where = ("For ", math(simplify(each.given, game.domain), game.domain), ", ")
        told += [BREAK, *_derivation(game, name, values, each, where)]
    question = ("Find the ", what, " in each equilibrium." if found[1:] and not is_by_cases else ".")
    return Section(SectionName.EQUILIBRIA, ("The ", what), joined_up(told), question)


def _derivation(game: TypesGame, name: str, values: Collection[Formula], found: Reported, where: Inline) -> Told:
    given, cases, what = found.given, found.cases, sought(name, values)
    inside, types = given & supports(game.draws), [draw.variable for draw in game.draws]
    (_, (mean,)), *others = found.means
    is_plain = is_event(values) and all(x in (ZERO, ONE) for _, (x,) in cases)
    subject = ("the chance of ", event_name(name)) if is_event(values) else ("the ", sought(name, values, ""))
    if len(cases) == 1 and not depends_on(cases[0].values[0], types):
        if is_plain:
            always = (occurs(name), " whatever the type", "s" if types[1:] else "")
            yield more(where, always if mean else occurs(name).removesuffix("occurs") + "never occurs", ",")
            yield more("so its probability is ", math(mean), ".")
        else:
            yield more(
                where,
                subject,
                " is ",
                _evaluated(values, mean, inside),
                ", whatever the type",
                "s." if types[1:] else ".",
            )
        return
    result = written(mean, given)
    if types[1:] and not is_plain and not others and (lottery := _lottery(found)):
        chances = ((math(x, given), " with probability ", math(chance, given)) for x, chance in lottery)
        yield more(where, subject, " is ", listed(chances), ", and otherwise 0" if found.otherwise else "", ".")
        whole = n.sum_of([times(written(x, given), written(chance, given)) for x, chance in lottery])
        yield more("So the ", what, " is ", _equal(whole, result), ".")
        return
    with by_type(game):
        if is_plain:
            event = simplify(with_volume(union(when for when, (x,) in cases if x), types), inside)
            yield more(where, occurs(name), " if ", Math(condition(event, inside)), ".")
        else:
            typed = values if len(cases) == 1 else ()
            ranges = [
                (_evaluated(typed, x, inside & when), provided(" if ", when, inside)) for when, (x,) in cases if x
            ]
            rest = ", and 0 otherwise" if len(ranges) < len(cases) else ""
            yield more(where, subject, " is ", joined(ranges) if rest else listed(ranges), rest, ".")
    is_by_complement = is_plain and 0 < len(found.otherwise) < len(found.patches)
    patches = found.otherwise if is_by_complement else found.patches
    if others:
        means = [(math(x, given & when), provided(" for ", when, given)) for when, (x,) in found.means]
        yield more("Averaging over the types, the ", what, " is ", listed(means), ".")
    elif len(cases) == 1 and (averages := _means(cases[0].values[0], game.draws, given)):
        yield more("This is linear, and ", listed(averages), ". So the ", what, " is ", Math(result), ".")
    elif 0 < len(patches) <= MOST_PATCHES:
        is_joint = any(patch.draws[1:] for patch in patches)
        yield more(
            "The types are independent, so " if is_joint else "So ",
            "its probability" if is_plain else ("the ", what),
            " is",
        )
        terms = [_integral(patch, given) for patch in patches]
        whole = n.sum_of([n.Number(1), *map(n.Negative, terms)] if is_by_complement else terms)
        yield Algebra((AlgebraLine(_equal(whole, result)),))
    else:
        yield more("Averaging over the types, the ", what, " is ", Math(result), ".")


def _equal(*sides: n.Expression) -> Math:
    first, *others = dict.fromkeys(sides)
    return Math(n.Chain((first, *others), ("=",) * len(others)) if others else first)


def _evaluated(values: Collection[Formula], amount: Formula, given: Region) -> Math:
    """After the report's own formula, if it has just one."""
    return _equal(*(written(x, given) for x in (*(values if len(values) == 1 else ()), amount)))


def _chances(patch: Patch) -> list[Formula]:
    """Of each type's range, if the patch is a box on which the amount is constant."""
    cdfs, found = {draw.variable: draw.cdf[0][1] for draw in patch.draws}, []
    for variable, *ends in reversed(patch.limits):
        if any(depends_on(x, cdfs) for x in (patch.amount, *filter(None, ends))):
            return []
        low, high = (
            x if end is None else substitute(cdfs[variable], {variable: end}) for x, end in zip((ZERO, ONE), ends)
        )
        found.append(high - low)
    return found


def _lottery(found: Reported) -> list[tuple[Formula, Formula]]:
    """Each value but zero with its probability, if there are several and each is taken on boxes."""
    chances: dict[Formula, Formula] = {}
    for patch in found.patches:
        if not (sides := _chances(patch)):
            return []
        chances[patch.amount] = chances.get(patch.amount, ZERO) + prod(sides, start=ONE)
    return list(chances.items()) if len(chances) > 1 else []


def _means(amount: Formula, draws: Sequence[Distribution], given: Region) -> list[Inline]:
    """Those of the types in the amount, if it is linear in them."""
    types, found = [draw.variable for draw in draws], list[Inline]()
    for draw in (draw for draw in draws if depends_on(amount, [draw.variable])):
        (_, (mean,)), *others = expected([Piece(Region.EVERYWHERE, (Formula(draw.variable),))], [draw], given)
        if others or depends_on(derivative(amount, draw.variable), types):
            return []
        found.append((Math(n.Letter(draw.variable.name)), " has the mean ", math(mean, given)))
    return found


def _integral(patch: Patch, given: Region) -> n.Expression:
    if (sides := _chances(patch))[1:]:
        return times(*(written(x, given) for x in (patch.amount, *sides)))
    cdfs = {draw.variable: draw.cdf[0][1] for draw in patch.draws}
    densities = (written(derivative(cdf, variable), given) for variable, cdf in cdfs.items())
    whole = times(written(patch.amount, given), *densities)
    for variable, low, high in patch.limits:
        whole = integral(whole, variable, low, high, given)
    return whole

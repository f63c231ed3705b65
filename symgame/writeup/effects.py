"""Comparative statics for the notes: in sentences, and with the derivatives where there is one parameter."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias

from symgame.algebra import ONE, Formula, Kind, Region, Signs, Undecided, Variable, intersection, is_empty, union, where
from symgame.algebra.generic import is_on_knife_edge
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import length
from symgame.calculus.functions import calls_in, depends_on
from symgame.calculus.trends import Limit, SignCases
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.model.measures import Measure, Role
from symgame.render.document import Blocks, Inline, Items, Math, Paragraph, joined, listed
from symgame.solve.statics import FamilyStatics, Movement, settling_parameter, statics
from symgame.solve.work import if_affordable
from symgame.working.steps import Mover
from symgame.writeup.mathematics import report_name
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Voice
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.statics import written_limit
from symgame.writeup.textbook.formulas import full_length, math, written

BUDGET = 1500
MOST_TERMS = 14
MOST_PARAMETERS = 3
LONGEST_FORMULA = 40
VERBS = {Signs.GT: "rise", Signs.LT: "fall"}

Writer: TypeAlias = Callable[[Formula, Region], n.Expression]


def effects(
    families: Sequence[Family[Any]],
    game: Game,
    name: Inline = "",
    write: Writer = written,
    roles: Collection[Role] = tuple(Role),
) -> Blocks:
    """For the first equilibrium whose play moves with a parameter, if that is quick. Long formulas are left out.

    `write` gives a formula the form that it has in the list of equilibria.
    """

    def is_short(measure: Measure) -> bool:
        return measure.value.size <= MOST_TERMS

    with suppress(Undecided):
        first = _first_to_move(families, game)
        if first is None or not all(map(is_short, _moving_play(first, game))):
            return ()
        chosen = replace(first, when=_interior(first.when, game))
        growing = _growing(chosen, game)
        found = if_affordable(
            BUDGET, lambda: statics([chosen], game, lambda m: is_short(m) and m.role in roles, growing)
        )
        if found and found.families:
            here = chosen.when & game.domain
            is_one_of_several = sum(not is_empty(family.when & here) for family in families) > 1
            which = name or ("one of the equilibria" if is_one_of_several else "equilibrium")
            return _told(found.families[0], game, which, write, in_full=Role.PAYOFF in roles)
    return ()


def effects_question(
    families: Sequence[Family[Any]], game: Game, supposition: Callable[[Region, Family[Any]], "Inline | None"]
) -> Inline:
    """It asks only about the range that `effects` tells of: by its play if possible, as its bounds are an answer."""
    what = "each parameter" if game.parameters[1:] else joined(math(Formula(letter)) for letter in game.parameters)
    when = _interior(first.when, game) if (first := _first_to_move(families, game)) else Region.EVERYWHERE
    growing = _growing(replace(first, when=when), game) if first else None
    opening = supposition(when, first) if first else ""
    if opening is None:
        return ""
    return (
        opening,
        "How does the outcome change as ",
        what,
        " rises?",
        (" What happens as ", math(Formula(growing)), " grows without bound?") if growing else "",
    )


def _growing(family: Family[Any], game: Game) -> Variable | None:
    """Among many parameters, or beside a whole number, the limit in one real one is seldom the point."""
    if len(game.parameters) > MOST_PARAMETERS or any(each.kind is Kind.WHOLE for each in game.parameters):
        return None
    return if_affordable(BUDGET, lambda: settling_parameter(family, game))


def _first_to_move(families: Sequence[Family[Any]], game: Game) -> Family[Any] | None:
    """A later one is a corner case, and no stand-in for it."""
    return next((family for family in families if _moving_play(family, game)), None)


def _moving_play(family: Family[Any], game: Game) -> list[Measure]:
    measures = () if family.free else game.measures(family.with_roots_as_functions())
    return [m for m in measures if m.role in (Role.ACTION, Role.CHANCE) and depends_on(m.value, game.parameters)]


def _interior(region: Region, game: Game) -> Region:
    """On its boundary an effect may vanish."""
    strict = {Signs.GE: Signs.GT, Signs.LE: Signs.LT}
    inside = union(intersection(where(f, strict.get(signs, signs)) for f, signs in cell) for cell in region.cells)
    return region if is_empty(inside & game.domain) else inside


def _told(family: FamilyStatics, game: Game, name: Inline, write: Writer, in_full: bool) -> Blocks:
    inside = family.when & game.domain
    movements = [m for m in family.movements if _is_worth_telling(m, game)]
    alike: dict[object, list[Movement]] = {}
    for movement in movements:
        role, label, value, _ = movement.measure
        alike.setdefault((role, label if role is Role.CHANCE else "", value), []).append(movement)
    claims: list[Inline] = []
    for group in alike.values():
        names, (role, _, value, _) = _names([m.measure for m in group], game), group[0].measure
        if full_length(shown := write(value, inside)) > LONGEST_FORMULA:
            claims.append((listed(names), " ", _how(group[0], inside, "" if names[1:] else "s")))
            continue
        stated: Inline = (listed(names), " are each " if names[1:] else " is ", Math(shown))
        if role is Role.ACTION:
            sides = (*(n.Letter(m.measure.name) for m in group), shown)
            stated = Math(n.Chain(sides, ("=",) * len(group)))
        link = ", and so " if isinstance(shown, n.Letter) else ", which "
        if isinstance(shown, n.Letter) and (role is Role.ACTION or names[1:]):
            link = ", so each " if group[1:] else ", so it "
        claims.append((stated, link, _how(group[0], inside, "s"), _derivative(group[0], inside) if in_full else ""))
    if not claims:
        return ()
    when = "" if family.when == Region.EVERYWHERE else (", for ", math(family.when, game.domain))
    opening, limits = ("In ", name, when), _limits(family, movements, game)
    if len(claims) == 1:
        return (Paragraph((opening, ", ", claims[0], ".")), *limits)
    lines = zip(claims, [*(";" * (len(claims) - 1)), "."])
    return (Paragraph((opening, ":")), Items(tuple((Paragraph(line),) for line in lines)), *limits)


def _is_worth_telling(movement: Movement, game: Game) -> bool:
    """That play does not move is news. An amount is told only if it moves, and each effect on it has one sign."""
    role, _, value, _ = movement.measure
    if not movement.trends:
        return False
    if role in (Role.ACTION, Role.CHANCE):
        return value != ONE or role is Role.ACTION
    return depends_on(value, game.parameters) and all(
        len(_lasting(cases)) == 1 for _, cases in movement.trends.values()
    )


def _lasting(cases: SignCases) -> list[Signs]:
    return [signs for signs in cases if not is_on_knife_edge(cases[signs])]


def _names(measures: Sequence[Measure], game: Game) -> list[Inline]:
    """A probability or a payoff that all the players have is named once."""
    owners: dict[tuple[Role, str], list[Mover]] = {}
    for role, name, _, mover in measures:
        owners.setdefault((role, "" if role is Role.PAYOFF else name), []).append(_mover(mover or name, game))
    names: list[Inline] = []
    for (role, name), movers in owners.items():
        if role is Role.CHANCE and 1 < len(movers) < len(game.players) and not any(m.knowing for m in movers):
            names.append(("the probability that each of ", listed(m.player for m in movers), " plays ", action(name)))
        elif role is Role.CHANCE:
            names += [("the probability that ", who) for who in _doing(movers, (" plays ", action(name)), game)]
        elif role is Role.PAYOFF:
            names += _doing(movers, f"'s {'cost' if game.costs else 'payoff'}", game)
        else:
            names.append(Math(n.Letter(name)) if role is Role.ACTION else report_name(name))
    return names


def _mover(name: str, game: Game) -> Mover:
    """From a measure's name for it, such as Worker (high)."""
    player = next((player for player in game.players if name.startswith(f"{player} (")), name)
    return Mover(player, name[len(player) + 2 : -1])


def _doing(movers: Sequence[Mover], deed: Inline, game: Game) -> list[Inline]:
    """Such as: the high type plays MBA; each player plays withdraw at the start."""
    first, voice = movers[0], Voice(game, Shorthand(game.domain))
    if movers[1:] and list(movers) == [Mover(player, first.knowing) for player in game.players]:
        if first.knowing and voice.type_of(first) == first.knowing:
            return [("each player's ", action(first.knowing), " type", deed)]
        return [("each player", deed, voice.place(first))]
    groups = {player for player, count in zip(game.players, game.head_counts) if count != ONE}
    return [("each " if mover.player in groups else "", voice.named(mover, deed)) for mover in movers]


def _how(movement: Movement, inside: Region, ending: str) -> Inline:
    """Such as: rises with a and falls with c. A long condition on which a sign turns is left out."""
    steady: dict[Signs, list[Inline]] = {Signs.GT: [], Signs.LT: [], Signs.EQ: []}
    turning: list[Inline] = []
    for parameter, (_, cases) in movement.trends.items():
        letter, lasting = math(Formula(parameter)), _lasting(cases)
        if len(lasting) == 1:
            steady[lasting[0]].append(letter)
        elif lasting == list(VERBS) and all(_is_plain(cases[signs]) for signs in VERBS):
            up, down = (math(cases[signs], inside) for signs in VERBS)
            turning.append((f"rise{ending} with ", letter, " if ", up, f" but fall{ending} if ", down))
        elif set(VERBS) <= set(lasting):
            turning.append(("may rise or fall with ", letter))
    clauses: list[Inline] = [(f"{verb}{ending} with ", listed(steady[s])) for s, verb in VERBS.items() if steady[s]]
    if steady[Signs.EQ]:
        turning.append((f"{'does' if ending else 'do'} not depend on ", listed(steady[Signs.EQ], "or")))
    is_simple = not turning and all(len(letters) < 2 for letters in steady.values())
    *first, last = [*clauses, *turning] or [""]
    return (joined(first), " and " if is_simple else ", and ", last) if first else last


def _is_plain(region: Region) -> bool:
    if sum(map(len, region.cells)) != 1 or any(letter.call or letter.polynomial for letter in region.variables):
        return False
    polynomial = region.cells[0][0].polynomial
    return any(polynomial.degree(letter) == 1 for letter in polynomial.letters)


def _derivative(movement: Movement, inside: Region) -> Inline:
    """With one real parameter, unless the slope can be read off. The sign of a root's is plainer without it."""
    (parameter, (slope, cases)), *others = movement.trends.items()
    if others or parameter.kind is Kind.WHOLE or not slope.variables or movement.measure.role is Role.PAYOFF:
        return ""
    if calls_in([slope]) or length(rate := written(slope, inside)) > LONGEST_FORMULA:
        return ""
    sign = {Signs.GT: ">", Signs.LT: "<"}.get(next(iter(cases))) if len(cases) == 1 else None
    return (" (its derivative is ", Math(n.relation(rate, sign, n.Number(0)) if sign else rate), ")")


def _limits(family: FamilyStatics, movements: Sequence[Movement], game: Game) -> Iterator[Paragraph]:
    """As a parameter grows without end. Measures with one limit share a clause."""
    for i, end in enumerate(family.ends):
        alike: dict[Limit, list[Measure]] = {}
        for m in movements:
            if (limit := m.limits[i]) is not None and m.trends[end.parameter].slope:
                alike.setdefault(limit, []).append(m.measure)
        if end.at is None and end.when == Region.EVERYWHERE and alike:
            named = [(_names(measures, game), Math(written_limit(x, game.domain))) for x, measures in alike.items()]
            tends = [(listed(names), " tend to " if names[1:] else " tends to ", limit) for names, limit in named]
            clauses = (joined(tends[:-1]), ", and ", tends[-1]) if tends[1:] else tends[0]
            yield Paragraph(("As ", math(Formula(end.parameter)), " grows without bound, ", clauses, "."))

"""The phrases that the steps share."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from symgame.algebra import ONE, ZERO, Formula, Kind, Region, Signs, Variable, intersection, simplify, total
from symgame.algebra.elimination import eliminate
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.subject import solving_for
from symgame.algebra.writing.tidy import added, length
from symgame.calculus.functions import calls_in, depends_on, derivative
from symgame.calculus.signs import holds
from symgame.model.continuous.offers import offers_in, round_of
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, Type, nodes_from
from symgame.model.continuous.subgames import subgame_roots
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.render.document import Inline, Math, joined, listed
from symgame.working.claims import Relation
from symgame.working.continuous.claims import always
from symgame.working.continuous.records import Deviation
from symgame.working.rearrange import slope
from symgame.working.steps import Mover
from symgame.writeup.continuous import rules
from symgame.writeup.continuous.actions import action
from symgame.writeup.continuous.distances import by_distance, plainest
from symgame.writeup.continuous.trees.as_typed import typed_form
from symgame.writeup.narration.names import action as label
from symgame.writeup.narration.voice import Voice
from symgame.writeup.textbook.averages import averages_in
from symgame.writeup.textbook.formulas import written

LONGEST_REPEATED = 8
MIRRORED = str.maketrans("<>≤≥", "><≥≤")


def shown(value: Formula | Region, voice: Voice) -> Math:
    return Math(expression(value, voice) if isinstance(value, Formula) else _statement(value, voice))


def conditions(regions: Iterable[Region], voice: Voice) -> list[Math]:
    """The separate statements that they come to."""
    wholes = (_statement(region, voice) for region in regions if region != Region.EVERYWHERE)
    return list(
        dict.fromkeys(Math(x) for each in wholes for x in (each.parts if isinstance(each, n.AllOf) else [each]))
    )


def about(variables: Iterable[Variable], region: Region, voice: Voice) -> Math:
    """As a condition on these picks, such as x ≤ 1 − y."""
    with solving_for(tuple(variable.name for variable in variables if variable in region.variables)):
        solved = shown(region, voice)
    match solved.notation:
        case n.Chain((_, n.Negative(n.Letter()))):  # x + y > 0 reads better than x > −y
            return shown(region, voice)
    return solved


def any_with(variables: Sequence[Variable], region: Region, voice: Voice) -> Inline:
    """Such as: any x ≥ 1; or any x with 0 ≤ x ≤ 1."""
    names, where = listed(map(letter, variables)), about(variables, region, voice)
    match where.notation:
        case n.Chain((n.Letter(name), _)) if [name] == [variable.name for variable in variables]:
            return ("any ", where)
    return ("any ", names, "" if region == Region.EVERYWHERE else (" with ", where))


def apart(region: Region, free: Sequence[Variable], voice: Voice) -> Iterator[tuple[Region, Region]]:
    """For each case, the conditions on the free picks, and the others."""
    if by_distance(region, voice.game.domain & voice.case):
        yield region, Region.EVERYWHERE
        return
    for cell in region.cells:
        own = intersection(holds(f, signs) for f, signs in cell if depends_on(f, free))
        yield own, intersection(holds(f, signs) for f, signs in cell if not depends_on(f, free))


def _statement(region: Region, voice: Voice) -> n.Statement:
    """A condition on a choice among labels names the label, and not its position."""
    assert isinstance(voice.game, ContinuousGame)
    choice = next((each for each in voice.game.choices if each.labels and each.variable in region.variables), None)
    if choice is None:
        return plainest(region, voice.game.domain & voice.case)
    cases = []
    for position in map(Formula, range(len(choice.labels))):
        if (rest := region.substitute({choice.variable: position})).cells:
            chosen = n.relation(n.Letter(choice.variable.name), "=", action(choice, position))
            cases.append(n.all_of([chosen, _statement(rest, voice)]))
    return n.any_of(cases)


def expression(formula: Formula, voice: Voice) -> n.Expression:
    return in_terms(formula, voice.game.domain & voice.case)


def in_terms(formula: Formula, given: Region) -> n.Expression:
    """With a parameter's term apart where that reads better: (a − x)²/4 − F, or vy/(x + y)² − 1."""
    whole = written(formula, given)
    if calls_in([formula]) or (formula.is_polynomial and formula.degree() < 2) or any(averages_in(formula, given)):
        return whole
    own = [v for v in formula.letters if v.kind is Kind.FREE]
    if own and not any(depends_on(derivative(formula, v), own) for v in own):  # as a best reply is in the summary
        start = formula.substitute(dict.fromkeys(own, ZERO))
        is_buried = start.is_constant and start and not formula.denominator.is_constant and formula.numerator.size > 4
        return summed([start, formula - start], given) if is_buried else whole
    if len(by_powers := _by_powers(formula, own)) > 1 and length(apart := summed(by_powers, given)) <= length(whole):
        return apart
    rates = ((Formula(v), slope(formula, v)) for v in formula.letters if v.kind is not Kind.FREE)
    terms = [rate * x for x, rate in rates if rate]
    terms += [x * Formula(v) for v in own if (x := slope(formula, v)) and abs(x.number or 0) == 1]  # a payment
    if picks := [Formula(v) for v in formula.denominator.letters if v.kind is Kind.FREE]:
        terms += [-cost for cost in (*picks, ONE)]  # a cost of 1 for each unit has no parameter to show it
    if len(own) == 1 and not formula.is_polynomial and not picks and formula.degree(own[0]) == 2:
        terms.append(derivative(derivative(formula, own[0]), own[0]) * Formula(own[0]) ** 2 / 2)  # p − (2 − d)p²/d²
    forms = (summed([formula - term, term], given) for term in terms if formula != term)
    shortest = min(forms, key=length, default=whole)
    has_fewer_terms = (
        isinstance(whole, n.Sum) and isinstance(shortest, n.Sum) and len(shortest.terms) < len(whole.terms)
    )
    is_expanded = (
        isinstance(whole, n.Quotient) and formula.numerator.size > 3 and not formula.numerator.factored()[1][1:]
    )
    return shortest if length(shortest) < length(whole) + (2 if has_fewer_terms or is_expanded else -1) else whole


def _by_powers(formula: Formula, picks: Sequence[Variable]) -> list[Formula]:
    """The terms of x + y + 27/(xy), if the divisor is a product with picks in it."""
    if formula.denominator.size > 1 or not depends_on(formula.denominator, picks):
        return []
    terms = [formula.numerator]
    for pick in reversed(picks):
        terms = [x * Formula(pick) ** k for term in terms for k, x in enumerate(term.coefficients(pick)) if x]
    return sorted((term / formula.denominator for term in terms), key=lambda term: not term.is_polynomial)


def with_terms_apart(formula: Formula, picks: Iterable[Variable], voice: Voice) -> n.Expression:
    """With a term of its own for each of these picks, if it is linear in them at fixed rates."""
    rates = {pick: slope(formula, pick) for pick in picks}
    if not all(rate and not any(v.kind is Kind.FREE for v in rate.variables) for rate in rates.values()):
        return expression(formula, voice)
    terms = [rate * Formula(pick) for pick, rate in rates.items() if rate]
    return sum_of_terms([*filter(None, [formula - total(terms)]), *terms], voice)


def summed(terms: Iterable[Formula], given: Region) -> n.Expression:
    """Each term by itself, with a positive one in front."""

    def signed(term: Formula) -> n.Expression:
        is_negative = not term.is_polynomial and always(term, Signs.LE, given)
        return n.Negative(written(-term, given)) if is_negative else written(term, given)

    return added(sorted(map(signed, terms), key=lambda term: isinstance(term, n.Negative)))


def sum_of_terms(terms: Sequence[Formula], voice: Voice) -> n.Expression:
    return expression(terms[0], voice) if len(terms) == 1 else summed(terms, voice.game.domain & voice.case)


def letter(variable: Variable) -> Math:
    return Math(n.Letter(variable.name))


def letters(choices: Iterable[Choice]) -> Inline:
    return listed(letter(choice.variable) for choice in choices)


def given(known: Sequence[Choice], voice: Voice) -> Inline:
    """Such as "Given x, ". The letter for a choice among labels is introduced here."""
    names = ((f"{whose(voice.game.players[c.player])} choice " if c.labels else "", letter(c.variable)) for c in known)
    return ("Given ", listed(names), ", ") if known else ""


def chain(line: Relation, voice: Voice) -> n.Chain:
    left, right = (expression(side, voice) for side in (line.left, line.right))
    return n.relation(n.positive_first(left.terms) if isinstance(left, n.Sum) else left, SIGNS[line.signs], right)


def stated(line: Relation, voice: Voice) -> Math:
    return Math(chain(line, voice))


def amount(payoff: Formula, voice: Voice) -> Math:
    """What is maximised, as the payoff or the cost that it stands for."""
    return shown(payoff * voice.game.better, voice)


def compared(payoffs: Relation, voice: Voice) -> Math:
    left, signs, right = payoffs
    return stated(Relation(-left, signs.mirrored, -right) if voice.game.costs else payoffs, voice)


def equals(variable: Variable, value: Formula, voice: Voice) -> Math:
    return stated(Relation(Formula(variable), Signs.EQ, value), voice)


def values(found: Mapping[Variable, Formula], voice: Voice) -> Inline:
    """A long value that several picks share is written once: x1 = x2 = …"""
    parts = []
    for value, run in itertools.groupby(found, found.__getitem__):
        names, form = [n.Letter(variable.name) for variable in run], expression(value, voice)
        runs = [names] if length(form) > LONGEST_REPEATED else [[name] for name in names]
        parts += [Math(n.Chain((*each, form), ("=",) * len(each))) for each in runs]
    return listed(parts)


def played(choice: Choice, value: Formula, voice: Voice) -> Inline:
    if not choice.labels:
        is_free = value == Formula(choice.variable)
        return ("any ", letter(choice.variable)) if is_free else equals(choice.variable, value, voice)
    return rules.label(choice, value)


def play(actions: Mapping[Choice, Formula], voice: Voice, names_types: bool = False) -> Inline:
    """Where several types choose among labels, each label says whose it is."""
    numbers = {c.variable: x for c, x in actions.items() if not c.labels and x != Formula(c.variable)}
    if len(numbers) == len(actions):
        return values(numbers, voice)
    labelled = [choice for choice in actions if choice.labels]
    assert isinstance(voice.game, ContinuousGame)
    has_types = len({choice.types for choice in labelled}) > 1 or names_types
    parts: list[Inline] = []
    for _, run in itertools.groupby(actions, lambda c: (c.place, actions[c]) if c.labels and c.types else c):
        first, *others = alike = list(run)
        types: Inline = (" for ", listed((listed(map(drawn, choice.types)) for choice in alike), "or"))
        if others and alike == [choice for choice in voice.game.choices if choice.place == first.place]:
            types = " for every type" if others[1:] else " for both types"
        parts.append(
            (played(first, actions[first], voice), types if has_types and first.labels and first.types else "")
        )
    return listed(parts)


def range_and_case(family: Family[Choice], voice: Voice) -> tuple[Region, Region]:
    """The conditions on the free picks, and those on other letters that hold throughout."""
    first, *others = family.when.cells
    common = (each for each in first if all(each in cell for cell in others))
    case = intersection(holds(f, signs) for f, signs in common if not depends_on(f, family.free))
    return family.when if case == Region.EVERYWHERE else simplify(family.when, case), case


def existence_of(region: Region, picks: Sequence[Variable], voice: Voice) -> Region:
    """Where the region holds any values of the picks, if that is short to say; else everywhere."""
    given = voice.game.domain & voice.case
    if calls_in(region.polynomials):
        return Region.EVERYWHERE
    case = simplify(eliminate(region & given, picks), eliminate(given, picks))
    return case if len(case.cells) == 1 else Region.EVERYWHERE


def points(family: Family[Choice], voice: Voice) -> Inline:
    """Such as: y = 1 − x, for any x with 0 ≤ x ≤ 1."""
    fixed = {choice: x for choice, (x,) in family.play.items() if x != Formula(choice.variable)}
    if not family.free:
        return (play(fixed, voice), provided(", if ", family.when, voice))
    span, case = range_and_case(family, voice)
    anything = (any_with(family.free, span, voice.within(case)), provided(", if ", case, voice))
    return (play(fixed, voice), ", for ", anything) if fixed else anything


def moves(actions: Mapping[Choice, Formula], voice: Voice) -> Inline:
    """Such as: Entrant chooses enter and y = 3."""
    own = sorted(pair for pair in actions.items() if not pair[0].copies)
    if apart := branches(dict(own), voice):
        before = {c: x for c, x in own if not any(c in each for each in apart.values())}
        cases = (("after ", listed(map(drawn, kinds)), ", ", moves(each, voice)) for kinds, each in apart.items())
        return ((moves(before, voice), ". Then, ") if before else "", joined(cases, "; "))
    if has_a_second_turn(actions):
        return _turn_by_turn(dict(own), voice)
    turns = itertools.groupby(own, lambda pair: pair[0].player)
    made = [(player, dict(pairs)) for player, pairs in turns]
    parts = [(each_of(player, voice.game), " chooses ", play(each, voice)) for player, each in made]
    if len(made) == 3 and made[0][0] == made[2][0]:
        return (listed(parts[:2]), ", after which ", parts[2])
    return joined(parts, ", and ") if any(len(each) > 1 for _, each in made) else listed(parts)


def branches(actions: Mapping[Choice, Formula], voice: Voice) -> dict[tuple[Type, ...], dict[Choice, Formula]]:
    """The play after each public draw; nothing if it is only one move, made by several types."""
    assert isinstance(voice.game, ContinuousGame)
    if len({choice.types for choice in actions if choice.types}) < 2:
        return {}
    roots = subgame_roots(voice.game.root)
    found: dict[tuple[Type, ...], dict[Choice, Formula]] = {}
    draws = (node for node in nodes_from(voice.game.root) if isinstance(node, Draw))
    public = {kind for draw in draws for kind, child in zip(draw.types, draw.children) if child in roots}
    public -= {kind for kind in public if all(kind in choice.types for choice in actions)}
    for choice in sorted(actions):
        if kinds := tuple(kind for kind in choice.types if kind in public):
            found.setdefault(kinds, {})[choice] = actions[choice]
    movers = {choice.player for each in found.values() for choice in each}
    has_labels = any(choice.labels for each in found.values() for choice in each)
    return found if len(found) > 1 and len(movers) > 1 and has_labels else {}


def has_a_second_turn(choices: Iterable[Choice]) -> bool:
    """Whether one of several types chooses among labels twice."""
    turns = [(choice.player, choice.types) for choice in choices if choice.labels and choice.types]
    return 1 < len(set(turns)) < len(turns)


def _turn_by_turn(actions: Mapping[Choice, Formula], voice: Voice) -> Inline:
    """The types' choices at one line of the rules stand together."""
    turns: dict[tuple[int, int], dict[Choice, Formula]] = {}
    for choice, value in actions.items():
        turns.setdefault((choice.place.line if choice.place else 0, choice.player), {})[choice] = value
    parts = (
        (each_of(player, voice.game), " chooses ", play(own, voice, names_types=True))
        for (_, player), own in sorted(turns.items())
    )
    return joined(parts, "; ")


def each_of(player: int, game: Game) -> str:
    return game.players[player] if game.head_counts[player] == ONE else f"each {game.players[player]}"


def sequel(later: Mapping[Choice, Formula], voice: Voice) -> Inline:
    """One player's moves, or else the play without the names."""
    later = {choice: action for choice, action in later.items() if not choice.copies}
    assert isinstance(voice.game, ContinuousGame)
    rounds = {choice: round_of(choice, voice.game) for choice in sorted(later)}
    if rounds and (first := next(iter(rounds))).labels and 0 < rounds[first] < max(rounds.values()):
        _, answer = offers_in(voice.game)[rounds[first] - 1]
        goes = "may go" if any(isinstance(child, Draw) for child in answer.children) else "goes"
        return (moves({first: later[first]}, voice), f", play {goes} on to round {rounds[first] + 1}")
    if rounds and first.labels and not first.types and any(choice.types for choice in later):
        return (moves({first: later[first]}, voice), ", play goes on as found above")  # it differs from draw to draw
    if has_a_second_turn(later) or branches(later, voice):
        return "play goes on as found above"
    is_one_mover = len({choice.player for choice in later}) == 1
    return moves(later, voice) if is_one_mover else ("play continues with ", play(dict(sorted(later.items())), voice))


def in_order(ordering: n.Notation) -> Math:
    """Of two picks that are compared, the first stands on the left, as in p1 < p2."""
    match ordering:
        case n.Chain((n.Letter(left), n.Letter(right)), (sign,)) if left > right:
            return Math(n.relation(n.Letter(right), sign.translate(MIRRORED), n.Letter(left)))
    return Math(ordering)


def gets(game: Game) -> str:
    return " has a cost of " if game.costs else " gets "


def who(mover: Mover) -> str:
    """Such as: Firm with c = 3."""
    if not mover.knowing:
        return mover.player
    return f"{mover.player} {'with' if ' = ' in mover.knowing else 'of type'} {mover.knowing}"


def best_of(mover: Mover, is_reply: bool) -> str:
    """Such as: Firm's best reply."""
    best = "best reply" if is_reply else "best choice"
    return f"the {best} of {who(mover)}" if mover.knowing else f"{whose(mover.player)} {best}"


def whose(name: str) -> str:
    return name + ("'" if name.endswith("s") and not name.endswith("ss") else "'s")


def drawn(kind: Type) -> Inline:
    if not kind.name:
        return label(kind.label)
    value = n.Label(kind.value) if isinstance(kind.value, str) else written(kind.value)
    return Math(n.relation(n.Letter(kind.name), "=", value))


def provided(before: str, region: Region, voice: Voice) -> Inline:
    """Such as " if x < 1"; nothing if the region is everywhere."""
    return "" if region == Region.EVERYWHERE else (before, shown(region, voice))


def destination(deviation: Deviation, voice: Voice) -> Inline:
    """Such as: p1 just below p2."""
    variable, point, side, *_ = deviation
    if not side:
        return equals(variable, point, voice)
    return (letter(variable), " just above " if side > 0 else " just below ", shown(point, voice))


def as_typed(amount: Formula, voice: Voice) -> n.Expression:
    assert isinstance(voice.game, ContinuousGame)
    return typed_form(amount, voice.game) or expression(amount, voice)

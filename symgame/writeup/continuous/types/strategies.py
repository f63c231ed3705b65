"""Strategies that depend on a type, in words and as expressions."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress

from symgame.algebra import ONE, ZERO, Formula, Kind, Region, Signs, Undecided, Variable, simplify, union, without
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.subject import solving_for
from symgame.algebra.writing.tidy import added
from symgame.calculus.distributions import expected, supports
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.integration import Piece, joined_pieces, region_depends_on
from symgame.calculus.signs import holds, possible, with_values
from symgame.model.continuous.profiles import Profile, Rule
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, Move, Node, Pick, Split, Type, nodes_from
from symgame.model.family import Family
from symgame.render.document import Inline, Math, joined
from symgame.solve.continuous.types.equilibria import Strategies
from symgame.solve.continuous.types.shapes import Pattern, Strategy
from symgame.writeup.continuous.actions import action, drawn_as
from symgame.writeup.continuous.rules import rule_words
from symgame.writeup.narration.names import action as label_words
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import written


def cut_off_words(choice: Choice, rule: Rule, cuts: Sequence[Formula], given: Region) -> Inline:
    """Such as: give if c < 1/2, else keep."""
    *cases, last = _cut_off_cases(choice, rule, cuts, given)
    return (joined(cases), ", else ", last) if cases else ("always ", last)


def playing(choice: Choice, rule: Rule, cuts: Sequence[Formula], given: Region) -> Inline:
    """Such as: always plays keep; or plays give if c < 1/2, and keep otherwise."""
    *lower, last = _cut_off_cases(choice, rule, cuts, given)
    return ("plays ", joined(lower), ", and ", last, " otherwise") if lower else ("always plays ", last)


def _cut_off_cases(choice: Choice, rule: Rule, cuts: Sequence[Formula], given: Region) -> list[Inline]:
    made = (action(choice, label, given) for _, label in rule)
    *lower, last = (label_words(each.text) if isinstance(each, n.Label) else Math(each) for each in made)
    own = n.Letter(min(choice.seen).name)
    return [
        *((label, " if ", Math(n.relation(own, "<", written(cut, given)))) for label, cut in zip(lower, cuts)),
        last,
    ]


def line_in_types(line: Formula, choice: Choice, given: Region) -> n.Expression:
    """As its value at zero and a term for each type, such as 1/12 + 2v/3."""
    types = sorted(choice.seen)
    terms = [written(start, given)] if (start := substitute(line, dict.fromkeys(types, ZERO))) else []
    for own in (own for own in types if depends_on(line, [own])):
        slope = derivative(line, own)
        is_unknown = any(letter.kind is Kind.FREE for letter in slope.letters) and slope.size == 1
        term = n.Product((written(slope), n.Letter(own.name))) if is_unknown else written(slope * Formula(own), given)
        terms.append(term)
    return added(terms) if terms else written(line)


def clipped_line(rule: Rule, choice: Choice, given: Region) -> n.Expression:
    """The first case is the line, and any other is an end at which it is cut off."""
    (inside, line), *ends = rule
    reached = [(when, end) for when, end in ends if possible(with_values(when, {}) & given).cells]
    if len(reached) == 1 and not possible(with_values(inside, {}) & given).cells:
        return written(reached[0][1], given)
    whole = line_in_types(line, choice, given)
    for when, end in reached:
        is_below = not possible(when & given & holds(line - end, Signs.GT)).cells
        whole = n.Call("max" if is_below else "min", (written(end, given), whole))
    return whole


def strategy_words(strategy: Strategy, given: Region) -> Inline:
    shape = strategy.shape
    if shape.pattern is Pattern.CUT_OFFS:
        return cut_off_words(shape.choice, shape.rule, [strategy.values[cut] for cut in shape.unknowns], given)
    return Math(clipped_line(strategy.rule, shape.choice, given))


def by_type(game: ContinuousGame) -> AbstractContextManager[None]:
    """Within it, a condition is written as a bound on a type."""
    return solving_for(tuple(draw.variable.name for draw in game.draws))


def rule_in_words(choice: Choice, rule: Rule, given: Region, game: ContinuousGame) -> Inline:
    with by_type(game):
        return rule_words(choice, [Family(when, (), {choice: (value,)}, ()) for when, value in rule], given)


def on_the_path(family: Family[Choice], answer: Strategies, asked: Collection[Formula]) -> Iterator[Inline]:
    """Which types make an informed mover's first choice, or meet the one condition in the payoffs, and how often.

    A chance that is `asked` for later is left out.
    """
    game, profile = answer.game, answer.profile(family)
    given = game.domain & family.when
    inside, events = given & supports(game.draws), dict[Inline, list[Region]]()
    for choice, drawn, when, value in _path(game.root, profile, inside, (), {}):
        if answer.short and choice in answer.short.rules and choice.labels and not value and not drawn:
            made = (mover_name(choice, game), " then plays ", label_words(choice.labels[0]))
            events.setdefault(made, []).append(when)
    splits = [node for node in nodes_from(game.root) if isinstance(node, Split)]
    if answer.stages and len(splits) == 1 and len(splits[0].regions) == 2 and not any(c.labels for c in game.choices):
        rules = {choice.variable: profile.get(choice, ()) for choice in game.choices}
        if all(len(rule) == 1 for rule in rules.values()):
            case = with_values(splits[0].regions[0], {letter: rule[0][1] for letter, rule in rules.items()})
            events["Then ", Math(condition(splits[0].regions[0], game.domain))] = [case & inside]
    for event, regions in events.items():
        when = simplify(union(regions), inside)
        with suppress(Undecided):
            pieces = [Piece(when, (ONE,)), Piece(without(Region.EVERYWHERE, when), (ZERO,))]
            (_, (chance,)), *others = joined_pieces(expected(pieces, game.draws, given))
            if not others and chance not in (ZERO, ONE, *asked) and len(when.cells) == 1:
                with by_type(game):
                    types = Math(condition(when, inside))
                yield (event, " if ", types, ", which has probability ", Math(written(chance, given)), ".")


def mover_name(choice: Choice, game: ContinuousGame) -> str:
    """With what the mover has seen, unless the actions tell the choice from the player's others."""
    player = game.players[choice.player]
    twins = [other for other in namesakes(choice, game.choices) if other.labels == choice.labels]
    return f"{player} ({choice.knowledge})" if twins else player


def namesakes(choice: Choice, choices: Iterable[Choice]) -> list[Choice]:
    return [
        other for other in choices if other != choice and (other.player, other.name) == (choice.player, choice.name)
    ]


def actions_of(family: Family[Choice], answer: Strategies) -> dict[str, n.Expression | None]:
    """What is played on the path under each name, as a formula in nature's draws. None if the move is never made."""
    game = answer.game
    inside = game.domain & family.when & supports(game.draws)
    cases: dict[str, dict[tuple[n.Expression, tuple[Type, ...]], list[Region]]] = {c.name: {} for c in game.choices}
    for choice, drawn, when, value in _path(game.root, answer.profile(family), inside, (), {}):
        cases[choice.name].setdefault((action(choice, value, inside), drawn), []).append(when)
    found: dict[str, n.Expression | None] = {}
    for name, ways in cases.items():
        values = [value for value, _ in ways]
        found[name] = next(iter(values), None)
        if len(set(values)) > 1:
            found[name] = n.Piecewise(
                tuple(
                    (value, n.all_of([*map(drawn_as, drawn), condition(simplify(union(regions), inside), inside)]))
                    for (value, drawn), regions in ways.items()
                )
            )
    return found


def _path(
    node: Node, profile: Profile, when: Region, drawn: tuple[Type, ...], values: Mapping[Variable, Formula]
) -> Iterator[tuple[Choice, tuple[Type, ...], Region, Formula]]:
    match node:
        case Draw(types, _, children):
            for kind, child in zip(types, children):
                yield from _path(child, profile, when, (*drawn, kind), values)
        case Split(regions, children):
            for region, child in zip(regions, children):
                if (part := possible(when & with_values(region, values))).cells:
                    yield from _path(child, profile, part, drawn, values)
        case Pick(choice) | Move(choice):
            for case, general in profile.get(choice, ()):
                if (
                    part := possible(when & (with_values(case, values) if region_depends_on(case, values) else case))
                ).cells:
                    value = substitute(general, values)
                    yield choice, drawn, part, value
                    child = node.children[int(value.number or 0) if choice.labels else 0]
                    yield from _path(child, profile, part, drawn, {**values, choice.variable: value})

"""The answer of `solve` for a game with continuous types: a row for each equilibrium, and what was looked for."""

from collections.abc import Iterator, Sequence

from symgame.algebra import Region, Undecided, simplify, without
from symgame.algebra.generic import generic_part
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.calculus.distributions import supports
from symgame.calculus.signs import possible
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.render.document import Block, Blocks, Document, Grid, Heading, Inline, Lines, Math, Paragraph
from symgame.solve.answers import Selection
from symgame.solve.continuous.histories import ranges
from symgame.solve.continuous.induction import existence
from symgame.solve.continuous.types.equilibria import Strategies, has_stages
from symgame.solve.continuous.types.shapes import Pattern
from symgame.working.continuous.types.talk import is_cheap_talk
from symgame.writeup.columns import FamilyColumn, family_grid, payoff_columns, report_columns, where_columns
from symgame.writeup.continuous.histories import value_words
from symgame.writeup.continuous.later_moves import later_blocks
from symgame.writeup.continuous.rows import NOT_MADE, family_row
from symgame.writeup.continuous.rules import rule
from symgame.writeup.continuous.types.strategies import actions_of, mover_name, namesakes, rule_in_words, strategy_words
from symgame.writeup.json import Json, completeness_json, game_json
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math, written
from symgame.writeup.title import answer_document, equilibria_heading, incomplete

BY_CONDITIONS = "(constant, or from first-order conditions)"
NOT_RULED_OUT = {
    Pattern.CUT_OFFS: "We have considered only strategies in which each action is taken by one interval of types. "
    "Other equilibria are not ruled out.",
    Pattern.LINEAR: "We have considered only constant strategies, and linear ones that solve a first-order condition "
    "or follow an end of the range of choices. Other equilibria are not ruled out.",
}
RULED_OUT = {
    Pattern.CUT_OFFS: "Every best reply is a cut-off rule, so there are no other pure equilibria.",
    Pattern.CLIPPED: "Every best reply is linear in the type, up to its bounds, so there are no other pure equilibria.",
}
OFF_THE_PATH = (
    f"A move marked {NOT_MADE} is off the path. There the player replies to a belief under which nobody wants to "
    "deviate."
)
UNUSED_MESSAGE = (
    f"A move marked {NOT_MADE} is off the path. Let the belief and the reply there be those after a message that is "
    "sent, so that no type gains by deviating."
)


def concept_name(game: ContinuousGame) -> str:
    return "perfect Bayesian" if has_stages(game) else "Bayes-Nash"


def _patterns(answer: Strategies) -> set[Pattern]:
    return {search.pattern for stage in answer.stages for search in stage.searches}


def scope(answer: Strategies) -> str:
    """Which equilibria were looked for."""
    words = [
        "symmetric" if answer.question.symmetric else "",
        "linear" if Pattern.LINEAR in answer.narrowed else "",
        "cut-off" if Pattern.CUT_OFFS in answer.narrowed else "",
    ]
    return " ".join(["pure", *filter(None, words)])


def heading(answer: Strategies) -> str:
    is_one = answer.question.selection is Selection.ONE
    words = [
        "one" if is_one else "",
        "pure" if not answer.narrowed else "linear" if Pattern.LINEAR in answer.narrowed else "",
        "symmetric" if answer.question.symmetric else "",
        concept_name(answer.game),
        "equilibrium" if is_one else "equilibria",
        BY_CONDITIONS if Pattern.LINEAR in answer.narrowed else "",
        "in cut-offs" if Pattern.CUT_OFFS in answer.narrowed else "",
        "for each value of the parameters" if is_one and answer.game.parameters else "",
        "for generic values of the parameters" if answer.omits_knife_edges and not is_one else "",
    ]
    return equilibria_heading(words, answer.missing)


def equilibria_document(answer: Strategies) -> Document:
    return answer_document(answer.game, (Heading(heading(answer)), *equilibria_blocks(answer)))


def equilibria_blocks(answer: Strategies) -> Blocks:
    table = (_grid(answer.families, answer.game.domain, answer),) if answer.families else ()
    return (*table, *remarks(answer))


def remarks(answer: Strategies) -> Blocks:
    """What follows the list of equilibria: play off the path, and how far the list is complete."""
    blocks = [*_off_the_path(answer.families, answer.game.domain, answer)]
    blocks += [block for block in _later_moves(answer) if block not in blocks]
    blocks += _absence(answer)
    if answer.narrowed:
        blocks += [Paragraph(NOT_RULED_OUT[pattern]) for pattern in answer.narrowed]
    elif not _is_partial(answer):
        blocks += [Paragraph(text) for pattern, text in RULED_OUT.items() if pattern in _patterns(answer)]
    return (*blocks, *incomplete(answer.missing))


def _off_the_path(families: Sequence[Family[Choice]], given: Region, answer: Strategies) -> Iterator[Block]:
    if any(NOT_MADE in column.cells for column in play_columns(families, given, answer)):
        yield Paragraph(UNUSED_MESSAGE if is_cheap_talk(answer.game.root) else OFF_THE_PATH)


def _is_partial(answer: Strategies) -> bool:
    question = answer.question
    return bool(answer.missing or question.symmetric or answer.omits_knife_edges or question.selection is Selection.ONE)


def _absence(answer: Strategies) -> Blocks:
    domain = answer.game.domain
    try:
        gap = simplify(possible(without(domain, existence(answer.families))), domain)
    except Undecided:
        return ()
    gap = generic_part(gap, domain) if answer.omits_knife_edges else gap
    if answer.missing or not gap.cells:
        return ()
    return (
        Paragraph(
            (
                "There is none of this kind" if answer.narrowed else "There is none",
                (" for ", math(gap, domain)) if answer.families else "",
                ".",
            )
        ),
    )


def _grid(families: Sequence[Family[Choice]], given: Region, answer: Strategies) -> Grid:
    rows = [family_row(family, given) for family in families]
    paid = [*payoff_columns(rows, answer.game), *report_columns(rows, answer.game)] if families[0].payoffs else []
    return family_grid(rows, [*play_columns(families, given, answer), *where_columns(rows), *paid])


def play_columns(families: Sequence[Family[Choice]], given: Region, answer: Strategies) -> list[FamilyColumn]:
    game, informed = answer.game, answer.short.rules if answer.short else {}

    def cell(choice: Choice, family: Family[Choice]) -> Inline:
        if strategy := answer.strategies(family).get(choice):
            return strategy_words(strategy, given & family.when & supports(game.draws))
        return value_words(choice, family.play[choice][0], given & family.when) if choice in family.play else NOT_MADE

    def header(choice: Choice) -> Inline:
        if namesakes(choice, (other for other in game.choices if other not in informed)):
            return (choice.name if choice.labels else Math(n.Letter(choice.name)), f", {choice.knowledge}")
        is_only = sum(other.player == choice.player for other in game.choices) == 1
        return (
            (game.players[choice.player] if is_only else choice.name) if choice.labels else Math(n.Letter(choice.name))
        )

    columns = (FamilyColumn("", header(c), tuple(cell(c, family) for family in families)) for c in game.choices)
    return [column for column in columns if set(column.cells) != {NOT_MADE}]


def informed_rules(answer: Strategies) -> Iterator[tuple[Choice, list[Family[Choice]], Region]]:
    """Each with the values of the letters that it may use."""
    game = answer.game
    for choice, cases in sorted(answer.short.rules.items()) if answer.short else ():
        families = [Family(when, (), {choice: (value,)}, ()) for when, value in cases]
        yield choice, families, ranges(game, (earlier for earlier in game.choices if earlier.variable in choice.seen))


def _later_moves(answer: Strategies) -> Iterator[Block]:
    game, rules = answer.game, answer.short.rules if answer.short else {}

    def strategy_of(choice: Choice) -> str:
        has_moved = any(each.player == choice.player and each not in rules and each < choice for each in game.choices)
        return f"The {'later strategy' if has_moved else 'strategy'} of {mover_name(choice, game)} is: "

    lines = [
        (
            strategy_of(choice),
            rule_in_words(choice, rules[choice], given, game),
            ".",
        )
        for choice, _, given in informed_rules(answer)
    ]
    yield from later_blocks(answer.courses)
    for stage in answer.stages:
        if answer.short and stage.setting.root is not answer.short.root and stage.found:
            families = [Family(simplify(f.when, stage.setting.given), f.free, f.play, ()) for f in stage.found]
            yield Heading("Play by type, after any history", 2)
            yield _grid(families, stage.setting.given, answer)
            yield from _off_the_path(families, stage.setting.given, answer)
    if lines:
        yield Lines(tuple(lines))


def equilibria_json(answer: Strategies) -> Json:
    game = answer.game
    rules = [
        {"player": game.players[c.player], "name": c.name, "rule": (whole := rule(c, ways, given)) and python(whole)}
        for c, ways, given in informed_rules(answer)
    ]
    return {
        **game_json(game),
        "concept": answer.question.concept.value,
        "scope": scope(answer),
        "others_ruled_out": not (answer.narrowed or _is_partial(answer)),
        **({"selection": "one"} if answer.question.selection is Selection.ONE else {}),
        **({"generic": True} if answer.question.generic else {}),
        **completeness_json(answer.missing),
        "equilibria": [_family_json(family, answer) for family in answer.families],
        **({"rules": rules} if rules else {}),
    }


def _family_json(family: Family[Choice], answer: Strategies) -> Json:
    game = answer.game
    inside = game.domain & family.when
    reports = {name: python(written(value, inside)) for name, value in zip(game.reports, family.reports)}
    return {
        "free": [variable.name for variable in family.free],
        "when": python(condition(family.when, game.domain)),
        "actions": {name: value and python(value) for name, value in actions_of(family, answer).items()},
        "payoffs": {name: python(written(value, inside)) for name, value in zip(game.players, family.payoffs)},
        **({"reports": reports} if reports else {}),
    }

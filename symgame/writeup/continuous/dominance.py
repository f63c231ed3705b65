"""The answer of `dominance` for a game with intervals, as a document and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from symgame.algebra import Formula, Region
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.render.document import Block, Document, Grid, Heading, Inline, Lines, Math, Paragraph, Strong, listed
from symgame.solve.continuous.dominance import Dominance, Round, Shrinking
from symgame.solve.continuous.replies import Reply
from symgame.writeup.continuous.replies import as_one_formula
from symgame.writeup.continuous.rules import rule, rule_words
from symgame.writeup.json import Json, game_json
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math
from symgame.writeup.title import answer_document

WHY = (
    "A number above every best reply to what is left is strictly dominated by the highest of them, and a number below"
    " them all by the lowest. Each number between is a best reply, and stays. So the intervals shrink, and their ends"
    " converge to those of the widest intervals that a round leaves as they are."
)


def dominance_document(answer: Dominance) -> Document:
    game = answer.game
    shape = "cost is continuous, falls up to" if game.costs else "payoff is continuous, rises up to"
    blocks: list[Block] = [
        Heading("Iterated strict dominance"),
        Paragraph(f"Each {shape} one best reply, and {'rises' if game.costs else 'falls'} after it:"),
        Lines(tuple(_reply(reply, answer) for reply in answer.replies)),
        Paragraph(WHY),
    ]
    for case in answer.cases:
        if case.when != Region.EVERYWHERE:
            blocks.append(Heading(("If ", math(case.when, game.domain)), 2))
        blocks += _case(case, game)
    return answer_document(game, blocks)


def _reply(reply: Reply, answer: Dominance) -> Inline:
    choice = reply.choices[0]
    trends = [
        (f"never {verb} with ", listed(others, "or"))
        for verb, slope in (("rises", -1), ("falls", 1))
        if (others := [math(Formula(c.variable)) for c, own in answer.slopes[choice].items() if own == slope])
    ]
    formula = as_one_formula(reply) or rule_words(choice, reply.families, reply.given)
    return (f"{answer.game.players[reply.player]}: ", formula, (", which ", listed(trends)) if trends else "")


def intervals(cases: Round, choices: Sequence[Choice], given: Region) -> dict[Choice, list[n.Expression | None]]:
    """The lower and upper end for each pick, as one formula for all the cases. None is infinite."""

    def end(choice: Choice, side: int) -> n.Expression | None:
        values = ((when, ends[choice, side]) for when, ends in cases)
        return rule(choice, [Family(when, (), {choice: (x,)}, ()) for when, x in values if x is not None], given)

    return {choice: [end(choice, -1), end(choice, 1)] for choice in choices}


def _left(choice: Choice, low: n.Expression | None, high: n.Expression | None) -> Inline:
    letter = n.Letter(choice.variable.name)
    if low is not None and low == high:
        return Math(n.relation(letter, "=", low))
    return Math(n.Within(letter, low or n.Negative(n.Infinity()), high or n.Infinity(), bool(low), bool(high)))


def _case(case: Shrinking, game: ContinuousGame) -> Iterator[Block]:
    choices, given = game.choices, game.domain & case.when
    limit = intervals([(given, case.limit)], choices, given)
    rounds = (intervals(cases, choices, given) for cases in case.rounds)
    shown = list(takewhile(lambda ends: not any(isinstance(x, n.Piecewise) for x in chain(*ends.values())), rounds))

    def row(name: str, ends: dict[Choice, list[n.Expression | None]]) -> tuple[Inline, ...]:
        return (name, *(_left(choice, *ends[choice]) for choice in choices))

    rows = [row(str(number) if number else "start", ends) for number, ends in enumerate(shown)]
    if shown[-1] != limit:
        rows += [("…", *("" for _ in choices)), row("limit", limit)]
    yield Grid(("Round", *(game.players[choice.player] for choice in choices)), tuple(rows))
    if all(case.limit[choice, 1] is not None and case.limit[choice, -1] == case.limit[choice, 1] for choice in choices):
        survivor = listed(row("", limit)[1:])
        yield Paragraph((Strong(("Only ", survivor, " survive" if choices[1:] else " survives")), "."))
    else:
        yield Paragraph(Strong("Whole intervals survive, so dominance does not solve the game."))


def dominance_json(answer: Dominance) -> Json:
    game = answer.game

    def spelt(cases: Round, when: Region) -> Json:
        found = intervals(cases, game.choices, game.domain & when)
        return {choice.variable.name: [end and python(end) for end in ends] for choice, ends in found.items()}

    return {
        **game_json(game),
        "cases": [
            {
                "when": python(condition(case.when, game.domain)),
                "rounds": [spelt(cases, case.when) for cases in case.rounds[1:]],
                "survivors": spelt([(case.when, case.limit)], case.when),
            }
            for case in answer.cases
        ],
    }

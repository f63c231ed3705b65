"""The words for the working of a stationary equilibrium: letters for the values, and their equations."""

from collections.abc import Iterator, Sequence

from symgame.algebra import Formula, Region, Signs
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on, substitute
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Inline,
    Math,
    Paragraph,
    Strong,
    equivalences,
    joined,
    listed,
)
from symgame.solve.repeated.endless import Endless, line_of
from symgame.working.claims import Rearrangement, Relation
from symgame.working.repeated.value_equations import Derived, Indifference, Letters, Substitution
from symgame.writeup.repeated.endless import state_name
from symgame.writeup.repeated.line_words import LineWords, plain_words
from symgame.writeup.repeated.sums import plus, scaled


def _region(region: Region, game: RepeatedGame) -> Math:
    return Math(plain_words(game).statement(region, game.domain))


def letters_paragraph(letters: Letters, game: RepeatedGame) -> Paragraph:
    count = 1 if game.zero_sum else None
    meanings = (
        (listed(map(plain_words(game).inline, own[:count])), f" with {game.label(state)}" if game.state_names else "")
        for state, own in letters.items()
    )
    whose = game.players[0] if game.zero_sum else listed(game.players)
    return Paragraph(
        (
            "We look for stationary equilibria, in which play ",
            "depends only on the state" if game.state_names else "is the same in every round",
            ". Write the discounted payoffs that ",
            (
                whose,
                " can expect from the start of a round as ",
                joined(meanings, "; as " if len(letters) > 2 else ", and as "),
            ),
            ". By the one-shot deviation principle, such play is subgame perfect if and only if it is an equilibrium "
            "of the stage game once the discounted value of the next round is added.",
        )
    )


def _mixing(lead: Inline, steps: Sequence[Indifference], game: RepeatedGame) -> Iterator[Block]:
    words = plain_words(game)
    chances = (
        (f"{game.players[1 - x.player]} plays ", x.action, " with probability ", Math(n.Letter(x.letter.name)))
        for x in reversed(steps)
    )
    yield Paragraph((lead, listed(chances), ". Each must be indifferent between their actions:"))
    lines = []
    for step in steps:
        sides = (
            plus(*(scaled(words.expression(t.payoff), words.expression(t.chances[0])) for t in x.terms))
            for x in step.sides
        )
        solved = words.relation(Relation(Formula(step.letter), Signs.EQ, step.chance))
        lines.append(
            AlgebraLine((joined(map(Math, sides), " = "), "  ⇔  ", solved), reason=f"for {game.players[step.player]}")
        )
    yield Algebra(tuple(lines))


def value_blocks(derived: Derived, earlier: Sequence[Derived], answer: Endless) -> Iterator[Block]:
    game, step, family = answer.game, derived.step, answer.families[derived.number]
    where = "" if family.when == Region.EVERYWHERE else (" for ", _region(family.when, game))
    if same := next((x for x in earlier if _plays(x) == _plays(derived)), None):
        again = f" The equations of equilibrium {same.number + 1} have another solution, which meets the conditions"
        yield Paragraph((Strong(f"Equilibrium {derived.number + 1}."), again, where, ":"))
        yield from _solution(derived, game)
        return
    parts: list[Inline] = [Strong(f"Equilibrium {derived.number + 1}.")] if len(answer.families) > 1 else []
    for state, family in derived.rounds.items():
        words = LineWords(game, line_of(family, state, game))
        lead = f"With {state_name(state, game)}, suppose " if game.state_names else "Suppose "
        if mixing := derived.indifferences[state]:
            yield from _mixing(joined([*parts, lead], " "), mixing, game)
            parts = (
                [("These are probabilities if ", _region(family.when, game), ".")]
                if family.when != Region.EVERYWHERE
                else []
            )
        elif words.line.play and family.when == Region.EVERYWHERE:
            parts.append((lead, words.plays(), ". Nobody gains by deviating from that."))
        elif words.line.play:
            parts.append((lead, words.plays(), ". Nobody gains by deviating if ", _region(family.when, game), "."))
    equations = list(map(plain_words(game).relation, step.equations))
    if step.values == step.equations and not derived.alike:
        mixes = any(derived.indifferences.values())
        gives = "A player who mixes gets what either action pays, which gives " if mixes else "This play gives "
        yield Paragraph((joined([*parts, gives], " "), listed(equations), ", and then the conditions hold", where, "."))
        yield from _chances(derived, game)
        return
    whose = f"{game.players[0]}'s values" if derived.alike else "The values"
    yield Paragraph(joined([*parts, f"{whose} must be what this play pays:"], " "))
    letters = [value.left.variables[0] for value in step.values]
    if not derived.alike and all(
        each.right.is_polynomial and each.right.degree(own) <= 1 and not depends_on(each.right, {*letters} - {own})
        for own, each in zip(letters, step.equations)
    ):
        solved = (dict.fromkeys([each, plain_words(game).relation(x)]) for each, x in zip(equations, step.values))
        yield Algebra(tuple(AlgebraLine(joined(chain, "  ⇔  ")) for chain in solved))
        yield Paragraph(("With these values the conditions hold", where, "."))
        yield from _chances(derived, game)
        return
    yield Algebra(tuple(map(AlgebraLine, equations)))
    if lines := _elimination_lines(step.working, game):
        yield Paragraph("Solve for one value at a time:" if step.equations[1:] else "That is,")
        yield Algebra(tuple(lines))
    yield Paragraph(("This solution meets the conditions", where, ":"))
    yield from _solution(derived, game)


def _plays(derived: Derived) -> list[object]:
    return [(family.play, family.payoffs) for family in derived.rounds.values()]


def _solution(derived: Derived, game: RepeatedGame) -> Iterator[Block]:
    words, copies = plain_words(game), {first: Formula(second) for second, first in derived.alike.items()}
    sides = ([value.left, *([copies[value.left]] if copies else []), value.right] for value in derived.step.values)
    yield Algebra(tuple(AlgebraLine(joined(map(words.inline, each), " = ")) for each in sides))
    yield from _chances(derived, game)


def _chances(derived: Derived, game: RepeatedGame) -> Iterator[Block]:
    """The probabilities of a round's mixes, once the values are known."""
    values = {value.left.variables[0]: value.right for value in derived.step.values}
    values |= {second: substitute(first, values) for second, first in derived.alike.items()}
    for state, steps in derived.indifferences.items():
        solved = (Relation(Formula(x.letter), Signs.EQ, substitute(x.chance, values)) for x in reversed(steps))
        if steps:
            lead = f"So with {state_name(state, game)}, " if game.state_names else "So "
            yield Paragraph((lead, listed(map(plain_words(game).relation, solved)), "."))


def _elimination_lines(working: Sequence[Substitution | Rearrangement], game: RepeatedGame) -> list[AlgebraLine]:
    written, lines = plain_words(game).relation, list[AlgebraLine]()
    for before, each in zip([None, *working], working):
        if isinstance(each, Substitution):
            lines.append(AlgebraLine(written(each.result), reason=("putting in ", Math(n.Letter(each.letter.name)))))
        else:
            is_continued = isinstance(before, Substitution) and before.result == each.lines[0]
            lines += equivalences(map(written, each.lines)).lines[1 if is_continued else 0 :]
    return lines

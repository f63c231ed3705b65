"""The words for the working of an endless game: geometric sums, the equations for the values, and each deterrence."""

from collections.abc import Iterator, Sequence

from symgame.algebra import ONE, Formula, Region, Signs
from symgame.algebra.generic import is_on_knife_edge
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Emphasis,
    Inline,
    Math,
    Paragraph,
    Strong,
    joined,
    listed,
)
from symgame.solve.repeated.endless import Endless, line_of
from symgame.solve.repeated.triggers import Trigger
from symgame.working.claims import Rearrangement, Relation
from symgame.working.repeated.trigger_incentives import Deterrence
from symgame.working.repeated.value_equations import Derived, Letters, Substitution
from symgame.writeup.repeated.endless import plays, state_name, trigger_words
from symgame.writeup.repeated.line_words import LineWords, plain_words


def _relation(relation: Relation, game: RepeatedGame) -> Math:
    written = plain_words(game).expression
    return Math(n.relation(written(relation.left), SIGNS[relation.signs], written(relation.right)))


def _region(region: Region, game: RepeatedGame) -> Math:
    return Math(plain_words(game).statement(region, game.domain))


def _times(factor: n.Expression, amount: n.Expression) -> n.Expression:
    if isinstance(amount, n.Negative):
        return n.Negative(_times(factor, amount.operand))
    if amount == n.Number(1):
        return factor
    if isinstance(amount, n.Quotient):
        return n.Quotient(_times(factor, amount.top), amount.bottom)
    parts = amount.factors if isinstance(amount, n.Product) else (amount,)
    leads = isinstance(parts[0], n.Number)
    return n.Product((*parts[:leads], factor, *parts[leads:]))


def sums_and_averages(game: RepeatedGame) -> Iterator[Block]:
    is_shared = len(set(game.discounts)) == 1
    d = plain_words(game).expression(game.discounts[0]) if is_shared else n.Letter("δ")
    u = n.Letter(next(name for name in ("u", "w", "g", "u_0") if name not in game.letters))
    rest = n.Sum((n.Number(1), n.Negative(d)))
    terms = n.Sum((u, n.Product((d, u)), n.Product((n.Power(d, 2), u))))
    whose: Inline = "" if is_shared else (" to a player whose discount is ", Math(d))
    yield Paragraph(("If every round pays ", Math(u), whose, ", the ", Emphasis("discounted sum"), " is geometric:"))
    yield Algebra((AlgebraLine((Math(terms), " + … = ", Math(n.Quotient(u, rest)))),))
    yield Paragraph(
        (
            "A sum times ",
            Math(rest),
            " is the ",
            Emphasis("average per round"),
            ", here ",
            Math(u),
            ". We may compare either sums or averages.",
        )
    )


def letters_paragraph(letters: Letters, game: RepeatedGame) -> Paragraph:
    count = 1 if game.zero_sum else None
    meanings = (
        (listed(map(plain_words(game).inline, own[:count])), f" with {game.label(state)}" if game.state_names else "")
        for state, own in letters.items()
    )
    whose = game.players[0] if game.zero_sum else "each player"
    return Paragraph(
        (
            f"Write the discounted sum that {whose} expects from the start of a round as ",
            joined(meanings, ", and as "),
            ". Stationary play is subgame perfect if and only if it is an equilibrium of each round once the "
            "discounted value of the next state is added, and each value is what its round then pays.",
        )
    )


def value_blocks(derived: Derived, answer: Endless) -> Iterator[Block]:
    game, step = answer.game, derived.step
    parts: list[Inline] = [Strong(f"Equilibrium {derived.number + 1}.")] if len(answer.families) > 1 else []
    for state, family in derived.rounds.items():
        words = LineWords(game, line_of(family, state, game))
        lead = f"With {state_name(state, game)}, " if game.state_names else ""
        condition = "" if family.when == Region.EVERYWHERE else (" if ", _region(family.when, game))
        if words.line.play:
            parts.append((lead, plays(words), ". That is an equilibrium of the round", condition, "."))
    yield Paragraph(joined([*parts, "The values must then be what the play pays:"], " "))
    yield Algebra(tuple(AlgebraLine(_relation(equation, game)) for equation in step.equations))
    lines: list[AlgebraLine] = []
    for each in step.working:
        if isinstance(each, Substitution):
            put = ("putting in ", Math(n.Letter(each.letter.name)))
            lines.append(AlgebraLine(_relation(each.result, game), reason=put))
        else:
            lines += _chain(each, game)[1:] if lines else _chain(each, game)
    if lines:
        yield Paragraph("Solve for one value at a time:")
        yield Algebra(tuple(lines))
    family = answer.families[derived.number]
    where = "" if family.when == Region.EVERYWHERE else (" for ", _region(family.when, game))
    if step.values == step.equations:
        yield Paragraph(("These values meet the conditions", where, "."))
        return
    yield Paragraph(("These values solve the equations, and meet the conditions", where, ":"))
    yield Algebra(tuple(AlgebraLine(_relation(value, game)) for value in step.values))


def _chain(chain: Rearrangement, game: RepeatedGame) -> list[AlgebraLine]:
    return [AlgebraLine(_relation(line, game), "⇔" if i else "") for i, line in enumerate(chain.lines)]


def trigger_working(trigger: Trigger, steps: Sequence[Deterrence], game: RepeatedGame) -> Iterator[Block]:
    outcome, threat = trigger_words(trigger, game)
    yield Paragraph(
        (
            Strong(("The outcome ", outcome.profile(), ", with the threat ", threat.profile(), ".")),
            " A round pays ",
            outcome.vector(outcome.line.payoffs[: len(game.deciders)]),
            " under the first, and ",
            threat.vector(threat.line.payoffs[: len(game.deciders)]),
            " under the second.",
        )
    )
    telling = [s for s in steps if s.chain.result != Region.EVERYWHERE or not is_on_knife_edge(s.case)]
    for step in telling or steps:
        yield from _deterrence(step, game)


def _deterrence(step: Deterrence, game: RepeatedGame) -> Iterator[Block]:
    words = plain_words(game)
    d, rest = words.expression(step.discount), words.expression(1 - step.discount)
    sign = SIGNS[Signs.LE if game.costs else Signs.GE]

    def added(*terms: tuple[Formula, n.Expression]) -> n.Expression:
        """Without those whose amount is zero."""
        return n.sum_of([term for amount, term in terms if amount] or [n.Number(0)])

    def worked_out(now: Formula, later: Formula, scale: Formula) -> n.Expression:
        """A discount that is a number is multiplied in."""
        terms = [now] if now == later else [(1 - step.discount) * now, step.discount * later]
        return added(*((term, words.expression(term * scale)) for term in terms))

    def as_sum(now: Formula, later: Formula) -> n.Expression:
        if step.discount.is_constant:
            return worked_out(now, later, 1 / (1 - step.discount))
        if now == later:
            return added((now, _over(words.expression(now), rest)))
        return added((now, words.expression(now)), (later, _over(_times(d, words.expression(later)), rest)))

    def as_average(now: Formula, later: Formula) -> n.Expression:
        if now == later or step.discount.is_constant:
            return worked_out(now, later, ONE)
        return added((now, _times(rest, words.expression(now))), (later, _times(d, words.expression(later))))

    who = (listed(step.players, "or"), f" ({step.knowing})" if step.knowing else "")
    lead = "For " if step.case == Region.EVERYWHERE else ("If ", _region(step.case, game), ": for ")
    change: Inline = "a deviation can get, or come close to, at best "
    if step.action is not None:
        change = (
            "the best deviation, to ",
            words.inline(step.action),
            ", makes the round ",
            "cost " if game.costs else "pay ",
        )
    sequel = ", and the threat follows. Keeping to the outcome must be no worse:"
    yield Paragraph((lead, who, ", ", change, words.inline(step.best), sequel))
    sides = (step.kept, step.agreed), (step.best, step.threatened)
    lines = [
        AlgebraLine(Math(n.relation(as_sum(*sides[0]), sign, as_sum(*sides[1]))), reason="discounted sums"),
        AlgebraLine(Math(n.relation(as_average(*sides[0]), sign, as_average(*sides[1]))), "⇔", "averages per round"),
        *_chain(step.chain, game)[1:],
    ]
    yield Algebra(tuple(lines))
    if step.supposing != Region.EVERYWHERE:
        yield Paragraph(("From the third line on, we take ", _region(step.supposing, game), ", where patience helps."))
    elif step.chain.result == Region.EVERYWHERE:
        yield Paragraph("That always holds." if game.parameters else "That holds.")
    if step.mirrors:
        others = (
            ("for ", listed(players), " with ", listed(words.inline(Formula(pick)) for pick in pair), " exchanged")
            for players, pair in step.mirrors
        )
        yield Paragraph(("The same holds ", joined(others, ", and "), "."))


def _over(top: n.Expression, bottom: n.Expression) -> n.Expression:
    if isinstance(top, n.Negative):
        return n.Negative(_over(top.operand, bottom))
    return n.Quotient(top.top, _times(bottom, top.bottom)) if isinstance(top, n.Quotient) else n.Quotient(top, bottom)

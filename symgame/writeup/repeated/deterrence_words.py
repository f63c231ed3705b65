"""One player's comparison under grim trigger, in words: keeping to the agreement against the best deviation."""

from collections.abc import Iterator

from symgame.algebra import ONE, Formula, Region, Signs
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Inline,
    Math,
    Paragraph,
    equivalences,
    joined,
    listed,
)
from symgame.working.claims import Relation
from symgame.working.repeated.trigger_incentives import Deterrence
from symgame.writeup.narration.names import action, place
from symgame.writeup.repeated.line_words import LineWords, plain_words
from symgame.writeup.repeated.sums import DOTS, ZERO, over, plus, powers, scaled, weighted


def deviation_words(step: Deterrence, rule: str | Formula | None, game: RepeatedGame) -> tuple[Inline, ...]:
    """`rule` is the best deviation before the agreed pick has been put in."""
    words, pays = plain_words(game, step.case), "costs" if game.costs else "pays"
    if step.action is None:
        pays = "costs as little as" if game.costs else "pays up to"
        said: Inline = (f"a deviation {pays} ", words.inline(step.best))
    else:
        move = action(step.action) if isinstance(step.action, str) else words.inline(step.action)
        if step.side:
            move, pays = (f"to go just {'below' if step.side < 0 else 'above'} ", move), f"{pays} almost"
        elif isinstance(step.action, Formula):
            reply = "to choose " if step.replies or game.stand_ins else "the one-shot best reply "
            move = (reply, "" if rule in (None, step.action) else (words.inline(rule or ""), " = "), move)
        said = ("the best deviation is ", move, f", which {pays} ", words.inline(step.best))
    return (_setting(step, game), "For ", _who(step, game), ", ", said, " instead of ", words.inline(step.kept), ".")


def _setting(step: Deterrence, game: RepeatedGame) -> Inline:
    """The case that the step is about, and what a deviation meets in its own round."""
    words = plain_words(game)
    case: Inline = (
        "" if step.case == Region.EVERYWHERE else ("Take ", Math(words.statement(step.case, game.domain)), ". ")
    )
    if step.knowing[0] in draws(game):
        case = ("Consider a round in which nature draws ", action(step.knowing[0]), ". ", case)
    if not step.replies:
        return case
    replies = (
        (game.players[each.player], " ", words.does(each) if each.mix else "replies as in the one-shot game")
        for each in step.replies
    )
    seen = ("A deviation by ", listed(step.players, "or"), " is seen at once, so in that very round ")
    return (case, seen, listed(dict.fromkeys(replies)), ". ")


def _who(step: Deterrence, game: RepeatedGame) -> Inline:
    """Those who are in the same position as the first."""
    knowing = step.knowing[0]
    players = [player for player, own in zip(step.players, step.knowing) if own == knowing]
    names: Inline = listed(players, "or")
    if len(players) == len(game.deciders) > 1:
        names = "either player" if len(players) == 2 else "each player"
    elif len(game.deciders) == 1 and game.stand_ins:
        names = f"each {players[0]}"
    return (names, (" ", place(knowing)) if knowing and knowing not in draws(game) else "")


def is_like(step: Deterrence, other: Deterrence) -> bool:
    """Whether two players compare the same amounts, though their actions or their discounts may differ."""
    amounts = {(x.knowing[0], x.side, x.case, x.kept, x.agreed, x.best, x.threatened) for x in (step, other)}
    return len(amounts) == 1 and all(x.chain and x.chain.result.variables and not x.replies for x in (step, other))


def in_the_same_way(step: Deterrence, game: RepeatedGame) -> Paragraph:
    assert step.chain
    move = (", whose best deviation is ", action(step.action)) if isinstance(step.action, str) else ""
    words, last = plain_words(game, step.chain.given), step.chain.lines[-1]
    result = words.relation(last) if last.right else Math(words.statement(step.chain.result, step.chain.given))
    return Paragraph(("The amounts are the same for ", _who(step, game), move, ". So we need ", result, "."))


def likewise(step: Deterrence, game: RepeatedGame) -> Iterator[Block]:
    others = [
        (player, (" if nature draws ", action(own)) if own in draws(game) else (" ", place(own)) if own else "")
        for player, own in zip(step.players, step.knowing)
        if own != step.knowing[0]
    ]
    if others:
        yield Paragraph(("The same comparison holds for ", listed(others), "."))


def draws(game: RepeatedGame) -> set[str]:
    ends = (ending for rules in game.rounds.values() for ending in rules.endings)
    return {move.label for ending in ends for move in ending.moves if move.player is None}


def deterrence_blocks(step: Deterrence, rule: str | Formula | None, game: RepeatedGame) -> Iterator[Block]:
    words = plain_words(game, step.chain.given if step.chain else step.case)
    if not step.discount and (step.chain is None or step.chain.result == Region.EVERYWHERE):
        both = (words.inline(step.kept), ", and a deviation at best ", words.inline(step.best))
        lead = (
            _setting(step, game),
            "For ",
            _who(step, game),
            ", only the current round counts. In it the agreement gives ",
        )
        yield Paragraph((lead, both, ". So there is no temptation."))
        return
    if step.chain is None or (step.kept, step.best) == (step.agreed, step.threatened):
        kept, left = _stream(step.kept, step.agreed, game), _stream(step.best, step.threatened, game)
        compared = ("For ", _who(step, game), ", the agreement gives ", kept, ", and a deviation at best ", left)
        then = ". So we need" if step.chain else ". So there is no temptation."
        yield Paragraph((_setting(step, game), compared, then))
        if step.chain:
            first, *rest = step.chain.lines
            yield Algebra((AlgebraLine(joined(map(words.relation, [first, *rest[-1:]]), "  ⇔  ")),))
        return
    sums = (
        f" The discounted {'costs' if game.costs else 'payoffs'} from keeping to the agreement and from deviating are"
    )
    unseen = f" The deviator gets that for {game.lag} rounds before the others react." if game.lag > 1 else ""
    yield Paragraph((*deviation_words(step, rule, game), unseen, sums))
    lines = []
    for now, later, name in ((step.kept, step.agreed, "keep"), (step.best, step.threatened, "deviate")):
        series = scaled(
            words.expression(later), powers(words.expression(step.discount), 0 if now == later else game.lag)
        )
        early = _until_seen(now, step.discount, game.lag, words)
        terms = series if now == later else plus(early, series)
        terms = terms if later or not now else n.Sum((early, ZERO, ZERO, DOTS))
        sides = dict.fromkeys([terms, _sum(now, later, step.discount, game.lag, words)])
        lines.append(AlgebraLine(joined(map(Math, sides), " = "), reason=name))
    yield Algebra(tuple(lines))
    if step.chain.lines[0].gap.is_constant:
        yield Paragraph("So the deviation is unprofitable.")
        return
    yield Paragraph("The deviation is unprofitable if and only if")
    yield comparison(step, game)
    if step.chain.result == Region.EVERYWHERE:
        yield Paragraph("That always holds.")


def _stream(now: Formula, later: Formula, game: RepeatedGame) -> Inline:
    written = plain_words(game).inline
    return (
        (written(now), " in each round")
        if now == later
        else (written(now), " now and ", written(later), " in each later round")
    )


def _until_seen(now: Formula, discount: Formula, lag: int, words: LineWords) -> n.Expression:
    return scaled(words.expression(now), powers(words.expression(discount), last=n.Number(lag - 1)))


def _sum(now: Formula, later: Formula, discount: Formula, lag: int, words: LineWords) -> n.Expression:
    """A discount that is a number is multiplied in."""
    written = words.expression
    if discount.is_constant:
        return written((now + discount**lag * (later - now)) / (1 - discount))
    if now == later:
        return over(written(now), written(1 - discount))
    rest = over(weighted(written(discount**lag), written(later)), written(1 - discount))
    return plus(_until_seen(now, discount, lag, words), rest)


def comparison(step: Deterrence, game: RepeatedGame) -> Algebra:
    assert step.chain
    words, sign = plain_words(game, step.chain.given), SIGNS[Signs.LE if game.costs else Signs.GE]
    d, remainder = words.expression(step.discount**game.lag), words.expression(1 - step.discount**game.lag)

    def average(now: Formula, later: Formula) -> n.Expression:
        if now == later:
            return words.expression(now)
        return plus(weighted(remainder, words.expression(now)), weighted(d, words.expression(later)))

    keep, leave = (step.kept, step.agreed), (step.best, step.threatened)
    lines = [Math(n.Chain(tuple(_sum(*each, step.discount, game.lag, words) for each in (keep, leave)), (sign,)))]
    if not step.discount.is_constant:
        for scale in dict.fromkeys([ONE, step.scale]):
            sides = (average(now * scale, later * scale) for now, later in (keep, leave))
            lines.append(Math(n.Chain(tuple(sides), (sign,))))
    reasons: dict[Inline, Inline] = dict.fromkeys(lines, "")
    first, *rest = step.chain.lines
    for line in rest:
        why: Inline = ""
        if line is rest[0] and line.gap and not step.discount.is_constant:
            factor = first.gap * step.scale / line.gap * (1 if line.signs is first.signs else -1)
            if factor.is_polynomial and not factor.is_constant:
                left, right = words.expression(line.left), words.expression(line.right)
                gap = words.expression(line.gap) if isinstance(right, n.Negative) else plus(left, n.Negative(right))
                product = scaled(words.expression(factor), gap if line.right else left)
                reasons.setdefault(Math(n.relation(product, SIGNS[line.signs], ZERO)), "")
                why = ("dividing by ", words.relation(Relation(factor, Signs.GT, Formula(0))))
        reasons.setdefault(words.relation(line), why)
    if step.chain.result.variables and rest and (not rest[-1].right or step.lag > 1) and len(first.gap.variables) == 1:
        reasons.setdefault(Math(words.statement(step.chain.result, step.chain.given)), "")  # the root of a polynomial
    return equivalences(reasons, reasons)

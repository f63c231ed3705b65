"""The working for bargaining in words: each round's offer, worked back from the last or solved together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Formula, Region, Signs
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Heading,
    Inline,
    Math,
    Paragraph,
    equivalences,
    joined,
    listed,
)
from symgame.working.claims import Rearrangement, Relation
from symgame.working.repeated.offers import Alternation, Bargain, OfferRound, OutsideOption, Recognition
from symgame.writeup.repeated.line_words import plain_words
from symgame.writeup.repeated.sums import plus, scaled, weighted

MOST_WORKED = 4  # rounds, from the last back


def _worth(bargain: Bargain, player: int, game: RepeatedGame) -> n.Expression:
    """What a rejection is worth, with the discount and the risk kept apart."""
    written, later = plain_words(game).expression, bargain.waiting[player]
    weight = game.discounts[player] * (1 - bargain.risk)
    if not weight or (later.is_constant and weight.is_constant):
        return written(bargain.refusal[player])
    now = bargain.refusal[player] - weight * later
    is_power = not weight.is_constant and (later / weight).is_polynomial
    return plus(written(now), written(weight * later) if is_power else weighted(written(weight), written(later)))


def _by_rejecting(bargain: Bargain, game: RepeatedGame) -> Inline:
    words, player = plain_words(game), bargain.responder
    now = (words.inline(bargain.meanwhile[player]), " now and ") if bargain.meanwhile[player] else ""
    gets: Inline = (now, words.inline(bargain.waiting[player]), " in the next round")
    gets = words.inline(bargain.meanwhile[player]) if not bargain.waiting[player] else gets
    how, who = "rejecting", game.players[player]
    if bargain.risk == 1:
        how, gets = "opting out", words.inline(bargain.fallback[player])
    elif bargain.risk:
        gets = (words.inline(bargain.fallback[player]), " if the talks break down, and otherwise ", gets)
    return (f"By {how}, {who} would get ", gets, f". So {who} accepts if and only if")


def _beats_delay(bargain: Bargain, worth: n.Expression, game: RepeatedGame) -> Inline:
    gets = (f"{game.players[bargain.proposer]} would get ", Math(worth))
    if not bargain.surplus:
        return (gets, ", which is no more")
    if not bargain.refusal[bargain.proposer]:
        return gets
    if bargain.refusal[bargain.proposer].is_constant and bargain.surplus.is_constant:
        return (gets, ", which is less")
    return (gets, ", which is less by ", plain_words(game).inline(bargain.surplus))


def _enough(bargain: Bargain, sign: str, game: RepeatedGame) -> n.Statement:
    share = plain_words(game).expression(bargain.accepts.lines[0].left)
    return n.relation(share, sign, _worth(bargain, bargain.responder, game))


def _solved(bargain: Bargain, sign: str, last: Math, game: RepeatedGame) -> Inline:
    """The responder's comparison, and then `last` unless the offer stands alone already."""
    first = Math(_enough(bargain, sign, game))
    return (first, "  ⇔  ", last) if bargain.accepts.lines[1:] else first


def offered(bargain: Bargain, game: RepeatedGame) -> Math:
    return plain_words(game).relation(Relation(Formula(bargain.letter), Signs.EQ, bargain.offer))


def backward_blocks(rounds: Sequence[OfferRound], game: RepeatedGame) -> Iterator[Block]:
    indifferent = "(In equilibrium an indifferent responder must accept, or the proposer would have no best offer.)"
    if any(bargain.ties for step in rounds for bargain in step.bargains):
        indifferent = "(We let an indifferent responder accept. The payoffs are the same in every equilibrium.)"
    yield Paragraph(
        "We use backward induction, and count payoffs from the round in question. A responder accepts an offer "
        f"that is worth at least as much as a rejection. {indifferent}"
    )
    numbers = sorted({step.number for step in rounds}, reverse=True)
    for number in numbers[:MOST_WORKED]:
        yield Heading(f"Round {number}", 2)
        yield from _round_blocks([step for step in rounds if step.number == number], game)
        left = {replace(step, number=0) for step in rounds if step.number <= number}
        if number > 1 and len(left) == 1:
            yield Paragraph(f"{'Each earlier round' if number > 2 else 'Round 1'} gives the same result.")
            return
    if numbers[MOST_WORKED:]:
        yield Paragraph("The earlier rounds follow in the same way.")


def _round_blocks(cases: Sequence[OfferRound], game: RepeatedGame) -> Iterator[Block]:
    """Cases that differ only in the offer share the responder's comparison."""
    compared = {(step.option, *((x.accepts.lines, x.waiting) for x in step.bargains)) for step in cases}
    if is_shared := len(compared) == 1 and not cases[0].bargains[1:]:
        yield from _acceptance("", cases[0], cases[0].bargains[0], game)
    for step in cases:
        words = plain_words(game, step.when)
        case = ("Take ", Math(words.statement(step.when, game.domain)), ". ") if step.when != Region.EVERYWHERE else ""
        for bargain in step.bargains:
            yield from () if is_shared else _acceptance(case, step, bargain, game)
            among = "Every feasible offer meets this, and" if bargain.is_corner else "Of these offers,"
            best = (f"{among} the best for {game.players[bargain.proposer]} is ", offered(bargain, game))
            delay = _beats_delay(bargain, _worth(bargain, bargain.proposer, game), game)
            rejected = "" if bargain.is_corner else (" From an offer that is rejected, ", delay, ".")
            paid = (", with the payoffs ", words.vector(bargain.payoffs), ".")
            yield Paragraph((case if is_shared else "", best, paid, rejected))
            case = ""
        yield from _before_the_draw(step, game)


def _acceptance(case: Inline, step: OfferRound, bargain: Bargain, game: RepeatedGame) -> Iterator[Block]:
    words, then = plain_words(game, step.when), _by_rejecting(bargain, game)
    proposer, responder = game.players[bargain.proposer], game.players[bargain.responder]
    if step.option:
        (out, _, waits), how = step.option, "less" if step.option.signs is Signs.GE else "more"
        values = (words.inline(out), f" by opting out, which is no {how} than the ", words.inline(waits))
        then = (f"{responder} can get ", values, f" that waiting is worth. So {responder} accepts if and only if")
    elif step.number == game.count and not bargain.refusal[bargain.responder]:
        then = f"{responder} has nothing to wait for, and so accepts if and only if"
    yield Paragraph((case, f"{'Suppose that ' if step.bargains[1:] else ''}{proposer} proposes. ", then))
    yield Algebra((AlgebraLine(_solved(bargain, "≥", words.relation(bargain.accepts.lines[-1]), game)),))


def _before_the_draw(step: OfferRound, game: RepeatedGame) -> Iterator[Block]:
    words = plain_words(game, step.when)
    if step.bargains[1:]:
        yield Paragraph("So before the proposer is drawn, the expected payoffs are")
        lines = []
        for player, (name, value) in enumerate(zip(game.players, step.values)):
            pairs = zip(step.chances, (each.payoffs[player] for each in step.bargains))
            terms = (weighted(words.expression(p), words.expression(paid)) for p, paid in pairs if paid)
            sides = dict.fromkeys([plus(*terms), words.expression(value)])
            lines.append(AlgebraLine(joined(map(Math, sides), " = "), reason=f"for {name}"))
        yield Algebra(tuple(lines))


def _binding(conditions: Sequence[Bargain], to_solve: Sequence[Bargain], game: RepeatedGame) -> Iterator[Block]:
    for each in conditions:
        yield from (Paragraph(_by_rejecting(each, game)), Algebra((AlgebraLine(Math(_enough(each, "≥", game))),)))
    yield Paragraph("A proposer concedes no more than is needed, so both conditions hold with equality:")
    lines = (
        _solved(each, "=", offered(each, game), game) if each in to_solve else Math(_enough(each, "=", game))
        for each in conditions
    )
    yield Algebra(tuple(map(AlgebraLine, lines)))


def _solution(first: Math, equation: Rearrangement, game: RepeatedGame) -> Algebra:
    words, (_, gathered, result) = plain_words(game), equation.lines
    left = scaled(words.expression(gathered.left / result.left), words.expression(result.left))
    return equivalences([first, Math(n.relation(left, "=", words.expression(gathered.right))), words.relation(result)])


def _no_delay(step: Alternation | Recognition, game: RepeatedGame) -> Paragraph:
    pairs = zip(step.conditions, step.solved)
    delays = (_beats_delay(solved, _worth(each, each.proposer, game), game) for each, solved in pairs)
    principle = "So no single deviation pays, and by the one-shot deviation principle this is subgame perfect."
    why = joined(delays, "; ")
    if isinstance(step, Alternation) and step.pie is not None:
        why = (
            "delay shrinks the sum of the payoffs and leaves the responder no worse off, so the proposer bears the loss"
        )
    return Paragraph(("A proposer does not gain by making an offer that is rejected: ", why, ". ", principle))


def recognition_blocks(step: Recognition, game: RepeatedGame) -> Iterator[Block]:
    words, values = plain_words(game), step.conditions[0].waiting
    meaning = (" be what ", listed(game.players), " expect at the start of a round, before the proposer is drawn.")
    opening = "Every round looks the same, so we look for a stationary equilibrium in which offers are accepted. Let "
    yield Paragraph((opening, listed(map(words.inline, values)), meaning))
    yield from _binding(step.conditions, step.conditions, game)
    terms = (scaled(words.expression(p), words.expression(x.payoffs[0])) for p, x in zip(step.chances, step.conditions))
    yield Paragraph(f"Averaging over who proposes, {game.players[0]} expects")
    yield Algebra((AlgebraLine(Math(n.relation(words.expression(values[0]), "=", plus(*terms)))),))
    rest = words.relation(Relation(values[1], Signs.EQ, step.pie - values[0]))
    yield Paragraph(
        ("The two payoffs always add up to ", words.inline(step.pie), ", so ", rest, ". Putting this in gives")
    )
    yield _solution(words.relation(step.equation.lines[0]), step.equation, game)
    other = words.relation(Relation(values[1], Signs.EQ, step.solved[0].waiting[1]))
    yield Paragraph(("Then ", other, ", and the offers are ", listed(offered(x, game) for x in step.solved), "."))
    yield _no_delay(step, game)


def stationary_blocks(cases: Sequence[Alternation], game: RepeatedGame) -> Iterator[Block]:
    words = plain_words(game)
    plans = listed(
        (game.players[each.proposer], " always proposes the same ", words.inline(Formula(each.letter)))
        for each in cases[0].conditions
    )
    opening = "The game looks the same every two rounds, so we look for a stationary equilibrium: "
    yield Paragraph((opening, plans, ", and these offers are accepted."))
    if cases[0].options:
        yield Paragraph("A responder holds an offer against the better of waiting and opting out.")
    for step in cases:
        if cases[1:]:
            choices = (f"{game.players[x.waits.responder]} would {_choice(x)}" for x in step.options)
            yield Heading(("If ", listed(choices)), 2)
        yield from _two_offers(step, game)
        for each in step.options:
            yield from _outside_option(each, game)
        yield _no_delay(step, game)


def _two_offers(step: Alternation, game: RepeatedGame) -> Iterator[Block]:
    words, (one, other) = plain_words(game), step.conditions
    if one.risk == 1:
        yield from _binding(step.conditions, step.conditions, game)
    else:
        yield from _binding(step.conditions, [other], game)
        yield Paragraph(("Substituting for ", words.inline(Formula(other.letter)), " in the first gives"))
        offer = words.expression(other.offer) if other.accepts.lines[1:] else _worth(other, other.responder, game)
        letter = n.Letter(other.letter.name)
        equation = n.rewritten(_enough(one, "=", game), lambda part: offer if part == letter else None)
        yield _solution(Math(equation), step.equation, game)
    if other.risk != 1:
        yield Paragraph(("Then ", offered(step.solved[1], game), "."))


def _choice(option: OutsideOption) -> str:
    return "opt out" if option.compared.signs is Signs.GE else "wait"


def _outside_option(option: OutsideOption, game: RepeatedGame) -> Iterator[Block]:
    words, (waits, compared, when) = plain_words(game), option
    worth = _worth(waits, waits.responder, game)
    lines = [Math(n.relation(words.expression(compared.left), SIGNS[compared.signs], worth)), words.relation(compared)]
    lines += [Math(words.statement(when, game.domain))] if when != Region.EVERYWHERE else []
    how = "is indeed willing to {}, since" if when == Region.EVERYWHERE else "is indeed willing to {} if and only if"
    yield Paragraph(f"With these offers, {game.players[waits.responder]} {how.format(_choice(option))}")
    yield equivalences(lines)

"""The words for the working of a fixed number of rounds: unravelling, each round in turn, and rewards and threats."""

from collections.abc import Iterator, Mapping, Sequence

from symgame.algebra import Formula, Region, Signs, implies, intersection, simplify, total
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.model.ending import Ending, State
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Blocks,
    Emphasis,
    Grid,
    Heading,
    Inline,
    Math,
    Paragraph,
    joined,
    listed,
)
from symgame.solve.answers import Selection
from symgame.solve.repeated.lines import RoundByRound
from symgame.solve.repeated.positions import Position
from symgame.solve.repeated.rewards import Rewarded
from symgame.working.repeated.promises import Incentive, Margins, Promise, Resisted, Upheld
from symgame.writeup.repeated.line_words import LineWords, in_brackets, plain_words
from symgame.writeup.repeated.round_by_round import round_name, story
from symgame.writeup.repeated.statement import table_equilibria
from symgame.writeup.repeated.sums import powers, scaled, weighted

MOST_ROUNDS_NAMED = 3
MOST_NAMED = 4  # equilibria of one round
ONE_WAY = (
    "What was paid in earlier rounds changes nobody's incentives. So we work back from the last round, and solve each "
    "round with the payoffs of the later ones added to its own."
)
MANY_WAYS = (
    "Where the rest of the game has several equilibria, any of them may follow when nobody deviates, and a deviation "
    "is best deterred by the one that is worst for the deviator."
)


def unravelling(answer: RoundByRound, gains: Sequence[Formula]) -> Iterator[Block]:
    game, words = answer.game, LineWords(answer.game, answer.first_lines[0])
    count, play = game.count or 1, words.outcome()
    last = ("In the last round nothing follows, so the players must play ", play, ", whatever has happened before.")
    before = (
        f" So nothing that they do in round {count - 1:,} can be rewarded or punished, and they play ",
        (play, " there too. The same argument then holds for each earlier round." if count > 2 else " there too."),
    )
    pure = "Only pure strategies are considered. " if answer.question.selection is Selection.PURE else ""
    generic = "The parameters are taken to be generic. " if answer.question.generic and game.parameters else ""
    yield Paragraph((pure, generic, last, before if count > 1 else ""))
    if all(discount == 1 for discount in game.discounts):
        return
    alike: dict[tuple[Formula, Formula, Formula], list[str]] = {}
    for player, key in zip(game.players, zip(gains, game.discounts, words.line.payoffs)):
        alike.setdefault(key, []).append(player)
    lines = []
    for (gain, discount, payoff), players in alike.items():
        assert payoff == gain * total(discount**t for t in range(count))
        series = scaled(words.expression(gain), powers(words.expression(discount), last=n.Number(count - 1)))
        sides = dict.fromkeys([series, words.expression(payoff)])
        lines.append(AlgebraLine(joined(map(Math, sides), " = "), reason=("for ", listed(players))))
    yield from (Paragraph("The discounted sums are"), Algebra(tuple(lines)))


def position_name(position: Position, answer: RoundByRound) -> str:
    game, has_others = answer.game, sum(each.round == position.round for each in answer.lines) > 1
    parts = [round_name(position, game) if game.count else "", game.short_label(position.state)]
    text = ", with ".join(filter(None, parts[: 2 if has_others else 1])) if game.count else f"with {parts[1]}"
    return text[0].upper() + text[1:]


def later_payoffs(later: Mapping[State, Sequence[Formula]], when: Region, game: RepeatedGame) -> Blocks:
    """Nothing if there are none, whatever the parameters."""
    if not any(map(any, later.values())) and when == Region.EVERYWHERE:
        return ()
    case = ("Take ", Math(plain_words(game).statement(when, game.domain)), ". ") if when != Region.EVERYWHERE else ""
    each = (
        (plain_words(game).vector(paid), f" from {game.short_label(state)}" if len(later) > 1 else "")
        for state, paid in later.items()
    )
    added = "add" if all(discount == 1 for discount in game.discounts) else "discount and add"
    return (
        Paragraph(
            (
                case,
                "If play goes on, the rest of the game pays ",
                f"{game.players[0]} " if game.zero_sum else "",
                listed(each),
                f", which we {added}.",
            )
        ),
    )


def round_result(position: Position, answer: RoundByRound) -> Blocks:
    """Nothing unless there is just one, or they are a few pure ones of a table."""
    game, lines = answer.game, answer.lines[position]
    are_plain = all(len(line.onward) < 2 and not line.free and LineWords(game, line).is_profile for line in lines)
    is_pure = answer.question.selection is Selection.PURE
    if is_pure and are_plain and not game.has_turns and game.round_form is Form.FINITE and 1 < len(lines) <= MOST_NAMED:
        return (table_equilibria(lines, game),)
    if len(lines) != 1 or lines[0].free or lines[0].when != Region.EVERYWHERE:
        return ()
    words = LineWords(game, lines[0])
    is_said = any(move.mix[1:] for move in lines[0].play)  # the working for a mix ends in it
    paid = f"{game.players[0]} gets " if game.zero_sum else "the payoffs are "
    played = "" if is_said else ("So ", words.plays(), ". ")
    return (Paragraph((played, "From this round on, ", paid, words.vector(lines[0].payoffs), ".")),)


def rewards_and_threats(answer: RoundByRound) -> Paragraph:
    rest = "the second round" if answer.game.count == 2 else "the later rounds"
    return Paragraph(
        "The last round must be played as an equilibrium of the stage game, but which one may depend on what has "
        "happened before. Any fixed sequence of such equilibria is subgame perfect. But the players may "
        f"also try to use {rest} to reward an outcome, and to punish a deviation from it."
    )


def margin_blocks(found: Margins | None, answer: RoundByRound) -> Iterator[Block]:
    if found is None:
        return
    game, words = answer.game, plain_words(answer.game)
    rewards = listed((LineWords(game, line).profile(), " gives ", words.vector(x)) for line, x in found.rewards)
    discounted = "" if all(discount == 1 for discount in game.discounts) else ", once discounted"
    yield Paragraph(
        (
            "The harshest threat is the deviator's worst pure equilibrium. So the reward that an equilibrium offers is "
            f"what it pays each player beyond their worst one{discounted}: ",
            rewards,
            ". An outcome can be played in round 1 if and only if one reward covers every player's gain from the best "
            "deviation.",
        )
    )
    rows = []
    for ending, gains, when in found.outcomes:
        statement = words.statement(when, game.domain)
        verdict = "no" if not when.cells else "yes" if statement == n.ALWAYS else ("if ", Math(statement))
        rows.append((_outcome(ending), words.vector(gains), verdict))
    amounts = listed(dict.fromkeys(words.vector(x) for _, x in found.rewards if any(x)), "or")
    rest = "For each outcome that is not an equilibrium of the stage game, we compare those gains with "
    yield Paragraph((rest, ("a reward of ", amounts) if amounts else "these rewards", "."), "below")
    yield Grid(("outcome", "gains from deviating", "covered?"), tuple(rows))


def temptation_blocks(tempted: Sequence[tuple[Ending, Sequence[Formula]]], game: RepeatedGame) -> Iterator[Block]:
    """For more than two rounds."""
    discounted = "" if all(discount == 1 for discount in game.discounts) else ", once discounted,"
    yield Paragraph(
        "The harshest threat is the deviator's worst equilibrium of the remaining rounds. So a course of play is "
        "subgame perfect if and only if, in every round, what the rest of it pays each player beyond that "
        f"threat{discounted} covers the gain from the best deviation. That gain is 0 at an equilibrium of the "
        "stage game, and otherwise as follows.",
        "below",
    )
    rows = tuple((_outcome(ending), plain_words(game).vector(gains)) for ending, gains in tempted)
    yield Grid(("outcome", "gains from deviating"), rows)


def _outcome(ending: Ending) -> Inline:
    return in_brackets(Emphasis(move.label) for move in ending.moves)


def course_blocks(courses: Sequence[Upheld], game: RepeatedGame) -> Iterator[Block]:
    yield Paragraph(MANY_WAYS)
    rule = " Let any deviation be followed by that worst equilibrium."
    rule += " Each sum is what the round pays, and then what follows it."
    for number, (path, deviations) in enumerate(courses):
        lead = "Now take " if number else "Take this course of play: "
        yield Paragraph((lead, story(path, game), ".", "" if number else rule), "below")
        yield _resisted(deviations, game)
        yield Paragraph(("So this play is subgame perfect", _for(path.when, game), "."))


def _resisted(deviations: Mapping[Resisted, Sequence[str]], game: RepeatedGame) -> Grid:
    words, rows = plain_words(game), []
    for step, players in deviations.items():
        totals = (Math(_now_and_later(*each, step.discount, game)) for each in (step.left, step.kept))
        when = words.statement(step.when, game.domain)
        change = (listed(sorted(players, key=game.players.index), "or"), " plays ", Emphasis(step.action))
        rows.append((round_name(step.position, game), change, *totals, "always" if when == n.ALWAYS else Math(when)))
    return Grid(("in", "deviation", "deviating", "keeping", "unprofitable"), tuple(rows))


def _now_and_later(now: Formula, later: Formula, discount: Formula, game: RepeatedGame) -> n.Expression:
    written = plain_words(game).expression
    rest = written(discount * later) if discount.is_constant else weighted(written(discount), written(later))
    return n.Sum((written(now), rest))


def promise_blocks(found: Sequence[Promise], table: Blocks, answer: RoundByRound) -> Iterator[Block]:
    """`table` is the first round's, with the later payoffs of the first promise added."""
    game = answer.game
    for number, (rewarded, incentives) in enumerate(found):
        words = LineWords(game, rewarded.line)
        if number and _are_alike(found[number - 1], found[number]):
            yield Paragraph(("The same holds for ", words.profile(), ", with the roles exchanged."))
            continue
        yield Heading((words.profile(), " in round 1"), 2)
        yield Paragraph(_plan(rewarded, answer))
        for place, each in enumerate(incentives):
            if any(each[2:] == earlier[2:] for earlier in incentives[:place]):
                who = (listed(each.players, "or"), ", who is tempted by ", Emphasis(each.action))
                yield Paragraph(("The same comparison holds for ", who, "."))
            else:
                yield from _incentive(each, game)
        deterred = intersection(each.chain.result for each in incentives)
        if not number:
            added = "Adding the later payoffs to the first round gives the table below, in which "
            yield Paragraph((added, words.profile(), " is an equilibrium", _for(deterred, game), "."), "below")
            yield from table
        if not implies(game.domain & deterred, rewarded.line.when):
            later = "The later play must be an equilibrium too. With that, these strategies are subgame perfect"
            yield Paragraph((later, _for(rewarded.line.when, game), "."))


def _for(when: Region, game: RepeatedGame) -> Inline:
    statement = plain_words(game).statement(simplify(when, game.domain), game.domain)
    return "" if statement == n.ALWAYS else (" for ", Math(statement))


def _are_alike(first: Promise, second: Promise) -> bool:
    (one, paid), (other, mirrored) = ((each.incentives, each.table.line.payoffs) for each in (first, second))
    return paid == mirrored[::-1] and [each[2:] for each in one] == [each[2:] for each in other]


def _plan(rewarded: Rewarded, answer: RoundByRound) -> Inline:
    game, words = answer.game, LineWords(answer.game, rewarded.line)

    def following(payoffs: tuple[Formula, ...]) -> Inline:
        """The play of each later round, if those are few and nothing is left to chance."""
        plays, left = [], payoffs
        for number in range(2, (game.count or 1) + 1):
            lines = answer.lines[Position(number, game.start or ())]
            line = next((x for x in lines if x.payoffs == left and implies(words.given, x.when)), None)
            if not line or number > MOST_ROUNDS_NAMED or (line.onward[1:] and number != game.count):
                return ("an equilibrium worth ", words.vector(payoffs))
            plays.append(LineWords(game, line).profile())
            left = line.onward[0].payoffs if line.onward else left
        return (joined(plays, " and then "), (", worth ", words.vector(payoffs)) if plays[1:] else "")

    threats = list(dict.fromkeys(rewarded.threats.values()))
    reward = rewarded.line.onward[0].payoffs
    # Where several deviate at once, the table has the threat against the first of them.
    blamed = [
        (f"After a deviation by {game.players[i]}{' alone' if i and not game.players[2:] else ''}", paid)
        for i, paid in rewarded.threats.items()
    ]
    cases = blamed if threats[1:] else [("After any other", threats[0])]
    otherwise = tuple((f" {case}, they play ", following(paid), ".") for case, paid in cases)
    credible = "" if game.count == 2 else " Each is the course of some equilibrium of the remaining rounds."
    return ("After this outcome, the players go on to play ", following(reward), ".", otherwise, credible)


def _incentive(step: Incentive, game: RepeatedGame) -> Iterator[Block]:
    words = plain_words(game)

    def both(now: Formula, later: Formula) -> n.Expression:
        return _now_and_later(now, later, step.discount, game)

    compared = Math(n.relation(both(*step.kept), SIGNS[Signs.LE if game.costs else Signs.GE], both(*step.left)))
    tempted = (listed(step.players, "or"), " would gain in round 1 by playing ", Emphasis(step.action), ".")
    sums = (
        " But with the later payoffs added, that gives ",
        Math(both(*step.left)),
        " instead of ",
        Math(both(*step.kept)),
    )
    if step.chain.result == Region.EVERYWHERE:
        left, kept = (now + step.discount * later for now, later in (step.left, step.kept))
        sign = "=" if left == kept else ">" if game.costs else "<"
        totals = (", as ", Math(n.relation(words.expression(left), sign, words.expression(kept))))
        yield Paragraph(
            (tempted, sums, ", which is no better", totals if left.is_constant and kept.is_constant else "", ".")
        )
        return
    yield Paragraph((tempted, sums, ". So it is unprofitable if and only if"))
    yield Algebra((AlgebraLine((compared, "  ⇔  ", Math(words.statement(step.chain.result, game.domain)))),))

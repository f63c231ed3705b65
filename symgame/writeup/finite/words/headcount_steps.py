"""The words for a game in which only the number who play each of two actions matters."""

from collections.abc import Iterator

from symgame.algebra import Formula, Region, Signs, reduced
from symgame.algebra.writing import notation as n
from symgame.render.document import Algebra, AlgebraLine, Grid, Inline, Math, Paragraph, listed
from symgame.working.claims import Expectation, Fact, Term
from symgame.working.finite.records.headcounts import (
    AlwaysGains,
    ExpectedGain,
    Headcount,
    PureCount,
    PureCounts,
    SameChance,
    WhoCanMix,
    lone_term,
)
from symgame.writeup.narration.algebra_writer import solved_at_once, unknowns
from symgame.writeup.narration.names import action, counted
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell


def headcount_grid(table: Headcount, voice: Voice, *more_rows: tuple[Inline, ...]) -> Grid:
    header: tuple[Inline, ...] = (
        ("others who play ", action(table.actions[0])),
        *(voice.formula(Formula(k)) for k in range(len(table.payoffs))),
    )
    rows: Iterator[tuple[Inline, ...]] = (
        ((f"{voice.payoff} from ", action(name)), *map(voice.formula, payoffs))
        for name, payoffs in zip(table.actions, zip(*table.payoffs))
    )
    return Grid(header, (*rows, *more_rows))


@tell.register
def _headcount(step: Headcount, voice: Voice) -> Told:
    first, second = map(action, step.actions)
    yield Paragraph(
        (
            "The players are alike, and each cares only about how many of the others play ",
            first,
            ". The last row is a player's gain from playing ",
            first,
            " rather than ",
            second,
            ".",
        ),
        explains="below",
    )
    yield headcount_grid(step, voice, ("gain", *map(voice.formula, step.gains)))


@tell.register
def _always_gains(step: AlwaysGains, voice: Voice) -> Told:
    sign = "positive" if step.facts[0].relation.signs is Signs.GT else "negative"
    doubtful = [fact for fact in step.facts if fact.relation.left.variables]
    why = (" (", voice.facts(doubtful), ")") if doubtful else ""
    yield paragraph(
        f"The gain is {sign} whatever the others do", why, ", so ", action(step.action), " is strictly dominant."
    )


@tell.register
def _pure_counts(step: PureCounts, voice: Voice) -> Told:
    (first, second), size = map(action, step.actions), len(voice.game.players)

    def row(count: PureCount) -> tuple[Inline, ...]:
        gains = ("–" if gain is None else voice.formula(gain) for gain in (count.leaving, count.joining))
        verdict = "no" if not count.when.cells else voice.condition("if ", count.when) or "yes"
        return (voice.formula(Formula(count.players)), *gains, verdict)

    def profile(count: PureCount) -> Inline:
        when = "" if count.when == Region.EVERYWHERE else (" (for ", voice.region(count.when), ")")
        if count.players in (0, size):
            return ("everyone plays ", first if count.players else second, when)
        some = f"exactly {counted(count.players, 'player')} {'plays' if count.players == 1 else 'play'} "
        return (some, first, when)

    yield Paragraph(
        (
            "In equilibrium no one gains by switching. "
            "A player's gain comes from the table of gains, where only the others are counted."
        ),
        explains="below",
    )
    header = (
        ("number who play ", first),
        ("gain by switching to ", second),
        ("gain by switching to ", first),
        "equilibrium?",
    )
    yield Grid(header, tuple(map(row, step.counts)))
    kind = "pure" if step.counts[2:] else "symmetric pure"
    lasting = [count.players for count in step.counts if count.when == Region.EVERYWHERE]
    if len(found := [profile(count) for count in step.counts if count.when.cells]) == len(lasting) > 2:
        numbers = listed((voice.formula(Formula(number)) for number in lasting), "or")
        yield paragraph("So in a pure equilibrium, the number who play ", first, " is ", numbers, ".")
    elif found:
        yield paragraph(f"So in a {kind} equilibrium, ", listed(found, "or"), ".")
    else:
        yield paragraph(f"So there is no {kind} equilibrium.")


@tell.register
def _who_can_mix(step: WhoCanMix, voice: Voice) -> Told:
    first, second = map(action, step.actions)
    yield paragraph("A player who mixes must expect a gain of zero.")
    if not step.cases:
        yield more("No mixing by the others brings that about, so there is no such equilibrium.")
        return
    yield more("So the gain must change sign, or be zero throughout, over the numbers that this player may face.")
    if step.trend in (Signs.LT, Signs.GT):
        way = "rises" if step.trend is Signs.LT else "falls"
        yield paragraph(f"The gain never {way} as more play ", first, ".")
        yield more(
            "So where it changes sign, all who mix use the same probability: "
            "otherwise one of them would expect more of the others to play ",
            first,
            " than another does, and the two could not both be indifferent.",
        )
        yield more(
            "Someone who is sure to play ",
            first,
            " expects fewer others to play it than those who mix do, and someone who is sure to play ",
            second,
            " expects more.",
        )
        yield more("So neither would switch." if step.trend is Signs.LT else "So either would switch.")
    yield more("Up to the order of the players, ", "one case is" if step.cases == 1 else "these cases are", " left.")


@tell.register
def _same_chance(step: SameChance, voice: Voice) -> Told:
    first, letter = action(step.action), voice.formula(step.letter)
    if step.trend and step.mixing == 2:
        yield more("Each needs the same probability from the other to be indifferent.")
    elif step.trend:
        way = "rises" if step.trend is Signs.LT else "falls"
        yield more(
            f"Over the numbers that they may face the gain never {way}, so all are indifferent only if they mix alike."
        )
    who = "each player" if step.mixing == len(voice.game.players) else "both" if step.mixing == 2 else "those who mix"
    yield more(
        "Let ", who if step.mixing > 1 else voice.game.players[0], " play ", first, " with probability ", letter, "."
    )


def _gain_in_terms(step: ExpectedGain, voice: Voice) -> Told:
    """Where the gain's formula comes from."""
    terms, first = step.gain.terms, action(step.action)
    who = ("For a player who is sure to play ", action(step.playing)) if step.playing else "For a player who mixes"
    if len({term.payoff for term in terms}) == 1:
        yield more(who, ", the gain is ", "always " if terms[1:] else "", voice.formula(step.gain.value), ".")
    elif lone := lone_term(step.gain):
        term, usual = lone
        count, rest = step.fewest + terms.index(term), len(voice.game.players) - 1
        others = (
            "no other plays "
            if not count
            else "all the others play "
            if count == rest
            else f"exactly {counted(count, 'other')} {'plays' if count == 1 else 'play'} "
        )
        yield more(
            who,
            ", the gain is ",
            voice.formula(term.payoff),
            " if ",
            others,
            first,
            ", which has probability ",
            voice.formula(term.chances[0]),
            ", and ",
            voice.formula(usual),
            " otherwise.",
        )
        short = Expectation(
            tuple(t for t in (Term(term.chances, reduced(term.payoff - usual)), Term((), usual)) if t.payoff)
        )
        parts = voice.as_a_sum(short) if term.chances[0].variables else voice.expression(step.gain.value)
        yield more("So the expected gain is ", Math(parts), ".")
    else:
        numbers = listed((voice.formula(Formula(step.fewest + k)) for k in range(len(terms))), "or")
        chances = listed(voice.formula(term.chances[0]) for term in terms)
        yield more(
            who,
            ", the number of others who play ",
            first,
            " is ",
            numbers,
            ", with probabilities ",
            chances,
            ". So the expected gain is",
        )
        written, value = (
            voice.as_a_sum(Expectation(tuple(t for t in terms if t.payoff))),
            voice.expression(step.gain.value),
        )
        line = n.identity(written, value)
        yield more(Math(value), ".") if line == value else Algebra((AlgebraLine(Math(line)),))


@tell.register
def _expected_gain(step: ExpectedGain, voice: Voice) -> Told:
    yield from _gain_in_terms(step, voice)
    claim = step.claim
    if isinstance(claim, Fact):
        if step.playing:
            sign = {
                Signs.GT: "positive",
                Signs.LT: "negative",
                Signs.EQ: "zero",
                Signs.GE: "not negative",
                Signs.LE: "not positive",
            }[claim.relation.signs]
            yield more(
                f"That is {sign}, so this player ", "has no reason to switch." if step.holds else "would switch."
            )
        return
    need = "This player has no reason to switch when" if step.playing else "It is zero when"
    gap = claim.lines[0].gap
    if solved_at_once(claim) or (not step.playing and all(gap.degree(letter) < 2 for letter in unknowns(gap))):
        yield more(need, " ", voice.conclusion(claim), ".")
    else:
        yield more(need, ":")
        yield voice.chain(claim)
    if not step.holds:
        yield more("That cannot hold here.")

"""The words for the steps that only a simultaneous game with types has."""

import itertools
from collections.abc import Sequence
from math import comb

from symgame.algebra import product, reduced, total
from symgame.algebra.writing import notation as n
from symgame.render.document import Algebra, AlgebraLine, Grid, Inline, Math, Paragraph, Strong, joined, listed
from symgame.working.finite.records.informed import KeenerType, OnlyPure, PivotalGains, Posterior
from symgame.working.steps import Mover
from symgame.writeup.finite.words.belief_steps import bayes_quotients
from symgame.writeup.narration.names import action, counted, profile, type_name
from symgame.writeup.narration.voice import BREAK, JointWords, Told, Voice, joint_words, more, paragraph, tell


def _posteriors(steps: Sequence[Posterior], voice: Voice) -> Told:
    yield paragraph("A player's own type is evidence about the rest of nature's move. We apply Bayes' rule.")
    told: dict[object, str] = {}
    for player, own in itertools.groupby(steps, key=lambda step: step.belief.mover.player):
        types = list(own)
        alike = tuple((step.belief.mover.knowing, *step.belief[1:], _is_given(step)) for step in types)
        twin = told.setdefault(alike, player)
        if twin != player:
            yield paragraph(f"The beliefs of {player} are those of {twin}, with the roles exchanged.")
            continue
        for step in types:
            voice.spoken_of.clear()
            yield from _in_a_table(step, voice) if step.chances[2:] else _as_a_quotient(step, voice)
    voice.spoken_of.clear()


def _is_given(step: Posterior) -> bool:
    """Whether the belief is nature's own odds."""
    return tuple(map(product, step.chances)) == step.belief.odds


def _believer(mover: Mover, voice: Voice) -> Inline:
    is_a_type = mover.knowing and voice.type_of(mover) == mover.knowing
    return type_name(mover.knowing, mover.player) if is_a_type else voice.named(mover)


def _as_a_quotient(step: Posterior, voice: Voice) -> Told:
    belief = step.belief
    forms = next(bayes_quotients(step.chances, belief.odds, voice))
    first = Math(n.Chain(tuple(forms), ("=",) * (len(forms) - 1)))
    one, other = (profile(label.split(", ")) for label in belief.labels)
    if step.about:
        one, other = (
            type_name(label, step.about) if label[:1].isalpha() else f"{step.about}'s type {label}"
            for label in belief.labels
        )
    if _is_given(step):
        first = voice.formula(belief.odds[0])
    rest = (", and so ", voice.formula(belief.odds[1]), " to ", other)
    yield paragraph(_believer(belief.mover, voice), " assigns probability ", first, " to ", one, rest, ".")


def _in_a_table(step: Posterior, voice: Voice) -> Told:
    joint = [reduced(product(odds)) for odds in step.chances]
    commas = {label.count(", ") for label in step.belief.labels}  # with unequal numbers of draws, all are named
    if len(commas) == 1 and commas != {0} and voice.is_new(_in_a_table):
        yield more("A column names the draws that the player has not seen, in the order in which nature makes them.")
    whole = voice.formula(reduced(total(joint)))
    yield paragraph(
        "For ", _believer(step.belief.mover, voice), ", we divide each joint probability by their sum, ", whole, ":"
    )
    header = (
        f"{step.about}'s type" if step.about else "",
        *(profile(label.split(", ")) for label in step.belief.labels),
    )
    rows = {"joint": joint, "belief": step.belief.odds}
    yield Grid(header, tuple((name, *map(voice.formula, odds)) for name, odds in rows.items()))


@joint_words.register
def _all_posteriors(step: Posterior) -> JointWords:
    return JointWords(1, _posteriors)


def when_pivotal(step: PivotalGains, voice: Voice) -> Inline:
    player = step.types[0][0].player
    how_many = f"exactly {counted(step.count, '').removesuffix('s').strip()} of the others"
    how_many = {0: "none of the others", step.others: "all the others"}.get(step.count, how_many)
    event = (how_many, " plays " if step.count < 2 else " play ", action(step.actions[0]))
    if step.others == 1:
        event = (voice.game.players[1], " plays ", action(step.actions[1 - step.count]))
    return (f"{player}'s choice matters only if {player} is ", Strong("pivotal"), ": if ", event, ".")


@tell.register
def _pivotal_gains(step: PivotalGains, voice: Voice) -> Told:
    first, second = map(action, step.actions)
    who, other = ("others", "a given other player") if step.others > 1 else ("players", voice.game.players[1])
    yield paragraph(when_pivotal(step, voice))
    yield Paragraph(f"Given the state, the {who} act independently. The beliefs follow from Bayes' rule:", "below")
    rows = [
        (("gain from ", first, " over ", second, ", if pivotal"), step.stakes),
        ((f"probability that {other} plays ", first), step.votes),
        *((("belief of ", _believer(mover, voice)), beliefs) for mover, beliefs in step.types),
    ]
    yield Grid(("state", *step.states), tuple((name, *map(voice.formula, values)) for name, values in rows))
    yield paragraph("In each state, multiply the belief, the probability of being pivotal and the gain. Adding up,")
    yield more("the expected gains from ", first, " over ", second, " are:")
    lines = []
    for mover, beliefs in step.types:
        terms = []
        for belief, vote, stake in zip(beliefs, step.votes, step.stakes):
            powers = ((vote, step.count), (1 - vote, step.others - step.count))
            factors = [voice.expression(reduced(belief * stake * comb(step.others, step.count)))]
            factors += [n.Power(voice.expression(x), k) if k > 1 else voice.expression(x) for x, k in powers if k]
            terms.append(_signed_product(factors))
        lines.append(AlgebraLine((_believer(mover, voice), ": ", Math(n.Sum(tuple(terms))))))
    yield Algebra(tuple(lines))
    voice.spoken_of.clear()
    yield BREAK


def _signed_product(factors: Sequence[n.Expression]) -> n.Expression:
    first, *rest = factors
    return n.Negative(n.Product((first.operand, *rest))) if isinstance(first, n.Negative) else n.Product(tuple(factors))


@tell.register
def _keener_type(step: KeenerType, voice: Voice) -> Told:
    voice.spoken_of.clear()
    (keen, other), (own, its) = map(voice.named, step.movers), map(action, step.actions)
    margin = step.margin.relation
    by = voice.relation(margin) if margin.left.variables else voice.formula(margin.left)
    gains = ("from ", own, " than ", other, " does", (" from ", its) if its != own else "")
    yield paragraph("Compare the two types: ", keen, " always gains more ", gains, ", by ", by, ".")
    yield more("So if ", other, " ever plays ", its, ", then ", keen, " is sure to play ", own, ".")
    voice.spoken_of.clear()


@tell.register
def _only_pure(step: OnlyPure, voice: Voice) -> Told:
    other = next(player for player in voice.game.players if player != step.player)
    plans = listed((joined((action(play.support[0]) for play in plays), "/") for plays in step.strategies), "or")
    yield more(
        f"If {step.player} ",
        "does not mix" if step.are_all else ("plays ", plans),
        f", {other} has a single best reply.",
    )
    yield more("Then no one mixes, and the table has settled that case.")
    voice.spoken_of.clear()

"""The words for whole plans of deviation, which decide whether strategies are a Nash equilibrium."""

from collections.abc import Sequence
from typing import cast

from symgame.algebra import Formula, Region
from symgame.algebra.writing import notation as n
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Emphasis, Grid, Inline, Math, Paragraph, joined, listed
from symgame.solve.answers import Reach
from symgame.working.repeated.plans import NO_MOVE, EveryPlan, PayingPlan
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell
from symgame.writeup.repeated.automata.phrases import actions_words, condition, spoken
from symgame.writeup.repeated.sums import DOTS, ONE, scaled
from symgame.writeup.repeated.words.phase_steps import settled

LONGEST_STREAM = 8  # rounds


def _stream(gains: Sequence[Formula], discount: Formula, voice: Voice) -> Math:
    d = voice.expression(discount)
    weights = (ONE, d, *(n.Power(d, time) for time in range(2, len(gains))))
    return Math(n.Sum((*(scaled(voice.expression(gain), weight) for gain, weight in zip(gains, weights)), DOTS)))


@tell.register
def _every_plan(step: EveryPlan, voice: Voice) -> Told:
    if voice.is_new(EveryPlan):
        other = "the other player is" if len(voice.game.players) == 2 else "the other players are"
        state = " and state" if cast(RepeatedGame, voice.game).state_names else ""
        yield paragraph(
            f"Whenever {other} back in the same phase{state}, a deviator faces the same problem again. So some best "
            "plan makes the same choice there each time, and only a few plans need be tried."
        )
    rows: list[tuple[Inline, ...]] = []
    for cycle, chain in step.plans:
        actions, gains = zip(*cycle.unrolled(max(4, 2 * len(cycle.gains) - cycle.back)))
        worth = (_stream(gains, step.discount, voice), " = ", voice.formula(cycle.worth(step.discount)))
        verdict = ("if ", Math(condition(chain.result, chain.given))) if chain.result.cells else "never"
        rows.append(
            (
                joined([*(x if x == NO_MOVE else Emphasis(x) for x in actions), "…"]),
                worth,
                "always" if chain.result == Region.EVERYWHERE else verdict,
            )
        )
    kept = ("To follow the strategy is worth ", voice.formula(step.kept), " to ", listed(step.players, "or"), ".")
    yield Paragraph((kept, " We compare the other plans with that."), "below")
    yield Grid(("plan", "worth", "unprofitable"), tuple(rows))


@tell.register
def _paying_plan(step: PayingPlan, voice: Voice) -> Told:
    game = cast(RepeatedGame, voice.game)
    plan = listed(
        (actions_words(actions, game) or "another action", " whenever the phase is ", Emphasis(spoken(phase)))
        for phase, actions in step.changes
    )
    near = "close to " if step.bound is Reach.APPROACHED else ""
    yield paragraph(listed(step.players, "or"), f" could play {near}", plan, ", and otherwise keep to the strategy.")
    if step.changed is None:
        yield more(
            "That can gain without bound."
            if step.bound is Reach.UNBOUNDED
            else "That can gain, though the amount has no closed form."
        )
        return
    worth = [voice.formula(step.changed)]
    if 0 < len(step.stream) <= LONGEST_STREAM:
        worth.insert(0, _stream(step.stream, step.discount, voice))
    yield more(
        f"From the start that is worth {near}", joined(worth, " = "), ", against ", voice.formula(step.kept), "."
    )
    if step.chain and step.chain.result in (Region.EVERYWHERE, Region.NOWHERE):
        yield settled(step.chain, voice)
    elif step.chain:
        yield from (more("That is unprofitable if and only if"), voice.chain(step.chain))

"""The words for the graphical method."""

from itertools import pairwise
from typing import cast

from symgame.algebra import ONE, ZERO, Formula
from symgame.algebra.writing import notation as n
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, Strong, joined, listed
from symgame.working.finite.records.envelopes import Corner, LinesDrawn, OnlyAtTies, OnTheEnvelope, PeakAnswered
from symgame.working.steps import Distribution
from symgame.writeup.finite.plots.payoff_lines import best_point, envelope_name, lines_figure
from symgame.writeup.finite.words.minimax_steps import equalised
from symgame.writeup.narration.names import action, actions
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell


@tell.register
def _lines_drawn(step: LinesDrawn, voice: Voice) -> Told:
    envelope = step.envelope
    mixer, replier, payee = envelope.mixer, envelope.replier, envelope.payee
    yield paragraph(f"Let {mixer} play ", voice.mix(step.play), ".")
    whose = "from each reply" if payee == replier else f"against each reply of {replier}"
    yield more(f"The expected {voice.payoff} of {payee} {whose} is a straight line:")
    yield Algebra(tuple(AlgebraLine((action(name), ": ", voice.expansion(paid))) for name, paid in step.outcomes))
    yield lines_figure(envelope, cast(FiniteGame, voice.game))
    line = "highest" if envelope.is_upper else "lowest"
    yield paragraph(f"A best reply of {replier} is one whose line is {line}, on the {envelope_name(envelope)}.")
    if envelope.optimal:
        opposed = "What one player gains the other loses"
        if not voice.game.zero_sum or voice.game.total:
            opposed = f"The two {voice.payoff}s have the same sum in every cell"
        yield more(f"{opposed}, so this envelope is also the worst case for {mixer}.")
        yield more(f"An optimal mix makes that as good as it can be, where the envelope is {best_point(envelope)}.")
        (a, b, _), *_ = step.crossings
        if envelope.optimal[1:]:
            level = actions(envelope.between(*envelope.optimal))
            yield more("There it follows the level line of ", level, ", until that meets another line:")
        else:
            yield more("There the lines of ", actions((a, b)), " cross:")
    elif step.crossings:
        yield more("The best reply changes where two lines cross on that envelope:")
    if step.crossings:
        is_named = bool(step.crossings[1:]) or len(envelope.optimal) != 1
        yield Algebra(
            tuple(
                AlgebraLine(joined(map(voice.relation, chain.lines), "  ⇔  "), reason=actions(pair) if is_named else "")
                for *pair, chain in step.crossings
            )
        )
    if not envelope.optimal:
        stretches = (
            (actions(envelope.between(left, right), "or"), " for ", _from_to(step.play, left, right, voice))
            for left, right in pairwise(envelope.corners)
        )
        yield paragraph(f"So {replier} does best with ", listed(stretches), ".")
        best = {reply for corner in envelope.corners for reply in corner.replies}
        if never := [name for name, _ in step.outcomes if name not in best]:
            yield more(f"{replier} never plays ", actions(never, "or"), ".")


def _from_to(play: Distribution, left: Corner, right: Corner, voice: Voice) -> Inline:
    chance: Formula = next(odds for odds in play.odds if odds)
    parts = [left.chance, chance, right.chance]
    if (left.chance == ZERO) != (right.chance == ONE):
        parts, sign = ([chance, right.chance], "≤") if left.chance == ZERO else ([chance, left.chance], "≥")
        return Math(n.Chain(tuple(map(voice.expression, parts)), (sign,)))
    return Math(n.Chain(tuple(map(voice.expression, parts)), ("≤", "≤")))


@tell.register
def _only_at_ties(step: OnlyAtTies, voice: Voice) -> Told:
    mixer, replier = step.envelope.mixer, step.envelope.replier
    other = (" other than ", actions(step.indifferent, "or")) if step.indifferent else ""
    yield more(f"If {replier} has a single best reply", other, f", then {mixer} is not indifferent against it,")
    yield more("and no one mixes.")
    yield more("These cases remain." if step.has_cases else "So there is no mixed equilibrium.")


@tell.register
def _on_the_envelope(step: OnTheEnvelope, voice: Voice) -> Told:
    replier, replies = step.play.mover.player, step.play.support
    if replies[1:]:
        yield more(f"{replier} is indifferent {'among' if replies[2:] else 'between'} ", actions(replies), ".")
        yield more(f"Let {replier} play ", voice.mix(step.play), ".")
    else:
        yield more(f"{replier} plays ", actions(replies), ".")


@tell.register
def _peak_answered(step: PeakAnswered, voice: Voice) -> Told:
    envelope, left, right = step.envelope, step.envelope.optimal[0], step.envelope.optimal[-1]
    mixer, replier, used = envelope.mixer, envelope.replier, envelope.between(left, right)
    value = Strong(("the value of the game is ", voice.formula(left.height)))
    if step.reply is None:
        yield paragraph(
            f"So the optimal mixes of {mixer} are those with ", _from_to(step.play, left, right, voice), ","
        )
        yield more("and ", value, ". The only best reply to all of them is ", actions(used), ",")
        yield more(f"so that is the optimal strategy of {replier}.")
        return
    yield paragraph(f"So the optimal strategy of {mixer} is to play ", voice.mix(step.play), ".")
    yield more("The envelope has the height ", voice.formula(left.height), " there, so ", value, ".")
    if unused := [name for name, _, _ in envelope.lines if name not in used]:
        yield paragraph(f"{replier} does worse against that mix with ", actions(unused, "or"), ", and so uses only")
        yield more(actions(used), f". An optimal mix of these must leave {mixer} indifferent.")
    else:
        yield paragraph(f"An optimal mix of {replier} must leave {mixer} indifferent.")
    yield from equalised(step.reply, envelope.payee, mixer, voice)
    if len(used) == 2:
        yield more(f"That gives the optimal strategy of {replier}.")
    else:
        yield more(f"These are the optimal mixes of {replier}.")

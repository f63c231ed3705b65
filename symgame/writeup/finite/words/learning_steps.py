"""The words for observational learning: each player's belief and choice, and where a cascade begins."""

import itertools
from collections.abc import Iterator

from symgame.algebra import Formula, unknown
from symgame.render.document import Grid, Inline, Items, Paragraph, Span, Strong, listed
from symgame.working.finite.routes.learning import Inferences, Learnt
from symgame.writeup.narration.names import action, profile
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell


@tell.register
def _inferences(step: Inferences, voice: Voice) -> Told:
    first, second = map(action, step.states)
    yield paragraph(
        f"No one's {voice.payoff} depends on what later players do, so we work forward from the first move. "
        "For each state, find the probability of all that a player has seen, given the choices in the rows above. "
        "By Bayes' rule, weighting these two by the prior probabilities, ",
        listed([voice.formula(step.prior), voice.formula(1 - step.prior)]),
        ", gives the player's belief.",
    )
    if any(row.is_tied for row in step.rows):
        yield more("We suppose that a player who is indifferent follows their own signal.")
    belief = Formula(unknown("μ", 0))
    for paid in dict.fromkeys(step.paid):
        players = [name for name, own in zip(voice.game.players, step.paid) if own == paid]
        who = "a player" if len(players) == len(step.paid) else listed(players, "or")
        averages = (voice.formula(belief * good + (1 - belief) * bad) for good, bad in paid)
        gets = listed((average, " from ", action(label)) for average, label in zip(averages, step.actions))
        yield paragraph("With the belief ", voice.formula(belief), " in ", first, ", ", who, " expects ", gets, ".")
    rows: Iterator[tuple[Inline, ...]] = (
        (
            row.player,
            ", ".join(row.moves) or "–",
            ", ".join(row.signal) or "–",
            *map(voice.formula, (*row.likelihoods, row.belief)),
            (Strong(row.chosen), " (tie)" if row.is_tied else ""),
        )
        for row in step.rows
    )
    header = ("player", "after", "signal", first, second, voice.formula(belief), "chooses")
    yield Grid(header, tuple(rows), (Span("", 3), Span("probability if", 2), Span("belief"), Span("")), stub=3)


@tell.register
def _learnt(step: Learnt, voice: Voice) -> Told:
    lines: list[Inline] = []
    has_cascade = False
    for player, own in itertools.groupby(step.rows, key=lambda row: row.player):
        replies: dict[tuple[str, ...], dict[str, list[Inline]]] = {}
        for row in own:
            replies.setdefault(row.moves, {}).setdefault(row.chosen, []).append(profile(row.signal))
        plans: dict[Inline, list[Inline]] = {}
        for moves, choices in replies.items():
            plan = listed(
                (action(label), " if the signal is ", listed(signals, "or"))
                for label, signals in sorted(choices.items())
            )
            if len(choices) == 1:
                (label,) = choices
                plan = (action(label), " whatever the signal" if choices[label][1:] else "")
                has_cascade |= bool(moves and choices[label][1:])
            plans.setdefault(plan, []).append(profile(moves))
        for plan, places in plans.items():
            lines.append((player, " plays ", plan, (", after ", listed(places, "or")) if places[0] else "", "."))
    is_tied = any(row.is_tied for row in step.rows)
    yield Paragraph("With ties broken in this way, play is as follows." if is_tied else "Play is as follows.", "below")
    yield Items(tuple((Paragraph(line),) for line in lines))
    yield paragraph("On average, ", voice.payoffs(step.payoffs, each="each"), ".")
    if has_cascade:
        yield more("A player who ignores their signal reveals nothing of it: this is an information cascade.")
    if is_tied:
        yield more("Other ways to break the ties give other equilibria, which we leave aside.")
    if not step.is_all_reached:
        yield more("After any other history, a player may hold any belief, and replies to it as well as they can.")

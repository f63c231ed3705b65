"""The words for backward induction: decisions solved from the end, their thresholds and ties, and dominated actions."""

import itertools
from collections.abc import Iterable, Sequence
from typing import cast

from symgame.algebra import Region
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Algebra, AlgebraLine, Grid, Inline, Span, Strong, joined, listed
from symgame.working.finite.records.choices import (
    Averages,
    BetterEverywhere,
    Compares,
    Decided,
    Dominated,
    Replies,
    Thresholds,
    Tie,
    Weighs,
)
from symgame.working.steps import Mover
from symgame.writeup.finite.words.belief_steps import replies_to_beliefs, set_name
from symgame.writeup.finite.words.choice_steps import replies_of_types
from symgame.writeup.narration.algebra_writer import ONE_LINE
from symgame.writeup.narration.names import action, actions, place
from symgame.writeup.narration.voice import BREAK, JointWords, Told, Voice, joint_words, more, paragraph, tell

MOST_IN_SENTENCES = 2
MOST_DECISIONS_IN_SENTENCES = 4
MOST_COLUMNS = 4
MOST_TIES_NAMED = 4
LONGEST_GAIN = 16  # with a longer one, sentences are harder to read than a table


def dominations(steps: Sequence[Dominated], voice: Voice) -> Told:
    """A few in sentences, and more in a table."""
    are_short = all(voice.ink([fact.relation.gap]) <= LONGEST_GAIN for step in steps for fact in step.facts)
    movers = len({step.mover for step in steps})
    if movers <= MOST_IN_SENTENCES * (2 if are_short else 1) and len(steps) <= 3 * MOST_IN_SENTENCES:
        for step in steps:
            yield from _domination(step, tuple(steps), voice)
        return
    voice.tabulated.update(step.mover for step in steps if len(step.left) == 1)
    rows: list[tuple[Inline, ...]] = []
    for step in steps:
        is_short = step.least_gain is not None and voice.ink([step.least_gain]) <= ONE_LINE
        gain = (
            voice.formula(step.least_gain)
            if step.least_gain and is_short
            else f"positive in all {len(step.facts)} cases"
        )
        rows.append(
            (
                step.mover.player,
                step.mover.knowing,
                Strong(step.better),
                step.action,
                gain,
            )
        )
    given = ", given the play in the subgames that follow" if any(step.is_truncated for step in steps) else ""
    yield paragraph(f"In each row, one action beats another against everything that the rows above it leave{given}:")
    are_types = all(voice.is_a_type(step.mover) for step in steps)
    lines = [("player", "type" if are_types else "at", "better", "worse", "smallest gain"), *rows]
    header, *body = lines if any(step.mover.knowing for step in steps) else [line[:1] + line[2:] for line in lines]
    yield Grid(header, tuple(body))


def _domination(step: Dominated, run: tuple[Dominated, ...], voice: Voice) -> Told:
    voice.spoken_of.clear()
    by_mover = itertools.groupby(step.ruled_out, key=lambda struck: struck[0])
    gone = [voice.named(mover, _without(mover, [a for _, a in own], voice)) for mover, own in by_mover]
    is_in_a_table = not step.mover.knowing and all(not other.knowing for other in step.others)
    gone += ["the later subgames are played as above"] if step.is_truncated and not is_in_a_table else []
    is_known, mover = not voice.is_new((run, voice.case, *gone)), voice.who(step.mover)
    opening: Inline = ("Given the same, " if is_known else ("Given that ", listed(gone), ", ")) if gone else ""
    if gone and voice.place_of_type(step.mover) and not is_known:  # the place would seem to end the clause before it
        opening = ("We know that ", listed(gone), ". So ")
    opening = (opening, mover)
    better, worse = action(step.better), action(step.action)
    if step.extremes and len(set(step.facts)) > 1:
        left, right = map(voice.expansion, step.sums) if step.sums else map(voice.formula, step.extremes.relation[::2])
        least, most = ("most", "least") if voice.game.costs else ("least", "most")
        yield paragraph(opening, f" {voice.gets} at {least} ", left, " from ", better)
        yield more(f"and at {most} ", right, " from ", worse, ".")
    elif len(set(step.facts)) == 1:
        yield paragraph(
            opening,
            " prefers " if gone else " always prefers ",
            better,
            " to ",
            worse,
            " (",
            voice.facts(step.facts),
            ").",
        )
        return
    else:
        others = [player for player in voice.game.players if player != step.mover.player]
        scope = f"whatever {others[0]} does" if len(others) == 1 else "whatever the others do"
        claim = (opening, " prefers ", better, " to ", worse, " ", scope)
        if len(others) == 1 < len(step.others) and _can_list(step, voice):
            yield paragraph(claim, f", as the expected {voice.payoff}s show:")
            plays = (listed((action(a), voice.place(o)) for a, o in zip(own, step.others)) for own in step.against)
            lines = zip((voice.relation(fact.relation) for fact in step.facts), plays)
            yield Algebra(tuple(AlgebraLine(line, reason=("against ", play)) for line, play in lines))
        else:
            why = voice.facts_against(step.facts, step.against) if len(step.others) == 1 else voice.facts(step.facts)
            yield paragraph(claim, " (", why, ").")
    outcome = (" plays ", action(step.left[0])) if len(step.left) == 1 else (" never plays ", worse)
    yield more("So ", voice.named(step.mover, outcome), ".")


def _without(mover: Mover, struck: Sequence[str], voice: Voice) -> Inline:
    """Such as: never plays Fold; or plays Call, if nothing else is left."""
    sets = cast(FiniteGame, voice.game).shape.information_sets(voice.game.players.index(mover.player))
    left = [a for at in sets if at.name == mover.knowing or not sets[1:] for a in at.actions if a not in struck]
    return (" plays ", action(left[0])) if len(left) == 1 else (" never plays ", actions(struck, "or"))


def _can_list(step: Dominated, voice: Voice) -> bool:
    """Whether each way for the rival to play can have a line of its own."""
    return {len(own) for own in step.against} == {2} and len(step.against) <= 4 and voice.are_short(step.facts)


def decisions(steps: Sequence[Replies], voice: Voice) -> Told:
    """Subgames that are one decision each: a few in sentences, and more in a table."""
    steps = [step for step in steps if step.options.options[1:]]  # a forced move is no decision
    is_wide = any(step.options.options[2:] for step in steps)
    if len(steps) > (MOST_IN_SENTENCES if is_wide else MOST_DECISIONS_IN_SENTENCES):
        # The first move may be of another sort than the replies to it.
        is_apart = len(_offered(steps[:-1])) == 1 < len(_offered(steps))
        yield from _decision_table(steps[:-1] if is_apart else steps, voice)
        steps = steps[-1:] if is_apart else []
    voice.said.add(decisions)
    for step in steps:
        is_first = (
            set_name(step.options.mover, voice) == "start" and len(cast(FiniteGame, voice.game).shape.members) > 1
        )
        if is_first and all(len(option.payoff.terms) < 2 for option in step.options.options):
            yield more("Foreseeing this,")
            voice.spoken_of[:] = [step.options.mover]
        yield from tell(step, voice)


def _offered(steps: Sequence[Replies]) -> set[tuple[str, ...]]:
    return {tuple(option.action for option in step.options.options) for step in steps}


def _decision_table(steps: Sequence[Replies], voice: Voice) -> Told:
    """With a column for each action, if the decisions share a few."""
    offered, worth = _offered(steps), not voice.game.zero_sum
    spread = len(offered) == 1 and len(min(offered)) <= MOST_COLUMNS
    are_pairs = not spread and all(len(labels) == 2 for labels in offered)
    rows = []
    for step in steps:
        mover, best = step.options.mover, Strong(step.left[0])
        paid = {option.action: voice.formula(option.payoff.value) for option in step.options.options}
        cells: list[Inline] = [joined(((f"{a}: ", f) for a, f in paid.items()), "; "), best]
        if spread:
            cells = [*paid.values(), best]
        elif are_pairs:
            cells = [best, step.verdicts[0].other, voice.relation(step.verdicts[0].fact.relation)]
        after = [joined(map(voice.formula, step.worth))] if worth else []
        rows.append((mover.player, set_name(mover, voice), *cells, *after))
    voice.tabulated.update(step.options.mover for step in steps)
    voice.spoken_of.clear()
    opening = "Start with the last decisions and work back" if voice.is_new(decisions) else "Go on working back"
    yield paragraph(
        opening, ". At each decision, the player foresees the choices that follow:" if not voice.depth else ":"
    )
    columns, groups = [f"own {voice.payoff} from each action", "chooses"], tuple[Span, ...]()
    if spread:
        columns = [*min(offered), "chooses"]
        groups = (Span("", 2), Span(f"own {voice.payoff} from", len(columns) - 1), Span("", 1 + worth))
    elif are_pairs:
        columns = ["chooses", "rather than", "because"]
    yield Grid(("player", "node", *columns, *([f"resulting {voice.payoff}s"] if worth else [])), tuple(rows), groups)


@tell.register
def _better_everywhere(step: BetterEverywhere, voice: Voice) -> Told:
    player, better = step.mover.player, action(step.better)
    each = listed(
        (voice.relation(fact.relation), " after ", action(move)) for fact, move in zip(step.facts, step.moves)
    )
    why = (" at every node (", each, ")") if step.moves[1:] else (" (", voice.facts(step.facts), ")")
    yield more(
        f"{player} gets to move with positive probability, and prefers ", better, " to ", action(step.worse), why, "."
    )
    yield more(f"So {player} plays ", better, ".")


@tell.register
def _averages(step: Averages, voice: Voice) -> Told:
    voice.said.add(decisions)
    voice.spoken_of.clear()
    expects = " expects to pay " if voice.game.costs else " expects "
    sums = listed((player, expects, voice.expansion(paid)) for player, paid in zip(voice.game.players, step.sums))
    if step.sums[1:] and len(set(step.sums)) == 1:
        sums = ("Each player", expects, voice.expansion(step.sums[0]))
    yield paragraph(place("after " + ", ".join(step.moves)), ", nature moves. ", sums, ".")
    yield BREAK


def thresholds(steps: Sequence[Thresholds], voice: Voice) -> Told:
    """One player's choices between the same two actions share a display."""
    voice.said.add(decisions)
    for (player, labels), run in itertools.groupby(
        steps, key=lambda step: (step.options.mover.player, [option.action for option in step.options.options])
    ):
        alike = list(run)
        chains = [(step.options.mover, step.chain) for step in alike if step.chain]
        lines = [voice.chain(chain).lines for _, chain in chains]
        if lines[1:] and all(len(own) == 1 for own in lines):
            yield paragraph(
                f"{player} prefers ", voice.move(player, labels[0]), " to ", voice.move(player, labels[1]), " when:"
            )
            places = (_places([mover], voice)[1:] for mover, _ in chains)
            yield Algebra(tuple(AlgebraLine((at, ":  ", own[0].content)) for at, own in zip(places, lines)))
            continue
        for step in alike:
            voice.spoken_of.clear()
            yield BREAK
            yield from tell(Weighs(step.options), voice)
            if step.chain:
                yield from tell(Compares(step.options.mover, labels[0], labels[1], step.chain), voice)
                continue
            paid = (
                (voice.formula(o.payoff.value), " from ", voice.move(player, o.action)) for o in step.options.options
            )
            yield more(voice.who(step.options.mover), f" {voice.gets} ", listed(paid), ".")
            best = ((voice.move(player, label), voice.condition(" if ", when)) for label, when in step.best)
            yield more("So the best choice is ", listed(best), ".")


def _places(movers: Iterable[Mover], voice: Voice) -> tuple[Inline, ...]:
    named = [voice.where(mover) for mover in movers if mover.knowing]
    return (" ", listed(named)) if named else ()


@tell.register
def _decided(step: Decided, voice: Voice) -> Told:
    voice.spoken_of.clear()
    moves: dict[str, dict[str, list[Mover]]] = {}
    for play in step.plays:
        moves.setdefault(play.mover.player, {}).setdefault(play.support[0], []).append(play.mover)
    plans = (
        joined(((voice.move(player, label), _places(at, voice)) for label, at in own.items()), ", and ")
        for player, own in moves.items()
    )
    yield more(joined(((player, " plays ", plan) for player, plan in zip(moves, plans)), "; "), ".")


def ties(steps: Sequence[Tie], voice: Voice) -> Told:
    """A tie at the first move is dealt with by naming it. Any other would need more working."""
    voice.spoken_of.clear()
    yield BREAK
    found: dict[tuple[str, tuple[str, ...]], dict[Region, list[Mover]]] = {}
    for step in steps:
        if step.mover:
            found.setdefault((step.mover.player, step.actions), {}).setdefault(step.when, []).append(step.mover)
    for (player, labels), movers in found.items():
        claim = (player, " is indifferent between ", actions(labels))
        freely = (
            ", and may play " + ("any of them" if labels[2:] else "either") + (" or mix" if steps[0].may_mix else "")
        )
        if len(movers) > 1:
            each = listed(("at ", voice.region(when), _places(own, voice)) for when, own in movers.items())
            yield more(claim, " ", each, ".")
        else:
            ((when, own),) = movers.items()
            yield more(
                "If ", voice.region(when), ", ", claim, _places(own, voice), freely if len(found) == 1 else "", "."
            )
    others = [*dict.fromkeys(voice.region(step.when) for step in steps if not step.mover)]
    if others[MOST_TIES_NAMED:]:
        yield more("We leave aside the borderline cases, in which the parameters make some payoffs tie exactly.")
    elif others:
        yield more("We leave aside the borderline ", "cases " if others[1:] else "case ", listed(others), ".")
    elif any(step.mover and set_name(step.mover, voice) != "start" for step in steps) and voice.is_new(ties):
        yield more("We leave such ties aside, and treat the strict cases.")


@joint_words.register
def _in_one_table(step: Dominated | Replies) -> JointWords | None:
    if isinstance(step, Dominated):
        return JointWords(1, dominations)
    if step.options.belief is not None:
        return JointWords(1, replies_to_beliefs)
    if step.worth:
        return JointWords(1, decisions)
    return None if step.left[1:] else JointWords(2, replies_of_types)


@joint_words.register
def _side_by_side(step: Thresholds | Tie) -> JointWords:
    return JointWords(1, ties) if isinstance(step, Tie) else JointWords(1, thresholds)

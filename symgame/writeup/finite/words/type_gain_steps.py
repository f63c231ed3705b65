"""The words for arguments from what each type gains by a switch: dominance, cut-offs and vetoes."""

import itertools
from collections.abc import Sequence

from symgame.algebra import Formula
from symgame.render.document import Grid, Inline, Items, Paragraph, Span, Strong, joined, listed
from symgame.working.claims import Expectation, Term
from symgame.working.finite.records.pure_search import CutOff, Gains, Outdone, Plan, TypeByType, Vetoed
from symgame.working.steps import Mover
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, capitalised, more, paragraph, tell


def _name(mover: Mover, voice: Voice) -> Inline:
    voice.spoken_of.clear()
    name = voice.named(mover)
    voice.spoken_of.clear()
    return name


def _against(gains: Gains, voice: Voice) -> Inline:
    """Such as: Against Swap, a switch to Keep gains 11 if b = 10 and 1 if b = 20; against Keep, it gains 0."""
    by_action: dict[str, list[tuple[Mover, Formula]]] = {}
    for other, own in zip(gains.others, gains.amounts):
        for met, amount in own:
            by_action.setdefault(met, []).append((other, amount))
    clauses, are_level = list[tuple[Inline, Inline]](), True
    for met, amounts in by_action.items():
        is_level = len(amounts) == len(gains.others) and len({amount for _, amount in amounts}) == 1
        shown: list[tuple[Mover, Inline]] = [(other, voice.formula(amount)) for other, amount in amounts]
        each = voice.by_type(shown) or listed((amount, voice.place(other)) for other, amount in shown)
        clauses.append((action(met), shown[0][1] if is_level else each))
        are_level &= is_level
    if are_level:
        return (
            " A switch to ",
            action(gains.action),
            " gains ",
            listed((x, " against ", met) for met, x in clauses),
            ".",
        )
    (first, gained), *rest = clauses
    further = (("; against ", label, ", it gains ", x) for label, x in rest)
    return (" Against ", first, ", a switch to ", action(gains.action), " gains ", gained, *further, ".")


def _outdone(step: Outdone, voice: Voice) -> Paragraph:
    gains, worst = step.gains, Expectation(tuple(Term((p,), x) for p, x in zip(step.gains.beliefs, step.worst)))
    least: Inline = (
        (" So the expected gain is at least ", voice.expansion(worst), ", which is positive.") if step.worst else ""
    )
    if step.veto:
        always = f"{gains.others[0].player} does not {'always ' if gains.others[0].knowing else ''}play "
        least = (" As ", always, action(step.veto), ", the expected gain is positive.")
    never = Strong(capitalised((_name(gains.mover, voice), " does not play ", action(gains.over), ".")))
    return Paragraph((never, _against(gains, voice), least))


@tell.register
def _type_by_type(step: TypeByType, voice: Voice) -> Told:
    if step.vetoes:
        uses = listed(((player, " always plays ", action(veto)) for player, veto in step.vetoes), "or")
        yield paragraph("If ", uses, ", the other player is indifferent among all actions.")
        yield more("We treat that case last. Until then, suppose that it does not arise.")
    if not step.removed:
        return
    has_rounds = step.removed[-1].round > 1
    yield paragraph(f"We remove {'' if step.vetoes else 'strictly dominated '}actions type by type.")
    if has_rounds:
        yield more("Each round compares them against what the other player has left.")
    if step.is_symmetric:
        yield more("The game is symmetric, so each step holds for both players.")
    for number, own in itertools.groupby(step.removed, key=lambda each: each.round):
        first, *others = (_outdone(each, voice) for each in own)
        if others:
            yield from [Paragraph(f"Round {number}:", explains="below")] if has_rounds else ()
            yield Items(tuple((each,) for each in (first, *others)))
        else:
            yield Paragraph((f"Round {number}. " if has_rounds else "", first.text))
    if step.cornered:
        veto = action(dict(step.vetoes)[step.cornered])
        yield paragraph(f"So {step.cornered} always plays ", veto, ", contrary to what we supposed.")
        yield more("Every pure equilibrium therefore belongs to the case that we set aside.")


@tell.register
def _cut_off(step: CutOff, voice: Voice) -> Told:
    player, own, other = step.types[0].player, action(step.action), action(step.over)
    order, by = joined(mover.knowing for mover in step.types), "by " if step.is_exact else "by at least "
    falls = listed(map(voice.formula, step.falls if len(set(step.falls)) > 1 else step.falls[:1]))
    rivals = "strategies the others use" if voice.game.players[2:] else "strategy the other player uses here"
    yield paragraph(f"Take {player}'s types in the order ", order, f". Whichever {rivals},")
    yield more("the expected gain from ", own, " over ", other, " falls from each type to the next, ", by, falls, ".")
    yield more(f"So {player} uses a ", Strong("cut-off strategy"), ":")
    if step.may_mix:
        yield more("if one type ever plays ", own, ", all the types before it are sure to. At most one type mixes.")
    else:
        yield more("if one type plays ", own, ", so do all the types before it.")


def _plan(types: Sequence[Mover], plan: Plan, voice: Voice) -> Inline:
    if len(set(plan)) == 1:
        return (" always plays " if plan[1:] else " plays ", action(plan[0]))
    moves = [(mover, action(label)) for mover, label in zip(types, plan)]
    return (" plays ", voice.by_type(moves) or listed((move, voice.place(mover)) for mover, move in moves))


@tell.register
def _vetoed(step: Vetoed, voice: Voice) -> Told:
    first, other = step.switches[0], step.others[0].player
    player, veto = first.mover.player, action(first.over)
    rows = [
        {(o, met): p * x for o, p, own in zip(g.others, g.beliefs, g.amounts) for met, x in own} for g in step.switches
    ]
    pairs = dict.fromkeys(pair for row in rows for pair, amount in row.items() if amount)
    met = dict.fromkeys(label for _, label in pairs)
    columns = [(mover, label) for label in met for mover in step.others if (mover, label) in pairs]
    always, who = ("always ", f"a type of {player}") if first.mover.knowing else ("", player)
    yield paragraph(Strong((f"Suppose that {player} {always}plays ", veto, ".")))
    yield more(f"Then any strategy of {other} is a best reply, and we need only ask whether {who} would switch.")
    if columns:
        weighted = f", times the probability of that type of {other}" if step.others[1:] else ""
        yield Paragraph(f"The table gives the gain from a switch{weighted}. Any other gain is zero.", "below")
        header = ("type", "switch to", *(mover.knowing or "gain" for mover, _ in columns))
        spans = [Span((f"{other} plays ", action(label)), sum(b == label for _, b in columns)) for label in met]
        body: list[tuple[Inline, ...]] = [
            (g.mover.knowing, g.action, *(voice.formula(row.get(pair, Formula(0))) for pair in columns))
            for g, row in zip(step.switches, rows)
        ]
        start = 0 if first.mover.knowing else 1
        yield Grid(header[start:], tuple(row[start:] for row in body), (Span(player, 2 - start), *spans))
    if columns and step.others[1:]:
        yield paragraph(f"In each row, the entries that {other}'s strategy selects must add up to zero or less.")
    if not step.plans:
        yield more(f"Whatever {other} does, {who} would switch, so there is no such equilibrium.")
        return
    yield more(f"So this is an equilibrium in just {'these cases' if step.plans[1:] else 'one case'}:")
    plans = ((other, _plan(step.others, plan, voice), voice.condition(", provided that ", w)) for plan, w in step.plans)
    yield Items(tuple((Paragraph((plan, ".")),) for plan in plans))
    if step.is_mirrored:
        yield paragraph("The same holds with the players' roles exchanged.")

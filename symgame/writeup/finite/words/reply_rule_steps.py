"""The words for best replies as functions of the others' mixes, and for the points at which they meet."""

from symgame.algebra import Signs
from symgame.render.document import Inline, joined, listed
from symgame.working.claims import sharpened
from symgame.working.finite.records.reply_rules import Meeting, Pivotal, RepliesMeet, RepliesTraced, ReplyRule
from symgame.working.finite.search.search_state import unknowns_in
from symgame.writeup.narration.algebra_writer import solved_at_once
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell

LONGEST_REPEATED = 12  # a longer threshold is written once in a best reply


@tell.register
def _reply_rule(step: ReplyRule, voice: Voice) -> Told:
    (first, second), chain, mover = map(action, step.play.support), step.chain, step.play.mover
    regions = ((first, chain.result), (second, chain.otherwise), ("any mix", chain.tie))
    parts = [(reply, voice.condition(" if ", region, chain.given)) for reply, region in regions if region.cells]
    rule: Inline = (joined(parts[:-1]), ", and ", parts[-1]) if parts[1:] else parts[0]
    if len(parts) == 3 and step.has_threshold and voice.ink([chain.lines[-1].right]) > LONGEST_REPEATED:
        letter, is_above = voice.formula(chain.lines[-1].left), chain.lines[-1].signs is Signs.GT
        other_side = (second, " if ", letter, " is below that," if is_above else " is above that,")
        rule = (parts[0], ", ", other_side, " and any mix at the threshold itself")
    gain, is_weak = chain.lines[0].gap * voice.game.better, len(parts) == 2 and bool(chain.tie.cells)
    has_several = len(unknowns_in([gain])) > 1
    if is_weak and has_several:
        tie = voice.region(sharpened(chain.tie, chain.given), chain.given)
        rule = ("any mix if ", tie, ", and otherwise ", parts[0][0])
    voice.said.update([(ReplyRule, mover), (ReplyRule, mover, voice.depth)])
    if not gain:
        yield more(f"Either action {voice.pays} ", voice.named(mover), " the same, so any mix is a best reply.")
    elif not step.has_threshold and len(parts) == 3 and (has_several or not step.in_brief):
        yield more("So the gain from playing ", first, " rather than ", second, " is ", voice.formula(gain), ".")
        if voice.is_new((ReplyRule, first)):
            yield more("The best reply is ", first, " if the gain is positive, ", second, " if it is negative,")
            yield more("and any mix if it is zero.")
    elif voice.has_solved(chain) or (solved_at_once(chain) and not step.in_brief):
        yield more("The best reply of ", voice.named(mover), " is ", rule if parts[1:] else ("always ", rule), ".")
    elif step.in_brief:
        left, _, right = chain.lines[0]
        paid = (voice.formula(left), " from ", first, " and ", voice.formula(right), " from ", second)
        yield more(voice.who(mover), f" {voice.gets} ", paid, ", so the best reply is ", rule, ".")
    elif is_weak or (has_several and not parts[1:] and not chain.tie.cells):
        better, worse, gain = (first, second, gain) if chain.result.cells else (second, first, -gain)
        yield more("The gain from playing ", better, " rather than ", worse, " is ", voice.formula(gain), ",")
        yield more(f"which is {'never negative' if is_weak else 'always positive'}. So the best reply is ", rule, ".")
    else:
        yield more(voice.who(mover), " prefers ", first, " to ", second, " when:")
        yield voice.chain(chain)
        yield more("So the best reply is ", rule, ".")
    if not step.in_brief:
        yield BREAK


@tell.register
def _replies_meet(step: RepliesMeet, voice: Voice) -> Told:
    if step.how is Meeting.ONLY_PURE:
        yield paragraph("These best replies meet only at the pure equilibria, so there is no mixed one.")
    elif step.how is Meeting.CONDITIONS:
        yield paragraph("The equilibria are the profiles that meet all these conditions.")
    else:
        yield more("The equilibria are the points at which the two best replies meet.")


@tell.register
def _replies_traced(step: RepliesTraced, voice: Voice) -> Told:
    voice.spoken_of.clear()
    first, second = map(voice.named, step.movers)
    voice.spoken_of.clear()
    if not step.thresholds:
        own, reply, _ = map(action, step.chains[0])
        yield more(
            "Here ", own, " is always best for ", first, ", and the best reply of ", second, " to it is ", reply, "."
        )
        return
    for own, reply, back in step.chains:
        result = (action(own), " is indeed best") if back == own else (action(back), " would be better")
        opening = ("When ", first, " plays ", action(own), ", ", second, " replies with ", action(reply))
        yield more(opening, ", against which ", result, ".")
    needs = [voice.region(threshold) for threshold in step.thresholds]
    yield more("To mix, ", first, " needs ", needs[0], "; then ", second, " mixes too, which needs ", needs[1], ".")


@tell.register
def _pivotal(step: Pivotal, voice: Voice) -> Told:
    player, better, worse = step.mover.player, action(step.better), action(step.worse)
    profiles = listed((("(", joined(map(action, labels)), ")") for labels in step.against), "or")
    others = listed(step.others)
    yield paragraph(f"For {player}, ", better, " is better than ", worse, " if ", others, " play ", profiles, ".")
    yield more("Otherwise the two tie.")
    faces = joined((listed(map(voice.relation, face)) for face in step.faces), ", or if ")
    yield more(f"So {player} can use ", worse, " only if such play has probability 0: that is, if ", faces, ".")

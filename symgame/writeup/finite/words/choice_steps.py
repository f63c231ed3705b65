"""The words for steps about one mover's choice."""

import itertools
from collections.abc import Sequence
from typing import cast

from symgame.algebra import Formula, Signs
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import length
from symgame.model.finite.structure import is_simultaneous
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Strong, joined, listed
from symgame.working.claims import Expectation, Rearrangement, Relation
from symgame.working.finite.records.choices import (
    ActionPayoffs,
    AlreadyListed,
    Beliefs,
    Chooses,
    Compares,
    Eliminates,
    Implied,
    Named,
    Refuted,
    Replies,
    Stays,
    Supposed,
    Unreached,
    Weighs,
)
from symgame.working.finite.records.reply_rules import ReplyRule
from symgame.working.finite.search.search_state import unknowns_in
from symgame.working.steps import Mover
from symgame.writeup.narration.algebra_writer import anonymous, solved_at_once
from symgame.writeup.narration.names import DRAWN_VALUE, action, actions, who
from symgame.writeup.narration.voice import BREAK, JointWords, More, Told, Voice, joint_words, more, paragraph, tell

WEIGHTED = " (with each node weighted by how likely it is to be reached)"
UNDIVIDED = "Bayes' rule would divide each by the total weight, which changes no comparison."
LONGEST_PAYOFF = 36


@tell.register
def _named(step: Named, voice: Voice) -> Told:
    leaders = list(dict.fromkeys(play.mover.player for play in step.plays))
    own = {voice.mix(play) for play in step.plays}
    if step.copies and (len(leaders) > 1 or any(voice.mix(play) not in own for play in step.copies)):
        plays = listed(voice.named(play.mover, (" play ", voice.mix(play))) for play in (*step.plays, *step.copies))
        yield more("Let ", plays, ". By symmetry, the conditions of ", listed(leaders), " are enough.")
    elif step.copies:
        mixes = listed((voice.mix(play), voice.place(play.mover)) for play in step.plays)
        yield more(
            "Let every player play ",
            mixes,
            f". By symmetry, the conditions of {step.plays[0].mover.player} are enough.",
        )
    elif step.plays:
        by_player: list[Inline] = []
        for player, run in itertools.groupby(step.plays, key=lambda play: play.mover.player):
            first, *others = alike = list(run)
            if others and not voice.type_of(first.mover) and not DRAWN_VALUE.fullmatch(first.mover.knowing):
                by_player.append((player, " play ", listed((voice.mix(p), voice.place(p.mover)) for p in alike)))
            elif len(kinds := dict.fromkeys(voice.type_of(p.mover) for p in alike)) < len(alike) and all(kinds):
                for kind in kinds:
                    at_each = (
                        (voice.mix(p), voice.place_of_type(p.mover)) for p in alike if voice.type_of(p.mover) == kind
                    )
                    voice.spoken_of.clear()
                    by_player.append(voice.named(Mover(player, kind), (" play ", listed(at_each))))
            else:
                by_player.append(listed(voice.named(p.mover, (" play ", voice.mix(p))) for p in alike))
        are_lists = len(by_player) < len(step.plays) or any(len(play.labels) > 2 for play in step.plays)
        yield more("Let ", joined(by_player, ". Let ") if are_lists else listed(by_player), ".")
        if step.plays[1:]:
            voice.spoken_of.clear()


def _keep_short_sums(options: ActionPayoffs, voice: Voice) -> None:
    """With several rivals, a sum such as x² + (1 − x)² says more, and in less room, than it does multiplied out."""
    for _, payoff in options.options if len(voice.game.players) > 2 else ():
        is_expanded = payoff.terms[1:] and isinstance(expanded := voice.expression(payoff.value), n.Sum)
        if is_expanded and length(written := voice.as_a_sum(payoff)) <= length(expanded) + 2:
            voice.forms[payoff.value] = written


def _needs_working(options: ActionPayoffs, voice: Voice) -> bool:
    """Whether some payoff is a sum of terms that has not been written out yet."""
    fresh = [option.payoff for option in options.options if (options.mover, option) not in voice.said]
    is_arithmetic = options.mover in voice.said and all(payoff.value.is_constant for payoff in fresh)
    if is_arithmetic or (voice.last_written and _is_routine(options, voice)):
        return False
    return any(voice.expansion(payoff) != voice.formula(payoff.value) for payoff in fresh)


def _is_routine(options: ActionPayoffs, voice: Voice) -> bool:
    """Within a case of a simultaneous game, one example of a sum of two terms is enough."""
    is_short = all(len(option.payoff.terms) <= 2 for option in options.options)
    if len(voice.game.players) > 2 and not unknowns_in(option.payoff.value for option in options.options):
        return False  # the others' probabilities cannot be seen in what they come to
    return bool(voice.depth) and is_short and is_simultaneous(cast(FiniteGame, voice.game).shape)


def _is_long(options: ActionPayoffs, voice: Voice) -> bool:
    return any(voice.ink([option.payoff.value]) > LONGEST_PAYOFF for option in options.options)


def _written_out(options: ActionPayoffs, voice: Voice) -> Told:
    voice.said.update((options.mover, WEIGHTED if options.weighted else ""))
    voice.said.update((options.mover, option) for option in options.options)
    in_a_sentence = Beliefs in voice.said and len(options.options) <= 3 and not (options.weighted or options.payee)
    whose = (f"{options.payee} against each choice of " if options.payee else "", voice.named(options.mover))
    before = [*voice.last_written]
    voice.last_written[:] = [options] if voice.depth else [options, *before[:1]]
    for other, changes in ((other, _renamed(other, options, voice)) for other in before[: 1 if voice.depth else None]):
        if not changes:
            continue
        yield more(
            f"The expected {voice.payoff}s of ", whose, " are the same as those of ", voice.named(other.mover), ","
        )
        yield more("with ", changes, ".")
        return
    if in_a_sentence and all(len(option.payoff.terms) <= 3 for option in options.options):
        paid = (
            (voice.expansion(payoff) if _is_plain(payoff) else voice.formula(payoff.value), " from ", action(label))
            for label, payoff in options.options
        )
        voice.spoken_of.clear()
        yield more(voice.who(options.mover), " expects to pay " if voice.game.costs else " expects ", listed(paid), ".")
        return
    yield more(f"The expected {voice.payoff}s of ", whose, WEIGHTED if options.weighted else "", " are:")
    yield Algebra(tuple(AlgebraLine((action(o.action), ": ", voice.expansion(o.payoff))) for o in options.options))
    if options.weighted and voice.is_new(UNDIVIDED):
        yield more(UNDIVIDED)
    if voice.type_of(options.mover):  # a slide may end here, and "this type" would then name no one
        voice.spoken_of.clear()


def _is_plain(payoff: Expectation) -> bool:
    """Whether its terms can be read in the run of a sentence."""
    return all(odds.is_polynomial for term in payoff.terms for odds in term.chances)


def _renamed(before: ActionPayoffs, options: ActionPayoffs, voice: Voice) -> Inline:
    """Such as: x in place of y. Empty unless that turns one player's payoffs into the other's."""
    old, new = ([option.payoff.value for option in own.options] for own in (before, options))
    labels = {tuple(option.action for option in own.options) for own in (before, options)}
    if before.mover.player == options.mover.player or len(labels) > 1 or anonymous(old) != anonymous(new):
        return ""
    pairs = [(a, b) for a, b in zip(sorted(unknowns_in(new)), sorted(unknowns_in(old))) if a != b]
    ours, theirs = ([voice.formula(Formula(pair[side])) for pair in pairs] for side in (0, 1))
    return (listed(ours), " in place of ", listed(theirs)) if pairs else ""


def _is_worth_naming(options: ActionPayoffs, voice: Voice) -> bool:
    """Whether these are new expected payoffs, which cannot be read off the game: the mover's first, or routine ones."""
    if options.payee or options.weighted or _is_long(options, voice):
        return False
    if voice.depth or options.mover in voice.said:
        fresh = (option for option in options.options if (options.mover, option) not in voice.said)
        is_in_the_table = len(options.options) == 2 and not any(
            t.chances for o in options.options for t in o.payoff.terms
        )
        return (
            _is_routine(options, voice)
            and not is_in_the_table
            and any(option.payoff.value.variables for option in fresh)
        )
    return any(term.chances for option in options.options for term in option.payoff.terms)


def _what_each_pays(options: ActionPayoffs, voice: Voice) -> More:
    voice.said.update((options.mover, option) for option in options.options)
    paid = (
        (voice.formula(o.payoff.value), " from ", voice.move(options.mover.player, o.action)) for o in options.options
    )
    return more(voice.who(options.mover), f" {voice.gets} ", listed(paid), WEIGHTED if options.weighted else "", ".")


def _has_a_rule(mover: Mover, voice: Voice) -> bool:
    """Whether, in a simultaneous game, the payoffs can be read off the best reply that was worked out."""
    return (ReplyRule, mover, 0) in voice.said and is_simultaneous(cast(FiniteGame, voice.game).shape)


@tell.register
def _weighs(step: Weighs, voice: Voice) -> Told:
    """Payoffs that need no working are named once, and after that left to the comparison that follows."""
    options = step.options
    if options.belief is not None or _has_a_rule(options.mover, voice):
        return
    _keep_short_sums(options, voice)
    if _needs_working(options, voice) and not _is_long(options, voice):
        yield from _written_out(options, voice)
    elif _is_worth_naming(options, voice):
        voice.said.add(options.mover)
        yield _what_each_pays(options, voice)
    elif step.options.weighted and voice.is_new(WEIGHTED):
        yield more("(In what follows, each node of an information set is weighted by how likely it is to be reached.)")


def replies_of_types(steps: Sequence[Replies], voice: Voice) -> Told:
    """Those that can be read off the rules above take one sentence for a player."""
    for player, run in itertools.groupby(steps, key=lambda step: step.options.mover.player):
        own = list(run)
        if own[1:] and all(_has_a_rule(step.options.mover, voice) for step in own):
            voice.spoken_of.clear()
            replies: Inline = listed((action(step.left[0]), voice.place(step.options.mover)) for step in own)
            if len({step.left for step in own}) == 1 and len(own) == len(
                cast(FiniteGame, voice.game).shape.information_sets(voice.game.players.index(player))
            ):
                replies = (action(own[0].left[0]), ", whatever the type")
            yield more(f"The best reply of {player} is ", replies, ".")
        else:
            yield from itertools.chain.from_iterable(tell(step, voice) for step in own)


@tell.register
def _replies(step: Replies, voice: Voice) -> Told:
    options, facts = step.options, [verdict.fact for verdict in step.verdicts]
    facts = [fact for fact in facts if fact.relation.gap] or facts
    if (
        (ReplyRule, options.mover) in voice.said
        and len(step.left) == 1
        and (voice.depth or _has_a_rule(options.mover, voice))
    ):
        yield more(
            "The best reply of ",
            voice.named(options.mover),
            " is ",
            voice.move(options.mover.player, step.left[0]),
            ".",
        )
        return
    is_long = _is_long(options, voice)
    if _needs_working(options, voice) and not is_long:
        yield from _written_out(options, voice)
    elif step.tied and len(step.left) == len(options.options) and not (is_long or options.weighted):
        each = (
            f", which {'both' if len(step.left) == 2 else 'all'} {voice.pays[:-1]} ",
            voice.formula(options.options[0].payoff.value),
        )
        yield more(
            voice.who(options.mover), " is indifferent between ", voice.moves(options.mover, step.left), each, "."
        )
        return
    elif len(options.options) == 2 and not (step.tied or is_long or options.weighted):
        better, worse, _ = step.verdicts[0]
        why = (" (", voice.facts(facts), ").")
        yield more(
            voice.who(options.mover),
            " prefers ",
            voice.move(options.mover.player, better),
            " to ",
            voice.move(options.mover.player, worse),
            why,
        )
        return
    elif not is_long:
        yield _what_each_pays(options, voice)
    elif options.weighted:
        yield more(f"Compare the {voice.payoff}s of ", voice.named(options.mover), f"{WEIGHTED}.")
    is_obvious = not is_long and all(fact.relation.gap.is_constant for fact in facts)
    so, mover = "So " if is_obvious else ("Here ", voice.facts(facts), ", so "), voice.who(options.mover)
    if step.tied and len(step.left) < len(options.options):
        yield more(so, mover, " has the best replies ", voice.moves(options.mover, step.left), ".")
    elif step.tied:
        yield more(so, mover, " is indifferent between ", voice.moves(options.mover, step.left), ".")
    elif len(step.left) == 1:
        yield more(so, mover, " plays ", voice.move(options.mover.player, step.left[0]), ".")
    else:
        beats = [
            (
                voice.move(options.mover.player, a),
                " beats ",
                voice.move(options.mover.player, b),
                " (",
                voice.facts([fact]),
                ")",
            )
            for a, b, fact in step.verdicts
        ]
        so = ("Here ", listed(beats), ", so ") if len(beats) < 3 else so
        yield more(so, mover, " can only play ", voice.moves(options.mover, step.left, "or"), ".")


def unreached(steps: Sequence[Unreached], voice: Voice) -> Told:
    for player, own in itertools.groupby((step.mover for step in steps), key=lambda mover: mover.player):
        first, *others = movers = list(own)
        sets = cast(FiniteGame, voice.game).shape.information_sets(voice.game.players.index(player))
        where = listed(map(voice.where, movers)) if 1 < len(movers) < len(sets) else ""
        voice.spoken_of.clear()
        subject = (
            (player, " never gets to move", (" ", where) if where else "")
            if others
            else voice.named(first, " never gets to move")
        )
        yield more(subject, ", so any play there is a best reply.")


@joint_words.register
def _all_unreached(step: Unreached) -> JointWords:
    return JointWords(1, unreached)


@tell.register
def _compares(step: Compares, voice: Voice) -> Told:
    against = ("At ", voice.relation(step.given), ", ") if step.given else ""
    if step.given and voice.is_new(Compares):
        yield more("The cases depend on the best replies to pure actions.")
    better = (
        against,
        voice.who(step.mover),
        " prefers ",
        voice.move(step.mover.player, step.action),
        " to ",
        voice.move(step.mover.player, step.other),
        " when",
    )
    if solved_at_once(step.chain) or (voice.has_solved(step.chain) and len(step.chain.lines) > 1):
        yield more(better, " ", voice.conclusion(step.chain), ".")
    elif step.given and (first := step.chain.lines[0]).gap.is_polynomial and first.gap.degree() == 1:
        yield more(better, " ", voice.relation(first), ", that is, when ", voice.conclusion(step.chain), ".")
    else:
        yield more(better, ":")
        yield voice.chain(step.chain)


@tell.register
def _chooses(step: Chooses, voice: Voice) -> Told:
    play = step.play
    if step.indifferent:
        yield more(voice.who(play.mover), " is indifferent between ", actions(play.support), ".")
    else:
        yield more(voice.uses(play), ".")


@tell.register
def _implied(step: Implied, voice: Voice) -> Told:
    opening = ("since ", listed(map(voice.relation, step.since)), ", ") if step.since else ("it follows that ",)
    yield more(*opening, voice.all_use(step.plays), ".")


@tell.register
def _supposed(step: Supposed, voice: Voice) -> Told:
    yield more("Suppose that ", voice.all_use(step.plays), ".")


@tell.register
def _eliminates(step: Eliminates, voice: Voice) -> Told:
    equation = voice.relation(Relation(Formula(step.variable), Signs.EQ, step.value))
    yield more("From here on, substitute ", equation, ".")


@tell.register
def _refuted(step: Refuted, voice: Voice) -> Told:
    if step.clashes:
        yield more("That contradicts the probabilities found above.")
    yield more("So there is no such equilibrium", voice.condition(" for ", step.when), ".")


@tell.register
def _already_listed(step: AlreadyListed, voice: Voice) -> Told:
    if not step.plays:
        yield more("So no one mixes.")
        return
    mover, labels = voice.named(step.plays[0].mover), [play.support[0] for play in step.plays]
    yield more(
        "If ", mover, " plays ", actions(labels, "or"), f", {step.replier} has a single best reply, so no one mixes."
    )


@tell.register
def _stays(step: Stays, voice: Voice) -> Told:
    mover, changes = who(step.changes.mover), step.changes.options
    weighted = WEIGHTED if step.changes.weighted else ""
    plan = joined(map(voice.mix, step.play), "/" if all(len(play.support) == 1 for play in step.play) else "; ")
    yield paragraph(
        Strong(mover), " plays ", plan, f", which {voice.pays} ", voice.expansion(step.payoff), f"{weighted}."
    )
    for change, claim in zip(changes, step.claims):
        yield more(action(change.action), f" would {voice.pays[:-1]} ", voice.expansion(change.payoff))
        gain = voice.formula((change.payoff.value - step.payoff.value) * voice.game.better)
        if isinstance(claim, Rearrangement):
            yield more("and is worse when:")
            yield voice.chain(claim)
            tie = ("At ", voice.region(claim.tie, claim.given), " they tie. ") if claim.tie.cells else ""
            yield more((tie, f"Otherwise {mover} changes, and gains ", gain, ".") if claim.otherwise.cells else tie)
            yield BREAK
        elif claim.relation.signs is Signs.EQ:
            yield more("too.")
        else:
            yield more("and is worse." if voice.is_better(claim) else ("and is better, by ", gain, "."))

"""The words for beliefs: their letters, Bayes' rule, and the replies that they call for."""

import itertools
from collections.abc import Iterator, Sequence
from typing import cast

from symgame.algebra import ONE, Formula, Region, Signs, implies, product, reduced, total
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import length
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Algebra, AlgebraLine, Grid, Inline, Math, joined, listed
from symgame.working.claims import Fact, Relation
from symgame.working.finite.records.choices import (
    Averaged,
    Bayes,
    Beliefs,
    Cutoff,
    FailedCandidate,
    FailedCandidates,
    FreeMessages,
    NeedsBelief,
    OffPath,
    Opening,
    Replies,
)
from symgame.working.finite.search.search_state import unknowns_in
from symgame.working.steps import Distribution, Mover
from symgame.writeup.narration.algebra_writer import anonymous, solved_at_once
from symgame.writeup.narration.names import DRAWN_VALUE, action, actions, counted, place, type_name
from symgame.writeup.narration.voice import BREAK, JointWords, Told, Voice, joint_words, more, paragraph, tell

MOST_FAILURES_SHOWN = 24
UNSENT = "A message that no type sends can be met with the belief and reply of one that is sent. It then tempts no one."


def node_name(name: str, voice: Voice) -> Inline:
    """Such as: the strong type. Any other node goes by the moves that lead to it."""
    for at in cast(FiniteGame, voice.game).shape.members:
        if DRAWN_VALUE.fullmatch(at.name) and at.name.endswith(f" = {name}"):
            return at.name
    if any(name in voice.game.type_labels(player) for player in range(len(voice.game.players))):
        return type_name(name)
    return ("(", action(name), ")") if ", " in name else action(name)


def weights(belief: Distribution, voice: Voice) -> Inline:
    """Such as: probability 1/2 on strong. The last node has the rest."""
    return (
        "probability ",
        listed((voice.formula(p), " on ", node_name(name, voice)) for name, p in zip(belief.labels[:-1], belief.odds)),
    )


def meanings(beliefs: Sequence[Distribution], voice: Voice) -> Told:
    """Says what the letters of these beliefs stand for."""
    for (player, nodes), own in itertools.groupby(beliefs, key=lambda b: (b.mover.player, b.labels[:-1])):
        first, *others = ((listed(map(voice.formula, b.odds[:-1])), whereabouts(b.mover, voice)) for b in own)
        what = f" for the probabilit{'ies' if nodes[1:] else 'y'} that {player} assigns to "
        opening = (first[0], what, listed(node_name(name, voice) for name in nodes), first[1])
        rest = [(letters, " for the same", where) for letters, where in others]
        yield more("Write ", joined([opening, *rest[:-1]]), (", and ", rest[-1]) if rest else "", ".")


@tell.register
def _beliefs(step: Beliefs, voice: Voice) -> Told:
    yield from meanings(step.beliefs, voice)
    voice.said.add(Beliefs)
    voice.spoken_of.clear()
    yield BREAK


def whereabouts(mover: Mover, voice: Voice) -> Inline:
    """The place of a move. A player's only move has one too, if it follows one thing."""
    name = set_name(mover, voice)
    return voice.place(mover) or ((" ", place(name)) if name.startswith("after ") and " or " not in name else "")


def set_name(mover: Mover, voice: Voice) -> str:
    """Also for a player's only move."""
    tree = cast(FiniteGame, voice.game).shape
    return mover.knowing or tree.information_sets(voice.game.players.index(mover.player))[0].name


def _cutoffs(steps: Sequence[Cutoff], voice: Voice) -> Told:
    """One that differs from the one before only in its letter is not worked again."""

    def pattern(step: Cutoff) -> object:
        return step.options.mover.player, [option.action for option in step.options.options], anonymous(_payoffs(step))

    for _, run in itertools.groupby(steps, key=pattern):
        first, *others = run
        yield from _cutoff(first, voice)
        same: list[Inline] = []
        for step in others:
            new, old = (sorted(unknowns_in(_payoffs(each))) for each in (step, first))
            changes = listed(
                (voice.formula(Formula(a)), " in place of ", voice.formula(Formula(b))) for a, b in zip(new, old)
            )
            same.append((voice.place(step.options.mover), (", with ", changes) if new else ""))
        if same:
            yield more("The same holds", joined(same[:-1], ";"), "; and" if same[1:] else "", same[-1], ".")
        voice.spoken_of.clear()
        yield BREAK


def _payoffs(step: Cutoff) -> list[Formula]:
    return [option.payoff.value for option in step.options.options]


def _cutoff(step: Cutoff, voice: Voice) -> Told:
    options = step.options.options
    expected = ((voice.expansion(option.payoff), " from ", action(option.action)) for option in options)
    verb = " expects to pay " if voice.game.costs else " expects "
    yield paragraph(voice.who(step.options.mover), verb, listed(expected), ".")
    mix = "any mix" if len(options) == 2 else "any mix of those that tie"
    regions = [*zip((action(option.action) for option in options), step.best), (mix, step.tie)]
    has_ties_apart = sum(bool(best.cells) for best in step.best) > 2 or len(unknowns_in(_payoffs(step))) > 1
    regions = regions[:-1] if has_ties_apart and any(best.cells for best in step.best) else regions
    replies = ((reply, voice.condition(" if ", region, step.given)) for reply, region in regions if region.cells)
    is_dominant = Region.EVERYWHERE in (*step.best, step.tie)
    yield more("So the best reply is ", listed(replies), ", whatever the belief." if is_dominant else ".")
    if len(regions) == len(options) and step.tie.cells:
        yield more("Where replies tie for best, any mix of them will do.")


def _chance(odds: Sequence[Formula], voice: Voice) -> n.Expression:
    return n.product_of(
        [voice.expression(each) for each in sorted(odds, key=lambda p: bool(p.variables)) if each != 1] or [n.Number(1)]
    )


def bayes_quotients(
    ways: Sequence[Sequence[Formula]], belief: Sequence[Formula], voice: Voice
) -> Iterator[list[n.Expression]]:
    """Each probability as Bayes' rule gives it, and then simplified, if that gains much."""
    chances = [_chance(odds, voice) if all(odds) else None for odds in ways]
    whole = n.sum_of(list(filter(None, chances)))
    for odds, chance in zip(belief, chances):
        quotient, value = n.Quotient(chance or n.Number(0), whole), voice.short.formula(odds)
        is_same = (
            isinstance(value, n.Quotient) and value.top == quotient.top and 3 * length(value) > 2 * length(quotient)
        )
        yield [value] if not chance else [quotient] if is_same else [quotient, value]


def _updated(steps: Sequence[Bayes | OffPath], voice: Voice) -> Told:
    """Beliefs that take no arithmetic are given in the sentence, and the others as displayed quotients."""
    voice.spoken_of.clear()
    free = [step.beliefs for step in steps if isinstance(step, OffPath)]
    plain: list[Inline] = []
    quotients: list[AlgebraLine] = []
    for step in (step for step in steps if isinstance(step, Bayes)):
        if ONE in step.beliefs.odds or reduced(total(map(product, step.chances))) == 1:
            plain += map(voice.relation, step.values)
            continue
        for (letter, _, odds), forms in zip(step.values, bayes_quotients(step.chances, step.beliefs.odds, voice)):
            quotients.append(AlgebraLine(Math(n.Chain((voice.expression(letter), *forms), ("=",) * len(forms)))))
            if unknowns_in([odds.denominator]):
                voice.forms[odds] = forms[-1]
    for player, own in itertools.groupby(free, key=lambda belief: belief.mover.player):
        beliefs = list(own)
        letters = listed(voice.formula(odds) for belief in beliefs for odds in belief.odds[:-1])
        places = joined((voice.place(belief.mover) for belief in beliefs), " and")
        sets = ("sets", places, " are") if beliefs[1:] else ("set", places, " is")
        yield more(f"{player}'s information ", sets, " not reached, so ", letters, " can be anything.")
    if quotients:
        yield more("by Bayes' rule", (", ", joined(plain), " and") if plain else ",")
        yield Algebra(tuple(quotients))
    elif plain:
        yield more("by Bayes' rule", ", ", listed(plain), ".")


def replies_to_beliefs(steps: Sequence[Replies], voice: Voice) -> Told:
    """The cutoffs were worked out before, so a comparison is shown only if it takes a thought."""
    bounds: list[Relation] = []
    for step in steps:
        assert step.options.belief is not None
        letter, _, value = step.options.belief
        for relation in (verdict.fact.relation for verdict in step.verdicts if verdict.fact.relation.gap.variables):
            bounds.append((relation if relation.left == value else relation.mirrored)._replace(left=letter))
    bounds = [*dict.fromkeys(bounds)]
    for bound in [*bounds]:
        if any(other != bound and implies(voice.game.domain & other.region, bound.region) for other in bounds):
            bounds.remove(bound)
    clauses = []
    for player, own in itertools.groupby(steps, key=lambda step: step.options.mover.player):
        replies = ((_reply(step), voice.place(step.options.mover)) for step in own)
        clauses.append((f"{player}'s best reply is ", listed(replies)))
    voice.spoken_of.clear()
    so = ("here ", listed(map(voice.relation, bounds)), ", so ") if bounds else "So "
    yield more(so, joined(clauses, ", and "), ".")


def _reply(step: Replies) -> Inline:
    if not step.tied:
        return actions(step.left, "or")
    return ("any mix", (" of ", actions(step.left)) if len(step.left) < len(step.options.options) else "")


@tell.register
def _needs_belief(step: NeedsBelief, voice: Voice) -> Told:
    player, where = step.mover.player, voice.place(step.mover)
    is_at_an_end = step.bound.right == int(step.bound.signs is Signs.GE) and step.bound.signs is not Signs.EQ
    bound = voice.relation(step.bound._replace(signs=Signs.EQ) if is_at_an_end else step.bound)
    doing = ("mix ", actions([step.action, step.other])) if step.equal else ("play ", action(step.action))
    need: Inline = (f"For {player} to ", doing, where, ", we need ", bound)
    if voice.spoken_of == [step.mover]:
        need = ("That mix needs " if step.equal else "That reply needs ", bound)
    elif voice.spoken_of == [step.mover] * 2:
        need = ("It also needs ", bound)
    voice.spoken_of[:] = [step.mover] * 2  # a further bound may follow; any other sentence names the mover again
    if isinstance(step.claim, Fact):
        fact = step.claim.relation
        if not step.holds:
            evidence = Relation(step.bound.left, Signs.EQ, fact.left) if fact.left.is_constant else fact
            yield more(need, ", but here ", voice.relation(evidence), ".")
        elif step.equal:
            yield more(need, ", which holds here.")
        else:
            is_sure = step.bound.right == int(step.bound.signs is Signs.LE)
            why = "Whatever the belief" if is_sure else ("As ", bound)
            yield more(why, ", ", action(step.action), f" is indeed best for {player}", where, ".")
            voice.spoken_of.clear()
        return
    if str(step.claim.lines[0].left) == str(step.bound.left):
        yield more(need, ".")
    elif solved_at_once(step.claim):
        yield more(need, ", that is, ", voice.conclusion(step.claim), ".")
    else:
        yield more(need, ":")
        yield voice.chain(step.claim)
    if not step.holds:
        yield more("That cannot hold here.")


@tell.register
def _averaged(step: Averaged, voice: Voice) -> Told:
    prior, every = voice.formula(step.prior), "all" if step.letters[2:] else "both"
    voice.spoken_of.clear()
    yield more("The prior, ", prior, ", is an average of ", listed(map(voice.formula, step.letters)), ".")
    yield more(f"That rules out replies that need {every} beliefs to be above ", prior, f", or {every} below it.")


def exchanging(messages: Sequence[str]) -> Inline:
    names = actions(messages) if len(messages) == 2 else "the messages"
    return ("Exchanging ", names, " in an equilibrium gives another with the same payoffs")


@tell.register
def _free_messages(step: FreeMessages, voice: Voice) -> Told:
    yield paragraph("The messages cost nothing, so they mean only what the types use them for.")
    yield more(exchanging(step.messages), ", so we work just one of each ", "group." if step.messages[2:] else "pair.")
    if step.ignores_unsent:
        yield more(UNSENT, " So we need compare only the messages that are sent.")


@tell.register
def _opening(step: Opening, voice: Voice) -> Told:
    played = (action(step.action), " with positive probability") if step.is_played else action(step.action)
    yield paragraph(f"In this part {step.mover.player} ", "plays " if step.is_played else "never plays ", played, ".")


@tell.register
def _failed_candidates(step: FailedCandidates, voice: Voice) -> Told:
    first, others = step.candidates[0], counted(len(step.candidates), "candidate")
    yield paragraph(f"The other {others} fail in the same way:")
    direct = [each for each in step.candidates if each.objection]
    if len(direct) < len(step.candidates) or len(direct) > MOST_FAILURES_SHOWN:
        yield more("given Bayes' rule and the best replies, some type would rather change its move.")
        return
    yield more("given Bayes' rule and the best replies, some type would switch.")
    types = (play.mover.knowing.partition(", after ")[0] for play in first.plays)
    yield Grid(
        (*((action(kind), " plays") for kind in types), "best replies", "so"),
        tuple(_failure(each, voice) for each in direct),
    )


def _failure(candidate: FailedCandidate, voice: Voice) -> tuple[Inline, ...]:
    _, replies, objection = candidate
    assert objection is not None and isinstance(objection.claim, Fact)
    kind = objection.mover.knowing.partition(", after ")[0]
    better = objection.action if voice.is_better(objection.claim) else objection.other
    return (
        *(actions(play.support) for play in candidate.plays),
        joined((_reply(step), voice.place(step.options.mover)) for step in replies),
        (
            action(kind if objection.mover.player == candidate.plays[0].mover.player else objection.mover.player),
            " prefers ",
            action(better),
        ),
    )


@joint_words.register
def _together(step: Bayes | OffPath | Cutoff) -> JointWords:
    return JointWords(1, _cutoffs if isinstance(step, Cutoff) else _updated)

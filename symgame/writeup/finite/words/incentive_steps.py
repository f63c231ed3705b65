"""The words for the conditions that a supposed support puts on the payoffs."""

import itertools
from collections.abc import Sequence

from symgame.algebra import Formula, Kind, Region, Signs, implies, signs_on, simplify
from symgame.algebra.writing import notation as n
from symgame.render.document import Algebra, AlgebraLine, Inline, Items, Math, listed
from symgame.working.claims import Fact, Rearrangement, Relation
from symgame.working.finite.records.choices import Compares, Requires, Solved
from symgame.working.finite.records.payoff_tables import Marks
from symgame.working.finite.records.supports import Equalised, NeedsReplies
from symgame.working.finite.search.search_state import are_probabilities, unknowns_in
from symgame.working.rearrange import slope
from symgame.working.steps import Mover
from symgame.writeup.narration.algebra_writer import ONE_LINE, is_pinned, solved_at_once
from symgame.writeup.narration.names import action, actions
from symgame.writeup.narration.voice import JointWords, Told, Voice, joint_words, more, paragraph, tell

LONGEST_EVIDENT = 16  # the ink of a comparison that needs no reason


def _is_linear(chain: Rearrangement) -> bool:
    gap = chain.lines[-1].gap
    return all(gap.degree(letter) < 2 for letter in gap.letters if letter.kind is Kind.FREE)


def _why(fact: Fact, voice: Voice) -> Inline:
    """The comparison, with the reason why it holds if that takes a thought."""
    (left, signs, right), gap = fact.relation, fact.relation.gap
    if not gap:
        return (f"both {voice.pays[:-1]} ", voice.formula(left))
    known = voice.game.domain & are_probabilities((Formula(x), 1 - Formula(x)) for x in unknowns_in([gap]))
    if not implies(known, fact.relation.region):
        for reason in (Region(((condition,),)) for condition in fact.given.shared):
            if implies(known & reason, fact.relation.region) and not implies(known & fact.relation.region, reason):
                return (voice.facts([fact]), ", as ", voice.region(simplify(reason, known)))
    if not (unknowns_in([left, right]) and voice.are_short([fact])) or voice.ink([left, right]) < LONGEST_EVIDENT:
        return voice.facts([fact])
    difference = gap if signs.within(Signs.GE) else -gap
    letters = [letter for letter in unknowns_in([gap]) if (rate := slope(difference, letter)) and rate.is_constant]
    if len(letters) == len(unknowns_in([gap])) == 1:  # it is least at one end of the probability's range
        end = Formula(int(difference.derivative(letters[0]).leading_sign < 0))
        worst = Relation(left.substitute({letters[0]: end}), signs, right.substitute({letters[0]: end}))
        if worst.gap and implies(fact.given, worst.region):
            at = voice.relation(Relation(Formula(letters[0]), Signs.EQ, end))
            return (voice.facts([fact]), ", since even ", at, " gives ", voice.relation(worst))
    return (voice.facts([fact]), (", by ", voice.formula(difference)) if not unknowns_in([gap]) else "")


@tell.register
def _requires(step: Requires, voice: Voice) -> Told:
    played, other, claim = action(step.action), action(step.other), step.claim
    if isinstance(claim, Fact):
        mover, why = voice.who(step.mover), (" (", _why(claim, voice), ")")
        if step.equal and claim.relation.signs in (Signs.LT, Signs.GT):
            better, worse = (played, other) if voice.is_better(claim) else (other, played)
            turned = claim if voice.is_better(claim) else Fact(claim.given, claim.relation.mirrored)
            why = (" (", _why(turned, voice), ")")
            yield more("But ", mover, " then prefers ", better, " to ", worse, why, ", and would not mix them.")
        elif step.equal:
            yield more(
                mover, " is ", "" if step.holds else "not ", "indifferent between ", played, " and ", other, why, "."
            )
        elif step.holds:
            yield more(mover, " gains nothing by switching to ", other, why, ".")
        else:
            yield more(mover, " would switch from ", played, " to ", other, why, ".")
        return
    provided = voice.condition(", provided ", step.provided)
    need: Inline
    if step.equal:
        tie = (" must also" if step.builds_on else " must", " be indifferent between ", played, " and ", other)
        need = ("Given that, " if step.builds_on else "To mix, ", voice.named(step.mover, tie), provided)
    else:
        need = (voice.who(step.mover), " has no reason to switch from ", played, " to ", other, " when")
    if (len(claim.result.equations) > 1 if step.equal else is_pinned(claim)) and unknowns_in([claim.lines[0].gap]):
        yield more(need, ", so " if step.equal else " ", voice.relation(claim.lines[0]), ".")
        yield more("Within the bounds on the probabilities, that means ", voice.region(claim.result, claim.given), ".")
    elif solved_at_once(claim) or (voice.has_solved(claim) and len(claim.lines) > 1 and _is_linear(claim)):
        equation = "" if solved_at_once(claim) else (", so ", voice.relation(claim.lines[0]))
        sides = (voice.relation(claim.lines[0]), ", that is, ") if equation and Marks in voice.said else ""
        yield more(need, (equation, ", which means ") if step.equal else (" ", sides), voice.conclusion(claim), ".")
    else:
        yield more(need, ":")
        yield voice.chain(claim)
    if not claim.result.cells and not step.equal:
        yield more("That never holds here.")
    elif not step.holds:
        yield more("That cannot hold here.")


@tell.register
def _solved(step: Solved, voice: Voice) -> Told:
    yield from _where_possible(step.when, voice)


def _where_possible(when: Region, voice: Voice) -> Told:
    letters = map(Formula, unknowns_in(map(Formula, when.variables)))
    if when.cells and not implies(are_probabilities((x, 1 - x) for x in letters), when):
        yield more("That is possible when ", voice.region(when), ".")


def _three_comparisons(steps: Sequence[Compares], voice: Voice) -> Told:
    def solved(chain: Rearrangement) -> Math:
        """For the probability, even where a parameter happens to stand alone in the first line."""
        return voice.conclusion(Rearrangement(chain.given, chain.lines[-1:]))

    clauses = ((action(step.action), " to ", action(step.other), " when ", solved(step.chain)) for step in steps)
    yield more(voice.who(steps[0].mover), " prefers ", listed(clauses), ".")


@joint_words.register
def _in_one_sentence(step: Compares) -> JointWords | None:
    """Three actions take three comparisons, each of which is one line of algebra."""
    is_easy = step.given is None and len(step.chain.lines[0].gap.variables) <= 2 and _is_linear(step.chain)
    return JointWords(3, _three_comparisons) if is_easy else None


@tell.register
def _equalised(step: Equalised, voice: Voice) -> Told:
    first, *others = step.payoffs
    yield more("To mix, ", voice.named(step.mover, (" must be indifferent among ", actions(step.actions))), ":")
    if voice.ink(step.payoffs) <= ONE_LINE:
        equal = n.Chain(tuple(map(voice.expression, step.payoffs)), ("=",) * len(others))
        yield Algebra((AlgebraLine(Math(equal)),))
    else:
        yield Algebra(tuple(AlgebraLine(voice.relation(Relation(first, Signs.EQ, other))) for other in others))
    values = (voice.relation(Relation(Formula(letter), Signs.EQ, value)) for letter, value in step.values)
    yield more("Solving gives ", listed(values), ".")
    if not step.when.cells:
        is_negative = any(signs_on(value, voice.game.domain & voice.case) is Signs.LT for _, value in step.values)
        yield more("But a probability cannot be negative." if is_negative else "That cannot hold here.")
    yield from _where_possible(step.when, voice)


def _conditions(steps: Sequence[Requires], voice: Voice) -> Told:
    """Several deviations that gain nothing take one sentence."""

    def kind(step: Requires) -> tuple[Mover, bool]:
        return step.mover, not step.equal and isinstance(step.claim, Fact) and step.holds

    for (mover, is_checked), run in itertools.groupby(steps, key=kind):
        own = list(run)
        if own[1:] and is_checked:
            others = ((action(s.other), " (", _why(s.claim, voice), ")") for s in own if isinstance(s.claim, Fact))
            yield more(voice.who(mover), " gains nothing by switching to ", listed(others, "or"), ".")
        else:
            yield from itertools.chain.from_iterable(tell(step, voice) for step in own)


@joint_words.register
def _together(step: Requires) -> JointWords:
    return JointWords(2, _conditions)


@tell.register
def _needs_replies(step: NeedsReplies, voice: Voice) -> Told:
    yield more("Some actions are worth playing only against a particular action of the other player:")
    own = [[need[1:] for need in step.needs if need.mover.player == player] for player in voice.game.players]
    is_alike = step.is_symmetric or set(own[0]) == set(own[1])
    items = []
    for need in step.needs[: len(own[0])] if is_alike else step.needs:
        whose = "" if is_alike else f"For {need.mover.player}, "
        why = (action(need.better), " is better than ", action(need.action), " (", voice.facts(need.facts), ")")
        items.append((paragraph(whose, why, ", unless the other plays ", action(need.reply), "."),))
    yield Items(tuple(items))
    pairs = listed((action(first), " only along with ", action(second)) for first, second in step.pairs)
    opening = (
        "Both play alike, so"
        if step.is_symmetric
        else "Following these from one player to the other and back, in equilibrium"
    )
    yield paragraph(f"{opening} {step.mover.player} uses ", pairs, ".")

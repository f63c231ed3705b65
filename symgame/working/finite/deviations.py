"""The working behind `check`: what the profile pays each player, against what every change would pay."""

from collections.abc import Iterator
from dataclasses import replace

from symgame.algebra import (
    ONE,
    Formula,
    Region,
    Signs,
    Undecided,
    intersection,
    is_empty,
    reduced,
    sample,
    signs_on,
    union,
    where,
    without,
)
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import reduced_strategies, reduced_strategy_count, strategy_name, surely
from symgame.model.finite.subgames import subtree
from symgame.model.finite.tree import InformationSet, Piece
from symgame.solve.answers import Equilibria, Question
from symgame.solve.finite.answers import Check
from symgame.solve.work import Work
from symgame.working.case_splits import split
from symgame.working.claims import Expectation, Fact, Rearrangement, Relation, Term, sharpest
from symgame.working.finite.records.choices import ActionPayoff, ActionPayoffs, Stays, Unreached
from symgame.working.finite.routes.summary import some_checked
from symgame.working.finite.search.action_payoffs import expectation, weigh
from symgame.working.finite.search.agreement import Disagreement
from symgame.working.finite.search.best_replies import beats
from symgame.working.finite.search.glossary import glossary_of
from symgame.working.finite.search.search_state import SearchState, TooLong
from symgame.working.finite.search.stages import moves_to, moves_twice, require_all_dealt, stages_of
from symgame.working.rearrange import rearranged
from symgame.working.steps import Begin, Gap, Mover, Omitted, Step, Steps, Topic, every

MOST_SETS = 24
MOST_CHANGES = 32


def explain_check(check: Check, work: Work) -> Steps:
    game = check.game
    if check.concept.has_beliefs and check.supporting:
        return some_checked(Equilibria(game, Question(check.concept), check.supporting), glossary_of(check.supporting))
    try:
        cases = [(piece.when, tuple(_stages(check, piece))) for piece in game.pieces]
    except (TooLong, Undecided):
        return (Omitted(Gap.DEVIATIONS),)
    worked = union(
        when & intersection(_content(step, game.better) for step in every(Stays, steps)) for when, steps in cases
    )
    # Beliefs ask for more than these comparisons do.
    lists = [(check.when & game.domain, worked)] + ([(worked, check.when)] if not check.concept.has_beliefs else [])
    if any(_escapes(inner, outer) for inner, outer in lists):
        raise Disagreement("the working and the check differ on where the profile is an equilibrium")
    beliefs = (Omitted(Gap.BELIEFS),) if check.concept.has_beliefs and not is_empty(worked) else ()
    return (Begin(Topic.DEVIATIONS), *split(cases, game.domain), *beliefs)


def _escapes(inner: Region, outer: Region) -> bool:
    try:
        return sample(without(inner, outer)) is not None
    except Undecided:
        return False


def _content(step: Stays, better: int) -> Region:
    gaps = ((step.payoff.value - change.payoff.value) * better for change in step.changes.options)
    return intersection(where(reduced(gap), Signs.GE) for gap in gaps)


def _stages(check: Check, piece: Piece) -> Iterator[Step]:
    """From the smallest subgame up, each with its own subgames cut."""
    game, tree, profile = check.game, piece.tree, check.profile
    if len(tree.members) > MOST_SETS:
        raise TooLong
    require_all_dealt(piece)
    stages = stages_of(tree, check.concept)
    for root, inner in reversed(stages.items()):
        stage = subtree(tree, root, {node: expected_payoffs(tree, profile, node) for node in inner})
        situation = SearchState(game, stage, piece.when, play=profile)
        if len(stages) > 1 and len(stage.members) > 1:
            yield moves_to(tree, root, stage)
        if moves_twice(stage):
            yield from (_whole_plans(situation, player) for player in stage.movers)
        else:
            yield from (_one_set(situation, at) for at in sorted(stage.members) if len(at.actions) > 1)


def _one_set(situation: SearchState, at: InformationSet) -> Step:
    if (options := weigh(situation, at)) is None:
        return Unreached(situation.mover(at))
    played = [(odds, option.payoff) for odds, option in zip(situation.play[at], options.options) if odds]
    payoff = played[0][1] if len(played) == 1 else Expectation(tuple(Term((odds,), e.value) for odds, e in played))
    changes = tuple(option for odds, option in zip(situation.play[at], options.options) if odds != 1)
    return _stays(situation, [at], payoff, replace(options, options=changes))


def _whole_plans(situation: SearchState, player: int) -> Step:
    """A player who moves twice may gain only by changing both moves, so whole strategies are compared."""
    tree, form = situation.tree, sequence_form(situation.tree)
    if reduced_strategy_count(form, player) > MOST_CHANGES:
        raise TooLong
    sets, changes = tree.information_sets(player), []
    for strategy in reduced_strategies(form, player):
        plan = {at: surely(at, action) for at, action in zip(sets, strategy) if action is not None}
        if any(situation.play[at] != mix for at, mix in plan.items()):
            payoff = expectation(tree, {**situation.play, **plan}, player, [(0, ONE)])
            changes.append(ActionPayoff(strategy_name(sets, strategy), payoff))
    options = ActionPayoffs(Mover(situation.game.players[player]), tuple(changes))
    return _stays(situation, sets, expectation(tree, situation.play, player, [(0, ONE)]), options)


def _stays(situation: SearchState, sets: list[InformationSet], payoff: Expectation, changes: ActionPayoffs) -> Stays:
    claims = tuple(_better(payoff.value, change.payoff.value, situation) for change in changes.options)
    return Stays(tuple(map(situation.shown, sets)), payoff, changes, claims)


def _better(kept: Formula, changed: Formula, situation: SearchState) -> Rearrangement | Fact:
    relation = Relation(kept, beats(situation), changed)
    if signs_on(relation.gap, situation.region) in (Signs.LT, Signs.EQ, Signs.GT):
        return sharpest(kept, changed, situation.region)
    return rearranged(relation, situation.region)

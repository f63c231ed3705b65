"""The working behind the equilibria of a game with intervals: the stages from the last back, each by its own route."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from symgame.algebra import Formula, Region, Signs, Undecided, equalities, intersection, simplify
from symgame.algebra.meter import own_caches
from symgame.algebra.variables import unknown
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.signs import projected, with_values
from symgame.model.continuous.rules import ContinuousGame, Pick, nodes_from
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.finish import finished
from symgame.solve.continuous.induction import Subgame, existence
from symgame.solve.continuous.stage import Outcome, Stage
from symgame.solve.work import OutOfBudget, Work
from symgame.working.continuous.claims import Substitution, always, covers
from symgame.working.continuous.contracts import by_inducing
from symgame.working.continuous.intersection import ignores_the_others, intersected, meeting
from symgame.working.continuous.jumps import by_orderings, turns_on_ordering
from symgame.working.continuous.main_case import main_case
from symgame.working.continuous.menus import as_a_menu
from symgame.working.continuous.pieces import Decision, renaming, values_of
from symgame.working.continuous.problems import names_the_choice, worked_problem
from symgame.working.continuous.records import (
    Forward,
    LeftOut,
    Meeting,
    Part,
    Reduced,
    Repeat,
    Rule,
    Spoilt,
    System,
    Task,
    TooLong,
)
from symgame.working.continuous.reduced import reduced_game
from symgame.working.continuous.second_price import safe_picks
from symgame.working.continuous.slopes import conditions_needed
from symgame.working.steps import Step, Steps

MOST_PIECES = 5
MOST_PIECES_IN_A_REPLY = 3  # if each comes with later play
SHARE_OF_A_ROUTE = 12  # of the budget


@own_caches()
def explain_equilibria(answer: Courses, work: Work) -> Steps:
    game, whole = answer.game, answer.whole
    if whole is None or answer.missing:
        return (LeftOut(TooLong.UNSOLVED),)
    if not whole.inner:
        if any(choice.types for choice in game.choices) and (safe := safe_picks(game)):
            has_others = any(family.free for family in answer.families) or bool(answer.families[1:])
            return (Part(Task.DOMINANCE, (replace(safe, has_others=has_others),), game.domain),)
        return worked_stage(game, whole, work)
    if not answer.question.concept.row.in_subgames:
        return (LeftOut(TooLong.PUNISHMENTS),)
    *later, first = backward(game, whole, work, {})
    if menu := as_a_menu(answer, first):
        return menu
    return (*later, replace(first, steps=(*first.steps, *_forward(answer, whole))))


def backward(game: ContinuousGame, subgame: Subgame, work: Work, solved: dict[str, Subgame]) -> Iterator[Part]:
    """`solved` gathers the last stages that have been worked, so that each is worked once."""
    for inner in subgame.inner:
        yield from backward(game, inner, work, solved)
    history, stage = subgame.history, subgame.stage
    if not stage.moves:
        return
    spoilt = simplify(subgame.spoilt & stage.given, stage.given)
    steps: list[Step] = [Spoilt(spoilt)] if spoilt.cells else []
    first = subgame if subgame.inner or history.types else solved.setdefault(_shape(stage), subgame)
    if first.history.moves != history.moves and len(families := finished(subgame.families, stage.given)) == 1:
        then, now = ([(c.player, c.variable.name) for c in each.stage.moves] for each in (first, subgame))
        steps.append(Repeat(first.history.moves, families[0], then != now))
    elif not covers(spoilt, stage.given):
        steps += (step for part in worked_stage(game, subgame, work) for step in part.steps)
        is_told = len(stage.agents) == 1 and any(map(names_the_choice, steps))
        is_told = is_told or any(isinstance(step, Reduced) for step in steps)
        if history.picks + history.moves and not is_told:
            families = finished(subgame.families, stage.given)
            if families[1:] or (families and not any(isinstance(step, System | Meeting) for step in steps)):
                steps.append(Rule(None, tuple(stage.moves), families, stage.given))
    picks = (node for node in nodes_from(game.root) if isinstance(node, Pick) and node.choice in history.picks)
    case = simplify(stage.given, intersection([game.domain, *(pick.regions[0] for pick in picks)]))
    yield Part(
        Task.STAGE,
        tuple(steps),
        _ranges(subgame),
        tuple(stage.moves),
        history.picks,
        history.moves,
        history.types,
        case,
    )


def _shape(stage: Stage) -> str:
    """What the movers face, whatever they and their picks are called."""
    movers = list(dict.fromkeys(choice.player for choice in stage.moves))
    names = {choice.variable: Formula(unknown(f"#{i}", i)) for i, choice in enumerate(stage.moves)}
    rules = [(movers.index(c.player), c.labels, with_values(region, names)) for c, region in stage.moves.items()]
    ends = [(with_values(x.when, names), [substitute(x.amounts[i], names) for i in movers]) for x in stage.outcomes]
    return str((stage.given, rules, ends))


def _ranges(subgame: Subgame) -> Region:
    stage = subgame.stage
    return intersection([stage.given, *(region for choice, region in stage.moves.items() if not choice.labels)])


def worked_stage(game: ContinuousGame, subgame: Subgame, work: Work) -> tuple[Part, ...]:
    """By the first route that gets through within its share of the budget."""
    routes: list[Callable[[Subgame, Sequence[Decision]], Iterator[Part]]] = [_in_full, by_inducing, _main_case]
    subgame = _without_idle_picks(subgame)
    movers = [agent.player for agent in subgame.stage.agents]
    agents = sorted(subgame.stage.agents, key=lambda agent: movers.index(agent.player))  # a player's types together
    for route in routes:
        share = Work(work.budget // SHARE_OF_A_ROUTE, work.on_progress, doing="writing the working")
        try:
            with share.counting_decisions():
                if parts := tuple(route(subgame, [Decision(game, subgame, a, share) for a in agents])):
                    return parts
        except (OutOfBudget, Undecided):
            continue
    return (Part(Task.MAIN_CASE, (LeftOut(TooLong.STAGE),), subgame.stage.given),)


def _without_idle_picks(subgame: Subgame) -> Subgame:
    """A later pick that can be anything and changes no payoff, such as an offer that is refused, plays no part."""

    def plain(outcome: Outcome) -> Outcome:
        if outcome.free and any(depends_on(amount, outcome.free) for amount in outcome.amounts):
            zeros = {v: x for v, x in equalities(outcome.when).items() if not x}  # as a tax on nothing
            amounts = tuple(substitute(amount, zeros) for amount in outcome.amounts)
            if not any(depends_on(amount, outcome.free) for amount in amounts):
                outcome = outcome._replace(amounts=amounts)
        if not outcome.free or any(depends_on(amount, outcome.free) for amount in outcome.amounts):
            return outcome
        play = {choice: x for choice, x in outcome.play.items() if not depends_on(x, outcome.free)}
        return outcome._replace(when=projected(outcome.when, outcome.free), play=play, free=())

    stage = subgame.stage
    with suppress(Undecided):
        agents = [
            replace(a, outcomes=[*map(plain, a.outcomes)], threats=[*map(plain, a.threats)]) for a in stage.agents
        ]
        stage = replace(stage, outcomes=[*map(plain, stage.outcomes)], agents=agents)
    return replace(subgame, stage=stage)


def _in_full(subgame: Subgame, decisions: Sequence[Decision]) -> Iterator[Part]:
    """Nothing, if the stage is too large for it."""
    part = partial(Part, given=_ranges(subgame), choices=tuple(subgame.stage.moves))
    has_continuum = any(outcome.free for outcome in subgame.stage.outcomes)
    if has_continuum or any(len(decision.agent.choices) > 1 for decision in decisions):
        return
    if table := reduced_game(subgame, decisions):
        yield part(Task.TABLE, (table,))
        return
    if decisions[1:] and any(not subgame.stage.moves.keys() <= family.play.keys() for family in subgame.families):
        return  # a move off the path has no best reply to intersect
    most = MOST_PIECES_IN_A_REPLY if decisions[1:] and subgame.inner else MOST_PIECES
    if any(decision.variable and len(decision.pieces) > most for decision in decisions):
        return
    has_jumps = len(decisions) > 1 and turns_on_ordering(subgame, decisions)
    if has_jumps and not all(map(_has_plain_replies, decisions)):
        yield part(Task.JUMPS, tuple(by_orderings(subgame, decisions)))
        return
    problems: list[Step] = []
    for position, decision in enumerate(decisions):
        like = next((other for other in decisions[:position] if other.variable and _is_like(other, decision)), None)
        problems += worked_problem(decision, like)
    yield part(Task.BEST_REPLIES if len(decisions) > 1 else Task.STAGE, tuple(problems))
    if len(decisions) == 1:
        return
    has_labels = not all(decision.variable for decision in decisions)
    if has_labels or has_jumps or all(map(ignores_the_others, decisions)) or all(map(_is_flat, decisions)):
        yield part(Task.INTERSECTION, (meeting(subgame, decisions),))
    else:
        yield part(Task.INTERSECTION, tuple(intersected(subgame, decisions)))


def _is_like(first: Decision, second: Decision) -> bool:
    """Whether the second's working would repeat the first's: with other letters, or for another type."""
    if conditions_needed(first) < conditions_needed(second):
        return False
    earlier = ([c.variable for c in each.known if c.player == each.agent.player] for each in (first, second))
    if renaming(first, second) or renaming(first, second, also=list(zip(*earlier))):
        return True
    is_one_pick = len({(each.agent.player, each.agent.choices[0].place) for each in (first, second)}) == 1
    if not is_one_pick or len(first.pieces) != 1 or len(second.pieces) != 1 or not second.variable:
        return False
    bends = (
        derivative(derivative(each.pieces[0].payoff.result, v), v) for each in (first, second) for v in each.variables
    )
    return all(
        not depends_on(x, [*first.variables, *second.variables]) and always(x, Signs.LT, second.feasible) for x in bends
    )


def _is_flat(decision: Decision) -> bool:
    return not any(depends_on(piece.payoff.result, decision.variables) for piece in decision.pieces)


def _has_plain_replies(decision: Decision) -> bool:
    return len(decision.replies) <= 2 and covers(existence(decision.replies), decision.given)


def _main_case(subgame: Subgame, decisions: Sequence[Decision]) -> Iterator[Part]:
    yield Part(Task.MAIN_CASE, tuple(main_case(subgame, decisions)), _ranges(subgame))


def _forward(answer: Courses, whole: Subgame) -> Iterator[Forward]:
    """For the first equilibrium, the rule behind each later pick."""
    for family in (family for family in answer.families[:1] if not family.free):
        values, picks = values_of(family), {}
        within = family.when & answer.game.domain
        for subgame in list(whole.nested())[1:]:
            for rule in subgame.families:
                for choice in (c for c in subgame.stage.moves if c in rule.play and c in family.play and not c.labels):
                    if not rule.free and covers(with_values(rule.when & subgame.stage.given, values), within):
                        put = Substitution(rule.play[choice][0], values)
                        if put.values and put.result == values[choice.variable]:
                            picks[choice.variable] = put
        first = {choice: x for choice, (x,) in family.play.items() if choice.variable not in picks}
        if picks:
            yield Forward(family.when, first, tuple(picks.items()))

"""The working for a group whose size is a letter: one member's problem, then symmetry, then each candidate.

Slopes and substitutions are computed here. The candidates and their verdicts are the solver's own.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Signs,
    Variable,
    equalities,
    implies,
    is_empty,
    simplify,
    union,
    where,
    without,
)
from symgame.calculus.functions import RUIN, calls_in, depends_on, derivative, substitute
from symgame.calculus.signs import holds, known, projected, with_values
from symgame.model.continuous.group.game import GroupGame, Mix
from symgame.model.continuous.rules import Choice, Pick, nodes_from
from symgame.solve.continuous.group.equilibria import Symmetric
from symgame.solve.continuous.induction import Subgame
from symgame.solve.continuous.nash import Candidate
from symgame.solve.continuous.stage import Agent, Outcome
from symgame.solve.work import Work
from symgame.working.continuous.claims import Inequality, beside, covers, graph, never, proved
from symgame.working.continuous.equations import vanishes
from symgame.working.continuous.equilibria import worked_stage
from symgame.working.continuous.incentives import explain_check as explain_check
from symgame.working.continuous.pieces import values_of
from symgame.working.continuous.slopes import as_logarithm, derivatives_by_term
from symgame.working.steps import Gap, Omitted, Step, Steps

MOST_ROWS = 12


class Slope(NamedTuple):
    pick: Variable
    value: Formula
    terms: tuple[Formula, ...]  # of the value, and of its derivative
    curvature: tuple[Formula, ...]
    bend: Inequality | None  # the second derivative, if it is proved to have the sign of a maximum
    sign: Inequality | None  # of the value, if that is the same throughout


@dataclass(frozen=True)
class OwnProblem(Step):
    """A mover's payoff, with later play put in. The slopes are those of the piece on which the main candidate lies."""

    player: str
    choices: tuple[Choice, ...]
    pieces: tuple[tuple[Region, Formula], ...]
    main: Region
    slopes: tuple[Slope, ...]
    logarithm: Formula | None = None  # of the payoff, if the slopes are those of that
    beyond: tuple[tuple[Region, Inequality], ...] = ()  # the other piece's slope, if it has the opposite sign


@dataclass(frozen=True)
class Interior(Step):
    """Formulas that are zero once the others do as the member does, and the play that solves them."""

    copies: Mapping[Variable, Formula]
    equations: tuple[tuple[tuple[Formula, ...], Formula], ...]  # the terms on the left, and the right side
    solution: Mapping[Choice, Formula]
    when: Region  # where the payoffs have the form behind the equations


@dataclass(frozen=True)
class Corner(Step):
    """With everyone at this end of the interval, the slope points into the interval, so it is no equilibrium."""

    pick: Variable
    end: Formula
    slope: Inequality


@dataclass(frozen=True)
class Undercut(Step):
    """Where all make this pick, a small step pays nearly the left side, and the tie pays the right."""

    pick: Variable
    when: Region
    gain: Inequality
    side: int  # of the step: −1 for below, 1 for above
    is_limit: bool  # if not, the step pays just that


class Against(NamedTuple):
    others: Region  # their chances, by the member's letters
    sure: str  # the label that all of them pick, if there is one
    payoffs: tuple[Formula, ...]  # of each label
    is_best: Region | None  # where that label is a best reply


@dataclass(frozen=True)
class LabelPayoffs(Step):
    player: str
    labels: tuple[str, ...]
    chances: tuple[Variable, ...]
    rows: tuple[Against, ...]


class Verdict(NamedTuple):
    play: Mapping[Choice, Formula]
    when: Region  # where it meets the first-order conditions
    stable: Region | None  # the part on which no deviation of any size pays; None if that is not decided
    gainers: tuple[str, ...]


@dataclass(frozen=True)
class Verdicts(Step):
    rows: tuple[Verdict, ...]
    is_evident: bool  # whether the working so far shows that no large deviation pays


@dataclass(frozen=True)
class StageSolved(Step):
    players: tuple[str, ...]
    choices: tuple[Choice, ...]
    after: tuple[Choice, ...]
    labels: tuple[str, ...]  # of the earlier moves and draws
    given: Region
    steps: Steps


@dataclass(frozen=True)
class NoAsymmetry(Step):
    player: str
    pick: Variable
    total: Variable
    marginal: Formula
    change: Formula | None


def explain_equilibria(answer: Symmetric, work: Work) -> Steps:
    game = answer.game
    if answer.whole is None:
        return (Omitted(Gap.SEARCH),)
    stages = [_stage(subgame, game, work) for subgame in _last_first(answer.whole) if subgame.stage.agents]
    shown: list[Step] = [*stages[-MOST_ROWS:], *([Omitted(Gap.SUBGAMES)] if stages[MOST_ROWS:] else [])]
    if answer.only:
        shown.append(NoAsymmetry(game.players[game.crowds[0].player], *answer.only))
    return tuple(shown)


def _last_first(subgame: Subgame) -> Iterator[Subgame]:
    for inner in subgame.inner:
        yield from _last_first(inner)
    yield subgame


def _stage(subgame: Subgame, game: GroupGame, work: Work) -> StageSolved:
    stage, history, names = subgame.stage, subgame.history, game.stand_ins.players
    labels = (*(kind.label for kind in history.types), *(label for _, label in history.moves))
    players = tuple(dict.fromkeys(names[agent.player] for agent in stage.agents))
    own = tuple(choice for choice in stage.moves if not choice.copies)
    if len(stage.agents) == 1 == len(stage.moves):  # someone outside the group moves alone
        steps = tuple(step for part in worked_stage(game.stand_ins, subgame, work) for step in part.steps)
    else:
        steps = _symmetric(subgame, game)
    return StageSolved(players, own, history.picks, labels, _ranges(subgame), steps)


def _symmetric(subgame: Subgame, game: GroupGame) -> Steps:
    stage, names = subgame.stage, game.stand_ins.players
    copies = {choice.variable: Formula(choice.copies) for choice in stage.moves if choice.copies}
    main = max(subgame.candidates, key=_rank, default=None)
    steps: list[Step] = []
    equations: list[tuple[tuple[Formula, ...], Formula]] = []
    chances = [mix.chances for mix in game.mixes]
    for agent in sorted(
        stage.agents, key=lambda agent: agent.choices not in chances
    ):  # their letters are defined first
        outcome = next((each for each in agent.outcomes if main and each.ends <= main.outcome.ends), None)
        if mix := next((mix for mix in game.mixes if mix.chances == agent.choices), None):
            steps.append(_label_payoffs(mix, agent, copies, stage.given, game))
            first, *rest = _by_label(mix, outcome, copies) if outcome else [ZERO]
            equations += [((first,), other) for other in rest]
        else:
            steps.append(problem := _problem(agent, outcome, subgame, game))
            equations += [(tuple(substitute(x, copies) for x in slope.terms), ZERO) for slope in problem.slopes]
    if main and equations and _is_interior(main):
        steps.append(
            Interior(copies, tuple(equations), _own_play(main, subgame), with_values(main.outcome.when, copies))
        )
    problems = [step for step in steps if isinstance(step, OwnProblem)]
    play = values_of(main.family) if main else {}
    rivals = {letter: substitute(own, play) for letter, own in copies.items()} if main and _is_interior(main) else {}
    is_evident = all(_is_one_hill(problem, rivals, _ranges(subgame)) for problem in problems)
    if not any(slope.sign for problem in problems for slope in problem.slopes):
        steps += _corners(subgame, copies, game.better)
    steps += (step for problem in problems for step in _undercuts(problem, copies, _ranges(subgame), game.better))
    verdicts = tuple(_verdict(candidate, subgame, names) for candidate in subgame.candidates)
    return (*steps, Verdicts(verdicts, is_evident) if len(verdicts) <= MOST_ROWS else Omitted(Gap.SEARCH))


def _is_one_hill(problem: OwnProblem, rivals: Mapping[Variable, Formula], given: Region) -> bool:
    """Whether, against these picks, the payoff has one piece, which is concave or moves one way."""
    met = [when for when, _ in problem.pieces if not never(with_values(when & given, rivals))]
    return len(met) == 1 == len(problem.slopes) and bool(problem.slopes[0].bend or problem.slopes[0].sign)


def _ranges(subgame: Subgame) -> Region:
    given = subgame.stage.given
    for region in subgame.stage.moves.values():
        given &= region
    return given


def _is_interior(candidate: Candidate) -> bool:
    """Whether every mover is at a point where their slopes are zero."""
    faces = [(local.face, local.objective) for local in candidate.locals]
    is_flat = all(face and not face.binding and piece and piece.gradient for face, piece in faces)
    return is_flat and not _is_pinned(candidate.outcome)


def _is_pinned(outcome: Outcome) -> bool:
    """Whether it needs an equation, such as a tie."""
    return any(signs is Signs.EQ for cell in outcome.when.cells for _, signs in cell)


def _rank(candidate: Candidate) -> tuple[bool, ...]:
    return _is_interior(candidate), bool(candidate.equilibria), not candidate.family.free


def _own_play(candidate: Candidate, subgame: Subgame) -> dict[Choice, Formula]:
    return {c: x for c, (x,) in candidate.family.play.items() if c in subgame.stage.moves and not c.copies}


def _problem(agent: Agent, main: Outcome | None, subgame: Subgame, game: GroupGame) -> OwnProblem:
    given = _ranges(subgame)
    finite = [each for each in agent.outcomes if RUIN not in each.amounts[agent.player].variables]
    pieces = tuple((simplify(each.when, given), each.amounts[agent.player]) for each in finite[: MOST_ROWS + 1])
    if all(crowd.player != agent.player for crowd in game.crowds) and all(choice.labels for choice in agent.choices):
        alike = {choice.variable: Formula(choice.copies) for choice in subgame.stage.moves if choice.copies}
        cases = ((with_values(when, alike), substitute(x, alike)) for when, x in pieces)
        pieces = tuple((when, substitute(x, equalities(when))) for when, x in cases)
    main = finite[0] if len(finite) == 1 else main
    slopes, logarithm = [], None
    for pick in (choice.variable for choice in agent.choices if not choice.labels):
        if main and not _is_pinned(main) and depends_on(payoff := main.amounts[agent.player], [pick]):
            inside = given & main.when
            if not game.costs and not agent.choices[1:] and (product := as_logarithm(payoff, pick, inside)):
                logarithm = payoff = product[0]
                inside &= product[1]
            slope, signs = derivative(payoff, pick), [Signs.GT, Signs.GE] if game.costs else [Signs.LT, Signs.LE]
            bend = proved(derivative(slope, pick), signs, ZERO, inside) if not agent.choices[1:] else None
            sign = proved(slope, (Signs.GT, Signs.LT), ZERO, inside)
            slopes.append(Slope(pick, slope, *derivatives_by_term(payoff, pick), bend, sign))
    where = simplify(main.when, given) if main else Region.NOWHERE
    beyond = []
    if len(pieces) == 2 and len(slopes) == 1 and (sign := slopes[0].sign) and logarithm is None:
        for when, payoff in pieces:
            if turn := proved(derivative(payoff, slopes[0].pick), [sign.relation.signs.mirrored], ZERO, given & when):
                beyond.append((when, turn))
    name = game.stand_ins.players[agent.player]
    return OwnProblem(name, agent.choices, pieces, where, tuple(slopes), logarithm, tuple(beyond))


def _undercuts(
    problem: OwnProblem, copies: Mapping[Variable, Formula], given: Region, better: int
) -> Iterator[Undercut]:
    """For a stage with one pick, whose payoff jumps where it meets the others'."""
    if len(copies) != 1 or len(problem.choices) != 1 or calls_in(x for _, x in problem.pieces):
        return
    pick, (rest,) = problem.choices[0].variable, copies
    tie = given & where(Formula(pick) - Formula(rest), Signs.EQ)
    shared = [substitute(x, copies) for when, x in problem.pieces if implies(tie, when)]
    for side, paid in itertools.product((-1, 1), shared[:1]):
        apart = given & where(Formula(pick) - Formula(rest), Signs.of(side))
        near = [x for when, x in problem.pieces if implies(apart, when)]
        if near and not depends_on(near[0].denominator, [pick, rest]):
            limit = substitute(near[0], copies)
            inside = with_values(given & projected(apart, [pick]), copies) & where((limit - paid) * better, Signs.GT)
            if not is_empty(inside) and (gain := proved(limit, [Signs.of(better)], paid, inside)):
                yield Undercut(
                    pick, simplify(inside, with_values(given, copies)), gain, side, depends_on(near[0], [pick])
                )
    yield from _from_nothing(problem, pick, rest, given, better)


def _from_nothing(
    problem: OwnProblem, pick: Variable, rest: Variable, given: Region, better: int
) -> Iterator[Undercut]:
    """For a payoff that jumps only where all pick 0, as in a contest."""
    nothing = {pick: ZERO, rest: ZERO}
    for (edge, paid), (when, payoff) in itertools.permutations(problem.pieces, 2) if not problem.pieces[2:] else ():
        if not (covers(graph(nothing), edge & given) and covers(with_values(edge, nothing), given)):
            continue
        above = union(beside(cell, pick, ZERO, 1) for cell in with_values(when & given, {rest: ZERO}).cells)
        limit = substitute(payoff, {rest: ZERO})
        is_reached = covers(above, given) and not vanishes(limit.denominator, nothing)
        if is_reached and (
            gain := proved(substitute(limit, nothing), [Signs.of(better)], substitute(paid, nothing), given)
        ):
            yield Undercut(pick, graph({pick: ZERO}), gain, 1, depends_on(limit, [pick]))


def _corners(subgame: Subgame, copies: Mapping[Variable, Formula], better: int) -> Iterator[Corner]:
    """For a stage with one smooth payoff in one pick."""
    (agent, *others), given = subgame.stage.agents, subgame.stage.given
    pick = next((n for n in nodes_from(subgame.root) if isinstance(n, Pick) and (n.choice,) == agent.choices), None)
    if others or pick is None or len(agent.outcomes) != 1:
        return
    letter, (low, high, *closed) = pick.choice.variable, pick.interval
    slope = derivative(agent.outcomes[0].amounts[agent.player], letter)
    for end, is_closed, inward in zip((low, high), closed, (better, -better)):
        if end is not None and is_closed:
            try:
                there = substitute(substitute(slope, copies), {letter: end})
            except ZeroDivisionError:
                continue
            if fact := proved(there, [Signs.of(inward)], ZERO, given):
                yield Corner(letter, end, fact)


def _by_label(mix: Mix, outcome: Outcome, copies: Mapping[Variable, Formula]) -> list[Formula]:
    """What each label pays. The others' chances get the member's letters."""
    payoff = outcome.amounts[mix.choice.player]
    return [substitute(substitute(payoff, mix.surely(label)), copies) for label in range(len(mix.choice.labels))]


def _label_payoffs(mix: Mix, agent: Agent, copies: Mapping[Variable, Formula], given: Region, game: GroupGame) -> Step:
    letters, rows = [chance.variable for chance in mix.chances], []
    for outcome in agent.outcomes:
        if is_empty(known((others := with_values(outcome.when, copies)) & given)):
            continue
        payoffs, odds = _by_label(mix, outcome, copies), mix.odds(list(map(Formula, letters)))
        sure = next((i for i, chance in enumerate(odds) if is_empty(others & holds(chance - ONE, Signs.NE))), None)
        if sure is None:
            rows.append(Against(simplify(others, given), "", tuple(payoffs), None))
            continue
        case = with_values(others, mix.surely(sure))
        is_best = case
        for other in payoffs:
            is_best &= holds((payoffs[sure] - other) * game.better, Signs.GE)
        label = mix.choice.labels[sure]
        rows.append(Against(simplify(case, given), label, tuple(payoffs), simplify(is_best, given & case)))
    if len(rows) > MOST_ROWS:
        return Omitted(Gap.SEARCH)
    rows.sort(key=lambda row: not row.sure)
    return LabelPayoffs(game.players[agent.player], mix.choice.labels, tuple(letters), tuple(rows))


def _verdict(candidate: Candidate, subgame: Subgame, names: Sequence[str]) -> Verdict:
    given, family = subgame.stage.given, candidate.family
    stable = given & family.when
    for objection in candidate.objections:
        stable = without(stable, objection.gain.when)
    stable = simplify(stable, given & family.when) if candidate.equilibria else Region.NOWHERE
    gainers = tuple(dict.fromkeys(names[objection.agent.player] for objection in candidate.objections))
    play = _own_play(candidate, subgame)
    when = Region.EVERYWHERE if covers(family.when, given) else simplify(family.when, given)
    return Verdict(play, when, stable if candidate.is_decided else None, gainers)

"""The pure perfect Bayesian equilibria of a game with intervals.

In a signalling game the types fall into pools, each with a signal of its own. Bayes' rule gives the belief after each,
no type may prefer another pool's signal, and beliefs must deter all the rest.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    dot,
    implies,
    intersection,
    simplify,
    union,
    without,
)
from symgame.algebra.meter import own_caches
from symgame.calculus.equations import Solution, joined, solutions
from symgame.calculus.functions import RUIN, letters_in, substitute
from symgame.calculus.signs import holds, possible, projected, with_ordered_logs
from symgame.diagnostics import mistake
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.continuous.signalling import SignallingGame, signalling
from symgame.model.family import Family
from symgame.solve.answers import Question, Selection
from symgame.solve.continuous import equilibria
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.finish import finished, merged
from symgame.solve.continuous.induction import Subgame, existence
from symgame.solve.continuous.selection import one_each
from symgame.solve.continuous.signals.off_path import Objection, OffPath, Threat
from symgame.solve.continuous.signals.receivers import Response, receivers_stage, responses
from symgame.solve.continuous.signals.scope import require_no_beliefs
from symgame.solve.generic import within_scope
from symgame.solve.work import NARROW, OutOfBudget, Work

LONGEST_SOLVED = 8  # terms
Pools: TypeAlias = tuple[tuple[int, ...], ...]  # the types that send each signal


class Candidate(NamedTuple):
    """Pools, with a signal and a response for each."""

    pools: Pools
    signals: tuple[Variable, ...]
    responses: tuple[Response, ...]
    given: Region  # where the signals differ, and the responses apply
    solved: tuple[Solution, ...] = ()  # the signals with which it is an equilibrium

    def pool_of(self, t: int) -> int:
        return next(k for k, pool in enumerate(self.pools) if t in pool)


class Verdict(NamedTuple):
    """What a family is."""

    pools: Pools
    earned: tuple[Formula, ...]  # by each type of sender
    intuitive: Region | None = None  # the part of its region that passes the intuitive criterion, if that was decided
    objections: tuple[Objection, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Signals(Courses):
    """The game is `parts.by_type`, so that each type's play has its own letters."""

    parts: SignallingGame
    verdicts: tuple[Verdict, ...] = ()  # one for each family
    receivers: Subgame | None = None
    threats: tuple[Threat, ...] = ()
    unthreatened: Region = Region.NOWHERE
    candidates: tuple[Candidate, ...] = ()

    def sent(self, family: Family[Choice], t: int) -> Formula:
        return family.play[self.parts.copies[t][self.parts.types[t].node.choice]][0]

    def told_apart(self, family: Family[Choice], verdict: Verdict) -> Pools:
        """The pools as the receivers see them: a label that shows the type pools nobody."""
        shown = [pool for pool in verdict.pools if self.sent(family, pool[0]).number in self.parts.revealing]
        return tuple(part for pool in verdict.pools for part in (zip(pool) if pool in shown else [pool]))


def kind_of(pools: Pools) -> str:
    if len(pools) == 1:
        return "pooling"
    return "separating" if all(len(pool) == 1 for pool in pools) else "semi-separating"


def solve(game: ContinuousGame, question: Question, work: Work) -> Courses:
    if (parts := signalling(game)) is None:
        require_no_beliefs(game.root)
        return equilibria.solve(game, question, work)
    if question.symmetric:
        raise mistake("--symmetric does not apply to a signalling game", hint="leave it out")
    return _solved(parts, question, work)


def with_every_type(parts: SignallingGame) -> Region:
    """The part of the domain in which each type has a chance."""
    return simplify(intersection([parts.game.domain, *(holds(each.prior, Signs.GT) for each in parts.types)]))


@own_caches()
def _solved(parts: SignallingGame, question: Question, work: Work) -> Signals:
    answer, domain, gaps = Signals(parts.by_type, question, (), parts=parts), with_every_type(parts), []
    if not implies(parts.game.domain, domain):
        gaps.append("Values at which some type has no chance are left out. Exclude them with --assume.")
    rows: list[tuple[Family[Choice], Verdict]] = []
    try:
        with work.counting_decisions():
            stage = receivers_stage(parts, domain, work)
            off_path = OffPath(parts, responses(parts, stage), domain, work)
            answer = replace(
                answer, receivers=stage, threats=tuple(off_path.threats), unthreatened=off_path.unthreatened
            )
            for pools in sorted(partitions(len(parts.types)), key=len, reverse=True):
                try:
                    tried = [_tested(candidate, off_path) for candidate in _candidates(pools, off_path)]
                    families = _selected([f for each in tried for f in families_of(each, off_path)], rows, answer, work)
                except Undecided:
                    gaps.append(f"Some {kind_of(pools)} equilibria could not be decided. {NARROW}")
                    continue
                answer = replace(answer, candidates=(*answer.candidates, *tried))
                rows += [(family, Verdict(pools, family.payoffs[-len(parts.types) :])) for family in families]
            for i, (family, verdict) in enumerate(rows):
                try:
                    rows[i] = family, _judged(family, verdict, off_path)
                except Undecided:
                    gaps.append(f"The intuitive criterion could not be decided for every row. {NARROW}")
    except OutOfBudget as stop:
        gaps.append(work.passed_budget(stop))
    except Undecided:
        gaps.append(f"The replies to a signal, or the worst of them, could not be decided. {NARROW}")
    count, size = len(parts.game.players), len(parts.game.players) + len(parts.game.reports)
    shown = tuple(replace(f, payoffs=f.payoffs[:count], reports=f.payoffs[count:size]) for f, _ in rows)
    return replace(answer, families=shown, verdicts=tuple(v for _, v in rows), missing=" ".join(dict.fromkeys(gaps)))


def partitions(count: int) -> list[Pools]:
    found: list[Pools] = [()]
    for t in range(count):
        joined = [(*pools[:k], (*pools[k], t), *pools[k + 1 :]) for pools in found for k in range(len(pools))]
        found = [*joined, *((*pools, (t,)) for pools in found)]
    return found


def _candidates(pools: Pools, off_path: OffPath) -> Iterator[Candidate]:
    parts = off_path.parts
    own = tuple(parts.copies[pool[0]][parts.types[pool[0]].node.choice].variable for pool in pools)
    signals = (parts.signal,) if len(pools) == 1 else own

    def options(pool: tuple[int, ...], signal: Variable) -> Iterator[Response]:
        for response in off_path.responses:
            letters = {c.variable: Formula(_letter(c, pool, parts)) for c in response.play}
            found = response.at({**letters, **parts.posterior(pool), parts.signal: Formula(signal)})
            if found and not any(RUIN in amount.variables for t in pool for amount in found.amounts[t]):
                yield found

    apart = intersection(holds(Formula(a) - Formula(b), Signs.NE) for a, b in itertools.combinations(signals, 2))
    for chosen in itertools.product(*(list(options(*each)) for each in zip(pools, signals))):
        off_path.work.spend(1, "comparing the signals")
        if (given := possible(intersection([off_path.domain, apart, *(each.when for each in chosen)]))).cells:
            yield Candidate(pools, signals, chosen, given)


def _letter(choice: Choice, pool: tuple[int, ...], parts: SignallingGame) -> Variable:
    """For the action after this pool's signal. A type outside the pool makes it only after a deviation."""
    if copy := next((parts.copies[t][choice] for t in pool if choice in parts.copies[t]), None):
        return copy.variable
    return choice.variable._replace(position=choice.variable.position + 10**4 * (pool[0] + 1))


def _tested(candidate: Candidate, off_path: OffPath) -> Candidate:
    parts, when, earned = off_path.parts, candidate.given, []
    for t in off_path.types:
        earned.append(own := candidate.responses[candidate.pool_of(t)].amounts[t][parts.sender] * parts.game.better)
        others = (response.worth(t, parts) for response in candidate.responses)
        when &= intersection(holds(own - other, Signs.GE) for other in others if other is not None)
        when &= off_path.at_peak(t, candidate.signals[candidate.pool_of(t)], own)
    found = []
    for values, rest in solutions(possible(when), candidate.signals, off_path.work.spender("solving for the signals")):
        left = off_path.deterred([substitute(amount, values) for amount in earned], rest)
        found.append(Solution(values, simplify(left, off_path.domain)))
    return candidate._replace(solved=tuple(each for each in found if each.when.cells))


def unknowns_of(candidate: Candidate) -> list[Variable]:
    return sorted({*candidate.signals, *(v for response in candidate.responses for v in response.free)})


def families_of(candidate: Candidate, off_path: OffPath) -> Iterator[Family[Choice]]:
    """Their payoffs go on with the reports, and then with what each type of sender earns."""
    parts, by_type = off_path.parts, []
    play: dict[Choice, Formula] = {}
    for t, (sender, copies) in enumerate(zip(parts.types, parts.copies)):
        response = candidate.responses[k := candidate.pool_of(t)]
        actions = {sender.node.choice: Formula(candidate.signals[k]), **response.play}
        play |= {copies[choice]: action for choice, action in actions.items() if choice in copies}
        by_type.append(response.amounts[t])
    expected = [dot([each.prior for each in parts.types], column) for column in zip(*by_type)]
    amounts = (*expected, *(own[parts.sender] for own in by_type))
    unknowns = [v for v in unknowns_of(candidate) if v in letters_in(play.values())]
    hidden = [v for v in unknowns_of(candidate) if v not in unknowns]
    moves = {choice: (action,) for choice, action in sorted(play.items())}
    for signals, region in candidate.solved:
        shown = (projected(region, hidden) if hidden else region) & off_path.domain
        for more, when in _pinned(shown, unknowns, off_path.work):
            family = Family(simplify(when, parts.game.domain), tuple(unknowns), moves, amounts)
            yield family.substitute(joined(signals, more))


def _pinned(region: Region, unknowns: list[Variable], work: Work) -> Iterator[Solution]:
    """A long equation stays a condition, since its roots would read no better."""
    for cell in region.cells:
        if any(
            signs is Signs.EQ and f.size > LONGEST_SOLVED and any(f.degree(v) > 1 for v in unknowns)
            for f, signs in cell
        ):
            yield Solution({}, Region((cell,)))
        else:
            yield from solutions(Region((cell,)), unknowns, work.spender("solving for the replies"))


def _selected(
    found: list[Family[Choice]], rows: list[tuple[Family[Choice], Verdict]], answer: Signals, work: Work
) -> tuple[Family[Choice], ...]:
    """What the question asks for, beside the rows so far."""
    domain = answer.game.domain
    families = finished(within_scope(merged(found, domain, work), answer.game, answer.question), domain)
    if answer.question.selection is not Selection.ONE:
        return families
    left = without(domain, union(existence([family]) for family, _ in rows))
    return finished(one_each((replace(f, when=f.when & left) for f in families), domain), domain)


def _judged(family: Family[Choice], verdict: Verdict, off_path: OffPath) -> Verdict:
    inside = family.when & off_path.domain
    objections = tuple(off_path.objections([x * off_path.parts.game.better for x in verdict.earned], inside))
    passing = possible(without(inside, union(objection.when for objection in objections)))
    passing = Region(tuple(cell for cell in passing.cells if possible(with_ordered_logs(cell)).cells))
    return verdict._replace(intuitive=simplify(passing, inside), objections=objections)

"""The subgame-perfect equilibria of a repeated game in which every play ends, from the last round back.

Each position is solved once, and hands up only the payoffs that its equilibria give. Where those leave no choice, and
every play of the round before leads there, they add the same to each of its ends: that round's own equilibria will do.
"""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from symgame.algebra import ZERO, Formula, Region, Undecided, implies, is_empty, pruned, simplify, union
from symgame.algebra.generic import generic_part
from symgame.algebra.meter import own_caches
from symgame.model.ending import State
from symgame.model.family import Family
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame, Round
from symgame.solve.answers import Question, Selection
from symgame.solve.repeated.lines import Found, Line, RoundByRound
from symgame.solve.repeated.positions import Position, after, backwards, discounts_at, part_at
from symgame.solve.subgames.course import Course, on_the_path, rid_of
from symgame.solve.subgames.overlap import maximal_courses, one_for_each_payoff
from symgame.solve.subgames.recursion import SolvedSubgame
from symgame.solve.work import NARROW, OutOfBudget, Work

BUDGET_FOR_A_PART = 5_000


@own_caches()
def solve(game: RepeatedGame, question: Question, work: Work) -> RoundByRound:
    """Every round must start a subgame; or, for one equilibrium, at least show the next state."""
    try:
        with work.counting_decisions():
            answer = _Induction(game, question, work).answer()
    except OutOfBudget as stop:
        return _in_part(
            game, question, f"The budget of {work.budget:,} steps was too small for {stop}. Raise --budget."
        )
    except Undecided:
        return _in_part(game, question, f"The conditions of some round could not be decided. {NARROW}")
    if work.left_open:
        return replace(answer, missing="Some mixes passed their share of the budget. Raise --budget, or try --pure.")
    found = union(rid_of(line.when, line.free) for line in answer.first_lines)
    if question.selection is Selection.ONE and not question.generic and not implies(game.domain, found):
        return replace(answer, missing="Where none is listed, there may be one that needs threats. Leave out --one.")
    return answer


def _in_part(game: RepeatedGame, question: Question, why: str) -> RoundByRound:
    has_mixes = question.selection is Selection.ALL and game.round_form is Form.FINITE
    if has_mixes and (pure := _if_quick(game, replace(question, selection=Selection.PURE))) and pure.first_lines:
        return replace(pure, question=question, missing=f"Only those in pure strategies are listed. {why}")
    return without_memory(game, question, why)


def without_memory(game: RepeatedGame, question: Question, why: str) -> RoundByRound:
    """An equilibrium in which play depends on the round and the state alone, if one is quickly found."""
    if question.selection is not Selection.ONE and (one := _if_quick(game, replace(question, selection=Selection.ONE))):
        is_pure = all(len(move.mix) == 1 for lines in one.lines.values() for line in lines for move in line.play)
        if is_pure or question.selection is not Selection.PURE:
            return replace(one, question=question, missing=f"Only one equilibrium is listed. {why}")
    return RoundByRound(game, question, {}, {}, why)


def _if_quick(game: RepeatedGame, question: Question) -> RoundByRound | None:
    work = Work(BUDGET_FOR_A_PART)
    with suppress(OutOfBudget, Undecided), work.counting_decisions():
        return _Induction(game, question, work).answer()
    return None


class _Induction:
    def __init__(self, game: RepeatedGame, question: Question, work: Work) -> None:
        self.game, self.question, self.work = game, question, work
        work.on_found = lambda _: None  # a round's families are not the whole game's
        self.zero = (ZERO,) * len(game.players)
        self.payoffs: dict[Position, SolvedSubgame] = {}
        self._alone: dict[int, Found] = {}

    def answer(self) -> RoundByRound:
        game, lines = self.game, dict[Position, Sequence[Line]]()
        for position in (order := backwards(game)):
            self.work.spend(0, "working back through the rounds")
            families, lines[position] = self._at(position)
            if position != order[-1]:
                self.payoffs[position] = self._handed_up(families)
        if self.question.generic:
            lines[order[-1]] = [line for line in lines[order[-1]] if generic_part(line.when, game.domain).cells]
        threats = {
            position: [solved.threats(player) for player in range(len(game.players))]
            for position, solved in self.payoffs.items()
            if not _leaves_no_choice(solved)
        }
        return RoundByRound(game, self.question, {position: lines[position] for position in order[::-1]}, threats)

    def _at(self, position: Position) -> Found:
        part, discounts = part_at(self.game, position), discounts_at(self.game, position)
        later = {state: self.payoffs[after(self.game, position, state)] for state in part.successors}
        goes_on_alike = len(later) == 1 and all(ending.next is not None for ending in part.endings)
        if goes_on_alike and _leaves_no_choice(only := later[part.successors[0]]):
            return self._shifted(self._by_itself(part), [course.family for course in only.courses], discounts)
        return self._solved(part, later, discounts)

    def _solved(self, part: Round, later: Mapping[State, SolvedSubgame], discounts: tuple[Formula, ...]) -> Found:
        (first, *others) = part.endings
        if not (others or first.moves or later):
            line = Line(Region.EVERYWHERE, (), (), (), first.gains)
            return Found([Family(line.when, (), {}, line.payoffs)], [line])
        solve_round = self.game.round_form.module("solve.repeated", "one_round").solve_round
        found: Found = solve_round(part.game, later, discounts, self.question.selection, self.work)
        return found

    def _by_itself(self, part: Round) -> Found:
        if id(part) not in self._alone:
            nothing = self._handed_up([Family(Region.EVERYWHERE, (), {}, self.zero)])
            self._alone[id(part)] = self._solved(part, dict.fromkeys(part.successors, nothing), self.game.discounts)
        return self._alone[id(part)]

    def _shifted(self, own: Found, later: Sequence[Family[Any]], discounts: tuple[Formula, ...]) -> Found:
        def joined(each: Any, rest: Family[Any]) -> Any:
            payoffs = tuple(now + d * then for now, d, then in zip(each.payoffs, discounts, rest.payoffs))
            if rest.when == Region.EVERYWHERE:
                return replace(each, payoffs=payoffs)
            when = pruned(each.when & rest.when & self.game.domain)
            return replace(each, when=simplify(when, self.game.domain), payoffs=payoffs)

        families = [joined(family, rest) for family in own.families for rest in later]
        lines = [
            replace(joined(line, rest), onward=tuple(end._replace(payoffs=rest.payoffs) for end in line.onward))
            for line in own.lines
            for rest in later
        ]
        return Found([family for family in families if family.when.cells], [line for line in lines if line.when.cells])

    def _handed_up(self, families: Iterable[Family[Any]]) -> SolvedSubgame:
        """With the payoffs in the place of play, so that equilibria that pay the same are one."""
        domain = self.game.domain
        paying = (on_the_path(Course(Family(f.when, f.free, {0: f.payoffs}, f.payoffs)), domain) for f in families)
        courses = one_for_each_payoff(paying, domain, self.work)
        if continua := [course.family for course in courses if course.family.free]:
            # Paid in advance: the round before multiplies these formulas, and that work is not counted.
            size = max(len(family.free) * payoff.size for family in continua for payoff in family.payoffs)
            self.work.spend(len(continua) ** 2 + size**2 // 5, "comparing the later rounds' ranges of payoffs")
            courses = maximal_courses(courses, domain, self.work)
        return SolvedSubgame((), courses, self.game.better, domain)


def _leaves_no_choice(solved: SolvedSubgame) -> bool:
    """Whether, at each value of the parameters, all the equilibria pay the same."""
    families = [course.family for course in solved.courses]
    if any(family.free for family in families):
        return False
    return all(is_empty(a.when & b.when & solved.domain) for a, b in itertools.combinations(families, 2))

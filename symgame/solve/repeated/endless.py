"""Answers `solve` for a game that is repeated for ever: its stationary equilibria, and what trigger strategies add."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from symgame.algebra import Formula, Region, Undecided, Variable, implies, parameter, simplest, unknown
from symgame.algebra.meter import own_caches
from symgame.calculus.functions import calls_in, substitute
from symgame.calculus.signs import with_values
from symgame.diagnostics import mistake, past_limit
from symgame.model.ending import State
from symgame.model.family import Family
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.solve.finish import tidied, with_equations, with_simple_roots
from symgame.solve.generic import is_knife_edge, within_scope
from symgame.solve.merge import by_moves, joined, maximal
from symgame.solve.repeated.lines import Line
from symgame.solve.repeated.stationary import (
    FIRST_LETTER,
    Place,
    Search,
    in_round,
    mixes,
    namesakes,
    rules_at,
    solved,
    stages_of,
)
from symgame.solve.repeated.triggers import Trigger, distinct, has_plain_round, triggers
from symgame.solve.work import OutOfBudget, Work, if_affordable

MOST_IN_A_PARTIAL_ANSWER = 20
POLISH = 2_000  # steps to merge the families of an answer that was cut short


@dataclass(frozen=True)
class Endless(Equilibria[RepeatedGame, Place]):
    """The families are the stationary equilibria. Their payoffs are the values of each of `stages_of(game)` in turn."""

    triggers: tuple[Trigger, ...] | None = None  # None if they were not looked for
    # Where rounds have intervals: the round of each stage, solved at the values of a family, by their positions.
    rounds: Mapping[tuple[int, int], Equilibria[Any, Any]] = field(default_factory=dict)

    def at(self, family: Family[Place], position: int) -> Family[Any]:
        """The play and the values in one stage."""
        count = len(self.game.players)
        play = {at: mix for (stage, at), mix in family.play.items() if stage == position}
        return Family(family.when, family.free, play, family.payoffs[position * count :][:count])


def line_of(family: Family[Any], state: State | None, game: RepeatedGame) -> Line:
    """A round's play as far as the family gives it, by the names of the moves."""
    play = tuple(in_round(game).moves(family.play, rules_at(game, state).game))
    return Line(family.when, family.free, play, (), family.payoffs)


def course_of(family: Family[Any], state: State | None, game: RepeatedGame) -> Line:
    """The same, without the moves that play does not reach."""
    return line_of(replace(family, play=in_round(game).on_path(family, rules_at(game, state).game)), state, game)


@own_caches()
def solve(game: RepeatedGame, question: Question, work: Work) -> Endless:
    _require_method(game, question)
    hand_over, work.on_found = work.on_found, lambda _: None  # what single rounds find is no equilibrium yet
    search, found, families = Search(game, question, work), [], None
    sustained: list[Trigger] = []
    seeks_triggers = question.selection is not Selection.ONE and has_plain_round(game)
    seeks_triggers = seeks_triggers and all(each.is_observed for each in game.rounds.values())
    try:
        with _within_budget(work, search.gaps):
            for family in _selected(search):
                found.append(family)
                hand_over(family)
            families = _finished(found, game, work)
        with _within_budget(work, search.gaps):
            for trigger in triggers(game, work, search.gaps) if seeks_triggers else ():
                sustained.append(trigger)
    finally:
        work.on_found = hand_over
    why = next(iter(search.gaps), "")
    answer = partial(game, question, found, why) if families is None else _answer(game, question, families, why)
    if game.round_form is Form.CONTINUOUS and not why and not game.stand_ins:
        answer = replace(answer, rounds=if_affordable(work.budget, lambda: dict(_at_their_values(answer))) or {})
    return replace(answer, triggers=_in_scope(distinct(sustained, game), answer)) if seeks_triggers else answer


def _at_their_values(answer: Endless) -> Iterator[tuple[tuple[int, int], Equilibria[Any, Any]]]:
    """A course of play leaves out what later movers do after other picks. These answers have it."""
    game, stages = answer.game, stages_of(answer.game)
    for number, family in enumerate(answer.families):
        values = {
            stage.state: answer.at(family, i).payoffs for i, stage in enumerate(stages) if stage.state is not None
        }
        # Free letters are parameters of the round.
        letters = {v: parameter(name, FIRST_LETTER + v.position) for v, name in namesakes(family.free, game).items()}
        meanings = {old: Formula(new) for old, new in letters.items()}
        values = {state: tuple(substitute(value, meanings) for value in own) for state, own in values.items()}
        for position, stage in enumerate(stages):
            rules = rules_at(game, stage.state)
            if stage.state is not None and any(move.saw for ending in rules.endings for move in ending.moves):
                one = game.with_values(stage.state, values, [*letters.values()], with_values(family.when, meanings))
                yield (number, position), solved(one, Question(), Work())


def partial(game: RepeatedGame, question: Question, found: Sequence[Family[Place]], why: str) -> Endless:
    """A true answer from the families found before a limit."""
    found = found[:MOST_IN_A_PARTIAL_ANSWER]
    return _answer(game, question, if_affordable(POLISH, lambda: _finished(found, game, Work())) or found, why)


def _require_method(game: RepeatedGame, question: Question) -> None:
    if question.concept is not Concept.SPE or question.selection is Selection.EXTREME:
        asked = "--extreme" if question.selection is Selection.EXTREME else f"--concept {question.concept}"
        hint = "leave it out for the stationary subgame-perfect equilibria, or `check` a strategy with --concept nash"
        raise mistake(f"{asked} does not apply to solve for an endless game", hint=hint)
    if question.symmetric and len(set(game.discounts)) > 1:
        raise mistake("the game is not symmetric: the players' discounts differ", game.place, "leave out --symmetric")
    if not all(each.shows_next_state for each in (game.opening, *game.rounds.values())):
        hint = "`show` the players what sets the state, or write the rounds out one by one"
        raise past_limit("not every player can tell which state a round starts in", game.place, hint)


@contextmanager
def _within_budget(work: Work, gaps: list[str]) -> Iterator[None]:
    """A limit ends the block, and is put into words."""
    try:
        with work.counting_decisions():
            yield
    except OutOfBudget as stop:
        gaps.insert(0, work.passed_budget(stop, "Raise --budget, or use --one."))
    except Undecided:
        gaps.insert(0, f"A condition could not be decided while {work.doing}. Give a parameter a value with --set.")


def _selected(search: Search) -> Iterable[Family[Place]]:
    if search.question.selection is not Selection.ONE:
        return search.families()
    chosen: Iterable[Family[Place]] = in_round(search.game).one_of(search.families(), search.game.domain, search.work)
    return chosen


def _finished(found: Iterable[Family[Place]], game: RepeatedGame, work: Work) -> list[Family[Place]]:
    plain: list[Family[Place]] = []
    unmerged: list[Family[Place]] = []
    for family in (simple for each in found for simple in _with_simple_roots(each, game)):
        # `maximal` would take a root for any letter, and needs each free letter to be an action.
        can_merge = not calls_in(family.formulas()) and {*map(Formula, family.free)} <= {*family.formulas()}
        (plain if can_merge else unmerged).append(family)
    merged = [family for same in by_moves(plain) for family in maximal(same, game.domain, work)]
    tidy = tidied([each for each in merged if not _is_part_of(each, merged, game)], game.domain, work.budget)
    return [*map(Family.with_roots_as_functions, tidy), *joined(unmerged, game.domain)]


def _is_part_of(family: Family[Place], others: Iterable[Family[Place]], game: RepeatedGame) -> bool:
    """Whether another has the same play on a wider region. On a knife edge, their payoffs may be written apart."""
    same = (other.when for other in others if other.play == family.play and not (other.free or family.free))
    own = family.when & game.domain
    return any(implies(own, when) and not implies(when & game.domain, own) for when in same)


def _with_simple_roots(family: Family[Place], game: RepeatedGame) -> Iterable[Family[Place]]:
    if not calls_in([*family.formulas(), *family.payoffs]):
        return [family]
    return (with_equations(each, game.domain).map(simplest) for each in with_simple_roots(family, Region.EVERYWHERE))


def _answer(game: RepeatedGame, question: Question, families: Iterable[Family[Place]], why: str) -> Endless:
    def order(family: Family[Any]) -> tuple[object, ...]:
        """Pure before mixed before continua, and knife edges last."""
        return is_knife_edge(family), len(family.free), mixes(family), [not formula for formula in family.formulas()]

    kept: list[Any] = within_scope(families, game, question)
    return Endless(game, question, tuple(_named(family, game) for family in sorted(kept, key=order)), why)


def _named(family: Family[Place], game: RepeatedGame) -> Family[Place]:
    """A free pick has its own name, numbered if several states have it. A free probability is x, y or z."""
    letter_of = in_round(game).letter_of
    play = dict(sorted(family.play.items()))
    wanted: dict[Variable, str] = {}
    for (_, at), mix in play.items():
        for variable in (v for formula in mix for v in formula.variables if formula == Formula(v) and v in family.free):
            wanted.setdefault(variable, letter_of(at))
    wanted |= {variable: "" for variable in family.free if variable not in wanted}
    moves = {move.name for each in game.rounds.values() for ending in each.endings for move in ending.moves}
    taken, uses = {*game.letters, *game.players, *game.state_names, *moves}, Counter(wanted.values())
    names = {}
    for position, (variable, name) in enumerate(wanted.items()):
        if not name or uses[name] > 1:
            numbered = (f"{name or 'x'}_{number}" for number in itertools.count(1))
            name = next(each for each in itertools.chain("" if name else "xyzwu", numbered) if each not in taken)
        taken.add(name)
        names[variable] = unknown(name, position)
    return replace(family, play=play).renamed(names)


def _in_scope(found: Iterable[Trigger], answer: Endless) -> tuple[Trigger, ...]:
    game, question, kept = answer.game, answer.question, []
    for trigger in found:
        if question.selection is Selection.PURE and mixes(trigger.threat):
            continue
        outcomes = within_scope([trigger.outcome], game, question)
        kept += [replace(trigger, outcome=outcome) for outcome in outcomes]
    return tuple(kept)

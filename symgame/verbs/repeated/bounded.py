"""The verbs `solve` and `notes`, for a repeated game in which every play ends."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from symgame.algebra import implies, union
from symgame.diagnostics import LimitError
from symgame.elaborate.repeated.unrolled import plays_in
from symgame.model.family import Family
from symgame.model.measures import Finding
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Block, Document
from symgame.solve.answers import Concept, Question, Selection
from symgame.solve.repeated import backward
from symgame.solve.repeated.lines import RoundByRound
from symgame.solve.repeated.measures import as_family
from symgame.solve.work import Work
from symgame.verbs.loading import Built, Loaded
from symgame.verbs.notes import Notes
from symgame.verbs.repeated.parts import as_one_tree, asked
from symgame.verbs.report import Report, question_of
from symgame.verbs.solving import timed_out, with_outcomes
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.explorer.listing import Listing
from symgame.writeup.json import Json
from symgame.writeup.repeated.listing import listing
from symgame.writeup.repeated.round_by_round import rounds_document
from symgame.writeup.repeated.rounds_json import rounds_json

MOST_PLAYS_DRAWN = 16
HIDDEN = "Some moves stay secret, so the rounds do not start subgames"


@dataclass(frozen=True)
class SolvedByRounds(Report):
    game: RepeatedGame
    source: Loaded
    answer: RoundByRound

    def document(self) -> Document:
        return rounds_document(self.answer)

    def json(self) -> Json:
        return with_outcomes(rounds_json(self.answer), self.call)

    def listing(self) -> Listing | None:
        return listing(self.answer)

    def paths(self) -> list[Family[Any]]:
        return [as_family(line, self.game) for line in self.answer.first_lines]

    def findings(self) -> list[Finding]:
        return [
            Finding(line.when, tuple(x for move in line.play for _, x in move.mix), line.payoffs)
            for lines in self.answer.lines.values()
            for line in lines
        ]

    def steps(self, work: Work) -> Any:
        from symgame.verbs.repeated.bounded_working import working

        return tuple(working(self.source, self.answer, work))

    def narration(self, steps: Any) -> list[Block]:
        return [block for step in steps for block in step.section.with_heading()]

    def steps_json(self, steps: Any) -> list[Any]:
        return [step.data for step in steps]

    @property
    def missing(self) -> str:
        return self.answer.missing


@dataclass(frozen=True)
class NotedByRounds(Notes, SolvedByRounds):
    pass


def solve(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> Report:
    """Round by round where each round starts a subgame, and otherwise on the whole tree."""
    is_for_notes = call.verb == "notes" or call.exercise
    if is_for_notes and (pure := _in_pure_strategies(source, game, call, replace(work))):
        return pure
    question = question_of(call)
    flags = [f"--{name}" for name in ("extreme", "symmetric", "strategies") if getattr(call, name)]
    if flags or question.concept is not Concept.SPE:
        tree = as_one_tree(
            source, game, [*flags, f"--concept {question.concept}"][0], "leave it out, or use fewer rounds"
        )
        return asked(source, tree, call, work)
    shows_states = all(part.shows_next_state for part in game.parts) and not game.has_lettered_deck
    if shows_states and (question.selection is Selection.ONE or all(part.is_observed for part in game.parts)):
        return SolvedByRounds(call, game, source, backward.solve(game, question, work))
    try:
        tree = as_one_tree(
            source, game, f"with secret moves or cards, `{call.verb}`", "use fewer rounds, or show the moves"
        )
    except LimitError:
        if not shows_states:
            raise
        why = f"{HIDDEN}, and the whole tree is too large."
        return SolvedByRounds(call, game, source, backward.without_memory(game, question, why))
    return asked(source, tree, call, work)


def notes(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> Report:
    from symgame.verbs.repeated.bounded_working import sections
    from symgame.verbs.repeated.stage_game import tabled

    if not call.json and _is_a_small_tree(game):
        return asked(source, as_one_tree(source, game, "`notes`", "use fewer rounds"), call, work)
    solved = solve(source, game, call, work)
    if not isinstance(solved, SolvedByRounds):
        return solved
    told = solved if (table := tabled(game)) is game else solve(source, table, call, replace(work, spent=0))
    told = told if isinstance(told, SolvedByRounds) else solved
    steps = told.steps(replace(work, spent=0))
    return NotedByRounds(call, game, source, solved.answer, steps, sections(source, told.answer, steps))


def _is_a_small_tree(game: RepeatedGame) -> bool:
    """As the centipede is. A course draws such a game whole, since its rounds mean nothing by themselves."""
    from symgame.working.repeated.winning import is_in_turn, winning_positions

    is_small = game.may_end and bool(game.state_names) and plays_in(game) <= MOST_PLAYS_DRAWN
    return is_small and is_in_turn(game) and not winning_positions(game)


def _in_pure_strategies(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> SolvedByRounds | None:
    """If pure play alone gives a choice of rewards and threats, a course keeps to it. Mixes would multiply the list."""
    is_observed = all(part.is_observed for part in game.parts) and not game.has_lettered_deck
    if question_of(call) != Question(generic=call.generic) or call.strategies or not is_observed:
        return None
    answer = backward.solve(game, Question(selection=Selection.PURE, generic=call.generic), work)
    covered = union(line.when for line in answer.first_lines if not line.free)
    is_telling = answer.threats and not answer.missing and implies(game.domain, covered)
    return SolvedByRounds(call, game, source, answer) if is_telling else None


def salvage(game: RepeatedGame, call: Call) -> SolvedByRounds:
    why = timed_out(call, advice="Raise --timeout, or try --pure or --one.")
    answer = RoundByRound(game, question_of(call), {}, {}, why)
    return SolvedByRounds(call, game, Built(game), answer)

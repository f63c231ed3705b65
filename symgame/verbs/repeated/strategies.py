"""What the other verbs say of a file's own strategies: their checks, their table and their pictures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from symgame.algebra import Region, implies
from symgame.algebra.generic import generic_part
from symgame.diagnostics import GameError, LimitError
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Block, Document, Emphasis, Figure, Heading, Inline, Math, Paragraph, joined
from symgame.solve.concepts import Concept
from symgame.solve.repeated.automata.answers import Check
from symgame.solve.repeated.automata.check import check
from symgame.solve.repeated.automata.matches import Matches
from symgame.solve.repeated.triggers import has_plain_round
from symgame.solve.work import Work
from symgame.verbs.report import Report
from symgame.writeup.json import Json, game_json
from symgame.writeup.repeated.automata.checks import check_blocks, check_json, concept_name, payoff_words
from symgame.writeup.repeated.automata.phrases import final_condition, spoken
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.title import answer_document

NASH_BUDGET = 2_000
NASH_ASKS_LESS = (
    "A Nash equilibrium asks less, since it ignores the subgames that play never reaches. We need only that no plan of "
    "deviations pays, as seen from the start."
)


@dataclass(frozen=True)
class OwnStrategies:
    """Each strategy of the file, checked as the one that all the players follow."""

    game: RepeatedGame
    checks: tuple[Check, ...]
    unchecked: dict[str, str]  # for any other strategy, the reason
    missing: str  # empty unless a limit was the reason

    def blocks(self, level: int = 1) -> list[Block]:
        """For below the answer of `solve`. There are none if the file has no strategy."""
        blocks: list[Block] = []
        for each in self.checks:
            blocks += [Heading(f"The strategy {each.profile[0].name}", level), *check_blocks(each)]
        return blocks + self._reasons()

    def _reasons(self) -> list[Block]:
        return [Paragraph(f"The strategy {name} was not checked: {why}.") for name, why in self.unchecked.items()]

    @cached_property
    def as_nash(self) -> dict[str, Check]:
        """By name, for the strategies that are hardly ever subgame perfect, but are a Nash equilibrium more often."""
        return {each.profile[0].name: nash for each in self.checks if (nash := _weaker_check(each))}

    def json(self) -> list[Json]:
        """For the key `strategies`."""
        checked = ({"name": each.profile[0].name, **check_json(each)} for each in self.checks)
        return [*checked, *({"name": name, "unchecked": reason} for name, reason in self.unchecked.items())]

    def pictures(self) -> list[Section]:
        """For the notes, where they follow the statement of the game."""
        from symgame.writeup.repeated.automata.diagrams import automaton_figure, in_words

        blocks = [
            b for each in self.game.strategies for b in (in_words(each, self.game), automaton_figure(each, self.game))
        ]
        return [Section(SectionName.GAME, "The strategies" if blocks[2:] else "The strategy", blocks)] if blocks else []

    def sections(self, subjects: Sequence[str]) -> list[Section]:
        """For the notes: the working of each check, which ends in its verdict."""
        from symgame.working.repeated.phases import explain_check
        from symgame.writeup.narration import narrate
        from symgame.writeup.repeated.thresholds import sequel

        sections = []
        for each in self.checks:
            name, working = Emphasis(spoken(each.profile[0].name)), narrate(explain_check(each, subjects), self.game, 2)
            asked = f"{'When is' if self.game.parameters else 'Is'} it a {concept_name(each)} equilibrium"
            then = sequel(each.when, each.given, self.game, subjects)
            question = (asked, " for all players to follow the strategy ", name, "?", then.asked)
            working = [*working, *then.blocks]
            sections.append(Section(SectionName.WORKING, ("Checking the strategy ", name), working, question))
            if nash := self.as_nash.get(each.profile[0].name):
                sections += _as_nash_equilibrium(nash, name, subjects)
            if not has_plain_round(self.game):  # any other game has it in its summary
                sections.append(_result(each, name))
        return [*sections, Section(SectionName.EQUILIBRIA, "", self._reasons())] if self.unchecked else sections


def _result(checked: Check, name: Inline) -> Section:
    concept, when = f"a {concept_name(checked)} equilibrium", checked.when
    case = "" if when == Region.EVERYWHERE else (" if ", Math(final_condition(when, checked.given)))
    verdict = ("That is ", concept, case, ".") if when.cells else f"That is not {concept}."
    blocks = [Paragraph(joined([("Let all players follow ", name, "."), verdict, *payoff_words(checked)], " "))]
    question = ("What does each player get if all follow ", name, "?")
    return Section(SectionName.EQUILIBRIA, ("The outcome of ", name), blocks, question)


def _weaker_check(perfect: Check) -> Check | None:
    if generic_part(perfect.when & perfect.given, perfect.given).cells:
        return None
    try:
        nash = check(perfect.game, perfect.profile, Concept.NASH, Work(NASH_BUDGET))
    except GameError:
        return None
    return None if implies(nash.when & nash.given, perfect.when) else nash


def _as_nash_equilibrium(nash: Check, name: Inline, subjects: Sequence[str]) -> list[Section]:
    """Nothing unless a few plans show where it is one."""
    from symgame.working.repeated.phases import Concluded
    from symgame.working.repeated.plans import every_plan
    from symgame.writeup.narration import narrate

    if not (plans := every_plan(nash, subjects)):
        return []
    working = narrate((*plans, Concluded(nash.when, nash.given, False, False)), nash.game, 2)
    asked = f"{'When is' if nash.game.parameters else 'Is'} it a Nash equilibrium for all players to follow "
    title = ("The strategy ", name, " as a Nash equilibrium")
    return [Section(SectionName.THREATS, title, [Paragraph(NASH_ASKS_LESS), *working], (asked, name, "?"))]


def own_strategies(game: RepeatedGame, concept: Concept, budget: int) -> OwnStrategies:
    """Each check has the budget to itself, so that a hard one costs no other its answer."""
    checks, unchecked, stopped = [], {}, []
    for strategy in game.strategies:
        if others := [game.players[player] for player in game.deciders if player not in strategy.conduct]:
            unchecked[strategy.name] = f"it is not for {others[0]}; give check a strategy for each player"
            continue
        try:
            checks.append(check(game, (strategy,) * len(game.players), concept, Work(budget)))
        except GameError as error:
            unchecked[strategy.name] = "; ".join(
                filter(None, (error.diagnostics[0].message, error.diagnostics[0].hint))
            )
            stopped += [strategy.name] if isinstance(error, LimitError) else []
    missing = f"A limit stopped the check of {', '.join(stopped)}." if stopped else ""
    return OwnStrategies(game, tuple(checks), unchecked, missing)


def figures(game: RepeatedGame) -> list[Figure]:
    from symgame.writeup.repeated.automata.diagrams import automaton_figure

    return [automaton_figure(strategy, game) for strategy in game.strategies]


@dataclass(frozen=True)
class Tournament(Report):
    """The answer of `table`."""

    game: RepeatedGame
    tables: Sequence[Matches]

    def document(self) -> Document:
        from symgame.writeup.repeated.automata.matches import matches_blocks

        heading = Heading("The strategies against each other")
        return answer_document(self.game, [heading, *matches_blocks(self.tables, self.game)])

    def json(self) -> Json:
        from symgame.writeup.repeated.automata.matches import matches_json

        return game_json(self.game) | matches_json(self.tables, self.game)


@dataclass(frozen=True)
class Automata(Report):
    """The answer of `tree`."""

    game: RepeatedGame
    round: Report

    def document(self) -> Document:
        first = self.round.document()
        return Document((*first.blocks, Heading("The strategies"), *figures(self.game)), first.title)

    def json(self) -> Json:
        from symgame.writeup.repeated.automata.diagrams import automaton_json

        return self.round.json() | {"strategies": [automaton_json(each, self.game) for each in self.game.strategies]}

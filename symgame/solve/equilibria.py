"""Answers a question about a game's equilibria: picks the method, keeps to the budget, and tidies the result."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Region, simplify
from symgame.diagnostics import mistake
from symgame.model.family import Family
from symgame.model.game import Game, InformationSet
from symgame.model.sequence import sequence_form
from symgame.model.strategic import surely
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.solve.families import in_range, play_on, region_of, unknowns_of
from symgame.solve.finish import finished, named
from symgame.solve.merge import joined, maximal
from symgame.solve.nash import all_equilibria
from symgame.solve.pure import pure_equilibria
from symgame.solve.subgame_perfect import Route, nash, subgame_perfect
from symgame.solve.work import OutOfBudget, Work

MOST_IN_A_PARTIAL_ANSWER = 200


def _every_mix(sets: Sequence[InformationSet]) -> list[Family]:
    play = play_on(sets, {})
    return [Family(region_of(in_range(play)), unknowns_of(play), play, ())]


def _every_plan(sets: Sequence[InformationSet]) -> Iterator[Family]:
    for plan in itertools.product(*(range(len(at.actions)) for at in sets)):
        yield Family(Region.EVERYWHERE, (), {at: surely(at, action) for at, action in zip(sets, plan)}, ())


def _first_plan(sets: Sequence[InformationSet]) -> Iterable[Family]:
    return itertools.islice(_every_plan(sets), 1)


def _joined(families: Iterable[Family], domain: Region, _: Work) -> list[Family]:
    return joined(families, domain)


ROUTES = {
    Selection.ALL: Route(all_equilibria, maximal, _every_mix),
    Selection.PURE: Route(pure_equilibria, _joined, _every_plan),
}


def solve(game: Game, question: Question, work: Work) -> Equilibria:
    """Every equilibrium that the question asks for; or, past the budget, those found and what is missing."""
    if question.selection is Selection.EXTREME:
        question = replace(question, concept=Concept.NASH)
    if question.selection is not Selection.PURE or question.concept.has_beliefs:
        require_perfect_recall(game)
    route, found = ROUTES[question.selection], []
    concept = subgame_perfect if question.concept is Concept.SPE else nash
    try:
        for piece in game.pieces:
            for family in concept(piece, game.better, route, work):
                found.append(family)
                work.on_found(family)
        return Equilibria(game, question, finished(route.tidy(found, game.domain, work), game))
    except OutOfBudget as stop:
        why = f"The work passed its budget of {work.budget:,} steps while {stop}, so there may be more equilibria."
        way_on = "Raise --budget" + ("" if question.selection is Selection.ONE else ", or ask for --one")
        return partial(game, question, found, f"{why} {way_on}.")


def partial(game: Game, question: Question, families: Sequence[Family], why: str) -> Equilibria:
    """A true answer from the families found before a limit, with no further search."""
    shown = [replace(family, when=simplify(family.when, game.domain)) for family in families[:MOST_IN_A_PARTIAL_ANSWER]]
    return Equilibria(game, question, tuple(named(family, game) for family in shown if family.when.cells), why)


def require_perfect_recall(game: Game) -> None:
    if (at := sequence_form(game.shape).forgetful_set) is not None:
        raise mistake(
            f"{game.players[at.player]} forgets an earlier move at the information set “{at.name}”",
            hint="without perfect recall, only `table`, `tree` and `solve --pure` are available",
        )

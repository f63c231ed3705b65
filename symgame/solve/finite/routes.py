"""Chooses the method for a question, by its concept, its selection and its symmetry."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from symgame.algebra import Region, simplify, without
from symgame.diagnostics import mistake
from symgame.model.family import Family
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import InformationSet
from symgame.solve.answers import Question, Selection
from symgame.solve.finite.beliefs.assessments import Assessments
from symgame.solve.finite.families import in_range, play_on, region_of, unknowns_of
from symgame.solve.finite.nash import all_equilibria
from symgame.solve.finite.pure import pure_equilibria
from symgame.solve.finite.selection import one_of
from symgame.solve.finite.stage import Method, Stage
from symgame.solve.finite.subgame_perfect import Route
from symgame.solve.finite.symmetric import symmetric_equilibria, symmetric_part
from symgame.solve.finite.symmetries import Symmetry
from symgame.solve.merge import joined, maximal
from symgame.solve.work import Work


def route_for(question: Question, symmetry: Symmetry | None = None) -> Route:
    method, beliefs = _method(question, symmetry), question.concept.has_beliefs
    if question.generic:
        method = _generically(method)
    match question.selection:
        case Selection.ALL:
            return Route(method, maximal, _every_mix, beliefs)
        case Selection.ONE:
            return Route(method, _apart, _first_plan, beliefs)
        case _:
            return Route(method, maximal if beliefs else _joined, _every_plan, beliefs)


def _method(question: Question, symmetry: Symmetry | None) -> Method:
    concept, selection = question.concept, question.selection
    if selection is Selection.ONE:
        if not concept.has_beliefs and symmetry is None:
            return _one_equilibrium
        every = _method(replace(question, selection=Selection.ALL), symmetry)
        return lambda stage, work: one_of(every(stage, work), stage.region, work)
    if symmetry is not None:
        if not concept.has_beliefs and selection is Selection.ALL:
            return partial(symmetric_equilibria, symmetry)
        unrestricted = _method(question, None)
        return lambda stage, work: symmetric_part(symmetry, unrestricted(stage, work), stage.region, work)
    if concept.has_beliefs:
        return Assessments(concept).all if selection is Selection.ALL else Assessments(concept).pure
    return {Selection.ALL: all_equilibria, Selection.PURE: pure_equilibria}.get(selection, _extreme_equilibria)


def _generically(method: Method) -> Method:
    return lambda stage, work: method(replace(stage, generic=True), work)


def _one_equilibrium(stage: Stage, work: Work) -> Iterable[Family]:
    if len(stage.tree.movers) > 2:
        from symgame.solve.finite.many_players.one_equilibrium import one_equilibrium
    else:
        from symgame.solve.finite.two_player.one.one_equilibrium import one_equilibrium

    return one_equilibrium(stage, work)


def _extreme_equilibria(stage: Stage, work: Work) -> Iterable[Family]:
    if len(stage.tree.movers) > 2:
        raise mistake("extreme equilibria are defined for two players", hint="leave out --extreme, or use --pure")
    from symgame.solve.finite.two_player.extreme.extreme_equilibria import extreme_equilibria

    return extreme_equilibria(stage, work)


def _joined(families: Iterable[Family], domain: Region, _: Work) -> list[Family]:
    return joined(families, domain)


def _apart(families: Iterable[Family], domain: Region, _: Work) -> list[Family]:
    """Joined, and with each parameter value left to the first family that holds there."""
    kept: list[Family] = []
    for family in joined(families, domain):
        when = family.when & domain
        for earlier in kept:
            when = when if earlier.free else without(when, earlier.when)
        if when.cells:
            kept.append(replace(family, when=simplify(when, domain)) if when != family.when & domain else family)
    return kept


def _every_mix(sets: Sequence[InformationSet]) -> list[Family]:
    play = play_on(sets, {})
    return [Family(region_of(in_range(play)), unknowns_of(play), play, ())]


def _every_plan(sets: Sequence[InformationSet]) -> Iterator[Family]:
    for plan in itertools.product(*(range(len(at.actions)) for at in sets)):
        yield Family(Region.EVERYWHERE, (), {at: surely(at, action) for at, action in zip(sets, plan)}, ())


def _first_plan(sets: Sequence[InformationSet]) -> Iterable[Family]:
    return itertools.islice(_every_plan(sets), 1)

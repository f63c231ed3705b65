"""Where a profile of automata is an equilibrium, and elsewhere who deviates, after which history, and for what.

It is subgame-perfect if no single deviation pays at any position that some history reaches, and Nash if no plan pays
against the others' automata.
"""

from collections.abc import Iterator
from math import prod

from symgame.algebra import Formula, Region, intersection, simplify, union, without
from symgame.calculus.signs import possible, with_values
from symgame.diagnostics import past_limit
from symgame.model.repeated.automata import Profile
from symgame.model.repeated.game import RepeatedGame
from symgame.model.repeated.plays import Turn, visits
from symgame.solve.concepts import Concept
from symgame.solve.repeated.automata.answers import Case, Change, Check, Deviation, Overstep
from symgame.solve.repeated.automata.changes import Problem
from symgame.solve.repeated.automata.chart import Chart, Clock, charts, in_parameters
from symgame.solve.repeated.automata.courses import Action, Course, Subgame, subgames
from symgame.solve.repeated.automata.plans import paying_plans
from symgame.solve.repeated.automata.values import Values
from symgame.solve.work import Work, limits_as_errors


def check(game: RepeatedGame, profile: Profile, concept: Concept, work: Work) -> Check:
    with limits_as_errors(work):
        oversteps, valid = tuple(_oversteps(game, profile)), in_range(game, profile)
        if concept.row.in_subgames:
            cases = [_with_problems(chart) for chart in charts(game, profile, range(len(profile)), valid, work)]
            deviations = [found for case in cases for problem in case.problems for found in _deviations(problem)]
            facts = []
        else:
            cases = own_play(game, profile, valid, work)
            plans = [
                found
                for player in game.deciders
                for chart in charts(game, profile, [player], valid, work)
                for found in paying_plans(_checked(Values(chart, player, {})))
            ]
            deviations, facts = [deviation for deviation, _ in plans], [fact for _, fact in plans]
        given = intersection([game.domain, *facts, *(values.facts for case in cases for values in case.values)])
        when = valid & given
        for deviation in deviations:
            when = possible(without(when, in_parameters(deviation.when)))
        return Check(game, concept, profile, simplify(when, given), given, tuple(cases), tuple(deviations), oversteps)


def own_play(game: RepeatedGame, profile: Profile, given: Region, work: Work) -> list[Case]:
    """What the profile pays, with no deviation tried."""
    players = range(len(profile))
    return [Case(tuple(Values(chart, i, {}) for i in players), ()) for chart in charts(game, profile, (), given, work)]


def in_range(game: RepeatedGame, profile: Profile) -> Region:
    """The part of the domain in which every action lies in its interval."""
    return possible(without(game.domain, union(each.when for each in _oversteps(game, profile))))


def _checked(values: Values) -> Values:
    for position in values.chart.arrivals:
        if position.clock is Clock.ALL and not values.staying(position):
            raise values.chart.needs_length(position, "the strategies' own play never lets the count go on")
    return values


def _check_covered(chart: Chart) -> None:
    """Stand-ins play no history in which the other members differ. So no phase may be left for such a one to reach."""
    game, strategies = chart.game, dict.fromkeys(chart.profile)
    reached = {position[:2] for position in chart.arrivals if position.phases}
    if game.stand_ins and len(reached) < len(game.rounds) * prod(len(strategy.phases) for strategy in strategies):
        message = "some phases might be reached only if the members of the group act in three or more ways"
        raise past_limit(message, hint=f"give its size a value, as in --set {game.sizes[0]}=3")


def _with_problems(chart: Chart) -> Case:
    values = tuple(_checked(Values(chart, player, {})) for player in range(len(chart.profile)))
    _check_covered(chart)
    choices: dict[object, list[tuple[int, Subgame, Course, list[Course]]]] = {}
    problems = []
    for position in chart.arrivals:
        if position[:2] not in choices:
            phased, choices[position[:2]] = chart.round_at(position), []
            for subgame in subgames(phased.root):
                if not (given := possible(chart.region & subgame.earlier.when)).cells:
                    continue
                choices[position[:2]] += [
                    (player, subgame, kept, phased.courses(subgame.root, free, kept.when))
                    for kept in phased.courses(subgame.root, (), given)
                    for player in chart.game.deciders
                    if (free := subgame.decisions & phased.decisions_of([player]))
                ]
        problems += [
            Problem(values[player], position, subgame, kept, changes)
            for player, subgame, kept, changes in choices[position[:2]]
        ]
    return Case(values, tuple(problems))


def _deviations(problem: Problem) -> Iterator[Deviation]:
    if (tempted := problem.tempted(problem.given)).cells:
        for best in problem.best(problem.options, tempted):
            change = Change(problem.position, problem.actions(best.course, best.bound))
            gain = None if best.worth is None else best.worth - problem.level
            chart, earlier = problem.values.chart, problem.subgame.earlier
            yield Deviation(best.when, chart, problem.player, earlier, (change,), best.bound, gain)


def _oversteps(game: RepeatedGame, profile: Profile) -> Iterator[Overstep]:
    for state, each in game.rounds.items():
        for turn, when, _ in visits(each.plays, game.domain):
            if not (isinstance(turn, Turn) and turn.letter):
                continue
            if (player := turn.at[0]) not in game.deciders:
                continue
            for phase in profile[player].phases:
                for case, number in profile[player].conduct[player][phase, state].rules[turn.at]:
                    assert isinstance(number, Formula)
                    outside = possible(without(when & case, with_values(turn.allowed, {turn.letter: number})))
                    if outside.cells:
                        yield Overstep(in_parameters(outside), player, phase, Action(turn.name, number))

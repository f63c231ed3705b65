"""The JSON of `solve`, `table` and `check` for a finite game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from symgame.algebra import Formula, Region, simplify
from symgame.algebra.writing.spelling import python
from symgame.algebra.writing.tidy import tidy, with_radicals
from symgame.model.family import Family
from symgame.model.finite.strategic_form import StrategicForm
from symgame.model.finite.tree import FiniteGame, InformationSet, Profile
from symgame.solve.answers import Equilibria, Selection
from symgame.solve.finite.answers import Check, Table, TableCase
from symgame.solve.finite.courses.answers import CourseListing, StageEquilibria
from symgame.writeup.finite.tables.risk_dominance import risk_json
from symgame.writeup.json import Json, completeness_json, formula_json, game_json, region_json


def equilibria_json(answer: Equilibria) -> Json:
    game = answer.game
    families = [family_json(family, game) for family in answer.families]
    for family, signalling in zip(families, answer.signalling):
        family |= {"kind": signalling.kind, "intuitive": region_json(signalling.intuitive, game.domain)}
    selection = answer.question.selection
    return {
        **game_json(game),
        "concept": answer.question.concept.value,
        **({} if selection is Selection.ALL else {"selection": selection.value}),
        **({"alike": [[game.players[i] for i in group] for group in answer.alike]} if answer.alike else {}),
        **({"generic": True} if answer.question.generic else {}),
        **completeness_json(answer.missing),
        "information_sets": _by_player(game, {at: at.name for at in game.shape.members}),
        "equilibria": families,
        **risk_json(answer),
    }


def family_json(family: Family, game: FiniteGame) -> Json:
    region = game.domain & family.when

    def text(formula: Formula) -> str:
        if formula.number is not None:
            return str(formula.number)
        return python(with_radicals(tidy(formula, region), family.radicals, region))

    found: Json = {
        "free": [variable.name for variable in family.free],
        "when": region_json(family.when, game.domain),
        "play": _by_player(game, {at: dict(zip(at.actions, map(text, mix))) for at, mix in family.play.items()}),
        "payoffs": dict(zip(game.players, map(text, family.payoffs))),
    }
    if family.reports:
        found["reports"] = dict(zip(game.reports, map(text, family.reports)))
    if family.beliefs:
        found["beliefs"] = _by_player(game, {at: list(map(text, mix)) for at, mix in family.beliefs.items()})
    if family.mixes:
        found["mixes"] = {name: {s: text(w) for s, w in mix} for name, mix in zip(game.players, family.mixes)}
    return found


def outcome_json(outcome: Family, game: FiniteGame) -> Json:
    """Like a family, with null for each set that play does not reach."""
    found = family_json(outcome, game)
    played = {name: iter(entries) for name, entries in found["play"].items()}
    sets = sorted(game.shape.members)
    entries = {at: next(played[game.players[at.player]]) if at in outcome.play else None for at in sets}
    return found | {"play": _by_player(game, entries)}


def subgames_json(answer: CourseListing) -> list[Json]:
    game = answer.paths.game
    return [
        {
            "name": subgame.name,
            "when": region_json(case.when, game.domain),
            "equal": list(subgame.equal),
            "equilibria": [_stage_json(one, game) for one in subgame.equilibria],
        }
        for case in answer.cases
        for subgame in case.subgames
        if subgame.equilibria or subgame.equal
    ]


def _stage_json(one: StageEquilibria, game: FiniteGame) -> Json:
    family, count = one.family, len(game.players)
    found = family_json(replace(family, reports=()), game)
    after = (
        replace(family, payoffs=family.reports[i * count :][:count], reports=()) for i in range(len(one.following))
    )
    return found | {
        "information_sets": _by_player(game, {at: at.name for at in family.play}),
        "following": {name: family_json(paid, game)["payoffs"] for name, paid in zip(one.following, after)},
        "deterred": {name: game.players[player] for player, name in one.deterred},
    }


def _by_player(game: FiniteGame, entries: dict[InformationSet, Any]) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {player: [] for player in game.players}
    for at in sorted(entries):
        found[game.players[at.player]].append(entries[at])
    return found


def _profile_json(profile: Profile, game: FiniteGame) -> dict[str, list[Any]]:
    return _by_player(
        game,
        {
            at: {"at": at.name, "play": {a: formula_json(p, game.domain) for a, p in zip(at.actions, mix)}}
            for at, mix in profile.items()
        },
    )


def table_json(table: Table) -> Json:
    game, shared = table.game, [_strategies_json(case.form, table.game) for case in table.cases]
    return {
        **game_json(game),
        **(shared[0] if all(strategies == shared[0] for strategies in shared) else {}),
        "cases": [_case_json(case, game) for case in table.cases],
    }


def _strategies_json(form: StrategicForm, game: FiniteGame) -> Json:
    return {
        "information_sets": {name: [at.name for at in sets] for name, sets in zip(game.players, form.sets)},
        "strategies": {name: form.names(player) for player, name in enumerate(game.players)},
    }


def _case_json(case: TableCase, game: FiniteGame) -> Json:
    nested: Sequence[Any] = [[formula_json(payoff, game.domain) for payoff in cell] for cell in case.form.cells]
    for size in reversed(case.form.shape[1:]):
        nested = [nested[start : start + size] for start in range(0, len(nested), size)]
    found: Json = {"when": region_json(simplify(case.when, game.domain), game.domain), "payoffs": nested}
    if case.left is not None:
        found |= _strategies_json(case.form, game)
    if case.cut is not None:
        found |= {"free": [variable.name for variable in case.free], "cut": _profile_json(case.cut, game)}
    return found


def check_json(check: Check) -> Json:
    game = check.game

    def condition(region: Region) -> str:
        return region_json(simplify(region, game.domain), game.domain)

    found: Json = {
        **game_json(game),
        "concept": check.concept.value,
        "when": condition(check.when),
        "strict": condition(check.strict),
        "payoffs": [
            {"when": condition(when), "payoffs": {n: formula_json(f, game.domain) for n, f in zip(game.players, paid)}}
            for when, paid in check.payoffs
        ],
        "deviations": [
            {
                "when": condition(deviation.when),
                "player": game.players[deviation.player],
                "strategy": deviation.strategy,
                "gain": formula_json(deviation.gain, game.domain),
                **({"after": deviation.start} if deviation.start else {}),
                **({"at": deviation.at.name} if deviation.at else {}),
            }
            for deviation in check.deviations
        ],
    }
    if check.concept.has_beliefs:
        found["supporting"] = [family_json(family, game) for family in check.supporting]
    return found

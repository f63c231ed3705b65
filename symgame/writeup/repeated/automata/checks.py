"""The answer of `check` for a repeated game, as blocks of a document and as JSON."""

from collections.abc import Iterator, Sequence

from symgame.algebra import Formula, Region, simplify, union
from symgame.model.ending import Value
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Block, Inline, Lines, Math, listed
from symgame.solve.answers import Reach
from symgame.solve.repeated.automata.answers import Change, Check, Deviation, Overstep
from symgame.solve.repeated.automata.courses import Action, Event, nameless
from symgame.writeup.json import Json, formula_json, region_json
from symgame.writeup.mathematics import math
from symgame.writeup.repeated.automata.phrases import (
    action_words,
    actions_words,
    earlier_words,
    final_condition,
    history_words,
)
from symgame.writeup.verdict import verdict

MOST_DEVIATIONS = 12


def profile_words(check: Check) -> str:
    """Such as: grim; or: Ann grim, Bob wary."""
    names = [check.profile[player].name for player in check.game.deciders]
    if len(set(names)) == 1:
        return names[0]
    return ", ".join(f"{name} for {check.game.players[i]}" for i, name in zip(check.game.deciders, names))


def perfection_name(game: RepeatedGame) -> str:
    return "subgame-perfect" if all(each.is_observed for each in game.rounds.values()) else "perfect public"


def concept_name(check: Check) -> str:
    return perfection_name(check.game) if check.concept.row.in_subgames else check.concept.row.title


def check_blocks(check: Check) -> list[Block]:
    conclusion = verdict(
        check.game, concept_name(check), check.when, None, lambda when: final_condition(when, check.given)
    )
    blocks: list[Block] = [Lines((*payoff_words(check), conclusion))]
    faults = [*(_overstep(each, check) for each in dict.fromkeys(check.oversteps)), *_deviations(check)]
    if hidden := len(faults[MOST_DEVIATIONS:]):
        faults[MOST_DEVIATIONS:] = [f"There are {hidden} more such lines, which --json lists."]
    return [*blocks, Lines(tuple(faults))] if faults else blocks


def payoff_cases(check: Check) -> list[tuple[Region, tuple[Formula, ...]]]:
    regions: dict[tuple[Formula, ...], list[Region]] = {}
    for case in check.cases:
        regions.setdefault(case.payoffs, []).append(case.chart.region)
    return [(simplify(union(parts), check.game.domain), payoffs) for payoffs, parts in regions.items()]


def _opening(when: Region, given: Region) -> Inline:
    return "" if when == Region.EVERYWHERE else ("For ", Math(final_condition(when, given)), ", ")


def payoff_words(check: Check) -> Iterator[Inline]:
    game = check.game
    verb, total = "pay" if game.costs else "get", "sum" if set(game.discounts) == {Formula(1)} else "discounted sum"
    for when, payoffs in payoff_cases(check):
        alike: dict[tuple[Formula, Formula | None], list[str]] = {}
        for player in game.deciders:
            alike.setdefault((payoffs[player], game.average(payoffs[player], player)), []).append(game.players[player])
        for (value, average), players in alike.items():
            who = (listed(players), f" each {verb}") if players[1:] else f"{players[0]} {verb}s"
            per_round = "" if average is None else (", an average of ", math(average, check.given), " per round")
            yield (_opening(when, game.domain), who, f" a {total} of ", math(value, check.given), per_round, ".")


def _overstep(overstep: Overstep, check: Check) -> Inline:
    game = check.game
    return (
        _opening(simplify(overstep.when, game.domain), game.domain),
        f"{game.players[overstep.player]} would pick ",
        action_words(overstep.action, game),
        f" in {overstep.phase}, which can lie outside its interval. So this is no strategy.",
    )


def where_it_pays(deviation: Deviation, check: Check) -> tuple[Region, Region]:
    """The region without what the domain and the ranges of the earlier picks say, and those."""
    given = check.given & deviation.earlier.ranges
    return simplify(deviation.when, given), given


def _deviations(check: Check) -> Iterator[Inline]:
    """Players who gain the same by the same change share a line."""
    alike: dict[tuple[Inline, Inline, Inline], list[Deviation]] = {}
    for deviation in check.deviations:
        when, given = where_it_pays(deviation, check)
        plain = deviation._replace(changes=tuple(Change(at, nameless(actions)) for at, actions in deviation.changes))
        key = _opening(when, given), _amount(deviation, given & when), _change(plain, check)
        alike.setdefault(key, []).append(deviation)
    verb = "save" if check.game.costs else "gain"
    for (opening, amount, change), found in alike.items():
        players = list(dict.fromkeys(check.game.players[each.player] for each in found))
        how = change if players[1:] else _change(found[0], check)
        yield (opening, listed(players), f" each {verb} " if players[1:] else f" {verb}s ", amount, how)


def _amount(deviation: Deviation, given: Region) -> Inline:
    if deviation.gain is None:
        return "without bound" if deviation.bound is Reach.UNBOUNDED else "an amount with no closed form"
    return ("almost " if deviation.bound is Reach.APPROACHED else "", math(deviation.gain, given))


def _change(deviation: Deviation, check: Check) -> Inline:
    chart, is_single = deviation.chart, check.concept.row.in_subgames
    is_near = deviation.bound is Reach.APPROACHED
    parts = [
        (
            actions_words(actions, check.game) if actions else "another action",
            " once" if is_single else "",
            earlier_words(deviation.earlier.actions, check.game),
            f" in {chart.name(position)}",
            "" if i else (", ", history_words(chart, position), "," if deviation.changes[1:] else ""),
        )
        for i, (position, actions) in enumerate(deviation.changes)
    ]
    how = " by coming close to " if is_near else " by playing " if is_single else " by always playing "
    return (how, listed(parts), "; no action attains this supremum." if is_near else ".")


# JSON


def value_json(value: Value, domain: Region) -> str:
    return value if isinstance(value, str) else formula_json(value, domain)


def actions_json(actions: Sequence[Action], domain: Region) -> dict[str, str]:
    """A move that is made at several information sets has what its player knows after its name."""
    found = {}
    for action in actions:
        has_namesakes = sum(other.name == action.name for other in actions) > 1 and action.knowing
        knowing = ", ".join(value_json(each.value, domain) for each in action.knowing)
        found[f"{action.name} after {knowing}" if has_namesakes else action.name or "nature"] = value_json(
            action.value, domain
        )
    return found


def check_json(check: Check) -> Json:
    game, domain = check.game, check.game.domain

    def paid(when: Region, payoffs: tuple[Formula, ...]) -> Json:
        averages = {game.players[i]: game.average(payoffs[i], i) for i in game.deciders}
        return {
            "when": region_json(when, domain),
            "payoffs": {game.players[i]: formula_json(payoffs[i], domain) for i in game.deciders},
            "averages": {name: None if x is None else formula_json(x, domain) for name, x in averages.items()},
        }

    def played(event: Event, times: Formula, within: Region) -> Json:
        given = within & event.ranges
        where = region_json(simplify(event.when, given), given)
        return {"actions": actions_json(event.actions, domain), "where": where, "times": formula_json(times)}

    def deviation(found: Deviation) -> Json:
        chart = found.chart
        changes = [
            {
                "phase": chart.name(position),
                "phases": {game.players[i]: position.phases[i] for i in game.deciders},
                "history": [played(*each, chart.region) for each in chart.history(position)],
                "actions": actions_json(actions, domain),
            }
            for position, actions in found.changes
        ]
        return {
            "when": region_json(*where_it_pays(found, check)),
            "player": game.players[found.player],
            "after": actions_json(found.earlier.actions, domain),
            "changes": changes,
            "gain": None if found.gain is None else formula_json(found.gain, domain),
            "supremum": found.bound.name.lower(),
        }

    def overstep(found: Overstep) -> Json:
        when = region_json(simplify(found.when, domain), domain)
        actions = actions_json([found.action], domain)
        return {"when": when, "player": game.players[found.player], "phase": found.phase, "actions": actions}

    return {
        "concept": check.concept.value,
        "profile": {game.players[player]: check.profile[player].name for player in game.deciders},
        "when": region_json(check.when, check.given),
        "payoffs": [paid(*case) for case in payoff_cases(check)],
        "out_of_range": list(map(overstep, dict.fromkeys(check.oversteps))),
        "deviations": list(map(deviation, check.deviations)),
    }

"""The answer of `dominance`, as a document and as JSON."""

from symgame.algebra import Region
from symgame.render.document import Document, Heading, Paragraph
from symgame.working.finite.records.payoff_tables import (
    Dominant,
    Domination,
    Kept,
    OrdersTried,
    OtherOrder,
    PayoffTable,
    Removal,
    TreeElimination,
)
from symgame.working.finite.table_methods.dominance import DominanceWorking, EliminationCase
from symgame.writeup.json import Json, formula_json, game_json, region_json
from symgame.writeup.narration.narrator import narrate
from symgame.writeup.title import answer_document


def dominance_document(answer: DominanceWorking) -> Document:
    game = answer.game
    what = "strategies" if all(case.elimination for case in answer.cases) else "actions"
    heading = Heading(f"Iterated elimination of {'weakly' if answer.weak else 'strictly'} dominated {what}")
    rule = (
        (Paragraph("Each round removes every strategy that is weakly dominated at its start."),) if answer.weak else ()
    )
    return answer_document(game, (heading, *rule, *narrate(answer.steps, game, 2)))


def dominance_json(answer: DominanceWorking) -> Json:
    cases = [_case_json(case, answer.game.domain) for case in answer.cases]
    return {**game_json(answer.game), "weak": answer.weak, "cases": cases}


def _case_json(case: EliminationCase, domain: Region) -> Json:
    found: Json = {"when": region_json(case.when, domain)}
    for step in case.steps:
        if isinstance(step, TreeElimination):
            found["actions"] = [
                {
                    "round": n,
                    "player": r.mover.player,
                    "at": r.mover.knowing,
                    "action": r.action,
                    "by": _reasons_json(r.reasons, domain),
                }
                for n, removals in enumerate(step.rounds, 1)
                for r in removals
            ]
    if case.elimination is None:
        return found
    table, rounds = case.elimination.table, enumerate(case.elimination.rounds, 1)
    found |= {
        "dominant": {step.player: step.strategy for step in case.steps if isinstance(step, Dominant)},
        "steps": [
            {"round": n, **_removal_json(table, removal, domain)} for n, removals in rounds for removal in removals
        ],
        "survivors": _kept_json(table, case.elimination.survivors),
    }
    match case.steps[-1]:
        case OtherOrder(_, order, survivors):
            steps = [_removal_json(table, removal, domain) for removal in order]
            found |= {"order_matters": True, "other_order": {"steps": steps, "survivors": _kept_json(table, survivors)}}
        case OrdersTried(all_of_them):
            found["order_matters"] = False if all_of_them else None
    return found


def _reasons_json(reasons: tuple[Domination, ...], domain: Region) -> list[Json]:
    return [
        {"when": region_json(reason.when, domain), "mix": {name: formula_json(w, domain) for name, w in reason.mix}}
        for reason in reasons
    ]


def _removal_json(table: PayoffTable, removal: Removal, domain: Region) -> Json:
    player, by = removal.player, _reasons_json(removal.reasons, domain)
    return {"player": table.players[player], "strategy": table.strategies[player][removal.strategy], "by": by}


def _kept_json(table: PayoffTable, kept: Kept) -> dict[str, list[str]]:
    return {player: [names[i] for i in own] for player, names, own in zip(table.players, table.strategies, kept)}

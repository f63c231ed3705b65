"""One agent's best replies in a stage, as families in the other moves."""

from dataclasses import replace

from symgame.algebra import Undecided, intersection
from symgame.calculus.functions import RUIN
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.finish import merged
from symgame.solve.continuous.nash import StageSolver
from symgame.solve.continuous.stage import Agent, Stage
from symgame.solve.work import Work


def reply_families(stage: Stage, agent: Agent, better: int, work: Work) -> list[Family[Choice]]:
    """The equilibria of the stage in which the agent alone moves. Replies that give −∞ are left out."""
    given = stage.given & intersection(region for choice, region in stage.moves.items() if choice not in agent.choices)
    moves = {choice: stage.moves[choice] for choice in agent.choices}
    solver = StageSolver(Stage(given, moves, agent.outcomes, [agent], stage.has_subgames), better, work)
    outcomes = [outcome for outcome in agent.outcomes if RUIN not in outcome.amounts[agent.player].variables]
    candidates = [candidate for outcome in outcomes for candidate in solver.candidates(outcome, given)]
    if not all(candidate.is_decided for candidate in candidates):
        raise Undecided
    families = merged((family for candidate in candidates for family in candidate.equilibria), given, work)
    return [replace(family, when=family.when & given) for family in families]

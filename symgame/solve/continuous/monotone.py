"""A proof that a stage has an equilibrium, which spares working out that its families cover every case.

Let each mover pick from a closed interval. If the marginal payoffs are linear in the picks and their symmetrised
Jacobian is negative definite, they form a strongly monotone map, and there is exactly one equilibrium (Rosen 1965).
"""

from symgame.algebra import Formula, Region, Signs, is_empty, where
from symgame.calculus.functions import calls_in, depends_on
from symgame.solve.continuous.stage import Stage


def is_strongly_monotone(stage: Stage, better: int) -> bool:
    agents = stage.agents
    if stage.has_subgames or len(stage.outcomes) != 1 or len(stage.outcomes[0].when.cells) != 1:
        return False
    if any(len(agent.choices) != 1 or len(agent.outcomes) != 1 for agent in agents):
        return False
    if any(choice.labels or choice.copies for choice in stage.moves):
        return False
    picks = [agent.choices[0].variable for agent in agents]
    payoffs = [agent.outcomes[0].amounts[agent.player] * better for agent in agents]
    (bounds,) = stage.outcomes[0].when.cells
    if calls_in([*payoffs, *(bound for bound, _ in bounds)]) or not all(payoff.is_polynomial for payoff in payoffs):
        return False
    if not all(signs in (Signs.GE, Signs.LE) and sum(map(bound.degree, picks)) == 1 for bound, signs in bounds):
        return False
    slopes = [[payoff.derivative(own).derivative(pick) for pick in picks] for payoff, own in zip(payoffs, picks)]
    if any(depends_on(slope, picks) for row in slopes for slope in row):
        return False
    bending = [[-x - y for x, y in zip(row, column)] for row, column in zip(slopes, zip(*slopes))]
    return _is_positive_definite(bending, stage.given)


def _is_positive_definite(rows: list[list[Formula]], given: Region) -> bool:
    """Whether every pivot of Gaussian elimination is positive."""
    while rows:
        (pivot, *top), *rest = rows
        if not is_empty(given & where(pivot, Signs.LE)):
            return False
        rows = [[entry - first * above / pivot for entry, above in zip(row, top)] for first, *row in rest]
    return True

"""Follows a path of logit equilibria, from a random profile to near a Nash equilibrium (Turocy 2005 and 2010).

At each set, an action's probability is its prior times exp(precision × value), scaled to sum to 1. A point of the path
holds the logarithms of the probabilities, and last that of 1 + precision. The path may turn back on the way.
"""

from collections.abc import Callable, Iterator

import numpy as np

from symgame.solve.finite.many_players.float_game import Array, FloatGame, with_jacobian

TREMBLE = 0.5  # it fades more slowly than the precision rises, so that play makes sense at unreached sets too
PRECISIONS = (1e4, 1e6, 1e8)  # at which the profile is worth a look
MOST_STEPS = 600
SHORTEST_STEP = 1e-7
CORRECTIONS = 6
TOLERANCE = 1e-5


def logit_profiles(game: FloatGame, seed: int) -> Iterator[Array]:
    """Profiles that are ever nearer to an equilibrium. They end early if the path is lost."""
    siblings, size = game.siblings, len(game.form.followers)
    prior = np.random.RandomState(seed).uniform(-1, 1, size) * (1 + seed)
    prior = (prior - siblings.T @ np.log(siblings @ np.exp(prior))) * siblings.sum(axis=0)
    firsts = [choice.sequences[0] for choice in game.form.choices]
    first_sibling = (siblings.T @ firsts).astype(int)
    first_sibling[: len(game.joints)] = range(len(game.joints))
    even = 1 / np.maximum(1, siblings.T @ siblings.sum(axis=1, keepdims=True))

    def equations(points: Array) -> Array:
        logs, tremble = _stretched(points[:-1]), TREMBLE * np.exp(-points[-1] / 2)
        values = game.values(np.exp(logs) * (1 - tremble) + tremble * even)
        gaps: Array = logs - prior[:, None] - np.expm1(points[-1]) * values
        gaps -= gaps[first_sibling]
        gaps[firsts] = siblings @ np.exp(logs) - 1
        gaps[: len(game.joints)] = logs[: len(game.joints)]
        return gaps

    wanted = list(PRECISIONS)
    for point in _path(equations, np.append(np.arcsinh(prior), 0.0)):
        if np.expm1(point[-1]) > wanted[0]:
            yield np.exp(_stretched(point[:-1]))
            if not (wanted := wanted[1:]):
                return


def _stretched(coordinates: Array) -> Array:
    """The logarithm of an unplayed action's probability falls as fast as the precision rises; this keeps both short."""
    logs: Array = np.sinh(coordinates)
    return logs


def _path(equations: Callable[[Array], Array], point: Array) -> Iterator[Array]:
    """A step along the tangent and then Newton's method back to the path. A step that fails is halved."""
    tangent, length = np.eye(len(point))[-1], 0.3
    tangent = _tangent(with_jacobian(equations, point)[1], tangent)
    for _ in range(MOST_STEPS):
        corrected = _corrected(equations, point + length * tangent, tangent, length)
        if corrected is not None and corrected[1] @ tangent > 0.8:
            (point, tangent), length = corrected, min(1.6 * length, 4.0)
            yield point
        elif (length := length / 2) < SHORTEST_STEP:
            return


def _corrected(
    equations: Callable[[Array], Array], point: Array, tangent: Array, length: float
) -> tuple[Array, Array] | None:
    """The path's point and tangent near a prediction."""
    allowed = min(length, 1.0)
    for _ in range(CORRECTIONS):
        gaps, jacobian = with_jacobian(equations, point)
        try:
            move = np.linalg.solve(np.vstack([jacobian, tangent]), np.append(gaps, 0))
        except np.linalg.LinAlgError:
            return None
        if not (size := float(np.linalg.norm(move))) < allowed:
            return None
        point, allowed = point - move, size
        if size < TOLERANCE / (1 + np.expm1(point[-1])) ** 0.5:
            return point, _tangent(jacobian, tangent)
    return None


def _tangent(jacobian: Array, previous: Array) -> Array:
    direction = np.linalg.solve(np.vstack([jacobian, previous]), np.eye(len(previous))[-1])
    unit: Array = direction / np.linalg.norm(direction)
    return unit

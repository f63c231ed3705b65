"""From near an equilibrium to one that equations pin down, in floats.

An equilibrium keeps probabilities and regrets at 0 or above, with one of the two at 0 for each action. Games with ties
have whole surfaces of them. As in the simplex method, the profile slides along such a surface until one more bound is
tight, and ends at a vertex. A vertex has formulas in the parameters, and there are finitely many.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from symgame.algebra import Point
from symgame.solve.finite.many_players.float_game import Array, FloatGame, float_game, with_jacobian
from symgame.solve.finite.many_players.logit import logit_profiles
from symgame.solve.finite.stage import Stage
from symgame.solve.work import Work

ZERO = 1e-10  # a smaller probability or regret counts as none
FLAT = 1e-7  # and so does a smaller slope
NEWTON_STEPS = 12
HALVINGS = 5


@dataclass(frozen=True)
class Vertex:
    played: frozenset[int]
    tied: frozenset[int]  # unplayed sequences that are as good as the played, and whose ties pin the profile down


def guessed_vertex(stage: Stage, point: Point, seed: int, work: Work) -> Vertex | None:
    game = float_game(stage, point, work)
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):  # a step that overflows fails its own test
        return next(filter(None, (_vertex_near(game, profile) for profile in logit_profiles(game, seed))), None)
    return None


def _vertex_near(game: FloatGame, profile: Array) -> Vertex | None:
    """None if the profile is not yet near enough to tell which actions are played."""
    size, players = len(profile), len(game.joints)
    regrets = game.regrets(profile[:, None])[:, 0]
    is_played = profile > np.maximum(regrets, ZERO)
    # The bounds are numbered with the probabilities first, and then the regrets.
    tight = np.concatenate([~is_played, is_played])
    settled = _settled(game, profile, tight)
    for _ in range(4 * size):
        if settled is None:
            return None
        profile, bounds, slopes = settled
        tight = bounds < ZERO
        if not len(flat := _null_space(np.vstack([slopes[tight], game.siblings, np.eye(size)[:players]]))):
            return _vertex(game, profile, tight, slopes)
        # Towards the likeliest action that can still move, so that play becomes pure where it can.
        moving = np.linalg.norm(flat, axis=0) > 1e-4
        direction = flat.T @ flat[:, np.argmax(profile * moving)]
        settled = _slid(game, profile, direction, bounds, slopes) or _slid(game, profile, -direction, bounds, slopes)
    return None


def _bounds(game: FloatGame, profile: Array) -> tuple[Array, Array]:
    return with_jacobian(lambda profiles: np.vstack([profiles, game.regrets(profiles)]), profile)


def _settled(game: FloatGame, profile: Array, tight: Array) -> tuple[Array, Array, Array] | None:
    """An equilibrium nearby at which these bounds are tight, with all bounds and their slopes; by Gauss–Newton."""
    size = len(profile)
    for _ in range(NEWTON_STEPS):
        profile = np.where(tight[:size], 0.0, profile)
        bounds, slopes = _bounds(game, profile)
        gaps = np.concatenate([bounds[tight], game.siblings @ profile - 1])
        if not np.abs(gaps).max() < 10:
            return None
        if np.abs(gaps).max() > ZERO / 1000:
            profile = profile - np.linalg.lstsq(np.vstack([slopes[tight], game.siblings]), gaps, rcond=FLAT / 100)[0]
        elif bounds.min() > -ZERO:
            return profile, bounds, slopes
        else:
            tight = tight | (bounds == bounds.min())
    return None


def _slid(
    game: FloatGame, profile: Array, direction: Array, bounds: Array, slopes: Array
) -> tuple[Array, Array, Array] | None:
    """As far as the first bound in the way, or less far if the surface bends too much."""
    tight, rates = bounds < ZERO, slopes @ direction
    room = np.where(~tight & (rates < -FLAT), bounds / np.maximum(-rates, FLAT), np.inf)
    if not np.isfinite(length := room.min()):
        return None
    for halvings in range(HALVINGS):
        reached = tight if halvings else tight | (room == length)
        if settled := _settled(game, profile + length / 2**halvings * direction, reached):
            return settled
    return None


def _null_space(matrix: Array) -> Array:
    _, sizes, rows = np.linalg.svd(matrix)
    flat: Array = rows[int((sizes > FLAT).sum()) :]
    return flat


def _vertex(game: FloatGame, profile: Array, tight: Array, slopes: Array) -> Vertex:
    size, players = len(profile), len(game.joints)
    unplayed, is_best = tight[:size], tight[size:]
    rows = np.vstack([np.eye(size)[:players], game.siblings, slopes[np.concatenate([unplayed, ~unplayed])]])
    flat, tied = _null_space(rows), set[int]()
    for sequence in np.flatnonzero(unplayed & is_best):
        if len(flat) and np.linalg.norm(flat @ slopes[size + sequence]) > FLAT:
            rows = np.vstack([rows, slopes[size + sequence]])
            flat, tied = _null_space(rows), tied | {int(sequence)}
    return Vertex(frozenset(map(int, np.flatnonzero(~unplayed))), frozenset(tied))

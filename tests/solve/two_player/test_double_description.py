"""The cuts in floats against the exact ones."""

import pytest

from symgame.solve.finite.two_player.extreme import double_description
from symgame.solve.finite.two_player.extreme.double_description import vertex_labels
from symgame.solve.finite.two_player.extreme.polytope import Polytope
from symgame.solve.work import Work
from tests.solve.two_player.random_matrices import PAYOFFS, random_matrix


@pytest.mark.parametrize("kind", PAYOFFS)
@pytest.mark.parametrize(("side", "shape"), [(0, (11, 12)), (1, (8, 22))])
def test_floats_give_the_exact_vertices(monkeypatch, kind, side, shape):
    scale = 10**30 if kind == "close" else 6
    polytope = Polytope([[int(entry * scale) for entry in row] for row in random_matrix(1, *shape, kind)], side)
    monkeypatch.setattr(double_description, "MOST_LABELS_IN_ARRAYS", 0)
    exact = sorted(vertex_labels(polytope, Work()))
    monkeypatch.undo()
    monkeypatch.setattr(double_description, "FEWEST_VERTICES_IN_ARRAYS", 0)
    monkeypatch.setattr(double_description, "FIRST_VERTICES_IN_ARRAYS", 0)
    assert sorted(vertex_labels(polytope, Work())) == exact

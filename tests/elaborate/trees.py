"""Short ways to build a game and to look at it."""

from pathlib import Path

import pytest

from symgame.algebra import Formula, holds_at
from symgame.diagnostics import GameError
from symgame.elaborate import Source
from symgame.model.finite.tree import Chance, Decision, Leaf

EXAMPLES = {path.stem: path.read_text() for path in sorted((Path(__file__).parents[2] / "examples").glob("*.game"))}
HEAD = "players A, B\nparam p, q in (0, 1)\n"


def build(text):
    return Source.read(text).build()


def mistakes(text):
    with pytest.raises(GameError) as caught:
        build(text)
    return caught.value.diagnostics


def only_mistake(text):
    (found,) = mistakes(text)
    return f"{found.message} ({found.hint})"


def payoffs(tree):
    return [node.payoffs for node in tree.nodes if isinstance(node, Leaf)]


def set_names(game, player):
    return [at.name for at in game.shape.information_sets(player)]


def flat(game, **values):
    """The tree at one point of the domain, without the names of its information sets."""
    point = {variable: Formula(values[variable.name]) for variable in game.parameters}
    (tree,) = [piece.tree for piece in game.pieces if holds_at(piece.when, point)]
    rows = []
    for node in tree.nodes:
        if isinstance(node, Decision):
            rows.append((node.children, node.at.player, node.at.index, node.at.actions))
        elif isinstance(node, Chance):
            rows.append((node.children, node.labels, [odds.substitute(point) for odds in node.odds]))
        else:
            rows.append([payoff.substitute(point) for payoff in node.payoffs])
    return rows


def random_rules(rng):
    """A small game with secret moves, cards and piecewise payoffs."""
    players, names = "ABC"[: rng.choice([2, 2, 3])], ["x", "y"]
    lines = [f"players {', '.join(players)}", "param p, q in (0, 1)", "let x = 0", "let y = 1"]
    if rng.random() < 0.4:
        lines += ["deck 2 of 1..2", "deal a to A", rng.choice(["deal b", "deal b to B"])]
        names += ["a", "b"]

    def cell():
        forms = ["{}", "{} + 2p", "{}*q - 1", "min(p, q) + {}", "abs(p - 1/2)"]
        return ", ".join(rng.choice(forms).format(rng.choice(names)) for _ in players)

    def block(depth, indent):
        for _ in range(rng.randint(1, 2)):
            player, kind = rng.choice(players), rng.random()
            audience = rng.choice([" secretly", " publicly", f", seen by {rng.choice(players)}"])
            if kind < 0.4 and depth:
                yield f"{indent}{player} moves{audience}:"
                for label in "01":
                    yield f"{indent}  {label}:" + f" {cell()}" * (ends := label == "1" and rng.random() < 0.5)
                    yield from () if ends else block(depth - 1, indent + "    ")
            elif kind < 0.7:
                yield f"{indent}{rng.choice([player, 'nature'])} picks {rng.choice('xy')} from 0..1{audience}"
            elif kind < 0.85:
                yield f"{indent}show {rng.choice(names)} to {player}"
            else:
                yield f"{indent}swap {rng.choice(names)}, {rng.choice(names)}"

    lines += block(2, "")
    lines += rng.choice(
        [[f"payoff {cell()}"], ["table A, B:", " | 0 | 1", *(f" {r} | {cell()} | {cell()}" for r in "01")]]
    )
    return "\n".join(lines) + "\n"

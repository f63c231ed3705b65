"""A strategy as a picture of an automaton, and as JSON."""

from symgame.model.repeated.automata import Phase, Strategy
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Figure, Inline
from symgame.render.pictures.automaton import AutomatonPicture, Edge, Vertex
from symgame.writeup.json import Json, formula_json
from symgame.writeup.mathematics import math


def automaton_figure(strategy: Strategy, game: RepeatedGame) -> Figure:
    places = {name: place for place, name in enumerate(strategy.phases)}
    edges = []
    for phase in strategy.phases.values():
        # Only in a phase that is counted does it matter whether play stays or starts the phase again.
        arrows = [arrow for arrow in phase.arrows if arrow.target != phase.name or phase.length or phase.arrows[1:]]
        edges += [Edge(places[phase.name], places[target], condition) for target, condition in arrows]
        if phase.length is not None:
            edges.append(Edge(places[phase.name], places[phase.then], _after(phase)))
    vertices = tuple(Vertex(phase.name, f"play {phase.play}") for phase in strategy.phases.values())
    whose = (
        f" for {', '.join(game.players[i] for i in strategy.conduct if i in game.deciders)}"
        if strategy.is_joint
        else ""
    )
    caption = f"The strategy {strategy.name}{whose}."
    return Figure(
        AutomatonPicture(vertices, tuple(edges)),
        caption + (" Where no arrow applies, the phase stays." if edges else ""),
    )


def _after(phase: Phase) -> Inline:
    return ("after ", math(phase.length or 1), " round" if phase.length == 1 else " rounds")


def automaton_json(strategy: Strategy, game: RepeatedGame) -> Json:
    return {
        "name": strategy.name,
        "players": [game.players[player] for player in strategy.conduct if player in game.deciders],
        "phases": [
            {
                "name": phase.name,
                "play": phase.play,
                "rounds": None if phase.length is None else formula_json(phase.length),
                "then": phase.then or None,
                "next": [{"if": condition, "phase": target} for target, condition in phase.arrows],
            }
            for phase in strategy.phases.values()
        ],
    }

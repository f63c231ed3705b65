"""A strategy in words, as a picture of an automaton, and as JSON."""

from symgame.model.repeated.automata import Arrow, Phase, Strategy
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Emphasis, Figure, Inline, Paragraph, joined, listed
from symgame.render.pictures.automaton import AutomatonPicture, Edge, Vertex
from symgame.writeup.json import Json, formula_json
from symgame.writeup.mathematics import math
from symgame.writeup.repeated.automata.phrases import spoken
from symgame.writeup.story import as_inline


def in_words(strategy: Strategy, game: RepeatedGame) -> Paragraph:
    name, start = (Emphasis(spoken(text)) for text in (strategy.name, strategy.start))
    sentences: list[Inline] = [("The strategy ", name, _whose(strategy, game), " starts in the phase ", start, ".")]
    for phase in strategy.phases.values():
        moves = list(map(_move, _arrows(phase)))
        if phase.length is not None:
            moves.append(("move to ", Emphasis(spoken(phase.then)), " ", _after(phase)))
        then = (", and ", joined(moves, "; ")) if moves else " for ever"
        sentences.append(("In ", Emphasis(spoken(phase.name)), ", play ", as_inline(phase.said), then, "."))
    return Paragraph(joined(sentences, " "))


def _move(arrow: Arrow) -> Inline:
    target, (first, *rest) = Emphasis(spoken(arrow.target)), arrow.said or ("",)
    if first == "otherwise ":
        return ("otherwise move to ", target, " ", as_inline(tuple(rest)))
    if first == "always":
        return ("then move to ", target)
    return ("move to ", target, " ", as_inline(arrow.said))


def automaton_figure(strategy: Strategy, game: RepeatedGame) -> Figure:
    places = {name: place for place, name in enumerate(strategy.phases)}
    edges = []
    for phase in strategy.phases.values():
        edges += [Edge(places[phase.name], places[arrow.target], as_inline(arrow.said)) for arrow in _arrows(phase)]
        if phase.length is not None:
            edges.append(Edge(places[phase.name], places[phase.then], _after(phase)))
    vertices = tuple(Vertex(spoken(phase.name), ("play ", as_inline(phase.said))) for phase in strategy.phases.values())
    stays = " If no arrow applies, the phase stays the same." if edges else ""
    caption = ("The strategy ", Emphasis(spoken(strategy.name)), _whose(strategy, game), ".", stays)
    return Figure(AutomatonPicture(vertices, tuple(edges)), caption)


def _arrows(phase: Phase) -> list[Arrow]:
    """Only in a phase that is counted does it matter whether play stays or starts the phase again."""
    return [arrow for arrow in phase.arrows if arrow.target != phase.name or phase.length or phase.arrows[1:]]


def _whose(strategy: Strategy, game: RepeatedGame) -> Inline:
    return (
        (" for ", listed(game.players[i] for i in strategy.conduct if i in game.deciders)) if strategy.is_joint else ""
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
                "next": [{"if": condition, "phase": target} for target, condition, _ in phase.arrows],
            }
            for phase in strategy.phases.values()
        ],
    }

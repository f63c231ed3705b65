"""The section of the notes on the equilibria that are Pareto dominated, in a game in which nature does not move."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress

from symgame.algebra import ONE, Region, Undecided, implies, intersection, is_empty, simplify, union
from symgame.algebra.generic import is_on_knife_edge
from symgame.algebra.writing.tidy import tidy
from symgame.calculus.functions import calls_in
from symgame.model.family import Family
from symgame.model.finite.play import is_pure
from symgame.model.finite.structure import has_chance, is_simultaneous
from symgame.model.finite.tree import Decision, FiniteGame
from symgame.render.document import Emphasis, Inline, Math, Paragraph, joined, listed
from symgame.solve.finite.planner import pure_courses
from symgame.solve.optimum import where_improved
from symgame.solve.work import Work, if_affordable
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.textbook.formulas import math

BUDGET = 1500
MOST_TOLD = 3


def efficiency_sections(paths: Sequence[Family], game: FiniteGame, concept: str, is_asked: bool) -> Iterator[Section]:
    """It is left out where the answer would be long. That none is dominated is told only in a numeric exercise."""
    lasting = [path.with_roots_as_functions() for path in paths if not is_on_knife_edge(path.when)]
    mixed = [path for path in lasting if not is_pure(path)]
    kind = ""
    if mixed[1:] or any(path.free or calls_in(path.payoffs) for path in mixed):  # they would crowd out the point
        lasting, kind = [path for path in lasting if is_pure(path)], "pure "
    concept = "" if is_simultaneous(game.shape) else f"{concept} "  # the notes on a tree list Nash equilibria too
    question = f"Is any {kind}{concept}equilibrium Pareto dominated by another outcome?"
    if game.zero_sum or has_chance(game.shape) or len(game.players) < 2:
        return
    if is_simultaneous(game.shape) and any(path.free for path in mixed):  # a continuum may hide pure equilibria
        return
    found = None
    with suppress(Undecided):
        found = if_affordable(BUDGET, lambda: list(_dominated(lasting, game)))
    above_mixes = _above_all(mixed, game) if kind and not game.parameters and found is not None else ""
    if above_mixes:
        question = f"Is any {concept}equilibrium Pareto dominated by another outcome?"
    if found == [] and is_asked and not kind and lasting and not game.parameters:
        worse = "No outcome improves on an equilibrium for one player without being worse for another."
        yield Section(SectionName.WELFARE, "Efficiency", (Paragraph(f"No. {worse}"),), question)
    if found is None or not (found or above_mixes) or len(found) > MOST_TOLD:
        return
    groups: dict[tuple[Region, Inline], list[Inline]] = {}
    for path, better, when in found:
        is_played = any(_is_course_of(own, better, game) and implies(when & game.domain, own.when) for own in lasting)
        other: Inline = (
            _moves(better, game),
            ", which ",
            _paying(better, game),
            " and is an equilibrium outcome too" if is_played else "",
        )
        paid: Inline = (", which ", _paying(path, game), ",")
        groups.setdefault((when, other), []).append((_name(path, game), paid))
    sentences: list[Inline] = ["One outcome Pareto dominates another if it is better for someone and worse for no one."]
    for (when, other), names in groups.items():
        opening = ("For ", math(when, game.domain), ", ") if when != Region.EVERYWHERE else "Here "
        opening = "Also, " if sentences[1:] and when == Region.EVERYWHERE else opening
        sentences.append((opening, listed(names), " are" if names[1:] else " is", " dominated by ", other, "."))
    if ranking := _ranking(lasting, intersection(when for _, _, when in found), game):
        sentences.append(ranking)
        question += f" Can the {kind}{concept}equilibria be ranked?"
    if above_mixes:
        sentences += [above_mixes, *(["No pure equilibrium is dominated."] if lasting and not found else [])]
    yield Section(SectionName.WELFARE, "Efficiency", (Paragraph(joined(sentences, " ")),), question)


def _ranking(paths: Sequence[Family], when: Region, game: FiniteGame) -> Inline:
    """For three pure equilibria or more that exist together, and of which each dominates the next."""
    given = when & game.domain
    if not paths[2:] or is_empty(given) or not all(is_pure(path) and implies(given, path.when) for path in paths):
        return ""

    def beats(high: Family, low: Family) -> bool:
        return implies(given, where_improved(low, high, game))

    order = sorted(paths, key=lambda path: sum(beats(other, path) for other in paths))
    if not all(itertools.starmap(beats, itertools.pairwise(order))):
        return ""
    case = simplify(when, game.domain)
    opening = "The" if case == Region.EVERYWHERE else ("For ", math(case, game.domain), ", the")
    names = joined((_moves(path, game) for path in order), ", then ")
    return (opening, " pure equilibria are Pareto ranked. From best to worst, they are ", names, ".")


def _above_all(mixed: Sequence[Family], game: FiniteGame) -> Inline:
    """A sentence on one cell of a table that dominates all the mixed equilibria, if there is one."""
    if is_simultaneous(game.shape) and not any(calls_in(path.payoffs) for path in mixed):
        for outcome in pure_courses(game, Work(BUDGET)):
            if all(implies(game.domain, where_improved(path, outcome, game)) for path in mixed):
                better = (_moves(outcome, game), ", which ", _paying(outcome, game))
                return ("Every mixed equilibrium is dominated by ", better, ".")
    return ""


def _dominated(paths: Sequence[Family], game: FiniteGame) -> Iterator[tuple[Family, Family, Region]]:
    """Each with an outcome that dominates it wherever any does, and where that is. Raises Undecided if none does."""
    outcomes = list(pure_courses(game, Work(BUDGET)))
    for path in paths:
        regions = [where_improved(path, outcome, game) for outcome in outcomes]
        if is_on_knife_edge(when := simplify(union(regions), game.domain)):
            continue
        better = [outcome for outcome, region in zip(outcomes, regions) if implies(when & game.domain, region)]
        if not better:
            raise Undecided
        top = better[0]
        for outcome in better[1:]:
            top = outcome if implies(when & game.domain, where_improved(top, outcome, game)) else top
        yield path, top, when


def _is_course_of(path: Family, course: Family, game: FiniteGame) -> bool:
    return is_pure(path) and _moves(path, game) == _moves(course, game)


def _name(path: Family, game: FiniteGame) -> Inline:
    """In a tree, several equilibria may share an outcome, and they may mix off its path."""
    if is_pure(path):
        return ("the equilibrium outcome ", _moves(path, game))
    if is_simultaneous(game.shape):
        return "the mixed equilibrium"
    opening = _moves(path, game)
    return ("the mixed equilibrium outcome", (" after ", opening) if opening else "")


def _moves(path: Family, game: FiniteGame) -> Inline:
    """Those before any stage with mixing, in their order, or in that of the players if all move at once."""
    stages, node = list[list[tuple[int, Inline]]](), game.shape.nodes[0]
    while isinstance(node, Decision):
        stages += [] if stages and game.shape.members[node.at][1:] else [[]]
        if ONE not in path.play[node.at]:
            if not (stages := stages[:-1]):
                return ""
            break
        chosen = path.play[node.at].index(ONE)
        stages[-1].append((node.at.player, Emphasis(node.at.actions[chosen])))
        node = game.shape.nodes[node.children[chosen]]
    if is_simultaneous(game.shape):
        stages = [sorted((move for stage in stages for move in stage), key=lambda move: move[0])]
    elif not any(stage[1:] for stage in stages):
        stages = [[move for stage in stages for move in stage]]
    names = [joined(name for _, name in stage) for stage in stages]
    return joined((("(", own, ")") if stage[1:] else own for own, stage in zip(names, stages)), " followed by ")


def _paying(path: Family, game: FiniteGame) -> Inline:
    amounts = [Math(tidy(payoff, game.domain)) for payoff in path.payoffs]
    verb = "costs" if game.costs else "pays"
    return (f"{verb} ", (amounts[0], " each") if len(set(amounts)) == 1 else ("(", joined(amounts), ")"))

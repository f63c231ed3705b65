"""The correlated equilibria of a table: the distributions over its cells under which everyone obeys (Aumann 1974).

The corners of their payoffs are found at one value of the parameters, with a proof that holds on a region around it.
That is repeated at a value that no proof covers yet, until none is left.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from symgame.algebra import (
    ZERO,
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    dot,
    equalities,
    implies,
    intersection,
    pruned,
    reduced,
    sample,
    simplify,
    total,
    union,
    unknown,
    where,
    without,
)
from symgame.algebra.generic import generic_part, has_knife_edge, is_on_knife_edge
from symgame.algebra.matrices import Matrix
from symgame.algebra.meter import own_caches
from symgame.algebra.shadows import Corner, not_negative, shadow_at
from symgame.diagnostics import mistake
from symgame.model.family import Family
from symgame.model.finite.strategic_form import strategic_form, surely
from symgame.model.finite.tree import FiniteGame, Piece, Profile, Tree
from symgame.solve.answers import Concept, Question, Selection
from symgame.solve.finite.answers import Check, Deviation
from symgame.solve.finite.families import mix_over
from symgame.solve.finite.reports import expected_reports
from symgame.solve.finite.tables.refinement import refined_check
from symgame.solve.finite.tables.requirements import require_table
from symgame.solve.generic import skips_knife_edges
from symgame.solve.work import OutOfBudget, Work, limits_as_errors

Cell: TypeAlias = tuple[int, ...]  # an action for each player


class Obedience(NamedTuple):
    """A player who is told one action does not gain by another: the gains times the cells' chances add up to ≥ 0."""

    player: int
    told: int
    instead: int
    gains: tuple[Formula, ...]  # from obeying, in each cell


class PayoffSet(NamedTuple):
    """On `when`, the corners. A corner's weights are a distribution that pays it; empty if none does so throughout."""

    when: Region
    corners: tuple[Corner, ...]


@dataclass(frozen=True)
class Correlated:
    game: FiniteGame
    question: Question
    sets: tuple[PayoffSet, ...]  # they cover the domain, and agree where they overlap
    missing: str = ""


def cells_of(game: FiniteGame) -> list[Cell]:
    return list(itertools.product(*(range(len(at.actions)) for at in sorted(game.shape.members))))


def chances_of(game: FiniteGame) -> list[Variable]:
    """A letter for the probability of each cell, such as p_12 for the first row and the second column."""
    cells, taken = cells_of(game), {parameter.name.split("_")[0] for parameter in game.parameters}
    stem = next(name for n in itertools.count(1) for letter in "pqmwz" if (name := letter * n) not in taken)
    joint = "" if max(cells[-1]) < 9 else "_"
    return [unknown(f"{stem}_{joint.join(str(i + 1) for i in cell)}", place) for place, cell in enumerate(cells)]


def obedience(tree: Tree, better: int) -> list[Obedience]:
    form, found = strategic_form(tree), []
    for player, size in enumerate(form.shape):
        for told, instead in itertools.permutations(range(size), 2):
            gains = (
                form.cell(cell)[player] - form.cell((*cell[:player], instead, *cell[player + 1 :]))[player]
                if cell[player] == told
                else ZERO
                for cell in form.profiles()
            )
            found.append(Obedience(player, told, instead, tuple(reduced(gain * better) for gain in gains)))
    return found


def polytope(game: FiniteGame) -> list[Family[Cell]]:
    """All correlated equilibria, as one family for each piece of the game. `play[cell]` holds the cell's probability.

    Every probability but the last is free, and the conditions, payoffs and reports are linear in them.
    """
    require_table(game, Concept.CORRELATED)
    letters, cells, sets = chances_of(game), cells_of(game), sorted(game.shape.members)
    chances, found = mix_over(list(letters)), []
    for piece in game.pieces:
        bounds = [*chances, *(dot(each.gains, chances) for each in obedience(piece.tree, game.better))]
        when = intersection([simplify(piece.when, game.domain), *(where(bound, Signs.GE) for bound in bounds)])
        pure = (Family(when, (), {at: surely(at, i) for at, i in zip(sets, cell)}, ()) for cell in cells)
        reported = [expected_reports(family, piece.tree) for family in pure] if game.reports else []
        payoffs, reports = (
            tuple(reduced(dot(values, chances)) for values in zip(*rows))
            for rows in (strategic_form(piece.tree).cells, reported)
        )
        play = {cell: (chance,) for cell, chance in zip(cells, chances)}
        found.append(Family(when, tuple(letters[:-1]), play, payoffs, reports=reports))
    return found


@own_caches()
def solve(game: FiniteGame, question: Question, work: Work) -> Correlated:
    require_table(game, question.concept)
    if question.selection is not Selection.ALL or question.symmetric:
        option = "symmetric" if question.symmetric else question.selection
        raise mistake(f"--{option} does not go with --concept correlated", hint="drop it, or use --concept nash")
    sets: list[PayoffSet] = []
    missing = ""
    try:
        with work.counting_decisions():
            for piece in game.pieces:
                earlier = len(sets)  # a distribution that is obeyed on one piece need not be on another
                for found in _payoff_sets(game, piece, skips_knife_edges(game, question), work):
                    sets[earlier:] = _with(sets[earlier:], found, game.domain)
    except (OutOfBudget, Undecided) as stop:
        why = "a sign could not be decided" if isinstance(stop, Undecided) else "the work passed its budget"
        ways = "Raise --budget" + (", or use --generic, --assume or --set." if game.parameters else ".")
        missing = f"The conditions are complete, but {why} before all the corners were found. {ways}"
    if question.generic:
        sets = [each._replace(when=when) for each in sets if (when := generic_part(each.when, game.domain)).cells]
    sets.sort(key=lambda each: is_on_knife_edge(each.when))
    return Correlated(game, question, tuple(sets), missing)


def check(game: FiniteGame, profile: Profile, concept: Concept, work: Work) -> Check:
    """Independent strategies are a correlated equilibrium just where they are a Nash equilibrium."""
    require_table(game, concept)
    return refined_check(game, profile, concept, work, lambda nash: nash)


def check_distribution(game: FiniteGame, chances: tuple[Formula, ...], work: Work) -> Check:
    """It is strict where every advice that can be given is the only best reply. Gains are given that advice."""
    holds, strict, paid, deviations = [], [], [], []
    with limits_as_errors(work):
        for piece in game.pieces:
            weak = firm = piece.when
            for player, told, instead, gains in obedience(piece.tree, game.better):
                lead, labels = reduced(dot(gains, chances)), game.action_labels(player)
                given = reduced(total(p for cell, p in zip(cells_of(game), chances) if cell[player] == told))
                weak = pruned(weak & where(lead, Signs.GE))
                firm = pruned(firm & (where(lead, Signs.GT) | where(given, Signs.EQ)))
                if (tempted := simplify(piece.when & where(lead, Signs.LT), game.domain)).cells:
                    after = f"being told {labels[told]}"
                    deviations.append(Deviation(tempted, player, labels[instead], reduced(-lead / given), after))
            holds.append(weak)
            strict.append(firm)
            payoffs = tuple(reduced(dot(own, chances)) for own in zip(*strategic_form(piece.tree).cells))
            paid.append((simplify(piece.when, game.domain), payoffs))
        when, firm = (simplify(union(parts), game.domain) for parts in (holds, strict))
    return Check(game, Concept.CORRELATED, {}, when, firm, tuple(paid), tuple(deviations), distribution=chances)


def _payoff_sets(game: FiniteGame, piece: Piece, generic: bool, work: Work) -> Iterator[PayoffSet]:
    rows = [each.gains for each in obedience(piece.tree, game.better)]
    return shadows(rows, strategic_form(piece.tree).cells, piece.when, game, generic, work)


def shadows(
    rows: Matrix, images: Matrix, within: Region, game: FiniteGame, generic: bool, work: Work
) -> Iterator[PayoffSet]:
    """The corners of a linear image of the distributions that meet the rows, on regions that cover `within`."""
    rest = within
    while cells := [cell for cell in rest.cells if not (generic and has_knife_edge(cell))]:
        cell = min(cells, key=has_knife_edge)
        if (point := sample(Region((cell,)))) is None:
            rest = Region(tuple(other for other in rest.cells if other != cell))
            continue
        work.spend(1, "finding the corners of the set of payoffs")
        corners, proved = shadow_at(rows, images, dict.fromkeys(game.parameters, ZERO) | point)
        proved = simplify(proved, within)
        yield PayoffSet(simplify(proved & within, game.domain), corners)
        rest = without(rest, proved)


def _with(sets: Sequence[PayoffSet], new: PayoffSet, domain: Region) -> list[PayoffSet]:
    """The sets with one more, which is joined to any whose formulas give the same corners."""
    for i, old in enumerate(sets):
        if (both := _joined(old, new, domain) or _joined(new, old, domain)) is not None:
            return _with([*sets[:i], *sets[i + 1 :]], both, domain)
    return [*sets, new]


def _joined(wide: PayoffSet, other: PayoffSet, domain: Region) -> PayoffSet | None:
    if len(wide.corners) != len(other.corners):
        return None
    there, fixed = other.when & domain, equalities(other.when)
    divisors = {f.denominator for corner in wide.corners for f in corner.image}
    if not implies(there, intersection(where(divisor, Signs.NE) for divisor in divisors)):
        return None
    theirs = {put(corner.image, fixed): corner for corner in other.corners}
    if {put(corner.image, fixed) for corner in wide.corners} != theirs.keys():
        return None
    corners = (
        corner if implies(there, not_negative(corner.slacks)) else corner._replace(weights=())
        for corner in wide.corners
    )
    return PayoffSet(simplify(wide.when | other.when, domain), tuple(corners))


def put(formulas: Sequence[Formula], values: dict[Variable, Formula]) -> tuple[Formula, ...]:
    return tuple(reduced(formula.substitute(values)) for formula in formulas)

"""Maximin, minimax, saddle points and the value of a two-player game, in cases over the parameters.

At a sample value, the entries that are the maximin and the minimax are read off. They stay so on a
closed region, which is one case; then a value outside every case so far is taken. Where there is no
saddle point, the engine supplies an optimal pair of mixes, and each is checked against every reply.
In a game that is not zero-sum, each player's own payoffs are treated so, which gives security levels.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    dot,
    holds_at,
    implies,
    pruned,
    reduced,
    sample,
    simplify,
    union,
    where,
    without,
)
from symgame.diagnostics import mistake, past_limit
from symgame.model.family import Family
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import reduced_form, reduced_strategy_count
from symgame.model.finite.tree import FiniteGame, Leaf, Node, Piece, Tree
from symgame.solve.answers import Concept, Question, Selection
from symgame.solve.finite.equilibria import solve
from symgame.solve.finite.stage import Stage
from symgame.solve.work import Work, limits_as_errors
from symgame.syntax.limits import CELLS
from symgame.working.case_splits import in_reading_order, split
from symgame.working.claims import sharpest
from symgame.working.finite.records.choices import Weighs
from symgame.working.finite.records.payoff_tables import Guarantees, PayoffTable, Secured, Valued
from symgame.working.finite.search.equations import equations_of
from symgame.working.finite.table_methods.guarantees import guarantees, rows_and_columns, safest, seen_by, where_safest
from symgame.working.finite.table_methods.matrices import as_game, payoff_table, require_table
from symgame.working.finite.table_methods.undominated import is_too_large, undominated
from symgame.working.steps import Begin, Step, Steps, Topic


@dataclass(frozen=True)
class SecurityCase:
    when: Region
    pure: Guarantees
    value: Formula
    mixes: tuple[Secured, ...]  # of the row player and of the column player; none at a saddle point
    steps: Steps


@dataclass(frozen=True)
class Security:
    """One player's payoffs, with the other player out to harm them. The cases may meet at their ends."""

    player: str
    cases: tuple[SecurityCase, ...]
    steps: Steps


@dataclass(frozen=True)
class MinimaxWorking:
    game: FiniteGame
    sides: tuple[Security, ...]  # the first player's alone if the payoffs have a constant sum, and else both

    @property
    def cases(self) -> tuple[SecurityCase, ...]:
        return self.sides[0].cases

    @property
    def steps(self) -> Steps:
        return tuple(step for side in self.sides for step in side.steps)


def minimax(game: FiniteGame, work: Work) -> MinimaxWorking:
    if len(game.players) != 2:
        raise mistake(f"`minimax` is for two players, and this game has {len(game.players)}", hint="use `solve`")
    if is_too_large(game.shape):
        opposed = all(Stage(piece.tree, game.better).constant_sum is not None for piece in game.pieces)
        starts = [_from_the_tree(game, player, work) for player in ((0,) if opposed else (0, 1))]
    else:
        tables: list[tuple[Region, PayoffTable, Steps]] = [
            (piece.when, payoff_table(game.players, reduced_form(piece.tree)), ()) for piece in game.pieces
        ]
        opposed = all(len({a + b for a, b in table.payoffs.values()}) == 1 for _, table, _ in tables)
        starts = [tables] if opposed else [tables, tables]
    sides = []
    for player, own in enumerate(starts):
        with limits_as_errors(work):
            found = [
                (region, replace(case, steps=(*opening, *case.steps)))
                for when, table, opening in own
                for region, case in _cases(game, seen_by(table, player), when, work)
            ]
        found = in_reading_order(_needed(found))
        cases = tuple(replace(case, when=simplify(region, game.domain)) for region, case in found)
        steps = split([(region, case.steps) for region, case in found], game.domain)
        sides.append(Security(game.players[player], cases, steps))
    return MinimaxWorking(game, tuple(sides))


def _from_the_tree(game: FiniteGame, player: int, work: Work) -> list[tuple[Region, PayoffTable, Steps]]:
    """The undominated tables of the game in which the other is out to harm the player. They keep its value."""

    def opposing(node: Node) -> Node:
        if not isinstance(node, Leaf):
            return node
        own = node.payoffs[player]
        return Leaf((-own, own) if player else (own, -own))

    form = sequence_form(game.shape)
    counts = [reduced_strategy_count(form, p) for p in (0, 1)]
    if form.forgetful_set:
        require_table(counts, "minimax")
    pieces = tuple(Piece(piece.when, Tree(tuple(map(opposing, piece.tree.nodes)))) for piece in game.pieces)
    cases = undominated(replace(game, pieces=pieces), work)
    if any(case.cells > CELLS for case in cases):
        require_table(counts, "minimax")
    return [
        (
            case.region,
            payoff_table(game.players, reduced_form(case.tree)),
            (*case.leading_to_table(game, is_drawn=False), Begin(Topic.MINIMAX)),
        )
        for case in cases
    ]


def _cases(game: FiniteGame, table: PayoffTable, whole: Region, work: Work) -> Iterator[tuple[Region, SecurityCase]]:
    rows, columns = rows_and_columns(table)
    duel = as_game(replace(table, payoffs={cell: (f, -f) for cell, (f,) in table.payoffs.items()}), whole, game)
    duel = replace(duel, zero_sum=True, total=Formula(0), reports=())
    families: tuple[Family, ...] = ()
    rest = whole
    while (point := sample(rest)) is not None:
        point = {parameter: Formula(0) for parameter in game.parameters} | point
        low, high = safest(rows, game.better, point), safest(columns, -game.better, point)
        region = where_safest(columns, -game.better, high, where_safest(rows, game.better, low, whole))
        if holds_at(where(high - low, Signs.EQ), point):
            region = pruned(region & where(high - low, Signs.EQ))
            pure = guarantees(table, game.better, low, high, region)
            case = SecurityCase(region, pure, low, (), (pure,))
        else:
            families = families or _optimal_mixes(duel, work)
            family = next(family for family in families if holds_at(family.when, point))
            region = pruned(region & where(high - low, Signs.NE) & family.when)
            case = _mixed(duel, guarantees(table, game.better, low, high, region), replace(family, when=region))
        yield region, case
        rest = without(rest, region)


def _optimal_mixes(duel: FiniteGame, work: Work) -> tuple[Family, ...]:
    answer = solve(duel, Question(Concept.NASH, Selection.ONE), work)
    if answer.missing:
        raise past_limit(f"the value was not found within the budget of {work.budget:,} steps", hint="raise --budget")
    return answer.families


def _mixed(duel: FiniteGame, pure: Guarantees, family: Family) -> SecurityCase:
    table, value, mixes = pure.table, family.payoffs[0], []
    for at, replies in zip(sorted(family.play), reversed(rows_and_columns(table))):
        weights, names = family.play[at], table.strategies[1 - at.player]
        facts = tuple(sharpest(reduced(dot(weights, reply)), value, family.when) for reply in replies)
        mix = tuple((action, weight) for action, weight in zip(at.actions, weights) if weight)
        mixes.append(Secured(table.players[at.player], mix, value, tuple(zip(names, facts))))
    steps = (pure, Begin(Topic.MIXING), *_equalising(duel, table, family), *mixes, Valued(value))
    return SecurityCase(family.when, pure, value, tuple(mixes), steps)


def _equalising(duel: FiniteGame, table: PayoffTable, family: Family) -> Iterator[Step]:
    """The indifference conditions, both of them in the row player's payoffs."""
    alike = as_game(replace(table, payoffs={cell: (f, f) for cell, (f,) in table.payoffs.items()}), duel.domain, duel)
    for step in equations_of(alike, replace(alike.pieces[0], when=family.when), family, {}).steps:
        if isinstance(step, Weighs) and step.options.mover.player != table.players[0]:
            step = Weighs(replace(step.options, payee=table.players[0]))
        yield step


def _needed(found: list[tuple[Region, SecurityCase]]) -> list[tuple[Region, SecurityCase]]:
    """Without a case that the others cover, as they do one that was found at a threshold."""
    for entry in list(found):
        others = [other for other in found if other is not entry]
        if others and implies(entry[0], union(region for region, _ in others)):
            found = others
    return found

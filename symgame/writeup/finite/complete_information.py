"""The section that sets a Bayesian game of tables beside the same game with the types made public."""

from collections.abc import Iterator
from dataclasses import replace

from symgame.algebra import ONE, Formula, Region, product, reduced, signs_on, total
from symgame.model.family import Family
from symgame.model.finite.play import is_pure
from symgame.model.finite.subgames import subtree
from symgame.model.finite.tree import FiniteGame, Piece
from symgame.render.document import Grid, Paragraph, Span
from symgame.solve.answers import Question
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from symgame.writeup.complete_information import OPENING, benchmark_section, payoffs_compared
from symgame.writeup.finite.state_tables import drawn, draws_above, private_draws, states
from symgame.writeup.narration.voice import BREAK, Voice, joined_up
from symgame.writeup.sections import Section
from symgame.writeup.shorthand import Shorthand

BUDGET = 200
MOST_STATES = 4


def complete_information_sections(game: FiniteGame, private: tuple[Formula, ...]) -> Iterator[Section]:
    """Nothing unless each table has just one equilibrium, which is pure. `private` is empty unless it is unique."""
    tree, roots = game.shape, states(game.shape)
    if game.pieces[1:] or roots[MOST_STATES:] or not game.players[1:] or not (owners := private_draws(tree)):
        return
    found = [family for root in roots if (family := _only_equilibrium(game, root))]
    if len(found) < len(roots):
        return
    voice, players = Voice(game, Shorthand(game.domain)), game.players
    rows = tuple(
        (
            *(drawn(*draw) for draw in draws_above(tree, root)),
            *(at.actions[family.play[at].index(ONE)] for at in sorted(family.play, key=lambda at: at.player)),
            *map(voice.formula, family.payoffs),
        )
        for root, family in zip(roots, found)
    )
    groups = (Span("type of", len(owners)), Span("action", len(players)), Span(voice.payoff, len(players)))
    table = Grid((*(players[owner] for owner in owners), *players, *players), rows, groups, stub=len(owners))
    odds = [product(node.odds[branch] for node, branch in draws_above(tree, root)) for root in roots]
    public = [reduced(total(p * f.payoffs[i] for p, f in zip(odds, found))) for i in range(len(players))]
    signs = [signs_on(a - b, game.domain) for a, b in zip(public, private)]
    each = f"{OPENING} Each table is then a game of its own. Its best replies meet in one cell, its only equilibrium:"
    blocks = joined_up([Paragraph(each, "below"), table, BREAK, *payoffs_compared(public, private, signs, voice)])
    yield benchmark_section(blocks, compares=bool(private))


def _only_equilibrium(game: FiniteGame, root: int) -> Family | None:
    table = replace(game, pieces=(Piece(game.pieces[0].when, subtree(game.shape, root, {})),), reports=())
    answer = solve(table, Question(), Work(BUDGET))
    if answer.missing or len(answer.families) != 1:
        return None
    (only,) = answer.families
    return only if is_pure(only) and only.when == Region.EVERYWHERE else None

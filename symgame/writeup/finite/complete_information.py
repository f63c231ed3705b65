"""The sections that set a Bayesian game of tables beside the same game with the types seen by all, or by no one."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from symgame.algebra import ONE, Formula, Region, Signs, product, reduced, signs_on, total
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs, is_pure
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.subgames import subtree
from symgame.model.finite.tree import FiniteGame, Piece
from symgame.render.document import Grid, Paragraph, Span
from symgame.solve.answers import Question
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from symgame.working.finite.records.payoff_tables import PayoffTable
from symgame.working.finite.table_methods.matrices import as_game
from symgame.writeup.complete_information import OPENING, benchmark_section, payoffs_compared
from symgame.writeup.finite.state_tables import drawn, draws_above, private_draws, states
from symgame.writeup.finite.words.table_steps import plain_table
from symgame.writeup.narration.names import profile
from symgame.writeup.narration.voice import BREAK, Voice, joined_up, more, paragraph
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand

BUDGET = 200
MOST_STATES = 4


def complete_information_sections(game: FiniteGame, private: tuple[Formula, ...]) -> Iterator[Section]:
    """Nothing unless each table has just one equilibrium, which is pure. `private` is empty unless it is unique."""
    tree, roots = game.shape, states(game.shape)
    if game.pieces[1:] or roots[MOST_STATES:] or not game.players[1:] or not (owners := private_draws(tree)):
        return
    yield from _without_information(game, owners, private)
    tables = (replace(game, pieces=(Piece(game.pieces[0].when, subtree(tree, root, {})),)) for root in roots)
    found = [family for table in tables if (family := _only_equilibrium(table))]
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


def _without_information(game: FiniteGame, owners: list[int], private: tuple[Formula, ...]) -> Iterator[Section]:
    """Only if the one informed player would do better not to know."""
    tree, sides = game.shape, [game.shape.information_sets(player) for player in range(len(game.players))]
    if not private or owners[1:] or sides[2:] or any(len({at.actions for at in side}) != 1 for side in sides):
        return
    actions, (owner,) = tuple(side[0].actions for side in sides), owners
    cells = itertools.product(*(range(len(own)) for own in actions))
    paid = {cell: expected_payoffs(tree, {at: surely(at, cell[at.player]) for at in tree.members}) for cell in cells}
    table = PayoffTable(game.players, actions, paid)
    only = _only_equilibrium(as_game(table, game.domain, game))
    if not only or signs_on((only.payoffs[owner] - private[owner]) * game.better, game.domain) is not Signs.GT:
        return
    voice, name = Voice(game, Shorthand(game.domain)), game.players[owner]
    opening = f"Suppose instead that {name} does not see nature's move either, and that both players know this."
    played = profile(tuple(at.actions[mix.index(ONE)] for at, mix in sorted(only.play.items())))
    told = [
        paragraph(opening, f" Each cell then holds the expected {voice.payoff}s over nature's move."),
        *plain_table(table, table.everything, voice),
        paragraph("The only equilibrium is ", played, ", where ", voice.payoffs(only.payoffs, each="each"), "."),
        more(
            f"When informed, {name} {voice.gets} ", voice.formula(private[owner]), f". So the information hurts {name}:"
        ),
        more(f"{game.players[1 - owner]} knows that {name} has it, and plays differently."),
    ]
    task = f"{opening} Find the equilibrium. Does the information help {name}?"
    yield Section(SectionName.BENCHMARK, "When no one is informed", joined_up(told), task)


def _only_equilibrium(table: FiniteGame) -> Family | None:
    answer = solve(replace(table, reports=()), Question(), Work(BUDGET))
    if answer.missing or len(answer.families) != 1:
        return None
    (only,) = answer.families
    return only if is_pure(only) and only.when == Region.EVERYWHERE else None

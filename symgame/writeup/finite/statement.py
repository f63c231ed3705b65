"""The section that states a finite game: who moves when, who sees what, and its tables or its tree."""

from collections.abc import Iterator

from symgame.algebra import ZERO, simplify
from symgame.model.finite.strategic_form import reduced_form
from symgame.model.finite.structure import has_chance, has_perfect_information, is_simultaneous, is_table
from symgame.model.finite.subgames import nested_subgames, subtree
from symgame.model.finite.tree import Chance, Decision, FiniteGame, Tree
from symgame.render.document import Block, Case, Cases, Inline, Paragraph, joined, listed
from symgame.working.finite.routes.pure_counts import distributions
from symgame.working.finite.search.stages import averaged
from symgame.working.finite.table_methods.headcount import headcount
from symgame.working.finite.table_methods.matrices import payoff_table
from symgame.writeup.finite.sights import as_the_rules_say, who_sees_what
from symgame.writeup.finite.state_tables import has_state_tables, state_tables, states, type_sentences
from symgame.writeup.finite.trees.labelling import tree_figure
from symgame.writeup.finite.words.headcount_steps import headcount_grid
from symgame.writeup.finite.words.pure_search_steps import distribution_grid
from symgame.writeup.finite.words.table_steps import MOST_CELLS, plain_table
from symgame.writeup.mathematics import math
from symgame.writeup.narration.names import place
from symgame.writeup.narration.voice import Voice, capitalised, joined_up
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.title import COSTS

MOST_NODES_IN_FULL = 60
MOST_NODES_BESIDE_TABLES = 15  # two states of a 2 × 2 game
MOST_PLACES_NAMED = 3
NO_FIXED_ORDER = "Each player moves without seeing what any other has chosen."


def the_game(game: FiniteGame) -> Section:
    tree = game.shape
    as_table = is_table(tree) and sum(not node.children for node in tree.nodes) <= MOST_CELLS
    by_state = not as_table and has_state_tables(game)
    sentences = list(_order_of_play(game))
    if game.total:
        kind = "costs" if game.costs else "payoffs"
        sentences.append((f"The {kind} always add up to ", math(game.total, game.domain), "."))
    elif game.zero_sum:
        sentences.append("The game is zero-sum.")
    by_count = len(game.players) > 3 and all(headcount(game, piece.tree) for piece in game.pieces)
    by_count |= len(game.players) > 3 and bool(distributions(game))
    if by_count:
        kind = "expected " if has_chance(tree) else ""
        sentences.append(f"The table gives any one player's {kind}{'cost' if game.costs else 'payoff'}.")
    elif as_table or by_state:
        kind = ("expected " if as_table and has_chance(tree) else "") + ("costs" if game.costs else "payoffs")
        whose = (game.players[0], ".") if game.zero_sum else (listed(game.players), ", in that order.")
        sentences.append((f"{'The' if as_table else 'Each'} table gives the {kind} of ", whose))
    if game.costs:
        sentences.append(COSTS)
    show = _counted if by_count else _tabled if as_table else state_tables if by_state else _drawn
    shown = [show(game, piece) for piece in range(len(game.pieces))]
    if len(shown) > 1:
        labels = (("If ", math(simplify(piece.when, game.domain), game.domain)) for piece in game.pieces)
        shown = [[Cases(tuple(Case(label, tuple(blocks)) for label, blocks in zip(labels, shown)))]]
    elif by_state and len(tree.nodes) <= MOST_NODES_BESIDE_TABLES:
        shown[0].append(tree_figure(game, caption="The same game as a tree."))
    opening = [Paragraph(joined(sentences, " "))] if sentences else []
    return Section(SectionName.GAME, "The game", [*opening, *shown[0]])


def _order_of_play(game: FiniteGame) -> Iterator[Inline]:
    tree = game.shape
    if is_table(tree):
        if not has_perfect_information(tree):  # a forced move may come first, and be seen
            yield _unseen_turns(game, tree) or "The players choose at the same time."
    elif has_perfect_information(tree):
        if tree.members and game.players[1:]:
            first = game.players[next(iter(tree.members)).player] if isinstance(tree.nodes[0], Decision) else "Nature"
            yield f"{first} moves first, and every move is seen by all."
    elif not is_simultaneous(tree) and (stages := _stages_in_words(game)):
        yield stages
    elif any(isinstance(node, Chance) and node.draws_card for node in tree.nodes):
        yield from as_the_rules_say(game)
    elif len(tree.nodes) > MOST_NODES_IN_FULL and not is_simultaneous(tree):
        yield from who_sees_what(game) or as_the_rules_say(game)
    elif is_simultaneous(tree):
        opening = ["Nature draws one of the following tables."] if states(tree) else []
        yield from type_sentences(game) or (*opening, *(who_sees_what(game) or as_the_rules_say(game)))
        if tree.movers[1:]:
            yield _unseen_turns(game, tree) or "The players then choose at the same time."
    else:
        yield from who_sees_what(game)


def _unseen_turns(game: FiniteGame, stage: Tree) -> Inline:
    """For a stage in which no one sees another's move. Empty if the author has them move at once."""
    if not all(at.is_in_turn for at in stage.members):
        return ""
    order = list(dict.fromkeys(at.player for at in stage.members))
    for at, nodes in stage.members.items():
        for node in nodes:
            above = (stage.nodes[position] for position, _ in stage.path(node))
            if [one.at.player for one in above if isinstance(one, Decision)] != order[: order.index(at.player)]:
                return NO_FIXED_ORDER
    first, *later = (game.players[player] for player in order)
    if later[1:]:
        return (f"{first} moves, and then ", listed(later), " move in turn, each without seeing the others' choices.")
    return f"{first} moves, and then {later[0]} moves without seeing {first}'s choice."


def _stages_in_words(game: FiniteGame) -> Inline:
    """Empty unless moves are hidden only within stages that amount to tables."""
    tree, zeros = game.shape, (ZERO,) * len(game.players)
    places: dict[tuple[tuple[int, ...], Inline], list[str]] = {}
    for root, inner in sorted(nested_subgames(tree).items()):
        stage = subtree(tree, root, dict.fromkeys(inner, zeros))
        if any(nodes[1:] for nodes in stage.members.values()):
            if not is_table(stage) or not isinstance(tree.nodes[root], Decision):
                return ""
            moves = ", ".join(tree.branches(node)[branch] for node, branch in tree.path(root))
            places.setdefault((stage.movers, _unseen_turns(game, stage)), []).append(
                f"after {moves}" if moves else "start"
            )
    sentences: list[Inline] = []
    if not any("start" in own for own in places.values()):
        first = game.players[node.at.player] if isinstance(node := tree.nodes[0], Decision) else "Nature"
        sentences.append(f"{first} moves first.")
    for (movers, turns), own in places.items():
        where = (
            listed(map(place, own))
            if len(own) <= MOST_PLACES_NAMED
            else "In each stage in which they both move"
            if len(movers) == 2
            else "In each stage in which they all move"
        )
        how = turns or (listed(game.players[i] for i in movers), " choose at the same time.")
        sentences.append(capitalised((where, ": " if turns == NO_FIXED_ORDER else ", ", how)))
    if not any(turns for _, turns in places) and not any(at.is_secret for at in tree.members):
        sentences.append("The moves of earlier stages are seen by all.")
    return joined(sentences, " ")


def _drawn(game: FiniteGame, piece: int) -> list[Block]:
    tree = game.pieces[piece].tree
    if len(tree.nodes) > MOST_NODES_IN_FULL and (shorter := averaged(tree)) is not tree:
        return [tree_figure(game, shorter, caption="Nature's last moves are replaced by their expected payoffs.")]
    is_unsaid = any(nodes[1:] for nodes in tree.members.values()) and not any(_order_of_play(game))
    dashes = " A dashed line joins nodes that the player who moves there cannot tell apart." if is_unsaid else ""
    return [tree_figure(game, tree, caption=f"The game tree.{dashes}")]


def _counted(game: FiniteGame, piece: int) -> list[Block]:
    voice = Voice(game, Shorthand(game.domain))
    if table := headcount(game, game.pieces[piece].tree):
        return [headcount_grid(table, voice)]
    return [distribution_grid(found, voice)] if (found := distributions(game)) else []


def _tabled(game: FiniteGame, piece: int) -> list[Block]:
    table = payoff_table(game.players, reduced_form(game.pieces[piece].tree))
    return joined_up(plain_table(table, table.everything, Voice(game, Shorthand(game.domain))))

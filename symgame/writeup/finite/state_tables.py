"""A Bayesian game as a textbook states it: a payoff table for each of nature's draws."""

from symgame.algebra import product
from symgame.model.finite.strategic_form import reduced_form
from symgame.model.finite.structure import is_simultaneous, is_table
from symgame.model.finite.subgames import subtree
from symgame.model.finite.tree import Chance, FiniteGame, Tree
from symgame.render.document import Block, Case, Cases, Inline, Paragraph, joined, listed
from symgame.working.finite.table_methods.matrices import payoff_table
from symgame.writeup.finite.sights import owners_of_draws
from symgame.writeup.finite.words.table_steps import MOST_CELLS, plain_table
from symgame.writeup.narration.names import action, profile
from symgame.writeup.narration.voice import Voice, joined_up
from symgame.writeup.shorthand import Shorthand

MOST_STATES = 9
MOST_NODES_WITH_SIGNALS = 600


def states(tree: Tree, is_few: bool = True) -> list[int]:
    """The nodes at which nature has finished, if they are few and all the players then move at once."""
    roots, position = [], 0
    while position < len(tree.nodes):
        node = tree.nodes[position]
        if isinstance(node, Chance) and node.draws_card:
            return []
        roots += [] if isinstance(node, Chance) else [position]
        position = position + 1 if isinstance(node, Chance) else tree.ends[position]
    if len(roots) < 2 or (is_few and (roots[MOST_STATES:] or sum(not n.children for n in tree.nodes) > MOST_CELLS)):
        return []
    parts = (subtree(tree, root, {}) for root in roots)
    are_tables = all(is_table(part) and len(part.members) == tree.player_count for part in parts)
    return roots if are_tables and is_simultaneous(tree) else []


def private_draws(tree: Tree) -> list[int]:
    """For each of nature's draws, the player whose type it is; nothing unless each is one player's whole knowledge."""
    roots = states(tree)
    labelled = {root: tuple(node.labels[branch] for node, branch in draws_above(tree, root)) for root in roots}
    if len({len(labels) for labels in labelled.values()}) != 1:
        return []
    sets = {root: set(subtree(tree, root, {}).members) for root in roots}

    def knows_just(player: int, draw: int) -> bool:
        pairs = {(labelled[root][draw], at) for root in roots for at in sets[root] if at.player == player}
        return 1 < len(pairs) == len(dict(pairs)) == len({at for _, at in pairs})

    seers = [[p for p in range(tree.player_count) if knows_just(p, draw)] for draw in range(len(labelled[roots[0]]))]
    owners = [players[0] for players in seers if len(players) == 1]
    informed = {at.player for at in tree.members if at.index}
    return owners if len(set(owners)) == len(seers) and set(owners) == informed else []


def type_sentences(game: FiniteGame) -> list[Inline]:
    """Who has a type, where nature draws only types."""
    tree = game.shape
    if not (owners := [game.players[player] for player in private_draws(tree)]):
        return _signal_sentences(game)
    if len(owners) == 1:
        return [f"Nature draws {owners[0]}'s type, which only {owners[0]} sees."]
    lotteries = {
        (i, node.labels, node.odds) for root in states(tree) for i, (node, _) in enumerate(draws_above(tree, root))
    }
    how = ", independently" if len(lotteries) == len(owners) else ""
    return [("Nature draws the types of ", listed(owners), f"{how}."), "Each of them sees only their own type."]


def _signal_sentences(game: FiniteGame) -> list[Inline]:
    """Where no one sees the first draw, and each player sees just one of the later ones."""
    tree, roots = game.shape, states(game.shape, is_few=False)
    if not roots or not game.players[1:] or any(len(tree.draws[root]) != len(game.players) + 1 for root in roots):
        return []
    seen = {(at, tree.draws[root][at.player + 1]) for root in roots for at in subtree(tree, root, {}).members}
    if not len(seen) == len(tree.members) == len({(at.player, label) for at, label in seen}):
        return []
    if not has_state_tables(game) or not _with_signals(game, tree, Voice(game, Shorthand(game.domain))):
        return []
    first = draws_above(tree, roots[0])[0][0]
    options = listed((drawn(first, i) for i in range(len(first.labels))), "or")
    return [
        ("Nature draws the state, ", options, ", which no one sees."),
        "It then draws a signal for each player, which only that player sees.",
    ]


def has_state_tables(game: FiniteGame) -> bool:
    """Many draws make few tables if all but the first are signals."""
    tree = game.shape
    is_small = len(tree.nodes) <= MOST_NODES_WITH_SIGNALS and len(tree.nodes[0].children) <= MOST_STATES
    is_small = is_small and len(game.players) <= 3 and not game.pieces[1:]
    return bool(states(tree) or (is_small and _with_signals(game, tree, Voice(game, Shorthand(game.domain)))))


def state_tables(game: FiniteGame, piece: int) -> list[Block]:
    tree, voice = game.pieces[piece].tree, Voice(game, Shorthand(game.domain))
    if by_state := _with_signals(game, tree, voice):
        return by_state
    cases, owners = [], [game.players[player] for player in private_draws(tree)]
    for root in states(tree):
        draws = draws_above(tree, root)
        label: Inline = ("Nature draws ", listed(drawn(*draw) for draw in draws))
        if owners:
            nouns = ["'s type is ", *["'s is "] * len(owners)]
            label = listed((owner, noun, drawn(*draw)) for owner, noun, draw in zip(owners, nouns, draws))
        table = payoff_table(game.players, reduced_form(subtree(tree, root, {})))
        blocks = joined_up(plain_table(table, table.everything, voice))
        cases.append(Case((label, ", with probability ", _chance(tree, root, voice)), tuple(blocks)))
    return [Cases(tuple(cases))]


def _with_signals(game: FiniteGame, tree: Tree, voice: Voice) -> list[Block]:
    """One table for each first draw, if the later ones are signals or messages that bear on no payoff."""
    owners, by_state = owners_of_draws(game), dict[int, list[int]]()
    for root in states(tree, is_few=False):
        by_state.setdefault(draws_above(tree, root)[0][1], []).append(root)
    cases, is_uneven = [], len({len(tree.draws[root]) for root in states(tree)}) > 1
    for state, roots in by_state.items():
        tables = [payoff_table(game.players, reduced_form(subtree(tree, root, {}))) for root in roots]
        (first, _), *later = draws_above(tree, roots[0])
        lotteries = {tuple((node.labels, node.odds) for node, _ in draws_above(tree, root)[1:]) for root in roots}
        are_private = later and len(lotteries) == 1 and owners.keys() == set(range(1, len(later) + 1))
        if not (is_uneven or are_private) or any(table != tables[0] for table in tables):
            return []
        if is_uneven:
            ways = ((profile(tree.draws[root]), " with probability ", _chance(tree, root, voice)) for root in roots)
            told = [Paragraph(("In full, nature draws ", listed(ways, "or"), "."))] if later else []
        else:
            signals = ((owners[i], "'s draw is ", _lottery(node, voice)) for i, (node, _) in enumerate(later, 1))
            told = [Paragraph((joined(signals, ". Independently, "), "."))]
            if later[2:] and len({_lottery(node, voice) for node, _ in later}) == 1:
                each = listed(owners.values()), " each get an independent draw: ", _lottery(later[0][0], voice), "."
                told = [Paragraph(each)]
        label = ("Nature draws ", drawn(first, state), ", with probability ", voice.formula(first.odds[state]))
        cases.append(Case(label, (*told, *joined_up(plain_table(tables[0], tables[0].everything, voice)))))
    return [Cases(tuple(cases))] if cases else []


def _chance(tree: Tree, root: int, voice: Voice) -> Inline:
    return voice.formula(product(node.odds[branch] for node, branch in draws_above(tree, root)))


def _lottery(node: Chance, voice: Voice) -> Inline:
    return listed((drawn(node, i), " with probability ", voice.formula(odds)) for i, odds in enumerate(node.odds))


def draws_above(tree: Tree, root: int) -> list[tuple[Chance, int]]:
    return [(node, branch) for at, branch in tree.path(root) if isinstance(node := tree.nodes[at], Chance)]


def drawn(node: Chance, branch: int) -> Inline:
    """A word needs no name: that is the file's own, and the story does not have it."""
    label = node.labels[branch]
    return action(label) if not node.name or label[:1].isalpha() else f"{node.name} = {label}"

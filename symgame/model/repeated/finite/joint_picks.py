"""A round in which players make several picks at once, as the table that a course would write for it."""

from dataclasses import replace
from itertools import product

from symgame.model.ending import Ending, Made
from symgame.model.finite.tree import Decision, FiniteGame, InformationSet, Leaf, Node, Piece, Tree
from symgame.model.repeated.game import RepeatedGame, Round


def as_table(game: RepeatedGame) -> RepeatedGame:
    """Each player's picks become one action, such as CU. Any other game is returned as it is."""
    (state, rules), *others = game.rounds.items()
    if others or not isinstance(one := rules.game, FiniteGame) or not _is_joint(rules):
        return game
    link = "" if all(len(move.label) == 1 for end in rules.endings for move in end.moves) else "-"
    if len({_labels(end, link) for end in rules.endings}) < len({end.moves for end in rules.endings}):
        return game  # two ways to play would get one name
    pieces = tuple(Piece(piece.when, _table(piece.tree, game.players, link)) for piece in one.pieces)
    names = tuple(tuple(x.name for x in rules.endings[0].moves if x.player == i) for i in game.deciders)
    return replace(game, rounds={state: Round(replace(one, pieces=pieces, knowledge=()))}, joined_picks=names)


def _is_joint(rules: Round) -> bool:
    """Whether the same picks are always made, blind to the other players' and then shown, and some by one player."""
    (picks, *others) = {tuple((move.player, move.name) for move in end.moves) for end in rules.endings}
    movers = {player for player, _ in picks}
    is_blind = all(
        move.is_public and all(end.moves[i].player == move.player for i in move.saw)
        for end in rules.endings
        for move in end.moves
    )
    return not others and is_blind and movers == {*range(len(rules.game.players))} and 1 < len(movers) < len(picks)


def _labels(ending: Ending, link: str) -> tuple[str, ...]:
    return tuple(link.join(x.label for x in ending.moves if x.player == i) for i in range(len(ending.gains)))


def _table(tree: Tree, players: tuple[str, ...], link: str) -> Tree:
    leaves = {_labels(node.ending, link): node for node in tree.nodes if isinstance(node, Leaf) and node.ending}
    actions = [tuple(dict.fromkeys(own)) for own in zip(*leaves)]
    assert {*leaves} == {*product(*actions)}  # nobody's options depend on what they have not seen
    sets = [InformationSet(i, 0, "start", own) for i, own in enumerate(actions)]
    everyone = frozenset(range(len(players)))

    def below(cell: tuple[str, ...], position: int) -> list[Node]:
        if len(cell) == len(players):
            leaf = leaves[cell]
            assert leaf.ending
            moves = tuple(Made(i, 0, players[i], x, x, False, everyone, True, ()) for i, x in enumerate(cell))
            return [replace(leaf, ending=replace(leaf.ending, moves=moves))]
        rest: list[Node] = []
        children = []
        for label in actions[len(cell)]:
            children.append(position + 1 + len(rest))
            rest += below((*cell, label), children[-1])
        return [Decision(sets[len(cell)], tuple(children)), *rest]

    return Tree(tuple(below((), 0)))

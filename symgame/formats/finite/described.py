"""Describes what each player knows, from the information sets of a tree that came without rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from symgame.elaborate.knowledge import LONGEST_NAME, Sight, distinct, listed, words
from symgame.elaborate.steps import NATURE
from symgame.model.finite.structure import has_plain_knowledge
from symgame.model.finite.tree import Decision, InformationSet, Tree

_NUMBERING = re.compile(r"[\d\s(),:.]*|(?i:info(?:rmation)? ?set) ?[\d.:]+")  # such as (1,2), which says nothing


def mover_at(tree: Tree, position: int) -> int:
    node = tree.nodes[position]
    return node.at.player if isinstance(node, Decision) else NATURE


def _stories(tree: Tree) -> dict[int, tuple[tuple[int, str], ...]]:
    """Who chose what on the way to each inner node that is not too deep to be named so."""
    stories: dict[int, tuple[tuple[int, str], ...]] = {0: ()}
    for position, node in enumerate(tree.nodes):
        if node.children and position in stories and len(stories[position]) < LONGEST_NAME:
            mover = mover_at(tree, position)
            for child, label in zip(node.children, tree.branches(position)):
                if tree.nodes[child].children:
                    stories[child] = (*stories[position], (mover, label))
    return stories


def with_named_sets(tree: Tree) -> Tree:
    """Each set keeps its name if that says something, and is otherwise named by the moves that surely lead to it."""
    stories = _stories(tree)

    def name(at: InformationSet) -> str:
        if not _NUMBERING.fullmatch(at.name):
            return at.name
        if any(member not in stories for member in tree.members[at]):
            return f"set {at.index + 1}"
        first, *others = dict.fromkeys(stories[member] for member in tree.members[at])
        shared = Counter(first)
        for story in others:
            shared &= Counter(story)
        sure = []
        for mover, label in first:
            shared[mover, label] -= 1
            if shared[mover, label] >= 0:
                sure.append(Sight("" if mover == NATURE else "after", label))
        return words(sure)

    named: dict[InformationSet, InformationSet] = {}
    for player in range(tree.player_count):
        sets = tree.information_sets(player)
        names = [name(at) for at in sets]
        if names.count("start") > 1:
            names = [f"set {at.index + 1}" if text == "start" else text for at, text in zip(sets, names)]
        named |= {at: replace(at, name=text) for at, text in zip(sets, distinct(names))}
    return Tree(tuple(Decision(named[n.at], n.children) if isinstance(n, Decision) else n for n in tree.nodes))


def _records(tree: Tree) -> list[tuple[int, ...]]:
    """For each inner node, a number for the labels that each player, and last nature, has chosen on the way."""
    numbers: dict[Hashable, int] = {}
    records = [(0,) * (tree.player_count + 1)] * len(tree.nodes)
    for position, node in enumerate(tree.nodes):
        mover = mover_at(tree, position)
        for child, label in zip(node.children, tree.branches(position)):
            if tree.nodes[child].children:
                record = list(records[position])
                record[mover] = numbers.setdefault((record[mover], label), len(numbers) + 1)
                records[child] = tuple(record)
    return records


def knowledge_in(tree: Tree, players: Sequence[str]) -> tuple[str, ...]:
    if has_plain_knowledge(tree):
        return ()
    records = _records(tree)
    return tuple(_knowledge(tree, records, player, [*players, "nature"]) for player in range(len(players)))


def _knowledge(tree: Tree, records: Sequence[tuple[int, ...]], player: int, names: Sequence[str]) -> str:
    sets = [[records[member] for member in tree.members[at]] for at in tree.information_sets(player)]
    if not sets:
        return "never moves"
    phrases = []
    for other in (mover for mover in range(len(names)) if mover != player):
        possible = [frozenset(record[other] for record in members) for members in sets]
        # Sets that follow the same moves of the player can differ only by what was seen of others.
        views: dict[int, set[frozenset[int]]] = defaultdict(set)
        for members, view in zip(sets, possible):
            views[members[0][player]].add(view)
        is_known = [len(view) == 1 for view in possible]
        knows_some = any(len(view) == 1 and 0 not in view for view in possible)
        if all(is_known) and knows_some:
            phrases.append(f"{names[other]}'s moves")
        elif knows_some or any(len(alike) > 1 for alike in views.values()):
            phrases.append(f"something of {names[other]}'s moves")
    forgets = any(len({record[player] for record in members}) > 1 for members in sets)
    return f"sees {listed(phrases) or 'nothing'}" + (", and forgets some moves of their own" if forgets else "")

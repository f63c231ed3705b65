"""Who sees what in a finite game, read off its information sets, so that no name from the file is needed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from symgame.model.finite.structure import is_simultaneous
from symgame.model.finite.tree import Chance, Decision, FiniteGame, InformationSet, Tree, is_bare
from symgame.render.document import Inline, joined, listed
from symgame.writeup.narration.voice import action, actions, capitalised, place, profile

MOST_NODES_READ = 5_000
MOST_HISTORIES_NAMED = 9
MOST_DRAWS_NAMED = 3
ORDINALS = ("first", "second", "third", "fourth")
OWN_CARDS = re.compile(r"sees (their own cards?)(?:(?: and|,) (.+))?")
History: TypeAlias = tuple[tuple[int, str], ...]  # each label, with the number of labels that were on offer


class Source(NamedTuple):
    """All the moves of one player, or one of nature's draws, counted along the play."""

    is_player: bool
    number: int


class View(NamedTuple):
    seen: tuple[Inline, ...]
    unseen: tuple[Inline, ...]


def who_sees_what(game: FiniteGame) -> list[Inline]:
    """A sentence for each player; none at all if what someone sees has no short description."""
    tree, viewers, apart = game.shape, dict[View, list[str]](), list[Inline]()
    if len(tree.nodes) > MOST_NODES_READ or any(draws[len(ORDINALS) :] for draws in tree.draws):
        return []
    at_once = is_simultaneous(tree)
    for player in tree.movers:
        view = _view(game, player, at_once)
        is_special = view is None or _has_own_names(game, player)
        if is_special and (told := (_partition if at_once else _set_by_set)(game, player)):
            apart.append(told)
        elif view is None:
            return []
        elif any(view):
            viewers.setdefault(view, []).append(game.players[player])
    return [*_views_in_words(viewers), *apart]


def as_the_rules_say(game: FiniteGame) -> list[Inline]:
    """The phrases that `solve` prints, unless they would bring in names that only the file knows."""
    if any(_has_own_names(game, player) for player in game.shape.movers):
        return []
    cards = [match for phrase in game.knowledge if (match := OWN_CARDS.fullmatch(phrase))]
    if len(cards) == len(game.players) and len({match[1] for match in cards}) == 1:
        more = (f"{player} also sees {match[2]}." for player, match in zip(game.players, cards) if match[2])
        return [f"Each player sees {cards[0][1]}.", *more]
    return [f"{player} {phrase}." for player, phrase in zip(game.players, game.knowledge) if phrase]


def _has_own_names(game: FiniteGame, player: int) -> bool:
    """Whether the working calls some of the player's sets by names that no branch of the tree has."""
    tree, sets = game.shape, game.shape.information_sets(player)
    names = (at.name.partition(", ")[0] for at in sets if sets[1:])
    return any(is_bare(name) and name not in tree.drawn_labels for name in names)


def _view(game: FiniteGame, player: int, at_once: bool) -> View | None:
    """None if the player sees only a part of a draw, or of another player's moves."""
    tree, possible = game.shape, dict[Source, list[set[History]]]()
    for at in tree.information_sets(player):
        pasts = [_past(tree, node) for node in tree.members[at]]
        for source in {source for past in pasts for source in past}:
            if not (source.is_player and (at_once or source.number == player)):
                possible.setdefault(source, []).append({past.get(source, ()) for past in pasts})
    seen = [source for source in sorted(possible) if all(len(each) == 1 for each in possible[source])]
    unseen = [source for source in sorted(possible) if source not in seen]
    if not all(_is_every_option(each) for source in unseen for each in possible[source]):
        return None
    draws = [source for source in sorted(possible) if not source.is_player]

    def names(sources: list[Source]) -> Iterator[Inline]:
        if draws and set(draws) <= set(sources):
            yield "nature's moves" if draws[1:] else "nature's move"
        else:
            yield from (_draw_name(tree, source.number) for source in sources if source in draws)
        for source in (source for source in sources if source.is_player):
            is_one = all(len(history) < 2 for each in possible[source] for history in each)
            yield f"{game.players[source.number]}'s {'move' if is_one else 'moves'}"

    return View(tuple(names(seen)), tuple(names(unseen)))


def _past(tree: Tree, position: int) -> dict[Source, History]:
    past: dict[Source, History] = {}
    for above, branch in tree.path(position):
        node, labels = tree.nodes[above], tree.branches(above)
        source = Source(True, node.at.player) if isinstance(node, Decision) else Source(False, len(tree.draws[above]))
        past[source] = (*past.get(source, ()), (len(labels), labels[branch]))
    return past


def _is_every_option(histories: set[History]) -> bool:
    return all(len(history) == 1 and history[0][0] == len(histories) for history in histories)


def _draw_name(tree: Tree, number: int) -> Inline:
    """By what it can yield, if that is a few words which no other draw yields."""
    chances = [(len(tree.draws[n]), node.labels) for n, node in enumerate(tree.nodes) if isinstance(node, Chance)]
    own = dict.fromkeys(label for depth, labels in chances if depth == number for label in labels)
    is_clear = all(own.keys().isdisjoint(labels) for depth, labels in chances if depth != number)
    if is_clear and len(own) <= MOST_DRAWS_NAMED and all(label[:1].isalpha() for label in own):
        return ("whether nature draws ", actions(own, "or"))
    return f"nature's {ORDINALS[number]} draw"


def _views_in_words(viewers: dict[View, list[str]]) -> Iterator[Inline]:
    blind = {unseen: names for (seen, unseen), names in viewers.items() if not seen}
    for (seen, unseen), names in viewers.items():
        if seen:
            but: Inline = (", but not ", listed(unseen, "or")) if unseen else ""
            if not unseen and (others := blind.pop(seen, [])):
                but = (", but ", listed(others), " do not" if others[1:] else " does not")
            yield (listed(names), " see " if names[1:] else " sees ", listed(seen), but, ".")
    for unseen, names in blind.items():
        yield (listed(names), " do not see " if names[1:] else " does not see ", listed(unseen, "or"), ".")


def _partition(game: FiniteGame, player: int) -> Inline:
    """The draws that each type cannot tell apart, where all then move at once. Empty if they are many."""
    tree, name = game.shape, game.players[player]
    cells = {at: [*dict.fromkeys(tree.draws[n] for n in tree.members[at])] for at in tree.information_sets(player)}
    if sum(map(len, cells.values())) > MOST_HISTORIES_NAMED:
        return ""
    if len(cells) == 1:
        return (f"{name} learns only that nature has drawn ", _any_of(*cells.values()), ".")
    if all(at.name == " or ".join(map(", ".join, cell)) for at, cell in cells.items()):
        least = min(cells.values(), key=len)
        if len(cells) == 2 and len(least) == 1:
            return (f"{name} learns only whether nature draws ", _any_of(least), ".")
        return (f"{name} learns only which of these nature draws: ", joined((at.name for at in cells), "; "), ".")
    types = [(action(at.name), " if nature draws ", _any_of(cell)) for at, cell in cells.items()]
    return (f"{name} learns only a signal, which is ", joined(types[:-1]), ", and ", types[-1], ".")


def _set_by_set(game: FiniteGame, player: int) -> Inline:
    """The nodes of the sets that have several, or a name of their own. Empty if they are many, or need no telling."""
    tree, name, sets = game.shape, game.players[player], game.shape.information_sets(player)
    told = [at for at in sets if tree.members[at][1:] or (is_bare(at.name) and at.name not in tree.drawn_labels)]
    if not _has_own_names(game, player) or sum(len(tree.members[at]) for at in told) > MOST_HISTORIES_NAMED:
        return ""

    def sentence(at: InformationSet) -> Inline:
        plays = [tuple(tree.branches(above)[i] for above, i in tree.path(node)) for node in tree.members[at]]
        where = place(game.spoken_name(player, at.name), game.type_labels(player))
        known = (" knows only" if plays[1:] else " knows", " that play has gone ", _any_of(plays))
        return capitalised((where, f", {name}", known if plays[0] else " moves first", "."))

    rest = [f"Otherwise {name} sees all that has happened."] if len(told) < len(sets) else []
    return joined([*map(sentence, told), *rest], " ")


def _any_of(histories: Sequence[tuple[str, ...]]) -> Inline:
    return listed(map(profile, histories), "or")

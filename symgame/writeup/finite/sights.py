"""Who sees what in a finite game, read off its information sets, so that no name from the file is needed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symgame.model.finite.structure import is_simultaneous
from symgame.model.finite.tree import Chance, Decision, FiniteGame, InformationSet, Tree, is_bare
from symgame.render.document import Inline, joined, listed
from symgame.writeup.narration.names import action, actions, counted, place, profile
from symgame.writeup.narration.voice import capitalised

MOST_NODES_READ = 5_000
MOST_HISTORIES_NAMED = 9
MOST_DRAWS_NAMED = 3
ORDINALS = ("first", "second", "third", "fourth")
OWN_CARDS = re.compile(r"sees (their own cards?)(?:(?: and|,) (.+))?")


class Source(NamedTuple):
    """All the moves of one player, or one of nature's draws, counted along the play."""

    is_player: bool
    number: int


class View(NamedTuple):
    seen: tuple[Source, ...]
    unseen: tuple[Source, ...]
    repeated: frozenset[Source]  # the players who may have moved more than once by then


def who_sees_what(game: FiniteGame) -> list[Inline]:
    """A sentence for each player; none at all if what someone sees has no short description."""
    tree, views, apart = game.shape, dict[int, View](), list[Inline]()
    if len(tree.nodes) > MOST_NODES_READ:
        return []
    at_once = is_simultaneous(tree)
    for player in tree.movers:
        view = _view(tree, player, at_once)
        is_special = view is None or _has_own_names(game, player)
        if is_special and (told := (_partition if at_once else _set_by_set)(game, player)):
            apart.append(told)
        elif view is None:
            return []
        else:
            views[player] = view
    opening, settled = ([], set()) if apart else _private_draws(game, views)
    viewers: dict[tuple[tuple[Inline, ...], ...], list[str]] = {}
    for player, view in views.items():
        if any(names := tuple(tuple(_names(game, view, own, settled)) for own in (view.seen, view.unseen))):
            viewers.setdefault(names, []).append(game.players[player])
    return [*opening, *_views_in_words(viewers), *apart]


def owners_of_draws(game: FiniteGame) -> dict[int, str]:
    """By their places in the order of nature's draws, those that just one player sees."""
    views = {player: _view(game.shape, player, at_once=True) for player in game.shape.movers}
    seen = [(own.number, player) for player, view in views.items() if view for own in view.seen if not own.is_player]
    counts = Counter(number for number, _ in seen)
    return {number: game.players[player] for number, player in seen if counts[number] == 1 and all(views.values())}


def as_the_rules_say(game: FiniteGame) -> list[Inline]:
    """The phrases that `solve` prints, unless they would bring in names that only the file knows."""
    if any(_has_own_names(game, player) for player in game.shape.movers):
        return []
    cards = [match for phrase in game.knowledge if (match := OWN_CARDS.fullmatch(phrase))]
    if len(cards) == len(game.players) and len({match[1] for match in cards}) == 1:
        own, further = cards[0][1], dict(zip(game.players, (match[2] or "" for match in cards)))
        if [seen.removesuffix("s") for seen in further.values()] == [f"{p}'s move" for p in game.players[::-1]]:
            return [f"Each player sees {own} and the other's moves, but not the other's {own.split()[-1]}."]
        return [f"Each player sees {own}.", *(f"{name} also sees {seen}." for name, seen in further.items() if seen)]
    return [f"{player} {phrase}." for player, phrase in zip(game.players, game.knowledge) if phrase]


def _has_own_names(game: FiniteGame, player: int) -> bool:
    """Whether the working calls some of the player's sets by names that no branch of the tree has."""
    tree, sets = game.shape, game.shape.information_sets(player)
    names = (at.name.partition(", ")[0] for at in sets if sets[1:])
    return any(is_bare(name) and name not in tree.drawn_labels for name in names)


def _view(tree: Tree, player: int, at_once: bool) -> View | None:
    """None unless the sources that the player always knows are enough to tell the player's sets apart."""
    sets = [[_past(tree, node) for node in tree.members[at]] for at in tree.information_sets(player)]
    sources = sorted({source for pasts in sets for past in pasts for source in past})
    known = [source for source in sources if all(len({past.get(source) for past in pasts}) == 1 for pasts in sets)]
    if len({tuple(pasts[0].get(source) for source in known) for pasts in sets}) < len(sets):
        return None
    told = [source for source in sources if not (source.is_player and (at_once or source.number == player))]
    if not all(_knows_nothing(tree, player, own.number) for own in told if own.is_player and own not in known):
        return None
    repeated = frozenset(source for pasts in sets for past in pasts for source in past if past[source][1:])
    return View(tuple(s for s in told if s in known), tuple(s for s in told if s not in known), repeated)


def _knows_nothing(tree: Tree, player: int, other: int) -> bool:
    """Whether, wherever the player moves, the other may have taken any action so far."""
    for at in tree.information_sets(player):
        steps = ((tree.nodes[above], branch) for node in tree.members[at] for above, branch in tree.path(node))
        taken = {(node.at, branch) for node, branch in steps if isinstance(node, Decision) and node.at.player == other}
        if len(taken) < sum(len(own.actions) for own in {own for own, _ in taken}):
            return False
    return True


def _private_draws(game: FiniteGame, views: dict[int, View]) -> tuple[list[Inline], set[Source]]:
    """If several players have a draw of their own each, the words for those and for the draws that no one sees."""
    draws = sorted({own for view in views.values() for own in (*view.seen, *view.unseen) if not own.is_player})
    seers = {draw: [game.players[player] for player, view in views.items() if draw in view.seen] for draw in draws}
    owners = {draw: own[0] for draw, own in seers.items() if len(own) == 1}
    if not 1 < len(owners) == len(set(owners.values())):
        return [], set()
    letters = [_letter(game.shape, draw) for draw in owners]
    each = (f"{letter} for {owner}" for letter, owner in zip(letters, owners.values()))
    drawn = ("draws ", listed(each)) if all(letters) else ("makes a draw for each of ", listed(owners.values()))
    sentences: list[Inline] = [("Nature ", drawn, ", and they see only their own.")]
    if hidden := [draw for draw in draws if not seers[draw]]:
        sentences.append(("No one sees ", joined((_draw_name(game.shape, draw) for draw in hidden), ", nor "), "."))
    return sentences, {*owners, *hidden}


def _names(game: FiniteGame, view: View, sources: tuple[Source, ...], settled: set[Source]) -> Iterator[Inline]:
    """For the sources that a player sees, or does not see, less those that have been told."""
    tree, draws = game.shape, {source for source in (*view.seen, *view.unseen) if not source.is_player}
    if draws and draws <= set(sources) and not settled and not all(_letter(tree, draw) for draw in draws):
        yield "nature's moves" if len(draws) > 1 else "nature's move"
    else:
        yield from (_draw_name(tree, source) for source in sources if source in draws - settled)
    for source in (source for source in sources if source.is_player):
        yield f"{game.players[source.number]}'s {'moves' if source in view.repeated else 'move'}"


def _past(tree: Tree, position: int) -> dict[Source, tuple[str, ...]]:
    """The labels on the way to a node, by who chose them."""
    past: dict[Source, tuple[str, ...]] = {}
    for above, branch in tree.path(position):
        node = tree.nodes[above]
        source = Source(True, node.at.player) if isinstance(node, Decision) else Source(False, len(tree.draws[above]))
        past[source] = (*past.get(source, ()), tree.branches(above)[branch])
    return past


def _chances(tree: Tree, draw: Source) -> list[Chance]:
    nodes = zip(tree.nodes, tree.draws)
    return [node for node, before in nodes if isinstance(node, Chance) and len(before) == draw.number]


def _letter(tree: Tree, draw: Source) -> str:
    """The name of a draw of numbers, by which the working will call them. Words need none."""
    first, *others = chances = _chances(tree, draw)
    are_numbers = not any(label[:1].isalpha() for node in chances for label in node.labels)
    return first.name if are_numbers and all(node.name == first.name for node in others) else ""


def _draw_name(tree: Tree, draw: Source) -> Inline:
    """By its letter, or by what it can yield, if that is a few words which no other draw yields."""
    if letter := _letter(tree, draw):
        return f"nature's draw of {letter}"
    own = dict.fromkeys(label for node in _chances(tree, draw) for label in node.labels)
    is_clear = not any(label in own for draws in set(tree.draws) for i, label in enumerate(draws) if i != draw.number)
    if is_clear and len(own) <= MOST_DRAWS_NAMED:
        return ("whether nature draws ", actions(own, "or"))
    return f"nature's {ORDINALS[draw.number]} draw" if ORDINALS[draw.number :] else f"nature's draw {draw.number + 1}"


def _views_in_words(viewers: dict[tuple[tuple[Inline, ...], ...], list[str]]) -> Iterator[Inline]:
    """From the players who have each pair of things seen and things not seen."""
    blind = {unseen: names for (seen, unseen), names in viewers.items() if not seen}
    for (seen, unseen), names in viewers.items():
        if seen:
            but: Inline = (", but not ", joined(unseen, ", nor ")) if unseen else ""
            if not unseen and (others := blind.pop(seen, [])):
                but = (", but ", listed(others), " do not" if others[1:] else " does not")
            yield (listed(names), " see " if names[1:] else " sees ", listed(seen), but, ".")
    for unseen, names in blind.items():
        yield (listed(names), " do not see " if names[1:] else " does not see ", joined(unseen, ", nor "), ".")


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
    if any(draws[1:] for cell in cells.values() for draws in cell):
        known = (
            (
                "Type ",
                action(at.name),
                " knows only" if cell[1:] else " knows",
                " that nature drew ",
                _any_of(cell),
                ".",
            )
            for at, cell in cells.items()
        )
        return joined([f"{name} has {counted(len(cells), 'type')}.", *known], " ")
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

"""What leads to a move: the range of the numbers picked before it, and the other events by name."""

from collections.abc import Iterable

from symgame.algebra import Region, intersection, simplify, union
from symgame.calculus.distributions import supports
from symgame.model.continuous.rules import Choice, ContinuousGame, Pick, nodes_from
from symgame.solve.continuous.induction import History


def ranges(game: ContinuousGame, choices: Iterable[Choice]) -> Region:
    """The domain, with the supports of the draws and the intervals of these picks."""
    picks = [node for node in nodes_from(game.root) if isinstance(node, Pick)]
    own = (union(pick.regions[0] for pick in picks if pick.choice == choice) for choice in choices if not choice.labels)
    return simplify(intersection([game.domain, supports(game.draws), *own]))


def events(history: History, choice: Choice, against: Iterable[tuple[Choice, str]] = ()) -> str:
    """Such as "with k = h, after q1 and enter"; empty at the start of a game."""
    kinds = dict.fromkeys((*history.types, *choice.types))
    past = [*((pick, pick.variable.name) for pick in history.picks), *history.moves]
    parts = {
        "with": [f"{kind.name} = {kind.label}" if kind.name else kind.label for kind in kinds],
        "after": [name for _, name in sorted(past)],
        "against": [label for _, label in against],
    }
    return ", ".join(f"{word} {' and '.join(names)}" for word, names in parts.items() if names)

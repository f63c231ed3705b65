"""A game from one array of payoffs for each player."""

import itertools
import numbers
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from flint import fmpq

from symgame.algebra import Formula, Region
from symgame.api.game import Game
from symgame.api.values import Symbols, as_text, exact_number
from symgame.diagnostics import mistake
from symgame.elaborate import Source
from symgame.model.finite import tree as model
from symgame.syntax.spelling import quote, spell_label, spell_word
from symgame.verbs.loading import Built

# What SymPy may know of a symbol, strongest first, and what that says in a game.
RANGES = {
    "zero": "== 0",
    "positive": "> 0",
    "negative": "< 0",
    "nonnegative": ">= 0",
    "nonpositive": "<= 0",
    "nonzero": "!= 0",
}
UNSAYABLE = ("even", "odd", "prime", "composite", "irrational", "noninteger", "imaginary", "infinite")


def from_arrays(
    *arrays: Any, players: Sequence[str] | None = None, actions: Sequence[Sequence[str]] | None = None, title: str = ""
) -> Game:
    """The game in which all move at once, and `arrays[n][i][j]...` is what player n gets.

    An array is nested lists, a NumPy array or a SymPy matrix. One matrix alone makes a zero-sum game,
    and one table whose cells are tuples of payoffs is read as it would be in a book. The arrays may come in a list.
    A float is the decimal that it prints as. SymPy symbols become parameters, with their assumptions.
    """
    if not arrays:
        raise mistake("from_arrays needs an array for each player")
    shapes, entries = zip(*map(_flattened, arrays))
    if len(arrays) == 1 and len(shapes[0]) > 2:
        shapes, entries = _by_player(arrays[0], shapes[0], entries[0])
    shape, zero_sum = shapes[0], len(shapes) == 1 and len(shapes[0]) == 2
    if len(set(shapes)) > 1 or not (zero_sum or len(shape) == len(shapes)):
        sizes = " and ".join(" × ".join(map(str, each)) or "a lone number" for each in shapes)
        raise mistake(f"the arrays are {sizes}", hint="give each player an array of one shape, with an axis for each")
    defaults = ("Row", "Column") if len(shape) == 2 else tuple(f"P{n + 1}" for n in range(len(shape)))
    names = _names(defaults if players is None else players, len(shape), "players")
    if actions is None:
        actions = [
            [f"{'RC'[n] if len(shape) == 2 else 'a'}{i + 1}" for i in range(size)] for n, size in enumerate(shape)
        ]
    if len(actions) != len(shape):
        raise mistake(f"actions needs {len(shape)} lists, one for each player")
    labels = [_names(own, size, f"actions of {name}") for name, own, size in zip(names, actions, shape)]
    kinds = {type(entry) for array in entries for entry in array}
    if not all(issubclass(kind, numbers.Real | Decimal) for kind in kinds):
        return _symbolic(entries, names, labels, title, zero_sum)
    # Each distinct cell is made once. Its types count, since a float may equal a number that prints otherwise.
    keys = list(zip(*entries, *(map(type, array) for array in entries)))
    made = {key: tuple(map(_plain_formula, key[: len(entries)])) for key in set(keys)}
    if zero_sum:
        made = {key: (payoff, -payoff) for key, (payoff,) in made.items()}
    cells = map(made.__getitem__, keys)
    tree = model.table_tree([model.InformationSet(n, 0, "start", own) for n, own in enumerate(labels)], cells)
    return Game(
        Built(model.FiniteGame(names, pieces=(model.Piece(Region.EVERYWHERE, tree),), title=title, zero_sum=zero_sum))
    )


def _by_player(array: Any, shape: tuple[int, ...], entries: list[Any]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """Splits one array along the axis that runs over the players, which is its first or its last."""
    count, size = len(shape) - 1, len(entries) // shape[0]
    stacked = (shape[1:],) * shape[0], tuple(entries[n : n + size] for n in range(0, len(entries), size))
    cells = (shape[:-1],) * count, tuple(entries[n::count] for n in range(count))
    nesting = [array]
    while isinstance(nesting[-1], list | tuple):
        nesting.append(nesting[-1][0])
    tuples = [isinstance(level, tuple) for level in nesting[:-1]]
    lists_arrays = len(nesting) == 2 or (tuples[:1] == [True] and not any(tuples[1:]))
    if shape[-1] != count or (lists_arrays and shape[0] in (1, count)):
        return stacked
    has_tuples_for_cells = len(tuples) == len(shape) and tuples[-1] and not tuples[-2]
    if shape[0] != count or has_tuples_for_cells or stacked == cells:
        return cells
    raise mistake(
        "this could be an array for each player, or one table with every player's payoff in each cell",
        hint="pass the arrays one by one, as in from_arrays(A, B) or from_arrays(*arrays), "
        "or make each cell a tuple, as in [[(3, 3), (0, 5)], [(5, 0), (1, 1)]]",
    )


def _plain_formula(entry: Any) -> Formula:
    return Formula(fmpq(entry) if type(entry) is int else exact_number(entry))


def _flattened(array: Any) -> tuple[tuple[int, ...], list[Any]]:
    """The shape, and the entries with the last index changing fastest."""
    shape: list[int] = []
    level = [array]
    while True:
        rows = [_items(part) for part in level] if _items(level[0]) is not None else []
        if not rows and not any(issubclass(kind, list | tuple) for kind in set(map(type, level))):
            return tuple(shape), level
        if not rows or not rows[0] or any(row is None or len(row) != len(rows[0]) for row in rows):
            raise mistake("an array is empty, or its rows differ in length")
        shape.append(len(rows[0]))
        level = [entry for row in rows for entry in row or ()]


def _items(part: Any) -> Sequence[Any] | None:
    """None for an entry."""
    if isinstance(part, list | tuple):
        return part
    if not getattr(part, "shape", ()):
        return None
    # As Python's floats, NumPy's shorter ones would print with digits that the user never typed.
    is_short = getattr(getattr(part, "dtype", None), "name", "") in ("float16", "float32")
    items: Sequence[Any] = list(part) if is_short else part.tolist()
    return items


def _names(names: Sequence[str], count: int, what: str) -> tuple[str, ...]:
    found = tuple(" ".join(str(name).split()) for name in names)
    if len(found) != count or len(set(found) - {""}) != count:
        raise mistake(f"{count} different names are needed for the {what}", hint=f"these are {', '.join(found)}")
    return found


def _symbolic(
    entries: Sequence[list[Any]], names: Sequence[str], labels: Sequence[Sequence[str]], title: str, zero_sum: bool
) -> Game:
    """By way of .game text, so that the game can be set, narrowed and saved like any other."""
    for entry in itertools.chain(*entries):
        if isinstance(entry, str):
            raise mistake(f"the payoff {entry!r} is text", hint="use a Fraction or a SymPy formula, or symgame.parse")
    cells = [", ".join(map(as_text, cell)) for cell in zip(*entries)]
    found = {symbol for entry in itertools.chain(*entries) for symbol in getattr(entry, "free_symbols", ())}
    symbols = {symbol.name: symbol for symbol in sorted(found, key=str)}
    if len(symbols) < len(found):
        twice = next(symbol.name for symbol in found if symbols[symbol.name] != symbol)
        raise mistake(f"two different symbols are named {twice}", hint="make it once, with its assumptions")
    players = [spell_word(name) for name in names]
    lines = [
        *([f"game {quote(title)}"] if title else []),
        f"players {', '.join(players)}",
        *(["zero-sum"] if zero_sum else []),
        *map(_declaration, symbols.values()),
        "",
        *_rules(players, [[spell_label(label) for label in own] for own in labels], iter(cells)),
    ]
    return Game(Source.read("\n".join(lines) + "\n", "from_arrays"), Symbols(symbols))


def _declaration(symbol: Any) -> str:
    for word in UNSAYABLE:
        if getattr(symbol, f"is_{word}", False) and not symbol.is_zero:
            raise mistake(f"{symbol} is {word}, which a game's domain cannot say", hint="leave that assumption out")
    known = {word: getattr(symbol, f"is_{word}") or getattr(symbol, f"is_extended_{word}", None) for word in RANGES}
    known["nonzero"] = symbol.is_zero is False
    bound = next((f" {text}" for word, text in RANGES.items() if known[word]), "")
    return f"{'integer ' if symbol.is_integer else ''}param {symbol.name}{bound}"


def _rules(players: Sequence[str], labels: Sequence[Sequence[str]], cells: Iterator[str]) -> Iterator[str]:
    """A table for the last two players, inside unseen moves of the others."""
    if len(players) == 2:
        yield f"table {players[0]}, {players[1]}:"
        yield "    | " + " | ".join(labels[1])
        yield from (f"    {row} | " + " | ".join(itertools.islice(cells, len(labels[1]))) for row in labels[0])
        return
    yield f"{players[0]} moves secretly:"
    for label in labels[0]:
        if len(players) == 1:
            yield f"    {label}: {next(cells)}"
        else:
            yield f"    {label}:"
            yield from (" " * 8 + line for line in _rules(players[1:], labels[1:], cells))

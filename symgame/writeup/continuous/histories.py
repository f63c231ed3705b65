"""Words for a history and for play, such as "after enter" and "x = a/2, out"."""

from collections.abc import Iterable, Sequence

from symgame.algebra import Formula, Region
from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import Choice, Type
from symgame.render.document import Inline, Math, joined, listed
from symgame.solve.continuous.induction import History
from symgame.writeup.continuous.actions import action, drawn_as
from symgame.writeup.narration import names


def value_words(choice: Choice, value: Formula, given: Region) -> Inline:
    """A label as text, or a formula."""
    made = action(choice, value, given)
    return made.text if isinstance(made, n.Label) else Math(made)


def play_words(play: Iterable[tuple[Choice, Formula]], given: Region) -> Inline:
    def words(choice: Choice, value: Formula) -> Inline:
        if isinstance(made := action(choice, value, given), n.Label):
            return names.action(made.text)
        return Math(n.relation(n.Letter(choice.variable.name), "=", made))

    return listed(words(*each) for each in play)


def type_words(kind: Type) -> Inline:
    return Math(drawn_as(kind)) if kind.name else kind.label


def history_words(history: History) -> Inline:
    """The draws and labels that lead to a subgame; empty if there are none."""
    events, untold = [], list(history.types)
    for turn in _turns(history.moves):  # a draw comes before the first move that knows of it
        known = [kind for kind in untold if any(kind in choice.types for choice, _ in turn)]
        untold = [kind for kind in untold if kind not in known]
        events += [*map(type_words, known), _together(turn)]
    return joined([*events, *map(type_words, untold)], ", then ")


def last_moves(moves: Sequence[tuple[Choice, str]]) -> list[Inline]:
    """The latest label, or the latest that were chosen at once; nothing if there are none."""
    return [_together(turn) for turn in _turns(moves)[-1:]]


def _turns(moves: Sequence[tuple[Choice, str]]) -> list[list[tuple[Choice, str]]]:
    turns: list[list[tuple[Choice, str]]] = []
    for choice, label in moves:
        if turns and all(_are_at_once(earlier, choice) for earlier, _ in turns[-1]):
            turns[-1].append((choice, label))
        else:
            turns.append([(choice, label)])
    return turns


def _are_at_once(earlier: Choice, choice: Choice) -> bool:
    """A number that was picked between them, and seen, sets them apart."""
    return earlier.player != choice.player and not any(seen >= earlier.variable for seen in choice.seen - earlier.seen)


def _together(turn: Sequence[tuple[Choice, str]]) -> Inline:
    labels = joined(names.action(label) for _, label in turn)
    return ("(", labels, ")") if turn[1:] else labels


def history_labels(history: History) -> list[str]:
    return [*(kind.label for kind in history.types), *(label for _, label in history.moves)]

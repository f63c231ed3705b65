"""Movers, types, information sets, actions and counts, as they stand in a sentence."""

import re
from collections.abc import Collection, Iterable, Sequence

from symgame.render.document import Emphasis, Inline, joined, listed
from symgame.working.steps import Mover

DRAWN_VALUE = re.compile(r"\w+ = [^,]+")  # the name of a set at which a player knows just a number
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def who(mover: Mover) -> str:
    return f"{mover.player} ({mover.knowing})" if mover.knowing else mover.player


def type_and_rest(name: str, types: Collection[str]) -> tuple[str, str]:
    first, _, rest = name.partition(", ")
    return (first, rest) if first in types else ("", name)


def are_number_words(labels: Iterable[str]) -> bool:
    return all(label.lower() in NUMBER_WORDS for label in labels)


def if_of_type(kinds: Sequence[str]) -> str:
    """What goes before these labels in a condition: if strong, but if of type two."""
    return "if of type " if are_number_words(kinds) else "if "


def type_name(kind: str, owner: str = "") -> Inline:
    """Such as: the strong type, or Ann's strong type. A label that is no adjective comes last, as in: type a."""
    if len(kind) > 1 and " or " not in kind and not are_number_words([kind]):
        return (f"{owner}'s " if owner else "the ", action(kind), " type")
    return (f"{owner}'s type " if owner else "type ", f"“{kind}”" if " or " in kind else action(kind))


def place(name: str, types: Collection[str] = ()) -> Inline:
    """An information set, as it follows a verb: if tough, after check, when holding Q, at “left”."""
    kind, name = type_and_rest(name, types)
    if kind:
        return ((place(name), " ") if name else "", if_of_type([kind]), action(kind))
    if DRAWN_VALUE.fullmatch(name):
        return ("if ", name)
    value, _, since = name.partition(", ")
    if DRAWN_VALUE.fullmatch(value) and since.startswith("after "):
        return (place(since), " if ", value)
    if told := re.fullmatch(r"(shown|given|in state) ([^,]+)(?:, (.+))?", name):
        lead, word, since = told.groups()
        return ("when shown " if lead == "shown" else f"{lead} ", action(word), (" ", place(since)) if since else "")
    lead, _, rest = name.partition(" ")
    if lead == "after" and rest:
        moves = [action(move) for move in ([rest] if "(" in rest else rest.split(", "))]
        return ("after (", joined(moves), ")") if moves[1:] else ("after ", moves[0])
    if lead in ("holding", "dealt") and rest:
        held, _, since = name.partition(", after ")
        return ("when ", held, " ", place(f"after {since}")) if since and "shown " not in since else ("when ", name)
    return "at the start" if name == "start" else ("at ", f"“{name}”")


def action(label: str) -> Inline:
    """A label that looks like a number is quoted, so that it cannot be taken for a payoff."""
    return Emphasis(label) if label.startswith("(") or any(character.isalpha() for character in label) else f"“{label}”"


def profile(labels: Sequence[str]) -> Inline:
    """In brackets, numbers need no quotes."""
    return ("(", joined(map(Emphasis, labels)), ")") if labels[1:] else joined(map(action, labels))


def actions(labels: Iterable[str], conjunction: str = "and") -> Inline:
    return listed(map(action, labels), conjunction)


def counted(count: int, noun: str, plural: str = "") -> str:
    words = ("no", *NUMBER_WORDS[1:])
    number = (
        words[count] if count < len(words) else f"{count:,}" if count < 10**12 else f"about 2^{count.bit_length() - 1}"
    )
    return f"{number} {noun if count == 1 else plural or noun + 's'}"

"""Reads the profile that is typed after `check`, for a game with intervals.

q1=a/3 "q2=max(0, a - q1)"    a formula for each pick, by its name
y_h=0 y_l=a/2                 or by the letter that answers give it for one type or one round
"Bob=accept if x < 1 else reject"    a player's name stands for their next move that has no formula yet
a/3 a/3                       with no names, in the order of the players
"""

import re
from collections.abc import Mapping, Sequence

from symgame.algebra import Formula
from symgame.diagnostics import mistake
from symgame.elaborate.continuous.strategies import read_rule
from symgame.model.continuous.profiles import Profile
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.continuous.signalling import signalling
from symgame.solve.answers import Concept
from symgame.verbs.arguments import suggestion

NAMED = re.compile(r'\s*"?([^=<>!()"]+?)"?\s*=(?!=)\s*(.*?)\s*', re.DOTALL)


def read_profile(
    words: Sequence[str], game: ContinuousGame, letters: Mapping[str, Formula], concept: Concept
) -> Profile:
    """In a signalling game, a reply's rule has one letter for the signal, whichever type sent it."""
    statements: dict[object, list[Choice]] = {}
    for choice in game.choices:
        statements.setdefault((choice.player, choice.name, choice.place), []).append(choice)
    groups = list(statements.values())
    texts: dict[Choice, str] = {}
    if len(words) == len(groups) and not any(map(NAMED.fullmatch, words)):
        in_order = sorted(groups, key=lambda group: group[0].player)
        texts = {choice: word.strip() for group, word in zip(in_order, words) for choice in group}
    else:
        for name, text in _named(words, game):
            texts |= dict.fromkeys(_choices(name, game, groups, texts), text)
    for choice in (choice for choice in game.choices if choice not in texts):
        name = choice.variable.name if any(c.name == choice.name for c in texts) else choice.name
        raise mistake(f"{name} has no formula", hint=f"give one for each move, as in {_sample(game)}")
    seen = parts.shared if concept.has_beliefs and (parts := signalling(game)) else game
    return {choice: read_rule(texts[choice], choice, seen, letters) for choice in seen.choices}


def _sample(game: ContinuousGame) -> str:
    words = {choice.name: f"{choice.name}={choice.labels[0] if choice.labels else '…'}" for choice in game.choices}
    return " ".join(f'"{word}"' if " " in word else word for word in words.values())


def _named(words: Sequence[str], game: ContinuousGame) -> list[tuple[str, str]]:
    """A formula with spaces is one word, with or without its quotes."""
    found: list[tuple[str, str]] = []
    for word in words:
        if named := NAMED.fullmatch(word):
            found.append((named[1], named[2]))
        elif found:
            found[-1] = found[-1][0], f"{found[-1][1]} {word}".strip()
        else:
            raise mistake(f"“{word}” is not of the form PICK=FORMULA", hint=f"such as {_sample(game)}")
    return found


def _choices(name: str, game: ContinuousGame, groups: list[list[Choice]], taken: Mapping[Choice, str]) -> list[Choice]:
    if name in game.players:
        own = [group for group in groups if game.players[group[0].player] == name]
        if not own:
            raise mistake(f"{name} never moves", hint=f"leave {name} out")
        found = next((group for group in own if group[0] not in taken), own[0])
    elif not (found := [choice for choice in game.choices if name in (choice.name, choice.variable.name)]):
        names = list(dict.fromkeys(choice.name for choice in game.choices))
        is_parameter = any(name == parameter.name for parameter in game.parameters)
        hint = f"to give it a value, write --set {name}=…" if is_parameter else suggestion(name, names)
        raise mistake(f"there is no pick “{name}”", hint=hint or f"the picks are {', '.join(names)}")
    if any(choice in taken for choice in found):
        raise mistake(f"{name} is given two formulas")
    return found

"""The names of measures, and signs that may turn on a condition, in words and in JSON."""

from collections.abc import Iterable, Mapping

from symgame.algebra import Region, Signs
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.calculus.trends import SignCases
from symgame.model.game import Game
from symgame.model.measures import Measure, Role
from symgame.render.document import Inline, Math, joined, listed
from symgame.writeup.json import Json
from symgame.writeup.narration.names import action
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math, written

SIGN_NAMES = {Signs.GT: "positive", Signs.LT: "negative", Signs.EQ: "zero"}


def label(measure: Measure, game: Game) -> Inline:
    match measure.role:
        case Role.ACTION:
            return Math(n.Letter(measure.name))
        case Role.CHANCE:
            return (f"{measure.mover}: chance of ", action(measure.name))
        case Role.PAYOFF:
            return f"{'cost' if game.costs else 'payoff'} of {measure.name}"
    return measure.name


def play_words(measures: Iterable[Measure], given: Region) -> Inline:
    """Such as: Row plays Hawk and q = a/2."""
    words: list[Inline] = []
    for role, name, value, mover in measures:
        if role is Role.ACTION and written(value, given) != n.Letter(name):
            words.append(Math(n.relation(n.Letter(name), "=", written(value, given))))
        elif role is Role.CHANCE:
            words.append((f"{mover} plays ", action(name), "" if value == 1 else (" with chance ", math(value, given))))
    return listed(words)


def sign_words(cases: SignCases, words: Mapping[Signs, str], given: Region) -> Inline:
    """Such as: + if a > 2c; − if a < 2c; else 0. One case needs no condition, since they cover everything."""
    strict = [signs for signs in cases if signs is not Signs.EQ]
    if len(strict) == 1 and Signs.EQ in cases:
        return (f"{words[strict[0]]}; {words[Signs.EQ]} if ", math(cases[Signs.EQ], given))
    *first, last = cases
    return (
        joined([*((words[s], " if ", math(cases[s], given)) for s in first), f"else {words[last]}"], "; ")
        if first
        else words[last]
    )


def signs_json(cases: SignCases, keys: Mapping[Signs, str], given: Region) -> Json:
    return {key: python(condition(cases.get(signs, Region.NOWHERE), given)) for signs, key in keys.items()}


def measure_json(measure: Measure, given: Region) -> Json:
    mover = {"mover": measure.mover} if measure.mover else {}
    return {"role": measure.role.value, "name": measure.name, **mover, "value": python(written(measure.value, given))}


def verdicts_by_sign(groups: dict[Signs, list[Inline]], words: dict[Signs, str]) -> Inline:
    """Such as: A and B are better off, while C is worse off."""
    *rest, last = ((listed(names), " are " if names[1:] else " is ", words[sign]) for sign, names in groups.items())
    return (joined(rest), ", while ", last) if rest else last

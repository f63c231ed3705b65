"""Letters for unknown probabilities and beliefs. Within one document, a letter stands for one of them only."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from symgame.algebra import Formula, Variable, unknown
from symgame.algebra.writing.spelling import typeset
from symgame.model.family import Family
from symgame.model.finite.tree import FiniteGame, InformationSet, Tree

PROBABILITIES, BELIEFS = "xyzwuvst", "μνρσ"


class Meaning(NamedTuple):
    """The probability of one action at a set or, in the alphabet of beliefs, of one of its nodes."""

    at: InformationSet
    choice: int
    alphabet: str = PROBABILITIES


# The letters that a document has used so far. One that is its own key is taken, and has no single meaning.
Glossary: TypeAlias = dict[Meaning | str, str]


def letters_of(
    meanings: Sequence[Meaning], glossary: Glossary, game: FiniteGame, taken: Iterable[str] = ()
) -> list[str]:
    """The glossary gains a letter for those that it lacks: x for one, and x_1, x_2, … for several."""
    if new := [meaning for meaning in meanings if meaning not in glossary]:
        words = (word for at in game.shape.members for word in re.findall(r"\w+", at.name))
        # A parameter that has been given a value is still in the story.
        given = (typeset(letter).split()[0] for meaning in game.words.meanings for letter in meaning.letters)
        names = (*taken, *glossary.values(), *game.players, *map(str, game.parameters), *given, *words)
        own = game.words.letters if new[0].alphabet == PROBABILITIES else ()
        stems = {stem for name in names for stem in (name, name.split("_")[0], name.rpartition("_")[0])}
        stem = next(name for name in itertools.chain(own, _spellings(new[0].alphabet)) if name not in stems)
        glossary |= {meaning: f"{stem}_{i}" if len(new) > 1 else stem for i, meaning in enumerate(new, 1)}
    return [glossary[meaning] for meaning in meanings]


def _spellings(alphabet: str) -> Iterator[str]:
    yield from alphabet
    yield from (f"{letter}{number}" for number in itertools.count(1) for letter in alphabet)


def _meanings(family: Family) -> dict[Variable, Meaning]:
    """For each free variable, the first probability or belief that it is."""
    first: dict[Formula, Meaning] = {}
    for part, alphabet in ((family.play, PROBABILITIES), (family.beliefs, BELIEFS)):
        for at in sorted(part):
            for choice, odds in enumerate(part[at]):
                first.setdefault(odds, Meaning(at, choice, alphabet))
    return {variable: first[Formula(variable)] for variable in family.free if Formula(variable) in first}


def glossary_of(families: Iterable[Family]) -> Glossary:
    """What the letters of a table of equilibria stand for. Its rows may use one letter in different ways."""
    uses: dict[str, set[Meaning]] = {}
    for family in families:
        for variable, meaning in _meanings(family).items():
            uses.setdefault(variable.name, set()).add(meaning)
    glossary: Glossary = {}
    for name, (meaning, *others) in uses.items():
        glossary[name if others or meaning in glossary else meaning] = name
    return glossary


def by_chances_of_going_on(family: Family, tree: Tree, glossary: Glossary) -> Family:
    """A letter for the chance of ending the game is turned round, where the glossary has that of the other action."""
    going_on = {at: tree.ending_last(at)[0] for at, mix in family.play.items() if len(mix) == 2}
    ending = {family.play[at][1 - action] for at, action in going_on.items() if Meaning(at, action) in glossary}
    values = {letter: 1 - Formula(letter) for letter in family.free if Formula(letter) in ending}
    return (
        replace(family.substitute(values), free=family.free, when=family.when.substitute(values)) if values else family
    )


def relettered(families: Iterable[Family], glossary: Glossary, game: FiniteGame) -> tuple[Family, ...]:
    """The families in the glossary's letters. A free variable that is not in it keeps its name, if that is unused."""
    return tuple(_relettered(family, glossary, game) for family in families)


def _relettered(family: Family, glossary: Glossary, game: FiniteGame) -> Family:
    renamed = {}
    for variable, meaning in _meanings(family).items():
        if variable.name not in glossary.values():
            glossary.setdefault(meaning, variable.name)
        (name,) = letters_of([meaning], glossary, game, map(str, family.free))
        if name != variable.name:
            renamed[variable] = unknown(name, variable.position)
    if not renamed:
        return family
    values = {old: Formula(new) for old, new in renamed.items()}
    free = tuple(renamed.get(variable, variable) for variable in family.free)
    return replace(family.substitute(values), free=free, when=family.when.substitute(values))

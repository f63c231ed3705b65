"""A game's text as something that can be set, narrowed, built and saved, whatever its format."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import NoReturn, TypeAlias

from symgame.algebra import Formula, Region, Variable
from symgame.diagnostics import mistake
from symgame.elaborate import Source
from symgame.model.game import Game
from symgame.model.words import Words
from symgame.syntax.numbers import numerals_in
from symgame.verbs.files import Text
from symgame.verbs.table_of_verbs import Call


@dataclass(frozen=True, eq=False)
class Built:
    """A game with no rules to run, such as one from Gambit or from arrays of numbers. It has no parameters."""

    game: Game
    name: str = ""
    parameters: tuple[Variable, ...] = ()
    domain: Region = Region.EVERYWHERE

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def words(self) -> Words:
        return self.game.words

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.players

    def build(self) -> Game:
        return self.game

    def written(self) -> str:
        text: str = self.game.form.module("formats", "game_text").write_game(self.game)
        return text

    def set(self, text: str) -> NoReturn:
        raise mistake(f"this game has no parameter for “{text}”", hint="convert it to .game, and put letters in")

    assume = unset = set

    def formula(self, text: str, letters: Sequence[Variable] = ()) -> Formula:
        return arithmetic().formula(text, letters)


Loaded: TypeAlias = Source | Built


def arithmetic() -> Source:
    """A game that is there only to read formulas with no letters."""
    return Source.read("players A\npayoff 0\n")


def loaded(text: Text) -> Loaded:
    ending = PurePath(text.name).suffix.lower()
    if ending == ".gbt" or text.content.lstrip().startswith("<"):
        from symgame.formats.foreign import xml_refusal

        raise xml_refusal(*text)
    if ending not in (".nfg", ".efg"):
        return Source.read(*text)
    from symgame.formats import read_efg, read_nfg

    game = (read_nfg if ending == ".nfg" else read_efg)(*text)
    return Built(
        replace(game, words=replace(game.words, numerals=numerals_in(text.content.replace('\\"', "")))), text.name
    )


def with_settings(source: Loaded, call: Call) -> tuple[Loaded, Call]:
    """The call's other games get them too."""
    games = [source, *(loaded(other) if isinstance(other, Text) else other for other in call.others)]
    for method, texts in (("set", call.set), ("assume", call.assume)):
        for text in texts:
            games = _edited(games, method, text)
    return games[0], replace(call, others=tuple(games[1:]))


def _edited(games: list[Loaded], method: str, text: str) -> list[Loaded]:
    """Each part of the text goes to the games that have its letters. If none has them, the first says so."""
    for part in re.split(r",(?=\s*\w+\s*=)", text) if method == "set" and games[1:] else [text]:
        words, names = set(re.findall(r"\w+", part)), [{p.name for p in game.parameters} for game in games]
        takers = [words & set.union(*names) <= own for own in names]
        takers[0] = takers[0] or not any(takers)
        games = [getattr(game, method)(part) if takes else game for game, takes in zip(games, takers)]
    return games

"""Reads one command of a document. Its games must be in that document, in its folder or among the examples."""

import os
from dataclasses import replace
from pathlib import Path

from symgame.diagnostics import mistake
from symgame.verbs.arguments import read_call, split_words, suggestion, with_profile
from symgame.verbs.files import Text, example_names, example_text, read_text
from symgame.verbs.table_of_verbs import VERBS, Call
from symgame.verbs.weave.manuscript import Command

WOVEN_VERBS = tuple(name for name in VERBS if name != "convert")
GAME_ENDINGS = (".game", ".nfg", ".efg")
REFUSED = {
    "output": ("-o", "its output takes the place of the command"),
    "json": ("--json", "leave it out"),
    "beamer": ("--beamer", "put the command in a frame of your own"),
}


def read_command(command: Command, folder: Path) -> tuple[Text, Call]:
    words = split_words(command.text)
    name, *words = (words[1:] if words[:1] == ["symgame"] else words) or [""]
    if name not in WOVEN_VERBS:
        hint = suggestion(name, WOVEN_VERBS) or f"use one of {', '.join(WOVEN_VERBS)}"
        raise mistake(f"“{name}” is no verb that a document can run" if name else "the verb is missing", hint=hint)
    call, words = read_call(VERBS[name], f"symgame {name} FILE", words)
    for option, (flag, hint) in REFUSED.items():
        if getattr(call, option) not in (None, False):
            raise mistake(f"a command in a document takes no {flag}", hint=hint)
    if command.games and not _starts_with_game(name, words):
        game = command.games[-1]
    elif words:
        game = _game(words.pop(0), command, folder)
    else:
        raise mistake(f"{name} needs a game", hint="name its file, or an example")
    call = with_profile(call, words)
    if not call.names_games:
        return game, call
    if name == "compare" and len(words) != 1:
        raise mistake("compare needs one other game", hint="name its file, or an example")
    return game, replace(call, others=tuple(_game(word, command, folder) for word in words))


def _starts_with_game(verb: str, words: list[str]) -> bool:
    """Rather than with a player or a strategy of the game above."""
    if verb == "compare":
        return len(words) > 1
    if words and VERBS[verb].operands and verb != "notes":
        return words[0].lower().endswith(GAME_ENDINGS) or words[0] in example_names()
    return bool(words)


def _game(name: str, command: Command, folder: Path) -> Text:
    """A block comes before a file of its name, and a file before an example."""
    if block := next((game for game in reversed(command.games) if game.name == name), None):
        return block
    if not name.isprintable():
        raise mistake(f"“{name}” is no name of a file")
    path = Path(os.path.realpath(folder / name))
    if name.startswith("~") or not path.is_relative_to(os.path.realpath(folder)):
        raise mistake(f"{name} lies outside the document's folder", hint="copy the game into that folder")
    if os.path.isfile(path):
        return read_text(os.path.join(folder, name) if folder != Path() or name == "-" else name)
    if name in example_names():
        return example_text(name)
    beside = [file.name for file in folder.glob("*.*") if file.suffix in GAME_ENDINGS]
    hint = suggestion(name, [*(game.name for game in command.games), *beside, *example_names()])
    raise mistake(f"there is no file or example “{name}”", hint=hint or "paths start at the document's folder")

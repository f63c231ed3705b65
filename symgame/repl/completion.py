"""Completes verbs, options, files, examples, players, actions and parameters."""

import re
from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from symgame.repl.entries import NAMES, is_command
from symgame.repl.session import Session
from symgame.repl.state import Facts
from symgame.syntax.keywords import KEYWORDS
from symgame.verbs.arguments import flags_of
from symgame.verbs.files import example_names
from symgame.verbs.table_of_verbs import CONCEPT, SHARED, VERBS

NO_FACTS = Facts("", "", {}, (), ())


class Completions(Completer):
    def __init__(self, session: Session) -> None:
        self.session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.current_line_before_cursor
        *earlier, word = re.split(r"\s+", line.lstrip())
        facts = self.session.state.facts if self.session.state else NO_FACTS
        if earlier[:1] in (["load"], ["save"], ["weave"]) or earlier[-1:] in (["-o"], ["--output"]):
            yield from PathCompleter(expanduser=True).get_completions(Document(word), complete_event)
            yield from _matching(word, example_names() if earlier[0] == "load" else ())
        elif earlier and is_command(line):
            yield from _after_command(earlier, word, facts)
        elif document.cursor_position_row:
            yield from _matching(_last_name(word), [*KEYWORDS, *re.findall(r"[^\W\d]\w+", document.text)])
        else:
            yield from _matching(
                _last_name(word), [*(() if earlier else (*NAMES, "game", "players")), *facts.parameters]
            )


def _after_command(earlier: list[str], word: str, facts: Facts) -> Iterator[Completion]:
    name, previous = earlier[0], earlier[-1]
    if previous == "--concept":
        return _matching(word, CONCEPT.choices)
    if name == "set" or previous == "--set":
        return _matching(_last_name(word), [f"{parameter}=" for parameter in (*facts.parameters, *facts.settings)])
    if name == "assume" or previous in ("--assume", "--for"):
        return _matching(_last_name(word), facts.parameters)
    if name not in VERBS:
        return _matching(word, {"unset": facts.settings, "help": NAMES, "examples": example_names()}.get(name, ()))
    if word.startswith("-") or name == "notes" or not (VERBS[name].operands or previous == "--support"):
        return _matching(word, flags_of((*VERBS[name].options, *SHARED)))
    if name == "replies":
        return _matching(word, facts.actions)
    player, equals, rest = word.lstrip('"').partition("=")
    if equals:
        return _matching(re.split("[/,;]", rest)[-1], facts.actions.get(player, ()))
    return _matching(word, [f'"{player}"=' if " " in player else f"{player}=" for player in facts.actions])


def _last_name(word: str) -> str:
    return re.split(r"\W", word)[-1]


def _matching(start: str, words: Iterable[str]) -> Iterator[Completion]:
    return (Completion(word, -len(start)) for word in dict.fromkeys(words) if word.startswith(start) and word != start)

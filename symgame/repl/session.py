"""The commands of the prompt. Each either succeeds, or changes nothing."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from symgame.diagnostics import Diagnostic, GameError, mistake, past_limit
from symgame.render.screen import printable
from symgame.repl import editor
from symgame.repl.entries import ALIASES, COMMANDS, NAMES, Entry, entries, opens_game
from symgame.repl.help import help_text
from symgame.repl.state import State
from symgame.verbs import examples
from symgame.verbs.arguments import read_call, split_words, suggestion, with_profile
from symgame.verbs.files import FORCE_OR_RENAME, Draft, Text, example_names, path_of, read_text, real_ending, write_file
from symgame.verbs.running import Output, failure, job, progress, run_call, screen_of, show, time_limit
from symgame.verbs.table_of_verbs import VERBS
from symgame.verbs.weave import command_line as weave
from symgame.verbs.worker import OutOfTime, Worker


@dataclass
class Session:
    worker: Worker
    confirm: Callable[[str], bool]  # asks the user; a script answers no
    state: State | None = None
    earlier: list[State | None] = field(default_factory=list)
    status: int = 0  # the lowest that a line ended with, other than 0
    has_quit: bool = False
    has_unsaved: bool = False  # the game that was typed last is in no file, even if another has been loaded since
    typed: str = ""  # the game that was entered last, which further rules continue
    refused: str = ""  # a text with a mistake, for `edit` to take up again
    last_in_latex: Callable[[], Output] | None = None

    def enter(self, text: str) -> None:
        """Runs what was typed, pasted or piped, and prints the results."""
        for entry in entries(text):
            try:
                output = self._run(entry)
            except Exception as error:
                output = failure(error, as_json=not entry.is_game and "--json" in entry.text.split())
            self.status = min(filter(None, (self.status, show(output))), default=0)
            if self.has_quit:
                return

    def _run(self, entry: Entry) -> Output:
        if entry.is_game:
            opens = opens_game(entry.text)
            if not opens and not self.typed:
                raise mistake("this line belongs in a game", hint="start one with `players Ann, Bob`, or use `edit`")
            self.typed = entry.text if opens else self.typed + entry.text
            return self._take_text(self.typed)
        self.typed = ""
        name, rest = (*entry.text.split(maxsplit=1), "")[:2]
        name = ALIASES.get(name, name)
        if name == "symgame":
            raise mistake("this is symgame's own prompt", hint="load a game, then type just a verb, such as: solve")
        if name in NAMES and {"-h", "--help"} & set(rest.split()):
            return Output(help_text([name]))
        if name in VERBS:
            return self._verb(name, split_words(rest))
        if name in ("set", "unset", "assume"):
            return self._change(name, rest.partition("#")[0].strip().strip("\"'"))
        if name not in COMMANDS:
            return self._work_out(entry.text)
        words = split_words(rest)
        if words and not COMMANDS[name][0]:
            raise mistake(f"{name} has no use for “{words[0]}”", hint=f"type just: {name}")
        command: Callable[..., Output] = getattr(self, f"_{name}")
        return command(words) if COMMANDS[name][0] else command()

    def _in_worker(self, function: str, *arguments: object) -> Any:
        with progress() as on_tick:
            try:
                return self.worker.run(job(f"symgame.repl.jobs.{function}", *arguments), on_tick=on_tick)
            except OutOfTime:
                raise past_limit(f"the {time_limit(None)} came before there was an answer") from None

    def _current(self) -> State:
        if self.state is None:
            raise mistake("there is no game yet", hint="type one, or try: load gunfight")
        return self.state

    def _take(self, draft: Draft, path: Path | None, unsaved: bool) -> Output:
        """Makes this the current game, unless it has a mistake."""
        facts = self._in_worker("look_over", draft, screen_of(sys.stdout))
        self.earlier.append(self.state)
        self.state, self.refused = State(draft, facts, path, unsaved), ""
        return Output(facts.summary, facts.warnings)

    def _take_text(self, text: str) -> Output:
        self.refused = text
        output = self._take(Draft(Text(text, "")), None, unsaved=True)
        self.has_unsaved = True
        return output

    # Questions

    def _verb(self, name: str, words: Sequence[str]) -> Output:
        call, rest = read_call(VERBS[name], name, words)
        if (
            rest
            and not call.names_games
            and "=" not in rest[0]
            and (rest[0] in example_names() or os.path.isfile(rest[0]))
        ):
            raise mistake(f"{name} works on the current game", hint=f"first type: load {rest[0]}")
        call, draft = with_profile(call, rest), self._current().draft
        output = run_call(self.worker, draft, call)
        self.last_in_latex = partial(run_call, self.worker, draft, replace(call, latex=True, json=False, output=None))
        wrote = call.output is not None and not output.status
        return output._replace(text=f"Wrote {call.output}.\n") if wrote else output

    def _work_out(self, text: str) -> Output:
        draft = self.state.draft if self.state else None
        try:
            answer = self._in_worker("work_out", draft, text, screen_of(sys.stdout))
        except GameError:
            first = text.split()[0]
            known = (*self.state.facts.parameters, *self.state.facts.settings) if self.state else ()
            if re.fullmatch("[A-Za-z]{3,}|ls|cd", first) and first not in known:
                raise mistake(f"there is no command “{first}”", hint=suggestion(first, NAMES) or "try: help") from None
            raise
        self.last_in_latex = lambda: Output(self._in_worker("work_out_in_latex", draft, text))
        name = re.fullmatch(r"(\w+)\s*=[^=<>]*", text)
        is_like_set = name and self.state and name[1] in self.state.facts.parameters
        return Output(
            answer,
            printable(f"That was read as a condition. To give the value, type: set {text}") + "\n"
            if is_like_set
            else "",
        )

    def _latex(self) -> Output:
        if self.last_in_latex is None:
            raise mistake("there is no result yet", hint="try: solve")
        return self.last_in_latex()

    def _show(self) -> Output:
        return Output(_printable_lines(self._in_worker("written", self._current().draft)))

    def _examples(self, words: Sequence[str]) -> Output:
        return Output(examples.answer(words) or "Wrote the example.\n")

    def _weave(self, words: Sequence[str]) -> Output:
        output = weave.answer(words, self.worker)
        return output if output.status else output._replace(text="Wrote the document.\n")

    def _help(self, words: Sequence[str]) -> Output:
        return Output(help_text(words))

    # Changes

    def _change(self, method: str, text: str) -> Output:
        state = self._current()
        if not text:
            raise mistake(f"{method} needs {COMMANDS[method][0]}", hint=f"such as: {COMMANDS[method][2]}")
        draft = state.draft._replace(edits=(*state.draft.edits, (method, text)))
        try:
            return self._take(draft, state.path, state.unsaved)
        except GameError as error:
            # The mistake names the shell's option, where a command was typed.
            raise type(error)(*map(_as_typed, error.diagnostics)) from None

    def _undo(self) -> Output:
        if not self.earlier:
            raise mistake("there is nothing to undo")
        self.state = self.earlier.pop()
        return Output(self.state.facts.summary if self.state else "There is no game now.\n")

    def _load(self, words: Sequence[str]) -> Output:
        name = " ".join(words)
        if name in ("", "-"):
            raise mistake("load needs a file or an example", hint="such as: load gunfight")
        path = path_of(name)
        return self._take(Draft(read_text(name)), path if os.path.isfile(path) else None, unsaved=False)

    def _reload(self) -> Output:
        state = self._current()
        if state.path is None:
            raise mistake("this game is in no file", hint="`save FILE` puts it in one, and `undo` takes changes back")
        return self._take(Draft(read_text(str(state.path)), state.draft.edits), state.path, unsaved=False)

    def _edit(self) -> Output:
        state = self.state
        if state and state.path and not state.unsaved and not self.refused:
            editor.edit_file(state.path)
            return self._reload()
        text = self.refused or (self._in_worker("written", state.draft) if state else editor.BLANK)
        edited = editor.edit_text(text)
        return Output("Nothing changed.\n") if edited == text and not self.refused else self._take_text(edited)

    def _save(self, words: Sequence[str]) -> Output:
        state, name = self._current(), [word for word in words if word != "--force"]
        if options := [word for word in name if re.fullmatch(r"-o|-f|--\w+", word)]:
            raise mistake(f"save has no option {options[0]}", hint="such as: save mine.game --force")
        path = path_of(" ".join(name)) if name else state.path
        if path is None:
            raise mistake("save needs a file's name", hint="such as: save mine.game")
        path = path if path.suffix or os.path.isdir(path) else Path(f"{path}.game")
        if {path.suffix.lower(), real_ending(path)} & {
            ".nfg",
            ".efg",
            ".tex",
            ".pdf",
            ".html",
            ".json",
            ".svg",
            ".png",
        }:
            raise mistake("save writes a .game file", hint="for other forms, give a verb such as `convert` its -o")
        text = self._in_worker("written", state.draft)
        may_replace = "--force" in words or not os.path.isfile(path) or _holds(path, state)
        if not may_replace and not self.confirm(f"Replace {path}?"):
            raise mistake(f"{path} exists, and was left as it was", hint=FORCE_OR_RENAME)
        write_file(path, text)
        self.has_unsaved &= not state.unsaved
        self.state = State(Draft(Text(text, str(path))), state.facts, path)
        return Output(f"Saved {path}.\n")

    def _quit(self) -> Output:
        self.has_quit = True
        return Output("")


def _as_typed(diagnostic: Diagnostic) -> Diagnostic:
    if not diagnostic.source.startswith("--"):
        return diagnostic
    return replace(diagnostic, source=diagnostic.source.removeprefix("--"), place=None)


def _holds(path: Path, state: State) -> bool:
    """Whether this is the file that was loaded, and nobody has changed it since."""
    if state.path is None or os.path.realpath(path) != os.path.realpath(state.path):
        return False
    try:
        return read_text(str(path)).content == state.draft.text.content
    except GameError:
        return False


def _printable_lines(text: str) -> str:
    return "".join(printable(line.expandtabs(4)) + "\n" for line in text.splitlines())

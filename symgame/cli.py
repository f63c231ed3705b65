"""The `symgame` command."""

import contextlib
import io
import os
import sys
from collections.abc import Sequence

from symgame.diagnostics import GameError, mistake
from symgame.verbs import examples
from symgame.verbs.arguments import parser_for, read_call, suggestion, with_profile
from symgame.verbs.files import Draft, example_names, read_text
from symgame.verbs.running import Output, failure, run_call, show
from symgame.verbs.table_of_verbs import VERBS, Verb
from symgame.verbs.worker import Worker

INTERRUPTED = 130
HELP = ("-h", "--help")


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if not words:
            from symgame.repl import run

            return run()
        try:
            return show(respond(words[0], words[1:]))
        except GameError as error:
            return show(failure(error, as_json="--json" in words))
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        # Python would try to flush the rest on its way out, and complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        cause = "the pipe was closed" if isinstance(error, BrokenPipeError) else error.strerror
        with contextlib.suppress(OSError):
            print(f"error: the answer could not be written to its end: {cause}", file=sys.stderr)
        return 2


def respond(first: str, rest: Sequence[str]) -> Output:
    if first == "--version":
        from importlib.metadata import version

        return Output(f"symgame {version('symgame')}\n")
    if first in (*HELP, "help") or (first == "examples" and set(HELP) & set(rest)):
        return Output(verb_help(VERBS[rest[0]]) if rest and rest[0] in VERBS else overview())
    if first == "examples":
        return Output(examples.listing(rest))
    if first not in VERBS:
        is_game = os.path.isfile(first) or first in example_names()
        hint = f"did you mean: symgame solve {first}" if is_game else suggestion(first, [*VERBS, "examples"])
        raise mistake(f"there is no verb “{first}”", hint=hint or "see symgame --help")
    verb = VERBS[first]
    if set(HELP) & set(rest):
        return Output(verb_help(verb))
    call, words = read_call(verb, f"symgame {first} FILE", rest)
    if not words:
        raise mistake(f"{first} needs a game", hint=f"such as: {_example(verb)}")
    call = with_profile(call, words[1:])
    with Worker() as worker:
        return run_call(worker, Draft(read_text(words[0])), call)


def _example(verb: Verb) -> str:
    return f"symgame {verb.name} {verb.game} {verb.example}".rstrip()


def verb_help(verb: Verb) -> str:
    return f"{parser_for(verb, f'symgame {verb.name} FILE').format_help()}\nexample: {_example(verb)}\n"


def overview() -> str:
    summaries = {name: verb.summary for name, verb in VERBS.items()} | {"examples": examples.SUMMARY}
    return "\n".join(
        [
            "usage: symgame VERB FILE [options]",
            "",
            "An exact, symbolic solver for game theory. FILE is a .game, .nfg or .efg file,",
            "- for standard input, or the name of a bundled example.",
            "",
            *(f"  {name:14}{summary}" for name, summary in summaries.items()),
            "",
            "With no verb, symgame opens a prompt. `symgame VERB --help` lists a verb's options,",
            "and `symgame --version` gives the version. To begin: symgame solve gunfight",
            "",
        ]
    )

"""Answers one command line: a verb with its game, or a request for help."""

import os
from collections.abc import Sequence

from symgame.diagnostics import mistake
from symgame.verbs import examples
from symgame.verbs.arguments import parser_for, read_call, suggestion, with_profile
from symgame.verbs.files import Draft, example_names, read_text
from symgame.verbs.running import Output, run_call
from symgame.verbs.table_of_verbs import VERBS, Verb
from symgame.verbs.weave import command_line as weave
from symgame.verbs.worker import Worker

HELP = ("-h", "--help")
GAMELESS = {"weave": weave, "examples": examples}  # the verbs that start from no game


def respond(first: str, rest: Sequence[str]) -> Output:
    if first == "--version":
        from importlib.metadata import version

        return Output(f"symgame {version('symgame')}\n")
    if first in (*HELP, "help"):
        if rest and rest[0] in GAMELESS:
            return Output(GAMELESS[rest[0]].HELP)
        return Output(verb_help(VERBS[rest[0]]) if rest and rest[0] in VERBS else overview())
    if first in GAMELESS and set(HELP) & set(rest):
        return Output(GAMELESS[first].HELP)
    if first == "examples":
        return Output(examples.answer(rest))
    if first == "weave":
        with Worker() as worker:
            return weave.answer(rest, worker)
    if first not in VERBS:
        is_game = os.path.isfile(first) or first in example_names()
        hint = f"did you mean: symgame solve {first}" if is_game else suggestion(first, [*VERBS, *GAMELESS])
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
    summaries = {name: verb.summary for name, verb in VERBS.items()}
    summaries |= {name: module.SUMMARY for name, module in GAMELESS.items()}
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

"""Reads the words after `weave`, for the shell and the REPL. The rest of the verb loads only when it runs."""

import sys
from collections.abc import Sequence

from symgame.diagnostics import mistake
from symgame.render.mistakes import diagnostics_text
from symgame.verbs.arguments import Parser
from symgame.verbs.running import Output, screen_of
from symgame.verbs.worker import Worker

SUMMARY = "your own .tex, .md or .qmd, with each marked command replaced by its output"
EXAMPLE = "weave lecture.tex -o lecture.pdf"
HELP = f"""usage: symgame weave FILE -o OUT

Y{SUMMARY[1:]}.

In .tex, a command is a line such as: % symgame: solve audit.game --steps
In Markdown, it is a line of a fenced `symgame` block, and a `game` block above can hold its game.

  -o OUT, --output OUT  write a file of the same kind, or a .pdf

example: symgame {EXAMPLE}
"""


def answer(words: Sequence[str], worker: Worker) -> Output:
    from symgame.verbs.weave.weaving import weave

    parser = Parser(prog="weave", allow_abbrev=False, add_help=False)
    parser.add_argument("source", nargs="?")
    parser.add_argument("-o", "--output")
    asked = parser.parse_args(words)
    if not (asked.source and asked.output):
        raise mistake("weave needs a document, and -o for the result", hint=f"such as: {EXAMPLE}")
    warnings, is_complete = weave(asked.source, asked.output, worker)
    return Output("", diagnostics_text(warnings, "warning", screen_of(sys.stderr)), 0 if is_complete else 3)

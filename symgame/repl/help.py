"""What `help` prints."""

from collections.abc import Sequence

from symgame.diagnostics import mistake
from symgame.repl.entries import COMMANDS, NAMES
from symgame.verbs.arguments import parser_for, suggestion
from symgame.verbs.table_of_verbs import VERBS

CLOSING = """
Type or paste a game, from its `game` or `players` line on; a blank line or a verb ends it.
A bare formula is simplified, and an inequality is solved: try 5 - 3p > 6 - 5p in the gunfight.
"""


def help_text(words: Sequence[str]) -> str:
    if not words:
        verbs = {f"{name} {verb.example}": verb.summary for name, verb in VERBS.items()}
        commands = {example: summary for _, summary, example in COMMANDS.values()}
        width = max(map(len, [*verbs, *commands]))
        lists = ("".join(f"  {typed:{width}}  {does}\n" for typed, does in part.items()) for part in (verbs, commands))
        return "\n".join(lists) + CLOSING
    name = words[0]
    if name in VERBS:
        verb = VERBS[name]
        return (
            f"{parser_for(verb, name).format_help()}\nexample:\n  load {verb.game}\n  {name} {verb.example}".rstrip()
            + "\n"
        )
    if name not in COMMANDS:
        raise mistake(f"there is no command “{name}”", hint=suggestion(name, NAMES) or "try: help")
    takes, summary, example = COMMANDS[name]
    return f"{name} {takes}".rstrip() + f": {summary}\nexample: {example}\n"

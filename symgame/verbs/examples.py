"""The verb `examples`, which needs no game."""

import json
import re
from collections.abc import Sequence

from symgame.diagnostics import mistake
from symgame.verbs.arguments import Parser
from symgame.verbs.files import FORCE_OR_RENAME, check_no_game_lost, example_names, example_text, path_of, write_file

SUMMARY = "the bundled games; with a name, that game's source"
EXAMPLE = "examples gunfight -o mine.game"
HELP = f"""usage: symgame examples [NAME] [options]

The bundled games; with a name, that game's source.

  -o OUT, --output OUT  write the source to a .game file
  --force               replace a .game file that exists
  --json                write JSON

example: symgame {EXAMPLE}
"""


def titles() -> dict[str, str]:
    found = {name: re.search(r'(?m)^game "(.*)"', example_text(name).content) for name in example_names()}
    return {name: title[1] if title else "" for name, title in found.items()}


def answer(words: Sequence[str]) -> str:
    """What is printed, which is nothing if a file is written."""
    parser = Parser(prog="examples", allow_abbrev=False, add_help=False)
    parser.add_argument("name", nargs="?")
    parser.add_argument("-o", "--output")
    parser.add_argument("--force", action="store_true")
    parser.add_argument("--json", action="store_true")
    asked = parser.parse_args(words)
    text = _as_json(asked.name) if asked.json else example_text(asked.name).content if asked.name else _listing()
    if asked.output is None:
        return text
    if not asked.name:
        raise mistake("examples needs a name for -o", hint=f"such as: {EXAMPLE}")
    path, ending = path_of(asked.output), ".json" if asked.json else ".game"
    if path.suffix.lower() != ending:
        raise mistake(f"examples writes a {ending} file, not “{asked.output}”", hint="`convert` writes .nfg and .efg")
    if not asked.force:
        check_no_game_lost(path, text, FORCE_OR_RENAME)
    write_file(path, text)
    return ""


def _as_json(name: str | None) -> str:
    found = {"name": name, "source": example_text(name).content} if name else {"examples": titles()}
    return json.dumps(found, ensure_ascii=False) + "\n"


def _listing() -> str:
    width = max(map(len, example_names()))
    return "".join(f"{name:{width}}  {title}".rstrip() + "\n" for name, title in titles().items())

"""The verb `examples`, which needs no game."""

import json
import re
from collections.abc import Sequence

from symgame.diagnostics import mistake
from symgame.verbs.files import example_names, example_text

SUMMARY = "the bundled games; with a name, that game's source"


def titles() -> dict[str, str]:
    found = {name: re.search(r'(?m)^game "(.*)"', example_text(name).content) for name in example_names()}
    return {name: title[1] if title else "" for name, title in found.items()}


def listing(words: Sequence[str]) -> str:
    names = [word for word in words if word != "--json"]
    if len(names) > 1 or any(name.startswith("-") for name in names):
        raise mistake("examples takes at most one name, and no option but --json", hint="such as: examples gunfight")
    if "--json" in words:
        found = {"name": names[0], "source": example_text(names[0]).content} if names else {"examples": titles()}
        return json.dumps(found, ensure_ascii=False) + "\n"
    if names:
        return example_text(names[0]).content
    width = max(map(len, example_names()))
    return "".join(f"{name:{width}}  {title}".rstrip() + "\n" for name, title in titles().items())

"""Steps as plain data for programs. Each has its kind under "step", and formulas are strings in Python's syntax."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import singledispatch
from typing import Any

from symgame.algebra import Formula, Region, Signs, Variable
from symgame.model.game import Game
from symgame.working.claims import Expectation, Fact, Rearrangement, Relation
from symgame.working.steps import Illustration, Step, Steps
from symgame.writeup.json import formula_json, region_json
from symgame.writeup.narration.voice import load_words


def steps_json(steps: Steps, game: Game) -> list[Any]:
    load_words(game)
    return [as_data(step, game.domain) for step in steps if not isinstance(step, Illustration)]


@singledispatch
def as_data(part: Any, domain: Region) -> Any:
    """A form may register a shorter version of one of its records."""
    match part:
        case Formula():
            return formula_json(part, domain)
        case Region():
            return region_json(part, domain)
        case Variable():
            return part.name
        case Relation(left, signs, right):
            return f"{as_data(left, domain)} {Signs(signs).symbol} {as_data(right, domain)}"
        case Fact():
            return as_data(part.relation, domain)
        case Rearrangement():
            return {"lines": as_data(part.lines, domain), "result": as_data(part.result, domain)}
        case Expectation():
            return as_data(part.value, domain)
        case Enum():
            return part.name.lower()
        case Mapping():
            return dict(entry(key, value, domain) for key, value in part.items())
        case tuple() if hasattr(part, "_fields"):
            return {name: as_data(value, domain) for name, value in zip(part._fields, part)}
        case tuple() | frozenset():
            items = part if isinstance(part, tuple) else sorted(part)
            return [as_data(item, domain) for item in items if not isinstance(item, Illustration)]
    if is_dataclass(part):
        kind = {"step": re.sub(r"(?<=.)([A-Z])", r"_\1", type(part).__name__).lower()} if isinstance(part, Step) else {}
        return kind | {field.name: as_data(getattr(part, field.name), domain) for field in fields(part)}
    return part


@singledispatch
def entry(key: Any, value: Any, domain: Region) -> tuple[str, Any]:
    """One pair of a mapping. A form may register keys that say how their values are written."""
    return key.name if isinstance(key, Variable) else str(key), as_data(value, domain)

"""Steps as plain data for programs. Each has its kind under "step", and formulas are strings in Python's syntax."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from symgame.algebra import Formula, Region, Signs, Variable
from symgame.model.finite.tree import FiniteGame
from symgame.working.claims import Chain, Expectation, Fact, Relation
from symgame.working.steps import Drawing, Step, Steps
from symgame.working.tables import PayoffTable
from symgame.writeup.finite.json import formula_json, region_json


def steps_json(steps: Steps, game: FiniteGame) -> list[Any]:
    return [_data(step, game.domain) for step in steps if not isinstance(step, Drawing)]


def _data(part: Any, domain: Region) -> Any:
    match part:
        case Formula():
            return formula_json(part, domain)
        case Region():
            return region_json(part, domain)
        case Variable():
            return part.name
        case Relation(left, signs, right):
            return f"{_data(left, domain)} {Signs(signs).symbol} {_data(right, domain)}"
        case Fact():
            return _data(part.relation, domain)
        case Chain():
            return {"lines": _data(part.lines, domain), "result": _data(part.result, domain)}
        case Expectation():
            return _data(part.value, domain)
        case PayoffTable():
            return {"strategies": dict(zip(part.players, map(list, part.strategies)))}
        case Enum():
            return part.name.lower()
        case Mapping():
            return {str(key): _data(value, domain) for key, value in part.items()}
        case tuple() if hasattr(part, "_fields"):
            return {name: _data(value, domain) for name, value in zip(part._fields, part)}
        case tuple() | frozenset():
            items = part if isinstance(part, tuple) else sorted(part)
            return [_data(item, domain) for item in items if not isinstance(item, Drawing)]
    if is_dataclass(part):
        kind = {"step": re.sub(r"(?<=.)([A-Z])", r"_\1", type(part).__name__).lower()} if isinstance(part, Step) else {}
        return kind | {field.name: _data(getattr(part, field.name), domain) for field in fields(part)}
    return part

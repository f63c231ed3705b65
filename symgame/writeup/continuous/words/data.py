"""The JSON of the records that hold choices and play."""

from typing import Any

from symgame.algebra import Formula, Region
from symgame.algebra.writing.spelling import python
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.writeup.continuous.actions import action
from symgame.writeup.narration.step_data import as_data, entry


@as_data.register
def _choice(choice: Choice, domain: Region) -> str:
    return choice.variable.name


@entry.register
def _played(choice: Choice, value: Formula, domain: Region) -> tuple[str, Any]:
    return choice.variable.name, python(action(choice, value, domain))


@as_data.register(Family)
def _family(family: Family[Choice], domain: Region) -> dict[str, Any]:
    play = {choice: value for choice, (value,) in family.play.items()}
    return {"when": as_data(family.when, domain), "actions": as_data(play, domain)}

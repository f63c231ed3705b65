"""A game with continuous types: rules as for intervals, in which some choices have seen one of the `draws`."""

from dataclasses import dataclass

from symgame.model.continuous.rules import ContinuousGame
from symgame.model.form import Form


@dataclass(frozen=True, kw_only=True)
class TypesGame(ContinuousGame):
    form = Form.TYPES

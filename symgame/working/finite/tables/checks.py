"""The first part of the working behind a check on a table: whether the profile is a Nash equilibrium at all."""

from dataclasses import replace

from symgame.solve.answers import Concept
from symgame.solve.finite.answers import Check
from symgame.solve.work import Work
from symgame.working.finite.deviations import explain_check
from symgame.working.steps import Steps


def as_nash(check: Check, work: Work) -> Steps:
    return explain_check(replace(check, concept=Concept.NASH, when=check.when | check.only_nash), work)

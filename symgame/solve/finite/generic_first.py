"""Solves a stage support by support, with the generic cases of all the supports before any knife edge."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from symgame.algebra import Kind
from symgame.model.family import Family
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.supports import Support
from symgame.solve.work import Work

SupportMethod: TypeAlias = Callable[[Stage, Support, Work], Iterable[Family]]


def generic_first(stage: Stage, supports: Iterable[Support], method: SupportMethod, work: Work) -> Iterator[Family]:
    """The families of all the supports, with those on knife edges last, so that a partial answer has the others."""
    if stage.generic or not any(letter.kind is Kind.REAL for letter in stage.letters):
        yield from (family for support in supports for family in method(stage, support, work))
        return
    generic, postponed = replace(stage, generic=True), []
    for support in supports:
        skipped, left_open, found = work.knife_edges, len(work.left_open), []
        for family in method(generic, support, work):
            found.append(family)
            yield family
        if work.knife_edges > skipped and len(work.left_open) == left_open:
            postponed.append((support, found))
    for support, found in postponed:
        yield from (family for family in method(stage, support, work) if family not in found)

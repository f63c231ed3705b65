"""What every verb returns: an answer that can become a document, JSON or a derivation."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from symgame.algebra import Undecided
from symgame.diagnostics import past_limit
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Document
from symgame.solve.work import DEFAULT_BUDGET, OutOfBudget, Work
from symgame.verbs.advice import advice_for
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.json import Json

if TYPE_CHECKING:
    from symgame.working.steps import Steps


@dataclass(frozen=True)
class Report(ABC):
    call: Call
    game: FiniteGame
    shows_steps: ClassVar[bool] = False  # whether the document holds the derivation anyway

    @abstractmethod
    def document(self) -> Document: ...

    @abstractmethod
    def json(self) -> Json: ...

    def steps(self, work: Work) -> Steps:
        return ()

    @property
    def missing(self) -> str:
        """Empty for a complete answer."""
        return ""


def report_on(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Report:
    """Runs the call's verb on the game that was built from the source."""
    with advice_for(call, bool(game.parameters)), limits_as_errors():
        found: Report = importlib.import_module(f"symgame.verbs.{game.form}.{call.verb}").report(
            source, game, call, work
        )
    return found


def work_for(call: Call) -> Work:
    return Work(call.budget or DEFAULT_BUDGET)


@contextmanager
def limits_as_errors() -> Iterator[None]:
    try:
        yield
    except OutOfBudget as stop:
        raise past_limit(f"the work passed its budget while {stop}", hint="raise --budget") from None
    except Undecided:
        raise past_limit("a sign could not be decided", hint="give some parameters values with --set") from None
    except MemoryError:
        raise past_limit("the work ran out of memory", hint="try --one, or try a smaller game") from None

"""The verb `minimax`: each player's minmax value in a repeated table."""

from symgame.diagnostics import mistake
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call


def report(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> Report:
    """It serves `plot` too."""
    found: Report | None = None
    if game.round_form is Form.FINITE:
        found = getattr(Form.FINITE.module("verbs.repeated", "folk_theorem"), call.verb)(game, call, work)
    if found is None:
        needs = "one table of two players, with no state and no `payoff`"
        raise mistake(f"in a repeated game, {call.verb} needs the round to be {needs}", hint="use solve, or notes")
    return found

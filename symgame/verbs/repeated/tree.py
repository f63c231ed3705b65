"""The verb `tree`: the whole game if that is small, and else its first round, with any strategies as automata."""

from symgame.elaborate.repeated.unrolled import plays_in
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated.parts import as_one_tree, asked, first_round
from symgame.verbs.repeated.strategies import Automata
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call

MOST_PLAYS_DRAWN = 100


def report(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> Report:
    if game.strategies and not call.truncated:
        return Automata(call, game, asked(source, first_round(game), call, work))
    is_small = game.always_ends and game.round_form is Form.FINITE and plays_in(game) <= MOST_PLAYS_DRAWN
    if is_small or call.truncated:
        return asked(source, as_one_tree(source, game, "--truncated", "leave it out, or use fewer rounds"), call, work)
    return asked(source, first_round(game), call, work)

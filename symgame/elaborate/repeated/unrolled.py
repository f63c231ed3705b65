"""A repeated game as an ordinary one: with a node for each history, or with its stage game played once."""

from dataclasses import replace

from symgame.diagnostics import past_limit
from symgame.elaborate.program import program_of
from symgame.elaborate.rounds import Schedule
from symgame.elaborate.source import Source
from symgame.model.ending import State
from symgame.model.game import Game
from symgame.model.repeated.game import RepeatedGame
from symgame.syntax import tree
from symgame.syntax.lines import locating

MOST_PLAYS = 20_000


def plays_in(game: RepeatedGame) -> int:
    """How many there are, or some number past `MOST_PLAYS`."""
    ended, played, parts = 0, 0, [(game.opening, 1)]
    while parts:
        ways: dict[State, int] = {}
        for part, before in parts:
            for ending in part.endings:
                if ending.next is None:
                    ended += before
                else:
                    ways[ending.next] = ways.get(ending.next, 0) + before
        if (so_far := ended + sum(ways.values())) > MOST_PLAYS or played > MOST_PLAYS:
            return max(so_far, played)
        following = game.closings if played == game.count else game.rounds
        played, parts = played + 1, [(following[state], count) for state, count in ways.items()]
    return ended


def unrolled(source: Source, game: RepeatedGame, purpose: str, hint: str) -> Game:
    """`purpose` says what needs the tree, as in "--concept nash"."""
    with locating(source.text, source.name):
        if plays_in(game) > MOST_PLAYS:
            message = f"{purpose} needs the whole tree, which passes the limit of {MOST_PLAYS:,} plays"
            raise past_limit(message, game.place, hint)
        whole, _ = source.assemble(replace(source.program, schedule=Schedule(game.count, game.discounts)))
    told = replace(whole, title=game.title, words=game.words, warnings=game.warnings)
    built: Game = replace(told, zero_sum=game.zero_sum, total=game.total)
    return built


def played_once(source: Source) -> Source:
    """With the block in the place of `repeat`, and without the strategies."""
    statements: list[tree.Statement] = []
    for each in source.program.outline.statements:
        if not isinstance(each, tree.Strategy):
            statements += each.body if isinstance(each, tree.Rounds) else [each]
    last = statements[-1]
    if isinstance(last, tree.Gain):
        statements[-1] = tree.Payoff(last.place, last.values, bare=False)
    outline = replace(source.program.outline, statements=statements)
    return replace(source, program=program_of(outline, source.settings))

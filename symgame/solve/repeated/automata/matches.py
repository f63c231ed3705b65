"""What each of a file's strategies earns against each, in a game of two players."""

from dataclasses import dataclass
from itertools import product

from symgame.algebra import Formula, Region, Signs, intersection
from symgame.calculus.signs import holds, possible
from symgame.diagnostics import mistake
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.repeated.automata.check import in_range, own_play
from symgame.solve.work import Work, limits_as_errors

Cell = tuple[str, str]


@dataclass(frozen=True)
class Matches:
    """The table in one case of the parameters."""

    when: Region
    given: Region  # the case, with what is true of powers such as d^k
    names: tuple[tuple[str, ...], ...]  # each player's strategies
    payoffs: dict[Cell, tuple[Formula, ...]]

    def best_reply(self, cell: Cell, player: int, better: int) -> Region:
        """Where the player's strategy does best among those of the table."""
        rivals = (paid for other, paid in self.payoffs.items() if other[1 - player] == cell[1 - player])
        gaps = ((self.payoffs[cell][player] - paid[player]) * better for paid in rivals)
        return possible(intersection([self.given, *(holds(gap, Signs.GE) for gap in gaps)]))


def matches(game: RepeatedGame, work: Work) -> list[Matches]:
    own = [[each for each in game.strategies if player in each.conduct] for player in (0, 1)]
    for player, strategies in zip(game.players, own):
        if not strategies:
            raise mistake(f"the file has no strategy that {player} can follow", hint="add one with `strategy`")
    found = [Matches(game.domain, game.domain, tuple(tuple(each.name for each in side) for side in own), {})]
    with limits_as_errors(work):
        for row, column in product(*own):
            valid = in_range(game, (row, column))
            found = [
                Matches(
                    case.chart.region,
                    intersection([table.given, case.chart.region, *(values.facts for values in case.values)]),
                    table.names,
                    table.payoffs | {(row.name, column.name): case.payoffs},
                )
                for table in found
                for case in own_play(game, (row, column), possible(table.when & valid), work)
            ]
    if not found:
        raise mistake("some strategy always leaves its interval", hint="`check` with its name says where")
    return found

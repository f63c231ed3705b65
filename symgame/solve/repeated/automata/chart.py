"""The positions that histories reach under a profile: a state, a phase for each player, and the counts of rounds.

A phase whose length is a letter k stands as three positions, with k, k − 1 and one round left. The gain from a
deviation in it is linear in the discount to the power of the rounds left, so it is greatest at one of the ends.
"""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from symgame.algebra import ONE, Formula, Kind, Region, simplify, without
from symgame.calculus.functions import RUIN, letters_in
from symgame.calculus.signs import possible, projected
from symgame.diagnostics import GameError, mistake, past_limit
from symgame.model.ending import State
from symgame.model.repeated.automata import Profile
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.repeated.automata.courses import Course, Event, Exit, Phased
from symgame.solve.work import Work
from symgame.syntax import limits


class Clock(Enum):
    """How much is left of a phase whose length is a letter."""

    ALL = auto()
    ALL_BUT_ONE = auto()
    ONE = auto()


class Position(NamedTuple):
    state: State | None  # None before the first round
    phases: tuple[str, ...] = ()  # empty before the first round and after the last
    left: tuple[int, ...] = ()  # for each player, the rounds left in a phase that lasts a number of them; or 0
    rounds: int | None = None  # left in the game
    clock: Clock | None = None


class Arrival(NamedTuple):
    before: Position
    event: Event
    times: Formula = ONE


class CasesNeededError(Exception):
    """The chart differs between these parts of its region."""

    def __init__(self, *parts: Region) -> None:
        self.parts = parts


@dataclass
class Chart:
    """It is the same on the whole region."""

    game: RepeatedGame
    profile: Profile
    region: Region
    work: Work
    arrivals: dict[Position, Arrival | None] = field(default_factory=dict)  # by a shortest history, nearest first
    _rounds: dict[object, Phased] = field(default_factory=dict)
    _kept: dict[object, Course] = field(default_factory=dict)

    @property
    def start(self) -> Position:
        return Position(None) if self.game.start is None else self._first(self.game.start)

    def _first(self, state: State) -> Position:
        return self._entered(state, self.game.count, [(strategy.start, None) for strategy in self.profile])

    def round_at(self, position: Position) -> Phased:
        game, (state, phases) = self.game, position[:2]
        if (state, phases) not in self._rounds:
            part = game.opening if state is None else game.rounds[state] if phases else game.closings[state]
            conduct = [self.profile[player].conduct[player][phase, state or ()] for player, phase in enumerate(phases)]
            self._rounds[state, phases] = phased = Phased(part.plays, conduct, self.work)
            if phased.turns and not phases:
                hint = "move it into the block, and make it only in the first or last round with `if`"
                raise mistake("a strategy gives no action for a move outside `repeat`", game.place, hint)
            if not part.shows_next_state:
                hint = "let every player see the moves that change it"
                raise mistake("a strategy may read the state, but a secret move changes it", game.place, hint)
        return self._rounds[state, phases]

    def kept(self, position: Position) -> Course:
        """The round if everyone keeps to the profile."""
        if position[:2] not in self._kept:
            phased = self.round_at(position)
            course, *others = phased.courses(phased.root, (), self.region)
            if others:
                raise CasesNeededError(*(each.when for each in (course, *others)))
            if any(RUIN in gain.variables for gain in course.gains):
                message = f"these strategies pay −∞ in {', '.join(dict.fromkeys(position.phases))}"
                raise mistake(message, hint="keep what stands in a logarithm positive")
            self._kept[position[:2]] = course
        return self._kept[position[:2]]

    def discount(self, position: Position, player: int) -> Formula:
        return ONE if position.state is None else self.game.discounts[player]

    def length(self, position: Position) -> Formula:
        """Of the phases at this position whose length is a letter."""
        lengths = (strategy.phases[phase].length for strategy, phase in zip(self.profile, position.phases))
        return next(length for length in lengths if length is not None and length.number is None)

    def name(self, position: Position) -> str:
        """Such as: war with 2 rounds left. Phases that differ are listed in the order of the players."""
        if not position.phases:
            return "the opening" if position.state is None else "the end"
        phases = position.phases[0] if len({*position.phases}) == 1 else f"({', '.join(position.phases)})"
        counts = [str(left) for left in dict.fromkeys(position.left) if left]
        if position.clock:
            counts.append(
                {Clock.ALL: "{}", Clock.ALL_BUT_ONE: "{} − 1", Clock.ONE: "1"}[position.clock].format(
                    self.length(position)
                )
            )
        details = [f"{' and '.join(counts)} {'round' if counts == ['1'] else 'rounds'} left"] if counts else []
        if self.game.state_names:
            details.append(self.game.label(position.state or ()))
        if self.game.state_names and not self.game.count and all(len(each.phases) == 1 for each in self.profile):
            return " and ".join(details)  # the only phase needs no name
        if position.rounds and self.game.count:
            phases = f"round {self.game.count - position.rounds + 1} of {self.game.count}, in {phases}"
        return f"{phases} with {' and '.join(details)}" if details else phases

    # Steps

    def after(self, position: Position, exit: Exit) -> Position:
        if position.state is None:
            return self._first(exit.state)
        if (rounds := position.rounds and position.rounds - 1) == 0:
            return Position(exit.state, rounds=0)
        phases: list[tuple[str, int | None]] = []  # each with the rounds left, or None if it starts afresh
        is_counting = False
        for strategy, name, left, target in zip(self.profile, position.phases, position.left, exit.targets):
            phase = strategy.phases[name]
            is_lettered = phase.length is not None and not left
            if target or left == 1 or (is_lettered and position.clock is Clock.ONE):
                phases.append((target or phase.then, None))
            else:
                phases.append((name, max(left - 1, 0)))
                is_counting |= is_lettered
        following = self._entered(exit.state, rounds, phases)
        if not is_counting:
            return following
        if following != position._replace(clock=None):
            raise self.needs_length(position, "the state, the round or another player's phase changes")
        return position._replace(clock=Clock.ALL_BUT_ONE)

    def _entered(self, state: State, rounds: int | None, phases: list[tuple[str, int | None]]) -> Position:
        left, lettered = [], set()
        for strategy, (name, remaining) in zip(self.profile, phases):
            length = strategy.phases[name].length if remaining is None else None
            if length is not None and length.number is None:
                lettered.add(length)
            left.append(remaining or (int(length.number or 0) if length else 0))
        position = Position(
            state, tuple(name for name, _ in phases), tuple(left), rounds, Clock.ALL if lettered else None
        )
        if len(lettered) > 1:
            raise self.needs_length(position, "another player counts to another length")
        return position

    def needs_length(self, position: Position, cause: str) -> GameError:
        length = self.length(position)
        settings = ",".join(f"{letter}=..." for letter in length.letters)
        return past_limit(
            f"{cause} during a phase of {length} rounds", hint=f"give the length a value: --set {settings}"
        )

    # Histories

    def explore(self, deviators: Collection[int]) -> None:
        """Finds the positions that are reached if these players may do anything."""
        self.arrivals = {self.start: None}
        waiting, unsure = deque(self.arrivals), []
        exits: dict[object, list[tuple[Exit, Event, Region]]] = {}
        while waiting:
            position = waiting.popleft()
            self.kept(position)
            if position[:2] not in exits:
                exits[position[:2]] = list(self._exits(position, deviators))
            for exit, event, when in exits[position[:2]]:
                following, arrival = self.after(position, exit), Arrival(position, event)
                if following.clock is Clock.ALL_BUT_ONE:
                    following = following._replace(clock=Clock.ONE)
                    arrival = arrival._replace(times=self.length(position) - 1)
                if when != self.region:
                    unsure.append((following, when))
                elif following not in self.arrivals:
                    self.arrivals[following] = arrival
                    waiting.append(following)
            if len(self.arrivals) > limits.POSITIONS:
                message = f"the phases, states and counts of rounds pass the limit of {limits.POSITIONS:,} together"
                raise past_limit(message, hint="use shorter phases, or a letter for their length")
        for when in (when for position, when in unsure if position not in self.arrivals):
            raise CasesNeededError(when, possible(without(self.region, when)))

    def _exits(self, position: Position, deviators: Collection[int]) -> Iterator[tuple[Exit, Event, Region]]:
        """Each exit, with a play that leads to it and the values of the parameters for which there is such a play."""
        phased, sure = self.round_at(position), set()
        # A history is easiest to read if few players deviate in it.
        teams = dict.fromkeys([(), *((player,) for player in deviators), tuple(deviators)])
        plays = (play for team in teams for play in phased.plays(phased.decisions_of(team), self.region))
        for exit, event in plays:
            for cell in event.when.cells if event.when != self.region else [None]:
                part = event.when if cell is None else Region((cell,))
                if exit not in sure and (when := in_parameters(part)).cells:
                    if when == self.region or not possible(without(self.region, when)).cells:
                        sure.add(exit)
                    yield exit, event._replace(when=part), self.region if exit in sure else when & self.region

    def history(self, position: Position) -> list[tuple[Event, Formula]]:
        """Rounds that lead to the position, each with how often it is played in a row."""
        rounds: list[tuple[Event, Formula]] = []
        while arrival := self.arrivals[position]:
            position, event, times = arrival
            if rounds and rounds[-1][0] == event:
                times += rounds.pop()[1]
            rounds += [(event, times)] if event.actions else []
        return rounds[::-1]


def in_parameters(region: Region) -> Region:
    picks = [v for v in letters_in(map(Formula, region.variables)) if v.kind is Kind.FREE]
    return possible(projected(region, sorted(picks))) if picks else region


def charts(game: RepeatedGame, profile: Profile, deviators: Collection[int], given: Region, work: Work) -> list[Chart]:
    """One for each case of the parameters."""
    found, waiting = [], [given] if given.cells else []
    while waiting:
        chart = Chart(game, profile, waiting.pop(), work)
        try:
            chart.explore(deviators)
            found.append(chart)
        except CasesNeededError as needed:
            work.spend(10, "dividing the strategies' play into cases")
            waiting += [simplify(part) for part in reversed(needed.parts)]
    return found

"""The rounds of a repeated game, and the games that they become once the value of what follows is added."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any

from symgame.algebra import Formula, Region, Variable
from symgame.diagnostics import Place, past_limit
from symgame.model.ending import Ending, State, Value
from symgame.model.family import Family
from symgame.model.form import Form
from symgame.model.game import Game
from symgame.model.measures import Measure
from symgame.model.repeated.automata import Strategy
from symgame.model.repeated.plays import Node


@dataclass(frozen=True)
class Round:
    """The block in one state, or the rules before or after it."""

    game: Game

    @cached_property
    def endings(self) -> tuple[Ending, ...]:
        return tuple(dict.fromkeys(self.game.endings()))

    @cached_property
    def plays(self) -> Node:
        root: Node = Form.REPEATED.module("model", f"{self.game.form}.plays").plays_of(self.game)
        return root

    @cached_property
    def successors(self) -> tuple[State, ...]:
        return tuple(dict.fromkeys(ending.next for ending in self.endings if ending.next is not None))

    @cached_property
    def is_observed(self) -> bool:
        """Whether, wherever the game goes on, what everyone has seen tells all the moves that were made."""
        plays: dict[Hashable, Hashable] = {}
        for ending in (ending for ending in self.endings if ending.next is not None):
            play = tuple((move.name, move.label) for move in ending.moves)
            if plays.setdefault(ending.signal, play) != play:
                return False
            if any(move.is_interval and not move.is_public for move in ending.moves):
                return False
        return True

    @cached_property
    def shows_next_state(self) -> bool:
        """Whether what everyone has seen tells the next state."""
        if self.is_observed:
            return True
        states: dict[Hashable, State] = {}
        going_on = [(ending.signal, ending.next) for ending in self.endings if ending.next is not None]
        return all(states.setdefault(signal, state) == state for signal, state in going_on)

    def settled_names(self) -> dict[str, Value]:
        """Those that have the same value wherever play goes on."""
        first, *others = (ending.names for ending in self.endings if ending.next is not None)
        return {name: value for name, value in first.items() if all(each.get(name) == value for each in others)}

    def continued(
        self,
        later: Callable[[Ending], Sequence[Formula]],
        letters: Sequence[Variable] = (),
        within: Region = Region.EVERYWHERE,
    ) -> Game:
        """The game in which each player also gets `later(ending)` wherever play goes on.

        `letters` are the new parameters in those amounts, and `within` narrows the domain.
        """

        def payoffs(ending: Ending) -> tuple[Formula, ...]:
            if ending.next is None:
                return ending.gains
            return tuple(gain + amount for gain, amount in zip(ending.gains, later(ending), strict=True))

        game = self.game.with_payoffs(payoffs, within)
        is_zero_sum = game.zero_sum and not any(sum(payoffs(ending), -game.total) for ending in self.endings)
        return replace(game, parameters=(*game.parameters, *letters), zero_sum=is_zero_sum)

    def with_later(self, amounts: Mapping[State, Sequence[Formula]], within: Region = Region.EVERYWHERE) -> Game:
        """The same, where what is added depends on the next state alone."""
        return self.continued(lambda ending: amounts[ending.next or ()], within=within)


def has_cycle(successors: Mapping[State, Iterable[State]]) -> bool:
    try:
        TopologicalSorter(successors).prepare()
    except CycleError:
        return True
    return False


@dataclass(frozen=True, kw_only=True)
class RepeatedGame(Game):
    """The opening and the first round count in full, the second round times the discount, and so on.

    A closing counts as one more round. Under `constant-sum`, the total is that of each round in which anything is paid.
    """

    form = Form.REPEATED

    opening: Round  # the rules before the block. Often they only set names, and it is a single leaf
    rounds: Mapping[State, Round]  # those that play can reach, nearest to the start first
    closings: Mapping[State, Round]  # for each state in which the last round can leave the game
    count: int | None
    discounts: tuple[Formula, ...]
    has_lettered_deck: bool  # if so, which subgames a round has may depend on the deck's counts
    place: Place = field(compare=False)  # of the `repeat` line
    lag: int = 1  # the moves of round t are seen at the start of round t + lag
    strategies: tuple[Strategy, ...] = field(default=(), compare=False)
    # With a group whose size is a letter, the last `stand_ins` players each play for all its other members, and get 0.
    stand_ins: int = 0
    sizes: tuple[str, ...] = ()
    joined_picks: tuple[tuple[str, ...], ...] = ()  # for each player, those that `as_table` has made one action

    def measures(self, family: Family[Any]) -> list[Measure]:
        """For a family whose play is keyed by a position, and then a measure's role, name and mover."""
        play = [Measure(role, name, value, mover) for (_, role, name, mover), (value,) in sorted(family.play.items())]
        return [*play, *super().measures(family)]

    def check_takes(self, verb: str) -> None:
        if self.lag > 1 and verb == "check":
            raise past_limit("`check` needs moves that are seen at once", hint="`solve` finds the trigger strategies")
        if self.sizes and verb not in ("check", "convert") and (verb not in ("solve", "notes") or self.always_ends):
            settings = ",".join(f"{size}=3" for size in self.sizes)
            message = f"in a repeated game, `{verb}` needs a number for the size of a group"
            raise past_limit(message, hint=f"give it one, as in `--set {settings}`")

    @property
    def round_form(self) -> Form:
        return self.opening.game.form

    @property
    def start(self) -> State | None:
        """The state of the first round, if nothing is played or gained before it."""
        first, *others = self.opening.endings
        return None if others or first.moves or any(first.gains) else first.next

    @cached_property
    def always_ends(self) -> bool:
        """Whether no play goes on for ever."""
        return self.count is not None or not has_cycle({state: each.successors for state, each in self.rounds.items()})

    @cached_property
    def may_end(self) -> bool:
        """Whether some play of a round ends the game."""
        return any(ending.next is None for each in self.rounds.values() for ending in each.endings)

    @cached_property
    def has_turns(self) -> bool:
        """Whether some move is made in the knowledge of an earlier one of its round."""
        return any(move.saw for part in self.parts for ending in part.endings for move in ending.moves)

    @cached_property
    def has_only_draws_to_see(self) -> bool:
        """Whether no player sees another's move within a round."""
        endings = (ending for part in self.parts for ending in part.endings)
        return all(ending.moves[i].player is None for ending in endings for move in ending.moves for i in move.saw)

    @cached_property
    def twin_picks(self) -> frozenset[str]:
        """The names of picks that share a label with another pick of the same player, so that it does not tell them."""
        made = {(x.player, x.label, x.name) for part in self.parts for end in part.endings for x in end.moves}
        uses = Counter(each[:2] for each in made)
        return frozenset(name for player, label, name in made if player is not None and uses[player, label] > 1)

    @property
    def parts(self) -> list[Round]:
        return [self.opening, *self.rounds.values(), *self.closings.values()]

    @cached_property
    def constants(self) -> dict[str, Value]:
        """The parameters, and the names to which every play of the opening gives one value that no round changes."""
        return {name: value for name, value in self.opening.settled_names().items() if name not in self.state_names}

    @cached_property
    def state_names(self) -> tuple[str, ...]:
        """The names that tell states apart."""
        states = [dict(state) for state in (*self.rounds, *self.closings)]
        names = dict.fromkeys(name for state in states for name in state)
        return tuple(name for name in names if len({state.get(name) for state in states}) > 1)

    @cached_property
    def round_of(self) -> dict[State, int]:
        """The round in which each state is played. Empty unless the rounds are counted, and no state comes twice."""
        found: dict[State, int] = {}
        states = set(self.opening.successors)
        for number in range(1, (self.count or 0) + 1):
            if not states.isdisjoint(found):
                return {}
            found |= dict.fromkeys(states, number)
            states = {later for state in states for later in self.rounds[state].successors}
        return found

    @cached_property
    def telling_names(self) -> tuple[str, ...]:
        """Those of `state_names` that the number of the round does not settle."""
        if not self.round_of:
            return self.state_names
        numbers = [*self.round_of.items(), *((state, 0) for state in self.closings)]
        rounds = len({number for _, number in numbers})
        values = {name: {(number, dict(state).get(name)) for state, number in numbers} for name in self.state_names}
        return tuple(name for name in self.state_names if len(values[name]) > rounds)

    def short_label(self, state: State) -> str:
        """For where the round is known."""
        return self.label(tuple((name, value) for name, value in state if name in self.telling_names))

    @property
    def deciders(self) -> range:
        """The players whose deviations count."""
        return range(len(self.players) - self.stand_ins)

    def average(self, value: Formula, player: int) -> Formula | None:
        """The gain that would give this value if it came in every round. None if the game may end."""
        return None if self.count or self.may_end else value * (1 - self.discounts[player])

    def label(self, state: State) -> str:
        return ", ".join(f"{name} = {value}" for name, value in state if name in self.state_names)

    def discounted(self, values: Sequence[Formula]) -> tuple[Formula, ...]:
        return tuple(discount * value for discount, value in zip(self.discounts, values, strict=True))

    def with_values(
        self,
        state: State,
        values: Mapping[State, Sequence[Formula]],
        letters: Sequence[Variable] = (),
        within: Region = Region.EVERYWHERE,
    ) -> Game:
        """The round in this state, if the game is worth `values[s]` to the players at the start of a round in s."""
        return self.rounds[state].continued(lambda ending: self.discounted(values[ending.next or ()]), letters, within)

    def action_labels(self, player: int) -> tuple[str, ...]:
        labels = dict.fromkeys(label for part in self.parts for label in part.game.action_labels(player))
        return tuple(strategy.name for strategy in self.strategies if player in strategy.conduct) or tuple(labels)

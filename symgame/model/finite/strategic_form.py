"""Pure strategies, their names, and the strategic form. None of this needs perfect recall."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import TypeAlias

from symgame.algebra import ONE, ZERO, Formula, total
from symgame.diagnostics import past_limit
from symgame.model.finite.sequence_form import Choice, Joint, SequenceForm, sequence_form
from symgame.model.finite.tree import InformationSet, Profile, Tree
from symgame.syntax.limits import CELLS

# An action for each of a player's sets, in order. A reduced strategy has None where its own moves never lead.
Strategy: TypeAlias = tuple[int | None, ...]


@dataclass(frozen=True)
class StrategicForm:
    sets: tuple[tuple[InformationSet, ...], ...]  # for each player
    strategies: tuple[tuple[Strategy, ...], ...]  # for each player, with the first set changing slowest
    cells: tuple[tuple[Formula, ...], ...]  # the payoffs, with the last player's strategy changing fastest

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.strategies))

    def names(self, player: int) -> list[str]:
        return [strategy_name(self.sets[player], strategy) for strategy in self.strategies[player]]

    def profiles(self) -> Iterator[tuple[int, ...]]:
        """A strategy's number for each player, in the order of the cells."""
        return itertools.product(*map(range, self.shape))

    def cell(self, profile: Sequence[int]) -> tuple[Formula, ...]:
        position = 0
        for strategies, chosen in zip(self.strategies, profile, strict=True):
            position = position * len(strategies) + chosen
        return self.cells[position]

    def matrix(self, player: int, own: int) -> list[list[Formula]]:
        """The payoffs of `player`, with a row for each strategy of `own` and a column for each profile of the rest."""
        size, stride = self.shape[own], prod(self.shape[own + 1 :])
        starts = range(0, len(self.cells), size * stride)
        return [
            [cell[player] for start in starts for cell in self.cells[start + i * stride : start + (i + 1) * stride]]
            for i in range(size)
        ]


def strategy_name(sets: Sequence[InformationSet], strategy: Strategy) -> str:
    """Such as ED or a1/c1/d1, with * at a set that the strategy never reaches, and - for a player who never moves."""
    joint = "/" if any(len(action) > 1 for at in sets for action in at.actions) else ""
    actions = ["*" if action is None else at.actions[action] for at, action in zip(sets, strategy)]
    return joint.join(f"({action})" if "/" in action else action for action in actions) or "-"


def strategy_count(tree: Tree, player: int) -> int:
    return prod(len(at.actions) for at in tree.information_sets(player))


def reduced_strategy_count(form: SequenceForm, player: int) -> int:
    """Exact under perfect recall, and otherwise an upper bound."""
    counts = dict.fromkeys(form.sequences_of(player), 1)
    for choice in reversed(form.choices_of(player)):
        counts[choice.parent] *= sum(counts[sequence] for sequence in choice.sequences)
    return counts[player]


def require_room(counts: Sequence[int], hint: str) -> None:
    """Refuses a strategic form with so many strategies for each player, if it would be too large to write out."""
    if prod(counts) > CELLS:
        shape = " × ".join(f"{count:,}" if count < 10**12 else f"about 2^{count.bit_length() - 1}" for count in counts)
        raise past_limit(f"the strategic form would be {shape}, past the limit of {CELLS:,} cells", hint=hint)


def pure_strategies(tree: Tree, player: int) -> list[Strategy]:
    return list(itertools.product(*(range(len(at.actions)) for at in tree.information_sets(player))))


def reduced_strategies(form: SequenceForm, player: int) -> list[Strategy]:
    sets, found = form.tree.information_sets(player), []
    pending: list[tuple[dict[InformationSet, int], list[Choice]]] = [({}, list(form.followers[player]))]
    while pending:
        plan, ahead = pending.pop()
        while ahead:
            choice = ahead.pop()
            if choice.at not in plan:
                others = list(enumerate(choice.sequences))[1:]
                pending += [(plan | {choice.at: i}, ahead + form.followers[sequence]) for i, sequence in others]
                plan[choice.at] = 0
            ahead += form.followers[choice.sequences[plan[choice.at]]]
        found.append(tuple(plan.get(at) for at in sets))
    return sorted(found, key=lambda strategy: [action or 0 for action in strategy])


def strategic_form(tree: Tree) -> StrategicForm:
    """Its size is exponential in the tree's: look at `strategy_count` first."""
    return _tabulate(sequence_form(tree), [pure_strategies(tree, player) for player in range(tree.player_count)])


def reduced_form(tree: Tree) -> StrategicForm:
    """Strategies are merged if they differ only at sets that the player's own moves exclude."""
    form = sequence_form(tree)
    return _tabulate(form, [reduced_strategies(form, player) for player in range(tree.player_count)])


def _tabulate(form: SequenceForm, strategies: list[list[Strategy]]) -> StrategicForm:
    sets = [form.tree.information_sets(player) for player in range(len(strategies))]
    # Each round fixes one more player's strategy, and sums the payoffs over that player's sequences.
    tables: list[dict[Joint, tuple[Formula, ...]]] = [form.payoffs]
    for player, own in enumerate(strategies):
        played = [sequences_played(form, player, dict(zip(sets[player], strategy))) for strategy in own]
        tables = [summed for table in tables for summed in _sum_over_first(table, played)]
    return StrategicForm(tuple(map(tuple, sets)), tuple(map(tuple, strategies)), tuple(table[()] for table in tables))


def _sum_over_first(
    table: dict[Joint, tuple[Formula, ...]], played: list[list[int]]
) -> Iterator[dict[Joint, tuple[Formula, ...]]]:
    by_first: dict[int, dict[Joint, tuple[Formula, ...]]] = {}
    for joint, payoffs in table.items():
        by_first.setdefault(joint[0], {})[joint[1:]] = payoffs
    for sequences in played:
        parts = [by_first[sequence] for sequence in sequences if sequence in by_first]
        if len(parts) == 1:
            yield parts[0]
            continue
        rows: dict[Joint, list[tuple[Formula, ...]]] = {}
        for part in parts:
            for rest, payoffs in part.items():
                rows.setdefault(rest, []).append(payoffs)
        yield {rest: tuple(map(total, zip(*terms))) for rest, terms in rows.items()}


def sequences_played(form: SequenceForm, player: int, plan: Mapping[InformationSet, int | None]) -> list[int]:
    """The player's sequences that agree with a pure plan."""
    sequences = [player]
    for sequence in sequences:
        sequences += [c.sequences[action] for c in form.followers[sequence] if (action := plan[c.at]) is not None]
    return sequences


def surely(at: InformationSet, action: int) -> tuple[Formula, ...]:
    """The probabilities of a set's actions when one of them is played for sure."""
    return tuple(ONE if other == action else ZERO for other in range(len(at.actions)))


def behaviour(sets: Sequence[InformationSet], mix: Mapping[Strategy, Formula]) -> Profile:
    """The behaviour strategy that plays like a mix of one player's reduced strategies (Kuhn's theorem).

    A set that none of them reaches gets its first action.
    """
    profile = {}
    for position, at in enumerate(sets):
        weights = [total(w for strategy, w in mix.items() if strategy[position] == i) for i in range(len(at.actions))]
        reach = total(weights)
        profile[at] = tuple(weight / reach for weight in weights) if reach else surely(at, 0)
    return profile

"""The state of a search for equilibria: what is known, supposed and still open.

The argument is about one stage at a time: a game, or a subgame with its own subgames cut. Each
information set there is open, then perhaps supposed to use certain actions, and at last settled,
once its play is known to be a best reply.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Kind,
    Region,
    Signs,
    Variable,
    intersection,
    pruned,
    reduced,
    total,
    unknown,
    where,
)
from symgame.model.finite.play import substituted
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import FiniteGame, InformationSet, Profile, Tree
from symgame.working.claims import Relation, sharpened
from symgame.working.finite.records.choices import Named
from symgame.working.finite.search.belief_classes import Classes, gathered, node_names
from symgame.working.finite.search.glossary import Glossary, Meaning, letters_of
from symgame.working.finite.search.signals import senders
from symgame.working.rearrange import can_divide, solved_parameters
from symgame.working.steps import Distribution, Mover, Steps

# For two actions, of which the first gains on the second as the belief rises, the belief at which they tie.
Cutoffs: TypeAlias = Mapping[tuple[int, int], Formula]


class Incentive(NamedTuple):
    """An action that is played must pay as much as another: exactly (EQ), or at least (GE)."""

    at: InformationSet
    action: int
    other: int
    signs: Signs


@dataclass(frozen=True)
class SearchState:
    game: FiniteGame
    tree: Tree  # the stage
    region: Region  # over the parameters and the letters that are still unknown
    sets: tuple[InformationSet, ...] = ()  # those whose play has to be a best reply
    has_beliefs: bool = False
    is_a_table: bool = False  # then the heading of the stage says where its players move
    pure_are_listed: bool = False  # the pure equilibria have been read off the table already
    all_mix: bool = False  # it is known that no one plays a pure strategy
    copying: Mapping[InformationSet, InformationSet] = field(default_factory=dict)  # whose play each set follows
    play: Profile = field(default_factory=dict)
    beliefs: Profile = field(default_factory=dict)
    classes: Mapping[InformationSet, Classes] = field(default_factory=dict)  # of nodes that share a letter
    belief_letters: Profile = field(default_factory=dict)  # what the beliefs are called, whatever their values
    cutoffs: Mapping[InformationSet, Cutoffs] = field(default_factory=dict)  # see `compared`
    supports: Mapping[InformationSet, list[tuple[int, ...]]] = field(default_factory=dict)  # that suit some belief
    values: Mapping[Variable, Formula] = field(default_factory=dict)  # the letters that equations have fixed
    struck: frozenset[tuple[InformationSet, int]] = frozenset()  # actions that are never a best reply here
    exclusive: tuple[tuple[tuple[InformationSet, int], ...], ...] = ()  # actions that are never all best replies
    implied: tuple[tuple[InformationSet, int, int], ...] = ()  # a set that uses the first action uses the second
    supposed: frozenset[InformationSet] = frozenset()
    settled: frozenset[InformationSet] = frozenset()
    off_path: frozenset[InformationSet] = frozenset()
    owed: tuple[Incentive, ...] = ()
    is_midway: bool = False  # one of a set's several equations has just been solved
    letters: tuple[str, ...] = ()  # those of this case, in the order in which they came
    solved_tables: tuple["SolvedTable", ...] = field(default=(), compare=False)  # those told above, in this case
    glossary: Glossary = field(default_factory=dict, compare=False)  # shared with the other cases

    @property
    def open(self) -> list[InformationSet]:
        return [at for at in self.sets if at not in self.settled and at not in self.supposed]

    def allowed(self, at: InformationSet) -> list[int]:
        return [action for action in range(len(at.actions)) if (at, action) not in self.struck]

    def support(self, at: InformationSet) -> list[int]:
        return [action for action, odds in enumerate(self.play[at]) if odds]

    def rules_out(self, supports: Mapping[InformationSet, Sequence[int]]) -> bool:
        if any(a in supports[at] and b not in supports[at] for at, a, b in self.implied if at in supports):
            return True
        return any(all(action in supports.get(at, ()) for at, action in uses) for uses in self.exclusive)

    def can_weigh(self, at: InformationSet) -> bool:
        return not self.has_beliefs or at in self.beliefs or len(self.tree.members[at]) == 1

    def is_fixed(self, formulas: Iterable[Formula]) -> bool:
        """Whether the formulas depend on no play that is still open."""
        return unknowns_in(formulas).isdisjoint(unknowns_in(odds for at in self.open for odds in self.play.get(at, ())))

    def mover(self, at: InformationSet) -> Mover:
        is_lone = self.sets == (at,) and not self.copying
        if is_lone and at.name.startswith("after "):  # a step of backward induction says where it is
            return Mover(self.game.players[at.player], at.name)
        return Mover(self.game.players[at.player]) if self.is_a_table else mover_at(self.game, at)

    def shown(self, at: InformationSet) -> Distribution:
        order = self.naming_order(at)
        return Distribution(self.mover(at), tuple(at.actions[a] for a in order), tuple(self.play[at][a] for a in order))

    def values_behind(self, plays: Sequence[Distribution], earlier: "SearchState") -> tuple[Relation, ...]:
        """Such as w = 0. Empty unless letters with values already make these the movers' play, or if it is news."""
        reached = (at for at in self.sets if at not in self.off_path)  # replies off the path may have gone unlettered
        sets = [at for at in reached if at in self.play and self.shown(at) in plays]
        names = {self.glossary.get(Meaning(at, action)) for at in sets for action in range(len(at.actions))}
        values = (Relation(Formula(v), Signs.EQ, x) for v, x in self.values.items() if v.name in names)
        is_news = any(v.name in names and v not in earlier.values for v in [*self.values][-1:])
        return tuple(values) if len(sets) == len(plays) and not is_news else ()

    def belief(self, at: InformationSet) -> Distribution:
        names = tuple(self.classes.get(at) or node_names(self.game.shape, at))
        return Distribution(self.mover(at), names, gathered(self.beliefs[at], self.classes.get(at)))

    def beliefs_in_letters(self, at: InformationSet) -> tuple[Relation, ...]:
        """Such as μ = 1/2. The last node has the rest."""
        return tuple(Relation(a, Signs.EQ, b) for a, b in zip(self.belief_letters[at][:-1], self.belief(at).odds))

    def naming_order(self, at: InformationSet) -> Sequence[int]:
        """Bayes' rule reads best in the chances of the actions that lead to a belief."""
        return self.game.shape.ending_last(at) if self.has_beliefs else range(len(at.actions))

    def settling(self, at: InformationSet) -> "SearchState":
        return replace(self, settled=self.settled | {at}, supposed=self.supposed - {at})


class SolvedTable(NamedTuple):
    """A subgame in which players move at once, after these moves."""

    moves: tuple[str, ...]
    stage: SearchState
    steps: Steps
    equilibria: list[SearchState]


class SearchBranch(NamedTuple):
    situation: SearchState | None  # None if there is no equilibrium this way
    steps: Steps = ()
    when: Region = Region.EVERYWHERE
    supposing: tuple[Distribution, ...] = ()
    kind: str = ""


class Inference(NamedTuple):
    """Some steps, and then branches that together leave nothing out."""

    steps: Steps
    branches: Sequence[SearchBranch]


class TooLong(Exception):
    """The working would take more room than anyone wants to read."""


def mover_at(game: FiniteGame, at: InformationSet) -> Mover:
    alone = not any(other.player == at.player and other != at for other in game.shape.members)
    if at.name in game.shape.noisy_signals and not alone:
        return Mover(game.players[at.player], f"after {at.name}")
    own, types = game.shape.information_sets(at.player), game.type_labels(at.player)
    if not alone and all(each.name.partition(", ")[0] in types for each in own):
        is_alike = len({each.name.partition(", ")[2] for each in own}) == 1
        if is_alike or (", after " in at.name and tuple(own) == senders(game.shape)):  # each type moves just once
            kind = at.name.partition(", " if is_alike else ", after ")[0]
            return Mover(game.players[at.player], kind if kind in types else at.name)
    return Mover(game.players[at.player], "" if alone else at.name)


def unknowns_in(formulas: Iterable[Formula]) -> set[Variable]:
    return {variable for formula in formulas for variable in formula.variables if variable.kind is Kind.FREE}


def are_probabilities(mixes: Iterable[Sequence[Formula]]) -> Region:
    return intersection(where(odds, Signs.GE) for mix in mixes for odds in mix if odds.variables)


def is_untouched(situation: SearchState, at: InformationSet) -> bool:
    """Whether nothing so far restricts the set's mix of the actions that it has left."""
    if at not in situation.play:
        return True
    mix = [situation.play[at][action] for action in situation.allowed(at)]
    letters = unknowns_in(mix)
    if len(letters) != len(mix) - 1 or any(set(odds.variables) - letters for odds in mix):
        return False
    others = unknowns_in(
        odds
        for other, played in situation.play.items()
        if at not in (other, situation.copying.get(other))
        for odds in played
    )
    bounds = are_probabilities([mix]).cells[0]
    used = (c for cell in situation.region.cells for c in cell if c not in bounds)
    return letters.isdisjoint(others) and all(letters.isdisjoint(c.polynomial.variables) for c in used)


def lettered(situation: SearchState, meanings: Sequence[Meaning]) -> tuple[SearchState, list[Formula]]:
    """Unknown probabilities that sum to 1, such as x and 1 − x, or y_1, y_2 and 1 − y_1 − y_2."""
    names = letters_of(meanings[:-1], situation.glossary, situation.game, situation.letters)
    odds = [Formula(unknown(name, position)) for position, name in enumerate(names, len(situation.letters))]
    odds.append(1 - total(odds))
    region = situation.region & are_probabilities([odds])
    return replace(situation, region=region, letters=(*situation.letters, *names)), odds


def with_any_play(situation: SearchState) -> SearchState:
    """Every set plays any mix of the actions that it has left, in letters that the reader never sees."""
    anything = replace(situation, glossary={})
    for at in situation.sets:
        anything = opened(anything, at, situation.allowed(at))
    return anything


def opened(situation: SearchState, at: InformationSet, actions: Sequence[int]) -> SearchState:
    """The set plays any mix of these actions."""
    odds, actions = [ONE], [action for action in situation.naming_order(at) if action in actions]
    if len(actions) > 1:
        situation, odds = lettered(situation, [Meaning(at, action) for action in actions])
    mix = tuple(dict(zip(actions, odds)).get(action, ZERO) for action in range(len(at.actions)))
    return replace(situation, play={**situation.play, at: mix})


def restricted(situation: SearchState, at: InformationSet, actions: Sequence[int]) -> tuple[SearchState | None, Steps]:
    """The set plays none but these actions. If it had no letters and needs some, the steps name them."""
    if at not in situation.play:
        situation = opened(situation, at, actions)
        return situation, (Named((situation.shown(at),)),) if len(actions) > 1 else ()
    dropped = (odds for action, odds in enumerate(situation.play[at]) if action not in actions)
    narrower = narrowed(situation, intersection(where(odds, Signs.EQ) for odds in dropped))
    if narrower is None:
        return None, ()
    mix = tuple(odds if action in actions else ZERO for action, odds in enumerate(narrower.play[at]))
    return replace(narrower, play={**narrower.play, at: surely(at, actions[0]) if len(actions) == 1 else mix}), ()


def narrowed(situation: SearchState, condition: Region) -> SearchState | None:
    """The part of the situation in which the condition holds, with what that fixes put in. None if it is empty."""
    while condition != Region.EVERYWHERE:
        before, region = situation.region, pruned(situation.region & condition)
        if not region.cells:
            return None
        values = _fixed(condition, before) or _fixed(sharpened(condition, before), before)
        if not values:
            return replace(situation, region=region)
        situation, condition = with_values(situation, values), condition.substitute(values)
    return situation if pruned(situation.region).cells else None


def _fixed(condition: Region, given: Region) -> dict[Variable, Formula]:
    """One letter that an equation of the condition gives: a probability, or else a parameter in terms of others."""
    for equation in condition.equations:
        if unknowns := sorted(unknowns_in([equation]), reverse=True):
            for letter in unknowns:
                if can_divide(equation, letter, given):
                    return {letter: solution(equation, letter)}
        elif values := solved_parameters(where(equation, Signs.EQ), given):
            return values
    return {}


def solution(equation: Formula, letter: Variable) -> Formula:
    rest, slope = equation.coefficients(letter)
    return reduced(-rest / slope)


def with_values(situation: SearchState, values: Mapping[Variable, Formula]) -> SearchState:
    """A probability that gets a value is gone. A parameter stays in the region, with its equation."""

    def put(profile: Profile) -> Profile:
        return {at: tuple(reduced(odds.substitute(values)) for odds in mix) for at, mix in profile.items()}

    kept = [where(Formula(v) - value, Signs.EQ) for v, value in values.items() if v.kind is not Kind.FREE]
    defined = [where(value.denominator, Signs.NE) for value in values.values()]
    region = pruned(intersection([situation.region.substitute(values), *kept, *defined]))
    if not region.cells:
        return replace(situation, region=region)
    return replace(
        situation,
        tree=substituted(situation.tree, values),
        region=region,
        play=put(situation.play),
        beliefs=put(situation.beliefs),
        values={**{v: reduced(value.substitute(values)) for v, value in situation.values.items()}, **values},
    )

"""The equilibria of a subgame in which movers know different things, among strategies of the searched shapes.

For each shape of each strategy, the necessary conditions give the candidates. Each is then held against every action
of every type, at every information set. One that play does not reach needs a belief under which its action is best.
"""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from symgame.algebra import Formula, Region, Signs, Undecided, Variable, intersection, simplify, union, without
from symgame.calculus.distributions import expected, supports
from symgame.calculus.equations import joined, solutions
from symgame.calculus.functions import RUIN, letters_in, substitute
from symgame.calculus.integration import Piece
from symgame.calculus.signs import holds, possible, projected
from symgame.diagnostics import past_limit
from symgame.model.continuous.profiles import Profile, plays
from symgame.model.continuous.rules import Choice, Draw, Move, choices_from, nodes_from
from symgame.model.family import Family
from symgame.solve.continuous.types.interim import (
    Interim,
    Setting,
    by_bayes_rule,
    by_the_prior,
    for_some_types,
    hidden_from,
    out_of_range,
    sure_of_the_draws,
    tempted,
)
from symgame.solve.continuous.types.shapes import Pattern, Search, Shape, Strategy, necessary, rule_with, searches
from symgame.solve.work import Work

FIRST_KEY = 10**6  # the index of the first choice that stands for an unknown of a shape


@dataclass(frozen=True)
class Candidate:
    """A solution of the necessary conditions."""

    values: dict[Variable, Formula]
    when: Region
    objections: tuple[tuple[Choice, Region], ...]  # where some types would change their action there
    holds: Region  # what is left, with the actions that play does not reach


@dataclass(frozen=True)
class Attempt:
    """One shape for each choice, and one belief for each that is not reached."""

    shapes: tuple[Shape, ...]
    interims: tuple[Interim, ...]
    unreached: tuple[Choice, ...]
    believed: tuple[Variable, ...] = ()  # the values of unseen draws of which a mover is sure there
    candidates: tuple[Candidate, ...] = ()


@dataclass
class BayesianStage:
    setting: Setting
    searches: list[Search]
    work: Work
    twins: list[tuple[Choice, Choice]]  # that must have one strategy
    found: list[Family[Choice]] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    has_null_ties: bool = False  # that change a payoff, so that they matter to a mover who is sure of one type
    lacks_beliefs: bool = False  # whether beliefs of other kinds might support more equilibria
    # A family's play has a key for each unknown of a shape, or for the shape itself if it has none.
    keys: dict[Shape, list[Choice]] = field(default_factory=dict)

    @staticmethod
    def of(setting: Setting, taken: Collection[str], twins: list[tuple[Choice, Choice]], work: Work) -> BayesianStage:
        for choice in setting.choices:
            for signal in setting.picks_seen(choice):
                message = f"`{signal.name}` is seen here, but not every type that matters, so it may be a signal"
                hint = f"pick `{signal.name}` from a few values, or make the picks at once with `simultaneously`"
                raise past_limit(message, choice.place, hint)
        stage = BayesianStage(
            setting, searches(setting, taken), work, [pair for pair in twins if {*pair} <= {*setting.choices}]
        )
        for search in stage.searches:
            choice, indices = search.choice, itertools.count(FIRST_KEY * (search.choice.index + 1))
            for shape in search.shapes:
                own = [replace(choice, index=next(indices), variable=letter, labels=()) for letter in shape.unknowns]
                own = own or [replace(choice, index=next(indices))]
                stage.keys[shape] = [choice] if shape.pattern is Pattern.CONSTANT else own
        return stage

    def combinations(self) -> Iterator[tuple[Shape, ...]]:
        for shapes in itertools.product(*(search.shapes for search in self.searches)):
            if all(a.actions == b.actions for a, b in self._twins(shapes)):
                yield shapes

    def _twins(self, shapes: tuple[Shape, ...]) -> list[tuple[Shape, Shape]]:
        by_choice = {shape.choice: shape for shape in shapes}
        return [(by_choice[first], by_choice[second]) for first, second in self.twins]

    def _alike(self, shapes: tuple[Shape, ...]) -> Region:
        pairs = (pair for a, b in self._twins(shapes) for pair in zip(a.coefficients, b.coefficients))
        return intersection(holds(x - y, Signs.EQ) for x, y in pairs)

    def strategies_of(self, family: Family[Choice]) -> dict[Choice, Strategy]:
        """At those of this stage's choices that have types, and that the family reaches."""
        found = {}
        for shape, keys in self.keys.items():
            if shape.pattern is not Pattern.CONSTANT and keys[0] in family.play:
                values = {letter: family.play[key][0] for letter, key in zip(shape.unknowns, keys)}
                found[shape.choice] = Strategy(shape, values)
        return found

    def families(self, shapes: tuple[Shape, ...]) -> list[Family[Choice]]:
        self.work.spend(2, "finding what each type expects")
        profile = {shape.choice: shape.rule for shape in shapes}
        setting = replace(self.setting, given=intersection([self.setting.given, *(shape.when for shape in shapes)]))
        on_path = [by_bayes_rule(setting, shape.choice, profile) for shape in shapes]
        if any(each.worths and for_some_types(each.unreached, each.types).cells for each in on_path):
            raise Undecided
        unreached = tuple(each.choice for each in on_path if not each.worths)
        options: list[list[tuple[Interim, list[Variable]]]] = [
            [(each, [])] if each.worths else self._beliefs(setting, each.choice, profile) for each in on_path
        ]
        found: list[Family[Choice]] = []
        for chosen in itertools.product(*options):
            interims, believed = tuple(each for each, _ in chosen), [v for _, letters in chosen for v in letters]
            attempt = Attempt(shapes, interims, unreached, tuple(believed))
            attempt = replace(attempt, candidates=tuple(self._candidates(setting, attempt)))
            self.attempts.append(attempt)
            found += [f for candidate in attempt.candidates for f in self._families(attempt, candidate)]
        if any(len(beliefs) > 1 for beliefs in options) or (unreached and self.has_null_ties):
            self.lacks_beliefs |= self._threats_add_more(setting, Attempt(shapes, tuple(on_path), unreached), found)
        return found

    def _threats_add_more(self, setting: Setting, attempt: Attempt, found: list[Family[Choice]]) -> bool:
        """Whether there would be more equilibria if any action at all were allowed off the path."""
        for candidate in self._candidates(setting, attempt):
            for family in self._families(attempt, candidate):
                alike = union(other.when for other in found if other.play == family.play)
                if possible(without(family.when, alike)).cells:
                    return True
        return False

    def _beliefs(self, setting: Setting, choice: Choice, profile: Profile) -> list[tuple[Interim, list[Variable]]]:
        sure, believed = sure_of_the_draws(setting, choice, profile)
        found = [(sure, [draw.variable for draw in believed])]
        if certainty_is_enough(setting, sure):
            return found
        return [*found, (by_the_prior(setting, choice, profile), [])]

    def _candidates(self, setting: Setting, attempt: Attempt) -> Iterator[Candidate]:
        shapes, interims = attempt.shapes, attempt.interims
        unknowns = [*(letter for shape in shapes for letter in shape.unknowns), *attempt.believed]
        region = setting.given & self._alike(shapes)
        for shape, interim in zip(shapes, interims):
            if interim.worths:
                given = projected(interim.given, interim.types)
                region = possible(region & given & necessary(shape, interim, setting))
        for values, when in solutions(region, unknowns, self.work.spender("solving for the cut-offs and coefficients")):
            left, objections = when, []
            for shape, general in zip(shapes, interims):
                if left.cells and shape.pattern is not Pattern.CLIPPED:  # there the first-order condition is enough
                    self.work.spend(1, "checking each type's deviations")
                    interim, rule = general.with_values(values, left), rule_with(shape.rule, values, left)
                    faults = out_of_range(setting, shape.choice, rule, interim.given) | tempted(
                        interim, rule, self.work
                    )
                    if (objection := possible(for_some_types(faults, interim.types))).cells:
                        objections.append((shape.choice, objection))
                        left = possible(without(left, objection))
            yield Candidate(values, when, tuple(objections), left)

    def _families(self, attempt: Attempt, candidate: Candidate) -> Iterator[Family[Choice]]:
        reached = [shape for shape in attempt.shapes if shape.choice not in attempt.unreached]
        unknowns = [letter for shape in reached for letter in shape.unknowns]
        hidden = [*(v for shape in attempt.shapes if shape not in reached for v in shape.unknowns), *attempt.believed]
        region = candidate.holds
        values = {letter: value for letter, value in candidate.values.items() if letter in unknowns}
        free = [letter for letter in unknowns if letter not in values]
        region = projected(region, hidden) if hidden else region
        draws = self.setting.draws
        for more, part in solutions(region, free, self.work.spender("solving for the cut-offs and coefficients")):
            known, when = joined(values, more), simplify(part)
            play: dict[Choice, tuple[Formula, ...]] = {}
            for shape in reached:
                own = map(Formula, shape.unknowns) if shape.unknowns else [shape.line]
                play |= {key: (substitute(value, known),) for key, value in zip(self.keys[shape], own)}
            used = letters_in(value for (value,) in play.values())
            profile = {shape.choice: rule_with(shape.rule, known, when) for shape in reached}
            ends = [Piece(p.when, p.amounts) for p in plays(self.setting.root, profile, when & supports(draws))]
            for case, amounts in expected(ends, draws, when):
                if not any(RUIN in amount.variables for amount in amounts):
                    yield Family(when & case, tuple(letter for letter in free if letter in used), play, amounts)


def certainty_is_enough(setting: Setting, sure: Interim) -> bool:
    """Whether an action that is best under some belief is best for some one value of the draws.

    It is so between two labels. On an interval, with a concave payoff, the best replies to the values fill a range
    that holds every other best reply.
    """
    choice = sure.choice
    for node in nodes_from(setting.root):
        leading = sum(choice in choices_from(child) for child in node.children)
        if isinstance(node, Draw | Move) and leading > 1:
            return False
    if not hidden_from(choice, setting):
        return True
    if sure.types:
        return False
    if choice.labels:
        return len(choice.labels) <= 2
    pieces = sure.pieces()
    return len(pieces) == 1 and pieces[0].is_single_peaked

"""The route for three or more alike players with two actions: only the number who play each matters.

Everything follows from a player's gain from the first action, for each number of others who play it. Where that gain
only rises or only falls, those who mix use one probability, and the number that each of them faces is binomial.
"""

import itertools
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import comb

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Signs,
    exists,
    intersection,
    is_empty,
    product,
    reduced,
    signs_on,
    simplify,
    unknown,
    where,
    without,
)
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.family import Family
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import InformationSet
from symgame.working.case_splits import split
from symgame.working.claims import Expectation, Fact, Relation, Term, sharpest
from symgame.working.finite.records.choices import Named, Refuted, Weighs
from symgame.working.finite.records.headcounts import (
    AlwaysGains,
    ExpectedGain,
    Headcount,
    PureCount,
    PureCounts,
    SameChance,
    WhoCanMix,
    lone_term,
)
from symgame.working.finite.records.results import Found, Reason
from symgame.working.finite.records.supports import EqualMixes, LinearSystem
from symgame.working.finite.routes.mixing import Arrive, with_letters
from symgame.working.finite.search.action_payoffs import weigh
from symgame.working.finite.search.candidates import supposing
from symgame.working.finite.search.search_state import SearchState, narrowed, unknowns_in, with_values
from symgame.working.finite.search.suppositions import Search
from symgame.working.finite.table_methods.matrices import fixed_on
from symgame.working.rearrange import rearranged
from symgame.working.steps import Begin, Omitted, Split, Step, Steps, Subcase, Topic, every

MONOTONE = (Signs.LT, Signs.GT)


@dataclass(frozen=True)
class Counting:
    table: Headcount
    start: SearchState
    search: Search
    symmetric: bool  # only the equilibria in which all play alike are wanted

    def whole_game(self) -> Steps:
        opening, region = (Begin(Topic.HEADCOUNT), self.table), self.start.region
        facts = tuple(sharpest(gain, ZERO, region) for gain in dict.fromkeys(self.table.gains))
        if (signs := {fact.relation.signs for fact in facts}) in ({Signs.GT}, {Signs.LT}):
            self.search.reasons.add(Reason.DOMINANCE)
            dominant = int(Signs.LT in signs)
            everyone = replace(self.start, play={at: surely(at, dominant) for at in self.start.sets})
            return (*opening, AlwaysGains(self.table.actions[dominant], facts), *self._arrive(everyone))
        self.search.reasons.add(Reason.SYMMETRY if self.symmetric else Reason.SUPPORTS)
        pure = (Begin(Topic.BEST_REPLIES), PureCounts(self.table.actions, tuple(self._pure())))
        return (*opening, *pure, *(() if self.search.pure else (Begin(Topic.MIXING), *self._mixed())))

    def _arrive(self, done: SearchState) -> Steps:
        steps = self.search.arrive(done, self.start.tree, self.start.region)
        self.search.found += _reordered(self.search.found[-1], self.start.sets)
        return steps

    def _pure(self) -> Iterator[PureCount]:
        gains, sets, region = self.table.gains, self.start.sets, self.start.region
        for count in (0, len(sets)) if self.symmetric else range(len(sets) + 1):
            switches = -gains[count - 1] if count else None, gains[count] if count < len(sets) else None
            when = intersection(where(gain, Signs.LE) for gain in switches if gain is not None)
            if not is_empty(when & region):
                play = {at: surely(at, int(i >= count)) for i, at in enumerate(sets)}
                self._arrive(replace(self.start, play=play, region=region & when))
            yield PureCount(count, *switches, simplify(when, region))

    def _mixed(self) -> Steps:
        """The first players mix, the next are sure to play the first action, and the last play the second."""
        gains, size, region = self.table.gains, len(self.start.sets), self.start.region
        trend = _trend(gains, region)
        counts = [
            (mixing, sure)
            for mixing in ([size] if self.symmetric else range(1, size + 1))
            for sure in range(size - mixing + 1)
            if _can_vanish(gains[sure : sure + mixing], region)
        ]
        if trend is Signs.GT:  # unless those who mix are indifferent whatever happens, the rest would switch
            counts = [(m, k) for m, k in counts if m == size or _trend(gains[k : k + m], region) is not Signs.GT]
        counts.sort(key=lambda count: count[0] == 1)  # one who mixes alone needs a tie
        cases = [self._case(mixing, sure) for mixing, sure in counts]
        if self.symmetric and cases:
            return cases[0].steps
        opening = WhoCanMix(self.table.actions, trend, len(cases))
        return (opening, Split(tuple(cases))) if cases else (opening,)

    def _case(self, mixing: int, sure: int) -> Subcase:
        sets, region, faced = self.start.sets, self.start.region, self.table.gains[sure : sure + mixing]
        supports = {at: (0, 1) if i < mixing else (int(i >= mixing + sure),) for i, at in enumerate(sets)}
        branch = supposing(with_letters(self.start, ((0, 1),) * len(sets)), supports)
        assert branch and branch.situation
        case, trend = replace(branch.situation, sets=sets[:mixing]), _trend(faced, region)

        def with_the_others(done: SearchState) -> Steps:
            return self.search.explore(replace(done, sets=sets, supposed=frozenset(sets[mixing:])), self._arrive)

        is_pair = mixing == 2 and is_empty(region & intersection(where(gain, Signs.EQ) for gain in faced))
        if self.symmetric or mixing == 1 or is_pair or trend in MONOTONE:
            is_unsaid = not self.symmetric and mixing > 1 and _trend(self.table.gains, region) not in MONOTONE
            chance = SameChance(self.table.actions[0], case.play[sets[0]][0], mixing, trend if is_unsaid else None)
            return Subcase((chance, *self._alike(case, sure)), supposing=branch.supposing)
        steps = (
            _by_subtracting(case, lambda part: self._alike(part, sure), with_the_others, self.search)
            if mixing > 2
            else ()
        )
        named = Named(tuple(map(case.shown, case.sets)))
        return Subcase(
            steps or (named, *self.search.explore_or_omit(case, with_the_others)), supposing=branch.supposing
        )

    def _alike(self, case: SearchState, sure: int) -> Steps:
        """Those who mix use one probability, which must make each of them indifferent."""
        chance, *others = (case.play[at][0] for at in case.sets)
        case = with_values(case, {other.variables[0]: chance for other in others})
        gain = self._gain(case, sure, len(others))
        chain = rearranged(_as_an_equation(gain, case.region), case.region)
        parts = [part for cell in chain.result.cells if (part := narrowed(case, Region((cell,))))]
        claim = chain if gain.value.variables else sharpest(gain.value, ZERO, case.region)
        step = ExpectedGain(self.table.actions[0], "", sure, gain, claim, bool(parts))
        return (step, *(step for part in parts for step in self._the_rest(part, sure))) if parts else (step, Refuted())

    def _the_rest(self, case: SearchState, sure: int) -> Steps:
        """Those who do not mix must not gain by switching."""
        steps: list[Step] = []
        mixing, actions = len(case.sets), self.table.actions
        is_known = _trend(self.table.gains, self.start.region) is Signs.LT  # `WhoCanMix` has said why they do not
        for action, count in enumerate((sure, len(self.start.sets) - mixing - sure)):
            if not count:
                continue
            gain = self._gain(case, sure - 1 + action, mixing)
            wanted, fact = (
                Relation(gain.value, Signs.LE if action else Signs.GE, ZERO),
                sharpest(gain.value, ZERO, case.region),
            )
            after = narrowed(case, wanted.region)
            is_settled = fact.relation.signs.within(wanted.signs) or not fact.relation.signs.both(wanted.signs)
            if not (is_known and is_settled and after):
                claim = fact if is_settled else rearranged(wanted, case.region)
                steps.append(ExpectedGain(actions[0], actions[action], sure - 1 + action, gain, claim, bool(after)))
            if after is None:
                return (*steps, Refuted())
            case = after
        return (*steps, *self._arrive(replace(case, sets=self.start.sets)))

    def _gain(self, case: SearchState, sure: int, mixing: int) -> Expectation:
        """Against this many who are sure to play the first action, and this many who mix."""
        x, gains = case.play[case.sets[0]][0], [reduced(gain.substitute(case.values)) for gain in self.table.gains]
        chances = (reduced(comb(mixing, k) * x**k * (ONE - x) ** (mixing - k)) for k in range(mixing + 1))
        return Expectation(tuple(Term((chance,), gain) for chance, gain in zip(chances, gains[sure:])))


def _trend(gains: Sequence[Formula], region: Region) -> Signs:
    """LT if they never rise and somewhere fall, and GT the other way round. Anything else says nothing."""
    steps = [signs_on(reduced(later - gain), region) for gain, later in itertools.pairwise(gains)]
    return next(
        (way for way in MONOTONE if way in steps and all(s.within(way.either(Signs.EQ)) for s in steps)), Signs.EQ
    )


def _can_vanish(gains: Sequence[Formula], region: Region) -> bool:
    """Whether some average of them, with every weight positive, is zero."""
    pairs = (where(a, Signs.GT) & where(b, Signs.LT) for a, b in itertools.permutations(set(gains), 2))
    return any(not is_empty(region & way) for way in (intersection(where(gain, Signs.EQ) for gain in gains), *pairs))


def _as_an_equation(gain: Expectation, region: Region) -> Relation:
    """If the gain is the same for every number but one, the chance of that number stands alone on its side."""
    if not (lone := lone_term(gain)):
        return Relation(gain.value, Signs.EQ, ZERO)
    ((chance,), unusual), usual = lone
    sign = 1 if signs_on(reduced(unusual - usual), region) is not Signs.LT else -1
    return Relation(reduced(sign * (unusual - usual) * chance), Signs.EQ, -sign * usual)


def _by_subtracting(case: SearchState, alike_then: Arrive, then: Arrive, search: Search) -> Steps:
    """One equation is left if any two must use the same probability. Empty unless they must, knife edges aside."""
    options = [options for at in case.sets if (options := weigh(case, at))]
    equations = [Relation(own.options[0].payoff.value, Signs.EQ, own.options[1].payoff.value) for own in options]
    letters = tuple(case.play[at][case.allowed(at)[0]] for at in case.sets)
    unknowns, apart = [letter.variables[0] for letter in letters], letters[0] - letters[1]
    within, indifferent = exists(case.region, unknowns), case.region & equations[0].region & equations[1].region
    unequal = simplify(exists(indifferent & where(apart, Signs.NE), unknowns), within)
    if equations[0].gap == equations[1].gap or is_empty(indifferent) or not is_on_knife_edge(unequal):
        return ()
    usual = without(within, unequal)
    rest = _primitive((equations[0].gap - equations[1].gap) / apart)
    alike = EqualMixes(
        (options[0].mover, options[1].mover),
        tuple(option.action for option in options[0].options),
        tuple(equations[:2]),
        letters,
        sharpest(rest, ZERO, case.region),
        Fact(indifferent & usual, Relation(letters[0], Signs.EQ, letters[1])),
    )
    cases = [(usual, (alike, *alike_then(replace(case, region=case.region & usual))))]
    for edge in (Region((cell,)) & within for cell in unequal.cells):
        values = fixed_on(edge)
        gaps = (Relation(_primitive(equation.gap.substitute(values)), Signs.EQ, ZERO) for equation in equations)
        system = LinearSystem(tuple(zip((own.mover for own in options), gaps)), ZERO, ())
        steps = search.explore_or_omit(with_values(replace(case, region=case.region & edge), values), then)
        results = {_up_to_order(found): found for found in every(Found, steps)}.values()
        cases.append((edge, (system, *results) if results and not any(every(Omitted, steps)) else steps))
    return (Named(tuple(map(case.shown, case.sets))), Weighs(options[0]), *split(cases, within))


def _primitive(formula: Formula) -> Formula:
    """Without its numerical factor."""
    return formula and product(factor**power for factor, power in reduced(formula).factored()[1])


def _up_to_order(found: Found) -> Hashable:
    """The same for two equilibria with one free probability that an exchange of the players turns into each other."""
    letters = unknowns_in(odds for play in found.plays for odds in play.odds)
    renamed = dict.fromkeys(letters, Formula(unknown("t", 0))) if len(letters) == 1 else {}
    mixes = Counter(tuple(odds.substitute(renamed) for odds in play.odds) for play in found.plays)
    return frozenset(mixes.items()), found.when.substitute(renamed)


def _reordered(family: Family, sets: Sequence[InformationSet]) -> list[Family]:
    """The other equilibria that an exchange of the players gives."""
    roles = tuple((family.play[at], family.payoffs[at.player]) for at in sets)
    orders = (order for order in dict.fromkeys(itertools.permutations(roles)) if order != roles)
    return [
        replace(family, play=dict(zip(sets, mixes)), payoffs=payoffs)
        for mixes, payoffs in (zip(*order) for order in orders)
    ]

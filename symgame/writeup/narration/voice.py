"""The wording that all steps share: formulas, movers and lines of algebra, and sentences joined into paragraphs.

A form of game registers the words for its steps with the functions at the end, in `writeup/<form>/words`.
"""

import itertools
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import singledispatch
from math import prod
from typing import Any, NamedTuple, TypeAlias

from symgame.algebra import ONE, Formula, Kind, Region, Signs, Variable, factors_of, unknown
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import length
from symgame.model.game import Game
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Emphasis,
    Inline,
    Math,
    Paragraph,
    Strong,
    equivalences,
    joined,
    listed,
)
from symgame.working.claims import Expectation, Fact, Rearrangement, Relation, Term
from symgame.working.rearrange import slope
from symgame.working.steps import Distribution, Mover, Step, Steps
from symgame.writeup.narration.root_lines import root_lines
from symgame.writeup.shorthand import Shorthand

ONE_LINE = 72  # the ink that fits on a displayed line
LONGEST_EXPANSION = 60
MOST_TERMS = 6
DRAWN_VALUE = re.compile(r"\w+ = [^,]+")  # the name of a set at which a player knows just a number
OPENINGS = {
    "the ",
    "this type",
    "type ",
    "given ",
    "in state ",
    "both types",
    "both players",
    "each player",
    "all ",
    "all types",
    "no type",
    "after ",
    "after (",
    "when ",
    "when shown ",
    "if ",
    "here ",
    "by Bayes' rule",
    "it follows that ",
    "at ",
    "at the start",
}


@dataclass(frozen=True)
class More:
    """A sentence that goes on in the paragraph before it, if there is one."""

    text: Inline


def more(*parts: Inline) -> More:
    return More(parts)


def paragraph(*parts: Inline) -> Paragraph:
    return Paragraph(capitalised(parts))


BREAK = Paragraph("")  # the next sentence starts a paragraph
Told: TypeAlias = Iterator[Block | More]


@dataclass(frozen=True)
class Voice:
    game: Game
    short: Shorthand
    level: int = 1  # of its headings
    depth: int = 0  # how many lists of cases it is inside
    case: Region = Region.EVERYWHERE  # the conditions of the cases that the narration is in
    tabulated: set[Mover] = field(default_factory=set)  # whose play a table above, in this case, has settled
    spoken_of: list[Mover] = field(default_factory=list)
    last_written: list[Any] = field(default_factory=list)  # the expected payoffs that were last written out
    forms: dict[Formula, n.Expression] = field(default_factory=dict)  # how some formulas were first written
    said: set[object] = field(default_factory=set)  # what need not be spelled out again

    def is_new(self, what: object) -> bool:
        """True the first time that it is asked."""
        new = what not in self.said
        self.said.add(what)
        return new

    def within(self, case: Region) -> "Voice":
        return replace(self, case=self.case & case, tabulated=set(self.tabulated))

    def type_of(self, mover: Mover) -> str:
        return self._parts(mover)[0]

    def _parts(self, mover: Mover) -> tuple[str, str]:
        if not mover.knowing:
            return "", ""
        player = self.game.players.index(mover.player)
        return _type_and_rest(self.game.spoken_name(player, mover.knowing), self.game.type_labels(player))

    def where(self, mover: Mover) -> Inline:
        """As it follows a verb: if tough, after check. Nothing for a player's only move."""
        kind, rest = self._parts(mover)
        return place(", ".join(filter(None, (kind, rest))), [kind]) if mover.knowing else ""

    def place(self, mover: Mover) -> Inline:
        """The same, with a space before it."""
        return (" ", self.where(mover)) if mover.knowing else ""

    def place_of_type(self, mover: Mover) -> Inline:
        """The same, for a sentence that has named the type."""
        return (" ", place(rest)) if (rest := self._parts(mover)[1]) else ""

    def _name_and_place(self, mover: Mover) -> tuple[Inline, Inline]:
        """The place is left out if the last mover named was the same."""
        again, (kind, rest) = self.spoken_of == [mover], self._parts(mover)
        self.spoken_of[:] = [mover]
        where = place(rest) if rest and not again else ""
        if DRAWN_VALUE.fullmatch(mover.knowing):
            return "this type" if again else f"{mover.player} with {mover.knowing}", ""
        if not kind or self._is_public(kind):
            return mover.player, "" if again else self.where(mover)
        is_alone = sum(bool(self.game.type_labels(player)) for player in range(len(self.game.players))) == 1
        return "this type" if again else type_name(kind, "" if is_alone else mover.player), where

    def _is_public(self, label: str) -> bool:
        """What all see is the state of the world, and no one's type."""
        players = range(len(self.game.players))
        return (
            len(players) > 1
            and all(label in self.game.type_labels(player) for player in players)
            and self.game.is_common_knowledge(label)
        )

    def who(self, mover: Mover) -> Inline:
        """As the subject of a sentence: the strong type; after beer, Receiver."""
        name, where = self._name_and_place(mover)
        return (where, ", ", name) if where else name

    def named(self, mover: Mover, doing: Inline = "") -> Inline:
        """Anywhere in a sentence: Receiver after beer; Receiver plays duel after beer."""
        name, where = self._name_and_place(mover)
        return (name, doing, (" ", where) if where else "")

    def uses(self, play: Distribution) -> Inline:
        """Such as: Earp mixes Draw and Wait."""
        return self.named(play.mover, (" plays " if len(play.support) == 1 else " mixes ", actions(play.support)))

    def by_type(self, moves: Sequence[tuple[Mover, Inline]]) -> Inline:
        """Such as: Study if high or middle, and Skip if low. Empty unless each mover knows just a type."""
        kinds: dict[Inline, list[Inline]] = {}
        for mover, move in moves:
            is_value = DRAWN_VALUE.fullmatch(mover.knowing)
            if not (is_value or (mover.knowing and self.type_of(mover) == mover.knowing)):
                return ""
            kinds.setdefault(move, []).append(mover.knowing if is_value else action(mover.knowing))
        parts = [(move, " if ", listed(own, "or")) for move, own in kinds.items()]
        return (joined(parts[:-1]), ", and ", parts[-1]) if 1 < len(parts) < len(moves) else listed(parts)

    def all_use(self, plays: Sequence[Distribution], link: str = "; ") -> Inline:
        """Such as: Ann and Bob mix Call and Wait; Cy plays Wait."""
        if own := self.shared_by_all(plays):
            self.spoken_of.clear()
            verbs = ["mixes " if play.support[1:] else "plays " for play in own]
            verbs = [verb if verb != before else "" for before, verb in zip(["", *verbs], verbs)]
            uses = ((verb, actions(play.support), self.place(play.mover)) for verb, play in zip(verbs, own))
            return ("each player", " ", listed(uses))
        clauses = []
        for support, run in itertools.groupby(plays, key=lambda play: play.support):
            first, *others = alike = list(run)
            players = dict.fromkeys(play.mover.player for play in alike)
            places = {play.mover.knowing: self.where(play.mover) for play in alike}
            if not others:
                clauses.append(self.uses(first))
            elif len(alike) == len(players) == len(self.game.players) and not any(places):
                everyone = ("both players",) if len(players) == 2 else ("all ", counted(len(players), "player"))
                clauses.append((everyone, " mix " if support[1:] else " play ", actions(support)))
            elif len(players) == 1 and len(alike) == len(plays) and self._are_all_types(alike):
                clauses.append(
                    (
                        f"{'both' if len(alike) == 2 else 'all'} types",
                        f" of {first.mover.player}",
                        " mix " if support[1:] else " play ",
                        actions(support),
                    )
                )
                self.spoken_of.clear()
            elif len(players) > 1 and all(places) and len(alike) == len(players) * len(places):
                verb = " mix " if support[1:] else " play "
                clauses.append((listed(players), verb, actions(support), " ", listed(places.values())))
                self.spoken_of.clear()
            elif not self.type_of(first.mover) and len(players) == 1:
                verb = " mixes " if support[1:] else " plays "
                clauses.append((first.mover.player, verb, actions(support), " ", listed(places.values())))
            else:
                movers = listed(self.named(play.mover) for play in alike)
                clauses.append((movers, " mix " if support[1:] else " play ", actions(support)))
        return joined(clauses, link)

    def shared_by_all(self, plays: Sequence[Distribution]) -> list[Distribution]:
        """The first player's, if every player has several decisions, and plays at them as the others do."""
        own = [[play for play in plays if play.mover.player == player] for player in self.game.players]
        ways = {tuple((play.mover.knowing, play.labels, play.odds) for play in each) for each in own}
        return own[0] if len(ways) == 1 < len(own) and own[0][1:] else []

    def _are_all_types(self, plays: Sequence[Distribution]) -> bool:
        """Whether these are all the decisions of one player, who moves once and knows just a type."""
        player = self.game.players.index(plays[0].mover.player)
        return {play.mover.knowing for play in plays} == set(self.game.type_labels(player))

    @property
    def pays(self) -> str:
        return "costs" if self.game.costs else "pays"

    @property
    def gets(self) -> str:
        return "pays" if self.game.costs else "gets"

    @property
    def payoff(self) -> str:
        return "cost" if self.game.costs else "payoff"

    def is_better(self, fact: Fact) -> bool:
        return fact.relation.signs is Signs.of(self.game.better)

    def formula(self, formula: Formula) -> Math:
        return Math(self.expression(formula))

    def expression(self, formula: Formula) -> n.Expression:
        """A formula that is linear in one probability may have letters for its two parts."""
        if formula in self.forms:
            return self.forms[formula]
        whole = self.short.formula(formula)
        match whole:
            case n.Sum((n.Negative() as first, second)) if not isinstance(second, n.Negative):
                whole = n.Sum((second, first))
        letters = [variable for variable in formula.variables if variable.kind is Kind.FREE]
        if not self.short.polynomials or len(letters) != 1 or (rate := slope(formula, letters[0])) is None:
            return whole
        moving = rate * Formula(letters[0])
        parts = [self.short.formula(part) for part in (formula - moving, moving) if part]
        apart = n.sum_of([term for part in parts for term in (part.terms if isinstance(part, n.Sum) else (part,))])
        return min(whole, apart, key=length)

    def ink(self, formulas: Iterable[Formula]) -> int:
        return sum(length(self.expression(formula)) + 2 for formula in formulas)

    def region(self, region: Region, given: Region | None = None) -> Math:
        return Math(self.short.region(region, given))

    def condition(self, before: str, region: Region, given: Region | None = None) -> Inline:
        """Such as " for p > 1/2"; nothing if the region is everywhere."""
        return "" if region == Region.EVERYWHERE else (before, self.region(region, given))

    def relation(self, relation: Relation) -> Math:
        left, signs, right = relation
        if signs not in SIGNS:
            raise ValueError("two formulas that compare in every way have no relation to write")
        return Math(n.relation(self.expression(left), SIGNS[signs], self.expression(right)))

    def facts(self, facts: Sequence[Fact]) -> Inline:
        """The comparisons; or, where they are long, their differences, or just how many there are."""
        relations = list(dict.fromkeys(fact.relation for fact in facts))
        if len(relations) == 1 and self.are_short(facts) and _hides_its_sign(only := relations[0]):
            larger = only if only.signs.within(Signs.GE) else only.mirrored
            return (self.relation(only), ", as the difference is ", self.formula(larger.gap))
        if (
            len(relations) <= MOST_TERMS
            and self.ink(side for r in relations for side in (r.left, r.right)) <= 2 * ONE_LINE
        ):
            return listed(map(self.relation, relations))
        gaps = list(dict.fromkeys(Relation(r.gap, r.signs, Formula(0)) for r in relations))
        if len(gaps) <= MOST_TERMS and self.ink(gap.left for gap in gaps) <= 2 * ONE_LINE:
            return (f"the difference{'s are' if len(gaps) > 1 else ' is'} ", listed(map(self.relation, gaps)))
        return f"{len(relations)} comparisons, not printed" if len(relations) > 1 else "one comparison, not printed"

    def are_short(self, facts: Sequence[Fact]) -> bool:
        return all(self.ink((fact.relation.left, fact.relation.right)) <= ONE_LINE for fact in facts)

    def facts_against(self, facts: Sequence[Fact], against: Sequence[tuple[str, ...]]) -> Inline:
        """Such as: 2 > 1 against L and C; 4 > 3 against R. Each fact is about one way for the others to play."""
        if not against and len({fact.relation for fact in facts}) > 2:
            return ("each way for the others to play gives one of the comparisons ", self.facts(facts))
        if len(against) < 2:
            return self.facts(facts)
        relations = [fact.relation for fact in facts]
        if not self.are_short(facts):
            return (self.facts(facts), f", over all {len(against)} ways to play against it")
        plays: dict[Relation, list[Inline]] = {}
        for relation, labels in zip(relations, against, strict=True):
            plays.setdefault(relation, []).append(profile(labels))
        return joined(((self.relation(r), " against ", listed(names)) for r, names in plays.items()), "; ")

    def expansion(self, expectation: Expectation) -> Math:
        """Such as 2x + 3(1 − x) = 3 − x; just the value if writing it out would add nothing, or be too long."""
        value, written = self.expression(expectation.value), self.written_out(expectation)
        is_product = expectation.value.is_constant and any(
            t.payoff and set(t.chances) - {ONE} for t in expectation.terms
        )
        if written == value or (len(expectation.terms) < 2 and not is_product) or length(written) > LONGEST_EXPANSION:
            return Math(value)
        return Math(n.relation(written, "=", value))

    def written_out(self, expectation: Expectation) -> n.Expression:
        if len(expectation.terms) > MOST_TERMS:
            return self.short.formula(expectation.value)
        one = n.Number(1) if any(term.is_compound for term in expectation.terms) else None  # a plain row shows its ones
        return n.sum_of([self._term(term, one) for term in expectation.terms])

    def as_a_sum(self, expectation: Expectation) -> n.Expression:
        """Written out, but with no factor of 1."""
        return n.sum_of([self._term(term, n.Number(1)) for term in expectation.terms])

    def _term(self, term: Term, unwritten: n.Expression | None) -> n.Expression:
        term = term._replace(chances=tuple(sorted(term.chances, key=lambda chance: not chance.is_constant)))
        payoff, chances = self.short.formula(term.payoff), [self.short.formula(chance) for chance in term.chances]
        if len(chances) > 1 == len(set(term.chances)) and unknowns(term.chances[0]):
            chances = [n.Power(chances[0], len(chances))]
        if not chances:
            return payoff
        if isinstance(payoff, n.Sum) and all(isinstance(part, n.Negative) for part in payoff.terms):
            payoff = n.Negative(self.short.formula(-term.payoff))
        size = payoff.operand if isinstance(payoff, n.Negative) else payoff
        # A payoff goes before an unknown, as in 3(1 − x), and a number before any letter.
        has_unknown = any(letter.kind is Kind.FREE for letter in term.chances[0].variables)
        leads = not term.chances[0].is_constant if term.payoff.is_constant else has_unknown
        factors: list[n.Expression] = [size, *chances] if leads else [*chances, size]
        factors = chances if size == unwritten else factors
        whole = n.product_of([part for f in factors for part in (f.factors if isinstance(f, n.Product) else (f,))])
        return n.Negative(whole) if isinstance(payoff, n.Negative) else whole

    def chain(self, chain: Rearrangement) -> Algebra:
        """On one line if it fits. It ends in the shortest form of the condition, if that is not there yet."""
        first, *rest = relations = [solved] if (solved := solved_at_once(chain)) else list(chain.lines)
        if self.ink((first.left, first.right)) > LONGEST_EXPANSION:  # the difference says the same, and is shorter
            relations = [Relation(first.gap, first.signs, Formula(0)), *rest]
        if first.signs is Signs.EQ and (steps := self._to_the_roots(chain)):
            return steps
        lines = [self.relation(line) for line in relations]
        may_hide_factors = (
            first.signs is Signs.EQ and bool(first.left or first.right.is_polynomial) and first.gap.numerator.size > 1
        )
        if may_hide_factors and rest and len(first.gap.numerator.factored()[1]) > 1:
            if self.ink([first.gap]) <= ONE_LINE:  # it shows what is divided out
                lines.insert(1, self.relation(Relation(first.gap, Signs.EQ, Formula(0))))
        elif first.signs is Signs.EQ and rest and (multiplied := self._cross_multiplied(first)):
            lines.insert(1, multiplied)
        if chain.result.cells not in ((), ((),)) and not _is_solved(relations[-1]):
            # A line that only drops positive factors says nothing more than the result does.
            bounded = [condition.polynomial for cell in chain.result.cells for condition in cell]
            is_plain = len(lines) > 1 and len(bounded) == 1 and bounded == factors_of(relations[-1].gap)
            lines[len(lines) - is_plain :] = [self.region(chain.result, chain.given)]
        elif is_pinned(chain):
            lines[max(1, len(lines) - 1) :] = [self.region(chain.result, chain.given)]
        lines = list(dict.fromkeys(lines))
        if self.ink(side for line in relations for side in (line.left, line.right)) <= ONE_LINE:
            return Algebra((AlgebraLine(joined(lines, "  ⇔  ")),))
        return equivalences(lines)

    def conclusion(self, chain: Rearrangement) -> Math:
        last = solved_at_once(chain) or chain.lines[-1]
        is_plain = (_is_solved(last) and not is_pinned(chain)) or chain.result.cells in ((), ((),))
        return self.relation(last) if is_plain else self.region(chain.result, chain.given)

    def _cross_multiplied(self, equation: Relation) -> Math | None:
        """For an equation between two quotients, with an unknown below the line."""
        left, right = self.expression(equation.left), self.expression(equation.right)
        has_unknown = any(letter.kind is Kind.FREE for letter in equation.gap.denominator.variables)
        if not has_unknown or not isinstance(left, n.Quotient) or not isinstance(right, n.Quotient):
            return None
        if left.bottom == right.bottom:
            return Math(n.relation(left.top, "=", right.top))
        sides = []
        for pair in ((left.top, right.bottom), (right.top, left.bottom)):
            factors = [f for part in pair for f in (part.factors if isinstance(part, n.Product) else (part,))]
            number = prod(factor.value for factor in factors if isinstance(factor, n.Number))
            rest = sorted((factor for factor in factors if not isinstance(factor, n.Number)), key=length)
            leading: list[n.Expression] = [] if rest and number == 1 else [n.Number(number)]
            sides.append(n.product_of([*leading, *rest]))
        return Math(n.relation(sides[0], "=", sides[1]))

    def _to_the_roots(self, chain: Rearrangement) -> Algebra | None:
        """For an equation of higher degree. The last line keeps the roots that are in range, if that drops any."""
        first = chain.lines[0]
        if self.ink([first.gap]) > ONE_LINE or not (steps := root_lines(first.gap, chain.given, self.expression)):
            return None
        reasons: dict[Inline, Inline] = {self.relation(first): ""}
        is_reordered = not first.right and any(
            _has_the_terms(steps[0][0], self.expression(first.left * side)) for side in (1, -1)
        )
        is_detour = any(_is_a_power(a) and not unknowns(b) for a, b in itertools.permutations(first[::2]))
        for statement, fact in steps[1:] if is_reordered or (is_detour and _is_multiplied_out(steps[0][0])) else steps:
            reasons.setdefault(Math(statement), fact if isinstance(fact, str) else ("as ", Math(fact)))
        last, result = steps[-1][0], self.short.region(chain.result, chain.given)
        is_settled = isinstance(last, n.Chain) and isinstance(last.operands[0], n.Letter)
        is_same = isinstance(result, n.AnyOf) and isinstance(last, n.AnyOf) and set(result.parts) == set(last.parts)
        if chain.result.cells and not is_settled and not is_same and _names_values(result):
            reasons.setdefault(Math(result), "no other root is in range")
        return equivalences(reasons, reasons)

    def has_solved(self, chain: Rearrangement) -> bool:
        """Whether its two sides were compared before, line by line, in any unknowns. From now on they have been."""
        return not self.is_new(frozenset(anonymous((chain.lines[0].left, chain.lines[0].right))))

    def mix(self, play: Distribution) -> Inline:
        """Such as: Draw with probability x."""
        used = [(action(label), odds) for label, odds in zip(play.labels, play.odds) if odds]
        if len(used) == 1:
            return used[0][0]
        if len(play.labels) > 2 and len({odds for _, odds in used}) == 1:
            return (listed(label for label, _ in used), " with probability ", self.formula(used[0][1]), " each")
        if len(play.labels) == 2:
            return (used[0][0], " with probability ", self.formula(used[0][1]))
        return (
            listed(label for label, _ in used),
            " with probabilities ",
            listed(self.formula(odds) for _, odds in used),
        )

    def payoffs(self, payoffs: Sequence[Formula], each: str = "Each") -> Inline:
        verb = f" {self.gets} "
        players = self.game.players[: 1 if self.game.zero_sum else None]
        if len(players) > 1 and len(set(payoffs)) == 1:
            return (each, verb, self.formula(payoffs[0]))
        alike: dict[Formula, list[str]] = {}
        for player, payoff in zip(players, payoffs):
            alike.setdefault(payoff, []).append(player)
        clauses = [
            (listed(names), f" each {self.gets[:-1]} " if names[1:] else verb, self.formula(payoff))
            for payoff, names in alike.items()
        ]
        return listed(clauses) if len(alike) == len(players) else (joined(clauses[:-1]), ", and ", clauses[-1])


def anonymous(formulas: Sequence[Formula]) -> tuple[Formula, ...]:
    """With the unknowns renamed in their order, so that formulas which differ only in those are equal."""
    letters = sorted({letter for formula in formulas for letter in formula.variables if letter.kind is Kind.FREE})
    names = {letter: Formula(unknown(f"#{position}", position)) for position, letter in enumerate(letters)}
    return tuple(formula.substitute(names) for formula in formulas)


def _hides_its_sign(relation: Relation) -> bool:
    """Whether an inequality between two formulas is only plain from the factors of their difference."""
    left, signs, right = relation
    is_between_formulas = bool(left.variables and right.variables) and signs is not Signs.EQ
    return is_between_formulas and len(factors_of(relation.gap)) > 1 and max(left.size, right.size) > 2


def unknowns(formula: Formula) -> list[Variable]:
    return [letter for letter in formula.variables if letter.kind is Kind.FREE]


def _is_a_power(formula: Formula) -> bool:
    """Such as v(1 − x)³, which is not to be multiplied out."""
    powers = [power for factor, power in formula.factored()[1] if unknowns(factor)] if formula else []
    return len(powers) == 1 and powers[0] > 1


def _is_multiplied_out(equation: n.Statement) -> bool:
    return isinstance(equation, n.Chain) and isinstance(equation.operands[0], n.Sum)


def _has_the_terms(equation: n.Statement, side: n.Expression) -> bool:
    """Whether the equation's left side is this sum, in any order."""
    left = equation.operands[0] if isinstance(equation, n.Chain) else None
    return isinstance(left, n.Sum) and isinstance(side, n.Sum) and set(left.terms) == set(side.terms)


def _is_solved(line: Relation) -> bool:
    """Whether the line has one letter alone on its left, and so needs no restating."""
    left, _, right = line
    return len(left.variables) == 1 and left == Formula(left.variables[0]) and left.variables[0] not in right.variables


def is_pinned(chain: Rearrangement) -> bool:
    """Whether an inequality leaves a probability only one end of its range."""
    return chain.lines[-1].signs in (Signs.LE, Signs.GE) and bool(chain.result.equations)


def solved_at_once(chain: Rearrangement) -> Relation | None:
    """The first line, perhaps turned round, if it already says what the chain comes to."""
    first, letters = chain.lines[0], chain.lines[-1].left.variables
    if _is_solved(first):
        return first
    return first.mirrored if _is_solved(first.mirrored) and first.right.variables == letters else None


def _names_values(statement: n.Statement) -> bool:
    """Such as x = 1/2, or x = 1/3 or x = 2/3."""
    if isinstance(statement, n.AnyOf):
        return all(map(_names_values, statement.parts))
    return isinstance(statement, n.Chain) and statement.signs == ("=",) and isinstance(statement.operands[0], n.Letter)


def who(mover: Mover) -> str:
    return f"{mover.player} ({mover.knowing})" if mover.knowing else mover.player


def _type_and_rest(name: str, types: Collection[str]) -> tuple[str, str]:
    first, _, rest = name.partition(", ")
    return (first, rest) if first in types else ("", name)


def type_name(kind: str, owner: str = "") -> Inline:
    """Such as: the strong type, or Ann's strong type. A label that is no adjective comes last, as in: type a."""
    if len(kind) > 1 and " or " not in kind:
        return (f"{owner}'s " if owner else "the ", action(kind), " type")
    return (f"{owner}'s type " if owner else "type ", f"“{kind}”" if " or " in kind else action(kind))


def place(name: str, types: Collection[str] = ()) -> Inline:
    """An information set, as it follows a verb: if tough, after check, when holding Q, at “left”."""
    kind, name = _type_and_rest(name, types)
    if kind:
        return ((place(name), " ") if name else "", "if ", action(kind))
    if DRAWN_VALUE.fullmatch(name):
        return ("if ", name)
    value, _, since = name.partition(", ")
    if DRAWN_VALUE.fullmatch(value) and since.startswith("after "):
        return (place(since), " if ", value)
    if told := re.fullmatch(r"(shown|given|in state) ([^,]+)(?:, (.+))?", name):
        lead, word, since = told.groups()
        return ("when shown " if lead == "shown" else f"{lead} ", action(word), (" ", place(since)) if since else "")
    lead, _, rest = name.partition(" ")
    if lead == "after" and rest:
        moves = [action(move) for move in ([rest] if "(" in rest else rest.split(", "))]
        return ("after (", joined(moves), ")") if moves[1:] else ("after ", moves[0])
    if lead in ("holding", "dealt") and rest:
        held, _, since = name.partition(", after ")
        return ("when ", held, " ", place(f"after {since}")) if since and "shown " not in since else ("when ", name)
    return "at the start" if name == "start" else ("at ", f"“{name}”")


def capitalised(text: Inline) -> Inline:
    """For the start of a sentence. Only our own opening words change, and never a name."""
    match text:
        case str() if text in OPENINGS:
            return text[0].upper() + text[1:]
        case Strong(content):
            return Strong(capitalised(content))
        case ("", *rest):
            return capitalised(tuple(rest))
        case (first, *rest):
            return (capitalised(first), *rest)
    return text


def _ends_a_sentence(text: Inline) -> bool:
    while isinstance(text, tuple | Strong | Emphasis):
        text = next(filter(None, reversed(text)), "") if isinstance(text, tuple) else text.content
    return isinstance(text, str) and text.endswith(".")


def action(label: str) -> Inline:
    """A label that looks like a number is quoted, so that it cannot be taken for a payoff."""
    return Emphasis(label) if label.startswith("(") or any(character.isalpha() for character in label) else f"“{label}”"


def profile(labels: Sequence[str]) -> Inline:
    """In brackets, numbers need no quotes."""
    return ("(", joined(map(Emphasis, labels)), ")") if labels[1:] else joined(map(action, labels))


def actions(labels: Iterable[str], conjunction: str = "and") -> Inline:
    return listed(map(action, labels), conjunction)


def counted(count: int, noun: str, plural: str = "") -> str:
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    number = (
        words[count] if count < len(words) else f"{count:,}" if count < 10**12 else f"about 2^{count.bit_length() - 1}"
    )
    return f"{number} {noun if count == 1 else plural or noun + 's'}"


def joined_up(told: Iterable[Block | More]) -> list[Block]:
    blocks: list[Block] = []
    for part in told:
        if not isinstance(part, More):
            blocks.append(part)
        elif blocks and isinstance(last := blocks[-1], Paragraph):
            text = capitalised(part.text) if not last.text or _ends_a_sentence(last.text) else part.text
            blocks[-1] = replace(last, text=(last.text, " ", text) if last.text else text)
        else:
            blocks.append(paragraph(part.text))
    return [block for block in blocks if block != BREAK]


@singledispatch
def tell(step: Step, voice: Voice) -> Told:
    """The words for one step. Each kind registers its own."""
    raise TypeError(f"there are no words for {type(step).__name__}")


class JointWords(NamedTuple):
    """The words for a run of at least `least` steps of one kind."""

    least: int
    tell: Callable[[Sequence[Any], Voice], Told]


@singledispatch
def joint_words(step: Step) -> JointWords | None:
    """Neighbouring steps for which this is the same are told together, as in one table."""
    return None


@singledispatch
def letters_wanted(game: Game, steps: Steps) -> tuple[list[Formula], list[Region], set[str]]:
    """The formulas and regions in a form's own steps that may need shorthand, and the names that it must avoid."""
    return [], [], {*game.players, *(parameter.name for parameter in game.parameters)}


def load_words(game: Game) -> None:
    """Importing a form's words registers them. They load on first use, since most answers show no working."""
    game.form.module("writeup", "words")

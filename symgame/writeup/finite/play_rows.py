"""One family of equilibria as a row: where it exists, what is played at each information set, and other conditions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from symgame.algebra import (
    ONE,
    ZERO,
    Condition,
    Formula,
    Kind,
    Region,
    Signs,
    Variable,
    exists,
    intersection,
    simplify,
    total,
    variables_of,
    where,
)
from symgame.algebra.writing.notation import ALWAYS, Expression, Letter, Within
from symgame.algebra.writing.tidy import added, length
from symgame.model.family import Family
from symgame.model.finite.structure import is_simultaneous
from symgame.model.finite.tree import Decision, FiniteGame, InformationSet, Profile, Tree
from symgame.render.document import Emphasis, Grid, Inline, Math, joined
from symgame.solve.work import if_affordable
from symgame.writeup.columns import FamilyRow
from symgame.writeup.finite.rules import described
from symgame.writeup.narration.names import place
from symgame.writeup.row_equations import shortened, with_equations_in_bounds, without_zeros
from symgame.writeup.shorthand import Shorthand, solved_for_free

ANY = Emphasis("any")
MOST_SETS_LISTED = 3  # a player with more has them grouped by what is played
MOST_LINES = 16  # for one player; past that, the sets of a group are run together
BUDGET_FOR_A_ROW = 2_000  # to eliminate its free variables; past it, the conditions stand as they were found
Bounds = tuple[tuple[Formula, bool], tuple[Formula, bool]]  # each end, and whether it is included
UNIT_INTERVAL: Bounds = ((ZERO, True), (ONE, True))


@dataclass(frozen=True)
class RegionParts:
    """A family's region, taken apart for reading."""

    when: Region | None  # the parameter values at which the family has a member; None if only `rest` can tell
    ranges: Mapping[Variable, Bounds]  # of the free variables that have an interval of their own
    rest: Region  # whatever else the free variables must obey
    given: Region = Region.EVERYWHERE  # what may be taken for granted, beside the domain, in wording the row

    def with_equations_used(self) -> "RegionParts":
        known = () if self.when is None else self.when.equations
        ranges = {
            variable: ((shortened(low, known), includes_low), (shortened(high, known), includes_high))
            for variable, ((low, includes_low), (high, includes_high)) in self.ranges.items()
        }
        when = None if self.when is None else with_equations_in_bounds(self.when)
        return RegionParts(when, ranges, with_equations_in_bounds(self.rest, known), self.given)

    def formulas(self) -> list[Formula]:
        return [end for bounds in self.ranges.values() for end, _ in bounds]


def split(family: Family, domain: Region) -> RegionParts:
    if not family.free:
        return RegionParts(family.when, {}, Region.EVERYWHERE, family.when)
    return if_affordable(BUDGET_FOR_A_ROW, lambda: _with_ranges(family, domain)) or rough_split(family)


def _with_ranges(family: Family, domain: Region) -> RegionParts:
    when = shadow(family, domain)
    given = Region.EVERYWHERE if when is None else when
    rest = simplify(family.when, domain & given) if given != Region.EVERYWHERE else family.when
    shared = rest.shared
    ranges, said = {}, {c for remainder in _remainders(family) for c in where(remainder, Signs.GE).cells[0]}
    standing = set(family.formulas())  # a range is given where its letter stands alone
    for variable in (variable for variable in family.free if Formula(variable) in standing):
        own = [c for c in shared if [v for v in c.polynomial.variables if v.kind is Kind.FREE] == [variable]]
        ranges[variable], used = _range(own, domain & given)
        said |= used
    return RegionParts(when, ranges, Region.of(tuple(c for c in cell if c not in said) for cell in rest.cells), given)


def with_true_ranges(parts: RegionParts, family: Family, domain: Region) -> RegionParts:
    """A letter that is tied to others gets the values that it really takes, or else its bounds join the rest."""
    ranges, rest = dict(parts.ranges), parts.rest
    for variable, bounds in parts.ranges.items():
        if variable in parts.rest.variables and bounds != UNIT_INTERVAL:
            exact = if_affordable(BUDGET_FOR_A_ROW, partial(_projection, variable, family, domain & parts.given))
            ranges[variable] = exact or UNIT_INTERVAL
            if not exact:
                rest &= _within(variable, bounds)
    return replace(parts, ranges=ranges, rest=rest)


def _within(variable: Variable, bounds: Bounds) -> Region:
    (low, includes_low), (high, includes_high) = bounds
    gaps = ((Formula(variable) - low, includes_low), (high - Formula(variable), includes_high))
    return intersection(where(gap, Signs.GE if is_included else Signs.GT) for gap, is_included in gaps)


def _projection(variable: Variable, family: Family, given: Region) -> Bounds | None:
    """None unless the values of the letter are one interval."""
    others = {*family.free} - {variable}
    members = intersection([family.when, given, *(_within(each, UNIT_INTERVAL) for each in family.free)])
    values = simplify(exists(members, others), given & _within(variable, UNIT_INTERVAL))
    if len(values.cells) != 1 or not others.isdisjoint(values.variables):
        return None
    bounds, used = _range([c for c in values.cells[0] if _has_free(c)], given)
    return bounds if used == set(values.cells[0]) else None


def rough_split(family: Family) -> RegionParts:
    """Sorts the conditions as they stand, and decides nothing."""
    if not family.free:
        return RegionParts(family.when, {}, Region.EVERYWHERE)
    shared = tuple(c for c in family.when.shared if not _has_free(c))
    rest = Region.of(tuple(c for c in cell if c not in shared) for cell in family.when.cells)
    return RegionParts(None, {}, family.when) if _has_parameter(rest) else RegionParts(Region((shared,)), {}, rest)


def shadow(family: Family, domain: Region) -> Region | None:
    """The parameter values at which the family has a member; None if its free variables cannot be eliminated."""
    if not _has_parameter(family.when):
        return Region.EVERYWHERE
    region = exists(family.when & domain, family.free)
    return simplify(region, domain) if {*family.free}.isdisjoint(region.variables) else None


def _has_parameter(region: Region) -> bool:
    return any(variable.kind in (Kind.WHOLE, Kind.REAL) for variable in region.variables)


def _has_free(condition: Condition) -> bool:
    return condition.polynomial.variables[-1].kind is Kind.FREE


def _remainders(family: Family) -> list[Formula]:
    """Such as 1 − x − y, for the last action of a set. That it is not negative goes without saying."""
    found = []
    for mix in (*family.play.values(), *family.beliefs.values()):
        letters = [p for p in mix if lone_variable(p) in family.free]
        if len(letters) > 1 and (remainder := 1 - total(letters)) in mix:
            found.append(remainder)
    return found


def _range(conditions: Sequence[Condition], given: Region) -> tuple[Bounds, set[Condition]]:
    """An interval for a probability, and the conditions that it stands for."""
    solved = {condition: bound for condition in conditions if (bound := solved_for_free(condition, given))}
    ends, used = [], set()
    for inequalities, plain in (((Signs.GT, Signs.GE), (ZERO, True)), ((Signs.LT, Signs.LE), (ONE, True))):
        bounds = {c: (value, signs.allows(0)) for c, (_, signs, value) in solved.items() if signs in inequalities}
        usable = [bound for bound in bounds.values() if len(bounds) == 1 or bound[0] == plain[0]]
        ends.append(usable[0] if usable else plain)
        used |= {condition for condition, bound in bounds.items() if bound == ends[-1]}
    return (ends[0], ends[1]), used


@dataclass(frozen=True)
class PlayRow(FamilyRow):
    play: Mapping[InformationSet, Inline]
    beliefs: Mapping[InformationSet, Inline]
    mixes: tuple[Inline, ...] = ()


class RowWords:
    """Writes one family's formulas. A free variable gets its range where it first stands alone."""

    def __init__(self, family: Family, parts: RegionParts, short: Shorthand) -> None:
        self.family, self.short = family, short
        self.unplaced = dict(parts.ranges)
        self.tied = set(parts.rest.variables)
        self.summed = set(variables_of(_remainders(family)))
        formulas = [*family.play.values(), *family.beliefs.values(), family.payoffs, family.reports, parts.formulas()]
        self.places = Counter(v for group in formulas for v in {v for formula in group for v in formula.variables})

    def expression(self, formula: Formula) -> Expression:
        return self.short.formula(formula, self.family.radicals)

    def probability(self, formula: Formula) -> Math:
        variable = lone_variable(formula)
        if variable is None or variable not in self.unplaced:
            return Math(self.expression(formula))
        (low, includes_low), (high, includes_high) = bounds = self.unplaced.pop(variable)
        if variable in self.tied | self.summed and bounds == UNIT_INTERVAL:
            return Math(Letter(variable.name))
        ends = self.expression(low), self.expression(high)
        return Math(Within(Letter(variable.name), *ends, includes_low, includes_high))

    def mix(self, labels: Sequence[str], probabilities: Sequence[Formula]) -> Inline:
        support = [(label, p) for label, p in zip(labels, probabilities) if p]
        if len(support) == 1:
            return support[0][0]
        if self._is_unconstrained([p for _, p in support]):
            return ANY if len(support) == len(labels) else (ANY, " mix of ", joined(label for label, _ in support))
        if len(support) > 2 and len({p for _, p in support}) == 1:
            return (joined(label for label, _ in support), " with ", self.probability(support[0][1]), " each")
        if len(labels) == 2:
            support = [support[self._reads_better(support[1][1], support[0][1])]]
        # An action that is a number would run together with its probability.
        return joined(
            (f"“{label}”" if label.isdecimal() else label, " with ", self.probability(p)) for label, p in support
        )

    def _reads_better(self, second: Formula, first: Formula) -> bool:
        """Of two actions, the first is named, unless the second's probability is a letter or much shorter."""
        if any(lone_variable(formula) in self.unplaced for formula in (first, second)):
            return lone_variable(first) not in self.unplaced
        return not first.is_constant and length(self.expression(first)) - length(self.expression(second)) > 7

    def _is_unconstrained(self, probabilities: Sequence[Formula]) -> bool:
        letters = {variable for p in probabilities if (variable := lone_variable(p)) in self.unplaced and variable}
        return len(letters) == len(probabilities) - 1 and all(
            self.places[v] == 1 and v not in self.tied and self.unplaced[v] == UNIT_INTERVAL for v in letters
        )


def lone_variable(formula: Formula) -> Variable | None:
    return formula.variables[0] if len(formula.variables) == 1 and formula == Formula(formula.variables[0]) else None


def row(
    family: Family, parts: RegionParts, payoffs: Iterable[Sequence[Formula]], short: Shorthand, game: FiniteGame
) -> PlayRow:
    """Each payoff comes as terms to be added."""
    words = RowWords(family, parts, short.on(parts.given))
    play = {at: words.mix(at.actions, mix) for at, mix in sorted(family.play.items())}
    beliefs = {
        at: words.mix(node_names(game.shape, at), mix) for at, mix in sorted(family.beliefs.items()) if len(mix) > 1
    }
    return PlayRow(
        None if parts.when is None else short.region(parts.when),
        short.region(parts.rest, game.domain & parts.given) if family.free else ALWAYS,
        tuple(Math(added(map(words.expression, without_zeros(terms, family.when.equations)))) for terms in payoffs),
        play,
        beliefs,
        tuple(
            words.mix(["", "", *(name for name, _ in mix)], [ZERO, ZERO, *(w for _, w in mix)]) for mix in family.mixes
        ),
        reports=tuple(Math(words.expression(value)) for value in family.reports),
    )


def node_names(tree: Tree, at: InformationSet) -> list[str]:
    """The nodes of a set, each by the moves that tell it from the others."""
    paths = [[(_mover(tree, n), tree.branches(n)[i]) for n, i in tree.path(member)] for member in tree.members[at]]
    shared = set(paths[0]).intersection(*paths[1:])
    names = ["/".join(step[1] for step in path if step not in shared) for path in paths]
    if len(set(names)) == len(names) and all(names):
        return names
    return ["/".join(label for _, label in path) for path in paths]


def _mover(tree: Tree, position: int) -> int | None:
    node = tree.nodes[position]
    return node.at.player if isinstance(node, Decision) else None


def profile_cells(profile: Profile, short: Shorthand) -> dict[InformationSet, Inline]:
    """What a profile plays at each set, with no ranges for its letters."""
    words = RowWords(
        Family(Region.EVERYWHERE, (), profile, ()), RegionParts(Region.EVERYWHERE, {}, Region.EVERYWHERE), short
    )
    return {at: words.mix(at.actions, mix) for at, mix in sorted(profile.items())}


def at_set(at: InformationSet, game: FiniteGame) -> tuple[Inline, ...]:
    """As it follows a verb, with a space before it."""
    return (" ", place(game.spoken_name(at.player, at.name), game.type_labels(at.player)))


def play_list(cells: Mapping[InformationSet, Inline], game: FiniteGame, verb: str = "plays") -> Grid:
    """Play at many sets, down the page."""
    rows: list[tuple[Inline, ...]] = []
    for player, name in enumerate(game.players):
        own = {at: cell for at, cell in sorted(cells.items()) if at.player == player}
        lines = _player_lines(own, [at.name for at in game.shape.information_sets(player)])
        rows += [("" if i else name, *line) for i, line in enumerate(lines)]
    width = 3 if any(at.index for at in game.shape.members) else 2
    at_or_when = "when" if all(at.name.startswith("after ") for at in cells) else "at"
    header = ("player", verb, "if" if is_simultaneous(game.shape) else at_or_when)
    return Grid(header[:width], tuple(row[:width] for row in rows))


def _player_lines(own: Mapping[InformationSet, Inline], every: Sequence[str]) -> list[tuple[Inline, Inline]]:
    """What is played, and where."""
    if len(own) <= MOST_SETS_LISTED:
        return [(cell, at.name) for at, cell in own.items()]
    groups: dict[Inline, list[str]] = {}
    for at, cell in own.items():
        groups.setdefault(cell, []).append(at.name)
    folded = {cell: described(names, every) for cell, names in groups.items()}
    rest: list[tuple[Inline, Inline]] = []
    is_long = len(own) > 2 * MOST_LINES and sum(map(len, folded.values())) > MOST_LINES // 2
    if len(own) == len(every) and (len(groups) == 1 or is_long):
        del folded[usual := max(groups, key=lambda cell: len(groups[cell]))]
        rest = [(usual, "every other set" if folded else "every set")]
    if sum(map(len, folded.values())) > MOST_LINES:
        return [*((cell, joined(names, "; ")) for cell, names in folded.items()), *rest]
    return [*((cell, name) for cell, names in folded.items() for name in names), *rest]

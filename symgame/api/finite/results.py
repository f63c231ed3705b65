"""Each verb's result for a finite game, with its formulas, conditions and matrices as SymPy objects."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from symgame.algebra import Formula, Region, is_empty
from symgame.api.families import AnyFamily, BySet, Item
from symgame.api.finite.correlated import CorrelatedSolution
from symgame.api.result import ByCases, Families, Result, Verdict
from symgame.api.values import Symbols
from symgame.diagnostics import past_limit
from symgame.model import family as model
from symgame.model.finite.player_types import payoffs_by_type, reaches_only_known_sets, type_chances
from symgame.model.finite.structure import has_chance
from symgame.model.finite.tree import FiniteGame, InformationSet
from symgame.solve.answers import Concept, Equilibria
from symgame.solve.finite.answers import TableCase as Tabulation
from symgame.solve.finite.courses.answers import StageEquilibria
from symgame.verbs.arguments import player_named
from symgame.verbs.finite.solve import Solved, SolvedByCourses
from symgame.verbs.report import Answered, Derived, work_for

if TYPE_CHECKING:
    import sympy

    from symgame.solve.finite import answers  # noqa: F401
    from symgame.verbs.finite.indifference import Equated  # noqa: F401
    from symgame.verbs.finite.table import Tabulated  # noqa: F401
    from symgame.working.finite.reply_regions import PlayerReplies
    from symgame.working.finite.table_methods.dominance import DominanceWorking  # noqa: F401
    from symgame.working.finite.table_methods.minimax import MinimaxWorking  # noqa: F401


@dataclass(frozen=True, repr=False)
class Family(AnyFamily):
    """Each value of the parameters and of `free` that meets `when` gives one equilibrium."""

    play: dict[str, BySet[dict[str, sympy.Expr]]]  # by player, information set and action
    payoffs: dict[str, sympy.Expr]
    beliefs: dict[str, BySet[list[sympy.Expr]]] = field(default_factory=dict)  # by player, set and node
    kind: str = ""  # in a signalling game: pooling, separating or semi-separating
    intuitive: sympy.Basic | None = None  # and where it passes the intuitive criterion
    equations: tuple[sympy.Basic, ...] = ()  # from `indifference`
    solution: dict[sympy.Symbol, sympy.Expr] = field(default_factory=dict)
    reports: dict[str, sympy.Expr] = field(default_factory=dict)  # the expected value of each `report`
    payoffs_by_type: dict[str, dict[str, sympy.Expr]] = field(default_factory=dict)  # by player and type


def family_of(family: model.Family, game: FiniteGame, symbols: Symbols) -> Family:
    inside = replace(symbols, domain=game.domain & family.when)

    def formulas(values: Sequence[Formula]) -> list[sympy.Expr]:
        return [inside.formula(value, family.radicals) for value in values]

    def by_set(entry: Callable[[InformationSet], Item]) -> dict[str, BySet[Item]]:
        sets = (game.shape.information_sets(player) for player in range(len(game.players)))
        return {name: BySet(map(entry, own), [at.name for at in own]) for name, own in zip(game.players, sets)}

    return Family(
        symbols.condition(family.when),
        tuple(map(symbols.symbol, family.free)),
        by_set(lambda at: dict(zip(at.actions, formulas(family.play.get(at, ()))))),
        dict(zip(game.players, formulas(family.payoffs))),
        by_set(lambda at: formulas(family.beliefs.get(at, ()))) if family.beliefs else {},
        reports=dict(zip(game.reports, formulas(family.reports))),
        _domain=symbols.whole_domain,
    )


def _with_types(families: Sequence[model.Family], game: FiniteGame, symbols: Symbols) -> list[Family]:
    """With the payoffs by type. One is a Piecewise if the game's pieces give it several formulas."""
    import sympy

    pieces = [
        (piece, chances) for piece in game.pieces if has_chance(piece.tree) if (chances := type_chances(piece.tree))
    ]

    def by_type(family: model.Family) -> dict[str, dict[str, sympy.Expr]]:
        inside = replace(symbols, domain=game.domain & family.when)
        cases: dict[InformationSet, dict[Formula, Region]] = {}
        for piece, chances in pieces:
            if reaches_only_known_sets(piece.tree, family.play) and not is_empty(piece.when & family.when):
                for at, payoff in payoffs_by_type(piece.tree, family.play, chances).items():
                    own = cases.setdefault(at, {})
                    own[payoff] = own.get(payoff, Region.NOWHERE) | piece.when
        found: dict[str, dict[str, sympy.Expr]] = {}
        for at, own in cases.items():
            values = [inside.formula(payoff, family.radicals) for payoff in own]
            value = sympy.Piecewise(*zip(values, map(symbols.region, own.values()))) if values[1:] else values[0]
            found.setdefault(game.players[at.player], {})[at.name] = value
        return found

    return [replace(family_of(family, game, symbols), payoffs_by_type=by_type(family)) for family in families]


def families_of(answer: Equilibria, symbols: Symbols) -> list[Family]:
    families = _with_types(answer.families, answer.game, symbols)
    for i, label in enumerate(answer.signalling):
        families[i] = replace(families[i], kind=label.kind, intuitive=symbols.condition(label.intuitive))
    return families


@dataclass(frozen=True)
class StageFamily:
    """Play in a subgame until the next one begins, and what it needs of those that follow."""

    family: Family  # its play is empty at the sets of other subgames
    following: dict[str, dict[str, sympy.Expr]]  # what the equilibria of these subgames must pay
    deterred: dict[str, str]  # for a subgame off the path, the player who must not gain by deviating into it


@dataclass(frozen=True)
class Subgame:
    name: str
    when: sympy.Basic
    equal: tuple[str, ...]  # those that differ from it only by what was gained before
    equilibria: list[StageFamily]


def _stage_family(one: StageEquilibria, game: FiniteGame, symbols: Symbols) -> StageFamily:
    paid = (symbols.formula(payoff, one.family.radicals) for payoff in one.family.reports)
    return StageFamily(
        family_of(replace(one.family, reports=()), game, symbols),
        {name: dict(zip(game.players, paid)) for name in one.following},
        {name: game.players[player] for player, name in one.deterred},
    )


class Solution(Families[Solved | SolvedByCourses, Family]):
    """The result of `solve`."""

    @cached_property
    def families(self) -> list[Family]:
        """Whole strategies. Where the answer is by courses of play, they are multiplied out on first use."""
        if isinstance(report := self._report, Solved):
            return families_of(report.answer, self._symbols)
        whole = report.whole(work_for(report.call))
        if whole.missing and not report.missing:
            hint = "read .outcomes and .subgames, or raise budget="
            raise past_limit("the whole strategies are too many to list within the budget", hint=hint)
        return families_of(whole.answer, self._symbols)

    @cached_property
    def outcomes(self) -> list[Family]:
        """The courses of play. Their play is empty at the sets that are not reached."""
        return _with_types(self._report.paths(), self._report.game, self._symbols)

    @cached_property
    def subgames(self) -> list[Subgame]:
        """Each distinct subgame's own equilibria, where they are printed in place of whole strategies."""
        report, symbols = self._report, self._symbols
        return [
            Subgame(
                name=s.name,
                when=symbols.condition(case.when),
                equal=s.equal,
                equilibria=[_stage_family(one, report.game, symbols) for one in s.equilibria],
            )
            for case in (() if isinstance(report, Solved) else report.courses.cases)
            for s in case.subgames
            if s.equilibria or s.equal
        ]

    @property
    def alike(self) -> list[tuple[str, ...]]:
        """With `symmetric=True`, each group of players whom the game treats alike."""
        return [tuple(group) for group in self.json().get("alike", ())]


class Indifference(Families["Equated", Family]):
    """The families in which someone mixes, each with its `equations` and their `solution`."""

    @cached_property
    def families(self) -> list[Family]:
        answer, symbols = self._report.answer, self._symbols
        found = []
        for family, solved in zip(families_of(answer.equilibria, symbols), answer.equations):
            relations, solution = (equation.relation for equation in solved.equations), solved.solution
            equations = tuple(symbols.equation(relation.left, relation.right) for relation in relations)
            values = {symbols.symbol(letter): symbols.formula(f, solution.radicals) for letter, f in solution.values}
            found.append(replace(family, equations=equations, solution=values))
        return found


@dataclass(frozen=True)
class TableCase:
    when: sympy.Basic
    _case: Tabulation = field(repr=False)
    _players: tuple[str, ...] = field(repr=False)
    _symbols: Symbols = field(repr=False)

    @property
    def strategies(self) -> dict[str, list[str]]:
        return {name: self._case.form.names(player) for player, name in enumerate(self._players)}

    def matrix(self, player: str) -> sympy.Matrix | sympy.Array:
        """The player's payoffs, with an index for each player in order: a Matrix for up to two, else an Array."""
        import sympy

        form, seat = self._case.form, player_named(str(player), self._players)
        entries = [self._symbols.formula(cell[seat]) for cell in form.cells]
        return sympy.Array(entries, form.shape) if len(form.shape) > 2 else sympy.Matrix(*(*form.shape, 1)[:2], entries)


class Table(ByCases["Tabulated", TableCase]):
    """The result of `table`."""

    @property
    def strategies(self) -> dict[str, list[str]]:
        """Each player's strategies, if all cases have the same."""
        is_shared = all(case.strategies == self.cases[0].strategies for case in self.cases)
        return (self.cases[0] if is_shared else self._only()).strategies

    @cached_property
    def cases(self) -> list[TableCase]:
        players, symbols = self._report.game.players, self._symbols
        return [TableCase(symbols.region(case.when), case, players, symbols) for case in self._report.answer.cases]

    def matrix(self, player: str) -> sympy.Matrix | sympy.Array:
        """The player's payoffs, if there is one case."""
        return self._only().matrix(player)


@dataclass(frozen=True)
class Deviation:
    when: sympy.Basic
    player: str
    strategy: str
    gain: sympy.Expr


class Check(Verdict[Answered[FiniteGame, "answers.Check"]]):
    """The result of `check`."""

    @property
    def strict(self) -> sympy.Basic:
        """Where it is a strict one."""
        return self._symbols.region(self._report.answer.strict)

    @property
    def payoffs(self) -> dict[str, sympy.Expr]:
        """Each is a Piecewise if the game's payoffs are."""
        pieces, players = self._report.answer.payoffs, enumerate(self._report.game.players)
        return {name: self._symbols.piecewise((when, paid[i]) for when, paid in pieces) for i, name in players}

    @property
    def deviations(self) -> list[Deviation]:
        symbols, players = self._symbols, self._report.game.players
        return [
            Deviation(symbols.region(found.when), players[found.player], found.strategy, symbols.formula(found.gain))
            for found in self._report.answer.deviations
        ]

    @property
    def supporting(self) -> list[Family]:
        """Under pbe or sequential, the profile with the beliefs that support it."""
        return [family_of(family, self._report.game, self._symbols) for family in self._report.answer.supporting]


@dataclass(frozen=True)
class Reply:
    """The strategy is a best reply where `when` holds, in the parameters and the others' probabilities."""

    when: sympy.Basic
    player: str
    strategy: str
    payoff: sympy.Expr


class Replies(Families[Answered[FiniteGame, tuple["PlayerReplies", ...]], Reply]):
    """The result of `replies`."""

    @cached_property
    def families(self) -> list[Reply]:
        found = []
        for own in self._report.answer:
            symbols, player = replace(self._symbols, domain=own.given), self._report.game.players[own.player]
            found += [
                Reply(symbols.condition(b.when), player, b.strategy, symbols.formula(b.payoff)) for b in own.mixed
            ]
        return found

    @property
    def letters(self) -> dict[sympy.Symbol, tuple[str, str, str]]:
        """For each probability its player, information set and action."""
        players = self._report.game.players
        return {
            self._symbols.symbol(letter): (players[at.player], at.name, at.actions[action])
            for own in self._report.answer
            for letter, (at, action) in own.letters.items()
        }


@dataclass(frozen=True)
class DominanceCase:
    when: sympy.Basic
    survivors: dict[str, list[str]]


class Dominance(ByCases[Derived["DominanceWorking"], DominanceCase]):
    """The result of `dominance`."""

    @cached_property
    def cases(self) -> list[DominanceCase]:
        found = []
        for case in self._report.answer.cases:
            if case.elimination is None:
                raise past_limit("the strategies that are left are too many to list", hint="print the result instead")
            table, kept = case.elimination.table, case.elimination.survivors
            survivors = {
                name: [names[i] for i in own] for name, names, own in zip(table.players, table.strategies, kept)
            }
            found.append(DominanceCase(self._symbols.region(case.when), survivors))
        return found

    @property
    def survivors(self) -> dict[str, list[str]]:
        """Each player's strategies that are left, if there is one case."""
        return self._only().survivors


@dataclass(frozen=True)
class MinimaxCase:
    when: sympy.Basic
    maximin: sympy.Expr
    minimax: sympy.Expr
    value: sympy.Expr


class Minimax(ByCases[Derived["MinimaxWorking"], MinimaxCase]):
    """The result of `minimax`, in the first player's payoffs."""

    @cached_property
    def cases(self) -> list[MinimaxCase]:
        symbols = self._symbols
        return [
            MinimaxCase(
                symbols.region(case.when), *map(symbols.formula, (case.pure.maximin, case.pure.minimax, case.value))
            )
            for case in self._report.answer.cases
        ]

    @property
    def value(self) -> sympy.Expr:
        """The value of the game: a Piecewise if there are several cases."""
        import sympy

        regions: dict[Formula, Region] = {}
        for case in self._report.answer.cases:
            regions[case.value] = regions.get(case.value, Region.NOWHERE) | case.when
        pieces = [(self._symbols.formula(value), self._symbols.region(when)) for value, when in regions.items()]
        return sympy.Piecewise(*pieces, evaluate=False) if pieces[1:] else pieces[0][0]


def _solution(report: Any, symbols: Symbols) -> Result[Any]:
    if report.call.ties is not None:
        return Result(report, symbols)
    return (CorrelatedSolution if report.call.concept == Concept.CORRELATED else Solution)(report, symbols)


# The class of each verb's result, where it is not a plain `Result`.
RESULTS = {
    "solve": _solution,
    "table": Table,
    "check": Check,
    "replies": Replies,
    "dominance": Dominance,
    "minimax": Minimax,
    "indifference": Indifference,
}

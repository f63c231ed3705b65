"""The pure equilibria of a game with continuous types, and what the search leaves open.

Movers who need no beliefs go first (`informed`). What is left is solved from the last stage back, as any game with
intervals is, where a subgame in which someone acts on a type is one stage (`bayesian`).
"""

from __future__ import annotations

import itertools
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace

from symgame.algebra import Region, Undecided, equalities, sign, simplify
from symgame.algebra.meter import own_caches
from symgame.calculus.distributions import supports
from symgame.calculus.functions import substitute
from symgame.calculus.integration import NoClosedForm
from symgame.calculus.signs import possible, with_values
from symgame.diagnostics import mistake
from symgame.model.continuous.noise import turns_on
from symgame.model.continuous.profiles import Profile
from symgame.model.continuous.rules import Choice, ContinuousGame, Move, Node, choices_from, nodes_from
from symgame.model.continuous.types.game import TypesGame
from symgame.model.family import Family
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.finish import finished, merged
from symgame.solve.continuous.induction import History, Induction, Subgame
from symgame.solve.continuous.selection import one_each
from symgame.solve.continuous.stage import Stage, stage_nodes
from symgame.solve.continuous.types.bayesian import BayesianStage
from symgame.solve.continuous.types.informed import NoReply, Shortened, Tie, shortened
from symgame.solve.continuous.types.interim import Setting
from symgame.solve.continuous.types.shapes import FIRST_UNKNOWN, Pattern, Strategy
from symgame.solve.generic import within_scope
from symgame.solve.work import NARROW, OutOfBudget, Work

UNDECIDED = f"Some conditions could not be decided. {NARROW}"


@dataclass(frozen=True)
class Strategies(Equilibria[TypesGame, Choice]):
    """A family's play has the actions of movers with no type, and the cut-offs and coefficients of the others."""

    short: Shortened | None = None
    whole: Subgame | None = None  # of the shortened game
    stages: tuple[BayesianStage, ...] = field(default=(), compare=False)

    def strategies(self, family: Family[Choice]) -> dict[Choice, Strategy]:
        return {choice: found for stage in self.stages for choice, found in stage.strategies_of(family).items()}

    def profile(self, family: Family[Choice]) -> Profile:
        """At the choices that play reaches, and at those of informed movers."""
        fixed = {c: ((Region.EVERYWHERE, family.play[c][0]),) for c in self.game.choices if c in family.play}
        rules = {choice: strategy.rule for choice, strategy in self.strategies(family).items()}
        return {**(self.short.rules if self.short else {}), **fixed, **rules}

    @property
    def courses(self) -> Courses:
        """The same answer, for the shortened game."""
        rules = {field.name: getattr(self.game, field.name) for field in fields(self.game)}
        game = replace(ContinuousGame(**rules), root=self.short.root if self.short else self.game.root)
        return Courses(game, Question(), self.families, self.missing, (), self.whole)

    @property
    def narrowed(self) -> list[Pattern]:
        """The forms to which the search was confined, where others are not ruled out."""
        searches = (search for stage in self.stages for search in stage.searches)
        return list(dict.fromkeys(search.pattern for search in searches if not search.is_exhaustive))


class TypesInduction(Induction):
    def __init__(self, short: Shortened, game: TypesGame, twins: list[tuple[Choice, Choice]], work: Work) -> None:
        super().__init__(short.root, game.better, work)
        self.game, self.twins, self.ties = game, twins, short.ties
        self.stages: list[BayesianStage] = []
        self.gaps: list[str] = []

    def solved(self, root: Node, history: History) -> Subgame:
        draws = [draw.variable for draw in self.game.draws]
        if not any(turns_on(node, draws) for node in stage_nodes(root, self.roots.__contains__)):
            return super().solved(root, history)
        game = self.game
        taken = {*game.letters, *(choice.name for choice in game.choices), *(d.variable.name for d in game.draws)}
        stage = BayesianStage.of(Setting(root, game.draws, history.given, game.better), taken, self.twins, self.work)
        stage.has_null_ties = any(tie.is_null and tie.changes_payoffs for tie in self.ties)
        self.stages.append(stage)
        found: list[Family[Choice]] = []
        for shapes in stage.combinations():
            try:
                found += stage.families(shapes)
            except (Undecided, OutOfBudget) as error:
                if root is not self.root:  # an earlier mover needs every continuation
                    raise
                self.gaps.append(why_it_stopped(error, self.work))
                if isinstance(error, OutOfBudget):
                    self.work.spent = self.work.budget * 9 // 10  # to put in order what was found
                    break
        families = stage.found = _with_edges(merged(found, history.given, self.work), history.given)
        return Subgame(root, history, Stage(history.given, {}, [], [], False), (), (), families, Region.NOWHERE)


def _with_edges(families: list[Family[Choice]], given: Region) -> list[Family[Choice]]:
    """A family at one value of a parameter joins another whose formulas have its numbers there."""
    for edge, host in itertools.permutations(families, 2):
        if (values := equalities(edge.when)) and edge.play.keys() == host.play.keys() and not (edge.free or host.free):
            pairs = zip((*edge.formulas(), *edge.payoffs), (*host.formulas(), *host.payoffs))
            with suppress(ZeroDivisionError):
                gaps = [substitute(x - y, values) for x, y in pairs]
                if all(not gap or (gap.is_constant and not sign(gap)) for gap in gaps):
                    wider = replace(host, when=simplify(host.when | edge.when, given))
                    return _with_edges([wider if f is host else f for f in families if f is not edge], given)
    return families


def _twins(game: TypesGame, short: Shortened) -> list[tuple[Choice, Choice]]:
    """The choices that are paired in a symmetric equilibrium: one for each player with a type, all at once."""
    setting = Setting(short.root, game.draws, game.domain, game.better)
    typed = [choice for choice in setting.choices if setting.types_of(choice)]
    kinds = {(c.labels, tuple((draw.low, draw.high) for draw in setting.types_of(c))) for c in typed}
    if len(kinds) != 1 or len(typed) < 2 or len({choice.player for choice in typed}) < len(typed):
        message = "--symmetric needs several players with one move each, the same options and the same range of types"
        raise mistake(message, hint="leave it out")
    return list(itertools.pairwise(typed))


def why_it_stopped(error: Exception, work: Work) -> str:
    if isinstance(error, OutOfBudget):
        return work.passed_budget(error)
    if isinstance(error, NoClosedForm):
        return f"The work stops at {error}: no closed form was found."
    return UNDECIDED


def has_stages(game: ContinuousGame) -> bool:
    """Whether some mover has seen another's move, or one of their own."""
    draws = {draw.variable for draw in game.draws}
    if any(choice.seen - draws for choice in game.choices):
        return True
    moves = (node for node in nodes_from(game.root) if isinstance(node, Move))
    return any(len({tuple(choices_from(child)) for child in move.children}) > 1 for move in moves)


def require_beliefs(game: ContinuousGame, concept: Concept) -> None:
    if concept is Concept.NASH and has_stages(game):
        message = "--concept nash does not apply to a game with continuous types and several stages"
        raise mistake(message, hint="leave it out, so that every mover plays a best reply after every history")


@own_caches()
def solve(game: TypesGame, question: Question, work: Work) -> Strategies:
    require_beliefs(game, question.concept)
    work = replace(work, on_found=lambda _: None)  # what a part of the game hands over is no equilibrium of the whole
    try:
        with work.counting_decisions():
            short = shortened(game, work)
            induction = TypesInduction(short, game, _twins(game, short) if question.symmetric else [], work)
            whole = induction.solved(short.root, History(game.domain))
    except NoReply as error:
        who = game.players[error.choice.player]
        why = (
            f"For some types there is no pure equilibrium from the point at which {who} moves, so the work stops there."
        )
        return Strategies(game, question, (), why)
    except (Undecided, OutOfBudget) as error:
        return Strategies(game, question, (), why_it_stopped(error, work))
    count, stages = len(game.players), tuple(induction.stages)
    chosen = tuple(sorted(finished(within_scope(whole.families, game, question), game.domain), key=_order))
    families = tuple(
        replace(family, payoffs=family.payoffs[:count], reports=family.payoffs[count:])
        for family in (one_each(chosen, game.domain) if question.selection is Selection.ONE else chosen)
    )
    lacks_beliefs = any(stage.lacks_beliefs for stage in stages)
    ties = [tie for tie in short.ties if lacks_beliefs or not tie.is_null]
    gaps = [*induction.gaps, *([] if whole.is_decided else [UNDECIDED]), *_open_ties(families, game, ties)]
    if lacks_beliefs:
        gaps.append("After a move that no type makes, only the prior and certainty of one type were tried as beliefs.")
    missing = " ".join(dict.fromkeys(gaps))
    return Strategies(game, question, families, missing, (), short, whole, stages)


def _order(family: Family[Choice]) -> tuple[bool, int]:
    """Knife edges last, and those with more cut-offs first."""
    return bool(family.when.equations), -sum(choice.variable.position >= FIRST_UNKNOWN for choice in family.play)


def _open_ties(families: tuple[Family[Choice], ...], game: TypesGame, ties: list[Tie]) -> list[str]:
    """A tie that changes no payoff counts only if play can reach it."""

    def is_reached(when: Region, family: Family[Choice]) -> bool:
        values = {choice.variable: value for choice, (value,) in family.play.items()}
        return bool(possible(with_values(when, values) & family.when & supports(game.draws)).cells)

    return [
        f"Many types of {game.players[tie.choice.player]} can be indifferent at once, and only one way to settle "
        "that was followed."
        for tie in ties
        if tie.changes_payoffs or any(is_reached(tie.when, family) for family in families)
    ]

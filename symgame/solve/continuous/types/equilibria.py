"""The pure equilibria of a game with continuous types, and what the search leaves open.

Movers who need no beliefs go first (`informed`). What is left is solved from the last stage back, as any game with
intervals is, where a subgame in which someone acts on a type is one stage (`bayesian`).
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from symgame.algebra import Region, Undecided
from symgame.algebra.meter import own_caches
from symgame.calculus.distributions import supports
from symgame.calculus.integration import NoClosedForm, possible, region_depends_on
from symgame.calculus.signs import with_values
from symgame.diagnostics import mistake
from symgame.model.continuous.profiles import Profile
from symgame.model.continuous.rules import Choice, ContinuousGame, Move, Node, Pick, Split, nodes_from
from symgame.model.continuous.types.game import TypesGame
from symgame.model.family import Family
from symgame.solve.answers import Concept, Equilibria, Question
from symgame.solve.continuous.equilibria import NARROW
from symgame.solve.continuous.finish import finished, merged
from symgame.solve.continuous.induction import History, Induction, Subgame, Unfinished
from symgame.solve.continuous.stage import Stage, stage_nodes
from symgame.solve.continuous.types.bayesian import BayesianStage
from symgame.solve.continuous.types.informed import NoReply, Shortened, shortened
from symgame.solve.continuous.types.interim import Setting, choices_from
from symgame.solve.continuous.types.shapes import Pattern
from symgame.solve.work import OutOfBudget, Work

UNDECIDED = f"Some conditions could not be decided. {NARROW}"


@dataclass(frozen=True)
class Strategies(Equilibria[TypesGame, Choice]):
    """A family's play has the cut-offs and coefficients. Its profile has the strategies that these make."""

    profiles: tuple[Profile, ...] = ()  # at the choices that play reaches, and at those of informed movers
    short: Shortened | None = None
    whole: Subgame | None = None  # of the shortened game
    stages: tuple[BayesianStage, ...] = field(default=(), compare=False)

    @property
    def narrowed(self) -> list[Pattern]:
        """The forms to which the search was confined, where others are not ruled out."""
        searches = (search for stage in self.stages for search in stage.searches)
        return list(dict.fromkeys(search.pattern for search in searches if not search.is_exhaustive))


class TypesInduction(Induction):
    def __init__(self, root: Node, game: TypesGame, work: Work) -> None:
        super().__init__(root, game.better, work)
        self.game = game
        self.stages: list[BayesianStage] = []
        self.gaps: list[str] = []

    def solved(self, root: Node, history: History) -> Subgame:
        if not any(map(self._turns_on_a_type, stage_nodes(root, self.roots.__contains__))):
            return super().solved(root, history)
        game = self.game
        taken = {*game.letters, *(choice.name for choice in game.choices), *(d.variable.name for d in game.draws)}
        stage = BayesianStage.of(Setting(root, game.draws, history.given, game.better), taken, self.work)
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
        families = merged(found, history.given, self.work)
        return Subgame(root, history, Stage(history.given, {}, [], [], False), (), (), families, Region.NOWHERE)

    def _turns_on_a_type(self, node: Node) -> bool:
        draws = [draw.variable for draw in self.game.draws]
        if isinstance(node, Split):
            return any(region_depends_on(region, draws) for region in node.regions)
        return isinstance(node, Pick | Move) and not node.choice.seen.isdisjoint(draws)


def why_it_stopped(error: Exception, work: Work) -> str:
    if isinstance(error, OutOfBudget):
        return f"The work passed the budget of {work.budget:,} steps while {error}. Raise --budget."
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
            induction = TypesInduction(short.root, game, work)
            whole = induction.solved(short.root, History(game.domain))
    except NoReply as error:
        who = game.players[error.choice.player]
        why = f"For some types there is no pure equilibrium from the point at which {who} moves, so the work stops there."
        return Strategies(game, question, (), why)
    except (Undecided, Unfinished, OutOfBudget) as error:
        return Strategies(game, question, (), why_it_stopped(error, work))
    count, stages = len(game.players), tuple(induction.stages)
    families = tuple(
        replace(family, payoffs=family.payoffs[:count], reports=family.payoffs[count:])
        for family in finished(whole.families, game.domain)
    )
    profiles = tuple(_profile(family, game, short, stages) for family in families)
    gaps = [*induction.gaps, *([] if whole.is_decided else [UNDECIDED]), *_open_ties(families, game, short)]
    if any(stage.lacks_beliefs for stage in stages):
        gaps.append("After a move that no type makes, only the prior and certainty of one type were tried as beliefs.")
    missing = " ".join(dict.fromkeys(gaps))
    return Strategies(game, question, families, missing, (), profiles, short, whole, stages)


def _profile(family: Family[Choice], game: TypesGame, short: Shortened, stages: tuple[BayesianStage, ...]) -> Profile:
    found = {choice: ((Region.EVERYWHERE, family.play[choice][0]),) for choice in game.choices if choice in family.play}
    rules = {choice: rule for stage in stages for choice, rule in stage.profile_of(family).items()}
    return {**short.rules, **found, **rules}


def _open_ties(families: tuple[Family[Choice], ...], game: TypesGame, short: Shortened) -> list[str]:
    """A tie that changes no payoff counts only if play can reach it."""

    def is_reached(when: Region, family: Family[Choice]) -> bool:
        values = {choice.variable: value for choice, (value,) in family.play.items()}
        return bool(possible(with_values(when, values) & family.when & supports(game.draws)).cells)

    return [
        f"Many types of {game.players[tie.choice.player]} can be indifferent at once, and only one way to settle "
        "that was followed."
        for solved in short.solved
        for tie in solved.ties
        if tie.changes_payoffs or any(is_reached(tie.when, family) for family in families)
    ]

"""A mover's payoff in a stage as smooth pieces, and whether two movers face the same problem."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Signs,
    Variable,
    equalities,
    intersection,
    product,
    simplify,
    total,
    union,
)
from symgame.algebra.elimination import eliminate
from symgame.calculus.functions import RUIN, calls_in, depends_on, letters_in, substitute
from symgame.calculus.signs import with_values
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, End, Move, Node, Pick, nodes_from
from symgame.model.family import Family
from symgame.solve.continuous.finish import finished, merged
from symgame.solve.continuous.induction import Subgame
from symgame.solve.continuous.nash import Candidate, StageSolver
from symgame.solve.continuous.stage import Agent, Outcome
from symgame.solve.work import Work
from symgame.working.claims import Expectation, Term
from symgame.working.continuous.claims import Substitution, always, covers, graph, never
from symgame.working.continuous.records import Piece
from symgame.working.steps import Mover


@dataclass(frozen=True, eq=False)
class Decision:
    """What one agent faces, with the others' moves in the stage taken as given."""

    game: ContinuousGame
    subgame: Subgame
    agent: Agent
    work: Work

    @property
    def mover(self) -> Mover:
        first = self.agent.choices[0]
        private = [kind for kind in first.types if kind not in self.subgame.history.types]
        knowing = ", ".join(f"{kind.name} = {kind.label}" if kind.name else kind.label for kind in private)
        return Mover(self.game.players[self.agent.player], knowing)

    @property
    def variables(self) -> list[Variable]:
        return [choice.variable for choice in self.agent.choices if not choice.labels]

    @property
    def variable(self) -> Variable | None:
        """The number that the agent picks, if that is all there is to choose."""
        return self.variables[0] if len(self.agent.choices) == 1 == len(self.variables) else None

    @cached_property
    def others(self) -> tuple[Choice, ...]:
        moves = (choice for choice in self.subgame.stage.moves if choice.player != self.agent.player)
        return tuple(choice for choice in moves if any(choice in outcome.play for outcome in self.agent.outcomes))

    @cached_property
    def known(self) -> tuple[Choice, ...]:
        """The picks taken as given, less those that do not matter to the mover."""
        ranges = (f for choice in self.agent.choices for f in self.subgame.stage.moves[choice].polynomials)
        letters = self.letters | letters_in(ranges)
        return tuple(pick for pick in (*self.subgame.history.picks, *self.others) if pick.variable in letters)

    @cached_property
    def given(self) -> Region:
        stage = self.subgame.stage
        return intersection([stage.given, *(stage.moves[choice] for choice in self.others)])

    @cached_property
    def feasible(self) -> Region:
        return intersection([self.given, *(self.subgame.stage.moves[choice] for choice in self.agent.choices)])

    @cached_property
    def scale(self) -> Formula:
        """Turns the agent's amounts in the stage into what it maximises, given what it knows."""
        return self.game.better / (_chance_of(self.agent.choices[0], self.subgame.root) or ONE)

    def payoff(self, outcome: Outcome) -> Formula:
        return outcome.amounts[self.agent.player] * self.scale

    @cached_property
    def pieces(self) -> list[Piece]:
        """Those that are not −∞. Each is read inside `feasible`, and at a later mover's tie they overlap."""
        alike: dict[tuple[object, ...], list[Outcome]] = {}
        for outcome in self.agent.outcomes:
            if RUIN not in self.payoff(outcome).variables and not never(outcome.when & self.feasible):
                labels = [action for choice, action in self.later(outcome).items() if choice.labels]
                alike.setdefault((self.payoff(outcome), *labels[:1]), []).append(outcome)
        kept = [self.piece(outcomes) for outcomes in alike.values()]
        dropped = []
        for piece in kept[:]:
            inside = piece.when & self.feasible
            around = (other for other in kept if other is not piece and covers(other.when, inside))
            if any(always(other.payoff.result - piece.payoff.result, Signs.EQ, inside) for other in around):
                kept.remove(piece)
                dropped.append(piece)
        return [piece._replace(stand_ins=tuple(_stand_ins(piece, dropped))) for piece in kept]

    def piece(self, outcomes: list[Outcome]) -> Piece:
        """Of outcomes with one payoff. It names the later picks that they share."""
        first = outcomes[0]
        later = {c: x for c, x in self.later(first).items() if all(each.play.get(c) == x for each in outcomes)}
        when = simplify(union(outcome.when for outcome in outcomes) & self.feasible, self.feasible)
        payoff = next(self._substitutions(first, later), Substitution(self.payoff(first), {}))
        return Piece(when, payoff, later, self.expectation(first))

    def expectation(self, outcome: Outcome) -> Expectation | None:
        """The outcome's payoff as a weighted sum over the draws that the mover has not seen, if there are any."""
        play = {c.variable: x for c, x in outcome.play.items() if c.labels or c not in self.subgame.stage.moves}
        with suppress(ZeroDivisionError):
            ends = _terms(self.subgame.root, self.agent.choices[0], play, outcome.when & self.feasible)
            terms = tuple(
                Term(tuple(substitute(p, play) for p in odds), substitute(x, play) * self.game.better)
                for odds, x in ends
            )
            is_spread = len(terms) > 1 and all(p for term in terms for p in term.chances)
            if is_spread and total(product(term.chances) for term in terms) == 1:
                return Expectation(terms) if Expectation(terms).value == self.payoff(outcome) else None
        return None

    def apart(self, piece: Piece, main: Piece) -> Piece:
        """Without the ties at which a later mover may also take the label of the main piece."""
        differs = any(choice.labels and main.later.get(choice, x) != x for choice, x in piece.later.items())
        rest = (piece.when - main.when) & self.feasible
        return piece._replace(when=simplify(rest, self.feasible)) if differs and not never(rest) else piece

    def later(self, outcome: Outcome) -> dict[Choice, Formula]:
        return {choice: action for choice, action in outcome.play.items() if choice not in self.subgame.stage.moves}

    def _substitutions(self, outcome: Outcome, later: Mapping[Choice, Formula]) -> Iterator[Substitution]:
        """The payoffs in the rules that come to the outcome's, once the later picks are put in."""
        values = {choice.variable: action for choice, action in later.items()}
        for end in nodes_from(self.subgame.root) if later else ():
            if isinstance(end, End):
                try:
                    put = Substitution(end.amounts[self.agent.player] * self.game.better, values)
                except ZeroDivisionError:
                    continue
                if put.values and put.result == self.payoff(outcome):
                    yield put

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        if len(self.subgame.stage.agents) == 1:
            return self.subgame.candidates
        stage = self.subgame.stage
        moves = {choice: stage.moves[choice] for choice in self.agent.choices}
        agent = self._joined_up()
        alone = replace(stage, given=self.given, moves=moves, outcomes=agent.outcomes, agents=[agent])
        solver = StageSolver(alone, self.game.better, self.work)
        finite = (outcome for outcome in alone.outcomes if RUIN not in self.payoff(outcome).variables)
        return tuple(candidate for outcome in finite for candidate in solver.candidates(outcome, self.given))

    def _joined_up(self) -> Agent:
        """With one outcome for one logarithmic payoff, however often the others' payoffs change form."""
        finite = [each for each in self.agent.outcomes if RUIN not in self.payoff(each).variables]
        payoffs = set(map(self.payoff, finite))
        if self.subgame.inner or len(payoffs) != 1 or not finite[1:] or not calls_in(payoffs):
            return self.agent
        when = simplify(union(each.when for each in finite) & self.given, self.given)
        outcomes = [finite[0]._replace(when=when), *(each for each in self.agent.outcomes if each not in finite)]
        return replace(self.agent, outcomes=outcomes, threats=outcomes)

    def own(self, families: Iterable[Family[Choice]]) -> tuple[Family[Choice], ...]:
        """Merged, with nothing but the agent's play and, for a lone mover, the labels that follow."""
        shown = [*self.agent.choices, *(c for c in self.game.choices if c.labels and not self.others)]
        cut = []
        for family in families:
            free = tuple(variable for variable in family.free if variable in self.variables)
            later = [variable for variable in family.free if variable not in free]
            play = {choice: action for choice, action in family.play.items() if choice in shown}
            payoffs = (family.payoffs[self.agent.player] * self.scale,) if family.payoffs else ()
            cut.append(Family(eliminate(family.when, later) if later else family.when, free, play, payoffs))
        return finished(merged(cut, self.given, self.work), self.given)

    @cached_property
    def replies(self) -> tuple[Family[Choice], ...]:
        found = self.own(replace(f, payoffs=()) for candidate in self.candidates for f in candidate.equilibria)
        spans = union(family.when for family in found if family.free)

        def trimmed(family: Family[Choice]) -> Family[Choice]:
            """Without the cases in which it is only one of a range of best replies."""
            if family.free or not spans.cells or not self.variable:
                return family
            inside = graph(values_of(family)) & self.feasible
            cells = tuple(cell for cell in family.when.cells if not covers(spans, Region((cell,)) & inside))
            return replace(family, when=Region(cells)) if cells else family

        return tuple(map(trimmed, found))

    @cached_property
    def letters(self) -> set[Variable]:
        bounds = (f for piece in self.pieces for f in piece.when.polynomials)
        return letters_in([*bounds, *(piece.payoff.result for piece in self.pieces)])


def _stand_ins(piece: Piece, others: Sequence[Piece]) -> Iterator[Choice]:
    """Those who bring about the same payoff by the label of the piece's one later mover, as a second voter does."""

    def label(each: Piece, choice: Choice) -> str:
        return choice.labels[int(each.later[choice].number or 0)] if choice.labels else ""

    for first in piece.later if len(piece.later) == 1 else ():
        for other in (each for each in others if each.later and each.payoff.result == piece.payoff.result):
            last = max(other.later)
            if last.player != first.player and last.labels and label(other, last) == label(piece, first):
                yield last


def _chance_of(choice: Choice, node: Node) -> Formula:
    """The probability of the draws that lead to the choice."""
    if isinstance(node, Pick | Move) and node.choice == choice:
        return ONE
    chances = [_chance_of(choice, child) for child in node.children]
    if isinstance(node, Draw):
        return total(odds * chance for odds, chance in zip(node.odds, chances))
    return next(filter(None, chances), ZERO)


def _terms(
    node: Node, choice: Choice, play: Mapping[Variable, Formula], inside: Region, chances: tuple[Formula, ...] = ()
) -> Iterator[Term]:
    """The ends that the play reaches, with their chances but for those of draws that the mover has seen."""
    if isinstance(node, End):
        yield Term(chances, node.amounts[choice.player])
    elif isinstance(node, Draw):
        seen = [i for i, kind in enumerate(node.types) if kind in choice.types]
        for i in seen or range(len(node.children)):
            yield from _terms(node.children[i], choice, play, inside, chances if seen else (*chances, node.odds[i]))
    else:
        for child, region in zip(node.children, node.regions):
            if not node.children[1:] or covers(with_values(region, play), inside):
                yield from _terms(child, choice, play, inside, chances)


def renaming(
    first: Decision, second: Decision, *, also: Sequence[tuple[Variable, Variable]] = ()
) -> dict[Variable, Formula] | None:
    """A swap of letters that turns the first agent's payoff and range into the second's, if one is found."""
    if len(first.variables) != len(second.variables) or len(first.pieces) != len(second.pieces):
        return None
    own = {*first.variables, *second.variables}
    pairs = [*zip(first.variables, second.variables), *also]
    pairs += zip(sorted(first.letters - second.letters - own), sorted(second.letters - first.letters - own))
    swap = {old: Formula(new) for pair in pairs for old, new in (pair, pair[::-1])}

    def matches(piece: Piece, other: Piece) -> bool:
        moved = with_values(piece.when, swap)
        gap = substitute(piece.payoff.result, swap) - other.payoff.result
        if ties := equalities(other.when):  # either letter may stand for both
            with suppress(ZeroDivisionError):  # the other piece may have no value on this tie
                gap = substitute(gap, ties)
        is_same = not gap or (len(first.pieces) == 1 and not depends_on(gap, own))  # a fixed cost changes no choice
        return is_same and all(covers(a, b & second.feasible) for a, b in ((moved, other.when), (other.when, moved)))

    return swap if all(any(matches(piece, other) for other in second.pieces) for piece in first.pieces) else None


def ends_of(region: Region, variable: Variable) -> list[Formula]:
    """The values of the variable at which a linear bound of the region binds."""
    lines = (f.coefficients(variable) for f in region.polynomials if f.degree(variable) == 1)
    ends = (-rest / lead for rest, lead in lines)
    return [end for end in dict.fromkeys(ends) if not depends_on(end, [variable])]


def is_knife_edge(region: Region) -> bool:
    return all(any(signs is Signs.EQ for _, signs in cell) for cell in region.cells)


def values_of(family: Family[Choice]) -> dict[Variable, Formula]:
    """The play, less the picks that are free."""
    return {choice.variable: x for choice, (x,) in family.play.items() if x != Formula(choice.variable)}

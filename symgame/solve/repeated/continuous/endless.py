"""What the solver of endless games needs of a round with intervals: its outcomes, and what leaving each can pay."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from symgame.algebra import (
    ONE,
    Cell,
    Formula,
    Kind,
    Region,
    Signs,
    Undecided,
    Variable,
    equalities,
    implies,
    intersection,
    simplify,
    union,
    without,
)
from symgame.calculus.functions import RUIN, depends_on, substitute
from symgame.calculus.signs import holds, possible, projected, with_values
from symgame.model.continuous.profiles import plays
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw
from symgame.model.family import Family
from symgame.solve.answers import Reach
from symgame.solve.continuous import stage
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.induction import Subgame
from symgame.solve.continuous.selection import one_each
from symgame.solve.continuous.supremum import Supremum, fewest, suprema
from symgame.solve.objective import Objective, objectives
from symgame.solve.repeated.lines import Played, played
from symgame.solve.repeated.stationary import FIRST_LETTER
from symgame.solve.repeated.triggers import Outcome, Temptation
from symgame.solve.work import Work


def letter_of(choice: Choice) -> str:
    return choice.variable.name


def on_path(family: Family[Choice], game: ContinuousGame) -> Mapping[Choice, tuple[Formula, ...]]:
    return family.play


def moves(play: Mapping[Choice, tuple[Formula, ...]], game: ContinuousGame) -> Iterator[Played]:
    made = {(m.player, m.at): (end, i) for end in game.endings() for i, m in enumerate(end.moves)}
    for choice, (value,) in play.items():
        if choice.copies:
            continue
        at = [each for each in game.choices if each.player == choice.player].index(choice)
        action = choice.values[int(value.number)] if choice.labels and value.number is not None else value
        yield played(*made[choice.player, at], ((action, ONE),))


def one_of(families: Iterable[Family[Choice]], domain: Region, work: Work) -> list[Family[Choice]]:
    return one_each(families, domain)


def best_pick(goal: Formula, pick: Variable, allowed: Region, domain: Region) -> Formula | None:
    """Where the goal is largest. None unless one formula gives that on the whole domain."""
    top, *others = fewest(suprema(list(objectives(allowed, goal, (pick,), domain)), domain, Work()))
    return top.values.get(pick) if top.reach is Reach.ATTAINED and not others else None


def prospects(
    play: Mapping[Choice, tuple[Formula, ...]], game: ContinuousGame
) -> list[tuple[Formula, tuple[Formula, ...]]]:
    """The chance and the payoffs of each draw that opens the round. Nothing if those need cases."""
    if not isinstance(game.root, Draw):
        return []
    profile = {choice: ((Region.EVERYWHERE, action),) for choice, (action,) in play.items()}
    found = [plays(child, profile, game.domain) for child in game.root.children]
    return [(odds, x[0].amounts) for odds, x in zip(game.root.odds, found)] if {*map(len, found)} == {1} else []


def outcomes(answer: Courses, threat: Family[Choice], work: Work) -> Iterator[Outcome]:
    """Each pick keeps its letter. Once a player has left the outcome, the rest of that round is in equilibrium."""
    game = answer.game
    if answer.whole is None:
        return
    for play in plays(game.root, {}, game.domain):
        if any(RUIN in amount.variables for amount in play.amounts):
            continue
        labels = {choice.variable: action for choice, action in play.actions.items() if choice.labels}
        picks = tuple(choice.variable for choice in sorted(play.actions) if not choice.labels and not choice.copies)
        # While a player's pick is varied, the agreed picks are parameters.
        agreed = {v: v._replace(kind=Kind.REAL, position=FIRST_LETTER + v.position) for v in picks}
        values = labels | {pick: Formula(letter) for pick, letter in agreed.items()}
        values |= {choice.variable: values[choice.copies] for choice in play.actions if choice.copies}
        back = {letter: Formula(pick) for pick, letter in agreed.items()}
        if not (given := simplify(possible(with_values(play.when, values)))).cells:
            continue
        course = {choice: values[choice.variable] for choice in play.actions}
        found = tuple(each.at(back) for each in _temptations(answer.whole, course, given, game, work))
        actions = {choice: (substitute(action, back),) for choice, action in sorted(course.items())}
        payoffs = tuple(substitute(substitute(amount, values), back) for amount in play.amounts[: len(game.players)])
        family = Family(with_values(given, back), picks, actions, payoffs)
        pinned = {pick: value for pick, value in equalities(family.when).items() if pick in picks}
        if pinned:  # such as equal prices
            family = replace(family.substitute(pinned), when=with_values(family.when, pinned))
            found = tuple(each.at(pinned) for each in found)
        yield Outcome(family, found)


def _temptations(
    subgame: Subgame, course: Mapping[Choice, Formula], given: Region, game: ContinuousGame, work: Work
) -> Iterator[Temptation]:
    """In this subgame and in its own, as far as the course reaches them."""
    history, values = subgame.history, {choice.variable: action for choice, action in course.items()}
    if any(course.get(choice) != choice.labels.index(label) for choice, label in history.moves):
        return
    if not (given := possible(given & with_values(history.given, values))).cells:
        return
    agents = subgame.stage.agents
    if len({agent.player for agent in agents}) < len(agents) or not subgame.stage.moves.keys() <= course.keys():
        raise Undecided  # a mover's beliefs, or a threat that no subgame settles, would have to be weighed
    profile = {choice: ((Region.EVERYWHERE, action),) for choice, action in course.items()}
    earlier = {choice.variable: course[choice] for choice in history.picks}
    for kept in plays(subgame.root, profile, given) if agents else ():
        if (case := possible(with_values(kept.when, earlier))).cells:
            for agent in agents:
                yield from _best_changes(
                    agent, course, substitute(kept.amounts[agent.player], earlier), case, game, work
                )
    for inner in subgame.inner:
        yield from _temptations(inner, course, given, game, work)


def _best_changes(
    agent: stage.Agent, course: Mapping[Choice, Formula], kept: Formula, given: Region, game: ContinuousGame, work: Work
) -> Iterator[Temptation]:
    first, variables = agent.choices[0], tuple(choice.variable for choice in agent.choices)
    others = {choice.variable: action for choice, action in course.items() if choice not in agent.choices}
    differs = union(holds(Formula(choice.variable) - course[choice], Signs.NE) for choice in agent.choices)
    pieces: list[Objective] = []
    for when, amount in _worst(agent.outcomes, agent.player, game.better):
        region, value = possible(with_values(when, others) & given), substitute(amount, others)
        region = union(_changes(cell, differs, variables) for cell in region.cells)
        if region.cells and RUIN not in value.variables:
            pieces += objectives(simplify(region, given), value, variables, given)
    within = given & simplify(union(projected(piece.region, variables) for piece in pieces), given)
    knowing = first.knowledge if sum(choice.player == agent.player for choice in course) > 1 else ""
    changed = [each for each in agent.outcomes if possible(with_values(each.when, others) & given & differs).cells]
    replies = tuple(_replies(agent, changed, game))
    for top in fewest(suprema(pieces, within, work)):
        if top.reach is Reach.UNKNOWN:
            raise Undecided
        side = _side(top, first.variable) if top.reach is Reach.APPROACHED else 0
        action: str | Formula | None = top.values.get(first.variable) if top.reach is Reach.ATTAINED or side else None
        if first.labels and isinstance(action, Formula):
            action = None if action.number is None else first.labels[int(action.number)]
        best = None if top.height is None else top.height * game.better
        yield Temptation(top.when, agent.player, knowing, action, side, kept, best, replies)


def _sees(choice: Choice, agent: stage.Agent, game: ContinuousGame) -> bool:
    """Whether it is another player's, who makes it knowing a move of the agent's."""
    at = [each for each in game.choices if each.player == choice.player].index(choice)
    own = ((end, move) for end in game.endings() for move in end.moves if (move.player, move.at) == (choice.player, at))
    return choice.player != agent.player and any(end.moves[i].player == agent.player for end, m in own for i in m.saw)


def _replies(agent: stage.Agent, changed: Sequence[stage.Outcome], game: ContinuousGame) -> Iterator[Played]:
    """An action is named only if it is the same after every change."""
    later = (choice for each in changed for choice in each.play if _sees(choice, agent, game))
    for choice in dict.fromkeys(later):
        action, *others = {each.play[choice] for each in changed if choice in each.play}
        is_fixed = not others and not any(letter.kind is Kind.FREE for letter in action.letters)
        yield from (move if is_fixed else move._replace(mix=()) for move in moves({choice: (action,)}, game))


def _side(top: Supremum, pick: Variable) -> int:
    """From which a supremum is approached; 0 if that is not known."""
    if top.piece is None or pick not in top.values:
        return 0
    inside, gap = top.piece.region & top.when, Formula(pick) - top.values[pick]
    return next((side for side in (-1, 1) if implies(inside, holds(gap * side, Signs.GT))), 0)


def _changes(cell: Cell, differs: Region, variables: Sequence[Variable]) -> Region:
    """The cell without the agreed point, where it has no interior. Elsewhere one point leaves the supremum as it is."""
    strict = (holds(f, signs.both(Signs.NE) if depends_on(f, variables) else signs) for f, signs in cell)
    whole, roomy = Region((cell,)), projected(intersection(strict), variables)
    if not (flat := possible(without(whole, roomy))).cells:
        return whole
    return possible(whole & roomy) | possible(flat & differs)


def _worst(found: Sequence[stage.Outcome], player: int, better: int) -> Iterator[tuple[Region, Formula]]:
    """What each change earns, as something to maximise, if the equilibrium that follows is the worst for the player."""
    if any(depends_on(outcome.amounts[player], outcome.free) for outcome in found):
        raise Undecided
    earned = [(projected(each.when, each.free), each.amounts[player] * better) for each in found]
    for when, amount in earned:
        worse = (other & holds(less - amount, Signs.LT) for other, less in earned if less != amount)
        yield without(when, possible(union(worse) & when)), amount

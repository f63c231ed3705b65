"""The working for a stationary equilibrium: each round's play in terms of the next values, and then those values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from symgame.algebra import ZERO, Formula, Region, Signs, Variable, implies, intersection, parameter, unknown
from symgame.calculus.functions import depends_on, substitute
from symgame.calculus.signs import holds, known, with_values
from symgame.model.ending import Ending, State
from symgame.model.family import Family
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Equilibria, Question, Selection
from symgame.solve.repeated.endless import Endless, line_of
from symgame.solve.repeated.stationary import FIRST_LETTER, Place, solved, stages_of
from symgame.solve.work import Work
from symgame.working.claims import Expectation, FalseClaim, Rearrangement, Relation, Term
from symgame.working.rearrange import can_divide, rearranged
from symgame.working.steps import Step

VALUE_LETTERS = "VWUXYZ"  # one for each state; a game with more gets no such working
Letters = Mapping[State, tuple[Formula, ...]]


class Substitution(NamedTuple):
    """An equation, once another has been put in for a letter."""

    letter: Variable
    result: Relation


@dataclass(frozen=True)
class ValueEquations(Step):
    equations: tuple[Relation, ...]  # a value, and what the round then pays
    working: tuple[Substitution | Rearrangement, ...]
    values: tuple[Relation, ...]  # they solve the equations


class Indifference(NamedTuple):
    """A player's two actions pay the same, if the other plays this action with the probability `letter`."""

    player: int
    action: str
    letter: Variable
    sides: tuple[Expectation, ...]
    chance: Formula  # the solution


class Derived(NamedTuple):
    number: int  # of the family in the answer
    rounds: Mapping[State, Family[Any]]  # the equilibrium of each round that it plays, in the letters
    step: ValueEquations
    indifferences: Mapping[State, tuple[Indifference, ...]]
    alike: Mapping[Variable, Formula]  # the second player's values, if they are left out as copies of the first's


def value_letters(answer: Endless) -> Letters | None:
    """Such as V_Ann for one state and W_Ann for the next."""
    game = answer.game
    spare = [letter for letter in VALUE_LETTERS if not any(name.split("_")[0] == letter for name in game.letters)]
    if len(game.rounds) > len(spare):
        return None
    is_plain = all(name.isascii() and name.isalnum() for name in game.players)
    owners = game.players if is_plain else range(1, len(game.players) + 1)
    found = {}
    for i, (state, letter) in enumerate(zip(game.rounds, spare)):
        first = FIRST_LETTER + i * len(owners)
        found[state] = tuple(Formula(parameter(f"{letter}_{who}", first + j)) for j, who in enumerate(owners))
        if game.zero_sum and len(owners) == 2:
            found[state] = (value := Formula(parameter(letter, first)), -value)
    return found


def lettered_rounds(answer: Endless, letters: Letters, work: Work) -> dict[State, Equilibria[Any, Any]]:
    game, found = answer.game, {}
    question = Question(selection=Selection.PURE if answer.question.selection is Selection.PURE else Selection.ALL)
    for state, rules in game.rounds.items():
        used = sorted({value.variables[0] for later in rules.successors for value in letters[later]})
        found[state] = solved(game.with_values(state, letters, used), question, work)
    return found


def derived(
    number: int, answer: Endless, letters: Letters, rounds: Mapping[State, Equilibria[Any, Any]]
) -> Derived | None:
    """None if the family is pieced together from several of one round's."""
    family: Family[Place] = answer.families[number]
    given, stages = answer.game.domain & family.when, enumerate(stages_of(answer.game))
    own = {stage.state: answer.at(family, i) for i, stage in stages if stage.state is not None}
    count = 1 if answer.game.zero_sum else None
    values = {x.variables[0]: value for s in own for x, value in zip(letters[s][:count], own[s].payoffs)}
    sources = {}
    for state in own:
        found = (_as_source(each, own[state], values, given) for each in rounds[state].families)
        if (source := next(filter(None, found), None)) is None:
            return None
        sources[state] = source
    paid = {x.variables[0]: amount for s in own for x, amount in zip(letters[s][:count], sources[s].payoffs)}
    alike = {x[1].variables[0]: x[0] for x in letters.values()} if len(answer.game.players) == 2 and not count else {}
    firsts = [first.variables[0] for first in alike.values()]
    are_apart = all(not depends_on(paid[x], [*alike]) for x in firsts) and any(
        depends_on(paid[x], firsts) for x in firsts
    )
    if not are_apart or any(
        (substitute(paid[x], alike), values[x]) != (paid[y], values[y]) for x, y in zip(alike, firsts)
    ):
        alike = {}
    paid, values = ({x: f for x, f in each.items() if x not in alike} for each in (paid, values))
    equations, solution = (tuple(Relation(Formula(x), Signs.EQ, f) for x, f in each.items()) for each in (paid, values))
    mixing = {state: _indifferences(source, state, letters, answer.game) for state, source in sources.items()}
    return Derived(number, sources, ValueEquations(equations, tuple(_eliminated(paid, given)), solution), mixing, alike)


def _indifferences(source: Family[Any], state: State, letters: Letters, game: RepeatedGame) -> tuple[Indifference, ...]:
    """Nothing unless the round is a table of two actions each, and both players mix."""
    play, ends = line_of(source, state, game).play, game.rounds[state].endings
    is_table = len(ends) == 4 and all(
        [move.player for move in end.moves] == [0, 1] and not end.moves[1].saw for end in ends
    )
    spare = [name for name in "pqrs" if name not in game.letters]
    if not is_table or source.free or len(spare) < 2 or any(len(move.mix) != 2 for move in play):
        return ()

    def paid(end: Ending, player: int) -> Formula:
        return end.gains[player] + (ZERO if end.next is None else game.discounted(letters[end.next])[player])

    found = []
    for player, rows in enumerate([(ends[:2], ends[2:]), (ends[::2], ends[1::2])]):
        letter, chance = unknown(spare[1 - player], 1 - player), play[1 - player].mix[0][1]
        odds = Formula(letter), 1 - Formula(letter)
        sides = tuple(Expectation(tuple(Term((x,), paid(end, player)) for x, end in zip(odds, row))) for row in rows)
        if substitute(sides[0].value - sides[1].value, {letter: chance}):
            raise FalseClaim(sides)
        found.append(Indifference(player, ends[0].moves[1 - player].label, letter, sides, chance))
    return tuple(found)


def _as_source(
    lettered: Family[Any], own: Family[Any], values: Mapping[Variable, Formula], given: Region
) -> Family[Any] | None:
    """The round's family, if it is proved to give this play and these payoffs at these values."""
    if lettered.play.keys() != own.play.keys():
        return None
    lettered = lettered.renamed({v: v._replace(position=FIRST_LETTER + v.position) for v in lettered.free})
    pairs = [pair for at, mix in lettered.play.items() for pair in zip(mix, own.play[at])]
    actions = {v: action for v in lettered.free for formula, action in pairs if formula == Formula(v)}
    try:
        source = replace(lettered.substitute(actions), when=with_values(lettered.when, actions))
        gaps = [
            substitute(a, values) - b
            for a, b in zip((*source.formulas(), *source.payoffs), (*own.formulas(), *own.payoffs))
        ]
    except ZeroDivisionError:
        return None
    same = intersection(holds(gap, Signs.EQ) for gap in gaps)
    return source if implies(known(given), with_values(source.when, values) & same) else None


def _eliminated(equations: Mapping[Variable, Formula], given: Region) -> Iterator[Substitution | Rearrangement]:
    """Solves for the values on which others depend, as long as the equations are linear."""
    left = {x: amount for x, amount in equations.items() if any(depends_on(f, [x]) for f in equations.values())}
    while left:
        letter = min(left, key=lambda x: (depends_on(left[x], [x]), -x.position))
        if depends_on(amount := left.pop(letter), [letter]):
            equation = Relation(Formula(letter), Signs.EQ, amount)
            if any(v.call for v in amount.variables):
                return
            if not can_divide(equation.gap, letter, given):
                if not amount.is_polynomial:
                    yield Rearrangement(given, (equation, Relation(equation.gap.numerator, Signs.EQ, ZERO)))
                return
            yield (chain := rearranged(equation, given, letter))
            if chain.lines[-1].left != Formula(letter) or depends_on(amount := chain.lines[-1].right, [letter]):
                return
        for other in [other for other in left if depends_on(left[other], [letter])]:
            left[other] = substitute(left[other], {letter: amount})
            yield Substitution(letter, Relation(Formula(other), Signs.EQ, left[other]))

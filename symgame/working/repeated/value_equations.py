"""The working for a stationary equilibrium: each round's play in terms of the next values, and then those values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from symgame.algebra import (
    ZERO,
    Formula,
    Region,
    Signs,
    Variable,
    implies,
    intersection,
    parameter,
    simplify,
    unknown,
    where,
)
from symgame.calculus.functions import calls_in, depends_on, substitute
from symgame.calculus.signs import holds, known, with_values
from symgame.model.ending import State
from symgame.model.family import Family
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Equilibria, Question, Selection
from symgame.solve.repeated.endless import Endless, line_of
from symgame.solve.repeated.lines import Played
from symgame.solve.repeated.stationary import FIRST_LETTER, Place, solved, stages_of
from symgame.solve.work import Work
from symgame.working.claims import Expectation, FalseClaim, Rearrangement, Relation, Term
from symgame.working.rearrange import can_divide, rearranged
from symgame.working.repeated.round_tables import Letters, RoundTable, round_table
from symgame.working.steps import Step

VALUE_LETTERS = "VWUXYZ"  # one for each state; a game with more gets no such working


class Substitution(NamedTuple):
    """An equation, once another has been put in for a letter."""

    letter: Variable
    result: Relation


@dataclass(frozen=True)
class ValueEquations(Step):
    equations: tuple[Relation, ...]  # a value, and what the round then pays
    working: tuple[Substitution | Rearrangement, ...]
    values: tuple[Relation, ...]  # they solve the equations

    @property
    def polynomial(self) -> tuple[Variable, Formula] | None:
        """If the working ends in an equation that is not linear: its letter, and what must be 0."""
        if not self.working or not isinstance(last := self.working[-1], Rearrangement) or last.lines[-1].right:
            return None
        letter, left = last.lines[0].left.variables[0], last.lines[-1].left
        return (letter, left) if left.degree(letter) > 1 else None


class Indifference(NamedTuple):
    """A player's two actions pay the same, if the other plays this action with the probability `letter`."""

    player: int
    action: str
    letter: Variable
    sides: tuple[Expectation, ...]
    chance: Formula  # the solution, in the letters for the values
    solved: Formula  # at the equilibrium's values


class Deviation(NamedTuple):
    """What a player gets from the prescribed action, held against another."""

    state: State
    players: tuple[int, ...]  # the relation is that of the first
    action: str
    lettered: Relation
    filled: Relation
    when: Region


class Derived(NamedTuple):
    number: int  # of the family in the answer
    rounds: Mapping[State, Family[Any]]  # the equilibrium of each round that it plays, in the letters
    step: ValueEquations
    indifferences: Mapping[State, tuple[Indifference, ...]]
    deviations: Mapping[State, tuple[Deviation, ...]]  # for the states in which a table is played purely
    alike: Mapping[Variable, Formula]  # the second player's values, if they are left out as copies of the first's


def value_letters(answer: Endless) -> Letters | None:
    """Such as V_A for Ann in one state, and W_A in the next."""
    game = answer.game
    spare = [letter for letter in VALUE_LETTERS if not any(name.split("_")[0] == letter for name in game.letters)]
    if len(game.rounds) > len(spare):
        return None
    found, owners = {}, _subscripts(game.players)
    for i, (state, letter) in enumerate(zip(game.rounds, spare)):
        first = FIRST_LETTER + i * len(owners)
        found[state] = tuple(Formula(parameter(letter + who, first + j)) for j, who in enumerate(owners))
        if game.zero_sum and len(owners) == 2:
            found[state] = (value := Formula(parameter(letter, first)), -value)
    return found


def _subscripts(players: Sequence[str]) -> list[str]:
    """The initials if those tell the players apart, else their names, and else their numbers."""
    if not players[1:]:
        return [""]
    if not all(name.isascii() and name.isalnum() for name in players):
        return [f"_{number}" for number, _ in enumerate(players, 1)]
    initials = [f"_{name[0]}" for name in players]
    return initials if len({*initials}) == len(players) else [f"_{name}" for name in players]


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
    game = answer.game
    given, stages = game.domain & family.when, enumerate(stages_of(game))
    own = {stage.state: answer.at(family, i) for i, stage in stages if stage.state is not None}
    count = 1 if game.zero_sum else None
    values = {x.variables[0]: value for s in own for x, value in zip(letters[s][:count], own[s].payoffs)}
    sources = {}
    for state in own:
        found = (_as_source(each, own[state], values, given) for each in rounds[state].families)
        if (source := next(filter(None, found), None)) is None:
            return None
        sources[state] = source
    paid = {x.variables[0]: amount for s in own for x, amount in zip(letters[s][:count], sources[s].payoffs)}
    mixing, deviations = {}, {}
    for state, source in sources.items():
        table, play = round_table(state, letters, game), line_of(source, state, game).play
        if table is None or source.free or len(play) != len(table.actions):
            continue
        if any(move.mix[1:] for move in play):
            mixing[state] = _indifferences(table, play, line_of(own[state], state, game).play, game)
        elif not (family.free or family.radicals or calls_in(values.values())):
            deviations[state] = _deviations(state, table, play, letters, values, game)
    alike = _copies(paid, values, letters, game)
    paid, values = ({x: f for x, f in each.items() if x not in alike} for each in (paid, values))
    equations, solution = (tuple(Relation(Formula(x), Signs.EQ, f) for x, f in each.items()) for each in (paid, values))
    step = ValueEquations(equations, tuple(_eliminated(paid, given)), solution)
    return Derived(number, sources, step, {state: x for state, x in mixing.items() if x}, deviations, alike)


def _exchange(letters: Letters, game: RepeatedGame) -> dict[Variable, Formula]:
    """Each of two players' letters for the other's. Nothing if they are not two, or share their letters."""
    if len(game.players) != 2 or game.zero_sum:
        return {}
    return {own[i].variables[0]: own[1 - i] for own in letters.values() for i in (0, 1)}


def _copies(
    paid: Mapping[Variable, Formula], values: Mapping[Variable, Formula], letters: Letters, game: RepeatedGame
) -> dict[Variable, Formula]:
    """The second player's letters with the first's, if both have the same equations to solve, and one solution."""
    if not _exchange(letters, game):
        return {}
    pairs = {second.variables[0]: first.variables[0] for first, second in letters.values()}
    copies, firsts = {second: Formula(first) for second, first in pairs.items()}, [*pairs.values()]
    are_apart = not any(depends_on(paid[x], [*pairs]) for x in firsts)
    are_same = all(substitute(paid[x], copies) == paid[y] and values[x] == values[y] for x, y in pairs.items())
    return copies if are_apart and are_same and any(depends_on(paid[x], firsts) for x in firsts) else {}


def mirrors(one: Derived, other: Derived, answer: Endless, letters: Letters) -> bool:
    """Whether they are one equilibrium with the roles exchanged, in a game that treats the two players alike."""
    game, families = answer.game, [answer.families[each.number] for each in (one, other)]
    if not (exchange := _exchange(letters, game)) or families[0].when != families[1].when:
        return False
    for state in game.rounds:
        table = round_table(state, letters, game)
        if table is None or len(table.actions) == 1:
            return False
        exchanged = {
            cell[::-1]: tuple(substitute(x, exchange) for x in paid[::-1]) for cell, paid in table.payoffs.items()
        }
        if exchanged != table.payoffs:
            return False
    for i, stage in enumerate(stages_of(game)):
        first, second = (line_of(answer.at(family, i), stage.state, game) for family in families)
        if [move.mix for move in first.play] != [move.mix for move in reversed(second.play)]:
            return False
    return True


def _deviations(
    state: State,
    table: RoundTable,
    play: Sequence[Played],
    letters: Letters,
    values: Mapping[Variable, Formula],
    game: RepeatedGame,
) -> tuple[Deviation, ...]:
    """One for two players, if it is the same for both."""
    kept = {move.player: str(move.mix[0][0]) for move in play}
    signs, exchange, found = Signs.LE if game.costs else Signs.GE, _exchange(letters, game), list[Deviation]()
    for player, actions in table.actions.items():
        for action in (action for action in actions if action != kept[player]):
            sides = table.paid(player, kept), table.paid(player, kept | {player: action})
            lettered, filled, exchanged = (
                Relation(substitute(sides[0], each), signs, substitute(sides[1], each))
                for each in ({}, values, exchange)
            )
            same = (i for i, x in enumerate(found) if (x.action, x.lettered, x.filled) == (action, exchanged, filled))
            if (i := next(same, None)) is None:
                when = simplify(where(filled.gap, signs) & game.domain, game.domain)
                found.append(Deviation(state, (player,), action, lettered, filled, when))
            else:
                found[i] = found[i]._replace(players=(*found[i].players, player))
    return tuple(found)


def _indifferences(
    table: RoundTable, play: Sequence[Played], solved: Sequence[Played], game: RepeatedGame
) -> tuple[Indifference, ...]:
    """Nothing unless two players have two actions each, and both mix."""
    spare = [name for name in "pqrs" if name not in game.letters]
    sizes = [len(actions) for actions in table.actions.values()], *([len(x.mix) for x in y] for y in (play, solved))
    if len(game.players) != 2 or len(spare) < 2 or any(each != [2, 2] for each in sizes):
        return ()
    found = []
    for player, other in ((0, 1), (1, 0)):
        letter, theirs = unknown(spare[other], other), table.actions[other]
        chance, final = (next(x.mix[0][1] for x in each if x.player == other) for each in (play, solved))
        odds = dict(zip(theirs, (Formula(letter), 1 - Formula(letter))))
        sides = tuple(
            Expectation(tuple(Term((odds[x],), table.paid(player, {player: own, other: x})) for x in theirs))
            for own in table.actions[player]
        )
        if substitute(sides[0].value - sides[1].value, {letter: chance}):
            raise FalseClaim(sides)
        found.append(Indifference(player, theirs[0], letter, sides, chance, final))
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

"""The section that sets prices or quantities chosen under private information beside those with the types public."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from symgame.algebra import (
    ONE,
    Formula,
    Kind,
    Signs,
    Undecided,
    implies,
    is_empty,
    reduced,
    signs_on,
    simplify,
    total,
)
from symgame.algebra.variables import unknown
from symgame.calculus.functions import calls_in
from symgame.model.continuous.rules import Choice, Draw, End, Node, Pick, Type, nodes_from
from symgame.model.family import Family
from symgame.render.document import Algebra, AlgebraLine, Block, Grid, Inline, Span, joined, listed
from symgame.solve.answers import Question
from symgame.solve.continuous.equilibria import Courses, solve
from symgame.solve.work import Work
from symgame.working.claims import Relation
from symgame.writeup.complete_information import OPENING, benchmark_section, payoffs_compared
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.narration.voice import BREAK, More, Voice, joined_up, more, paragraph
from symgame.writeup.sections import Section
from symgame.writeup.shorthand import Shorthand

BUDGET = 600
MOST_STATES = 4
LONGEST_PAYOFFS = 60
DIRECTIONS = {Signs.GT: "higher", Signs.LT: "lower", Signs.EQ: "the same"}


class _State(NamedTuple):
    types: tuple[Type, ...]
    chance: Formula
    root: Node


def complete_information_sections(answer: Courses) -> Iterator[Section]:
    """Nothing unless nature moves first, all then pick at once, and first-order conditions settle every pick."""
    game, states = answer.game, list(_states(answer.game.root))
    is_static = all(isinstance(node, Pick | End) for state in states for node in nodes_from(state.root))
    if answer.missing or game.draws or not is_static or not 1 < len(states) <= MOST_STATES:
        return
    if any(c.seen for c in game.choices) or all(len(c.types) == len(states[0].types) for c in game.choices):
        return
    if any(letter.kind is Kind.FREE for state in states for letter in state.chance.variables):
        return
    if not any(c.types for c in game.choices) or calls_in(x for state in states for x in _end(state).amounts):
        return
    with suppress(Undecided):
        solved = (solve(replace(game, root=state.root), Question(), Work(BUDGET)) for state in states)
        public = [family for each in solved if (family := _interior(each))]
        if len(public) == len(states) and (private := _interior(answer)):
            yield from _compared(answer, states, public, private)


def _states(node: Node, types: tuple[Type, ...] = (), chance: Formula = ONE) -> Iterator[_State]:
    """A draw may stand below the picks of those who do not see it."""
    if isinstance(node, Draw):
        for kind, odds, child in zip(node.types, node.odds, node.children):
            yield from _states(child, (*types, kind), chance * odds)
    elif isinstance(node, Pick):
        for state in _states(node.children[0], types, chance):
            yield state._replace(root=replace(node, children=(state.root,)))
    else:
        yield _State(types, chance, node)


def _end(state: _State) -> End:
    return next(node for node in nodes_from(state.root) if isinstance(node, End))


def _interior(answer: Courses) -> Family[Choice] | None:
    """The one equilibrium with no pick at an end of its interval, if no other exists beside it."""
    picks = [node for node in nodes_from(answer.game.root) if isinstance(node, Pick)]
    inside = [f for f in answer.families if all(f.play[p.choice][0] not in p.interval[:2] for p in picks)]
    if answer.missing or len(inside) != 1 or inside[0].free or inside[0].radicals or calls_in(inside[0].formulas()):
        return None
    others = (family.when & inside[0].when & answer.game.domain for family in answer.families if family != inside[0])
    return inside[0] if all(map(is_empty, others)) else None


def _compared(
    answer: Courses, states: list[_State], public: list[Family[Choice]], private: Family[Choice]
) -> Iterator[Section]:
    game, when = answer.game, private.when
    for family in public:
        when &= family.when
    if is_empty(given := when & game.domain):
        return
    voice, is_partial = Voice(game, Shorthand(game.domain)), not implies(game.domain, when)
    told: list[Block | More] = [paragraph(OPENING, " Each case is then a game of its own.")]
    if is_partial:
        told.append(
            more("We leave corners aside, and so assume that ", say.shown(simplify(when, game.domain), voice), ".")
        )
    rows, moves = [], dict[tuple[Inline, str], list[tuple[Type, ...]]]()
    for state, family in zip(states, public):
        play, case = sorted(family.play.items(), key=lambda pair: pair[0].player), listed(map(say.drawn, state.types))
        letters = {c.variable: Formula(unknown(c.name, i)) for i, (c, _) in enumerate(play)}
        slopes = [_end(state).amounts[choice.player].derivative(choice.variable) for choice, _ in play]
        if any(slope.substitute({c.variable: x for c, (x,) in play}) for slope in slopes) or len(
            {c.name for c, _ in play}
        ) < len(play):
            return
        equations = (say.stated(Relation(x.substitute(letters), Signs.EQ, Formula(0)), voice) for x in slopes)
        told += [
            paragraph("For ", case, ", the first-order conditions are"),
            Algebra((AlgebraLine(listed(equations)),)),
        ]
        for i, (choice, (value,)) in enumerate(play):
            (hidden,), name = private.play[choice], say.shown(letters[choice.variable], voice)
            gap = reduced(hidden - value)
            rows.append(("" if i else case, name, *(say.shown(x, voice) for x in (value, hidden, gap))))
            moves.setdefault((name, DIRECTIONS.get(signs_on(gap, given), "")), []).append(state.types)
    told.append(paragraph("Solving them gives the choices below. The difference is the effect of private information."))
    header = ("case", "choice", "complete", "private", "difference")
    told += [Grid(header, tuple(rows), (Span("", 2), Span("information", 2), Span("")), stub=2), BREAK]
    effects: list[Inline] = []
    for pick in dict.fromkeys(name for name, _ in moves) if len(states[0].types) == 1 else ():
        own = {how: kinds for (other, how), kinds in moves.items() if other == pick}
        if all(own):
            ways = ((how, " if ", listed((say.drawn(k) for (k,) in kinds), "or")) for how, kinds in own.items())
            effects.append((pick, " is ", listed(ways)))
    told += [more("So with private information ", joined(effects, "; "), ".")] if effects else []
    means = [reduced(total(s.chance * f.payoffs[i] for s, f in zip(states, public))) for i in range(len(game.players))]
    if voice.ink([*means, *private.payoffs]) <= LONGEST_PAYOFFS:
        signs = [signs_on(a - b, given) for a, b in zip(means, private.payoffs)]
        told += [BREAK, *payoffs_compared(means, private.payoffs, signs, voice)]
    yield benchmark_section(joined_up(told), True, " You may ignore corner solutions." if is_partial else "")

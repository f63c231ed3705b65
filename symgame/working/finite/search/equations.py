"""The indifference conditions of one known family: written out, set equal and solved line by line."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from symgame.algebra import (
    ZERO,
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    intersection,
    is_empty,
    reduced,
    signs_on,
    simplify,
    total,
    where,
)
from symgame.model.family import Family
from symgame.model.finite.subgames import nested_subgames, subtree
from symgame.model.finite.tree import FiniteGame, InformationSet, Piece, Tree
from symgame.working.claims import Relation
from symgame.working.finite.records.choices import ActionPayoff, ActionPayoffs, Named, Requires, Weighs
from symgame.working.finite.records.results import Listed
from symgame.working.finite.records.supports import Solution
from symgame.working.finite.search.action_payoffs import weigh
from symgame.working.finite.search.glossary import Glossary, Meaning
from symgame.working.finite.search.search_state import (
    SearchState,
    are_probabilities,
    lettered,
    mover_at,
    solution,
    unknowns_in,
)
from symgame.working.rearrange import can_divide, cleared, rearranged, slope
from symgame.working.steps import Distribution, Gap, Omitted, Step, Steps

MOST_UNKNOWNS_LINE_BY_LINE = 6
LONGEST_LINE = 24  # terms


@dataclass(frozen=True)
class Equation:
    options: ActionPayoffs
    left: ActionPayoff
    right: ActionPayoff

    @property
    def relation(self) -> Relation:
        return Relation(self.left.payoff.value, Signs.EQ, self.right.payoff.value)


@dataclass(frozen=True)
class Equations:
    equations: tuple[Equation, ...]
    solution: Solution  # for each unknown that the family does not leave free
    steps: Steps


def region_of(family: Family, within: Region) -> Region:
    """The family's region, with the meaning of each radical added."""
    roots = ((Formula(letter), radical) for letter, radical in family.radicals.items())
    meanings = (where(r, Signs.GE) & where(r**radical.degree - radical.radicand, Signs.EQ) for r, radical in roots)
    return intersection([family.when, within, *meanings])


def listed(game: FiniteGame, family: Family) -> Listed:
    plays = tuple(
        Distribution(mover_at(game, at), at.actions, mix) for at, mix in sorted(family.play.items()) if len(mix) > 1
    )
    return Listed(plays, family.when)


def subgames_around(tree: Tree) -> dict[InformationSet, int]:
    """For each set, the root of the smallest subgame that holds it."""
    roots = list(nested_subgames(tree))
    return {
        at: max(r for r in roots if r <= nodes[0] and nodes[-1] < tree.ends[r]) for at, nodes in tree.members.items()
    }


def equations_of(game: FiniteGame, piece: Piece, family: Family, glossary: Glossary) -> Equations:
    """Each set is weighed from the start of its smallest subgame. The family is in the glossary's letters."""
    situation, values = _with_letters(game, piece, family, glossary)
    inside, roots = region_of(family, piece.when), subgames_around(piece.tree)
    mixing = [at for at in sorted(family.play) if len(situation.support(at)) > 1]
    equations = []
    for at in mixing:
        options = weigh(replace(situation, tree=subtree(piece.tree, roots[at], {})), at)
        for left, right in itertools.product(options.options[:1], options.options[1:]) if options else ():
            assert options is not None
            gap = (equation := Equation(options, left, right)).relation.gap
            if gap and is_empty(inside & where(reduced(gap.substitute(values)), Signs.NE)):
                equations.append(equation)
    in_range = are_probabilities(family.play[at] for at in mixing if not family.radicals)
    free = are_probabilities((Formula(letter), 1 - Formula(letter)) for letter in family.free)
    solved = Solution(tuple(values.items()), simplify(in_range, piece.when & free), family.radicals)
    weighed = map(Weighs, dict.fromkeys(equation.options for equation in equations))
    lines = _line_by_line(equations, values, situation.region, inside)
    return Equations(tuple(equations), solved, (Named(tuple(map(situation.shown, mixing))), *weighed, *lines, solved))


def _with_letters(
    game: FiniteGame, piece: Piece, family: Family, glossary: Glossary
) -> tuple[SearchState, dict[Variable, Formula]]:
    """Letters on the family's support, with what each new one is worth in the family. Its free names are kept."""
    struck = frozenset((at, action) for at, mix in family.play.items() for action, odds in enumerate(mix) if not odds)
    situation = SearchState(
        game, piece.tree, piece.when, struck=struck, letters=tuple(map(str, family.free)), glossary=glossary
    )
    unused, play = set(map(Formula, family.free)), {}
    values: dict[Variable, Formula] = {}
    for at, mix in sorted(family.play.items()):
        kept = {mix.index(odds): odds for odds in unused.intersection(mix)}
        *new, last = [action for action in situation.allowed(at) if action not in kept] or [kept.popitem()[0]]
        unused -= set(kept.values())
        if new:
            situation, letters = lettered(situation, [Meaning(at, action) for action in (*new, last)])
            kept |= dict(zip(new, letters))
            values |= {letter.variables[0]: mix[action] for action, letter in zip(new, letters)}
        kept[last] = 1 - total(kept.values())
        play[at] = tuple(kept.get(action, ZERO) for action in range(len(mix)))
    return replace(situation, play=play, region=situation.region & are_probabilities(play.values())), values


def _line_by_line(equations: list[Equation], values: dict[Variable, Formula], region: Region, inside: Region) -> Steps:
    if len(values) <= MOST_UNKNOWNS_LINE_BY_LINE:
        try:
            return tuple(_solving(equations, values, region, inside))
        except Undecided:
            pass
    return (Omitted(Gap.EQUATIONS, len(equations)),)


def _solving(
    equations: list[Equation], values: dict[Variable, Formula], region: Region, inside: Region
) -> Iterator[Step]:
    """Each equation in turn is solved for one unknown, which is then put into the rest."""
    known: dict[Variable, Formula] = {}
    for done, equation in enumerate(equations):
        left, _, right = equation.relation
        relation = Relation(reduced(left.substitute(known)), Signs.EQ, reduced(right.substitute(known)))
        if not relation.gap:
            continue
        if relation.gap.size > LONGEST_LINE:
            yield Omitted(Gap.EQUATIONS, len(equations) - done)
            return
        gap, provided, letter = cleared(relation, region).gap.numerator, Region.EVERYWHERE, None
        for candidate in sorted(unknowns_in([gap]).intersection(values), reverse=True):
            coefficient = slope(gap, candidate)
            if coefficient is not None and signs_on(reduced(coefficient.substitute(values)), inside) is not Signs.EQ:
                letter = candidate
                if not can_divide(gap, letter, region):
                    provided = simplify(where(coefficient, Signs.NE), region)
                    region &= where(coefficient, Signs.NE)
                break
        chain = rearranged(relation, region, letter)
        names, builds_on = (equation.left.action, equation.right.action), relation != equation.relation
        yield Requires(equation.options.mover, *names, True, chain, True, provided, builds_on)
        if letter is not None:
            value = {letter: solution(gap, letter)}
            known = {variable: reduced(formula.substitute(value)) for variable, formula in known.items()} | value
            region = region.substitute(value) & where(value[letter].denominator, Signs.NE)

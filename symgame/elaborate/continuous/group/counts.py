"""Takes the expectation over how many of the others have each option, whether they choose it or nature draws it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Kind,
    Region,
    Signs,
    Variable,
    intersection,
    is_empty,
    simplify,
    total,
    unknown,
    where,
)
from symgame.calculus.functions import depends_on, substitute
from symgame.calculus.multinomial import Multinomial, NoClosedFormError, Piece, expectation
from symgame.calculus.signs import known, with_values
from symgame.elaborate.continuous.group.refusals import needs_size
from symgame.elaborate.groups.roster import Group
from symgame.model.continuous.group.game import CountedPayoffs, Mix
from symgame.model.continuous.profiles import plays
from symgame.model.continuous.rules import (
    Choice,
    Draw,
    End,
    Interval,
    Move,
    Node,
    Pick,
    Split,
    nodes_from,
    with_children,
)

FIRST_CHANCE = 10**4  # the position of the first letter for a chance, after every pick


@dataclass
class Mixing:
    """Puts picks of chances in the place of a member's choice among labels."""

    group: Group
    player: int
    others: int  # the stand-in who picks the others' chances
    rivals: Formula  # how many others there are
    taken: set[str]
    preferred: tuple[str, ...] = ()  # the author's letters for chances
    mixes: dict[Choice, Mix] = field(default_factory=dict)
    leaves_out_mixes: bool = False

    def rewritten(self, node: Node, given: Region, beside: tuple[str, ...] = ()) -> Node:
        if isinstance(node, Move) and node.choice.player == self.player:
            return self._mixed(node, given, beside)
        paths = (
            [(*beside, label) for label in node.choice.labels] if isinstance(node, Move) else itertools.repeat(beside)
        )
        return with_children(node, [self.rewritten(*each, path) for each, path in zip(_branches(node, given), paths)])

    def _letters(self, choices: Sequence[str], count: int, first: int) -> list[Variable]:
        """Such as p, or p1 and p2. They have the first of these letters that is still free."""
        suffixes = [str(i + 1) for i in range(count)] if count > 1 else [""]
        stems = (letter * length for length in itertools.count(1) for letter in choices)
        stem = next(stem for stem in stems if self.taken.isdisjoint(stem + suffix for suffix in suffixes))
        self.taken.update(stem + suffix for suffix in suffixes)
        return [unknown(stem + suffix, first + i) for i, suffix in enumerate(suffixes)]

    def _mix(self, node: Move) -> Mix:
        choice, hidden = node.choice, _count_letters(node, self.group)
        letters = self._letters([*self.preferred, *"prsu"], len(hidden), FIRST_CHANCE + 1000 * choice.index)
        chances = (replace(choice, index=x.position, name=x.name, variable=x, labels=(), values=()) for x in letters)
        counts = [k._replace(kind=Kind.WHOLE) for k in self._letters("kjl", len(hidden), FIRST_CHANCE)]
        return Mix(choice, tuple(chances), tuple(counts))

    def _with_payoffs(self, mix: Mix, node: Move, given: Region, beside: tuple[str, ...]) -> Mix:
        if any(row.beside == beside for row in mix.payoffs):
            return mix
        names = dict(zip(_count_letters(node, self.group), map(Formula, mix.counts)))
        given &= intersection(where(k, Signs.GE) for k in (*names.values(), self.rivals - total(names.values())))
        payoffs = (
            CountedPayoffs(beside, label, simplify(case, given), tuple(substitute(amount, names) for amount in amounts))
            for label, child in zip(node.choice.labels, node.children)
            for when, amounts in _pieces(child)
            if not is_empty(known((case := with_values(when, names)) & given))
        )
        return mix._replace(payoffs=(*mix.payoffs, *payoffs))

    def _mixed(self, node: Move, given: Region, beside: tuple[str, ...]) -> Node:
        if any(isinstance(each, Pick | Move) and each.choice.name not in self.group.counts for each in _below(node)):
            raise needs_size("a move follows the members' choice among options", self.group, node.choice.place)
        mix = self._with_payoffs(self.mixes.get(node.choice) or self._mix(node), node, given, beside)
        self.mixes[node.choice] = mix
        theirs = [self._copy(chance) for chance in mix.chances]
        own, odds = (mix.odds([Formula(c.variable) for c in chances]) for chances in (mix.chances, theirs))
        given &= intersection(where(chance, Signs.GE) for chance in odds)
        cases: list[Piece] = []
        for support, chances in _supports(odds, given):
            law = Multinomial(self.rivals, _count_letters(node, self.group), chances)
            try:
                by_label = [list(expectation(_pieces(child), law, support)) for child in node.children]
            except NoClosedFormError:
                self.leaves_out_mixes = True
            else:
                cases += _weighted(own, by_label)
        return _simplex(mix.chances, _simplex(theirs, _cases(cases, given)))

    def _copy(self, chance: Choice) -> Choice:
        letter = unknown(f"{chance.name}_others", chance.index + 500)
        return replace(
            chance, index=letter.position, player=self.others, name=letter.name, variable=letter, copies=chance.variable
        )


def with_types_averaged(root: Node, group: Group, name: str, rivals: Formula, given: Region) -> Node:
    """For the draw of this name. The others' types matter only once everyone has moved."""
    letters = _count_letters(root, group)

    def rewritten(node: Node, given: Region, odds: tuple[Formula, ...]) -> Node:
        if isinstance(node, Pick) and node.choice.variable in letters:
            return rewritten(node.children[0], given, odds)
        if isinstance(node, Draw) and node.types[0].name == name:
            odds = node.odds
        elif odds and not any(isinstance(each, Pick | Move) for each in nodes_from(node)):
            return _cases(list(_over_draws(_pieces(node), Multinomial(rivals, letters, odds), given)), given)
        elif isinstance(node, Split | Pick) and any(
            depends_on(polynomial, letters)
            for region in node.regions
            for cell in region.cells
            for polynomial, _ in cell
        ):
            raise NoClosedFormError
        if isinstance(node, Pick | Move):
            node = replace(node, choice=replace(node.choice, seen=node.choice.seen - {*letters}))
        return with_children(node, [rewritten(*each, odds) for each in _branches(node, given)])

    try:
        return rewritten(root, given, ())
    except NoClosedFormError:
        raise needs_size("the payoffs have no closed form over the others' draws", group, group.place) from None


def _over_draws(pieces: list[Piece], law: Multinomial, given: Region) -> Iterator[Piece]:
    """Only a polynomial has one formula both where a type is possible and where it is not."""
    divisors = (amount.denominator for _, amounts in pieces for amount in amounts)
    if not pieces[1:] and not any(depends_on(divisor, law.letters) for divisor in divisors):
        yield from expectation(pieces, law, given)
        return
    for support, odds in _supports(law.odds, given):
        yield from expectation(pieces, law._replace(odds=odds), support)


def _supports(odds: Sequence[Formula], given: Region) -> Iterator[tuple[Region, tuple[Formula, ...]]]:
    """Each case of which chances are positive, with the chances there. The last takes what the others leave."""
    for used in itertools.product((True, False), repeat=len(odds)):
        support = intersection(where(x, Signs.GT if is_used else Signs.EQ) for x, is_used in zip(odds, used)) & given
        if not is_empty(support):
            kept = [chance if is_used else ZERO for chance, is_used in zip(odds, used)]
            last = max(i for i, is_used in enumerate(used) if is_used)
            yield support, (*kept[:last], ONE - total(kept[:last]), *kept[last + 1 :])


def _below(node: Node) -> Iterator[Node]:
    return itertools.islice(nodes_from(node), 1, None)


def _branches(node: Node, given: Region) -> Iterator[tuple[Node, Region]]:
    for i, child in enumerate(node.children):
        yield child, given & node.regions[i] if isinstance(node, Pick | Split) else given


def _count_letters(root: Node, group: Group) -> tuple[Variable, ...]:
    letters = {node.choice.name: node.choice.variable for node in nodes_from(root) if isinstance(node, Pick)}
    return tuple(letters[name] for name in group.counts)


def _pieces(node: Node) -> list[Piece]:
    """The amounts below a node after which nobody moves."""
    return [(when, amounts) for when, amounts, _ in plays(node, {}, Region.EVERYWHERE)]


def _weighted(odds: Sequence[Formula], branches: Sequence[list[Piece]]) -> list[Piece]:
    return [
        (when, tuple(total(p * x for p, x in zip(odds, column)) for column in zip(*(amounts for _, amounts in pieces))))
        for pieces in itertools.product(*branches)
        if not is_empty(known(when := intersection(region for region, _ in pieces)))
    ]


def _cases(pieces: Sequence[Piece], given: Region) -> Node:
    regions = tuple(simplify(when, given) for when, _ in pieces)
    ends = tuple(End(amounts) for _, amounts in pieces)
    return ends[0] if regions == (Region.EVERYWHERE,) else Split(regions, ends)


def _simplex(chances: Sequence[Choice], node: Node) -> Node:
    """Picks of chances that add up to at most one."""
    for i, chance in reversed(list(enumerate(chances))):
        left = 1 - total(Formula(earlier.variable) for earlier in chances[:i])
        node = Pick(chance, Interval(ZERO, left, True, True), (node,))
    return node

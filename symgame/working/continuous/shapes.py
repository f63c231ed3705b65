"""Shapes of a payoff across its pieces that show where it is best without comparing candidates."""

import itertools
from collections.abc import Iterator, Sequence

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Variable,
    simplify,
    union,
    without,
)
from symgame.algebra.elimination import eliminate
from symgame.calculus.continuity import is_continuous
from symgame.calculus.functions import calls_in, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.deviations import primed
from symgame.solve.continuous.induction import existence
from symgame.working.continuous.claims import always, covers, graph, never
from symgame.working.continuous.pieces import Decision, ends_of, is_knife_edge, values_of
from symgame.working.continuous.records import (
    Concave,
    Corner,
    Flanked,
    OneHill,
    Piece,
)
from symgame.working.continuous.slopes import (
    is_direct,
)


def side_of(decision: Decision, piece: Piece, other: Piece, variable: Variable) -> int:
    """1 if the piece lies above the other, −1 if below, and else 0."""
    x, moved = Formula(variable), Formula(primed(variable))
    both = piece.when & decision.feasible & with_values(other.when & decision.feasible, {variable: moved})
    if piece is other or never(both):
        return 0
    return next((side for side in (1, -1) if always((x - moved) * side, Signs.GE, both)), 0)


def _is_seamless(decision: Decision, pieces: Sequence[Piece]) -> bool:
    is_all = covers(union(piece.when for piece in pieces), decision.feasible)
    return is_all and is_continuous([(piece.when, piece.payoff.result) for piece in pieces], decision.feasible)


def flanked(decision: Decision, pieces: Sequence[Piece], variable: Variable) -> Flanked | None:
    """If one piece has a peak or a slope that may go either way, and the others slope towards it or are flat."""
    mains = [piece for piece in pieces if piece.slope and not piece.slope.sign]
    if len(mains) != 1 or not pieces[1:] or not _is_seamless(decision, pieces):
        return None
    [main] = mains
    slopes = [(piece, piece.slope.value) for piece in pieces if piece is not main and piece.slope]
    if not (main.slope and is_direct(main.slope)):
        return None
    for piece, slope in slopes:
        side = side_of(decision, piece, main, variable)
        if not side or not always(slope * side, Signs.LE, piece.when & decision.feasible):
            return None
    missing = without(decision.given, eliminate(main.when & decision.feasible, [variable]))
    left = [piece.when for piece in pieces if not never(piece.when & decision.feasible & missing)]
    if left[1:]:
        return None
    instead = (simplify(missing, decision.given), left[0]) if left else None
    ends = tuple(_open_ends(decision, main, variable, decision.given - missing))
    return Flanked(variable, main.when, any(family.free for family in decision.replies), instead, ends)


def _open_ends(decision: Decision, piece: Piece, variable: Variable, given: Region) -> Iterator[Corner]:
    for end in ends_of(piece.when, variable):
        if never(with_values(piece.when, {variable: end}) & given):
            replies = (f.when for f in decision.replies if not f.free and values_of(f)[variable] == end)
            when = simplify(union(replies) & given, decision.given)
            if when.cells and not is_knife_edge(when):
                yield Corner(end, when)


def concave_throughout(decision: Decision, pieces: Sequence[Piece], variable: Variable) -> Concave | None:
    further = {variable: Formula(primed(variable))}
    beyond = holds(further[variable] - Formula(variable), Signs.GT)
    slopes = [(piece.when & decision.feasible, piece.slope.value) for piece in pieces if piece.slope]
    if not slopes[1:] or calls_in(x for _, x in slopes) or not _is_seamless(decision, pieces):
        return None
    rises = (
        (substitute(later, further) - slope, here & with_values(there, further) & beyond)
        for (here, slope), (there, later) in itertools.product(slopes, repeat=2)
    )
    return Concave(variable) if all(always(rise, Signs.LE, both) for rise, both in rises) else None


def one_hill(decision: Decision, pieces: Sequence[Piece], variable: Variable) -> OneHill | None:
    flat = _where_flat(decision)
    replies, given = [family for family in decision.replies if not (flat.cells and family.free)], decision.given - flat
    if _differ(replies, given) or not covers(existence(replies), given) or not _is_seamless(decision, pieces):
        return None
    feasible = decision.feasible - flat
    gaps = [(f.when & feasible, Formula(variable) - values_of(f)[variable]) for f in replies]
    sides = {side: union(when & holds(gap * side, Signs.GT) for when, gap in gaps) for side in (-1, 1)}
    slopes = [(piece.when, piece.slope.value) for piece in pieces if piece.slope]
    if not all(always(slope * side, Signs.LE, when & there) for when, slope in slopes for side, there in sides.items()):
        return None
    if any(not slope and not never(when & sides[-1]) for when, slope in slopes):
        return None
    used = tuple(side for side in sides if not never(sides[side]))
    top = None if replies[1:] else values_of(replies[0])[variable]
    return OneHill(variable, used, all(slope for _, slope in slopes), not pieces[1:], top, flat)


def _where_flat(decision: Decision) -> Region:
    """The knife edge on which every choice is best, if nowhere else a range of them is."""
    spans = [family for family in decision.replies if family.free]
    if not spans or not all(is_knife_edge(family.when) for family in spans):
        return Region.NOWHERE
    edge = simplify(existence(spans) & decision.given, decision.given)
    is_all = covers(union(family.when for family in spans), edge & decision.feasible)
    return edge if is_all and is_knife_edge(edge) else Region.NOWHERE


def has_ties(decision: Decision) -> bool:
    return _differ(decision.replies, decision.given)


def _differ(replies: Sequence[Family[Choice]], given: Region) -> bool:
    """Whether two best replies differ anywhere."""
    pairs = itertools.combinations(replies, 2)
    return any(family.free for family in replies) or not all(
        covers(graph(values_of(first)), graph(values_of(second)) & first.when & second.when & given)
        for first, second in pairs
    )

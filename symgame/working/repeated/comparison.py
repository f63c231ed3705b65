"""What keeping to a strategy is worth, held against a deviation."""

from collections.abc import Sequence

from symgame.algebra import ZERO, Formula, Region, Signs, Undecided, signs_on
from symgame.calculus.functions import calls_in
from symgame.working.claims import Rearrangement, Relation
from symgame.working.rearrange import rearranged


def kept_against(
    kept: Formula, changed: Formula, better: int, given: Region, subjects: Sequence[str]
) -> Rearrangement | None:
    """That keeping to the profile is no worse, solved for a subject. None if a sign cannot be decided."""
    relation = Relation(kept, Signs.GE if better > 0 else Signs.LE, changed)
    letters = () if calls_in([relation.gap]) else relation.gap.letters
    subject = next((letter for name in subjects for letter in letters if letter.name == name), None)
    try:
        return _with_fractions_cleared(rearranged(relation, given, subject))
    except Undecided:
        return None


def _with_fractions_cleared(chain: Rearrangement) -> Rearrangement:
    """With a second line that is the first times its denominator, and a third that shows any factor which then goes."""
    (left, signs, right), *rest = chain.lines
    bottom = left.denominator * (right * left.denominator).denominator
    sign = signs_on(bottom, chain.given)
    if not rest or bottom.is_constant or sign not in (Signs.GT, Signs.LT):
        return chain
    bottom = bottom if sign is Signs.GT else -bottom
    lines = [Relation(left * bottom, signs, right * bottom)]
    if len(lines[0].gap.factored()[1]) > len(rest[0].gap.factored()[1]):
        lines.append(Relation(lines[0].gap, signs, ZERO))
    return Rearrangement(chain.given, tuple(dict.fromkeys([chain.lines[0], *lines, *rest])))

"""A member's formulas as a textbook has them: with the others' total as one term, and q_i for the member's pick."""

from collections.abc import Iterable, Sequence

from symgame.algebra import ZERO, Formula, Signs, Variable, total
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.tidy import added, length
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.model.continuous.group.game import GroupGame
from symgame.render.document import Block
from symgame.working.continuous.claims import always
from symgame.writeup.continuous.group.phrases import member_index
from symgame.writeup.continuous.words.phrases import (
    expression,
)
from symgame.writeup.narration.voice import More, Told, Voice
from symgame.writeup.textbook.formulas import written


def group_of(voice: Voice) -> GroupGame:
    assert isinstance(voice.game, GroupGame)
    return voice.game


def with_others(formula: Formula, voice: Voice) -> n.Expression:
    """With the others' total as one term, (n − 1)q_others, where that is shorter."""
    game = group_of(voice)
    rivals = game.crowds[0].size - 1
    totals = {letter: Formula(letter) / rivals for letter in game.copies}
    terms = {letter.name: n.Product((written(rivals), n.Letter(letter.name))) for letter in totals}
    plain, joint = expression(formula, voice), expression(substitute(formula, totals), voice)
    if game.crowds[1:] or len(typeset(joint)) >= len(typeset(plain)):
        return plain
    found: n.Expression = n.rewritten(joint, lambda part: terms.get(part.name) if isinstance(part, n.Letter) else None)
    return found


def term_by_term(terms: Sequence[Formula], voice: Voice) -> n.Expression:
    def signed(term: Formula) -> n.Expression:
        is_negative = not term.is_polynomial and always(term, Signs.LE, voice.game.domain & voice.case)
        return n.Negative(with_others(-term, voice)) if is_negative else with_others(term, voice)

    if len(terms) < 2:
        return min(signed(total(terms)), with_others(total(terms), voice), key=length)
    return added(sorted(map(signed, terms), key=lambda term: isinstance(term, n.Negative)))


def indexed(told: Iterable[Block | More], voice: Voice) -> Told:
    """As a textbook has it: q_i for the member's pick, and q for that of each of the others."""
    game, names = group_of(voice), {}
    if index := member_index(game):
        [(theirs, own)] = game.copies.items()
        names = {theirs.name: n.Letter(str(own)), str(own): n.Letter(f"{own}_{index}")}
    for part in told:
        yield n.rewritten(part, lambda each: names.get(each.name) if isinstance(each, n.Letter) else None)


def collected(formula: Formula, letters: Iterable[Variable], voice: Voice) -> n.Expression:
    """One that is linear in the picks has a term for each, as in a − c − (n + 1)q."""
    picks = [letter for letter in letters if depends_on(formula, [letter])]
    rates = [derivative(formula, pick) for pick in picks]
    if not picks or not formula.is_polynomial or any(depends_on(rate, picks) for rate in rates):
        return expression(formula, voice)
    given, terms = voice.game.domain & voice.case, []
    for pick, rate in zip(picks, rates):
        is_negative = always(rate, Signs.LT, given)
        size = -rate if is_negative else rate
        term = n.Letter(pick.name) if size == 1 else n.Product((written(size, given), n.Letter(pick.name)))
        terms.append(n.Negative(term) if is_negative else term)
    rest = substitute(formula, dict.fromkeys(picks, ZERO))
    return added([written(rest, given), *terms] if rest else terms)

"""The words for the working of a stationary equilibrium: letters for the values, and their equations."""

from collections.abc import Iterator, Sequence
from operator import eq

from symgame.algebra import ZERO, Formula, Kind, Region, Signs, Variable, implies, parameter, simplify, where
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.subject import current_subjects, solving_for
from symgame.algebra.writing.tidy import added
from symgame.calculus.functions import calls_in, depends_on, substitute
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Emphasis,
    Grid,
    Inline,
    Math,
    Matrix,
    Paragraph,
    Strong,
    equivalences,
    joined,
    listed,
)
from symgame.solve.repeated.endless import Endless, line_of
from symgame.solve.repeated.stationary import FIRST_LETTER, stages_of
from symgame.working.claims import Expectation, Rearrangement, Relation
from symgame.working.repeated.round_tables import Letters, RoundTable
from symgame.working.repeated.value_equations import Derived, Deviation, Indifference, Substitution, mirrors
from symgame.writeup.repeated.endless import state_name
from symgame.writeup.repeated.line_words import LineWords, plain_words
from symgame.writeup.repeated.sums import plus, scaled


def _region(region: Region, game: RepeatedGame) -> Math:
    """Solved for the letters of the values, if it has any."""
    values = tuple(dict.fromkeys(letter.name for each in region.polynomials for letter in _values_in(each)))
    with solving_for((*values, *current_subjects())):
        shown = simplify(region & game.domain, game.domain) if values else region
        return Math(plain_words(game).statement(shown, game.domain))


def letters_paragraph(letters: Letters, game: RepeatedGame) -> Paragraph:
    count = 1 if game.zero_sum else None
    meanings = (
        (listed(map(plain_words(game).inline, own[:count])), f" with {game.label(state)}" if game.state_names else "")
        for state, own in letters.items()
    )
    whose = game.players[0] if game.zero_sum else listed(game.players)
    return Paragraph(
        (
            "We look for stationary equilibria, in which play ",
            "depends only on the state" if game.state_names else "is the same in every round",
            ". Write the discounted payoffs that ",
            (
                whose,
                " can expect from the start of a round as ",
                joined(meanings, "; as " if len(letters) > 2 else ", and as "),
            ),
            ". By the one-shot deviation principle, such play is subgame perfect if and only if it is an equilibrium "
            "of the stage game once the discounted value of the next round is added.",
        )
    )


def _values_in(amount: Formula) -> list[Variable]:
    return [letter for letter in amount.letters if letter.kind is not Kind.FREE and letter.position >= FIRST_LETTER]


def _now_and_later(amount: Formula, game: RepeatedGame, filled: Formula | None = None) -> n.Expression:
    """What the round pays, and then the part with the letters for the values; or that part's worth in `filled`."""
    now = substitute(amount, dict.fromkeys(_values_in(amount), ZERO))
    later = (amount if filled is None else filled) - now
    terms = (later, now) if now.leading_sign < 0 else (now, later)
    return added([plus(*map(plain_words(game).expression, terms))])


def round_matrix(table: RoundTable, game: RepeatedGame) -> Matrix:
    """For two players who both move."""
    rows, columns = table.actions.values()
    shown = slice(1 if game.zero_sum else 2)
    cells = tuple(
        tuple(tuple(Math(_now_and_later(x, game)) for x in table.payoffs[row, column][shown]) for column in columns)
        for row in rows
    )
    return Matrix(game.players[0], game.players[1], rows, columns, cells)


def value_blocks(found: Sequence[Derived], answer: Endless, letters: Letters) -> Iterator[Block]:
    """What follows from an earlier equilibrium's working is only named."""
    for i, each in enumerate(found):
        name = (Strong(f"Equilibrium {each.number + 1}."), " ") if answer.families[1:] else ""
        if any(_is_another_root(earlier, each) for earlier in found[:i]):
            continue
        if same := next((earlier for earlier in found[:i] if mirrors(earlier, each, answer, letters)), None):
            yield Paragraph((name, f"This is equilibrium {same.number + 1} with the roles exchanged."))
        else:
            yield from _supposed(name, each, answer.game)
            yield from _solved(each, answer.game)
            yield from _checked(each, answer)
        if others := [str(later.number + 1) for later in found[i + 1 :] if _is_another_root(each, later)]:
            lead = "Other solutions give equilibria " if others[1:] else "Another solution gives equilibrium "
            yield Paragraph((lead, listed(others), " of the list below."))


def _is_another_root(one: Derived, other: Derived) -> bool:
    plays = ([(family.play, family.payoffs) for family in each.rounds.values()] for each in (one, other))
    return eq(*plays) and not all(equation.right.is_polynomial for equation in one.step.equations)


def _supposed(name: Inline, derived: Derived, game: RepeatedGame) -> Iterator[Block]:
    """The play of each state, with the conditions on the values that no table of deviations will give."""
    parts: list[Inline] = []
    for state, family in derived.rounds.items():
        words, is_free = LineWords(game, line_of(family, state, game)), family.when == Region.EVERYWHERE
        lead = f"With {state_name(state, game)}, suppose that " if game.state_names else "Suppose that "
        if mixing := derived.indifferences.get(state):
            yield from _mixing((name, joined([*parts, lead], " ")), mixing, game)
            name, parts = "", [] if is_free else [("These are probabilities if ", _region(family.when, game), ".")]
        elif words.line.play:
            parts.append((lead, words.plays(), "."))
            if state not in derived.deviations:
                case = " from that" if is_free else (" if ", _region(family.when, game))
                parts.append(("Nobody gains by deviating", case, "."))
    if derived.indifferences:
        parts.append("A player who mixes gets what either action pays.")
    if derived.step.values == derived.step.equations:
        parts.append(("Then ", listed(map(plain_words(game).relation, derived.step.values)), "."))
    else:
        parts.append(f"{game.players[0]}'s values must satisfy" if derived.alike else "The values must satisfy")
    yield Paragraph((name, joined(parts, " ")))


def _expectation(side: Expectation, game: RepeatedGame) -> Math:
    written = plain_words(game).expression
    return Math(plus(*(scaled(_now_and_later(x.payoff, game), written(x.chances[0])) for x in side.terms)))


def _mixing(lead: Inline, steps: Sequence[Indifference], game: RepeatedGame) -> Iterator[Block]:
    words, (first, second) = plain_words(game), steps
    chances = (
        (game.players[1 - x.player], " plays ", Emphasis(x.action), " with probability ", Math(n.Letter(x.letter.name)))
        for x in (second, first)
    )
    payoffs = ([term.payoff for side in step.sides for term in side.terms] for step in steps)
    are_alike = not game.zero_sum and eq(*([_whoever(x) for x in own] for own in payoffs))
    for step in steps:
        solved = words.relation(Relation(Formula(step.letter), Signs.EQ, step.chance))
        indifferent = f"{game.players[step.player]} is indifferent if"
        if step is second and are_alike:
            yield Paragraph((f"In the same way, {indifferent} ", solved, "."))
        else:
            yield Paragraph((lead, listed(chances), ". ", indifferent) if step is first else indifferent)
            yield equivalences([joined((_expectation(side, game) for side in step.sides), " = "), solved])


def _whoever(amount: Formula) -> Formula:
    """With one letter for the values of all the players in a state."""
    stems = {x: parameter(x.name[0], FIRST_LETTER + ord(x.name[0])) for x in _values_in(amount)}
    return substitute(amount, {letter: Formula(stem) for letter, stem in stems.items()})


def _solved(derived: Derived, game: RepeatedGame) -> Iterator[Block]:
    """The equations for the values, and their solution."""
    step, words = derived.step, plain_words(game)
    if step.values == step.equations:
        return
    letters = {value.left.variables[0] for value in step.values}
    are_apart = all(
        not (_values_in(right.denominator) or calls_in([right]) or depends_on(right, letters - {*left.letters}))
        and right.degree(*left.letters) <= 1
        for left, _, right in step.equations
    )
    both = f"{game.players[-1]}'s equations are the same. " if derived.alike else ""
    if are_apart:
        chains = (
            [words.relation(value)]
            if value == equation
            else [_equation(equation, derived, game), words.relation(value)]
            for equation, value in zip(step.equations, step.values)
        )
        yield Algebra(tuple(AlgebraLine(joined(chain, "  ⇔  ")) for chain in chains))
        yield from [Paragraph(f"{game.players[-1]}'s values are the same.")] if both else ()
        return
    yield Algebra(tuple(AlgebraLine(_equation(each, derived, game)) for each in step.equations))
    if step.polynomial:
        yield from _polynomial(*step.polynomial, derived, game)
    elif lines := _elimination_lines(step.working, game):
        yield Paragraph("We solve for one value at a time:" if step.equations[1:] else "That is,")
        yield Algebra(tuple(lines))
    copies = {first: Formula(second) for second, first in derived.alike.items()}
    sides = ([value.left, *([copies[value.left]] if copies else []), value.right] for value in step.values)
    yield Paragraph(f"{both}{'So' if step.working and not step.polynomial else 'One solution is'}")
    yield Algebra(tuple(AlgebraLine(joined(map(words.inline, each), " = ")) for each in sides))


def _equation(equation: Relation, derived: Derived, game: RepeatedGame) -> Inline:
    """A mixer's value is written as the payoff of the plainer action, with the other's probability as a letter."""
    words, (left, _, right) = plain_words(game), equation
    is_linear = not _values_in(right.denominator) and not calls_in([right])
    sides = [Math(_now_and_later(right, game)) if is_linear else words.inline(right)]
    for state, steps in derived.indifferences.items():
        if step := next((x for x in steps if derived.rounds[state].payoffs[x.player] == right), None):
            mixed = _expectation(min(step.sides, key=lambda side: side.value.size), game)
            sides = [mixed, *sides] if is_linear else [mixed]
    return joined(dict.fromkeys([words.inline(left), *sides]), " = ")


def _polynomial(letter: Variable, polynomial: Formula, derived: Derived, game: RepeatedGame) -> Iterator[Block]:
    """By powers of the value."""
    written, (constant, *parts) = plain_words(game).expression, polynomial.coefficients(letter)
    what = ["the probabilities"] if derived.indifferences else []
    what += ["the other values"] if any(isinstance(each, Substitution) for each in derived.step.working) else []
    yield Paragraph((("We put in ", listed(what), ", and") if what else "We", " clear the fractions:"))
    sign = -1 if implies(game.domain, where(parts[-1], Signs.LE)) else 1
    terms = [scaled(written(sign * part), written(Formula(letter) ** power)) for power, part in enumerate(parts, 1)]
    yield Algebra((AlgebraLine(Math(n.relation(added([plus(*terms[::-1])]), "=", written(-sign * constant)))),))


def _checked(derived: Derived, answer: Endless) -> Iterator[Block]:
    """The probabilities and the deviations, once the values are known."""
    game, family = answer.game, answer.families[derived.number]
    words = LineWords(game, line_of(answer.at(family, 0), stages_of(game)[0].state, game))
    parts: list[Inline] = []
    for state, steps in derived.indifferences.items():
        (p, x), (q, y) = ((Math(n.Letter(step.letter.name)), words.inline(step.solved)) for step in reversed(steps))
        lead = f"With {state_name(state, game)}, that gives " if game.state_names else "That gives "
        parts.append((lead, (p, " = ", q, " = ", x) if x == y else (p, " = ", x, " and ", q, " = ", y), "."))
    case = "" if family.when == Region.EVERYWHERE else (" for ", _region(family.when, game))
    if deviations := [each for own in derived.deviations.values() for each in own]:
        yield Paragraph(joined([*parts, "We check the deviations with these values."], " "), "below")
        yield _deviation_grid(deviations, game)
        yield Paragraph(("So this play is an equilibrium", case, "."))
    else:
        yield Paragraph(joined([*parts, ("With these values the conditions hold", case, ".")], " "))


def _deviation_grid(deviations: Sequence[Deviation], game: RepeatedGame) -> Grid:
    rows = []
    for state, players, action, (kept, signs, changed), filled, when in deviations:
        change = (listed((game.players[player] for player in players), "or"), " plays ", Emphasis(action))
        compared = (
            Math(n.relation(_now_and_later(kept, game, left), SIGNS[signs], _now_and_later(changed, game, right)))
            for left, right in ((kept, changed), (filled.left, filled.right))
        )
        verdict = "always" if when == Region.EVERYWHERE else ("if ", _region(when, game))
        rows.append((state_name(state, game), change, *compared, verdict))
    first = 0 if len({each.state for each in deviations}) > 1 else 1
    heads = ("state", "deviation", "unprofitable if", "that is", "which holds")
    return Grid(heads[first:], tuple(row[first:] for row in rows))


def _elimination_lines(working: Sequence[Substitution | Rearrangement], game: RepeatedGame) -> list[AlgebraLine]:
    written, lines = plain_words(game).relation, list[AlgebraLine]()
    for before, each in zip([None, *working], working):
        if isinstance(each, Substitution):
            lines.append(AlgebraLine(written(each.result), reason=("putting in ", Math(n.Letter(each.letter.name)))))
        else:
            is_continued = isinstance(before, Substitution) and before.result == each.lines[0]
            lines += equivalences(map(written, each.lines)).lines[1 if is_continued else 0 :]
    return lines

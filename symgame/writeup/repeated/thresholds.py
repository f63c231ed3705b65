"""The last step of an exercise, once the condition for an equilibrium is known: the question, and its answer."""

from collections.abc import Sequence
from typing import NamedTuple

from symgame.algebra import Formula, Kind, Region, Signs, Variable, simplify, where
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.subject import solving_for
from symgame.calculus.functions import calls_in
from symgame.calculus.signs import never
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Inline, Math, Paragraph, joined, listed
from symgame.working.repeated import thresholds as working
from symgame.working.repeated.thresholds import Length, Shortest
from symgame.writeup.mathematics import math
from symgame.writeup.repeated.line_words import plain_words

EXTREME = {Signs.GE: "smallest", Signs.LE: "largest"}
MOST_TRENDS = 4  # letters
LONGEST_POWER = 12  # characters of a value that is shown


class Sequel(NamedTuple):
    """Each is a list of sentences."""

    questions: tuple[Inline, ...] = ()
    answers: tuple[Inline, ...] = ()

    @property
    def asked(self) -> Inline:
        """To follow another question."""
        return tuple((" ", each) for each in self.questions)

    @property
    def blocks(self) -> list[Paragraph]:
        return [Paragraph(joined(self.answers, " "))] if self.answers else []

    def then(self, other: "Sequel") -> "Sequel":
        return Sequel(self.questions + other.questions, self.answers + other.answers)


def sequel(when: Region, given: Region, game: RepeatedGame, subjects: Sequence[str]) -> Sequel:
    """It is about the letter for which the condition is solved, or else about its only letter."""
    if length := working.length_in(when, given):
        found = working.shortest(when, given)
        return _by_trial(found, game) if found else _by_logarithms(length, when, given, game)
    letters = [letter for letter in game.parameters if letter in when.variables]
    named = [letter for name in subjects for letter in letters if letter.name == name]
    if not (named or len(letters) == 1) or calls_in(when.polynomials):
        return Sequel()
    letter = (named or letters)[0]
    some = None if letter.kind is Kind.WHOLE or not letters[1:] else working.attainable(when, given, letter)
    if Formula(letter) in game.discounts:
        exists = _existence(letter, some, given, game) if len({*game.discounts}) == 1 else Sequel()
        return exists.then(_trends(letter, when, given & some if some and some.variables else given, game))
    exists = _existence(letter, some, given, game)
    return exists.then(_extremes(letter, when, given, game, " is then " if exists.answers else " is "))


def best_within_reach(pick: Variable, goal: Formula, when: Region, impatient: Region, game: RepeatedGame) -> Sequel:
    """For a range of agreements, where the ideal one fails."""
    question = ("Which other values of ", _name(pick), " can be sustained")
    if not (best := working.best_end(goal * game.better, when, impatient, pick)):
        return Sequel(((question, "?"),))
    (side, value), words = best, plain_words(game)
    fails = words.statement(simplify(impatient, game.domain), game.domain)
    case = "So" if fails == n.ALWAYS else ("So for ", Math(fails))
    answer = (case, " the best of these agreements has the ", EXTREME[side], " ", _name(pick))
    asked = (question, ", and which of them is best if the first agreement fails?")
    return Sequel((asked,), ((answer, ", namely ", words.inline(value), "."),))


def _name(letter: Variable) -> Math:
    return Math(n.Letter(letter.name))


def _equation(letter: Variable, value: Formula | int, game: RepeatedGame) -> Math:
    return Math(n.relation(n.Letter(letter.name), "=", plain_words(game).expression(Formula(0) + value)))


def _by_trial(found: Shortest, game: RepeatedGame) -> Sequel:
    (letter, power), words = found.length, plain_words(game)
    name, base = _name(letter), power.call[1]

    def trial(k: int, verb: str) -> Inline:
        value = base**k
        shown = ("" if str(value)[LONGEST_POWER:] else (", where it is ", words.inline(value)),)
        return (f"{verb} for ", _equation(letter, k, game), shown)

    falls = ("The power ", words.inline(Formula(power)), " falls as ", name, " grows.")
    trials = [trial(found.value - 1, "too large")] if found.can_be_less else []
    tried = (" It is ", joined([*trials, trial(found.value, "small enough")], ", and "), ".")
    bound = Math(n.relation(n.Letter(letter.name), "≥", n.Number(found.value)))
    answer = (falls, tried, " So the condition is ", bound, ", and the smallest such ", name, f" is {found.value}.")
    return Sequel((("Find the smallest such ", name, "."),), (answer,))


def _by_logarithms(length: Length, when: Region, given: Region, game: RepeatedGame) -> Sequel:
    (letter, power), words = length, plain_words(game)
    found = working.bounds(when, given, power)
    if [side for _, side in found] != [Signs.LE] or not working.is_unbounded(letter, game.domain):
        return Sequel()
    rest = Region((tuple(each for each in when.cells[0] if power not in each.polynomial.variables),))
    some, name = simplify(rest & where(found[0][0], Signs.GT) & game.domain, game.domain), _name(letter)
    logs = (n.Call("log", (words.expression(x),)) for x in (found[0][0], power.call[1]))
    bound = Math(n.relation(n.Letter(letter.name), "≥", n.Quotient(*logs)))
    falls = ("The power ", words.inline(Formula(power)), " falls towards 0 as ", name, " grows, so ")
    case = "" if some == Region.EVERYWHERE else (" if and only if ", math(some, game.domain))
    least = ("Taking logarithms, we then need the smallest ", name, " with ", bound, ".")
    asked = ("When does some " if case else "Does some ", name, " work, and which is the smallest?")
    return Sequel((asked,), ((falls, "a large enough ", name, " works", case, "."), least))


def _extremes(letter: Variable, when: Region, given: Region, game: RepeatedGame, verb: str) -> Sequel:
    name, words = _name(letter), plain_words(game)
    found: dict[Signs, Inline] = {side: words.inline(x) for side, x in working.extremes(when, given, letter).items()}
    if letter.kind is Kind.WHOLE and when.variables[1:] and working.is_unbounded(letter, given):
        bounds = working.bounds(when, given, letter)
        if [side for _, side in bounds] == [Signs.LE]:
            found = {Signs.LE: (words.inline(bounds[0][0]), " rounded down, if there is any")}
    if not (sides := [side for side in EXTREME if side in found]):
        return Sequel()
    other = (", and the largest is ", found[Signs.LE]) if sides[1:] else ""
    asked = (f"Find the {' and the '.join(EXTREME[side] for side in sides)} such ", name, ".")
    return Sequel((asked,), ((f"The {EXTREME[sides[0]]} such ", name, verb, found[sides[0]], other, "."),))


def _existence(letter: Variable, some: Region | None, given: Region, game: RepeatedGame) -> Sequel:
    if some is None or len(some.cells) != 1 or not some.variables:
        return Sequel()
    with solving_for((game.subject,)):
        needed = Math(plain_words(game).statement(some, given))
    answer = ("Some ", _name(letter), " meets this if and only if ", needed, ".")
    return Sequel((("Under what condition does some ", _name(letter), " work?"),), (answer,))


def _trends(discount: Variable, when: Region, given: Region, game: RepeatedGame) -> Sequel:
    """How the least discount factor depends on the other letters."""
    found, name = working.bounds(when, given, discount), _name(discount)
    others = [letter for letter in game.parameters if any(letter in value.variables for value, _ in found)]
    if not others or others[MOST_TRENDS:] or any(side is not Signs.GE for _, side in found):
        return Sequel()
    if found[1:]:
        if when.variables[2:] or not (best := working.easiest(when, given, discount, others[0])):
            return Sequel()
        at = (_equation(others[0], best[1], game), ", where the two bounds meet. There ")
        least = Math(n.relation(n.Letter(discount.name), "≥", plain_words(game).expression(best[0])))
        asked: Inline = ("Which ", _name(others[0]), " needs the least patience?")
        return Sequel((asked,), (("The least patience is needed at ", at, least, " is enough."),))
    threshold = found[0][0]
    sides = {letter: working.direction(threshold, letter, given) for letter in others}
    if given.cells[1:] or not all(sides.values()):
        return Sequel()
    moves = [
        (verb, listed(_name(letter) for letter in letters))
        for side, verb in ((1, "increasing in "), (-1, "decreasing in "))
        if (letters := [letter for letter in others if sides[letter] == side])
    ]
    meaning: Inline = ". The higher it is, the more patient the players must be."
    if not others[1:]:
        limit = ", and tends to 1" if working.tends_to_one(threshold, others[0], given) else ""
        more = "more" if sides[others[0]] > 0 else "less"
        meaning = (limit, ". So the larger ", _name(others[0]), f" is, the {more} patience is needed.")
    asked = ("How does the threshold for ", name, " change with ", listed(map(_name, others)), "?")
    subject: Inline = ("The threshold for ", name, " is ")
    if not never(threshold.denominator, Signs.EQ, game.domain):  # then the condition is not solved for the discount
        subject = (subject, "then ", plain_words(game).inline(threshold), ". It is ")
    return Sequel((asked,), ((subject, joined(moves, ", and "), meaning),))

"""Makes the syntax tree's nodes as the parser completes rules, and refuses what could be read two ways.

Each method is named after a rule of `grammar/game.lark`, and gets the values of that rule's parts.
"""

from typing import Any, TypeAlias

from lark import Token

from symgame.diagnostics import Place
from symgame.syntax import limits, tree
from symgame.syntax.lines import plain_name
from symgame.syntax.numbers import read_number
from symgame.syntax.tree import Expression, Statement, Word

Parts: TypeAlias = list[Any]

_UNPLACED = Place(0, 0)  # the parser gives a statement its place once the line is read
_COMPARISONS = {"=": "==", "≤": "<=", "≥": ">=", "≠": "!="}


class TwoReadingsError(Exception):
    """`left` is followed by `right` with no sign between them, and it is not plain what is meant."""

    def __init__(self, left: Expression, right: Expression) -> None:
        self.left, self.right = left, right


def place_of(part: Token | Expression) -> Place:
    return part.place if isinstance(part, Expression) else Place(part.line or 0, part.column or 0, len(part))


def across(first: Token | Expression, last: Token | Expression) -> Place:
    start, end = place_of(first), place_of(last)
    return Place(start.line, start.column, end.column + end.width - start.column)


def _word(token: Token) -> Word:
    text = token[1:-1].replace('""', '"') if token.type == "STRING" else str(token)
    return Word(place_of(token), " ".join(text.split()), token.type == "STRING")


def _name(token: Token) -> Word:
    return Word(place_of(token), plain_name(str(token)))


def _extended(chain: Any, sign: str, operand: Expression) -> Any:
    chain.place = across(chain, operand)
    chain.operands.append(operand)
    chain.signs.append(sign)
    return chain


def last_factor(expression: Expression) -> Expression:
    while isinstance(expression, tree.Product | tree.Sum):
        expression = expression.operands[-1]
    return expression


def _joined(word: str, left: Expression, right: Expression) -> Expression:
    if not (isinstance(left, tree.Logic) and left.word == word):
        left = tree.Logic(left.place, [left], word)
    left.place = across(left, right)
    left.operands.append(right)
    return left


def _components(payoffs: Expression, depth: int = 0) -> list[Expression]:
    """Each player's part of `(3, 1)`, or of `(3, 1) if x > y else (0, 0)`."""
    if isinstance(payoffs, tree.Brackets) and len(payoffs.operands) > 1:
        return payoffs.operands
    if isinstance(payoffs, tree.Conditional) and depth < limits.NESTING:
        chosen, condition, other = payoffs.operands
        firsts, seconds = _components(chosen, depth + 1), _components(other, depth + 1)
        if len(firsts) == len(seconds) > 1:
            return [tree.Conditional(payoffs.place, [a, condition, b]) for a, b in zip(firsts, seconds)]
    return [payoffs]


def _parameters(items: Parts, whole: bool) -> Statement:
    return tree.Parameters(_UNPLACED, [item for item, _ in items], [meaning for _, meaning in items], whole)


class Builder:
    def same(self, parts: Parts) -> Any:
        return parts[0]

    def nothing(self, parts: Parts) -> None:
        return None

    def first(self, parts: Parts) -> Parts:
        return list(parts)

    inline = first

    def more(self, parts: Parts) -> Any:
        parts[0].append(parts[1])
        return parts[0]

    def word(self, parts: Parts) -> Word:
        return _word(parts[0])

    def each(self, parts: Parts) -> Word:
        return tree.Each(place_of(parts[0]), _word(parts[0]).text)

    # Declarations

    def title(self, parts: Parts) -> Statement:
        return tree.Title(_UNPLACED, _word(parts[0]).text)

    def author(self, parts: Parts) -> Statement:
        return tree.Author(_UNPLACED, _word(parts[0]).text)

    def date(self, parts: Parts) -> Statement:
        return tree.Date(_UNPLACED, _word(parts[0]).text)

    def story(self, parts: Parts) -> Statement:
        return tree.Story(_UNPLACED, place_of(parts[0]))

    def letters(self, parts: Parts) -> Statement:
        return tree.Letters(_UNPLACED, [_name(token) for token in parts[0]])

    def parameter(self, parts: Parts) -> tuple[Expression, Place | None]:
        return parts[0], place_of(parts[1]) if parts[1:] else None

    def roster(self, parts: Parts) -> Statement:
        return tree.Roster(_UNPLACED, parts[0])

    def real_parameters(self, parts: Parts) -> Statement:
        return _parameters(parts[0], whole=False)

    def whole_parameters(self, parts: Parts) -> Statement:
        return _parameters(parts[0], whole=True)

    def assume(self, parts: Parts) -> Statement:
        return tree.Assume(_UNPLACED, parts[0])

    def given(self, parts: Parts) -> Statement:
        return tree.Given(_UNPLACED, parts[0])

    def setting(self, parts: Parts) -> tree.Setting:
        return tree.Setting(_name(parts[0]), parts[1])

    def zero_sum(self, parts: Parts) -> Statement:
        return tree.ConstantSum(_UNPLACED)

    def constant_sum(self, parts: Parts) -> Statement:
        return tree.ConstantSum(_UNPLACED, parts[0])

    def costs(self, parts: Parts) -> Statement:
        return tree.Costs(_UNPLACED)

    # Statements

    def move(self, parts: Parts) -> Statement:
        return tree.Move(_UNPLACED, [], *parts)

    def branch(self, parts: Parts) -> Statement:
        label, odds, body = parts
        return tree.Branch(_UNPLACED, body, label, odds)

    def pick(self, parts: Parts) -> Statement:
        mover, name, at, options, audience = parts
        return tree.Pick(_UNPLACED, mover, at, audience, _name(name), options)

    def option(self, parts: Parts) -> tree.Alternative:
        return tree.Alternative(*parts)

    def secretly(self, parts: Parts) -> tree.Audience:
        return tree.Audience([])

    def publicly(self, parts: Parts) -> tree.Audience:
        return tree.Audience(None)

    def seen_by(self, parts: Parts) -> tree.Audience:
        return tree.Audience(parts[0])

    def table(self, parts: Parts) -> Statement:
        return tree.Table(_UNPLACED, (parts[0], parts[1]))

    def simultaneously(self, parts: Parts) -> Statement:
        return tree.Simultaneously(_UNPLACED, parts[0])

    def if_arm(self, parts: Parts) -> Statement:
        return tree.Arm(_UNPLACED, parts[1], "if", parts[0])

    def elif_arm(self, parts: Parts) -> Statement:
        return tree.Arm(_UNPLACED, parts[1], "elif", parts[0])

    def else_arm(self, parts: Parts) -> Statement:
        return tree.Arm(_UNPLACED, parts[0], "else", None)

    def loop(self, parts: Parts) -> Statement:
        name, options, body = parts
        return tree.Loop(_UNPLACED, body, _name(name), options)

    def rounds(self, parts: Parts) -> Statement:
        count, discounts, lag, body = parts
        return tree.Rounds(_UNPLACED, body, count, discounts or [], lag)

    def payoffs(self, parts: Parts) -> Statement:
        (values,) = parts
        place = across(values[0], values[-1])
        return tree.Payoff(place, _components(values[0]) if len(values) == 1 else values)

    def gain(self, parts: Parts) -> Statement:
        return tree.Gain(_UNPLACED, parts[0].values)

    def payoff(self, parts: Parts) -> Statement:
        return tree.Payoff(parts[0].place, parts[0].values, bare=False)

    def deck(self, parts: Parts) -> Statement:
        return tree.Deck(_UNPLACED, parts[0])

    def suit(self, parts: Parts) -> tuple[Expression, Expression]:
        return parts[0], parts[1]

    def deal(self, parts: Parts) -> Statement:
        return tree.Deal(_UNPLACED, _name(parts[0]), parts[1] if parts[1:] else [])

    def show(self, parts: Parts) -> Statement:
        return tree.Show(_UNPLACED, *parts)

    def swap(self, parts: Parts) -> Statement:
        return tree.Swap(_UNPLACED, (_name(parts[0]), _name(parts[1])))

    def let(self, parts: Parts) -> Statement:
        return tree.Let(_UNPLACED, _name(parts[0]), parts[-1])

    def function(self, parts: Parts) -> Statement:
        return tree.Function(_UNPLACED, _name(parts[0]), [_name(token) for token in parts[2]], parts[-1])

    def report(self, parts: Parts) -> Statement:
        return tree.Report(_UNPLACED, _name(parts[0]), parts[-1])

    def skip(self, parts: Parts) -> Statement:
        return tree.Pass(_UNPLACED)

    # Strategies

    def strategy(self, parts: Parts) -> Statement:
        return tree.Strategy(_UNPLACED, [], parts[0], parts[1] if parts[1:] else [])

    def phase(self, parts: Parts) -> Statement:
        return tree.Phase(_UNPLACED, parts[-1], *parts[:-1])

    def play(self, parts: Parts) -> Statement:
        return tree.Play(_UNPLACED, parts[0])

    def action(self, parts: Parts) -> tuple[Word | None, Expression]:
        return _name(parts[0]) if parts[1:] else None, parts[-1]

    def next(self, parts: Parts) -> Statement:
        return tree.Next(_UNPLACED, parts[0])

    # Conditions

    def either(self, parts: Parts) -> Expression:
        return _joined("or", *parts)

    def both(self, parts: Parts) -> Expression:
        return _joined("and", *parts)

    def opposite(self, parts: Parts) -> Expression:
        return tree.Logic(across(*parts), [parts[1]], "not")

    def compare(self, parts: Parts) -> Any:
        left, sign, right = parts
        chain = left if isinstance(left, tree.Comparison) else tree.Comparison(left.place, [left], [])
        return _extended(chain, _COMPARISONS.get(sign, str(sign)), right)

    def member(self, parts: Parts) -> Any:
        value, collection = parts
        collection.place = across(value, collection)
        collection.operands.insert(0, value)
        return collection

    def non_member(self, parts: Parts) -> Expression:
        member = self.member([parts[0], parts[2]])
        return tree.Logic(member.place, [member], "not")

    def choices(self, parts: Parts) -> Expression:
        return tree.Member(across(parts[0], parts[2]), parts[1])

    def interval(self, parts: Parts) -> Expression:
        left, low, high, right = parts
        signs = ["<" if bracket in "()" else "<=" for bracket in (left, right)]
        return tree.Interval(across(left, right), [low, high], signs)

    def bounds(self, parts: Parts) -> list[tree.Alternative]:
        left, ends, right = parts
        return [tree.Alternative(tree.Bounds(across(left, right), ends, (left == "[", right == "]")), None)]

    def with_cdf(self, parts: Parts) -> list[tree.Alternative]:
        interval, cdf = parts[0][0].values if isinstance(parts[0], list) else parts[0], parts[1]
        return [tree.Alternative(tree.Distribution(across(interval, cdf), [interval, cdf], ""), None)]

    def named_distribution(self, parts: Parts) -> list[tree.Alternative]:
        bracket = self.bounds(parts[1:])[0].values
        return [tree.Alternative(tree.Distribution(across(parts[0], parts[3]), [bracket], str(parts[0])), None)]

    def whole_interval(self, parts: Parts) -> Expression:
        return tree.Interval(across(*parts), [self.number(parts), parts[1]], ["..", ".."])

    # Formulas

    def conditional(self, parts: Parts) -> Expression:
        return tree.Conditional(across(parts[0], parts[2]), list(parts))

    def span(self, parts: Parts) -> Expression:
        return tree.Span(across(parts[0], parts[-1]), list(parts))

    def add(self, parts: Parts) -> Any:
        left, sign, right = parts
        return _extended(left if isinstance(left, tree.Sum) else tree.Sum(left.place, [left], ["+"]), str(sign), right)

    def sign(self, parts: Parts) -> Expression:
        return tree.Sum(across(*parts), [parts[1]], [str(parts[0])])

    def multiply(self, parts: Parts) -> Any:
        left, sign, right = parts
        if sign == "/" and isinstance(right, tree.Percentage) and type(last_factor(left)) is tree.Number:
            raise TwoReadingsError(left, right)
        chain = left if isinstance(left, tree.Product) else tree.Product(left.place, [left], ["*"])
        return _extended(chain, str(sign), right)

    def juxtapose(self, parts: Parts) -> Any:
        left, right = parts
        last = last_factor(left)
        after_division = isinstance(left, tree.Product) and left.signs[-1] == "/"
        after_exponent = (
            isinstance(last, tree.Power) and not last.raised and not isinstance(last.operands[1], tree.Brackets)
        )
        base = right.operands[0] if isinstance(right, tree.Power) else right
        if after_division or after_exponent or isinstance(base, tree.Number) or isinstance(last, tree.Percentage):
            raise TwoReadingsError(left, right)
        return self.multiply([left, "*", right])

    def power(self, parts: Parts) -> Expression:
        return tree.Power(across(parts[0], parts[2]), [parts[0], parts[2]])

    def superscript(self, parts: Parts) -> Expression:
        base, digits = parts
        exponent = read_number(digits.removeprefix("⁻"), place_of(digits))
        written = tree.Number(place_of(digits), [], -exponent if digits.startswith("⁻") else exponent)
        return tree.Power(across(base, digits), [base, written], raised=True)

    def number(self, parts: Parts) -> Expression:
        return tree.Number(place := place_of(parts[0]), [], read_number(str(parts[0]), place))

    def percentage(self, parts: Parts) -> Expression:
        return tree.Percentage(across(*parts), [], read_number(str(parts[0]), place_of(parts[0])) / 100)

    def phrase(self, parts: Parts) -> Expression:
        return tree.Phrase(place_of(parts[0]), [], _word(parts[0]).text)

    def name(self, parts: Parts) -> Expression:
        return tree.Name(place_of(parts[0]), [], plain_name(str(parts[0])))

    def text(self, parts: Parts) -> Expression:
        return tree.Text(place_of(parts[0]), [], _word(parts[0]).text)

    def call(self, parts: Parts) -> Expression:
        return tree.Call(across(parts[0], parts[3]), parts[2], plain_name(str(parts[0])))

    def brackets(self, parts: Parts) -> Expression:
        return tree.Brackets(across(parts[0], parts[2]), parts[1])

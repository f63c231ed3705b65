"""The syntax tree of a .game file. Every node knows where it stands.

The classes go without `==` and `repr`, since making those for so many would slow the start of every command.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from symgame.algebra import Formula
from symgame.diagnostics import Place

# Formulas and conditions


@dataclass(slots=True, eq=False, repr=False)
class Expression:
    place: Place
    operands: list[Expression]


@dataclass(slots=True, eq=False, repr=False)
class Number(Expression):
    value: Formula


class Percentage(Number):
    pass


@dataclass(slots=True, eq=False, repr=False)
class Name(Expression):
    name: str


@dataclass(slots=True, eq=False, repr=False)
class Text(Expression):
    """A label that cannot be taken for a formula."""

    text: str


class Phrase(Text):
    """Several words with no quotes round them."""


@dataclass(slots=True, eq=False, repr=False)
class Sum(Expression):
    signs: list[str]  # one for each operand; a negation is a sum of one


@dataclass(slots=True, eq=False, repr=False)
class Product(Expression):
    signs: list[str]  # "*" or "/" for each operand


@dataclass(slots=True, eq=False, repr=False)
class Power(Expression):
    raised: bool = False  # written as a superscript


@dataclass(slots=True, eq=False, repr=False)
class Call(Expression):
    function: str
    reads: tuple[str, ...] = ()  # the names that a function of the file uses, beside its arguments


class Conditional(Expression):
    """The first operand if the second holds, and else the third."""


class Brackets(Expression):
    """With several operands, these are payoffs."""


@dataclass(slots=True, eq=False, repr=False)
class Comparison(Expression):
    signs: list[str]  # one between each two operands


class Member(Expression):
    """The first operand equals one of the others."""


@dataclass(slots=True, eq=False, repr=False)
class Interval(Expression):
    """The first operand lies between the other two."""

    signs: list[str]


@dataclass(slots=True, eq=False, repr=False)
class Logic(Expression):
    word: str  # and, or, not


class Span(Expression):
    """`low..high`, perhaps with a step."""


@dataclass(slots=True, eq=False, repr=False)
class Bounds(Expression):
    """An interval to pick a number from."""

    closed: tuple[bool, bool]


@dataclass(slots=True, eq=False, repr=False)
class Distribution(Expression):
    """The operands are an interval and its cdf, or the bracket after a name such as `uniform`."""

    name: str


def parts(expressions: Iterable[Expression]) -> Iterator[Expression]:
    """The expressions and all that is inside them, from left to right."""
    stack = list(expressions)[::-1]
    while stack:
        yield (part := stack.pop())
        stack += part.operands[::-1]


def names_in(expressions: Iterable[Expression]) -> list[str]:
    names: list[str] = []
    for part in parts(expressions):
        if isinstance(part, Name):
            names.append(part.name)
        elif isinstance(part, Call):
            names += part.reads
    return names


def alternatives(expression: Expression) -> list[Expression]:
    """The values among which conditionals choose, without their brackets."""
    found, waiting = [], [expression]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Conditional):
            waiting += part.operands[::-2]
        elif isinstance(part, Brackets) and len(part.operands) == 1:
            waiting += part.operands
        else:
            found.append(part)
    return found


def is_condition(expression: Expression) -> bool:
    return all(isinstance(value, Comparison | Logic | Member | Interval) for value in alternatives(expression))


# Pieces of statements


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Word:
    """A player, a label or a name that is being given a value."""

    place: Place
    text: str
    is_quoted: bool = False


class Each(Word):
    """The `each Bidder` of `nature picks v for each Bidder`. It stands in the place of an `at`."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Audience:
    players: list[Word] | None  # who sees a move besides the mover; None is everyone


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Alternative:
    values: Expression
    odds: Expression | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Setting:
    name: Word
    value: Expression


# Lines


@dataclass(slots=True, eq=False, repr=False)
class Statement:
    place: Place


@dataclass(slots=True, eq=False, repr=False)
class Block(Statement):
    body: list[Statement]


class Declaration(Statement):
    pass


@dataclass(slots=True, eq=False, repr=False)
class Title(Declaration):
    text: str


@dataclass(slots=True, eq=False, repr=False)
class Author(Declaration):
    text: str


@dataclass(slots=True, eq=False, repr=False)
class Date(Declaration):
    text: str


@dataclass(slots=True, eq=False, repr=False)
class Story(Declaration):
    text: Place  # with its quotes


@dataclass(slots=True, eq=False, repr=False)
class Letters(Declaration):
    names: list[Word]


@dataclass(slots=True, eq=False, repr=False)
class Roster(Declaration):
    players: list[Word]


@dataclass(slots=True, eq=False, repr=False)
class Parameters(Declaration):
    items: list[Expression]
    meanings: list[Place | None]  # for each item, the quoted text that follows it
    whole: bool


@dataclass(slots=True, eq=False, repr=False)
class Assume(Declaration):
    conditions: list[Expression]


@dataclass(slots=True, eq=False, repr=False)
class Given(Declaration):
    settings: list[Setting]


@dataclass(slots=True, eq=False, repr=False)
class ConstantSum(Declaration):
    total: Expression | None = None  # None for `zero-sum`


class Costs(Declaration):
    pass


@dataclass(slots=True, eq=False, repr=False)
class Payoff(Statement):
    values: list[Expression]
    bare: bool = True  # written without the word `payoff`


@dataclass(slots=True, eq=False, repr=False)
class Gain(Statement):
    values: list[Expression]


@dataclass(slots=True, eq=False, repr=False)
class Branch(Block):
    label: Word
    odds: Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Move(Block):
    """Its body is its branches."""

    mover: Word | None  # None is nature
    at: Word | None
    audience: Audience | None


@dataclass(slots=True, eq=False, repr=False)
class Pick(Statement):
    mover: Word | None
    at: Word | None
    audience: Audience | None
    name: Word
    options: list[Alternative]


class Simultaneously(Block):
    pass


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Row:
    label: Word
    cells: list[tuple[Formula, ...] | Payoff]  # plain numbers are read at once
    starts: list[int]  # the column at which each cell starts, and then the end of the last


@dataclass(slots=True, eq=False, repr=False)
class Table(Statement):
    players: tuple[Word, Word]
    corner: Word | None = None
    columns: list[Word] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


@dataclass(slots=True, eq=False, repr=False)
class Deck(Statement):
    suits: list[tuple[Expression, Expression]]  # a count, and a rank or a range of ranks


@dataclass(slots=True, eq=False, repr=False)
class Deal(Statement):
    name: Word
    players: list[Word]


@dataclass(slots=True, eq=False, repr=False)
class Show(Statement):
    value: Expression
    players: list[Word]


@dataclass(slots=True, eq=False, repr=False)
class Swap(Statement):
    names: tuple[Word, Word]


@dataclass(slots=True, eq=False, repr=False)
class Let(Statement):
    name: Word
    value: Expression


class Report(Let):
    pass


@dataclass(slots=True, eq=False, repr=False)
class Function(Statement):
    name: Word
    arguments: list[Word]
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Arm(Block):
    keyword: str  # if, elif, else
    condition: Expression | None


class If(Block):
    """Its body is its arms."""


@dataclass(slots=True, eq=False, repr=False)
class Loop(Block):
    name: Word
    options: list[Alternative]


@dataclass(slots=True, eq=False, repr=False)
class Rounds(Block):
    count: Expression | None  # None for `forever`
    discounts: list[Expression]
    lag: Expression | None  # how many rounds pass before a move is seen


@dataclass(slots=True, eq=False, repr=False)
class Strategy(Block):
    """Its body is its phases."""

    name: Word
    players: list[Word]  # empty if it is for any one player


@dataclass(slots=True, eq=False, repr=False)
class Phase(Block):
    name: Word
    length: Expression | None = None
    then: Word | None = None


@dataclass(slots=True, eq=False, repr=False)
class Play(Statement):
    actions: list[tuple[Word | None, Expression]]  # each with the name of its move, if that is given


@dataclass(slots=True, eq=False, repr=False)
class Next(Statement):
    phase: Word


class Pass(Statement):
    pass


def statements_in(block: Iterable[Statement]) -> Iterator[Statement]:
    """The statements and all that are under them, from top to bottom."""
    stack = list(block)[::-1]
    while stack:
        yield (statement := stack.pop())
        if isinstance(statement, Block):
            stack += statement.body[::-1]


def expressions_of(statement: Statement) -> list[Expression]:
    """The formulas and conditions on a statement's own line, or in its table."""
    match statement:
        case Payoff(values=values) | Gain(values=values):
            return values
        case Function(value=value):
            return [value]
        case Branch(odds=single) | Arm(condition=single) | Show(value=single) | Let(value=single):
            return [single] if single else []
        case Pick(options=options) | Loop(options=options):
            return [part for option in options for part in (option.values, option.odds) if part]
        case Rounds(count=count, discounts=discounts, lag=lag):
            return [part for part in (count, *discounts, lag) if part]
        case Deck(suits=suits):
            return [part for suit in suits for part in suit]
        case Table(rows=rows):
            return [value for row in rows for cell in row.cells if isinstance(cell, Payoff) for value in cell.values]
    return []


def distribution_of(pick: Pick) -> Distribution | None:
    values = pick.options[0].values
    if len(pick.options) > 1 or pick.options[0].odds:
        return None
    match values:
        case Product(operands=[Name(name=name), Brackets(operands=operands) as bracket]):
            is_named = name.lower() == "uniform" or (len(operands) == 2 and pick.mover is None)
            return Distribution(values.place, [bracket], name) if is_named else None
    return values if isinstance(values, Distribution) else None


def bounds_of(pick: Pick) -> Bounds | None:
    """The interval that a number is picked from, if that is the kind of pick."""
    values = pick.options[0].values
    if len(pick.options) > 1 or pick.options[0].odds:
        return None
    if isinstance(values, Brackets) and len(values.operands) == 2:
        return Bounds(values.place, values.operands, (False, False))
    return values if isinstance(values, Bounds) else None


def repeated(words: Iterable[Word]) -> Iterator[Word]:
    """Each that has the text of an earlier one."""
    first: dict[str, Word] = {}
    return (word for word in words if first.setdefault(word.text, word) is not word)

"""What frames every answer: the game's title and domain, who knows what, the heading, and what is missing."""

from collections.abc import Iterable

from symgame.algebra import Kind, equalities, simplify
from symgame.algebra.writing.notation import AllOf, Chain, Letter, Number, Statement
from symgame.algebra.writing.readable import readable
from symgame.model.game import Game
from symgame.model.words import continued
from symgame.render.document import Block, Blocks, Document, Inline, Lines, Math, Paragraph, Strong, joined, listed

COSTS = "The numbers are costs: lower is better."


def answer_document(game: Game, blocks: Iterable[Block]) -> Document:
    return Document((*who_knows_what(game), *blocks), title(game))


def incomplete(missing: str) -> Blocks:
    """The paragraph that closes an answer with a gap."""
    return (Paragraph((Strong("Incomplete."), " ", missing)),) if missing else ()


def equilibria_heading(words: Iterable[str], missing: str) -> str:
    """The words that are not empty, as a heading that owns up to a gap."""
    text = " ".join(filter(None, [*words, "(incomplete)" if missing else ""]))
    return text[0].upper() + text[1:]


def title(game: Game) -> Inline:
    """Such as: Hawk and dove, for V, C > 0."""
    domain = domain_words(game)
    return (continued(game.title, ",", "for "), domain) if domain else game.title


def the_parameters(game: Game) -> Inline:
    """A single one goes by its letter."""
    return Math(Letter(game.parameters[0].name)) if len(game.parameters) == 1 else "the parameters"


def domain_words(game: Game) -> Inline:
    """Empty for a game with no parameters."""
    if not game.parameters:
        return ""
    whole = [parameter.name for parameter in game.parameters if parameter.kind is Kind.WHOLE]
    parts = _conditions(game)
    words = _shared_bounds(parts, whole)
    bounded = {part.operands[0] for part in parts if _is_bound(part) and isinstance(part, Chain)}
    if loose := [name for name in whole if Letter(name) not in bounded]:
        words.append(("whole ", _letters(loose)))
    if real := [p.name for p in game.parameters if p.name not in whole and p not in game.domain.variables]:
        words.append(("all ", _letters(real)))
    return listed(words)


def assumptions(game: Game) -> Inline:
    """The domain as a sentence; empty if it allows every real value."""
    clauses = _shared_bounds(_conditions(game), [])
    fixed = {letter for letter, value in equalities(game.domain).items() if value.is_constant}
    if whole := [Math(Letter(each.name)) for each in game.parameters if each.kind is Kind.WHOLE and each not in fixed]:
        clauses.append((listed(whole), " are whole numbers" if whole[1:] else " is a whole number"))
    return ("We assume that ", listed(clauses), ".") if clauses else ""


def _conditions(game: Game) -> tuple[Statement, ...]:
    statement = readable(simplify(game.domain))
    return statement.parts if isinstance(statement, AllOf) else (statement,)


def _is_bound(part: Statement) -> bool:
    return isinstance(part, Chain) and [type(operand) for operand in part.operands] == [Letter, Number]


def _shared_bounds(parts: tuple[Statement, ...], whole: list[str]) -> list[Inline]:
    """V > 0 and C > 0 become V, C > 0."""
    groups: dict[object, list[Statement]] = {}
    for part in parts:
        if _is_bound(part) and isinstance(part, Chain) and isinstance(first := part.operands[0], Letter):
            groups.setdefault((first.name in whole, part.signs, part.operands[1]), []).append(part)
        else:
            groups[part] = [part]
    return [
        (
            "whole " if isinstance(key, tuple) and key[0] else "",
            joined([*(Math(part.operands[0]) for part in group[:-1] if isinstance(part, Chain)), Math(group[-1])]),
        )
        for key, group in groups.items()
    ]


def _letters(names: list[str]) -> Inline:
    return joined(Math(Letter(name)) for name in names)


def who_knows_what(game: Game) -> Blocks:
    """A line for each player; nothing for a plain table."""
    lines = [f"{player} {phrase}." for player, phrase in zip(game.players, game.knowledge) if phrase]
    if game.costs:
        lines.append(COSTS)
    return (Lines(tuple(lines)),) if lines else ()

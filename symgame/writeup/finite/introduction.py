"""What stands above every answer: the game's title and domain, who knows what, and the concept's usual name."""

from symgame.algebra import Kind, simplify
from symgame.algebra.writing.notation import AllOf, Chain, Letter, Number, Statement
from symgame.algebra.writing.readable import readable
from symgame.model.finite.decks import has_proper_subgame
from symgame.model.finite.tree import Chance, Decision, FiniteGame, Tree
from symgame.model.game import Game
from symgame.render.document import Blocks, Inline, Lines, Math, joined, listed
from symgame.solve.answers import Concept


def title(game: Game) -> Inline:
    """Such as: Hawk and dove, for V, C > 0."""
    domain = domain_words(game)
    if not game.title:
        return ("For ", domain) if domain else ""
    return (game.title, ", for ", domain) if domain else game.title


def domain_words(game: Game) -> Inline:
    """Empty for a game with no parameters."""
    if not game.parameters:
        return ""
    whole = [parameter.name for parameter in game.parameters if parameter.kind is Kind.WHOLE]
    statement = readable(simplify(game.domain))
    parts = statement.parts if isinstance(statement, AllOf) else (statement,)
    words = _shared_bounds(parts, whole)
    bounded = {part.operands[0] for part in parts if _is_bound(part) and isinstance(part, Chain)}
    if loose := [name for name in whole if Letter(name) not in bounded]:
        words.append(("whole ", _letters(loose)))
    if real := [p.name for p in game.parameters if p.name not in whole and p not in game.domain.variables]:
        words.append(("all ", _letters(real)))
    return listed(words)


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
            "whole " * (isinstance(key, tuple) and key[0]),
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
        lines.append("The numbers are costs: lower is better.")
    return (Lines(tuple(lines)),) if lines else ()


def is_simultaneous(tree: Tree) -> bool:
    """Whether each player moves at most once, and learns nothing of the others' moves."""
    moves: list[dict[int, tuple[int, int]]] = [{} for _ in tree.nodes]
    for position, node in enumerate(tree.nodes):
        if isinstance(node, Decision) and node.at.player in moves[position]:
            return False
        for action, child in enumerate(node.children):
            chosen = {node.at.player: (position, action)} if isinstance(node, Decision) else {}
            moves[child] = moves[position] | chosen if chosen else moves[position]
    for members in tree.members.values():
        taken: dict[int, set[int]] = {}
        for member in members:
            for position, action in moves[member].values():
                taken.setdefault(position, set()).add(action)
        if any(len(actions) < len(tree.nodes[position].children) for position, actions in taken.items()):
            return False
    return True


def has_chance(tree: Tree) -> bool:
    return any(isinstance(node, Chance) for node in tree.nodes)


def concept_name(game: FiniteGame, concept: Concept) -> str:
    """As it stands before "equilibrium" in the middle of a sentence."""
    if concept.has_beliefs:
        return "perfect Bayesian" if concept is Concept.PBE else "sequential"
    tree = game.shape
    if is_simultaneous(tree):
        has_types = any(at.index for at in tree.members)
        return "Bayes-Nash" if has_types and has_chance(tree) else "Nash"
    return "subgame-perfect" if concept is Concept.SPE else "Nash"


def refines_nothing(game: FiniteGame) -> bool:
    """Whether players move in turn on private information, with no subgame for subgame perfection to work on."""
    tree = game.shape
    if not has_chance(tree) or is_simultaneous(tree):
        return False
    return not any(map(has_proper_subgame, game.pieces))

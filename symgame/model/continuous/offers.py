"""Chains of offers. An offer is a pick that another player answers, and that counts only if the answer ends play."""

from symgame.calculus.functions import depends_on
from symgame.model.continuous.rules import Choice, ContinuousGame, End, Move, Node, Pick, choices_from, nodes_from


def offers_in(game: ContinuousGame) -> list[tuple[Pick, Move]]:
    """Each with its answer, in order. Empty unless there are several, and every later choice is one of these."""
    found: list[tuple[Pick, Move]] = []
    pending: list[Node] = [game.root]
    picked: list[Choice] = []
    while len(pending) == 1:
        [node] = pending
        if isinstance(node, Pick) and isinstance(answer := node.children[0], Move) and _is_offer(node, answer):
            is_part_of_a_move = not found and any(each.player == node.choice.player for each in picked[-1:])
            if is_part_of_a_move or any(x.variable not in y.choice.seen for x in picked for y in (node, answer)):
                return []
            found.append((node, answer))
            picked.append(node.choice)
            node = answer
        elif found and isinstance(node, Pick | Move):
            return []
        elif isinstance(node, Pick):
            picked.append(node.choice)
        pending = [child for child in node.children if choices_from(child)]
    return found if found[1:] and not pending and not game.draws else []


def round_of(choice: Choice, game: ContinuousGame) -> int:
    """From 1; or 0 for a choice that is no part of a chain of offers."""
    return next((i for i, pair in enumerate(offers_in(game), 1) if any(x.choice == choice for x in pair)), 0)


def _is_offer(pick: Pick, answer: Move) -> bool:
    def counts(node: Node) -> bool:
        return any(depends_on(x, [offer]) for end in nodes_from(node) if isinstance(end, End) for x in end.amounts)

    offer = pick.choice.variable
    deals = [child for child in answer.children if counts(child)]
    is_seen = answer.choice.player != pick.choice.player and offer in answer.choice.seen
    return is_seen and len(deals) == 1 and not choices_from(deals[0])

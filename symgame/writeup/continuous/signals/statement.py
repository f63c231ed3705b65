"""The rules of a signalling game in words."""

from dataclasses import replace

from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import Draw, End, Move, Node, Pick, nodes_from, with_children
from symgame.model.continuous.signalling import SignallingGame, renamed, senders
from symgame.render.document import Block, Inline, Items, Math, Paragraph, listed
from symgame.writeup.continuous.order_of_play import order_of_play, range_of
from symgame.writeup.continuous.signals.answer import drawn_words
from symgame.writeup.continuous.statement import statement_blocks
from symgame.writeup.continuous.words.phrases import whose
from symgame.writeup.narration.names import action


def rules_blocks(parts: SignallingGame) -> list[Block]:
    """If the same numbers are picked at once after every label, that is told as one move."""
    game = parts.shared
    after = [_picks(child) for each in senders(game.root) for child in each.node.children]
    stages = {tuple((p.choice.player, p.choice.name, p.interval) for p in picks) for picks in after}
    replies = {pick.choice for picks in after for pick in picks}
    is_at_once = not any(one.variable in other.seen for one in replies for other in replies)
    is_shown_in_part = any(c.types and c.player != parts.sender for c in replies) and not parts.revealing
    if not (parts.signalled.labels and len(stages) == 1 and after[0] and is_at_once and not is_shown_in_part):
        return statement_blocks(game, None)
    moves = [*order_of_play(replace(game, root=_until_signal(game.root))), _reply_words(after[0], parts)]
    root = game.root
    if not after[0][1:]:  # one letter serves for the reply
        plainest = min(replies, key=lambda choice: len(choice.types))
        root = renamed(root, {c: plainest if c in replies else c for c in game.choices})
        if all(_is_talk(each.node) for each in senders(root)):
            root = _without_signal(root)
    _, *payoffs = statement_blocks(replace(game, root=root), None)
    return [Items(tuple((Paragraph(move),) for move in moves), numbered=True), *payoffs]


def _picks(node: Node) -> list[Pick]:
    """Those that start here and end the game. None if anyone else, or nature, moves."""
    picks = []
    while isinstance(node, Pick):
        picks.append(node)
        node = node.children[0]
    return [] if any(isinstance(each, Pick | Move | Draw) for each in nodes_from(node)) else picks


def _reply_words(picks: list[Pick], parts: SignallingGame) -> Inline:
    game, labels = parts.shared, parts.signalled.labels
    plain = (
        replace(p, choice=replace(p.choice, variable=p.choice.variable._replace(name=p.choice.name))) for p in picks
    )
    moves = listed((game.players[pick.choice.player], " chooses ", range_of(pick, game.domain)) for pick in plain)
    sender = whose(game.players[parts.sender])
    words: list[Inline] = [f"Having seen {sender} choice, ", moves, "."]
    if picks[1:]:
        words = [f"All see {sender} choice. Then ", moves, ", at the same time."]
    if parts.revealing:
        others = list(dict.fromkeys(game.players[p.choice.player] for p in picks if p.choice.player != parts.sender))
        shown = listed((action(labels[k]) for k in sorted(parts.revealing)), "or")
        words.append(
            (" After ", shown, ", ", listed(others), " also see" if others[1:] else " also sees", " the type.")
        )
    if picks[1:] and any(choice.types and not choice.labels for choice in game.choices):
        marks = ((Math(n.Letter(each.subscript)), " for ", drawn_words(each.drawn)) for each in parts.types)
        words.append((" A choice that is made knowing the type has a subscript: ", listed(marks), "."))
    return tuple(words)


def _until_signal(node: Node) -> Node:
    return with_children(node, map(_until_signal, node.children)) if isinstance(node, Draw | Move) else End(())


def _without_signal(node: Node) -> Node:
    return with_children(node, map(_without_signal, node.children)) if isinstance(node, Draw) else node.children[0]


def _is_talk(signal: Node) -> bool:
    """Whether the label bears on no payoff."""
    ends = [pick.children[0] for pick in signal.children]
    return all(isinstance(end, End) for end in ends) and len({e.amounts for e in ends if isinstance(e, End)}) == 1

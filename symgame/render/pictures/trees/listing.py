"""A tree as indented lines, for a terminal."""

from symgame.render.document import joined
from symgame.render.pictures.plain_text import plain, wrapped
from symgame.render.pictures.trees import looks
from symgame.render.pictures.trees.nodes import DrawnNode

INDENT = 3


def listing(nodes: list[DrawnNode], width: int) -> list[str]:
    lines: list[str] = []
    rails: dict[int | None, str] = {None: ""}  # what stands before the lines of each node's children
    for i, node in enumerate(nodes):
        before = rails[node.parent]
        if node.parent is None:
            fork, rails[i] = "", ""
        else:
            is_last = nodes[node.parent].children[-1] == i
            fork = ("└├"[not is_last] + "─ ") if not node.played else ("┗┣"[not is_last] + "━ ")
            rails[i] = before + (" " if is_last else "│").ljust(INDENT)
        first, *rest = wrapped(_words(node), max(width - len(rails[i]) - 2, 20))
        lines += [before + fork + first, *(f"{rails[i]}{'│' if node.children else ' '} {line}" for line in rest)]
    return lines


def _words(node: DrawnNode) -> str:
    branch = plain((node.label, " with ", node.odds) if node.odds else node.label)
    known = f"({node.at.name})" if node.at is not None and node.at.size > 1 else ""
    worth = ("worth ", joined(node.payoffs)) if looks.value(node) else ""
    unseen = ("(not seeing ", node.unseen, ")") if node.unseen else ""
    words = [node.name, known, unseen, node.belief, worth] if node.name else [joined(node.payoffs)]
    return " → ".join(filter(None, [branch, plain(joined(filter(None, [*words, node.omitted]), " "))]))

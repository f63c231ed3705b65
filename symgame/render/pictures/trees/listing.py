"""A tree as indented lines, for a terminal."""

from symgame.model.finite.tree import Tree
from symgame.render.document import joined
from symgame.render.pictures.plain import plain, wrapped
from symgame.render.pictures.trees import looks
from symgame.render.pictures.trees.outline import Twig

INDENT = 3


def listing(twigs: list[Twig], tree: Tree, width: int) -> list[str]:
    lines: list[str] = []
    rails: dict[int | None, str] = {None: ""}  # what stands before the lines of each node's children
    for i, twig in enumerate(twigs):
        before = rails[twig.parent]
        if twig.parent is None:
            fork, rails[i] = "", ""
        else:
            is_last = twigs[twig.parent].children[-1] == i
            fork = ("└├"[not is_last] + "─ ") if not twig.played else ("┗┣"[not is_last] + "━ ")
            rails[i] = before + (" " if is_last else "│").ljust(INDENT)
        first, *rest = wrapped(_words(twig, tree), max(width - len(rails[i]) - 2, 20))
        lines += [before + fork + first, *(f"{rails[i]}{'│' if twig.children else ' '} {line}" for line in rest)]
    return lines


def _words(twig: Twig, tree: Tree) -> str:
    branch = plain((twig.label, " with ", twig.odds) if twig.odds else twig.label)
    known = f"({twig.at.name})" if twig.at is not None and len(tree.members[twig.at]) > 1 else ""
    worth = ("worth ", joined(twig.payoffs)) if looks.value(twig) else ""
    node = [twig.name, known, twig.belief, worth] if twig.name else [joined(twig.payoffs)]
    return " → ".join(filter(None, [branch, plain(joined(filter(None, [*node, twig.omitted]), " "))]))

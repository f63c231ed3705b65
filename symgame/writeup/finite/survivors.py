"""Where players strike out options in turn and only the one left matters: which it is, and who strikes sincerely."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symgame.algebra import Formula, Signs, signs_on
from symgame.model.family import Family
from symgame.model.finite.play import reach
from symgame.model.finite.structure import has_chance, has_perfect_information
from symgame.model.finite.tree import Decision, FiniteGame, Leaf
from symgame.render.document import Block, Inline, Items, Paragraph, joined, listed
from symgame.solve.answers import Concept, Equilibria, Selection
from symgame.working.finite.records.positions import Courses, Payoffs
from symgame.writeup.narration.names import action
from symgame.writeup.sections import Section, SectionName

MOST_PLAYS_JUDGED = 6


class Plays(NamedTuple):
    """The moves along equilibrium paths, with at least one path for each result."""

    paths: Sequence[tuple[str, ...]] = ()
    are_all: bool = True
    kind: str = "subgame-perfect equilibrium"


def concluded_plays(found: Courses) -> Plays:
    paths = [tuple(move.label for event in course.events for move in event.moves) for course in found.courses]
    kind = ("such " if found.ties else "") + ("" if found.covers_mixing else "pure ") + Plays().kind
    return Plays(paths, not found.are_examples, kind)


def listed_plays(answer: Equilibria, paths: Sequence[Family]) -> Plays:
    tree, asked = answer.game.shape, answer.question
    if answer.missing or asked.concept is not Concept.SPE or asked.selection not in (Selection.ALL, Selection.PURE):
        return Plays()
    ends = {at for path in paths for at, p in reach(tree, path.play).items() if p and not tree.nodes[at].children}
    kind = ("pure " if asked.selection is Selection.PURE else "") + Plays().kind
    return Plays([tuple(tree.branches(at)[i] for at, i in tree.path(end)) for end in sorted(ends)], kind=kind)


def survivor_sections(game: FiniteGame, plays: Plays) -> Iterator[Section]:
    if not plays.paths or not (worth := _worth_of_survivors(game)):
        return
    if any(len(path) != len(worth) - 1 for path in plays.paths):  # a move that changes nothing was left out
        return
    has_verb = len({label.partition(" ")[0] for label in worth}) == 1 and all(" " in label for label in worth)
    names = {label: action(label.partition(" ")[2] if has_verb else label) for label in worth}  # A, for "veto A"
    left = [names[label] for label in worth if any(label not in path for path in plays.paths)]
    result = ("In every ", plays.kind, ", the one left at the end is ", listed(left, "or"), ".")
    blocks: list[Block] = [Paragraph((result, " Each of these occurs in some." if left[1:] else ""))]
    task = "Which one is left at the end?"
    if plays.are_all and not plays.paths[MOST_PLAYS_JUDGED:]:
        meaning = "Call a move sincere if it strikes out the mover's least preferred of those that remain."
        verdicts = [Paragraph(_verdict(path, worth, names, game)) for path in plays.paths]
        blocks += [Paragraph(meaning), Items(tuple((one,) for one in verdicts)) if verdicts[1:] else verdicts[0]]
        task += f" {meaning} Is every move on an equilibrium path sincere?"
    yield Section(SectionName.EQUILIBRIA, "The one that is left", blocks, task)


def _worth_of_survivors(game: FiniteGame) -> dict[str, Payoffs]:
    """Empty unless each move strikes out any of the first move's labels, until one is left that fixes the payoffs."""
    tree = game.shape
    if game.parameters or has_chance(tree) or not has_perfect_information(tree) or len(tree.branches(0)) < 3:
        return {}
    worth: dict[str, Payoffs] = {}
    for position, node in enumerate(tree.nodes):
        left = set(tree.branches(0)) - {tree.branches(at)[i] for at, i in tree.path(position)}
        if isinstance(node, Leaf):
            if len(left) != 1 or worth.setdefault(left.pop(), node.payoffs) != node.payoffs:
                return {}
        elif set(tree.branches(position)) != left:
            return {}
    return {label: worth[label] for label in tree.branches(0)} if len(set(worth.values())) == len(worth) else {}


def _verdict(path: tuple[str, ...], worth: dict[str, Payoffs], names: dict[str, Inline], game: FiniteGame) -> Inline:
    def is_positive(gain: Formula) -> bool:
        return signs_on(gain * game.better, game.domain) is Signs.GT

    node, insincere = game.shape.nodes[0], list[Inline]()
    for label in path:
        assert isinstance(node, Decision)
        mover = node.at.player
        if worse := [names[x] for x in node.at.actions if is_positive(worth[label][mover] - worth[x][mover])]:
            insincere.append((game.players[mover], " strikes out ", names[label], " but prefers it to ", listed(worse)))
        node = game.shape.nodes[node.children[node.at.actions.index(label)]]
    opening = ("When ", listed(names[label] for label in path), " are struck out in that order, ")
    if not insincere:
        return (opening, "every move is sincere.")
    count = "just one move is" if len(insincere) == 1 else "these moves are"
    return (opening, count, " insincere: ", joined(insincere, "; "), ".")

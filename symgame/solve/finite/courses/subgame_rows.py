"""Each distinct subgame's own equilibria, in terms of the payoffs of the subgames after it."""

from collections.abc import Iterator
from dataclasses import replace

from symgame.algebra import Region, implies, simplify, union
from symgame.model.family import Family
from symgame.model.finite.tree import Decision, FiniteGame, Tree
from symgame.solve.finish import tidied
from symgame.solve.finite.courses.answers import StageEquilibria, Subgame, SubgameCase
from symgame.solve.finite.courses.search import CourseSearch
from symgame.solve.finite.finish import named
from symgame.solve.subgames.course import Course, free_in, projected, seen_in


def subgame_case(search: CourseSearch, game: FiniteGame) -> SubgameCase:
    distinct, tree = search.distinct, search.tree
    equal: dict[int, list[str]] = {root: [] for root in sorted(search.subgames.solved)}
    for inner in sorted(inner for root in equal for inner in distinct.nested[root] if inner not in equal):
        equal[distinct.first_equal[inner]].append(_name(tree, inner))
    subgames = []
    words = {word for at in tree.members for word in at.name.split() if word.isidentifier()}
    for root, names in equal.items():
        rows = tuple(_rows(search, root, game, words)) if distinct.stage(root).movers else ()
        subgames.append(Subgame(_name(tree, root), tuple(names), rows, _is_settled(rows, search, root)))
    return SubgameCase(simplify(search.domain, game.domain), tuple(subgames))


def _name(tree: Tree, root: int) -> str:
    if not root:
        return "start"
    if isinstance(node := tree.nodes[root], Decision) and node.at.name != "start":
        return node.at.name
    return "after " + ", ".join(tree.branches(above)[branch] for above, branch in tree.path(root))


def _is_settled(rows: tuple[StageEquilibria, ...], search: CourseSearch, root: int) -> bool:
    families = [row.family for row in rows]
    if len({tuple(family.formulas()) for family in families}) != 1 or any(row.deterred for row in rows):
        return False
    if any(p.variables for p in families[0].formulas()) or any(len(b) > 1 for b in families[0].beliefs.values()):
        return False
    ends = search.subgames.ends(search.distinct.links(root))
    if len(search.distinct.stage(root).nodes) > len(ends) + 1 and not all(end.has_one_payoff for end in ends):
        return False
    covered = union(projected(family.when, family.free) for family in families)
    return not free_in(covered) and implies(search.domain & search.distinct.where_present(root), covered)


def _rows(search: CourseSearch, root: int, game: FiniteGame, words: set[str]) -> Iterator[StageEquilibria]:
    ends, positions = search.subgames.ends(search.distinct.links(root)), search.distinct.end_positions(root)
    groups: dict[tuple[tuple[int, ...], tuple[tuple[int, int], ...]], list[Family]] = {}
    for course in search.subgames.solved[root].equilibria:
        following = [end for end in sorted({*course.onward, *course.supposed}) if not ends[end].has_one_payoff]
        if following == list(course.onward) and len(following) == 1 and not course.supposed:
            following = []  # its payoffs are the row's own
        key = tuple(following), tuple(sorted(course.deterred.items()))
        groups.setdefault(key, []).append(_by_payoffs(course, following, search.domain))
    for (shown, deterred), families in groups.items():
        names = tuple(_name(search.tree, positions[end]) for end in shown)
        threats = tuple((player, _name(search.tree, positions[end])) for end, player in deterred)
        for family in tidied(_joined(families, search.domain), search.domain, search.work.budget):
            yield StageEquilibria(named(family, game, words), names, threats)


def _by_payoffs(course: Course, following: list[int], domain: Region) -> Family:
    """Without the letters that only later play has."""
    after = {**course.onward, **course.supposed}
    family = replace(course.family, reports=tuple(payoff for end in following for payoff in after[end].payoffs))
    when, free, names = seen_in((*family.formulas(), *family.payoffs, *family.reports), family, domain)
    return replace(family.substitute(names), when=when, free=free)


def _joined(families: list[Family], domain: Region) -> list[Family]:
    alike: dict[object, list[Family]] = {}
    for family in families:
        alike.setdefault((*family.formulas(), *family.payoffs, *family.reports, family.free), []).append(family)
    return [replace(same[0], when=simplify(union(f.when for f in same), domain)) for same in alike.values()]

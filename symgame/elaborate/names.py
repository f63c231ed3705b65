"""Which names a statement gives values to, and which of them the parameters can reach."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from symgame.syntax import tree


def given_names(statement: tree.Statement) -> list[tree.Word]:
    return [statement.name] if isinstance(statement, tree.Pick | tree.Loop | tree.Deal | tree.Let) else []


def spread(starts: Iterable[str], flows: Mapping[str, set[str]]) -> set[str]:
    reached = set(starts)
    waiting = list(reached)
    while waiting:
        new = flows.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached


def dependent_names(statements: Iterable[tree.Statement], parameters: Iterable[str]) -> set[str]:
    """The parameters and the picks from intervals, and the names whose values may be formulas in them."""
    flows: dict[str, set[str]] = defaultdict(set)
    letters = set(parameters)
    for statement in statements:
        if isinstance(statement, tree.Let):
            values = [statement.value]
        elif isinstance(statement, tree.Pick | tree.Loop):
            values = [option.values for option in statement.options if not isinstance(option.values, tree.Span)]
        else:
            continue
        if isinstance(statement, tree.Pick) and (tree.bounds_of(statement) or tree.distribution_of(statement)):
            letters.add(statement.name.text)
        for name in tree.names_in(values):
            flows[name].add(statement.name.text)
    return spread(letters, flows)

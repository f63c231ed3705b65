"""Finds the statements, and the second passes of loops, that no play reaches.

Once a parameter is set or narrowed by an assumption, rules written for its other values go unused, and
that is no mistake. So whatever the parameters steer then counts as able to go either way.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from symgame.diagnostics import Diagnostic
from symgame.elaborate import steps
from symgame.elaborate.names import given_names, spread
from symgame.elaborate.program import Program
from symgame.syntax import tree

_CARDS = "the cards"  # stands for every deck among the names


class Reach(NamedTuple):
    """What one walk has come to."""

    reached: list[bool]  # for each step
    repeated: dict[int, bool]  # for each loop with several values, whether it had a second pass
    nodes: int


def _key(statement: tree.Statement) -> str:
    """Stands for a statement among the names."""
    return f"{type(statement).__name__} at {statement.place}"


def _successors(step: steps.Step) -> list[int]:
    match step:
        case steps.Pay():
            return []
        case steps.Move():
            return [target for target in step.targets if isinstance(target, int)]
        case steps.Choose():
            return [start for _, start in step.arms] + [step.next]
        case steps.Repeat():
            return [step.body, step.next]
    return [step.next]


def _steered_names(rules: Sequence[tree.Statement], parameters: Iterable[str]) -> set[str]:
    """The names that the parameters bear on, by a formula or by an enclosing `if` or loop."""
    flows: dict[str, set[str]] = defaultdict(set)
    waiting = [(statement, "") for statement in rules]
    while waiting:
        statement, enclosing = waiting.pop()
        itself = _key(statement)
        heads = statement.body if isinstance(statement, tree.If) else [statement]
        read = tree.names_in(expression for head in heads for expression in tree.expressions_of(head))
        written = [word.text for word in given_names(statement)]
        if isinstance(statement, tree.Swap):
            read = written = [word.text for word in statement.names]
        if isinstance(statement, tree.Deal):
            flows[_CARDS].add(itself)
        for name in [enclosing, *read]:
            flows[name].add(itself)
        flows[itself].update(written)
        if isinstance(statement, tree.Deck):
            flows[itself].add(_CARDS)
        if isinstance(statement, tree.Block):
            waiting += [(inner, itself) for inner in statement.body]
    return spread(parameters, flows)


def unreached_by(walks: Sequence[Reach], program: Program, narrowed: Collection[str]) -> list[Diagnostic]:
    """`narrowed` are the parameters that may have values outside the domain that was walked."""
    reached = list(map(any, zip(*(walk.reached for walk in walks))))
    repeated: dict[int, bool] = {}
    for position, again in (pair for walk in walks for pair in walk.repeated.items()):
        repeated[position] = again or repeated.get(position, False)
    if all(reached) and all(repeated.values()):
        return []
    steered = _steered_names(program.rules, narrowed)
    waiting = []
    for position, step in enumerate(program.steps):
        if (
            isinstance(step, steps.Choose | steps.Enter | steps.Pause)
            and reached[position]
            and _key(step.statement) in steered
        ):
            waiting += _successors(program.steps[step.next] if isinstance(step, steps.Enter) else step)
    excused: set[int] = set()
    while waiting:
        if (position := waiting.pop()) != steps.END and position not in excused:
            excused.add(position)
            waiting += _successors(program.steps[position])

    missed = {p for p in range(len(reached)) if not reached[p] and p not in excused}
    following = {after for p in missed for after in [*_successors(program.steps[p]), program.steps[p].next]}
    hint = "every play ends before it or passes it by: check the payoffs and conditions above, or remove it"
    found = [Diagnostic("no play can reach this statement", program.steps[p].place, hint) for p in missed - following]
    for position, has_repeated in repeated.items():
        if not has_repeated and position not in excused:
            hint = "every play ends in the first pass: is a `payoff` indented too far?"
            found.append(
                Diagnostic("no play can reach the second pass of this loop", program.steps[position].place, hint)
            )
    return found

"""Cheap talk: a message on which no payoff depends, and the babbling equilibrium that it always allows."""

from collections.abc import Iterator

from symgame.algebra import Formula, Region
from symgame.calculus.functions import substitute
from symgame.calculus.signs import with_values
from symgame.model.continuous.profiles import plays
from symgame.model.continuous.rules import Move, Node, Pick, choices_from
from symgame.solve.continuous.types.bayesian import BayesianStage
from symgame.working.continuous.types.conditions import findings_of
from symgame.working.continuous.types.records import Babbling


def is_cheap_talk(root: Node) -> bool:
    """Whether every message leads to the same last pick, by one who sees no type, and to the same payoffs."""
    if not isinstance(root, Move) or not root.choice.seen or len({*choices_from(root)}) != len(root.children) + 1:
        return False
    sequels = set()
    for pick in root.children:
        if not isinstance(pick, Pick) or pick.choice.seen:
            return False
        common = {pick.choice.variable: Formula(root.choice.variable)}
        ends = frozenset(
            (with_values(end.when, common), *(substitute(amount, common) for amount in end.amounts))
            for end in plays(pick, {}, Region.EVERYWHERE)
        )
        sequels.add((pick.choice.player, ends))
    return len(sequels) == 1


def babbling(stage: BayesianStage) -> Iterator[Babbling]:
    """The equilibria in which every type sends the first message."""
    if not is_cheap_talk(stage.setting.root):
        return
    for attempt in stage.attempts:
        sender, receiver, *others = (shape for shape in attempt.shapes if shape.choice not in attempt.unreached)
        if not others and not any(sender.actions):
            for values, holds in findings_of(attempt, stage):
                reply = substitute(receiver.line, values)
                if not {*reply.variables} & {*receiver.unknowns}:
                    yield Babbling(sender.choice, receiver.choice, reply, holds)

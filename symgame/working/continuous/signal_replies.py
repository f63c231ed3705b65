"""The receivers' replies in a signalling game. One whose loss is a square just guesses the mean."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from symgame.algebra import Formula, Signs, implies, signs_on, simplify
from symgame.calculus.functions import calls_in
from symgame.model.continuous.rules import Choice, End, Pick
from symgame.model.continuous.signalling import Drawn, SignallingGame
from symgame.solve.continuous.induction import Subgame
from symgame.solve.continuous.signals.off_path import OffPath
from symgame.solve.continuous.signals.receivers import as_weighted, stages_by_label
from symgame.solve.work import Work
from symgame.working.continuous import equilibria
from symgame.working.continuous.records import Part
from symgame.working.steps import Step


@dataclass(frozen=True)
class Guess(Step):
    """The receiver loses a fixed multiple of the squared gap between the reply and a target that the type sets."""

    choice: Choice
    targets: tuple[tuple[Drawn, Formula], ...]
    belief: tuple[Formula, ...]  # empty if the receiver sees the type
    after: tuple[str, ...] = ()  # the labels, if they matter


def replies(receivers: Subgame, off_path: OffPath, work: Work) -> Iterator[Step]:
    """If the receivers face the same problem after every label, it is solved once."""
    parts = off_path.parts
    stages = list(stages_by_label(parts, off_path.domain, work)) if parts.signalled.labels else [receivers]

    def problem(stage: Subgame) -> list[object]:
        return [
            (f.when, c.player, c.name, c.labels, x, f.payoffs[c.player])
            for f in stage.families
            for c, x in f.play.items()
        ]

    is_one = len(stages) > 1 and all(problem(stage) == problem(stages[0]) for stage in stages)
    guesses = [_guess(stage, parts) for stage in stages]
    problems = [guess and (guess.choice.player, guess.choice.name, guess.targets, guess.belief) for guess in guesses]
    for k, stage in enumerate(stages[:1] if is_one else stages):
        if guess := guesses[k]:
            labels = tuple(label for label, each in zip(parts.signalled.labels, problems) if each == problems[k])
            if problems.index(problems[k]) == k:
                yield replace(guess, after=() if len(labels) == len(stages) else labels)
            continue
        for step in equilibria.backward(parts.shared, as_weighted(parts, stage, work), work, {}):
            if isinstance(step, Part):  # that a belief is a probability goes without saying
                case = simplify(step.case, parts.game.domain & parts.simplex)
                step = replace(step, case=case, moves=step.moves[1:] if is_one else step.moves)
            yield step


def _guess(stage: Subgame, parts: SignallingGame) -> Guess | None:
    given, choices, weights, targets = stage.history.given, [], set(), []
    for node in stage.root.children:
        if not isinstance(node, Pick) or not isinstance(end := node.children[0], End):
            return None
        payoff, reply = end.amounts[node.choice.player] * parts.game.better, node.choice.variable
        if calls_in([payoff]) or reply in payoff.denominator.variables or payoff.degree(reply) != 2:
            return None
        _, slope, weight = (x / payoff.denominator for x in payoff.numerator.coefficients(reply))
        target = -slope / (2 * weight)
        if payoff != weight * (Formula(reply) - target) ** 2 or not implies(given, node.interval.around(target)):
            return None
        choices.append(node.choice)
        weights.add(weight)
        targets.append(target)
    if len(weights) > 1 or signs_on(weights.pop(), given) is not Signs.LT:
        return None
    if len({(c.player, c.name) for c in choices}) > 1 or choices[0].player == parts.sender:
        return None
    belief = parts.belief if len(set(choices)) == 1 else ()
    return Guess(choices[0], tuple(zip((each.drawn for each in parts.types), targets)), belief)

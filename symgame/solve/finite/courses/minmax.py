"""The payoff to which the others can hold a player in a stage: the threat that keeps up a Nash equilibrium."""

from collections.abc import Iterator
from dataclasses import replace

from symgame.algebra import Formula, Region, Variable, greatest
from symgame.model.family import Family
from symgame.model.finite.strategic_form import reduced_form
from symgame.solve.answers import Selection
from symgame.solve.finite.courses.stages import TreeStage
from symgame.solve.finite.nash import all_equilibria
from symgame.solve.subgames.course import Course, combinations


def punishments(stage: TreeStage, player: int) -> Iterator[Course]:
    """Payoffs to which the player can be held, among them the least. They come with no play."""
    count, movers = stage.tree.player_count, stage.tree.movers

    def held(when: Region, free: tuple[Variable, ...], payoff: Formula) -> Course:
        return Course(Family(when, tuple(sorted(free)), {}, (payoff,) * count))

    for combination in combinations([end.threats(player) for end in stage.ends], stage.region, stage.work):
        paid = [following.payoffs[player] for following in combination.chosen]
        if stage.question.selection is Selection.PURE or len(movers) < 2 or player not in movers:
            form = reduced_form(stage.paying((payoff,) * count for payoff in paid))
            stage.work.spend(len(form.cells) // 50, "writing out the strategic form")
            for replies in dict.fromkeys(zip(*form.matrix(player, player))):
                for when, best in greatest([payoff * stage.better for payoff in replies], combination.when):
                    yield held(when, combination.free, replies[best])
            continue
        # The minmax is the player's worst equilibrium once all others oppose the player (von Stengel and Koller, 1997).
        opposed = tuple(
            replace(following, payoffs=tuple(payoff if i == player else -payoff for i in range(count)))
            for following, payoff in zip(combination.chosen, paid)
        )
        for part in stage.stages(combination._replace(chosen=opposed)):
            for family in all_equilibria(part, stage.work):
                yield held(family.when & combination.when, family.free + combination.free, family.payoffs[player])

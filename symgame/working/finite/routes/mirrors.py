"""In a symmetric table for two players, a case whose mirror image has been worked is not worked again."""

from collections.abc import Mapping
from dataclasses import replace

from symgame.diagnostics import GameError
from symgame.model.finite.tree import FiniteGame
from symgame.solve.finite.symmetries import symmetry_of
from symgame.solve.work import Work
from symgame.working.finite.records.choices import AlreadyListed, Implied
from symgame.working.finite.records.results import Found
from symgame.working.finite.records.supports import Mirrors
from symgame.working.steps import Distribution, Split, Steps, Subcase, every

Earlier = Mapping[frozenset[str], Distribution]  # for a support of the second player, its image in an earlier case


def without_mirror_images(game: FiniteGame, steps: Steps, work: Work) -> Steps:
    """The steps end in one case for each support of the first player."""
    last = steps[-1]
    if not isinstance(last, Split) or not all(_is_about(game.players[0], case.supposing) for case in last.cases):
        return steps
    if not _is_symmetric(game, work):
        return steps
    cases: list[Subcase] = []
    earlier: dict[frozenset[str], Distribution] = {}
    for case in last.cases:
        cases.append(replace(case, steps=_shortened(case.steps, game.players[1], earlier)))
        earlier[frozenset(case.supposing[0].support)] = case.supposing[0]
    return (*steps[:-1], Split(tuple(cases)))


def _is_symmetric(game: FiniteGame, work: Work) -> bool:
    """Whether the players are alike with no exchange of labels, which a reader would not see."""
    if len(game.players) != 2 or len(game.shape.members) != 2:
        return False
    try:
        symmetry = symmetry_of(game, work)
    except GameError:
        return False
    second = max(game.shape.members)
    first, places = symmetry.originals[second]
    return all(first.actions[place] == action for action, place in zip(second.actions, places))


def _is_about(player: str, plays: tuple[Distribution, ...]) -> bool:
    return [play.mover.player for play in plays] == [player]


def _shortened(steps: Steps, player: str, earlier: Earlier) -> Steps:
    def pointer(plays: tuple[Distribution, ...], rest: Steps) -> Steps:
        """In place of the rest, if that is more than its result."""
        image = earlier.get(frozenset(plays[0].support)) if _is_about(player, plays) else None
        if image is None or len(rest) < 3 or any(isinstance(step, Split | AlreadyListed) for step in rest):
            return rest
        found = tuple(every(Found, rest))
        return (Mirrors(image, bool(found)), *found)

    for i, step in enumerate(steps):
        if isinstance(step, Implied):
            return (*steps[: i + 1], *pointer(step.plays, steps[i + 1 :]))
        if isinstance(step, Split):
            cases = (replace(case, steps=pointer(case.supposing, case.steps)) for case in step.cases)
            return (*steps[:i], Split(tuple(cases)), *steps[i + 1 :])
    return steps

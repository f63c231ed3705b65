"""What a planner can choose from in a game with intervals."""

from collections.abc import Iterator

from symgame.algebra import Formula
from symgame.calculus.signs import with_values
from symgame.model.continuous.profiles import plays
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family


def pure_courses(game: ContinuousGame) -> Iterator[Family[Choice]]:
    """A family for each smooth piece, with every pick free. A move can depend only on what its mover knows."""
    count = len(game.players)
    for when, amounts, actions in plays(game.root, {}, game.domain):
        labels = {choice.variable: action for choice, action in actions.items() if choice.labels}
        free = tuple(sorted(choice.variable for choice in actions if not choice.labels))
        play: dict[Choice, tuple[Formula, ...]] = {choice: (action,) for choice, action in sorted(actions.items())}
        yield Family(with_values(when, labels), free, play, amounts[:count], reports=amounts[count:])

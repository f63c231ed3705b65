"""The letters that follow --for and --axes: those of the game, or in `check` new ones."""

from collections.abc import Collection, Sequence

from symgame.algebra import Variable, parameter
from symgame.diagnostics import mistake
from symgame.elaborate import Source
from symgame.model.game import Game
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call

FIRST_POSITION = 500  # after the game's parameters, and before the letters of a shorthand


def check_subjects(source: Loaded, game: Game, call: Call) -> None:
    for name in (name for name in call.subjects if name not in game.letters):
        if isinstance(source, Source) and name in source.settings:
            raise mistake(f"--for {name} needs a letter, but {name} has a value", hint=f"leave {name} unset")
        if not name.isidentifier():
            raise mistake(f"--for needs a letter, not “{name}”", hint="such as --for p, or --for p,q")
        if call.verb != "check":
            hint = f"the letters are {', '.join(game.letters)}" if game.letters else "this game has no letters"
            raise mistake(f"there is no letter “{name}” to solve for", hint=hint)


def new_letters(game: Game, call: Call) -> list[Variable]:
    names = [name for name in call.subjects if name not in game.letters]
    return [parameter(name, FIRST_POSITION + i) for i, name in enumerate(names)]


def check_used(letters: Sequence[Variable], used: Collection[Variable]) -> None:
    for letter in letters:
        if letter not in used:
            message = f"--for names “{letter}”, which is neither a parameter nor in the profile"
            raise mistake(message, hint="check its spelling")


def axes_of(game: Game, text: str) -> tuple[Variable, ...]:
    names, known = text.replace(",", " ").split(), {parameter.name: parameter for parameter in game.parameters}
    hint = f"the parameters without a value are {', '.join(known)}" if known else "every parameter has a value"
    for name in (name for name in names if name not in known):
        raise mistake(f"there is no parameter “{name}” to put on an axis", hint=hint)
    if not 0 < len(names) == len(set(names)) <= 2:
        raise mistake("--axes takes one parameter, or two different ones", hint=hint)
    return tuple(known[name] for name in names)

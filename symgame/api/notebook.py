"""The `%%game` cell, which `%load_ext symgame` adds to IPython and Jupyter."""

from typing import Any

from symgame.api.game import Game, parse
from symgame.diagnostics import GameError
from symgame.render.mistakes import diagnostics_text
from symgame.render.screen import Screen


def load_ipython_extension(shell: Any) -> None:
    from IPython.core.error import UsageError

    def game(line: str, cell: str) -> Game:
        """Reads the cell as a game and shows it. `%%game NAME` keeps it in NAME, and plain `%%game` in `game`."""
        name = line.strip() or "game"
        if not name.isidentifier():
            raise UsageError(f"%%game takes the name of a variable, not “{name}”")
        try:
            found = parse(cell)
        except GameError as error:
            raise UsageError("\n" + diagnostics_text(error.diagnostics, "error", Screen())) from None
        shell.user_ns[name] = found
        return found

    shell.register_magic_function(game, "cell", "game")

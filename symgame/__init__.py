"""An exact, symbolic solver for game theory.

>>> import symgame
>>> symgame.load("gunfight").check(Earp="Draw", Stranger="Draw/Draw").strict
p > 1/2
"""

from typing import TYPE_CHECKING, Any

from symgame.diagnostics import GameError, LimitError

if TYPE_CHECKING:
    from symgame.api import Game, Result, example_names, from_arrays, load, load_ipython_extension, parse

__all__ = [
    "Game",
    "GameError",
    "LimitError",
    "Result",
    "example_names",
    "from_arrays",
    "load",
    "load_ipython_extension",
    "parse",
]


def __getattr__(name: str) -> Any:
    """The Python interface loads on first use, so that the command does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'symgame' has no attribute '{name}'")
    from symgame import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__

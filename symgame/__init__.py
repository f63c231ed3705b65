"""An exact, symbolic solver for game theory.

>>> import symgame
>>> symgame.load("gunfight").check(Earp="Draw", Stranger="Draw/Draw").strict
p > 1/2
"""

TYPE_CHECKING = False  # even `typing` would lengthen the time in which the command cannot catch Ctrl-C
if TYPE_CHECKING:
    from typing import Any

    from symgame.api import Game, Result, example_names, from_arrays, load, load_ipython_extension, parse, weave
    from symgame.diagnostics import GameError, LimitError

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
    "weave",
]


def __getattr__(name: str) -> "Any":
    """The Python interface loads on first use, so that the command does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'symgame' has no attribute '{name}'")
    from importlib import import_module

    return getattr(import_module("symgame.diagnostics" if name.endswith("Error") else "symgame.api"), name)


def __dir__() -> list[str]:
    return __all__

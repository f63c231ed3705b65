"""The Python interface: games that never change in place, and results that hold SymPy objects."""

from symgame.api.finite.arrays import from_arrays
from symgame.api.game import Game, load, parse
from symgame.api.notebook import load_ipython_extension
from symgame.api.result import Result
from symgame.api.weaving import weave
from symgame.verbs.files import example_names

__all__ = ["Game", "Result", "example_names", "from_arrays", "load", "load_ipython_extension", "parse", "weave"]

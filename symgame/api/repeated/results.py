"""Each verb's result for a repeated game."""

from typing import Any

from symgame.api.repeated.bounded import RoundsSolution
from symgame.api.result import Result

# The class of each verb's result, where it is not a plain `Result`.
RESULTS: dict[str, type[Result[Any]]] = {"solve": RoundsSolution}

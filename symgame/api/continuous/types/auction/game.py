"""What `Game` asks of an auction, which is the same as for any game with continuous types."""

from symgame.api.continuous.types.game import information_sets as information_sets
from symgame.api.continuous.types.game import showing_verb as showing_verb
from symgame.api.continuous.types.game import strategy_text as strategy_text

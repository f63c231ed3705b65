"""The equilibria of a repeated game, for a web page."""

from dataclasses import replace

from symgame.render.document import Inline
from symgame.solve.repeated.lines import RoundByRound
from symgame.solve.repeated.paths import paths
from symgame.writeup.explorer.listing import Listed, Listing
from symgame.writeup.repeated.line_words import LineWords
from symgame.writeup.repeated.round_by_round import heading, story


def listing(answer: RoundByRound) -> Listing:
    """Whole courses of play if they are few, and else the ways to begin."""
    game = answer.game
    if whole := paths(answer):
        starts = (LineWords(game, replace(path.lines[0][1], when=path.when)) for path in whole)
        return Listing(heading(answer), [_listed(w, "play", story(path, game)) for w, path in zip(starts, whole)])
    starts = (LineWords(game, line) for line in answer.first_lines)
    return Listing((heading(answer), ": how they begin"), [_listed(w, "first", w.profile()) for w in starts])


def _listed(words: LineWords, name: str, play: Inline) -> Listed:
    game, line = words.game, words.line
    paid = zip(game.players[: 1 if game.zero_sum else None], map(words.inline, line.payoffs))
    word = "cost" if game.costs else "payoff"
    return Listed(line.when, [(name, play), *((f"{word} of {player}", amount) for player, amount in paid)])

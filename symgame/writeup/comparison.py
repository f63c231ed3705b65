"""The answer of `compare`: for each pair of equilibria, the shared measures side by side."""

from collections.abc import Iterator

from symgame.algebra import Region, Signs
from symgame.algebra.writing.spelling import python
from symgame.model.game import Game
from symgame.render.document import Algebra, AlgebraLine, Block, Grid, Heading, Inline, Lines, Paragraph, Strong, listed
from symgame.solve.comparison import Comparison, Pair
from symgame.working.measures import Gaps
from symgame.writeup.json import Json
from symgame.writeup.measures import SIGN_NAMES, label, measure_json, play_words, sign_words, signs_json
from symgame.writeup.narration.voice import Told, Voice, tell
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math

KEYS = {Signs.GT: "first_higher", Signs.LT: "second_higher", Signs.EQ: "equal"}


def comparison_blocks(found: Comparison, names: tuple[str, str]) -> Iterator[Block]:
    game = found.both
    if not found.pairs:
        yield Paragraph("At no value of the parameters do both games have an equilibrium.")
    if found.matched:
        matches = (f"{own} with {theirs}" for theirs, own in found.matched.items())
        yield Paragraph(("The players are matched by their order: ", listed(matches), "."))
    for number, pair in enumerate(found.pairs, 1):
        inside = pair.when & game.domain
        when = "" if pair.when == Region.EVERYWHERE else ("for ", math(pair.when, game.domain))
        if len(found.pairs) > 1:
            yield Paragraph((Strong(f"Pair {number}"), (", ", when) if when else "", ":"))
        elif when:
            yield Paragraph(("Both have an equilibrium ", when, ":"))
        if lines := tuple(_play_lines(pair, names, inside)):
            yield Lines(lines)
        words = {Signs.GT: names[0], Signs.LT: names[1], Signs.EQ: "equal"}
        rows = tuple(
            (
                label(d.first, game),
                math(d.first.value, inside),
                math(d.second.value, inside),
                sign_words(d.signs, words, inside),
            )
            for d in pair.differences
        )
        yield Grid(("", *names, "higher in"), rows)


def _play_lines(pair: Pair, names: tuple[str, str], inside: Region) -> Iterator[Inline]:
    """The play that the table does not show, which tells one equilibrium from another."""
    shown = {measure for difference in pair.differences for measure in difference[:2]}
    for name, side in zip(names, (pair.first, pair.second)):
        if words := play_words((measure for measure in side.measures if measure not in shown), inside):
            yield (f"In {name}, ", words, ".")


def comparison_json(found: Comparison, names: tuple[str, str]) -> Json:
    def pair_json(pair: Pair, game: Game) -> Json:
        inside = pair.when & game.domain
        differences = [
            {"role": d.first.role.value, "name": d.first.name, **signs_json(d.signs, KEYS, inside)}
            for d in pair.differences
        ]
        return {
            "when": python(condition(pair.when, game.domain)),
            "first": [measure_json(measure, inside) for measure in pair.first.measures],
            "second": [measure_json(measure, inside) for measure in pair.second.measures],
            "differences": differences,
        }

    return {"games": list(names), "pairs": [pair_json(pair, found.both) for pair in found.pairs]}


@tell.register
def _gaps(step: Gaps, voice: Voice) -> Told:
    inside = step.given
    yield Heading(f"The first game less the second, in pair {step.pair}", voice.level)
    yield Algebra(
        tuple(
            AlgebraLine(
                (label(measure, voice.game), ": ", math(gap, inside)), reason=sign_words(signs, SIGN_NAMES, inside)
            )
            for measure, gap, signs in step.gaps
        )
    )

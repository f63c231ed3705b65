"""The answer of `compare`: for each pair of equilibria, the shared measures side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Region, Signs
from symgame.algebra.generic import is_on_knife_edge
from symgame.algebra.writing.spelling import python
from symgame.model.game import Game
from symgame.model.measures import Role
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Document,
    Emphasis,
    Grid,
    Heading,
    Inline,
    Lines,
    Paragraph,
    Strong,
    joined,
    listed,
)
from symgame.solve.comparison import Comparison, Pair
from symgame.working.measures import Gaps
from symgame.writeup.json import Json
from symgame.writeup.measures import (
    SIGN_NAMES,
    label,
    measure_json,
    play_words,
    sign_words,
    signs_json,
    verdicts_by_sign,
)
from symgame.writeup.narration.voice import Told, Voice, tell
from symgame.writeup.sections import Half
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math

KEYS = {Signs.GT: "first_higher", Signs.LT: "second_higher", Signs.EQ: "equal"}


def closing_comparison(
    found: Comparison, names: tuple[str, str], scopes: Sequence[Inline], half: Half | None
) -> Document:
    """The last part of the notes on two games, or the last problem of their sheet."""
    question = f"Compare the equilibrium outcomes of {names[0]} and {names[1]}. Who is better off in which game?"
    if half is Half.QUESTIONS:
        return Document((Paragraph(question),), "Comparison")
    lasting = tuple(pair for pair in found.pairs if not is_on_knife_edge(pair.when)) or found.pairs
    sides = (("the ", _in_a_sentence(scope), f" of {name}") for scope, name in zip(scopes, names))
    opening = (
        ("We compare ", joined(sides, " with "), "."),
        " Each pair has one outcome from each game." if lasting[1:] else "",
        " Pairs that exist only at a threshold are left out." if lasting != found.pairs else "",
    )
    asked = [Paragraph(Emphasis(question), explains="below")] if half else []
    blocks = comparison_blocks(replace(found, pairs=lasting), names, concludes=True)
    return Document((*asked, Paragraph(opening), *blocks), "Comparison")


def _in_a_sentence(heading: Inline) -> Inline:
    if isinstance(heading, str) and not heading.startswith(("Nash", "Bayes", "Markov")):
        return heading[0].lower() + heading[1:]
    return heading


def comparison_blocks(found: Comparison, names: tuple[str, str], concludes: bool = False) -> Iterator[Block]:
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
        if concludes:
            yield from _who_gains(pair, names, game)


def _who_gains(pair: Pair, names: tuple[str, str], game: Game) -> Iterator[Block]:
    """Of the players for whom the answer does not turn on the parameters."""
    better = Signs.of(game.better)
    verdicts = {better: f"better off in {names[0]}", better.mirrored: f"better off in {names[1]}"}
    players: dict[Signs, list[Inline]] = {}
    for first, _, signs in pair.differences:
        if first.role is Role.PAYOFF and len(signs) == 1:
            players.setdefault(next(iter(signs)), []).append(first.name)
    if players:
        yield Paragraph(("So ", verdicts_by_sign(players, {**verdicts, Signs.EQ: "just as well off in both"}), "."))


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

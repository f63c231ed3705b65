"""What the notes on any game with types say of the same game with nature's move made public."""

from collections.abc import Iterator, Sequence

from symgame.algebra import Formula, Signs
from symgame.render.document import Block, Inline, listed
from symgame.writeup.narration.voice import More, Voice, more
from symgame.writeup.sections import Section, SectionName

OPENING = "Suppose instead that everyone sees nature's move before choosing."


def benchmark_section(blocks: Sequence[Block], compares: bool, proviso: str = "") -> Section:
    then = ", and compare it with your answer under private information" if compares else ""
    question = f"{OPENING} Find the equilibrium in each case{then}.{proviso}"
    heading = "Comparison with complete information" if compares else "With complete information"
    return Section(SectionName.BENCHMARK, heading, blocks, question)


def payoffs_compared(
    public: Sequence[Formula], private: Sequence[Formula], signs: Sequence[Signs], voice: Voice
) -> Iterator[More]:
    """`signs` are those of the first payoffs less the second."""
    yield more("In expectation, ", voice.payoffs(public, each="each player"), " with complete information.")
    if not private:
        return
    if set(signs) == {Signs.EQ}:
        yield more("That is the same as with private information.")
        return
    yield more("With private information, ", voice.payoffs(private, each="each player"), ".")
    effects: dict[str, list[Inline]] = {}
    for player, sign in zip(voice.game.players, signs):
        if sign in (Signs.GT, Signs.LT):
            effects.setdefault("better" if sign is Signs.of(voice.game.better) else "worse", []).append(player)
    if effects:
        clauses = (
            ("everyone" if len(own) == len(signs) else listed(own), f" {how} off") for how, own in effects.items()
        )
        yield more("So making the information public leaves ", listed(clauses), " on average.")

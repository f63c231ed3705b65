"""The verbs `minimax` and `plot` for a repeated two-player table, and their sections of the notes."""

from dataclasses import dataclass

from symgame.diagnostics import LimitError
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Document, Heading, Paragraph
from symgame.solve.repeated.finite.folk_theorem import Minmax, PayoffSets, minmax, payoff_sets, repeated_table
from symgame.solve.work import Work, limits_as_errors
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.json import Json
from symgame.writeup.repeated.finite import folk_theorem as words
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.title import answer_document


@dataclass(frozen=True)
class Punished(Report):
    game: RepeatedGame
    values: tuple[Minmax, ...]

    def document(self) -> Document:
        return answer_document(self.game, (Heading(words.MINMAX), *words.minmax_blocks(self.values, self.game)))

    def json(self) -> Json:
        return words.minmax_json(self.values, self.game)


@dataclass(frozen=True)
class Plotted(Punished):
    sets: PayoffSets

    def document(self) -> Document:
        return answer_document(self.game, (Heading(words.PAYOFF_SETS), *words.sets_blocks(self.sets, self.game)))

    def json(self) -> Json:
        return words.sets_json(self.sets, self.game)


def minimax(game: RepeatedGame, call: Call, work: Work) -> Punished | None:
    if (table := repeated_table(game)) is None:
        return None
    with limits_as_errors(work):
        return Punished(call, game, tuple(minmax(table, player, work) for player in range(2)))


def plot(game: RepeatedGame, call: Call, work: Work) -> Plotted | None:
    if (table := repeated_table(game)) is None or (found := minimax(game, call, work)) is None:
        return None
    with limits_as_errors(work):
        return Plotted(call, game, found.values, payoff_sets(table, found.values))


def sections(game: RepeatedGame, work: Work) -> list[Section]:
    try:
        found = plot(game, Call("plot"), work)
    except LimitError:
        return [Section(SectionName.PICTURES, words.FOLK_THEOREM, [Paragraph(words.LEFT_OUT)])]
    if found is None or (table := repeated_table(game)) is None:
        return []
    blocks = [*words.minmax_working(found.values, table, game), *words.sets_blocks(found.sets, game)]
    question = "Find the minmax values, and draw the feasible and the individually rational payoffs."
    return [Section(SectionName.PICTURES, words.FOLK_THEOREM, blocks, question)]

"""The verb `compare`, for games of any two forms."""

from dataclasses import dataclass, replace
from pathlib import PurePath

from symgame.model.game import Game
from symgame.render.document import Document, Heading, Lines
from symgame.solve.comparison import Comparison, compare
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.report import Report, solved
from symgame.verbs.table_of_verbs import Call
from symgame.working.measures import explain_comparison
from symgame.working.steps import Steps
from symgame.writeup.comparison import comparison_blocks, comparison_json
from symgame.writeup.json import Json, completeness_json, game_json
from symgame.writeup.title import incomplete, title


@dataclass(frozen=True)
class Compared(Report):
    answers: tuple[Report, Report]
    names: tuple[str, str]
    comparison: Comparison

    def document(self) -> Document:
        scopes = Lines(tuple((f"{name}: ", answer.heading(), ".") for name, answer in zip(self.names, self.answers)))
        blocks = (scopes, Heading("Side by side"), *comparison_blocks(self.comparison, self.names))
        both = replace(self.comparison.both, title=" and ".join(self.names))
        return Document((*blocks, *incomplete(self.missing)), title(both))

    def json(self) -> Json:
        found = comparison_json(self.comparison, self.names)
        return game_json(self.comparison.both) | completeness_json(self.missing) | found

    def steps(self, work: Work) -> Steps:
        return explain_comparison(self.comparison)

    @property
    def missing(self) -> str:
        return " ".join(f"{name}: {one.missing}" for name, one in zip(self.names, self.answers) if one.missing)


def report(source: Loaded, game: Game, call: Call, work: Work) -> Compared:
    other: Loaded = call.others[0]
    second = other.build()
    call.check_applies(second.form)
    answers = solved(source, game, call, work), solved(other, second, call, replace(work, spent=0))
    names = PurePath(source.name).stem or source.title, PurePath(other.name).stem or other.title
    if names[0] == names[1] or not all(names) or "-" in names:
        names = "first", "second"
    return Compared(
        call, game, answers, names, compare(answers[0].game, answers[0].paths(), answers[1].game, answers[1].paths())
    )

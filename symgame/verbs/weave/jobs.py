"""What the worker does for one command of a document."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from symgame.diagnostics import Diagnostic
from symgame.render.document import Document, Inline
from symgame.render.labels import with_labels
from symgame.solve.work import limits_as_errors
from symgame.verbs.files import Draft, Text
from symgame.verbs.jobs import compute, salvage, source_of
from symgame.verbs.output import document_of, label_stem
from symgame.verbs.report import Report, work_for
from symgame.verbs.table_of_verbs import Call
from symgame.verbs.worker import Channel

Writer = Callable[[Document], str]


class Passage(NamedTuple):
    text: str
    title: Inline
    stem: str  # of its labels
    missing: str
    warnings: tuple[Diagnostic, ...]


def answer(game: Text, call: Call, write: Writer, earlier: Sequence[Passage], channel: Channel) -> Passage:
    return _passage(compute(source_of(Draft(game), channel), call, channel), write, earlier)


def answer_in_part(
    kept: Sequence[bytes], call: Call, write: Writer, earlier: Sequence[Passage], channel: Channel
) -> Passage:
    return _passage(salvage(kept, call, channel), write, earlier)


def _passage(report: Report, write: Writer, earlier: Sequence[Passage]) -> Passage:
    """A title is not said twice running. A verb's second answer on a game has labels like tab:chicken:solve-2:1."""
    taken = {passage.stem for passage in earlier}
    stems = (label_stem(report) + (f"-{number}" if number > 1 else "") for number in count(1))
    stem = "" if report.call.bare else next(stem for stem in stems if stem not in taken)
    with limits_as_errors(work_for(report.call)):
        whole = document_of(report)
        is_repeated = [whole.title] == [passage.title for passage in earlier if passage.title][-1:]
        document = Document(whole.blocks, "" if is_repeated else whole.title)
        text = write(with_labels(document, stem) if stem else document)
    return Passage(text, whole.title, stem, report.missing, tuple(report.game.warnings))

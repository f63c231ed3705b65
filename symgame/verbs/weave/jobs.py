"""What the worker does for one command of a document."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from symgame.diagnostics import Diagnostic
from symgame.render.document import Document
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
    stem: str  # of its labels
    missing: str
    warnings: tuple[Diagnostic, ...]


def answer(game: Text, call: Call, write: Writer, stems: Sequence[str], channel: Channel) -> Passage:
    return _passage(compute(source_of(Draft(game), channel), call, channel), write, stems)


def answer_in_part(kept: Sequence[bytes], call: Call, write: Writer, stems: Sequence[str], channel: Channel) -> Passage:
    return _passage(salvage(kept, call, channel), write, stems)


def _passage(report: Report, write: Writer, taken: Sequence[str]) -> Passage:
    """A second answer of one verb on one game has labels such as tab:chicken:solve-2:1."""
    stems = (label_stem(report) + (f"-{number}" if number > 1 else "") for number in count(1))
    stem = "" if report.call.bare else next(stem for stem in stems if stem not in taken)
    with limits_as_errors(work_for(report.call)):
        document = replace(document_of(report), byline=())
        text = write(with_labels(document, stem) if stem else document)
    return Passage(text, stem, report.missing, tuple(report.game.warnings))

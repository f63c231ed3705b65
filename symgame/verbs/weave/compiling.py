"""Turns a woven document into a PDF: by TeX, and for Markdown first by pandoc."""

import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from symgame.diagnostics import Diagnostic, GameError, mistake, past_limit
from symgame.render.latex.run import SECONDS, typeset
from symgame.verbs.weave.manuscript import Manuscript

# The sandbox keeps pandoc from every file and from the network.
PANDOC = ("pandoc", "--sandbox", "--standalone", "--from=markdown", "--to=latex")


class Line(NamedTuple):
    text: str
    number: int | None  # of the line of the author's document that it comes from


def latex_of(manuscript: Manuscript, markdown: Sequence[Line]) -> tuple[list[Line], list[Diagnostic]]:
    """With the warnings."""
    by_hand = f"weave to a {manuscript.ending} file, and convert that"
    if not shutil.which("pandoc"):
        raise mistake("pandoc was not found, and a PDF of Markdown needs it", hint=f"install pandoc, or {by_hand}")
    given = "\n".join(line.text for line in markdown).encode()
    try:
        done = subprocess.run(PANDOC, input=given, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise past_limit(f"pandoc took more than {SECONDS} seconds", hint=by_hand) from None
    said = " ".join(done.stderr.decode(errors="replace").split())
    if done.returncode:
        raise GameError(Diagnostic(f"pandoc failed: {said}", hint=by_hand, source=manuscript.name))
    warnings = [Diagnostic(f"pandoc says: {said}", source=manuscript.name)] if said else []
    if manuscript.ending == ".qmd":
        message = "pandoc made this PDF, so Quarto's code cells and cross-references were not worked out"
        warnings.append(Diagnostic(message, hint="if you use them, weave to a .qmd file and run `quarto render`"))
    return [Line(text, None) for text in done.stdout.decode().splitlines()], warnings


def compiled(manuscript: Manuscript, lines: Sequence[Line], path: Path) -> tuple[bytes, list[Diagnostic]]:
    """The PDF, with the warnings. What TeX says of a line is said of the author's."""

    def placed(found: Diagnostic) -> Diagnostic:
        number = lines[found.place.line - 1].number if found.place and found.place.line <= len(lines) else None
        return manuscript.at(number, found) if number else replace(found, place=None, source=manuscript.name)

    try:
        content, warnings = typeset("\n".join(line.text for line in lines), path, manuscript.path)
    except GameError as error:
        raise type(error)(*map(placed, error.diagnostics)) from None
    return content, list(map(placed, warnings))

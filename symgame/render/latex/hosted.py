"""Answers as parts of an author's own LaTeX document, whose preamble gets the packages and macros that they need."""

import re

from symgame.render.document import Document, Heading
from symgame.render.latex.flow import flow, written
from symgame.render.latex.measure import Room
from symgame.render.latex.pages import COLUMN, grouped
from symgame.render.latex.preamble import preamble
from symgame.render.latex.subscripts import with_subscripts

SLIDE = Room(width=307, height=190, em=11)  # beamer's own frame, under a title
BEGINNING = re.compile(r"(?m)^[^%\n]*\\begin\s*\{document\}")
CLEVEREF = re.compile(r"(?m)^[^%\n]*\\usepackage[^%\n]*\bcleveref\b")
BEAMER = re.compile(r"(?m)^[^%\n]*\\documentclass\s*(?:\[[^\]]*\])?\s*\{beamer\}")


def room_in(host: str) -> Room:
    return SLIDE if BEAMER.search(host) else COLUMN


def passage(document: Document, room: Room) -> str:
    """It defines no macro, so it may stand in a frame. Its headings open no sections, as those are the author's."""
    document = with_subscripts(document)
    title = [Heading(document.title, 2)] if document.title else []
    body = written(list(flow([*title, *document.blocks], room)))
    return grouped(re.sub(r"(?m)^\\(sub)?(?:sub)?section\*", r"\\sg\1heading", body))


def additions(passages: str, host: str) -> str:
    """To the preamble. They come after the author's packages, so that no options clash."""
    height = "\\providecommand\\sgheight{.75\\textheight}\n" if BEAMER.search(host) else ""
    return f"% Added by symgame.\n{height}{preamble(passages)}"


def place_of_additions(host: str) -> int | None:
    """The number of lines before them, if there is a preamble. cleveref has to be loaded after amsmath."""
    if beginning := BEGINNING.search(host):
        return host.count("\n", 0, (CLEVEREF.search(host, 0, beginning.start()) or beginning).start())
    return None

"""A report as a web page. A list of equilibria that depends on parameters gets sliders."""

from dataclasses import replace

from symgame.algebra.writing.subject import solving_for
from symgame.render.document import Document
from symgame.render.html import as_html
from symgame.render.latex.subscripts import with_subscripts
from symgame.render.typed_numbers import with_typed_numbers
from symgame.verbs.output import document_of, with_readable_roots
from symgame.verbs.report import Report
from symgame.writeup.explorer.panel import chart_of, explorer, regime_map
from symgame.writeup.section_names import SectionName


def web_page(report: Report) -> str:
    document, game = document_of(report), report.game
    with solving_for(report.subjects):
        listing = report.listing() if game.parameters and SectionName.EQUILIBRIA in report.call.sections else None
        if listing is None or not listing.equilibria:
            return as_html(document)
        maps = tuple(block for block in document.blocks if chart_of(block))
        if report.call.verb == "plot":  # its map moves next to the sliders
            document = replace(document, blocks=tuple(block for block in document.blocks if block not in maps))
        if not maps:
            drawn = with_typed_numbers(Document(regime_map(game, listing, report.missing)), game.words.numerals)
            maps = with_readable_roots(drawn, report.call).blocks
        return as_html(document, explorer(game, listing, with_subscripts(Document(maps)).blocks, report.missing))

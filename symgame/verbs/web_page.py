"""A report as a web page. A list of equilibria that depends on parameters gets sliders."""

from dataclasses import replace

from symgame.algebra import Undecided
from symgame.algebra.writing.subject import solving_for
from symgame.render.document import Blocks, Document
from symgame.render.html import as_html
from symgame.render.latex.subscripts import with_subscripts
from symgame.solve.work import if_affordable
from symgame.verbs.output import document_of, with_readable_roots
from symgame.verbs.report import Report
from symgame.writeup.explorer.listing import Listing
from symgame.writeup.explorer.panel import chart_of, explorer

BUDGET_FOR_A_MAP = 5_000


def web_page(report: Report) -> str:
    document = document_of(report)
    with solving_for(report.subjects):
        listing = report.listing() if report.game.parameters else None
        if listing is None or not listing.equilibria:
            return as_html(document)
        maps: Blocks = tuple(block for block in document.blocks if chart_of(block))
        if report.call.verb == "plot":  # its map moves next to the sliders
            document = replace(document, blocks=tuple(block for block in document.blocks if block not in maps))
        beside = with_subscripts(with_readable_roots(Document(maps[:1] or _regime_map(listing)), report.call))
        return as_html(document, explorer(report.game, listing, beside.blocks, report.missing))


def _regime_map(listing: Listing) -> Blocks:
    """Where no map can be drawn, the sliders do without."""
    try:
        return tuple(if_affordable(BUDGET_FOR_A_MAP, listing.regime_map) or ())
    except (Undecided, ZeroDivisionError):
        return ()

"""The answer of `plot` for a game with intervals, as a document and as JSON."""

from collections.abc import Callable
from dataclasses import dataclass

from symgame.algebra import Undecided
from symgame.diagnostics import mistake
from symgame.model.game import Game
from symgame.render.document import Code, Document, Figure, Paragraph
from symgame.render.pictures.plain_text import plain
from symgame.render.pictures.plots.relations import Plane, Relation, RelationPlot
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.signals.equilibria import Signals
from symgame.solve.work import Work
from symgame.writeup.continuous.plots.best_replies import reply_figures
from symgame.writeup.continuous.plots.example import main_values
from symgame.writeup.continuous.plots.statics import regime_map, statics_figures, telling_parameter
from symgame.writeup.continuous.signals.plots import signal_figures
from symgame.writeup.json import Json, formula_json
from symgame.writeup.plots.loci import Values
from symgame.writeup.title import incomplete, title


@dataclass(frozen=True)
class Plots:
    values: Values  # of the parameters, where they are not on an axis
    figures: tuple[Figure, ...]
    missing: str


def plots_of(answer: Courses, work: Work) -> Plots:
    values, failed = main_values(answer), []

    def attempt(subject: str, make: Callable[[], list[Figure]]) -> list[Figure]:
        try:
            return make()
        except (Undecided, ZeroDivisionError):
            failed.append(subject)
            return []

    if isinstance(answer, Signals):
        replies: list[Figure | None] = [*attempt("the signals", lambda: signal_figures(answer, values, work))]
    else:
        replies = list(reply_figures(answer, values, work))
    if None in replies:
        failed.append("some best replies")
    figures = [*filter(None, replies), *attempt("the map of regimes", lambda: regime_map(answer))]
    if parameter := telling_parameter(answer):
        figures += attempt(f"play against {parameter.name}", lambda: statics_figures(answer, parameter, values))
    missing = f"Not drawn, for want of exact boundaries: {' and '.join(failed)}." if failed else ""
    if not figures and not missing and not answer.missing:
        message = "there is nothing to plot: no pick replies to one other pick, and play depends on no real parameter"
        raise mistake(message, hint="draw the game with `tree`")
    return Plots(values, tuple(figures), missing)


def plot_document(game: Game, plots: Plots, missing: str) -> Document:
    setting = ",".join(f"{parameter.name}=VALUE" for parameter in plots.values)
    advice = [Paragraph(("To choose the values yourself, add ", Code(f"--set {setting}"), "."))] if setting else []
    return Document((*plots.figures, *advice, *incomplete(missing)), title(game))


def plots_json(plots: Plots) -> Json:
    """The coordinates are rounded, as in the picture."""
    return {
        "values": {parameter.name: formula_json(value) for parameter, value in plots.values.items()},
        "plots": [
            {"caption": plain(figure.caption), **_plane_json(plane)}
            for figure in plots.figures
            if isinstance(figure.picture, RelationPlot)
            for plane in figure.picture.planes
        ],
    }


def _plane_json(plane: Plane) -> Json:
    return {
        "axes": [{"name": plain(axis.name), "range": list(axis.span)} for axis in (plane.across, plane.up)],
        "sets": [{"name": plain(layer.name), **_relation_json(layer.relation)} for layer in plane.layers],
        "marked": _relation_json(plane.marked),
    }


def _relation_json(relation: Relation) -> Json:
    paths = {"curves": relation.curves, "areas": relation.areas, "open_edges": relation.open_edges}
    found: Json = {key: [[[round(x, 9), round(y, 9)] for x, y in path] for path in own] for key, own in paths.items()}
    return found | {"points": [[round(x, 9), round(y, 9)] for x, y in dict.fromkeys(relation.points)]}

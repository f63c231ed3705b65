"""Pictures of trees and of equilibria. Each is laid out once, as a `Drawing`, for TikZ, matplotlib and the terminal."""

from symgame.render.pictures.data import plot_json, tree_json
from symgame.render.pictures.documents import image, plot_document, tree_document
from symgame.render.pictures.plots.figures import parameter_figures, payoff_figures
from symgame.render.pictures.plots.replies import best_reply_figures
from symgame.render.pictures.trees.picture import tree_figure

__all__ = [
    "best_reply_figures",
    "image",
    "parameter_figures",
    "payoff_figures",
    "plot_document",
    "plot_json",
    "tree_document",
    "tree_figure",
    "tree_json",
]

"""The LaTeX back end. Its output needs TeX Live's base, recommended and pictures collections; see docs/notes.md."""

from symgame.render.latex.beamer import slides
from symgame.render.latex.maths import mathematics
from symgame.render.latex.pages import article, fragment
from symgame.render.latex.run import pdf

__all__ = ["article", "fragment", "mathematics", "pdf", "slides"]

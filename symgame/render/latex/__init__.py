"""The LaTeX back end. Its output needs pdflatex and TeX Live's base, recommended and pictures collections."""

from symgame.render.latex.beamer import slides
from symgame.render.latex.maths import mathematics
from symgame.render.latex.pages import article, fragment
from symgame.render.latex.run import has_tex, pdf

__all__ = ["article", "fragment", "has_tex", "mathematics", "pdf", "slides"]

"""Documents as one HTML file that needs no network, with MathML, inline SVG and sliders for the parameters."""

from symgame.render.html.page import as_html

__all__ = ["as_html"]

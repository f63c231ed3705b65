"""Running text with its mathematics and marks, as HTML."""

from symgame.render.document import Code, Emphasis, Inline, Marked, Math, Strong, Struck
from symgame.render.html.maths import escaped, mathml
from symgame.render.latex.maths import Style


def inline(content: Inline, style: Style = Style.LINE) -> str:
    match content:
        case str():
            return escaped(content)
        case tuple():
            return "".join(inline(part, style) for part in content)
        case Math(notation):
            return mathml(notation, style)
        case Emphasis(inner):
            return f"<em>{inline(inner, style)}</em>"
        case Strong(inner):
            return f"<strong>{inline(inner, style)}</strong>"
        case Marked(inner, partly):
            return f'<mark class="{"partly" if partly else "best"}">{inline(inner, style)}</mark>'
        case Struck(inner):
            return f"<del>{inline(inner, style)}</del>"
        case Code(text):
            return f"<code>{escaped(text)}</code>"

"""The whole file. Its policy lets the browser load nothing, and run no script but ours."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from symgame.render.document import Document, Lines
from symgame.render.html.blocks import blocks
from symgame.render.html.explorer import Explorer, explorer_html
from symgame.render.html.inline import inline
from symgame.render.html.maths import escaped
from symgame.render.latex.subscripts import with_subscripts
from symgame.render.pictures.plain_text import plain

MOST_BLOCKS_UNLINKED = 8  # a longer document starts with a link to the sliders


def as_html(document: Document, explorer: Explorer | None = None) -> str:
    name, document = plain(document.title) or "symgame", with_subscripts(document)
    body = [f"<h1>{inline(document.title)}</h1>"] if document.title else []
    body.append(blocks([Lines(document.byline)]))
    if explorer and len(document.blocks) > MOST_BLOCKS_UNLINKED:
        body.append('<nav><a href="#explorer">Try values of the parameters</a></nav>')
    body.append(blocks(document.blocks))
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    if explorer:
        script = _text_of("numbers.js") + _text_of("thresholds.js") + _text_of("explorer.js")
        policy += f"; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
        body += [explorer_html(explorer), f'<script type="module">{script}</script>']
    main = "\n".join(body)
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escaped(name)}</title>
<style>
{_text_of("page.css")}</style>
</head>
<body><main>
{main}
</main></body>
</html>
"""


def _text_of(name: str) -> str:
    return files("symgame.render.html").joinpath(name).read_text(encoding="utf-8")

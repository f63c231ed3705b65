"""The part of a page that follows the parameters: sliders, the map, and the equilibria that hold.

`explorer.js` fills it in. It gets formulas as data, called terms, which `numbers.js` describes.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from symgame.algebra.writing.notation import Letter
from symgame.render.document import Blocks, Inline, Math
from symgame.render.html.blocks import blocks
from symgame.render.html.inline import inline
from symgame.render.html.maths import escaped
from symgame.render.latex.maths import Style

# An "or" of "and"s. A condition is a product of boundaries, by their positions, and the signs that it may have.
Cells = list[list[tuple[list[int], int]]]


class Slider(NamedTuple):
    """The numbers are fractions, such as "-1/2"."""

    name: str
    whole: bool
    start: str
    grid: list[str]


class Boundary(NamedTuple):
    term: Any
    parameters: list[int]  # on which it depends
    linear: list[int]  # those in which it has degree one


class Entry(NamedTuple):
    lines: Sequence[tuple[Inline, Inline]]  # each with its name
    ways: Sequence[tuple[Cells, Inline]]  # where it holds, and what its free letters then range over
    when: Inline


@dataclass(frozen=True)
class Explorer:
    heading: Inline
    sliders: Sequence[Slider]
    meanings: Sequence[Inline]  # of the sliders' letters
    boundaries: Sequence[Boundary]
    domain: Cells
    domain_words: Inline
    entries: Sequence[Entry]
    figures: Blocks
    remarks: Blocks


def explorer_html(explorer: Explorer) -> str:
    data = {
        "sliders": [slider._asdict() for slider in explorer.sliders],
        "boundaries": [boundary._asdict() for boundary in explorer.boundaries],
        "domain": explorer.domain,
        "entries": [[cells for cells, _ in entry.ways] for entry in explorer.entries],
    }
    return f"""<section id="explorer" data-game="{escaped(json.dumps(data, separators=(",", ":")))}" hidden>
<h2>Try values</h2>
<p>Move a slider, or type a number such as 0.25 or 1/3. The buttons hit the thresholds exactly.</p>
<div class="columns">
<div id="controls">{"".join(map(_slider, explorer.sliders, explorer.meanings))}</div>
<div id="map"><button id="reset">Start again</button>{blocks(explorer.figures)}</div>
<div id="results">
<h3>{inline(explorer.heading)}</h3>
<p id="count" role="status"></p>
<p id="outside" hidden>The game is for {inline(explorer.domain_words)}.</p>
{"".join(map(_entry, count(1), explorer.entries))}
{blocks(explorer.remarks)}
</div></div>
</section>"""


def _slider(slider: Slider, meaning: Inline) -> str:
    name, letter = escaped(slider.name), inline(Math(Letter(slider.name)))
    return f"""<div class="parameter" role="group" aria-label="{name}">
<label>{letter} = <input type="text" aria-label="value of {name}" autocomplete="off" spellcheck="false"></label>
<input type="range" aria-label="{name}" autocomplete="off">
<p class="meaning">{inline(meaning)}</p><p class="mistake" role="alert"></p><p class="thresholds"></p>
</div>"""


def _entry(number: int, entry: Entry) -> str:
    lines = "".join(f"<dt>{inline(name)}</dt><dd>{inline(text, Style.DISPLAY)}</dd>" for name, text in entry.lines)
    ways = "".join(f'<p class="way">{inline(text, Style.DISPLAY)}</p>' for _, text in entry.ways)
    doubt = '<p class="doubt">The page cannot decide whether this one holds here.</p>'
    foot = f'<p class="when">No. {number}. {inline(entry.when)}</p>'
    return f'<article class="entry">{doubt}<dl>{lines}</dl>{ways}{foot}</article>\n'

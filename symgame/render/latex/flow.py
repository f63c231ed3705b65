"""Flattens a document's blocks into a sequence of LaTeX pieces, each with its height and its enclosing lists.

An article writes the whole sequence. Slides cut it between any two pieces, and reopen the lists on the next frame.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, dropwhile, repeat, takewhile
from typing import NamedTuple

from symgame.render import document as d
from symgame.render.latex import tabular as tables
from symgame.render.latex.fitting import runs
from symgame.render.latex.inline import inline
from symgame.render.latex.maths import Style, has_long_fraction
from symgame.render.latex.measure import Room, Slab, Tex
from symgame.render.latex.sentences import parts_of

DEEPEST = 3  # beamer nests no more lists than this
INDENT = 1.6  # ems
# It is not left alone on a line.
LAST_WORD = re.compile(r"(?<=[\w,;:$}]) ((?:\w{1,12}|\$(?:[^$]{1,12}|\\dfrac[^$]*)\$|\\emph\{\w{1,12}\})\)?[.:?]?)$")
PROFILE = re.compile(r"\((?:\\emph\{)?\w{1,8}\}?(?:, (?:\\emph\{)?\w{1,8}\}?){1,3}\)")  # such as (A, B)
NUMBERED_NAME = re.compile(r"\b([A-Z][a-z]+) (?=\d\b)")  # such as Firm 2
VALUES = re.compile(r"(?:,|(?<=[?!])) (?=[Ww]ith [^ ]+~=~)")  # in a title
NARROWEST_TEXT = 17  # ems; less than this is never broken into lines
MOST_UNEVEN = 110  # ems of text, which is two lines or three
SANS = 0.95  # the width of the type on slides, against that on paper
SECTIONS = (r"\section*", r"\subsection*", r"\subsubsection*")


class Item(NamedTuple):
    """An item of the list that is the `block`-th of its run of blocks."""

    block: int
    position: int
    label: str


@dataclass(frozen=True)
class FlowEntry:
    slab: Slab
    block: d.Block
    within: tuple[Item, ...] = ()
    leads: bool = False  # it introduces the next entry, and stays on its page
    legends: tuple["FlowEntry", ...] = ()  # of a table


def flow(blocks: Sequence[d.Block], room: Room, within: tuple[Item, ...] = ()) -> Iterator[FlowEntry]:
    inner = replace(room, width=room.width - INDENT * room.em) if len(within) < DEEPEST else room
    for number, (block, following) in enumerate(zip(blocks, [*blocks[1:], None])):
        legends = tuple(entry for legend in _legends(blocks, number) for entry in flow([legend], room, within))
        match block:
            case d.Items(items):
                is_short = all(isinstance(each, d.Paragraph) for item in items for each in item)
                inner = replace(inner, stacks_fractions=is_short and _stacks(items))  # alike in every item
                for i, (item, label) in enumerate(zip(items, block.marks(r"$\bullet$"))):
                    yield from flow(item, inner, (*within, Item(number, i, label)))
            case d.Cases(cases):
                for i, case in enumerate(cases):
                    yield FlowEntry(_paragraph(inline(d.Strong(case.label)), room), block, within, leads=True)
                    yield from flow(case.body, inner, (*within, Item(number, i, "")))
            case d.Grid() if block.shorter and not tables.fits(block, room):
                for entry, label in zip(flow(block.shorter, room, within), chain([block.label], repeat(""))):
                    yield replace(entry, slab=next(_numbered([entry.slab], label)), legends=entry.legends + legends)
            case _:
                reserved = min(sum(legend.slab.height for legend in legends), room.height / 3)
                slabs = list(_slabs(block, replace(room, height=room.height - reserved)))
                for slab in slabs:
                    leads = slab.source.endswith(":") or (slab is slabs[-1] and _leads(block, following, room))
                    yield FlowEntry(slab, block, within, leads, legends)


def explains(block: d.Block | None) -> d.Explains:
    return block.explains if isinstance(block, d.Paragraph | d.Lines) else ""


def _leads(block: d.Block, following: d.Block | None, room: Room) -> bool:
    if isinstance(block, d.Heading) or explains(block) == "below" or explains(following) == "above":
        return following is not None or isinstance(block, d.Heading)
    if not isinstance(block, d.Paragraph) or block.explains:
        return False
    opening, *rest = parts_of(block.text) or [""]
    if following and isinstance(opening, d.Strong) and (rest in ([], ["."]) or isinstance(following, d.Items)):
        return True
    return isinstance(following, d.Algebra if room.has_overlays else d.Algebra | d.Items | d.Matrix | d.Grid)


def _legends(blocks: Sequence[d.Block], position: int) -> Iterator[d.Block]:
    """Those next to the table; for a payoff matrix, next to the run of matrices that it is a layer of."""
    table = blocks[position]
    if not isinstance(table, d.Grid | d.Matrix):
        return

    def is_a_layer(block: d.Block) -> bool:
        is_label = isinstance(block, d.Paragraph) and not block.explains and inline(block.text).source.endswith(":")
        return isinstance(table, d.Matrix) and (is_label or isinstance(block, d.Matrix))

    for side, outward in (("below", blocks[:position][::-1]), ("above", blocks[position + 1 :])):
        yield from (block for block in takewhile(explains, dropwhile(is_a_layer, outward)) if explains(block) == side)


def _slabs(block: d.Block, room: Room) -> Iterable[Slab]:
    match block:
        case d.Title(text):
            return [Slab(rf"{{\centering{large_title(text)}\par}}\medskip", 2.5 * room.line)]
        case d.Byline(lines):
            return [Slab(rf"{{\centering\large {inline(line).source}\par}}", 1.5 * room.line) for line in lines]
        case d.Heading(text, level):
            return [Slab(rf"{SECTIONS[min(level, 3) - 1]}{{\boldmath {inline(text).source}}}", 1.5 * room.line)]
        case d.Paragraph(text):
            is_stacked = room.stacks_fractions or _stacks([[block]])
            return [_paragraph(inline(text, Style.TABLE if is_stacked else Style.LINE), room)]
        case d.Lines(lines):
            style = Style.TABLE if _stacks([list(map(d.Paragraph, lines))]) else Style.LINE
            return _lines([inline(line, style) for line in lines if line], room)
        case d.Algebra():
            return tables.algebra(block, room)
        case d.Grid():
            return _numbered(tables.grid(block, room), block.label)
        case d.Matrix():
            return _numbered(tables.matrix(block, room), block.label)
        case d.Figure():
            return _figure(block, room)
        case d.PageBreak(restarts=True):  # only our own article defines the command, so a host's counters stay
            return [Slab(r"\clearpage\csname sgrestart\endcsname", 0)]
    return [Slab(r"\clearpage", 0)]


def _stacks(items: Sequence[Sequence[d.Block]]) -> bool:
    """A long fraction is stacked even in running text, unless that is too long to bear uneven lines."""
    texts = [each.text for item in items for each in item if isinstance(each, d.Paragraph)]
    return has_long_fraction(tuple(texts)) and all(inline(x).width <= MOST_UNEVEN for x in texts)


def large_title(text: d.Inline) -> str:
    """The values of its letters get a line of their own."""
    name, *values = VALUES.split(inline(text).source.replace(" = ", "~=~"), maxsplit=1)
    return rf"\LARGE {name}" + "".join(rf"\par\large {line}" for line in values)


def _numbered(parts: Iterable[Slab], label: str) -> Iterator[Slab]:
    for i, part in enumerate(parts):
        yield replace(part, source=tables.labelled(part.source, label)) if label and not i else part


def _paragraph(text: Tex, room: Room) -> Slab:
    source, width = text.source.strip(), room.width / room.em / (SANS if room.has_overlays else 1)
    if text.width > NARROWEST_TEXT:
        source = _tied(source)
    lines = text.lines(width)
    tall = min(lines, source.count(r"\dfrac")) if text.tall else 0
    return Slab(source, room.line * (lines + tall + 0.45))


def _tied(source: str) -> str:
    source = PROFILE.sub(lambda found: found[0].replace(", ", ",~"), source)
    return NUMBERED_NAME.sub(r"\1~", LAST_WORD.sub(r"~\1", source)).replace("$ = ", "$~=~").replace("} = $", "}~=~$")


def _lines(lines: list[Tex], room: Room) -> Iterator[Slab]:
    heights = [room.line * (line.lines(room.width / room.em) + line.tall) for line in lines]
    for run in runs(heights, room.height - room.line):
        source = "\\newline\n".join(re.sub("^ ", r"\\hspace*{1.5em}", lines[i].source) for i in run)
        yield Slab(rf"\noindent {source}", sum(heights[i] for i in run) + room.line / 2)


def _figure(figure: d.Figure, room: Room) -> Iterator[Slab]:
    """The parts of the picture, with the caption under the last, and under each that gets a slide."""
    caption, width = inline(figure.caption), 0.92 * room.width
    below = room.line * caption.lines(width / room.em) if figure.caption or figure.label else 0
    # A slide is scaled to fit, so there the length of a caption does not decide how a picture is laid out.
    spared = min(below, room.line if room.has_overlays else 4 * room.line)
    *earlier, last = figure.picture.tikz(room.width, room.height - spared - room.line)
    fits_a_page = sum(part.height + room.line for part in (*earlier, last)) + below <= room.height
    for part in earlier:
        if room.has_overlays and not fits_a_page:
            yield Slab(
                f"\\sgfigure{{%\n{part.source}}}{{{caption.source}}}", part.height + below + room.line, room.width
            )
        else:
            keep = r"\sgkeep" if fits_a_page else ""
            yield Slab(tables.centred(part.source) + keep, part.height + room.line, room.width)
    number = rf"\sgnumber{{figure}}{{{figure.label}}}{'. ' if figure.caption else ''}" if figure.label else ""
    source = f"\\sgfigure{{%\n{last.source}}}{{{number}{_tied(caption.source)}}}"
    yield Slab(source, last.height + below + room.line, room.width if earlier else last.width)


def written(entries: Sequence[FlowEntry], before: tuple[Item, ...] = ()) -> str:
    """The entries inside their lists. An item that `before` has already begun gets no label again."""
    lines: list[str] = []
    current: tuple[Item, ...] = ()
    for previous, entry in zip([None, *entries], entries):
        target = entry.within
        same = next((i for i, (a, b) in enumerate(zip(current, target)) if a != b), min(len(current), len(target)))
        in_same_list = same < min(len(current), len(target)) and current[same].block == target[same].block
        lines += [r"\end{itemize}"] * (min(len(current), DEEPEST) - min(same + in_same_list, DEEPEST))
        if previous and previous.leads and current and not target:  # the end of a list invites a break again
            lines.append(r"\sgkeep")
        for depth in range(same, len(target)):
            label = "" if target[: depth + 1] == before[: depth + 1] else target[depth].label
            if depth < DEEPEST:
                if depth > same or not in_same_list:
                    lines.append(r"\begin{itemize}")
                lines.append(rf"\item[{label}]")
            elif label:
                lines.append(label)
        lines.append(entry.slab.source + (r"\sgkeep" if entry.leads and not isinstance(entry.block, d.Heading) else ""))
        lines.append("")
        current = target
    return "\n".join([*lines, *[r"\end{itemize}"] * min(len(current), DEEPEST)]).rstrip()

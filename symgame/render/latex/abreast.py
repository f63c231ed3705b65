"""Sets narrow things of one kind side by side: the layers of a payoff table under their labels, or pictures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from symgame.render.document import Block, Cases, Figure, Matrix, Paragraph
from symgame.render.latex.flow import FlowEntry, explains
from symgame.render.latex.inline import inline
from symgame.render.latex.measure import Room, Slab

LEAST_SCALE = 0.85
GAP = 12  # points between two layers
HALF = 0.49  # of a line

Layer = tuple[FlowEntry, FlowEntry]  # a label and a table


def as_layers(blocks: Iterable[Block]) -> Iterator[Block]:
    """Cases that are each one payoff table become its layers."""
    for block in blocks:
        if isinstance(block, Cases) and all([type(each) for each in case.body] == [Matrix] for case in block.cases):
            yield from (each for case in block.cases for each in (Paragraph((case.label, ":")), *case.body))
        else:
            yield block


def abreast(flowing: Iterable[FlowEntry], room: Room) -> list[FlowEntry]:
    entries = list(flowing)
    found: list[FlowEntry] = []
    while entries:
        if layers := _opening_layers(entries, room):
            found += _rows(layers, room)
            del entries[: 2 * len(layers)]
        elif not room.has_overlays and sum(_is_narrow(each, Figure, room) for each in entries[:2]) == 2:
            found.append(_pictures(entries.pop(0), entries.pop(0), room))
        else:
            found.append(entries.pop(0))
    return found


def _is_narrow(entry: FlowEntry, kind: type, room: Room, abreast: int = 2) -> bool:
    return type(entry.block) is kind and not entry.within and entry.slab.width * LEAST_SCALE < room.width / abreast


def _lines(label: FlowEntry, width: float, room: Room) -> int:
    return inline(label.block.text).lines(width / room.em) if isinstance(label.block, Paragraph) else 1


def _opening_layers(entries: Sequence[FlowEntry], room: Room) -> list[Layer]:
    """The tables, each under a short label, with which the entries begin, if there are several."""

    def is_a_layer(layer: Layer) -> bool:
        label, table = layer
        is_label = type(label.block) is Paragraph and label.leads and not (label.within or explains(label.block))
        return is_label and _lines(label, HALF * room.width, room) <= 2 and type(table.block) is Matrix

    layers = list(takewhile(is_a_layer, zip(entries[::2], entries[1::2])))
    is_cut = [type(each.block) for each in entries[2 * len(layers) :][:1]] == [Matrix]
    return layers if layers[1:] and not is_cut else []


def _rows(layers: Sequence[Layer], room: Room) -> Iterator[FlowEntry]:
    """All are scaled alike. The labels of a row end on one line, and its tables begin on one."""

    def fit(count: int) -> bool:
        width = 2 * HALF * room.width / count
        return all(_is_narrow(t, Matrix, room, count) and _lines(label, width, room) <= 2 for label, t in layers)

    count = 3 if fit(3) and len(layers) not in (2, 4, 8) else 2 if fit(2) else 1
    width = max(2 * HALF * room.width / count, *(table.slab.width + GAP / 2 for _, table in layers))
    scale = min(1, room.width / (count * width))
    for start in range(0, len(layers), count):
        labels, tables = zip(*layers[start : start + count])
        lines = (
            f"\\kern{GAP}pt\n".join(rf"\sgcell{{{level}}}{{{width - GAP:.0f}pt}}{{{x.slab.source}{end}}}" for x in row)
            for level, row, end in (("b", labels, r"\strut"), ("t", tables, ""))
        )
        source = rf"\sglayers{{{count * width + 2:.0f}pt}}" + "".join(f"{{%\n{line}}}" for line in lines)
        height = room.line * max(_lines(label, width - GAP, room) + 1 for label in labels)
        height += max(table.slab.height for table in tables)
        is_kept = start + count < len(layers) <= 2 * count and 2 * scale * height < room.height
        yield replace(tables[-1], slab=Slab(source, scale * height, room.width), leads=is_kept or tables[-1].leads)


def _pictures(left: FlowEntry, right: FlowEntry, room: Room) -> FlowEntry:
    """Level at the top, since their captions may wrap."""
    source = rf"\sgpair{{{left.slab.source}}}{{{right.slab.source}}}"
    return replace(right, slab=Slab(source, max(left.slab.height, right.slab.height) + room.line, room.width))

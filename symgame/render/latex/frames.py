"""Cuts a section of slides into frames of one idea each, and a frame into the steps by which it is uncovered."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.render.document import Algebra, Block, Figure, Grid, Inline, Items, Matrix, Paragraph, Strong, joined
from symgame.render.latex.flow import FlowEntry, Item, flow, written
from symgame.render.latex.measure import Room

FRAME = Room(width=398, height=208, em=10, has_overlays=True)
MOST_FILL = 1.14  # a frame that is fuller than its room is scaled down to it
MOST_STEPS = 6

Step = list[FlowEntry]  # what one click uncovers


def in_sentences(blocks: Sequence[Block]) -> Iterator[Block]:
    """A paragraph that was joined up from sentences comes apart again, so that each can have its own click."""
    for block in blocks:
        if isinstance(block, Paragraph) and not block.explains:
            yield from map(Paragraph, _sentences(block.text))
        elif isinstance(block, Items):
            yield replace(block, items=tuple(tuple(in_sentences(item)) for item in block.items))
        else:
            yield block


def _sentences(text: Inline) -> list[Inline]:
    match text:
        case (earlier, " ", later):
            *done, last = _sentences(earlier)
            return [*done, last, later] if _ends_a_sentence(last) else [*done, (last, " ", later)]
    return [text]


def _ends_a_sentence(text: Inline) -> bool:
    """The bold label of a case does not count, so that it stays with what follows."""
    if isinstance(text, tuple):
        return bool(text) and not (len(text) == 2 and isinstance(text[0], Strong)) and _ends_a_sentence(text[-1])
    return isinstance(text, str) and text.endswith(".")


def frames(entries: Sequence[FlowEntry]) -> list[list[Step]]:
    """The cheapest way to cut a section: few frames, evenly filled, none crowded, and cut where the argument pauses."""
    steps = _steps(entries)
    best: list[tuple[float, int]] = [(0, 0)]  # for each end, the least cost and where the last frame starts
    for end in range(1, len(steps) + 1):
        choices: list[tuple[float, int]] = []
        for start in reversed(range(end)):
            frame = _with_legends(steps[start:end])
            fill = sum(entry.slab.height for step in frame for entry in step) / FRAME.height
            if choices and fill > MOST_FILL:
                break
            waste = (1 - fill) ** 2 if fill < 1 else 4 * (fill - 1)
            cut = _cut_cost(steps[start - 1], steps[start]) if start else 0
            choices.append((best[start][0] + 1 + waste + _crowding(frame) + cut, start))
        best.append(min(choices))
    found, end, names = [], len(steps), _case_names(entries)
    while end:
        start = best[end][1]
        frame = _with_legends(steps[start:end])
        found.append(_with_its_cases(frame, steps[start - 1][-1], names) if start else frame)
        end = start
    return found[::-1]


def _steps(entries: Sequence[FlowEntry]) -> list[Step]:
    """An entry appears together with what leads up to it, unless that would be far too much for a frame."""
    steps: list[Step] = []
    for entry in entries:
        if steps and steps[-1][-1].leads and sum(each.slab.height for each in steps[-1]) < MOST_FILL * FRAME.height:
            steps[-1].append(entry)
        else:
            steps.append([entry])
    return steps


def _with_legends(frame: Sequence[Step]) -> list[Step]:
    """A table whose legend is on another frame gets it again."""
    shown = {entry.slab for step in frame for entry in step}
    completed = []
    for step in frame:
        missing = {legend.slab: legend for entry in step for legend in entry.legends if legend.slab not in shown}
        shown.update(missing)
        completed.append([*step, *missing.values()])
    return completed


def _crowding(frame: Sequence[Step]) -> float:
    """The cost of a second idea: many clicks, another table or picture, or another case that takes some argument."""
    entries = list(itertools.chain(*frame))
    exhibits = [entry.block for entry in entries if isinstance(entry.block, Matrix | Grid | Figure)]
    are_layers = all(isinstance(block, Matrix) for block in exhibits) and len(frame) <= len(exhibits) + 1
    cases = Counter(step[-1].within[:1] for step in frame if step[-1].within)
    has_two_cases = len(cases) > 1 and max(cases.values()) > 2
    return 0.6 * max(0, len(frame) - MOST_STEPS) + 3 * (len(exhibits) > 1 and not are_layers) + 2 * has_two_cases


def _cut_cost(last: Step, next_step: Step) -> float:
    before, after = last[-1], next_step[0]
    shared = sum(item in after.within for item in before.within)
    follows_display = isinstance(before.block, Algebra | Matrix | Grid) and not after.leads
    lacks_its_words = isinstance(before.block, Paragraph) and isinstance(after.block, Matrix | Grid)
    parts_layers = isinstance(before.block, Matrix) and isinstance(next_step[-1].block, Matrix)
    return 0.6 * shared + 0.6 * follows_display + 1.5 * (lacks_its_words or parts_layers)


def _case_names(entries: Sequence[FlowEntry]) -> dict[tuple[Item, ...], Inline]:
    """The bold words with which each item of a list opens."""
    names = {}
    for entry in reversed(entries):
        opening = entry.block.text if isinstance(entry.block, Paragraph) else ""
        while isinstance(opening, tuple) and opening:
            opening = opening[0]
        names[entry.within] = opening.content if isinstance(opening, Strong) else ""
    return names


def _with_its_cases(frame: list[Step], before: FlowEntry, names: dict[tuple[Item, ...], Inline]) -> list[Step]:
    """A frame that starts in the middle of a case says which."""
    first = frame[0][0]
    still_open = (first.within[:depth] for depth in range(1, len(first.within) + 1))
    cases = [names[items] for items in still_open if before.within[: len(items)] == items and names.get(items)]
    if not cases:
        return frame
    (line,) = flow([Paragraph(joined(cases, " · "))], FRAME)
    reminder = replace(line, slab=replace(line.slab, source=rf"{{\small\color{{gray}}{line.slab.source}}}"))
    return [[reminder, *frame[0]], *frame[1:]]


def uncovered(frame: Sequence[Step], before: tuple[Item, ...]) -> str:
    """The frame's source. `before` has the items that the last frame left open.

    Overlays are counted by beamer, + for the next and . for the same, so a step can be added or removed by hand.
    """
    entries = []
    labels = {item: item.label for item in before}
    for step in frame:
        for i, entry in enumerate(step):
            for item in entry.within:  # a label is set before the entry that it stands beside
                labels.setdefault(item, item.label and rf"\uncover<{'.' if i else '.(1)'}->{{{item.label}}}")
            slab = replace(entry.slab, source=rf"\uncover<{'.' if i else '+'}->{{{entry.slab.source}\par}}")
            within = tuple(item._replace(label=labels[item]) for item in entry.within)
            entries.append(replace(entry, slab=slab, within=within, leads=False))
    return written(entries, before)

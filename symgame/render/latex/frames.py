"""Cuts slides into frames of one idea each, and a frame into the steps by which it is uncovered."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from symgame.render.document import Algebra, Figure, Grid, Heading, Inline, Lines, Matrix, Paragraph, Strong
from symgame.render.latex.flow import INDENT, FlowEntry, explains, flow
from symgame.render.latex.inline import inline
from symgame.render.latex.measure import Room
from symgame.render.latex.sentences import Sequel, parts_of

FRAME = Room(width=398, height=208, em=10, has_overlays=True)
MOST_FILL = 1.08  # a frame that is fuller than its room is scaled down to it
UTMOST_FILL = 1.22  # where the only other way is to leave a line or two alone on a frame
LEAST_FILL = 0.36  # an emptier frame would rather share with its neighbour
MOST_STEPS = 9
WIDEST_ASIDE = 205  # points, for a picture beside the text
LEAST_SCALE = 0.8  # of a picture that shares its frame
GUTTER = 16
# Such a sentence leans on the one before.
CONCLUDING = re.compile(
    r"(So|That|This|These|They|It|Then|Hence|Here|But|From there|With such|Equilibrium|To mix|Substitute for"
    r"|The first-order conditions?|No probability)\b"
)
# And such a one means nothing without it.
DEPENDENT = re.compile(
    r"(Otherwise|Given that|It follows|Also|Solving|Multiply|Divide|At each|The same"
    r"|The second derivative|Taking them|where|and|[^.]{0,70}\b(it (is|does) not|that.is(?= worth|$)))\b"
)
ANNOUNCING = re.compile(r"\b(cases|candidates|in turn|as follows|below|following|the table)\b[^.]*\.$", re.I)
EQUATION_NUMBER = re.compile(r"(?<![\w)}'])\([1-9]\)")

Step = list[FlowEntry]  # what is never parted


@dataclass(frozen=True)
class Frame:
    steps: list[Step]
    height: float
    aside: FlowEntry | None = None  # a picture, which stands to the right of the steps
    tallest: float = 0  # the height to which its picture is scaled down, if it is

    @property
    def entries(self) -> list[FlowEntry]:
        return list(chain(*self.steps))


def frames(entries: Sequence[FlowEntry]) -> list[Frame]:
    """The cheapest way to cut: few frames, evenly filled, none crowded, and cut where the argument pauses."""
    steps = _steps(entries)
    topics = dict(zip(map(id, entries), run_in_headings(entries)))
    best: list[tuple[float, list[Frame]]] = [(0, [])]  # for each end, the least cost and its frames
    for end in range(1, len(steps) + 1):
        choices: list[tuple[float, int, Frame]] = []
        for start in reversed(range(end)):
            frame = _laid_out(_with_legends(steps[start:end]))
            if choices and frame.height > UTMOST_FILL * FRAME.height:
                break
            cut = _cut_cost(steps[start - 1], steps[start]) if start else 0
            if start and not is_run_in(steps[start][0]) and topics[id(steps[start][0])]:
                cut += 1.2
            cut += _loose_ends(frame, steps[start - 1][-1:] if start else [], steps[end][:1] if steps[end:] else [])
            choices.append((best[start][0] + 1 + _waste(frame) + _crowding(frame) + cut, start, frame))
        cost, start, frame = min(choices, key=lambda choice: choice[:2])
        best.append((cost, [*best[start][1], frame]))
    return best[-1][1]


def label_of(entry: FlowEntry) -> tuple[Inline, ...]:
    """The bold words with which it opens, if any."""
    opening = parts_of(entry.block.text)[:1] if isinstance(entry.block, Paragraph) else []
    *words, last = next((parts_of(part.content) for part in opening if isinstance(part, Strong)), None) or [""]
    return (*words, last.rstrip(".:") if isinstance(last, str) else last) if last else ()


def is_run_in(entry: FlowEntry) -> bool:
    """Whether it opens with a whole sentence in bold, such as "Round 2." or "Suppose that p < q"."""
    if not isinstance(entry.block, Paragraph) or entry.within or not label_of(entry):
        return False
    bold, after, *_ = *parts_of(entry.block.text), ""
    return inline(bold).source.endswith(".}") or (isinstance(after, str) and after.startswith("."))


def run_in_headings(entries: Sequence[FlowEntry]) -> list[Inline]:
    """For each entry, the one that it stands under. Its reach ends at a paragraph that starts something new."""
    found: list[Inline] = []
    for entry in entries:
        is_new = type(entry.block) is Paragraph and not (entry.within or _concludes(entry))
        is_new = is_new and explains(entry.block) != "above"
        if is_run_in(entry):
            found.append(label_of(entry))
        else:
            found.append(found[-1] if found and not is_new and not isinstance(entry.block, Heading) else "")
    return found


def _concludes(entry: FlowEntry) -> bool:
    opening = parts_of(entry.block.text)[:1] if isinstance(entry.block, Paragraph) else []
    return any(isinstance(part, str) and bool(CONCLUDING.match(part)) for part in label_of(entry) or opening)


def _steps(entries: Sequence[FlowEntry]) -> list[Step]:
    """An entry appears together with what leads up to it, unless that would be far too much for a frame."""
    steps: list[Step] = []
    for entry in entries:
        has_room = bool(steps) and sum(each.slab.height for each in steps[-1]) < MOST_FILL * FRAME.height
        if steps and steps[-1][-1].leads and (has_room or explains(entry.block) == "above"):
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
        above = [legend for legend in missing.values() if explains(legend.block) == "below"]
        completed.append([*above, *step, *(legend for legend in missing.values() if legend not in above)])
    return completed


def aside_width(picture: FlowEntry) -> float:
    return min(max(picture.slab.width, WIDEST_ASIDE * LEAST_SCALE), WIDEST_ASIDE)


def _laid_out(steps: list[Step]) -> Frame:
    """One under the other. If that is too high, a picture goes to the side or is made a little smaller."""
    entries = list(chain(*steps))
    body = entries[isinstance(entries[0].block, Heading) :]  # a first heading is the frame's title
    stacked = Frame(steps, sum(entry.slab.height for entry in body))
    figures = [(entry, entry.block) for entry in body if isinstance(entry.block, Figure)]
    has_heading = any(isinstance(entry.block, Heading) for entry in body)
    if stacked.height <= FRAME.height or len(figures) != 1 or len(body) == 1 or has_heading:
        return stacked
    [(picture, figure)] = figures

    def below(width: float) -> float:
        return FRAME.line * (1 + inline(figure.caption).lines(width / FRAME.em))

    ink, width = picture.slab.height - below(FRAME.width), aside_width(picture)
    if picture.slab.width * LEAST_SCALE <= width and ink * LEAST_SCALE <= (limit := FRAME.height - below(width)):
        text = sum(_height_in(entry, FRAME.width - GUTTER - width) for entry in body if entry is not picture)
        if text <= FRAME.height:
            rest = [own for step in steps if (own := [entry for entry in step if entry is not picture])]
            return Frame(rest, max(text, min(ink, limit) + below(width)), picture, limit)
    limit = max(ink * LEAST_SCALE, ink + FRAME.height - stacked.height)
    return Frame(steps, stacked.height - ink + limit, tallest=limit)


def _height_in(entry: FlowEntry, width: float) -> float:
    """In a column of this width. It is infinite for a table or a formula that does not fit."""
    if isinstance(entry.block, Paragraph | Lines):
        column = replace(FRAME, width=width - INDENT * FRAME.em * len(entry.within))
        return sum(each.slab.height for each in flow([entry.block], column))
    return entry.slab.height if entry.slab.width <= 1.05 * width else float("inf")


def _waste(frame: Frame) -> float:
    fill = frame.height / FRAME.height
    if fill < 1:
        return (1 - fill) ** 2 + 20 * max(0, LEAST_FILL - fill)
    return 8 * (fill - 1) + 40 * max(0, fill - MOST_FILL)


def _crowding(frame: Frame) -> float:
    """The cost of a second idea: a heading, many steps, another table or picture, or another case of some length."""
    steps, entries = frame.steps, frame.entries
    headings = sum(isinstance(entry.block, Heading) for entry in entries[1:])
    exhibits = [entry.block for entry in entries if isinstance(entry.block, Matrix | Grid | Figure)]
    are_layers = all(isinstance(block, Matrix) for block in exhibits)
    cases = Counter(step[-1].within[:1] for step in steps if step[-1].within)
    has_two_cases = len(cases) > 1 and max(cases.values()) > 5
    has_two_exhibits = len(exhibits) > 1 and not are_layers
    can_share = isinstance(entries[0].block, Heading) and frame.height < 0.97 * FRAME.height
    topics = headings**2 * (2.2 if can_share else 4.5)
    ends_a_list = any(item.position for item in entries[0].within) and not entries[-1].within
    is_misplaced = ends_a_list and isinstance(entries[-1].block, Figure)  # it would seem to show the last item
    return topics + 2 * is_misplaced + 0.4 * max(0, len(steps) - MOST_STEPS) + 2 * has_two_exhibits + 2 * has_two_cases


def _loose_ends(frame: Frame, before: Step, after: Step) -> float:
    """The cost of a section or a case that shares the frame with something else, and yet is not all on it."""
    entries = [entry for entry in frame.entries if not isinstance(entry.block, Heading)] or frame.entries
    has_heading = any(isinstance(entry.block, Heading) for entry in frame.entries[1:])
    cases = {entry.within[:1] for entry in entries}
    cut_cases = sum(bool(each.within) and each.within[:1] in cases for each in (*before, *after))
    cut_sections = has_heading and any(not isinstance(each.block, Heading) for each in after)
    strands_an_opening = cut_sections and any(isinstance(entry.block, Heading) for entry in frame.entries[1:][-3:])
    opens_a_list = not entries[0].within and [item.position for item in entries[-1].within[:1]] == [0]
    lone_first = opens_a_list and any(each.within and label_of(each) for each in after)
    return cut_sections + 8 * strands_an_opening + 2.2 * lone_first + (3 * cut_cases if len(cases) > 1 else 0)


def _cut_cost(last: Step, next_step: Step) -> float:
    before, after = last[-1], next_step[0]
    if isinstance(after.block, Heading):
        return 0
    shared = sum(item in after.within for item in before.within)
    points_back = bool(re.search(r"^.{0,30}\b(this|these|those) [a-z]", after.slab.source))
    reads_formula = isinstance(before.block, Algebra) and isinstance(next_step[-1].block, Paragraph)
    cited = set(EQUATION_NUMBER.findall(after.slab.source))
    goes_on = isinstance(after.block, Sequel) or isinstance(before.block, Algebra)
    reads_table = isinstance(before.block, Matrix | Grid) and isinstance(next_step[-1].block, Paragraph)
    parts_formulas = isinstance(before.block, Algebra) and isinstance(next_step[-1].block, Algebra)
    lacks_its_words = isinstance(before.block, Paragraph | Lines) and isinstance(after.block, Matrix | Grid)
    parts_layers = isinstance(before.block, Matrix) and isinstance(next_step[-1].block, Matrix)
    parts_label = (
        bool(label_of(before)) and not _concludes(before) and before.within == after.within[: len(before.within)]
    )
    opens_a_list = len(after.within) > shared and not after.within[shared].position
    announces = isinstance(before.block, Paragraph) and bool(ANNOUNCING.search(before.slab.source))
    lists = [[item.block for item in entry.within] for entry in (before, after)]
    parts_items = bool(lists[0]) and lists[0] == lists[1] and not label_of(after)
    return (
        3.5 * parts_label
        + 0.7 * parts_items
        + reads_table
        + points_back
        + 0.5 * reads_formula
        + 0.6 * shared
        + 0.4 * goes_on
        + 0.9 * parts_formulas
        - 0.4 * is_run_in(after)
        + 1.5 * _concludes(after)
        + 4 * (announces and shared == len(before.within))
        + 0.8 * (opens_a_list and not shared and not before.within)
        + 3 * bool(DEPENDENT.match(after.slab.source))
        + 2 * any(cited.intersection(EQUATION_NUMBER.findall(entry.slab.source)) for entry in last)
        + 1.5 * (lacks_its_words or parts_layers)
    )

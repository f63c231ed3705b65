"""A document as beamer slides: the titles of its frames, and their source with the overlays."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from symgame.render.document import (
    Document,
    Figure,
    Heading,
    Inline,
    Matrix,
    PageBreak,
    Paragraph,
    Strong,
    Title,
    joined,
)
from symgame.render.latex.abreast import abreast, as_layers
from symgame.render.latex.fitting import runs
from symgame.render.latex.flow import INDENT, FlowEntry, Item, flow, large_title, written
from symgame.render.latex.frames import (
    FRAME,
    GUTTER,
    Frame,
    Step,
    aside_width,
    frames,
    is_run_in,
    label_of,
    run_in_headings,
)
from symgame.render.latex.inline import inline
from symgame.render.latex.measure import Slab
from symgame.render.latex.preamble import engine_line, preamble
from symgame.render.latex.sentences import Sequel, in_sentences, parts_of
from symgame.render.latex.subscripts import with_subscripts

LONGEST_TITLE = 30  # ems
MOST_CLICKS = 3  # on a frame, besides those for lines of algebra
LEAST_CLICK = 65  # points that a click should uncover
LARGEST = 1.25  # the scale of a table or picture that has a frame to itself
SKIP, WIDEST_SKIP = 5, 10  # points between two sentences
OPENING = re.compile(r"^(If|For|Suppose|Conversely|The|Both|Round|After|Why)\b")  # any other word may be a name

CONTINUED = r"\quad{\small\color{gray}continued}"

Names = dict[tuple[Item, ...], Inline]  # of the cases

SLIDES = rf"""\documentclass[10pt, aspectratio=169, usepdftitle=false]{{beamer}}
\usefonttheme[onlymath]{{serif}}
\setbeamertemplate{{navigation symbols}}{{}}
\setbeamertemplate{{footline}}{{\hfill\color{{gray}}\insertframenumber\kern1em\vskip4pt}}
\setbeamerfont{{itemize/enumerate subbody}}{{size=\normalsize}}
\setbeamerfont{{itemize/enumerate subsubbody}}{{size=\normalsize}}
\makeatletter
\def\@listi{{\leftmargin{INDENT}em\labelwidth1.1em\topsep0pt\parsep\parskip\itemsep1pt}}
\let\@listI\@listi\let\@listii\@listi\let\@listiii\@listi
\makeatother
\frenchspacing\relpenalty=2000 \binoppenalty=3000
\newcommand\sgheight{{{FRAME.height + 2:.0f}pt}}
\newcommand\sgtitle[1]{{{{\linewidth{FRAME.width:.0f}pt\strut\sgfit{{#1}}}}}}
\newcommand\sgtopic[1]{{\medskip{{\usebeamercolor[fg]{{frametitle}}\large#1\par}}}}
% The width, the space between sentences, and the text.
\newcommand\sgcolumn[3]{{\begin{{minipage}}{{#1}}%
  \raggedright\lineskip3pt\lineskiplimit1pt\parskip#2 #3\end{{minipage}}}}
\newcommand\sgframe[1]{{\centering\sgfit{{#1}}\par}}"""


def slides(document: Document) -> str:
    document = with_subscripts(document)
    pages = [_cover(document.title, *document.byline)] if document.title else []
    for title, entries in _parts(document):
        pages += [_cover(title)] if title else []
        for heading, body in _frames(entries, title or document.title):
            pages.append(f"\\begin{{frame}}{{\\sgtitle{{{heading}}}}}\n{body}\n\\end{{frame}}")
    body = "\n\n".join(pages) or _cover("")
    head = f"{engine_line(body)}{SLIDES}\n{preamble(SLIDES + body)}"
    return f"{head}\n\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _cover(text: Inline, *byline: Inline) -> str:
    words = rf"\centering\usebeamercolor[fg]{{title}}{large_title(text)}\par"
    words += "".join(rf"\medskip\color{{black}}\normalsize {inline(line).source}\par" for line in byline)
    return f"\\begin{{frame}}[plain]\n\\sgframe{{{_column(FRAME.width, SKIP, words)}}}\n\\end{{frame}}"


def _parts(document: Document) -> list[tuple[Inline, list[FlowEntry]]]:
    """The runs of entries between page breaks, each with its cover if it has one. Only frames' titles stay headings."""
    parts: list[tuple[Inline, list[FlowEntry]]] = [("", [])]
    chapter: Inline = ""
    for entry in abreast(flow(list(in_sentences(as_layers(document.blocks), FRAME.width / FRAME.em)), FRAME), FRAME):
        own = parts[-1][1]
        match entry.block:
            case Title(text):
                parts.append((text, []))
                chapter = ""
            case PageBreak():
                parts.append(("", [each for each in own if isinstance(each.block, Heading)][-1:]))
            case Heading(text, 1) if not entry.within:
                own.append(_topic(chapter := text))
            case Heading(text, 2) if not entry.within:
                # The section may name the case that is being worked on, so every title below it repeats it.
                own[-1:] = [each for each in own[-1:] if not isinstance(each.block, Heading)]
                both = _under(chapter, text)
                own += (
                    [replace(_topic(text), block=Heading(both))] if both else [_topic(chapter), _bold_line(text, entry)]
                )
            case Heading(text):
                own.append(_bold_line(text, entry))
            case _:
                own.append(entry)
    return [(title, own if any(not isinstance(each.block, Heading) for each in own) else []) for title, own in parts]


def _under(title: Inline, detail: Inline) -> Inline:
    """Both as one title, or nothing if that is too long."""
    first, *rest = parts_of(detail) or [""]
    if inline(title).source.endswith("?"):
        both = (title, " ", first, *rest)
    else:
        both = (
            title,
            ": ",
            OPENING.sub(lambda word: word[0].lower(), first) if isinstance(first, str) else first,
            *rest,
        )
    return detail if not title else both if inline(both).width <= LONGEST_TITLE else ""


def _topic(text: Inline) -> FlowEntry:
    """The title of a frame, or a heading inside one that two short sections share."""
    return FlowEntry(Slab(rf"\sgtopic{{{inline(text).source}}}", 2.2 * FRAME.line), Heading(text), leads=True)


def _bold_line(text: Inline, heading: FlowEntry) -> FlowEntry:
    (line,) = flow([Paragraph(Strong(text))], FRAME)
    return replace(line, within=heading.within, leads=True)


def _frames(entries: Sequence[FlowEntry], section: Inline) -> Iterator[tuple[str, str]]:
    """The source of each frame's title and body."""
    names: Names = {}
    before: tuple[Item, ...] = ()  # the items that the last frame left open
    titles: set[str] = set()
    topics = dict(zip(map(id, entries), run_in_headings(entries)))
    for frame in frames(entries):
        first, *_, last = 2 * frame.entries
        if isinstance(first.block, Heading):
            section, before, names, titles = first.block.text, (), {}, set()
            frame = replace(frame, steps=list(filter(None, [frame.steps[0][1:], *frame.steps[1:]])))
        for above, entry in zip([before, *(each.within for each in frame.entries)], frame.entries):
            if entry.within != above[: len(entry.within)]:
                names[entry.within] = label_of(entry)
        title: Inline = section
        open_cases = [before[:depth] for depth in range(1, len(before) + 1) if before[:depth] == first.within[:depth]]
        case = _only_case(frame, names)
        is_begun = bool(open_cases)
        if case:
            mark = frame.entries[0].within[0].label
            link = " Case" if isinstance(section, str) and section.endswith("?") else ", case"
            title = (section, f"{link} {mark[:-1]}") if mark.endswith(".") else section
            frame, before, open_cases = _unlisted(frame, is_begun), before[1:] if is_begun else (), open_cases[1:]
        elif topic := topics.get(id(first)):
            if {topics.get(id(entry)) for entry in frame.entries} <= {topic, "", None} and _under(section, topic):
                title, frame = _under(section, topic), _unlabelled(frame) if is_run_in(first) else frame
            elif not is_run_in(first):
                frame = _below(_reminder([topic]), frame)
        if reminder := [names[items] for items in open_cases if names.get(items)]:
            frame = _below(_reminder(reminder), frame)
        if case and _under(title, case):
            title = _under(title, case)
        elif case:
            frame = _below(next(flow([Paragraph(Strong(case))], FRAME)), frame)
        heading = inline(title).source
        yield heading + (CONTINUED if is_begun or heading in titles else ""), _body(frame, before)
        titles.add(heading)
        section = [section, *(each.block.text for each in frame.entries if isinstance(each.block, Heading))][-1]
        before = last.within


def _only_case(frame: Frame, names: Names) -> Inline:
    """The name of the case that fills the frame."""
    cases = {entry.within[:1] for entry in frame.entries}
    return names.get(cases.pop(), "") if len(cases) == 1 and len(frame.entries) > 1 else ""


def _unlisted(frame: Frame, is_begun: bool) -> Frame:
    """A case that has the frame to itself stands in no list, and its label moves to the top."""
    frame = replace(frame, steps=[[replace(entry, within=entry.within[1:]) for entry in step] for step in frame.steps])
    return frame if is_begun else _unlabelled(frame)


def _unlabelled(frame: Frame) -> Frame:
    """Without the bold words with which it opens. A sentence that ran on from them starts afresh."""
    (opening, *others), *later = frame.steps
    if not isinstance(opening.block, Paragraph):
        return frame
    _, *rest = parts_of(opening.block.text)
    if rest and isinstance(rest[0], str):
        words = rest[0].lstrip(".,: ")
        rest[0] = words[:1].upper() + words[1:]
    first = [*flow([Paragraph(tuple(rest))] if any(rest) else [], FRAME), *others]
    return replace(frame, steps=list(filter(None, [first, *later])) or frame.steps)


def _below(line: FlowEntry, frame: Frame) -> Frame:
    return replace(frame, steps=[[line, *frame.steps[0]], *frame.steps[1:]], height=frame.height + line.slab.height)


def _reminder(cases: Sequence[Inline]) -> FlowEntry:
    """A frame that starts in the middle of a case says which."""
    return next(flow([Paragraph(Strong(joined(cases, "; ")))], FRAME))


def _body(frame: Frame, before: tuple[Item, ...]) -> str:
    """With room to spare, sentences stand further apart, and a lone table or picture is larger."""
    spare = max(0, FRAME.height - frame.height) / (1.3 * len(frame.entries) + 2)
    skip, text = min(SKIP + spare, WIDEST_SKIP), _uncovered(_clicks(frame.steps), before)
    limit = f"\\def\\sgheight{{{frame.tallest:.0f}pt}}%\n" if frame.tallest else ""
    scale = min(LARGEST, FRAME.height / max(frame.height, 1), FRAME.width / max(frame.entries[0].slab.width, 1))
    if [type(entry.block) for entry in frame.entries] in ([Figure], [Matrix]) and scale > 1.05 and not frame.aside:
        return f"\\sgframe{{\\scalebox{{{scale:.2f}}}{{{_column(FRAME.width / scale - 1, skip, text)}}}}}"
    if not frame.aside:
        return f"\\sgframe{{{_column(FRAME.width, skip, limit + text)}}}"
    width = aside_width(frame.aside)
    columns = _column(FRAME.width - GUTTER - width, skip, text), _column(width, 0, limit + frame.aside.slab.source)
    return f"\\sgframe{{{columns[0]}\\hspace{{{GUTTER}pt}}%\n{columns[1]}}}"


def _column(width: float, skip: float, text: str) -> str:
    return f"\\sgcolumn{{{width:.0f}pt}}{{{skip:.0f}pt}}{{%\n{text}\n}}"


def _clicks(steps: Sequence[Step]) -> list[Step]:
    """One for each case, where there are a few of some length. Else a few runs of steps, of much the same height."""
    cases = [list(run) for _, run in groupby(steps, key=lambda step: step[0].within[:1])]
    if 2 < len(cases) <= MOST_CLICKS + 1 and len(steps) > len(cases) + 2:
        return [list(chain(*case)) for case in cases]
    heights = [sum(entry.slab.height for entry in step) for step in steps]
    choices = (runs(heights, tenths / 10 * sum(heights)) for tenths in range(2, 12))
    most = min(MOST_CLICKS, max(1, sum(heights) // LEAST_CLICK))
    found = next(choice for choice in choices if len(choice) <= most)
    return [list(chain(*steps[run.start : run.stop])) for run in found]


def _uncovered(clicks: Sequence[Step], before: tuple[Item, ...]) -> str:
    """Overlays are counted by beamer, + for the next and . for the same, so a click can be added or removed by hand."""
    entries: list[FlowEntry] = []
    has_sequels = any(isinstance(entry.block, Sequel) for entry in chain(*clicks))
    labels = {item: item.label for item in before}
    for click in clicks:
        for i, entry in enumerate(click):
            for item in entry.within:  # a label is set before the entry that it stands beside
                labels.setdefault(item, item.label and rf"\uncover<{'.' if i else '.(1)'}->{{{item.label}}}")
            follows_text = has_sequels and entries and isinstance(entries[-1].block, Paragraph)
            is_apart = follows_text and type(entry.block) is Paragraph and not entry.within
            space = r"\vskip.6\parskip" if is_apart else ""  # sentences of one paragraph stand closer
            slab = replace(entry.slab, source=rf"{space}\uncover<{'.' if i else '+'}->{{{entry.slab.source}\par}}")
            within = tuple(item._replace(label=labels[item]) for item in entry.within)
            entries.append(replace(entry, slab=slab, within=within, leads=False))
    return written(entries, before)

"""Reads a whole .game file: nests its lines by their indentation, and goes on after a mistake."""

import re
from dataclasses import dataclass, field, replace

from symgame.diagnostics import Diagnostic, GameError, LimitError, Place, mistake, past_limit
from symgame.syntax import comments, limits, slips, tree
from symgame.syntax.lines import Line, check_size, plain_name, split_lines, too_long
from symgame.syntax.parser import read_line
from symgame.syntax.plain import plain_branch
from symgame.syntax.table_rows import has_pipe, read_table, without_plain_cells

_RULES_UNDER: dict[type, str] = {tree.Move: "branch", tree.Strategy: "phase", tree.Phase: "conduct"}


@dataclass
class Outline:
    lines: dict[int, Line]
    statements: list[tree.Statement] = field(default_factory=list)
    mistakes: list[Diagnostic] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)  # the words of lines with mistakes, which may have declared them

    def code(self, place: Place) -> str:
        return self.lines[place.line].at(place)


@dataclass
class _Open:
    """A block that may still get more lines."""

    body: list[tree.Statement]
    rule: str
    indent: str


def read_outline(text: str) -> Outline:
    check_size(text)
    texts = split_lines(text)
    raw = ((number, line) for number, line in enumerate(texts, 1) if line.strip()[:1] not in ("", "#"))
    lines = [Line.of(*pair) for pair in raw]
    if len(text) > min(limits.LINE, limits.TOKENS):
        _check_lengths(lines)
    if names := _roles(lines):
        lines = [replace(line, names=names) for line in lines]
    outline = Outline({line.number: line for line in lines})
    if lines:
        _Nester(outline, lines, texts).run()
    else:
        hint = "a game starts with a line such as `players Ann, Bob`"
        outline.mistakes.append(Diagnostic("there is no game here: the text is empty", Place(1, 1), hint))
    return outline


def _roles(lines: list[Line]) -> dict[str, str]:
    """What the lexer cannot know: that `f(x)` is a call and no product, and that `Gain` or `log` is a name here."""
    code = re.sub(r'"[^"\n]*"', "", "\n".join(line.code for line in lines))
    roles = {plain_name(name): "FUNCTION" for name in re.findall(r"\b[Ll]et[ \t]+(\w+)[ \t]*\(", code)}
    of_groups: list[str] = []
    if re.search(r"(?m)^\s*[Pp]layers\b.*\sof\s", code):
        of_groups = ["sum", "count", "others", *re.findall(r"\b(highest|lowest)[ \t]*\(", code)]
    for word in (word for word in ("Gain", "Repeat", "strategy", "log", "exp", *of_groups) if word in code):
        given = rf"\b(?:(?i:let|deal|for|report)|picks)[ \t]+{word}\b"
        if re.search(rf"{given}|\b[Pp]aram\b.*\b{word}\b(?![ \t]*\()", code):
            roles.setdefault(word, "NAME")
        elif word in of_groups:
            roles[word] = "FUNCTION"
    return roles


def _check_lengths(lines: list[Line]) -> None:
    """Counting is far quicker than parsing, so a file that is too large is refused at once."""
    tokens = 0
    for line in lines:
        if len(line.code) > limits.LINE:
            hint = "name parts of a formula with `let`"
            raise past_limit(f"this line passes the limit of {limits.LINE:,} characters", Place(line.number, 1), hint)
        tokens += len(re.findall(r"[\w.]+|\S", without_plain_cells(line.code)))
        if tokens > limits.TOKENS:
            raise too_long(f"{limits.TOKENS:,} words and signs", line.number)


def _is_under(line: Line, parent: Line) -> bool:
    inner, outer = line.indent, parent.indent
    return inner != outer and (inner.startswith(outer) or len(inner.expandtabs()) > len(outer.expandtabs()))


class _Nester:
    def __init__(self, outline: Outline, lines: list[Line], texts: list[str]) -> None:
        self.outline, self.waiting = outline, lines[::-1]
        self.texts = texts  # with their comments
        self.open = [_Open(outline.statements, "top", lines[0].indent)]

    def run(self) -> None:
        while self.waiting and len(self.outline.mistakes) < limits.MISTAKES:
            line = self.waiting.pop()
            try:
                self._take(line)
            except LimitError:
                raise
            except GameError as error:
                self.outline.mistakes += error.diagnostics
                self._pass_over([line, *self._lines_under(line)])
        self._pass_over(self.waiting[-10_000:])

    def _pass_over(self, lines: list[Line]) -> None:
        self.outline.unread.update(word for line in lines for word in re.findall(r"\w+", line.code))

    def _lines_under(self, parent: Line) -> list[Line]:
        lines = []
        while self.waiting and _is_under(self.waiting[-1], parent):
            lines.append(self.waiting.pop())
        return lines

    def _rows_of(self, table: Line) -> list[Line]:
        """Nothing but a row has a pipe, so pasted rows need no indentation."""
        rows = []
        if self.waiting[1:] and has_pipe(self.waiting[-2]):  # the header, or a title above it
            rows.append(self.waiting.pop())
        while self.waiting and (_is_under(self.waiting[-1], table) or has_pipe(self.waiting[-1])):
            rows.append(self.waiting.pop())
        return rows

    def _block_of(self, line: Line) -> _Open:
        indent = line.indent
        for depth in reversed(range(len(self.open))):
            if self.open[depth].indent == indent:
                del self.open[depth + 1 :]
                return self.open[depth]
        place, innermost = Place(line.number, 1, max(len(indent), 1)), self.open[-1].indent
        if {" ", "\t"} <= {*indent, *innermost}:
            raise mistake("tabs and spaces are mixed in this indentation", place, "indent the block with one of them")
        if len(indent) > len(innermost):
            hint = "line it up with the line above, or end that line with `:` if it opens a block"
            raise mistake("this line is indented, but no block was opened", place, hint)
        raise mistake("this indentation matches no line above", place, "line it up with the other lines of its block")

    def _read(self, line: Line, block: _Open) -> tree.Statement:
        if block.rule == "branch" and (branch := plain_branch(line)):
            return branch
        if block.rule == "phase" and re.match(r"\s*(?:play|next|if)\s+(?!for\b)[^\s:]", line.code):
            hint = "put it under the name of a phase, such as `always:`"
            raise mistake("this line stands in no phase of the strategy", line.place, hint)
        try:
            statement: tree.Statement = read_line(block.rule, line)
        except GameError as error:
            if error.diagnostics[0].message != slips.NO_COLON:
                raise
            # With the colon put in, the block under the line can still be checked.
            statement = read_line(block.rule, replace(line, text=line.text + ":", code=line.code + ":"))
            self.outline.mistakes += error.diagnostics
        if (
            block.rule == "top"
            and isinstance(statement, tree.Payoff)
            and self.waiting
            and (title := slips.title_line(line))
        ):
            raise title  # `Payoff matrix`
        if isinstance(statement, tree.Payoff) and statement.bare:
            slip = slips.not_a_statement(line, "top") if block.rule == "top" else slips.misplaced_declaration(line)
            if slip:
                raise slip
        return statement

    def _take(self, line: Line) -> None:
        block = self._block_of(line)
        if "#" in (text := self.texts[line.number - 1]) and (cut := list(comments.in_line(text, line))):
            raise GameError(*cut)
        statement = self._read(line, block)
        if block.rule == "branch":
            self.outline.mistakes += comments.in_branches(self.texts, line)
        _attach(statement, block.body)
        if isinstance(statement, tree.Table):
            rows = self._rows_of(line)
            self.outline.mistakes += list(comments.in_table(self.texts, line, rows)) or read_table(statement, rows)
        elif isinstance(statement, tree.Block) and not statement.body:
            if not self.waiting or not _is_under(self.waiting[-1], line):
                what = "its branches, such as `Left: 3, 1`," if isinstance(statement, tree.Move) else "what follows"
                hint = f"indent {what} under it"
                if "".join(self.texts[line.number : line.number + 1]).lstrip().startswith("#"):
                    hint += "; `#` starts a comment, so a label that has it needs quotes"
                raise mistake("there is nothing under this line", line.place, hint)
            rule = _RULES_UNDER.get(type(statement), "conduct" if block.rule == "conduct" else "statement")
            self.open.append(_Open(statement.body, rule, self.waiting[-1].indent))


def _attach(statement: tree.Statement, body: list[tree.Statement]) -> None:
    """Adds a statement to a block. The arms of one `if` go together."""
    if not isinstance(statement, tree.Arm):
        body.append(statement)
    elif statement.keyword == "if":
        body.append(tree.If(statement.place, [statement]))
    elif body and isinstance(chain := body[-1], tree.If) and tree.expressions_of(chain.body[-1]):
        chain.body.append(statement)
    else:
        hint = "line it up under an `if` or an `elif`"
        raise mistake(f"this `{statement.keyword}` has no `if` before it", statement.place, hint)

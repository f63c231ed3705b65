"""The answer of `solve` where every play ends: whole courses of play if they are few, and else each round's lines."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Region, implies, simplify, union, without
from symgame.algebra.writing.notation import ALWAYS
from symgame.calculus.signs import projected
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Block,
    Blocks,
    Code,
    Document,
    Grid,
    Heading,
    Inline,
    Math,
    Paragraph,
    Strong,
    joined,
    listed,
)
from symgame.solve.answers import Selection
from symgame.solve.repeated.lines import Line, RoundByRound
from symgame.solve.repeated.paths import Path, paths
from symgame.solve.repeated.positions import Position, after
from symgame.writeup.columns import FamilyColumn, FamilyRow, family_grid, payoff_columns, report_columns, where_columns
from symgame.writeup.repeated.line_words import LineWords, move_names, plain_words
from symgame.writeup.title import answer_document

MOST_RUNS = 5  # stretches of rounds with the same play, in a course that is written on one row
MOST_ROWS = 1_000  # for the later rounds
HOW_TO_READ = (
    "Payoffs count from the round in question. A row may be followed by any row of the next round, in the state "
    "that it leads to, that pays what stands under “then”."
)


def rounds_document(answer: RoundByRound) -> Document:
    return answer_document(answer.game, (Heading(heading(answer)), *answer_blocks(answer)))


def scope(answer: RoundByRound) -> str:
    is_pure = answer.question.selection is Selection.PURE or answer.game.round_form is Form.CONTINUOUS
    return "pure subgame-perfect" if is_pure else "subgame-perfect"


def heading(answer: RoundByRound) -> str:
    text = f"{scope(answer)} equilibria, by the course of play"
    if answer.question.selection is Selection.ONE:
        text = f"one {scope(answer)} equilibrium" + (
            " for each value of the parameters" if answer.game.parameters else ""
        )
    if answer.question.generic and answer.game.parameters:
        text += ", without those that need an equation among the parameters"
    return text[0].upper() + text[1:] + (" (incomplete)" if answer.missing else "")


def answer_blocks(answer: RoundByRound) -> Blocks:
    incomplete = [Paragraph((Strong("Incomplete."), " ", answer.missing))] if answer.missing else []
    if not answer.first_lines:
        return (Paragraph("None was found." if answer.missing else "There is none."), *incomplete)
    whole = paths(answer)
    if whole and len(whole) == 1 and is_alike(answer):
        body: Sequence[Block] = [_one_line(whole[0], answer)]
    elif whole and all(len(_runs(path, answer.game)) <= MOST_RUNS for path in whole):
        body = [_path_grid(whole, answer.game)]
    else:
        body = list(_line_blocks(answer))
    return (*body, *_where_none(answer), *_threat_blocks(answer), *incomplete)


def is_alike(answer: RoundByRound) -> bool:
    """Whether there is one way to play, the same in every round."""
    plays = [tuple(line.play for line in lines) for lines in answer.lines.values() if any(line.play for line in lines)]
    rounds = {position.round for position, lines in answer.lines.items() if any(line.play for line in lines)}
    return len(set(plays)) == 1 and len(plays[0]) == 1 and rounds == set(range(1, (answer.game.count or 0) + 1))


def _one_line(path: Path, answer: RoundByRound) -> Block:
    game = answer.game
    words = LineWords(game, replace(path.lines[0][1], when=path.when))
    plays = listed(
        (game.players[player], " plays " if name == game.players[player] else f" picks {name} = ", words.move(name))
        if all(len(move.mix) == 1 for move in words.line.play if move.name == name)
        else (game.players[player], " mixes (", words.move(name), ")")
        for name, player in move_names([words.line]).items()
    )
    verb, when = " pays " if game.costs else " gets ", words.row().when
    paid = listed((player, verb, words.inline(payoff)) for player, payoff in zip(game.players, words.line.payoffs))
    opening: Inline = "In" if when in (ALWAYS, None) else ("If ", Math(when or ALWAYS), ": in")
    reports = [
        (f" Each round, the expected {r} is ", words.inline(x), ".") for r, x in zip(game.reports, words.line.reports)
    ]
    return Paragraph((opening, " every round, whatever has happened, ", plays, ". In all, ", paid, ".", *reports))


def _runs(path: Path, game: RepeatedGame) -> list[tuple[list[Position], Line]]:
    moving = ((position, line) for position, line in path.lines if line.play)
    runs = (list(run) for _, run in itertools.groupby(moving, lambda pair: (_is_round(pair[0], game), pair[1].play)))
    return [([position for position, _ in run], run[0][1]) for run in runs]


def _is_round(position: Position, game: RepeatedGame) -> bool:
    return 0 < position.round <= (game.count or 1)


def _round_name(position: Position, game: RepeatedGame) -> str:
    return str(position.round) if _is_round(position, game) else "after" if position.round else "before"


def _path_grid(whole: Sequence[Path], game: RepeatedGame) -> Block:
    rows = [LineWords(game, replace(path.lines[0][1], when=path.when)).row() for path in whole]
    if max(len(path.lines) for path in whole) <= MOST_RUNS and game.count:
        rounds = sorted({position.round for path in whole for position, line in path.lines if line.play})
        played = [{p.round: LineWords(game, line).profile() for p, line in path.lines if line.play} for path in whole]
        play = [
            FamilyColumn("", _column_name(Position(t, ()), game), tuple(each.get(t, "–") for each in played))
            for t in rounds
        ]
    else:
        play = [FamilyColumn("", "play", tuple(_story(path, game) for path in whole))]
    return family_grid(rows, [*play, *payoff_columns(rows, game), *_reports(rows, game, "expected in round 1")])


def _reports(rows: Sequence[FamilyRow], game: RepeatedGame, group: str) -> list[FamilyColumn]:
    return [replace(column, group=group) for column in report_columns(rows, game)]


def _column_name(position: Position, game: RepeatedGame) -> str:
    name = _round_name(position, game)
    return f"round {name}" if _is_round(position, game) else f"{name} the rounds"


def _story(path: Path, game: RepeatedGame) -> Inline:
    parts: list[Inline] = []
    for positions, line in _runs(path, game):
        times = f" {len(positions)} times" if positions[1:] else ""
        place = "" if _is_round(positions[0], game) else f" {_column_name(positions[0], game)}"
        parts.append((LineWords(game, line).profile(), times, place))
    return joined(parts, ", then ")


def _line_blocks(answer: RoundByRound) -> Iterator[Block]:
    first, *later = shown_positions(answer)
    rows = [(position, line) for position in later for line in answer.lines[position] if line.play]
    if answer.threats:
        yield Paragraph(HOW_TO_READ)
    elif rows:
        yield Paragraph("Play depends only on the round and the state. Payoffs count from the round in question.")
    yield _line_grid([(first, line) for line in answer.lines[first]], answer)
    if rows:
        yield Heading("Later rounds", 2)
        yield _line_grid(rows[:MOST_ROWS], answer)
    if rows[MOST_ROWS:]:
        yield Paragraph((f"The other {len(rows) - MOST_ROWS:,} rows are in ", Code("--json"), "."))


def shown_positions(answer: RoundByRound) -> list[Position]:
    """Those that some course of play reaches, and those that hold a threat."""
    wanted = {*itertools.islice(answer.lines, 1), *answer.threats}
    for position, lines in answer.lines.items():
        if position in wanted:
            wanted.update(after(answer.game, position, end.state) for line in lines for end in line.onward)
    return [position for position in answer.lines if position in wanted]


def _line_grid(lines: Sequence[tuple[Position, Line]], answer: RoundByRound) -> Grid:
    game = answer.game
    words = [LineWords(game, line) for _, line in lines]
    rows = [each.row() for each in words]
    columns = [FamilyColumn("", "round", tuple(_round_name(p, game) for p, _ in lines))] if game.count else []
    for name in game.state_names:
        values = (dict(position.state).get(name, "") for position, _ in lines)
        columns.append(FamilyColumn("state", name, tuple(each.inline(value) for each, value in zip(words, values))))
    for name, player in move_names(line for _, line in lines).items():
        who = game.players[player]
        columns.append(FamilyColumn("" if name == who else who, name, tuple(each.move(name) for each in words)))
    if any(then := tuple(_then(each, position, answer) for each, (position, _) in zip(words, lines))):
        columns.append(FamilyColumn("", "then", then))
    rest = [*where_columns(rows), *payoff_columns(rows, game), *_reports(rows, game, "expected in the round")]
    return family_grid(rows, [*(column for column in columns if any(column.cells)), *rest])


def _then(words: LineWords, position: Position, answer: RoundByRound) -> Inline:
    """The payoffs that the later rounds must give, where they could give others."""
    ends = [end for end in words.line.onward if after(answer.game, position, end.state) in answer.threats]
    if len({end.payoffs for end in words.line.onward}) == 1 and ends:
        return words.vector(ends[0].payoffs)
    return joined(((words.vector(end.payoffs), " after ", words.history(end.ending)) for end in ends), "; ")


def _threat_blocks(answer: RoundByRound) -> Iterator[Block]:
    game, rows = answer.game, []
    for position in (position for position in answer.lines if position in answer.threats):
        cells = (_threat(position, player, answer) for player in range(len(game.players)))
        rows.append((", ".join(filter(None, [_from(position, game), game.label(position.state)])), *cells))
    if rows:
        yield Heading("Threats", 2)
        yield Paragraph(
            "A player who leaves the course of play meets the equilibrium that is worst for them from then on:"
        )
        yield Grid(("from", *(f"worst for {player}" for player in game.players)), tuple(rows[:MOST_ROWS]))


def _from(position: Position, game: RepeatedGame) -> str:
    return _column_name(position, game) if game.count else ""


def _threat(position: Position, player: int, answer: RoundByRound) -> Inline:
    game, parts = answer.game, list[Inline]()
    is_last = not any(line.play for p, lines in answer.lines.items() if p.round > position.round for line in lines)
    for when, payoff, free in answer.threats[position][player]:
        words = LineWords(game, Line(when, free, (), (), ()))
        lines = (line for line in answer.lines[position] if line.payoffs[player] == payoff and not line.free)
        line = next((line for line in lines if implies(when & game.domain, line.when)), None)
        how = (
            (", by " if is_last and game.count else ", starting with ", LineWords(game, line).profile()) if line else ""
        )
        condition = "" if when == Region.EVERYWHERE else (" if ", Math(words.statement(when, game.domain)))
        parts.append(("the worst of " if free else "", words.inline(payoff), how, condition))
    return joined(parts, "; ")


def _where_none(answer: RoundByRound) -> Blocks:
    game = answer.game
    if answer.missing or answer.question.generic or not scope(answer).startswith("pure"):
        return ()
    found = union(projected(line.when & game.domain, line.free) for line in answer.first_lines)
    if not (left := simplify(without(game.domain, found), game.domain)).cells:
        return ()
    return (Paragraph(("There is none for ", Math(plain_words(game).statement(left, game.domain)), ".")),)

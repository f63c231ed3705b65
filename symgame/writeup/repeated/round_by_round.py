"""The answer of `solve` where every play ends: whole courses of play if they are few, and else each round's lines."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Formula, Region, implies, simplify, union, without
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
    joined,
    listed,
)
from symgame.solve.answers import Selection
from symgame.solve.repeated.lines import Line, Onward, RoundByRound
from symgame.solve.repeated.paths import Path, paths
from symgame.solve.repeated.positions import Position, after
from symgame.writeup.columns import (
    EACH,
    FamilyColumn,
    FamilyRow,
    family_grid,
    payoff_columns,
    report_columns,
    where_columns,
)
from symgame.writeup.repeated.line_words import LineWords, move_names, plain_words
from symgame.writeup.title import answer_document, equilibria_heading, incomplete

MOST_RUNS = 5  # stretches of rounds with the same play, in a course that is written on one row
FEW_POSITIONS = 30  # so few are shown even where no course of play reaches them
FEW_ROWS = 8  # so few share one table with the first round's
MOST_ROWS = 400  # for the later rounds
MOST_DIGITS = 4_000  # in their payoffs and probabilities
ON_THE_PATH = (
    "The table lists what is played if nobody deviates. A deviation in round 1 can be answered with the equilibrium "
    "of the stage game that is worst for the deviator."
)
NO_OTHERS = " For any other play, even that threat is too weak to deter every deviation."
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
    text = f"{scope(answer)} equilibria"
    if answer.question.selection is Selection.ONE:
        text = f"one {scope(answer)} equilibrium" + (
            " for each value of the parameters" if answer.game.parameters else ""
        )
    if answer.question.generic and answer.game.parameters:
        text += ", without those that need an equation among the parameters"
    return equilibria_heading([text], answer.missing)


def answer_blocks(answer: RoundByRound) -> Blocks:
    hints = (*_threat_blocks(answer), *_within_rounds(answer)) if answer.first_lines else ()
    return (*_play_blocks(answer), *hints, *incomplete(answer.missing))


def result_blocks(answer: RoundByRound) -> Blocks:
    """For the notes. In a game of two rounds, the working names the threats."""
    blocks = _play_blocks(answer)
    if answer.threats and answer.game.count == 2 and len(answer.game.rounds) == 1 and isinstance(blocks[0], Grid):
        return (
            Paragraph(ON_THE_PATH + ("" if answer.missing else NO_OTHERS), "below"),
            *blocks,
            *incomplete(answer.missing),
        )
    return (*blocks, *_threat_blocks(answer), *incomplete(answer.missing))


def best_blocks(best: Sequence[Path], answer: RoundByRound) -> Blocks:
    """For the notes, where the working has a test for any course of play."""
    lead = "The courses of play that pass the test above are too many to list. These are the best ones"
    rest = ": for any other, one of these is at least as good for every player."
    return (Paragraph(lead + rest, "below"), _path_grid(best, answer.game), *_threat_blocks(answer))


def _play_blocks(answer: RoundByRound) -> Blocks:
    if not answer.first_lines:
        return (Paragraph("None was found." if answer.missing else "There is none."),)
    whole = paths(answer)
    if whole and len(whole) == 1 and is_alike(answer):
        body: Sequence[Block] = [_one_line(whole[0], answer)]
    elif whole and _are_short(whole, answer.game):
        later = _later_rounds("Later rounds, if play gets there by a deviation", _off_the_paths(whole, answer), answer)
        body = [_path_grid(whole, answer.game), *later]
    else:
        body = list(_line_blocks(answer))
    return (*body, *_where_none(answer))


def _are_short(whole: Sequence[Path], game: RepeatedGame) -> bool:
    """Whether each course fits a row. Those of one round read better with a column for each move."""
    has_rounds = any(sum(bool(line.play) for _, line in path.lines) > 1 for path in whole)
    mixed = [line for path in whole for _, line in path.lines if any(move.mix[1:] for move in line.play)]
    if len(whole) == 1 and len({line.play for line in mixed}) > 1:
        return False
    return has_rounds and all(len(_runs(path, game)) <= MOST_RUNS for path in whole)


def _off_the_paths(whole: Sequence[Path], answer: RoundByRound) -> list[Position]:
    reached = {position for path in whole for position, _ in path.lines}
    return [p for p in answer.lines if p not in reached] if len(answer.lines) <= FEW_POSITIONS else []


def is_alike(answer: RoundByRound) -> bool:
    """Whether there is one way to play, the same in every round."""
    plays = [tuple(line.play for line in lines) for lines in answer.lines.values() if any(line.play for line in lines)]
    rounds = {position.round for position, lines in answer.lines.items() if any(line.play for line in lines)}
    return len(set(plays)) == 1 and len(plays[0]) == 1 and rounds == set(range(1, (answer.game.count or 0) + 1))


def _one_line(path: Path, answer: RoundByRound) -> Block:
    game = answer.game
    words = LineWords(game, replace(path.lines[0][1], when=path.when))
    line, verb, when = words.line, " pays " if game.costs else " gets ", words.row().when
    paid = listed((player, verb, words.inline(payoff)) for player, payoff in zip(game.players, line.payoffs))
    if len(game.players) > 1 and len(set(line.payoffs)) == 1:
        paid = (EACH, verb, words.inline(line.payoffs[0]))
    opening: Inline = "In" if when is None or when == ALWAYS else ("If ", Math(when), ": in")
    reports = (
        (f" In each round the expected {name} is ", words.inline(x), ".") for name, x in zip(game.reports, line.reports)
    )
    return Paragraph(
        (opening, " every round, whatever happened in earlier ones, ", words.plays(), ". In all, ", paid, ".", *reports)
    )


def _runs(path: Path, game: RepeatedGame) -> list[tuple[list[Position], Line]]:
    moving = ((position, line) for position, line in path.lines if line.play)
    runs = (list(run) for _, run in itertools.groupby(moving, lambda pair: (_is_round(pair[0], game), pair[1].play)))
    return [([position for position, _ in run], run[0][1]) for run in runs]


def _is_round(position: Position, game: RepeatedGame) -> bool:
    return 0 < position.round <= (game.count or 1)


def _round_number(position: Position, game: RepeatedGame) -> str:
    return str(position.round) if _is_round(position, game) else "after" if position.round else "before"


def _path_grid(whole: Sequence[Path], game: RepeatedGame) -> Block:
    rows = [LineWords(game, replace(path.lines[0][1], when=path.when)).row() for path in whole]
    if max(len(path.lines) for path in whole) <= MOST_RUNS and game.count:
        rounds = sorted({position.round for path in whole for position, line in path.lines if line.play})
        played = [{p.round: LineWords(game, line).profile() for p, line in path.lines if line.play} for path in whole]
        play = [
            FamilyColumn("", round_name(Position(t, ()), game), tuple(each.get(t, "–") for each in played))
            for t in rounds
        ]
    else:
        play = [FamilyColumn("", "play", tuple(story(path, game) for path in whole))]
    return family_grid(rows, [*play, *payoff_columns(rows, game), *_reports(rows, game, "expected in round 1")])


def _reports(rows: Sequence[FamilyRow], game: RepeatedGame, group: str) -> list[FamilyColumn]:
    return [replace(column, group=group) for column in report_columns(rows, game)]


def round_name(position: Position, game: RepeatedGame) -> str:
    name = _round_number(position, game)
    return f"round {name}" if _is_round(position, game) else f"{name} the rounds"


def story(path: Path, game: RepeatedGame) -> Inline:
    parts: list[Inline] = []
    for positions, line in _runs(path, game):
        times = f" {len(positions)} times" if positions[1:] else ""
        place = "" if _is_round(positions[0], game) else f" {round_name(positions[0], game)}"
        parts.append((LineWords(game, line).profile(), times, place))
    return joined(parts, ", then ")


def _line_blocks(answer: RoundByRound) -> Iterator[Block]:
    first, *later = _shown_positions(answer)
    rows = [(position, line) for position in (first, *later) for line in answer.lines[position]]
    if any(_open_ends(line, position, answer) for position, line in rows):
        yield Paragraph(HOW_TO_READ)
    elif answer.threats:
        yield Paragraph("Payoffs count from the round in question.")
    elif any(line.play for position, line in rows if position != first):
        state = " and the state" if answer.game.telling_names else ""
        yield Paragraph(f"What may be played depends only on the round{state}. Payoffs count from that round on.")
    if len(rows) <= FEW_ROWS:
        yield from _line_grids([(position, line) for position, line in rows if line.play or position == first], answer)
    else:
        yield from _line_grids([(first, line) for line in answer.lines[first]], answer)
        yield from _later_rounds("Later rounds", later, answer)


def _later_rounds(title: str, positions: Sequence[Position], answer: RoundByRound) -> Iterator[Block]:
    rows = [(position, line) for position in positions for line in answer.lines[position] if line.play]
    lengths = itertools.accumulate(_length(line) for _, line in rows[:MOST_ROWS])
    count = max(1, sum(length <= MOST_DIGITS for length in lengths))
    if rows:
        yield Heading(title, 2)
        yield from _line_grids(rows[:count], answer)
    if rows[count:]:
        yield Paragraph((f"There are {len(rows) - count:,} more rows. ", Code("--json"), " has them all."))


def _length(line: Line) -> int:
    return sum(len(str(formula)) for formula in (*line.payoffs, *(move.mix[0][1] for move in line.play)))


def _line_grids(lines: Sequence[tuple[Position, Line]], answer: RoundByRound) -> Iterator[Block]:
    """Lines that ask for different payoffs after different ends are long, and get a table of their own."""
    wide = {id(line) for p, line in lines if len({end.payoffs for end in _open_ends(line, p, answer)}) > 1}
    for is_wide in (False, True):
        if part := [(position, line) for position, line in lines if (id(line) in wide) == is_wide]:
            yield _line_grid(part, answer)


def _shown_positions(answer: RoundByRound) -> list[Position]:
    """Those that some course of play reaches, and those that hold a threat."""
    wanted = {*itertools.islice(answer.lines, 1), *answer.threats}
    for position, lines in answer.lines.items():
        if position in wanted:
            wanted.update(after(answer.game, position, end.state) for line in lines for end in line.onward)
    return [position for position in answer.lines if position in wanted or len(answer.lines) <= FEW_POSITIONS]


def _line_grid(lines: Sequence[tuple[Position, Line]], answer: RoundByRound) -> Grid:
    game = answer.game
    words = [LineWords(game, line) for _, line in lines]
    rows = [each.row() for each in words]
    columns = [FamilyColumn("", "round", tuple(_round_number(p, game) for p, _ in lines))] if game.count else []
    for name in game.telling_names:
        values = (dict(position.state).get(name, "") for position, _ in lines)
        columns.append(FamilyColumn("state", name, tuple(each.inline(value) for each, value in zip(words, values))))
    names = move_names(line for _, line in lines)
    if all(2 * len(move_names([line])) <= len(names) for _, line in lines):  # a column each would be mostly empty
        columns.append(FamilyColumn("", "play", tuple(each.plays() for each in words)))
        names = []
    for name, player in names:
        who = game.players[player]
        columns.append(FamilyColumn("" if name == who else who, name, tuple(each.move(name, player) for each in words)))
    if any(then := tuple(_then(each, position, answer) for each, (position, _) in zip(words, lines))):
        columns.append(FamilyColumn("", "then", then))
    rest = [*where_columns(rows), *payoff_columns(rows, game), *_reports(rows, game, "expected in the round")]
    return family_grid(rows, [*(column for column in columns if any(column.cells)), *rest])


def _open_ends(line: Line, position: Position, answer: RoundByRound) -> list[Onward]:
    """Those after which the later rounds could give other payoffs too."""
    return [end for end in line.onward if after(answer.game, position, end.state) in answer.threats]


def _then(words: LineWords, position: Position, answer: RoundByRound) -> Inline:
    paying: dict[tuple[Formula, ...], list[Inline]] = {}
    for end in (ends := _open_ends(words.line, position, answer)):
        paying.setdefault(end.payoffs, []).append(words.history(end.ending))
    if len(paying) == 1 and len(ends) == len(words.line.onward):
        return words.vector(ends[0].payoffs)
    return joined(
        ((words.vector(payoffs), " after ", joined(histories)) for payoffs, histories in paying.items()), "; "
    )


def _threat_blocks(answer: RoundByRound) -> Iterator[Block]:
    game, rows = answer.game, []
    for position in (position for position in answer.lines if position in answer.threats):
        cells = (_threat(position, player, answer) for player in range(len(game.players)))
        rows.append((", ".join(filter(None, [_from(position, game), game.short_label(position.state)])), *cells))
    if rows:
        yield Heading("After a deviation" if game.state_names else "Threats", 2)
        yield Paragraph(
            "A deviation is answered with the equilibrium of the remaining rounds that is worst for the deviator:"
        )
        yield Grid(("from", *(f"worst for {player}" for player in game.players)), tuple(rows[:MOST_ROWS]))


def _from(position: Position, game: RepeatedGame) -> str:
    return round_name(position, game) if game.count else ""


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


def _within_rounds(answer: RoundByRound) -> Blocks:
    moves = (move for part in answer.game.parts for ending in part.endings for move in ending.moves)
    replies = any(move.saw and move.player is not None for move in moves)
    if not replies or len(answer.lines) > FEW_POSITIONS or is_alike(answer):
        return ()
    return (
        Paragraph((Code("--strategies"), " adds the replies to a deviation within a round, if the tree is small.")),
    )


def _where_none(answer: RoundByRound) -> Blocks:
    game = answer.game
    if answer.missing or answer.question.generic or not scope(answer).startswith("pure"):
        return ()
    found = union(projected(line.when & game.domain, line.free) for line in answer.first_lines)
    if not (left := simplify(without(game.domain, found), game.domain)).cells:
        return ()
    return (Paragraph(("There is none for ", Math(plain_words(game).statement(left, game.domain)), ".")),)

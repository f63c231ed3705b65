"""The notes on a game such as Nim: its table of winning and losing positions, who wins, and how."""

from collections.abc import Iterable, Iterator

from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Block, Emphasis, Grid, Inline, Paragraph, Strong, joined, listed
from symgame.working.repeated.winning import Move, Period, Position, Positions
from symgame.writeup.mathematics import math
from symgame.writeup.sections import Section, SectionName

MOST_ROWS = 26
FIRST_ROWS = 13  # of a table that is too long
MOST_LISTED = 40
MOST_TARGETS = 8
RULE = (
    "Call a position ",
    Emphasis("winning"),
    " if the player whose turn it is can force a win, and ",
    Emphasis("losing"),
    " if the other player can. Before the game is over, a position is winning if some move leads to a losing one, "
    "and losing if every move leads to a winning one. So we work back from the end.",
)


def rules(found: Positions, game: RepeatedGame) -> Section:
    """Without a story, the moves are part of the statement."""
    names = [Emphasis(name) for name, _ in found.start.state]
    turn = "" if found.start.mover is None else ", and by whose turn it is"
    verb = "pays" if game.costs else "gets"
    results = (
        (f"If {winner} wins, ", listed((f"{who} {verb} ", math(x, game.domain)) for who, x in zip(game.players, paid)))
        for winner, paid in zip(game.players, found.prizes)
    )
    (won, lost), mirrored = found.prizes[0], found.prizes[0] == found.prizes[1][::-1]
    alike = (f"The winner {verb} ", math(won, game.domain), " and the loser ", math(lost, game.domain))
    text = (
        f"{game.players[found.first]} moves first, and every move is seen by all. ",
        (alike if mirrored else joined(results, ". "), ". "),
        (f"A position is given by the value{'s' if names[1:] else ''} of ", listed(names), turn, ". "),
        ("Play starts at ", _name(found.start._replace(mover=None), game), "."),
    )
    blocks: list[Block] = [Paragraph(text)]
    if not game.words.story:
        rows = ((_name(at, game), _options(found, at, game)) for at in _shown(found))
        lead = "The moves are:" if len(_shown(found)) == len(found.moves) else "Near the end, the moves are:"
        blocks += [Paragraph(lead, "below"), Grid(("position", "leads to"), tuple(rows))]
    return Section(SectionName.GAME, "The game", blocks)


def working(found: Positions, game: RepeatedGame) -> Section:
    task = "Work back from the end. From which positions can the player whose turn it is force a win?"
    return Section(SectionName.WORKING, "Winning and losing positions", list(_table(found, game)), task)


def result(found: Positions, game: RepeatedGame) -> Section:
    winner, loser = game.players[found.winner], game.players[1 - found.winner]
    start = ("Play starts at ", _name(found.start, game))
    how: Inline
    if openings := found.winning_moves(found.start):
        targets = listed((_name(to, game) for to in dict.fromkeys(openings.values())), "or")
        how = (start, ", which is winning, so ", Strong(f"{winner} wins"), f". {winner} begins by moving to ", targets)
    else:
        how = (start, ", which is losing, so ", Strong(f"{winner} wins"), f", although {loser} moves first")
    plan = (
        ("The winning strategy is always to move to a losing position", _targets(found, game), ". "),
        f"Whatever {loser} does there leads to a winning one, so {winner} can keep this up until the game ends.",
    )
    perfect = (
        "Strategies are subgame-perfect exactly if they choose a winning move wherever there is one. "
        f"At a losing position any move will do. So {winner} wins in every subgame-perfect equilibrium."
    )
    blocks = [Paragraph((how, ". ", plan)), Paragraph(perfect)]
    return Section(SectionName.EQUILIBRIA, "Who wins, and how", blocks, "Who wins? Describe a winning strategy.")


def _shown(found: Positions) -> list[Position]:
    if found.period:
        return list(found.moves)[: max(FIRST_ROWS, 2 * found.period.length + 1)]
    return list(found.moves)[: FIRST_ROWS if len(found.moves) > MOST_ROWS else None]


def _table(found: Positions, game: RepeatedGame) -> Iterator[Block]:
    rows = (
        (
            _name(at, game),
            _options(found, at, game, marks=True),
            "winning" if found.wins[at] else Strong("losing"),
            listed(map(_move, found.winning_moves(at)), "or"),
        )
        for at in _shown(found)
    )
    yield Paragraph(RULE)
    yield Paragraph("Losing positions are in bold.", "below")
    yield Grid(("position", "leads to", "so it is", "winning move"), tuple(rows))
    opening = "Going on in the same way, we find that the" if len(_shown(found)) < len(found.moves) else "So the"
    losing = [at for at in found.moves if not found.wins[at]]
    if found.period:
        yield Paragraph(_pattern(found.period, found))
    elif losing:
        are = "losing positions include " if losing[MOST_LISTED:] else "losing positions are "
        names = listed(_name(at, game) for at in losing[:MOST_LISTED])
        yield Paragraph((opening, " ", are if losing[1:] else "only losing position is ", names, "."))


def _targets(found: Positions, game: RepeatedGame) -> Inline:
    if found.period:
        return (": before the end, one at which ", _test(found.period, found))
    losing = [at for at in reversed(found.moves) if not found.wins[at] and at != found.start]
    return (": ", listed((_name(at, game) for at in losing), "or")) if 0 < len(losing) <= MOST_TARGETS else ""


def _test(period: Period, found: Positions) -> Inline:
    length, name = math(period.length), Emphasis(found.start.state[0][0])
    test: Inline = (" leaves a remainder of ", listed(map(math, period.remainders), "or"), " on division by ", length)
    if period.remainders == (0,):
        test = " is even" if period.length == 2 else (" is a multiple of ", length)
    return (name, test)


def _pattern(period: Period, found: Positions) -> Inline:
    return (
        ("The pattern repeats: before the game is over, a position is losing exactly if ", _test(period, found)),
        ". From such a position, no move wins at once or leads to another of that kind. ",
        "From any other, some move does.",
    )


def _options(found: Positions, at: Position, game: RepeatedGame, marks: bool = False) -> Inline:
    if at.is_end:
        return f"game over: the last mover {'lost' if found.wins[at] else 'won'}"
    targets: Iterable[Position] = dict.fromkeys(found.moves[at].values())
    return joined(Strong(_name(to, game)) if marks and not found.wins[to] else _name(to, game) for to in targets)


def _name(position: Position, game: RepeatedGame) -> Inline:
    """As text, which takes bold type."""
    parts = [value if isinstance(value, str) else str(value).replace("-", "−") for _, value in position.state]
    parts = parts or ["end"]
    parts += [] if position.mover is None else [game.players[position.mover]]
    return ("(", joined(parts), ")") if parts[1:] else parts[0]


def _move(move: Move) -> Inline:
    return f"({', '.join(move)})" if move[1:] else move[0]

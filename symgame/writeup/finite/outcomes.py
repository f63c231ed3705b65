"""The answer of `solve --outcomes`: equilibria with the same course of play share a row."""

from dataclasses import replace

from symgame.algebra import Formula, Kind, exists, implies, simplify, variables_of
from symgame.model.family import Family
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Blocks, Document, Emphasis, Heading, Inline, Paragraph, joined
from symgame.solve.answers import Equilibria
from symgame.solve.work import if_affordable
from symgame.writeup.finite.equilibria import heading, remarks
from symgame.writeup.finite.family_rows import players_grid, rows_blocks, rows_of
from symgame.writeup.finite.play_rows import BUDGET_FOR_A_ROW, MOST_SETS_LISTED, PlayRow
from symgame.writeup.finite.reached_sets import reached_sets
from symgame.writeup.finite.rules import described
from symgame.writeup.title import answer_document


def outcomes(answer: Equilibria) -> list[Family]:
    """Families whose play is given only at the sets that it reaches."""
    game = answer.game
    found: dict[object, Family] = {}
    for family in (_on_the_path(family, game) for family in answer.families):
        key = (tuple(family.play.items()), family.payoffs, family.reports, tuple(family.radicals.items()))
        when = family.when | found[key].when if key in found else family.when
        free = {*family.free, *(variable for variable in when.variables if variable.kind is Kind.FREE)}
        found[key] = replace(family, when=when, free=tuple(sorted(free)))
    courses: dict[object, list[Family]] = {}
    for family in found.values():
        rivals = courses.setdefault((tuple(family.play.items()), tuple(family.radicals.items())), [])
        # At a threshold, the same play may come again with the value put into its payoffs.
        if not any(implies(family.when & game.domain, rival.when) for rival in rivals):
            rivals[:] = [*(rival for rival in rivals if not implies(rival.when & game.domain, family.when)), family]
    return [
        replace(family, when=simplify(family.when, game.domain)) for rivals in courses.values() for family in rivals
    ]


def _on_the_path(family: Family, game: FiniteGame) -> Family:
    """The letters that are left take the first names, so that equal courses of play look equal."""
    reached = reached_sets(game, family)
    play = {at: mix for at, mix in sorted(family.play.items()) if at in reached}
    seen = variables_of([*(p for mix in play.values() for p in mix), *family.payoffs, *family.reports])
    hidden = [variable for variable in family.free if variable not in seen]
    shadow = if_affordable(BUDGET_FOR_A_ROW, lambda: exists(family.when & game.domain, hidden)) if hidden else None
    when = family.when if shadow is None else shadow
    kept = tuple(variable for variable in family.free if variable in seen)
    path = Family(when, kept, play, family.payoffs, radicals=family.radicals, reports=family.reports)
    if not hidden or set(hidden) & set(when.variables):
        return path
    names = dict(zip(kept, map(Formula, family.free)))
    return replace(path.substitute(names), when=when.substitute(names), free=family.free[: len(kept)])


def outcomes_document(answer: Equilibria) -> Document:
    return answer_document(answer.game, (*outcomes_section(answer), *remarks(answer)))


def outcomes_section(answer: Equilibria) -> Blocks:
    game, paths = answer.game, outcomes(answer)
    body: Blocks = (Paragraph("None was found." if answer.missing else "There is none."),)
    if paths:
        rows, short, unit = rows_of(paths, game)
        if len({tuple(path.play) for path in paths}) == 1:
            body = rows_blocks(rows, game)
        else:
            body = (players_grid(rows, ([_moves(one, i) for i in range(len(game.players))] for one in rows), game),)
        body = (*unit, *body, *short.definitions())
    return (Heading(f"{heading(answer)}, by the course of play"), *body)


def _moves(one: PlayRow, player: int) -> Inline:
    """What the player does at the sets that are reached. A lone set needs no name."""
    own = {at: cell for at, cell in one.play.items() if at.player == player}
    if len(own) > MOST_SETS_LISTED:
        names: dict[Inline, list[str]] = {}
        for at, cell in own.items():
            names.setdefault(cell, []).append(at.name)
        return joined(((name, ": ", cell) for cell, same in names.items() for name in described(same, ())), "; ")
    if len(own) > 1:
        return joined(((at.name, ": ", cell) for at, cell in own.items()), "; ")
    return next(iter(own.values()), Emphasis("no move"))

"""Families as a table: one row for each, with what is the same in every row said once."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace

from symgame.algebra import ZERO, Formula, implies
from symgame.algebra.meter import own_caches
from symgame.algebra.writing.notation import ALWAYS, Letter
from symgame.model.family import Family
from symgame.model.finite.play import is_pure
from symgame.model.finite.tree import FiniteGame, InformationSet
from symgame.render.constants import atoms
from symgame.render.document import (
    Block,
    Blocks,
    Grid,
    Inline,
    Math,
    Paragraph,
    joined,
    listed,
)
from symgame.solve.answers import Signalling
from symgame.working.claims import sharpened
from symgame.writeup.columns import EACH, FamilyColumn, family_grid, payoff_columns, report_columns, where_columns
from symgame.writeup.finite.introduction import names_in_use
from symgame.writeup.finite.payoff_terms import payoff_terms
from symgame.writeup.finite.play_rows import ANY, PlayRow, at_set, play_list, rough_split, row, split
from symgame.writeup.finite.reached_sets import reached_sets
from symgame.writeup.long_payoffs import as_sums, multiplied, shortest_sum, usual_divisor
from symgame.writeup.row_equations import with_equations_used
from symgame.writeup.shorthand import Shorthand, shorthand

MOST_COLUMNS_REPEATED = 4  # so narrow a table keeps columns that never vary; one twice as wide does if it fits
MOST_COLUMNS_IN_A_LONE_ROW = 6
MOST_SETS_IN_A_SENTENCE = 2
MOST_ROWS_POLISHED = 40  # with several parameters, where finding the shortest wording costs more than solving


def family_blocks(
    families: Sequence[Family],
    game: FiniteGame,
    signalling: Sequence[Signalling] = (),
    alike: Sequence[Sequence[int]] = (),
) -> Blocks:
    rows, short, unit = rows_of(families, game)
    extra = _signalling_columns(families, signalling, short)
    if not any(family.free or family.beliefs or family.mixes for family in families):
        rows = _sharing_rows(rows, families, game)
    if len(game.players) > 2 or (alike and any(at.actions[2:] for at in game.shape.members)):
        rows, game = _with_players_joined(rows, families, game, alike)
    return (*unit, *rows_blocks(rows, game, extra), *short.definitions())


def belief_blocks(families: Sequence[Family], game: FiniteGame) -> Blocks:
    """Only the beliefs, for families whose play is known."""
    rows, short, _ = rows_of([replace(family, payoffs=(ZERO,)) for family in families], game)
    beliefs = _belief_columns(rows, game)
    if not beliefs:
        return (Paragraph("Every information set has one node, so none are needed."),)
    return (family_grid(rows, [*beliefs, *where_columns(rows)]), *short.definitions())


def _with_players_joined(
    rows: list[PlayRow], families: Sequence[Family], game: FiniteGame, alike: Sequence[Sequence[int]]
) -> tuple[list[PlayRow], FiniteGame]:
    """Players whose columns would be the same share one: all of them, or each group that is treated alike."""
    everybody = range(len(game.players))
    groups = [group for group in (everybody, *alike) if all(_is_same_for(group, family, game) for family in families)]
    if not groups:
        return rows, game
    names = list(game.players)
    for first, *others in reversed(groups):
        names[first] = "each of " + ", ".join(game.players[player] for player in (first, *others))
        for player in others:
            names[player] = ""  # no column
    rows = [replace(one, play={at: cell for at, cell in one.play.items() if names[at.player]}) for one in rows]
    return rows, replace(game, players=(EACH,) if everybody in groups else tuple(names))


def _is_same_for(players: Sequence[int], family: Family, game: FiniteGame) -> bool:
    strategies = {
        tuple((at.name, at.actions, family.play[at]) for at in game.shape.information_sets(player))
        for player in players
    }
    return len(strategies) == len({family.payoffs[player] for player in players}) == 1 and not family.beliefs


@own_caches()
def rows_of(families: Sequence[Family], game: FiniteGame) -> tuple[list[PlayRow], Shorthand, Blocks]:
    """The rows, their letters, and a line that gives the unit of their payoffs if they have one."""
    conditions = sum(len(cell) for family in families for cell in family.when.cells)
    is_large = len(game.parameters) > 1 and (len(families) > MOST_ROWS_POLISHED or conditions > 8 * MOST_ROWS_POLISHED)
    splits = [rough_split(family) if is_large else split(family, game.domain) for family in families]
    splits = [parts.with_equations_used() for parts in splits]
    families = [with_equations_used(family) for family in families]
    count = 1 if game.zero_sum else None
    regions = [region for parts in splits for region in (parts.when, parts.rest) if region is not None]
    radicands = [radical.radicand for family in families for radical in family.radicals.values()]
    played = [p for family in families for mix in family.play.values() for p in (mix[:1] if len(mix) == 2 else mix)]
    played += [formula for parts in splits for formula in parts.formulas()]
    divisor = usual_divisor([payoff for family in families for payoff in family.payoffs[:count]], game.domain)
    paid = [multiplied(family, divisor)[:count] for family in families]
    shown, taken = list(itertools.chain(*paid)), names_in_use(game)

    def letters(formulas: Iterable[Formula]) -> Shorthand:
        return shorthand(
            [f for f in (*played, divisor, *formulas) if f.variables], regions, game.domain, taken, radicands
        )

    if (first := letters(())).brackets and divisor == 1:
        terms = [
            [shortest_sum([(payoff,), *payoff_terms(family, player, game)], first) for player, payoff in enumerate(own)]
            for family, own in zip(families, paid)
        ]
    else:
        sums = {payoff: (payoff,) for payoff in shown} if is_large else as_sums(shown, first)
        terms = [[sums[payoff] for payoff in own] for own in paid]
    short = letters(term for own in terms for payoff in own for term in payoff)
    rows = [row(family, parts, own, short, game) for family, parts, own in zip(families, splits, terms)]
    words = ("Costs" if game.costs else "Payoffs", " are in units of ", Math(short.formula(1 / divisor)), ".")
    unit = Paragraph(words, explains="below")
    return rows, short, () if divisor == 1 else (unit,)


def rows_blocks(rows: Sequence[PlayRow], game: FiniteGame, extra: Sequence[FamilyColumn] = ()) -> Blocks:
    if rows[0].mixes:
        return (players_grid(rows, (one.mixes for one in rows), game),)
    play = _play_columns(rows, game)
    beliefs = _belief_columns(rows, game)
    payoffs = payoff_columns(rows, game)
    rest = where_columns(rows)
    extra = [*report_columns(rows, game), *extra]
    width = len(play) + len(beliefs) + len(payoffs)
    if len(rows) == 1 and (width > MOST_COLUMNS_IN_A_LONE_ROW or not _is_brief(rows[0])):
        return _lone_row(rows[0], game, payoffs, extra)
    whole = family_grid(rows, [*play.values(), *beliefs, *rest, *payoffs, *extra])
    if len(rows) == 1 or width <= MOST_COLUMNS_REPEATED:
        return (whole,)
    same = {at: column.cells[0] for at, column in play.items() if column.is_constant and _stands_alone(column)}
    columns = [*(column for at, column in play.items() if at not in same), *beliefs, *rest]
    fixed = payoffs if all(column.is_constant for column in payoffs) and not rest else []
    grid = family_grid(rows, [*columns, *(column for column in payoffs if column not in fixed), *extra])
    shorter = (grid, *_in_every_row(same, fixed, game))
    is_plain = all(isinstance(cell, str) for column in play.values() for cell in column.cells)
    if (same or fixed) and width <= 2 * MOST_COLUMNS_REPEATED and (is_plain or len(same) <= MOST_SETS_IN_A_SENTENCE):
        return (replace(whole, shorter=shorter),)
    return shorter


def players_grid(rows: Sequence[PlayRow], cells: Iterable[Sequence[Inline]], game: FiniteGame) -> Grid:
    """A table with one column of play for each player. `cells` has a line for each row."""
    play = [FamilyColumn("", name, own) for name, own in zip(game.players, zip(*cells))]
    return family_grid(rows, [*play, *where_columns(rows), *payoff_columns(rows, game), *report_columns(rows, game)])


def _is_brief(only: PlayRow) -> bool:
    """Whether there are at most two players, or else nobody mixes."""
    return len({at.player for at in only.play}) < 3 or all(isinstance(cell, str) for cell in only.play.values())


def _stands_alone(column: FamilyColumn) -> bool:
    """Whether the entry has no letter that the rest of its row needs."""
    return not any(isinstance(atom, Letter) for atom in atoms(column.cells[0]))


def _with_several_sets(game: FiniteGame) -> set[int]:
    return {at.player for at in game.shape.members if at.index}


def _play_columns(rows: Sequence[PlayRow], game: FiniteGame) -> dict[InformationSet, FamilyColumn]:
    several, columns = _with_several_sets(game), {}
    for at in sorted({at for one in rows for at in one.play if len(at.actions) > 1}):
        player, cells = game.players[at.player], tuple(one.play[at] for one in rows)
        columns[at] = FamilyColumn(player, at.name, cells) if at.player in several else FamilyColumn("", player, cells)
    return columns


def _belief_columns(rows: Sequence[PlayRow], game: FiniteGame) -> list[FamilyColumn]:
    return [
        FamilyColumn(f"{game.players[at.player]} believes", at.name, tuple(one.beliefs.get(at, "–") for one in rows))
        for at in sorted({at for one in rows for at in one.beliefs})
    ]


def criterion_verdict(family: Family, label: Signalling, short: Shorthand, passes: str = "passes") -> Inline:
    inside = family.when & short.domain
    if not label.intuitive.cells:
        return "fails"
    if implies(inside, label.intuitive):
        return passes
    return (f"{passes} if ", Math(short.region(sharpened(label.intuitive, inside))))


def _signalling_columns(
    families: Sequence[Family], signalling: Sequence[Signalling], short: Shorthand
) -> list[FamilyColumn]:
    if not signalling:
        return []
    verdicts = tuple(criterion_verdict(family, label, short) for family, label in zip(families, signalling))
    return [
        FamilyColumn("", "kind", tuple(label.kind for label in signalling)),
        FamilyColumn("", "intuitive criterion", verdicts),
    ]


def _lone_row(
    only: PlayRow, game: FiniteGame, payoffs: Sequence[FamilyColumn], extra: Sequence[FamilyColumn]
) -> Blocks:
    when = only.rest if only.when is None else only.when
    blocks: list[Block] = [] if when == ALWAYS else [Paragraph(("When ", Math(when), ":"))]
    blocks.append(play_list({at: cell for at, cell in only.play.items() if len(at.actions) > 1}, game))
    if only.beliefs:
        blocks.append(play_list(only.beliefs, game, "believes"))
    if only.rest != ALWAYS and only.when is not None:
        blocks.append(Paragraph(("Here ", Math(only.rest), ".")))
    names = (f"{column.group} {column.header}".strip() for column in extra)
    facts = tuple((" ", name[0].upper() + name[1:], ": ", column.cells[0], ".") for name, column in zip(names, extra))
    return (*blocks, Paragraph((_paid(payoffs, game, EACH.capitalize()), ".", facts)))


def _paid(payoffs: Sequence[FamilyColumn], game: FiniteGame, each: str = EACH) -> Inline:
    names, verb = (
        (each if name == EACH else name for name in game.players if name),
        " pays " if game.costs else " gets ",
    )
    return listed((name, verb, column.cells[0]) for name, column in zip(names, payoffs))


def _one_move_for_all(same: dict[InformationSet, Inline], game: FiniteGame) -> Inline:
    """Such as: Ann and Bob each play Shirk after (Sign, Refuse) and after (Refuse, Sign). Empty if they differ."""
    places = {at.player: tuple(at_set(own, game) for own in same if own.player == at.player) for at in same}
    (move, *other_moves), (own, *other_places) = set(same.values()), set(places.values())
    if other_moves or other_places or len(places) < 2 or move == ANY or own[MOST_COLUMNS_REPEATED:]:
        return ""
    where = (" ", listed(words for _, words in own)) if places.keys() & _with_several_sets(game) else ""
    return (listed(game.players[player] for player in places), " each play ", move, where)


def _in_every_row(same: dict[InformationSet, Inline], payoffs: Sequence[FamilyColumn], game: FiniteGame) -> Blocks:
    paid: list[Inline] = [_paid(payoffs, game)] if payoffs else []
    if len(same) > MOST_SETS_IN_A_SENTENCE:
        if shared := _one_move_for_all(same, game):
            return (Paragraph(("In every row ", joined([shared, *paid], "; "), "."), explains="above"),)
        (player, move, where), *others = play_list(same, game).rows
        if not (others or paid) and isinstance(where, str) and where.startswith("after "):
            return (Paragraph(("In every row ", player, " plays ", move, f" {where}."), explains="above"),)
        opening = ("In every row ", paid[0], ", and:") if paid else "In every row:"
        return (Paragraph(opening), play_list(same, game))
    clauses: list[Inline] = []
    for player, own in itertools.groupby(same, key=lambda at: at.player):
        plays = (
            (
                "anything" if same[at] == ANY else same[at],
                at_set(at, game) if player in _with_several_sets(game) else "",
            )
            for at in own
        )
        clauses.append((f"{game.players[player]} plays ", listed(plays)))
    parts = ([listed(clauses)] if clauses else []) + paid
    return (Paragraph(("In every row ", joined(parts, "; "), "."), explains="above"),) if parts else ()


def _sharing_rows(rows: list[PlayRow], families: Sequence[Family], game: FiniteGame) -> list[PlayRow]:
    """Pure equilibria that differ only at one unreached set share a row, and so on for each set in turn."""
    if len(rows) == 1 or not all(is_pure(family) for family in families):
        return rows
    merged = [(one, reached_sets(game, family)) for one, family in zip(rows, families)]
    for at in sorted(game.shape.members, reverse=True):
        if all(at in reached for _, reached in merged):
            continue
        groups: dict[object, list[tuple[PlayRow, frozenset[InformationSet]]]] = {}
        for i, (one, reached) in enumerate(merged):
            others = tuple(cell for other, cell in one.play.items() if other != at)
            key = i if at in reached else (one.when, one.payoffs, one.reports, others)
            groups.setdefault(key, []).append((one, reached))
        merged = []
        for (first, reached), *more in groups.values():
            actions = list(dict.fromkeys([first.play[at], *(one.play[at] for one, _ in more)]))
            cell = ANY if len(actions) == len(at.actions) else joined(actions, " or ")
            merged.append((replace(first, play={**first.play, at: cell}) if more else first, reached))
    return [one for one, _ in merged]

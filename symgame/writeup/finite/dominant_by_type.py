"""The section on a game for two in which every type has a weakly dominant action, as in a second-price auction."""

from collections.abc import Iterator
from contextlib import suppress

from symgame.algebra import Signs, Undecided
from symgame.model.finite.tree import FiniteGame, InformationSet
from symgame.render.document import Grid, Inline, Paragraph, Span, Strong
from symgame.working.finite.records.pure_search import Gains
from symgame.working.finite.search.search_state import TooLong
from symgame.working.finite.search.type_gains import TypeGains
from symgame.writeup.finite.state_tables import private_draws
from symgame.writeup.narration.voice import Voice
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand

MOST_ROWS = 12
TASK = "Show that each type has a weakly dominant action. Do these actions form an equilibrium?"
RULE = (
    "An action is weakly dominant for a type if no other action ever does better, and each sometimes does worse. "
    "The table gives the gain from the action in bold over each alternative, against each action of the other player:"
)
RESULT = (
    "No entry is negative, and each row has a positive one. So the actions in bold are weakly dominant. "
    "They form an equilibrium, whatever the players believe about each other's types."
)


def dominant_action_sections(game: FiniteGame) -> Iterator[Section]:
    """Only with private values, and if strict dominance would not do."""
    if game.pieces[1:] or len(game.players) != 2 or len(private_draws(game.shape)) != 2:
        return
    with suppress(TooLong, Undecided):
        gains = TypeGains(game)
        found = [_dominant(gains, at) for side in gains.sides[: 1 if gains.is_symmetric else 2] for at in side]
        rows = [row for own in found for row in own]
        if not all(found) or rows[MOST_ROWS:] or gains.sides[0][0].actions != gains.sides[1][0].actions:
            return
        if all(x for row in rows for _, x in row.amounts[0]):
            return
        voice, labels = Voice(game, Shorthand(game.domain)), gains.sides[0][0].actions
        header: tuple[Inline, ...] = ("player", "type", "action", "over", *labels)
        body: list[tuple[Inline, ...]] = []
        for mover, best, over, _, _, amounts in rows:
            body.append((mover.player, mover.knowing, Strong(best), over, *(voice.formula(x) for _, x in amounts[0])))
        table = Grid(header, tuple(body), (Span("", 4), Span("gain against", len(labels))))
        mirror = f"The same holds for {game.players[1]}. " if gains.is_symmetric else ""
        blocks = (Paragraph(RULE, "below"), table, Paragraph(mirror + RESULT))
        yield Section(SectionName.EQUILIBRIA, "Weakly dominant actions", blocks, TASK)


def _dominant(gains: TypeGains, at: InformationSet) -> list[Gains]:
    """The gains of a weakly dominant action over each other. They must not depend on the other player's type."""
    for action in at.actions:
        rows = [gains.gains(at, action, over) for over in at.actions if over != action]
        signs = ({gains.sign(x) for _, x in row.amounts[0]} - {Signs.EQ} for row in rows)
        if all(own == {Signs.GT} for own in signs) and all(len(set(row.amounts)) == 1 for row in rows):
            return rows
    return []

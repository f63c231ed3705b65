"""The answer of `solve` for an endless game: the stationary equilibria, and the outcomes that triggers sustain."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Undecided, simplify, union, without
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.subject import solving_for
from symgame.calculus.signs import projected
from symgame.model.ending import State
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Block, Blocks, Code, Heading, Inline, Lines, Math, Paragraph, Strong, joined, listed
from symgame.solve.answers import Selection
from symgame.solve.repeated.endless import Endless, line_of
from symgame.solve.repeated.lines import Line
from symgame.solve.repeated.stationary import namesakes, stages_of
from symgame.solve.repeated.triggers import Trigger, has_plain_round, with_equal_picks
from symgame.writeup.columns import FamilyColumn, FamilyRow, family_grid, payoff_columns, where_columns
from symgame.writeup.repeated.line_words import LineWords, move_names, plain_words
from symgame.writeup.repeated.statement import narrowed_to
from symgame.writeup.title import equilibria_heading, incomplete

LONGEST_IN_TEXT = 80  # characters
LONGEST_RANGE = 64
TRIGGERS = "Outcomes that trigger strategies sustain"
HOW_TRIGGERS_WORK = (
    "The players repeat the outcome until one of them leaves it, and then play the threat, an equilibrium of the "
    "round, for ever. This is subgame perfect under the condition given. Other strategies may sustain more."
)


def scope(answer: Endless) -> str:
    return f"{narrowed_to(answer.question, answer.game)}stationary"


def heading(answer: Endless) -> str:
    text = f"{scope(answer)} equilibria"
    if answer.question.selection is Selection.ONE:
        text = f"one {scope(answer)} equilibrium for each value of the parameters"
        text = text if answer.game.parameters else f"one {scope(answer)} equilibrium"
    elif answer.omits_knife_edges:
        text += " for generic values of the parameters"
    return equilibria_heading([text], answer.missing)


def answer_blocks(answer: Endless) -> Blocks:
    triggers = (Heading(TRIGGERS), *trigger_blocks(answer)) if has_triggers(answer) else ()
    return (Heading(heading(answer)), *stationary_blocks(answer), *triggers, *incomplete(answer.missing))


def stationary_blocks(answer: Endless) -> Iterator[Block]:
    game = answer.game
    play = "Play depends on the state alone." if game.state_names else "Play is the same in every round."
    sums = "Costs" if game.costs else "Payoffs"
    yield Paragraph(
        f"{play} There may be other equilibria, in which it depends on the past. {sums} are discounted sums."
    )
    if not answer.families:
        yield Paragraph("None was found." if answer.missing else "There is none.")
        return
    if len(stages_of(game)) == 1:
        words = [LineWords(game, line_of(answer.at(family, 0), game.start, game)) for family in answer.families]
        rows = [each.row() for each in words]
        yield family_grid(rows, [*move_columns(words), *where_columns(rows), *_payoff_columns(rows, game)])
    for number in range(len(answer.families)):
        if len(stages_of(game)) > 1:
            yield from _by_state(answer, number)
        yield from _later_moves(answer, number)
    yield from _where_none(answer)


def _payoff_columns(rows: Sequence[FamilyRow], game: RepeatedGame) -> list[FamilyColumn]:
    return payoff_columns(rows, replace(game, players=tuple(game.players[player] for player in game.deciders)))


def move_columns(words: Sequence[LineWords], group: str = "") -> list[FamilyColumn]:
    columns = []
    for name, player in move_names(each.line for each in words):
        who = words[0].game.players[player]
        head = name if name == who or not name.isidentifier() else Math(n.Letter(name))
        columns.append(
            FamilyColumn(group or ("" if name == who else who), head, tuple(w.move(name, player) for w in words))
        )
    return columns


def state_name(state: State | None, game: RepeatedGame) -> str:
    return "before the rounds" if state is None else game.label(state) or "each round"


def _by_state(answer: Endless, number: int) -> Iterator[Block]:
    game, family, states = answer.game, answer.families[number], [stage.state for stage in stages_of(answer.game)]
    words = [LineWords(game, line_of(answer.at(family, i), state, game)) for i, state in enumerate(states)]
    whole = words[0].row()
    conditions = [
        (lead, Math(statement))
        for lead, statement in (("if ", whole.when), ("where ", whole.rest))
        if statement not in (None, n.ALWAYS) and statement
    ]
    if len(answer.families) > 1 or conditions:
        yield Paragraph((joined([Strong(f"Equilibrium {number + 1}"), *conditions]), ":"))
    rows = [FamilyRow(n.ALWAYS, n.ALWAYS, tuple(map(each.inline, each.line.payoffs))) for each in words]
    names = [state_name(state, game) for state in states]
    names[0] += " (start)" if states[0] is not None else ""
    play = move_columns(words)
    if any(len(move_names([each.line])) < len(play) for each in words):
        play = [FamilyColumn("", "play", tuple(each.plays() if each.line.play else "nobody moves" for each in words))]
    paid = [replace(column, group=(column.group, " from there")) for column in _payoff_columns(rows, game)]
    yield family_grid(rows, [FamilyColumn("", "state", tuple(names)), *play, *paid])


def _later_moves(answer: Endless, number: int) -> Iterator[Block]:
    game, family = answer.game, answer.families[number]
    for position, stage in enumerate(stages_of(game)):
        if (one := answer.rounds.get((number, position))) and (blocks := later_moves(one, game)):
            row = f"In row {number + 1}" if len(stages_of(game)) == 1 and len(answer.families) > 1 else "In the round"
            own = [Math(n.Letter(name)) for name in namesakes(family.free, game).values() if name in one.game.letters]
            letters = (", with ", listed(own), " for what the equilibrium picks") if own else ""
            state = f" with {state_name(stage.state, game)}" if game.state_names else ""
            yield from led_in((row, state, letters, ", later play is as follows."), blocks)


def led_in(lead: Inline, blocks: Blocks) -> Blocks:
    """One paragraph, if the blocks are only a line and remarks on it."""
    first, *rest = blocks
    remarks = [block.text for block in rest if isinstance(block, Paragraph)]
    if isinstance(first, Lines) and len(first.lines) == 1 and len(remarks) == len(rest):
        return (Paragraph(joined([lead, *first.lines, *remarks], " ")),)
    return (Paragraph(lead), *blocks)


def later_moves(one_round: object, game: RepeatedGame) -> Blocks:
    """The rules of the later movers in a round with intervals. A finite round's play has them already."""
    if game.round_form is Form.FINITE:
        return ()
    blocks: Blocks = game.round_form.module("writeup.repeated", "later_moves").rule_blocks(one_round)
    return blocks


def _where_none(answer: Endless) -> Iterator[Block]:
    game = answer.game
    if answer.missing or answer.question.generic or scope(answer) == "stationary":
        return
    try:
        found = union(projected(family.when & game.domain, family.free) for family in answer.families)
    except Undecided:
        return
    if (left := simplify(without(game.domain, found), game.domain)).cells:
        yield Paragraph(("There is none for ", Math(plain_words(game).statement(left, game.domain)), "."))


def has_triggers(answer: Endless) -> bool:
    return has_plain_round(answer.game) and answer.question.selection is not Selection.ONE


def trigger_words(trigger: Trigger, game: RepeatedGame) -> tuple[LineWords, LineWords]:
    """Of the outcome and of the threat."""
    threat = replace(trigger.threat, when=trigger.outcome.when)
    return LineWords(game, line_of(trigger.outcome, game.start, game)), LineWords(
        game, line_of(threat, game.start, game)
    )


def trigger_blocks(answer: Endless) -> Iterator[Block]:
    game = answer.game
    if answer.triggers is None:
        if not answer.missing:
            yield Paragraph(
                (
                    "Some moves stay secret, so a deviation may not be seen. Write a ",
                    Code("strategy"),
                    " on what is public, and ",
                    Code("check"),
                    " it.",
                )
            )
        return
    if not answer.triggers:
        yield Paragraph("None was found." if answer.missing else "None, beyond the equilibria of the round.")
        return
    unseen = f" A deviator gains for {game.lag} rounds before the others react." if game.lag > 1 else ""
    yield Paragraph(HOW_TRIGGERS_WORK + unseen)
    outcomes, threats = zip(*(trigger_words(trigger, game) for trigger in answer.triggers))
    rows = [FamilyRow(n.ALWAYS, n.ALWAYS, tuple(map(each.inline, each.line.payoffs))) for each in outcomes]
    paid = [replace(column, group=(column.group, " per round")) for column in _payoff_columns(rows, game)]
    columns = [*move_columns(outcomes, "outcome"), *move_columns(threats, "threat")]
    conditions = tuple(_condition(each.line, game) for each in outcomes)
    if not any(trigger.outcome.free for trigger in answer.triggers):
        yield family_grid(rows, [*columns, FamilyColumn("", "sustained if", conditions), *paid])
        return
    numbers = [FamilyColumn("", "", tuple(map(str, range(1, len(rows) + 1))))] if rows[1:] else []
    yield family_grid(rows, [*numbers, *columns, *paid])
    for number, (trigger, condition) in enumerate(zip(answer.triggers, conditions), 1):
        yield from _sustained_if(f"Row {number}" if numbers else "It", condition)
        yield from _alike(trigger, game)
    if own := dict.fromkeys(Math(n.Letter(v.name)) for trigger in answer.triggers for v in trigger.threat.free):
        yield Paragraph(
            ("The round has a continuum of equilibria, and the threat is the one given by ", listed(own), ".")
        )
    if any(trigger.picks and trigger.unaided.cells for trigger in answer.triggers):
        yield Paragraph("An equilibrium of the round may meet such a condition too; it needs no threat.")


def _sustained_if(subject: str, condition: Inline) -> Blocks:
    """Long conditions get a line each."""
    parts = condition.notation.parts if isinstance(condition, Math) and isinstance(condition.notation, n.AllOf) else ()
    if sum(len(typeset(part)) for part in parts) <= LONGEST_IN_TEXT:
        return (Paragraph((subject, " is sustained if ", condition, ".")),)
    return Paragraph(f"{subject} is sustained if all of these hold:"), Lines(tuple(map(Math, parts)))


def _condition(line: Line, game: RepeatedGame) -> Inline:
    statement = plain_words(game).statement(line.when, game.domain)
    return "always" if statement == n.ALWAYS else Math(statement)


def _alike(trigger: Trigger, game: RepeatedGame) -> Iterator[Block]:
    """The range that a course gives: that in which players who are then paid alike all pick the same."""
    if len(trigger.picks) == len(game.deciders) and (equal := with_equal_picks(trigger, game)):
        letters = dict.fromkeys(n.Letter(pick.name) for pick in (*trigger.picks, *equal.picks))
        condition = sustained_range(equal, game)
        if len(letters) > 1:
            same = n.Chain(tuple(letters), ("=",) * (len(letters) - 1))
            yield Paragraph(("With ", Math(same), ", that is ", condition, "."))
        elif condition != _condition(trigger_words(trigger, game)[0].line, game):
            yield Paragraph(("That is, ", condition, "."))


def sustained_range(trigger: Trigger, game: RepeatedGame) -> Math:
    """Solved for the pick, if the outcome has just one and that is not much longer."""
    words, when = plain_words(game), trigger.outcome.when
    usual = words.statement(when, game.domain)
    if len(trigger.picks) != 1 or len(when.cells) != 1:
        return Math(usual)
    with solving_for((trigger.picks[0].name,)):
        solved = words.statement(when, game.domain)
    return Math(solved if len(typeset(solved)) <= max(LONGEST_RANGE, len(typeset(usual))) else usual)


def has_short_range(trigger: Trigger, game: RepeatedGame) -> bool:
    return len(typeset(sustained_range(trigger, game).notation)) <= LONGEST_RANGE

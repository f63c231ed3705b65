"""The working for an endless game. Its tables and lists are the other verbs' answers about single rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Block, Paragraph
from symgame.solve.answers import Selection
from symgame.solve.repeated.endless import Endless
from symgame.solve.repeated.triggers import has_plain_round
from symgame.solve.work import Work, if_affordable
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated.bounded_working import (
    Worked,
    is_table,
    shown,
    solved_round,
    stated,
    statement,
    where_it_leads,
)
from symgame.verbs.repeated.parts import asked
from symgame.verbs.table_of_verbs import Call
from symgame.working.repeated.trigger_incentives import deterrences
from symgame.working.repeated.value_equations import derived, lettered_rounds, value_letters
from symgame.writeup.narration.step_data import as_data
from symgame.writeup.repeated import endless as words
from symgame.writeup.repeated.endless_words import (
    letters_paragraph,
    sums_and_averages,
    trigger_working,
    value_blocks,
)
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.title import incomplete

MOST_WORKED = 4  # equilibria or triggers; the others follow the same lines
SAME_LATER = (
    "If play never depends on the past, what a player does now changes nothing later. So such play is subgame perfect "
    "if and only if it is an equilibrium of the round."
)
FOR_A_GROUP = (
    "One member plays against the others' common pick, and in equilibrium the two are equal. For the working of the "
    "round itself, give the size a value with --set."
)
NO_OTHERS = "Any other choice of an equilibrium in each round has no values that fit, or is in the list too."
ONE_SHOT = (
    "A trigger strategy keeps to an outcome until someone leaves it, and then plays a threat for ever. The threat is "
    "an equilibrium of the round, so nobody gains by leaving that. It remains to ask who gains by leaving the outcome."
)


def notes(
    source: Loaded, answer: Endless, strategies: Sequence[Section], work: Work
) -> tuple[tuple[Worked, ...], tuple[Section, ...]]:
    """The working, and all the sections. Those on the file's own strategies follow the triggers."""
    first, second = list(stationary_working(source, answer, work)), list(triggers_working(answer, work))
    listed = [*words.stationary_blocks(answer), *incomplete(answer.missing)]
    question = f"List the {words.scope(answer)} equilibria, with their payoffs."
    sections = [_statement(source, answer.game, work), *(each.section for each in first)]
    sections.append(Section(SectionName.EQUILIBRIA, words.heading(answer), listed, question))
    sections += [each.section for each in second]
    if words.has_triggers(answer):
        question = "List the outcomes that trigger strategies sustain, each with its threat and its condition."
        sections.append(Section(SectionName.EQUILIBRIA, words.TRIGGERS, list(words.trigger_blocks(answer)), question))
    return (*first, *second), (*sections, *strategies, *_folk_theorem(answer.game, work))


def _statement(source: Loaded, game: RepeatedGame, work: Work) -> Section:
    """With the other states' rounds, if they are few."""
    section, (_, *others) = statement(source, game, work), game.rounds.items()
    blocks = list(section.blocks)
    for state, rules in others if len(others) < MOST_WORKED else ():
        own = stated(source, replace(rules.game, knowledge=()), work)
        blocks += [Paragraph(f"The round with {game.label(state)}:"), *own, *where_it_leads(rules, game)]
    return replace(section, blocks=blocks)


def stationary_working(source: Loaded, answer: Endless, work: Work) -> Iterator[Worked]:
    game = answer.game
    if game.stand_ins:
        group = [Paragraph(FOR_A_GROUP), *(sums_and_averages(game) if has_plain_round(game) else ())]
        yield Worked(Section(SectionName.WORKING, "The group", group), {"step": "omitted", "gap": "search"})
        return
    if not has_plain_round(game):
        yield from _by_values(source, answer, work)
        return
    call = Call("solve", pure=answer.question.selection is Selection.PURE, symmetric=answer.question.symmetric)
    own = asked(source, game.rounds[game.start or ()].game, call, work)
    blocks = [*solved_round(source, own, work), Paragraph(SAME_LATER), *sums_and_averages(game)]
    section = Section(SectionName.WORKING, "The round's own equilibria", blocks, "Solve the round, played once.")
    yield Worked(section, {"step": "round_equilibria", "equilibria": own.json().get("equilibria", [])})


def _by_values(source: Loaded, answer: Endless, work: Work) -> Iterator[Worked]:
    game = answer.game
    if (letters := value_letters(answer)) is None:
        said = "With so many states, the equations for their values are not printed."
        yield Worked(
            Section(SectionName.WORKING, "The values", [Paragraph(said)]), {"step": "omitted", "gap": "equations"}
        )
        return
    rounds = lettered_rounds(answer, letters, work)
    blocks: list[Block] = [letters_paragraph(letters, game)]
    for state, one in rounds.items():
        if body := shown(source, one.game, work) if is_table(one.game) else words.later_moves(one, game):
            lead = f"With {game.label(state)}, and those values added:" if game.state_names else "With those added:"
            blocks += words.led_in(lead, body)
    question = "Write each round with the values of the next states as letters."
    data = {"step": "value_letters", "letters": as_data(tuple(letters.values()), game.domain)}
    yield Worked(Section(SectionName.WORKING, "One round at a time", blocks, question), data)
    numbers = range(min(len(answer.families), MOST_WORKED))
    found = [
        each for i in numbers if (each := if_affordable(work.budget, partial(derived, i, answer, letters, rounds)))
    ]
    blocks = [block for each in found for block in value_blocks(each, answer)]
    if len(found) < len(answer.families):
        blocks.append(Paragraph(f"The equations for the {'other ' if found else ''}equilibria are not printed."))
    if not answer.missing and not answer.question.generic and answer.question.selection is not Selection.ONE:
        blocks.append(Paragraph(NO_OTHERS if not answer.question.symmetric else "No other symmetric play does so."))
    data = {"step": "values", "equilibria": as_data(tuple(each.step for each in found), game.domain)}
    yield Worked(Section(SectionName.WORKING, "Solving for the values", blocks, "Solve for the values."), data)


def triggers_working(answer: Endless, work: Work) -> Iterator[Worked]:
    game = answer.game
    if not answer.triggers:
        return
    worked = [(trigger, tuple(deterrences(trigger, game))) for trigger in answer.triggers[:MOST_WORKED]]
    blocks = [Paragraph(ONE_SHOT), *(block for each in worked for block in trigger_working(*each, game))]
    if answer.triggers[MOST_WORKED:]:
        blocks.append(Paragraph("The conditions for the other outcomes and threats follow in the same way."))
    question = "When does the threat of an equilibrium of the round keep a player to another outcome?"
    data = {"step": "triggers", "triggers": as_data(tuple(steps for _, steps in worked), game.domain)}
    yield Worked(Section(SectionName.WORKING, "Trigger strategies", blocks, question), data)


def _folk_theorem(game: RepeatedGame, work: Work) -> list[Section]:
    """Nothing unless the round is a table of two players."""
    if game.round_form is not Form.FINITE:
        return []
    return list(Form.FINITE.module("verbs.repeated", "folk_theorem").sections(game, work))

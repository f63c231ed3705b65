"""The working and the notes for an endless game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from symgame.algebra.writing.subject import current_subjects, solving_for
from symgame.elaborate import Source
from symgame.model.ending import State
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Block, Blocks, Paragraph
from symgame.solve.answers import Equilibria, Selection
from symgame.solve.repeated.endless import Endless
from symgame.solve.repeated.triggers import has_plain_round
from symgame.solve.work import Work, if_affordable
from symgame.syntax import tree
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated.stage_game import Worked, is_table, plain_table, solved_stage, statement
from symgame.verbs.repeated.strategies import OwnStrategies
from symgame.working.repeated.chosen_triggers import most_telling
from symgame.working.repeated.offers import Alternation, Recognition, random_proposers, stationary_offers
from symgame.working.repeated.round_tables import Letters, round_table
from symgame.working.repeated.trigger_incentives import deterrences, narrowed, patience
from symgame.working.repeated.value_equations import derived, lettered_rounds, value_letters
from symgame.writeup.narration.step_data import as_data
from symgame.writeup.repeated import endless as words
from symgame.writeup.repeated import offer_words, trigger_words
from symgame.writeup.repeated.agreement import agreements
from symgame.writeup.repeated.offer_bounds import uniqueness_blocks
from symgame.writeup.repeated.summary import repeating_the_stage, summary
from symgame.writeup.repeated.value_words import letters_paragraph, round_matrix, value_blocks
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.title import incomplete

MOST_BESIDE_STRATEGIES = 2  # equilibria
MOST_WORKED = 6  # equilibria; the others follow the same lines


def is_about_strategies(answer: Endless, strategies: OwnStrategies) -> bool:
    """Whether the notes keep to the file's own strategies, since the list of stationary equilibria would bury them."""
    is_long = bool(answer.missing or answer.families[MOST_BESIDE_STRATEGIES:])
    return bool(strategies.checks) and not has_plain_round(answer.game) and is_long


def notes(
    source: Loaded, answer: Endless, strategies: OwnStrategies, subjects: Sequence[str], work: Work
) -> tuple[tuple[Worked, ...], tuple[Section, ...]]:
    """The working, and all the sections."""
    if is_about_strategies(answer, strategies):
        others = Section(SectionName.EQUILIBRIA, "", [Paragraph("Other strategies are not examined here.")])
        return (), (statement(source, answer.game), *strategies.pictures(), *strategies.sections(subjects), others)
    game, first = answer.game, list(stationary_working(source, answer, work))
    sections = [statement(source, game), *strategies.pictures(), *(each.section for each in first)]
    if not has_plain_round(game):
        return tuple(first), (*sections, _stationary_result(answer), *strategies.sections(subjects))
    # An author who names strategies has said what the exercise is about.
    second = [] if strategies.checks else list(triggers_working(source, answer))
    sections += [*strategies.sections(subjects), *(each.section for each in second)]
    found = [] if strategies.checks else most_telling([narrowed(each, game) for each in answer.triggers or ()], game)
    triggers = [each.foremost for each in found]
    triggers += [each.trigger for each in found if trigger_words.has_wider_range(each, game)]
    sections.append(summary(answer, triggers, strategies.checks, strategies.as_nash))
    if game.round_form is Form.FINITE and all(each.is_observed for each in game.rounds.values()):
        sections += Form.FINITE.module("verbs.repeated", "folk_theorem").sections(game, work)
    return (*first, *second), tuple(sections)


def _stationary_result(answer: Endless) -> Section:
    if offers := stationary_offers(answer) or random_proposers(answer):
        blocks = list(agreements(offers, answer.game))
        return Section(SectionName.EQUILIBRIA, "The agreement", blocks, "When do the players agree, and on what?")
    generic = " for generic values of the parameters" if answer.omits_knife_edges else ""
    question = f"List the {words.scope(answer)} equilibria{generic}, with their payoffs."
    if answer.question.selection is Selection.ONE:
        question = f"Give one {words.scope(answer)} equilibrium, with its payoffs."
    blocks = [*words.stationary_blocks(answer), *incomplete(answer.missing)]
    return Section(SectionName.EQUILIBRIA, words.heading(answer), blocks, question)


def stationary_working(source: Loaded, answer: Endless, work: Work) -> Iterator[Worked]:
    game = answer.game
    if has_plain_round(game):
        section, own = solved_stage(source, game, answer.question, work)
        section = replace(section, blocks=(*section.blocks, *repeating_the_stage(answer)))
        yield Worked(section, {"step": "round_equilibria", "equilibria": own.json().get("equilibria", [])})
    elif offers := stationary_offers(answer) or random_proposers(answer):
        yield from _by_offers(offers, game)
    else:
        yield from _by_values(source, answer, work)


def _by_offers(cases: list[Alternation] | list[Recognition], game: RepeatedGame) -> Iterator[Worked]:
    if isinstance(first := cases[0], Recognition):
        blocks = list(offer_words.recognition_blocks(first, game))
    else:
        blocks = list(offer_words.stationary_blocks(cast(list[Alternation], cases), game))
    question = "Find a subgame-perfect equilibrium in which each player always makes the same offer."
    data = {"step": "offers", "cases": as_data(tuple(cases), game.domain)}
    yield Worked(Section(SectionName.WORKING, "Stationary offers", blocks, question), data)
    if isinstance(first, Alternation) and first.pie is not None:
        blocks = list(uniqueness_blocks(first, first.pie, game))
        question = "Show that all subgame-perfect equilibria have the same payoffs."
        yield Worked(
            Section(SectionName.WORKING, "No other payoffs are possible", blocks, question), {"step": "bounds"}
        )


def _by_values(source: Loaded, answer: Endless, work: Work) -> Iterator[Worked]:
    game = answer.game
    if game.stand_ins or (letters := value_letters(answer)) is None:
        said = (
            f"With so many {'players' if game.stand_ins else 'states'}, the equations for the values are not printed."
        )
        yield Worked(
            Section(SectionName.WORKING, "The values", [Paragraph(said)]), {"step": "omitted", "gap": "equations"}
        )
        return
    rounds = lettered_rounds(answer, letters, work)
    blocks: list[Block] = [letters_paragraph(letters, game)]
    for state, one in rounds.items():
        blocks += _lettered_round(source, state, one, letters, game, work)
    numbers = range(min(len(answer.families), MOST_WORKED))
    found = [
        each for i in numbers if (each := if_affordable(work.budget, partial(derived, i, answer, letters, rounds)))
    ]
    blocks += value_blocks(found, answer, letters)
    if len(found) < len(answer.families):
        blocks.append(Paragraph(f"The equations for the {'other ' if found else ''}equilibria are not printed."))
    if not answer.missing and not answer.question.generic and answer.question.selection is not Selection.ONE:
        blocks.append(Paragraph(f"No other {words.scope(answer)} play passes this test."))
    data = {"step": "values", "letters": as_data(tuple(letters.values()), game.domain)}
    data["equilibria"] = as_data(tuple(each.step for each in found), game.domain)
    question = (
        f"Suppose that play {'depends only on the state' if game.state_names else 'is the same in every round'}. "
        "Write down what each player can expect from the start of a round, and find when nobody would deviate."
    )
    yield Worked(Section(SectionName.WORKING, "Stationary play", blocks, question), data)


def _lettered_round(
    source: Loaded, state: State, one: Equilibria[Any, Any], letters: Letters, game: RepeatedGame, work: Work
) -> Blocks:
    """As a table; or else by the later movers' rules, less the remarks on ties, which in letters say little."""
    table, named = round_table(state, letters, game), game.label(state) if game.state_names else ""
    if table and len(table.actions) == len(game.players) == 2:
        body: Blocks = (round_matrix(table, game),)
    elif is_table(one.game):
        body = plain_table(source, one.game, work)
    else:
        rules = tuple(block for block in words.later_moves(one, game) if not isinstance(block, Paragraph))
        return words.led_in(f"Take a round with {named}." if named else "Take any round.", rules) if rules else ()
    lead = f"With {named}, that gives" if named else "That gives"
    amounts = f"{'' if is_table(one.game) else 'expected '}{'costs' if game.costs else 'payoffs'}"
    return (Paragraph(f"{lead} these {amounts}:", "below"), *body)


def triggers_working(source: Loaded, answer: Endless) -> Iterator[Worked]:
    game, found, actual = patience(answer, _name_of_discount(source, answer.game))
    if worked := most_telling(found, game):
        subjects = current_subjects()
        with solving_for(tuple(letter.name for letter in actual) or subjects):
            blocks = list(trigger_words.trigger_working(worked, actual, game, subjects))
        then = trigger_words.further_questions(worked[0], actual, game, subjects)
        question = trigger_words.question(worked, answer.game, subjects, then)
        section = Section(SectionName.WORKING, "Grim trigger", blocks, question)
        steps = tuple(tuple(deterrences(each.foremost, game)) for each in worked)
        yield Worked(section, {"step": "triggers", "triggers": as_data(steps, game.domain)})


def _name_of_discount(source: Loaded, game: RepeatedGame) -> str:
    """The file's own, if it has one."""
    repetition = source.program.repetition if isinstance(source, Source) else None
    typed = [each.name for each in repetition.statement.discounts if isinstance(each, tree.Name)] if repetition else []
    taken = {name for part in game.parts for name in part.game.letters}
    return next(name for name in (*typed, "δ", "δ_0") if name not in taken)

"""The sections of the notes on a small table with letters: for which values dominance holds, or solves the game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from symgame.algebra import Region, Undecided, implies
from symgame.diagnostics import GameError
from symgame.model.finite.strategic_form import strategic_form
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Block, Inline, Items, Paragraph, joined, listed
from symgame.solve.work import Work, if_affordable
from symgame.working.finite.records.payoff_tables import Elimination, PayoffTable, Removal
from symgame.working.finite.table_methods.dominance import dominance
from symgame.working.finite.table_methods.dominance_ranges import DominanceRanges, DominantFor, where_each_survives
from symgame.working.finite.table_methods.matrices import payoff_table
from symgame.working.steps import Steps, every
from symgame.writeup.finite.weak_dominance import BUDGET, is_small_table
from symgame.writeup.finite.words.elimination_steps import removals_in_words, survivors_in_words
from symgame.writeup.finite.words.table_steps import cell_name
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, joined_up, more, paragraph
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.title import the_parameters

MOST_TOLD = 4  # dominant strategies, or ways in which elimination stops short
MOST_PARAMETERS = 2  # with more, the table is a model, and dominance is seldom its point
MOST_COMPARISONS = 6
MOST_REMOVALS = 8
MOST_INK = 30  # of the two sides of a comparison


def strict_dominance_sections(game: FiniteGame, working: Steps) -> list[Section]:
    """Each is left out where its answer would be long, or the same for all values."""
    if not (0 < len(game.parameters) <= MOST_PARAMETERS and game.players[1:] and is_small_table(game)) or game.zero_sum:
        return []
    table, voice = payoff_table(game.players, strategic_form(game.shape)), Voice(game, Shorthand(game.domain))
    ranges, sections = DominanceRanges(table, game.better, game.domain, Work(BUDGET)), list[Section]()
    for part in (
        _dominant(ranges, game, voice),
        _dominated(ranges, game, voice),
        _solved(ranges, game, voice, working),
    ):
        with suppress(GameError, Undecided):
            sections += if_affordable(BUDGET, partial(list, part)) or []
    return sections


def _dominant(ranges: DominanceRanges, game: FiniteGame, voice: Voice) -> Iterator[Section]:
    table, alike = ranges.table, dict[object, list[DominantFor]]()
    for one in ranges.dominant():
        alike.setdefault((table.strategies[one.player][one.strategy], frozenset(one.comparisons)), []).append(one)
    firsts = [group[0] for group in alike.values()]
    if all(one.strictly == Region.EVERYWHERE for one in firsts) or firsts[MOST_TOLD:]:
        return
    if any(voice.ink((each.left, each.right)) > MOST_INK for one in firsts for each in one.comparisons):
        return
    if any(one.comparisons[MOST_COMPARISONS:] for one in firsts):
        return
    rule = "A strategy is strictly dominant if it does better than each of the player's other strategies, "
    rule += f"whatever the other player{'s do' if game.players[2:] else ' does'}."
    items = Items(tuple((Paragraph(_when_dominant(table, group, voice)),) for group in alike.values()))
    count = sum(map(len, alike.values()))
    rest = (
        [Paragraph("No other strategy is ever strictly dominant.")] if count < sum(map(len, table.strategies)) else []
    )
    task = ("For which values of ", the_parameters(game), " does a player have a strictly dominant strategy?")
    blocks: list[Block] = [Paragraph(rule, explains="below"), items, *rest]
    yield Section(SectionName.EQUILIBRIA, "Dominant strategies", blocks, (task, " Say which it is."))


def _when_dominant(table: PayoffTable, alike: Sequence[DominantFor], voice: Voice) -> Inline:
    one = alike[0]
    players = "each player" if len(alike) == len(table.players) else listed(table.players[e.player] for e in alike)
    name, domain = action(table.strategies[one.player][one.strategy]), voice.game.domain
    if one.strictly == Region.EVERYWHERE:
        facts = listed(map(voice.relation, one.comparisons))
        return ("For ", players, ", ", name, " is always strictly dominant, since ", facts, ".")
    in_doubt = [each for each in one.comparisons if not implies(domain, each.region)]
    needs, when = listed(map(voice.relation, in_doubt)), voice.region(one.strictly)
    is_solved = [*map(len, one.strictly.cells)] == [len(in_doubt)] and all(
        voice.region(each.region) in map(voice.relation, (each, each.mirrored)) for each in in_doubt
    )
    weakly = (" It is weakly dominant ", voice.condition("when ", one.weakly) or "for all values", ".")
    is_wider = len(one.strictly.variables) == 1 and not implies(one.weakly & domain, one.strictly)
    return (
        ("For ", players, ", ", name, " is strictly dominant exactly when "),
        when if is_solved else (needs, ", that is, when ", when),
        "." if len(in_doubt) == len(one.comparisons) else "; in every other comparison it is always better.",
        weakly if is_wider else "",
    )


def _dominated(ranges: DominanceRanges, game: FiniteGame, voice: Voice) -> Iterator[Section]:
    table = ranges.table
    found = list(ranges.dominated_by_mixes()) if len(game.parameters) == 1 and len(game.players) == 2 else []
    if len(found) != 1:
        return
    ((when, removal),) = found
    if removal.reasons[1:] or not removal.reasons[0].bounds:
        return
    name, player = action(table.strategies[removal.player][removal.strategy]), table.players[removal.player]
    told = (
        more("Suppose that ", voice.region(when), "."),
        *removals_in_words(table, [removal], voice.within(when)),
        more("For other values of ", the_parameters(game), ", no probability does."),
        more("So ", name, " is strictly dominated exactly when ", voice.region(when), "."),
    )
    task = ("For which values of ", the_parameters(game), f" is {player}'s strategy ", name, " strictly dominated?")
    yield Section(SectionName.EQUILIBRIA, "Dominance by a mix", joined_up(told), (task, " Allow for mixed strategies."))


def _solved(ranges: DominanceRanges, game: FiniteGame, voice: Voice, working: Steps) -> Iterator[Section]:
    if told := joined_up(_when_solved(ranges, game, voice, working)):
        task = ("For which values of ", the_parameters(game), " does the iterated removal of strictly dominated ")
        yield Section(
            SectionName.EQUILIBRIA, "Iterated dominance", told, (task, "strategies leave just one outcome? Which one?")
        )


def _when_solved(ranges: DominanceRanges, game: FiniteGame, voice: Voice, working: Steps) -> Told:
    table, outcomes = ranges.table, where_each_survives(dominance(game, ranges.work))
    solved = ranges.solved(outcomes) if len(outcomes) > 1 else []
    unsolved = {kept: when for kept, when in outcomes.items() if any(own[1:] for own in kept)}
    rounds = [removals for one in solved for removals in one.elimination.rounds]
    if all(one.by_dominant_strategies for one in solved) or sum(map(len, rounds)) > MOST_REMOVALS:
        return
    only_strict = ranges.are_the_strict_equilibria(solved)
    if len(unsolved) > MOST_TOLD and not only_strict:
        return
    for one in solved:
        opening, cell = ("For ", voice.region(one.when), ", "), cell_name(table, one.cell)
        if not one.elimination.rounds[1:]:
            yield more(opening, "each player has a strictly dominant strategy, so one round leaves ", cell, ".")
            continue
        if any(step.rounds == one.elimination.rounds for step in every(Elimination, working)):
            yield more(opening, "we saw earlier that only ", cell, " is left.")
            continue
        yield paragraph("Suppose that ", voice.region(one.when), ". Dominated strategies then go in these rounds:")
        briefly = ([_in_brief(removal) for removal in removals] for removals in one.elimination.rounds)
        steps = (joined_up(removals_in_words(table, each, voice.within(one.when))) for each in briefly)
        yield Items(tuple(map(tuple, steps)), numbered=True)
    if only_strict and unsolved:
        names, are = listed(cell_name(table, one.cell) for one in solved), "are strict" if solved[1:] else "is strict"
        yield more("Conversely, a sole survivor must be a strict equilibrium, in which every switch loses.")
        yield more("Now ", names, f" {are} only for the values above, and no other cell ever is.")
    for kept, when in () if only_strict else unsolved.items():
        stops = ("the removal stops at ", survivors_in_words(table, kept))
        yield more(
            "For ", voice.region(when), ", ", "nothing can be removed" if kept == table.everything else stops, "."
        )
    answers = ((cell_name(table, one.cell), " alone survives exactly when ", voice.region(one.when)) for one in solved)
    yield paragraph("So ", joined(answers, "; "), ".")


def _in_brief(removal: Removal) -> Removal:
    """Without the search for the weights of a mix."""
    reasons = (replace(reason, sums=(), bounds=()) if reason.bounds else reason for reason in removal.reasons)
    return replace(removal, reasons=tuple(reasons))

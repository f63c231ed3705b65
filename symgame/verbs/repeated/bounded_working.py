"""The working and the notes for a fixed number of rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from symgame.algebra import Formula, Region, implies, intersection, is_empty, simplify, union
from symgame.algebra.writing.subject import current_subjects
from symgame.model.ending import State
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Block, Heading, Inline, Paragraph, joined
from symgame.solve.answers import Selection
from symgame.solve.repeated.lines import RoundByRound
from symgame.solve.repeated.paths import Path
from symgame.solve.repeated.positions import Position, after, discounts_at, part_at
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated.parts import asked
from symgame.verbs.repeated.stage_game import (
    Worked,
    derivation,
    in_time_order,
    is_table,
    marked_table,
    plain_table,
    solved_stage,
    statement,
)
from symgame.verbs.table_of_verbs import Call
from symgame.working.repeated.offers import MOST_CASES, backward_offers
from symgame.working.repeated.promises import best_courses, margins, promises, temptations, upheld_courses
from symgame.working.repeated.winning import winning_positions
from symgame.writeup.json import Json, formula_json
from symgame.writeup.narration.step_data import as_data
from symgame.writeup.repeated import backward_words as words
from symgame.writeup.repeated import offer_words, winning
from symgame.writeup.repeated.agreement import agreement_blocks
from symgame.writeup.repeated.line_words import LineWords
from symgame.writeup.repeated.round_by_round import best_blocks, heading, is_alike, result_blocks, scope, story
from symgame.writeup.repeated.thresholds import Sequel, sequel
from symgame.writeup.sections import Section, SectionName

MOST_POSITIONS_WORKED = 9
MOST_ASKED = 16  # rows of the answer; nobody lists more by hand
MOST_COMPARED = 120  # lines of the first round
BACKWARD = "From the last round back"


def sections(source: Loaded, answer: RoundByRound, steps: Sequence[Worked]) -> list[Section]:
    game = answer.game
    if positions := winning_positions(game):
        return [tell(positions, game) for tell in (winning.rules, winning.working, winning.result)]
    if bargains := backward_offers(answer):
        blocks = list(agreement_blocks(bargains, game))
        result = Section(SectionName.EQUILIBRIA, "The agreement", blocks, "When do the players agree, and on what?")
    elif best := _best_of_many(answer):
        question = f"Which {scope(answer)} equilibria are best for the players, and what do they pay?"
        result = Section(SectionName.EQUILIBRIA, heading(answer), best_blocks(best, answer), question)
    else:
        generic = " for generic values of the parameters" if answer.question.generic and game.parameters else ""
        question = f"What is played in the {scope(answer)} equilibria{generic}, and what are the payoffs?"
        if answer.question.selection is Selection.ONE:
            question = f"Give one {scope(answer)} equilibrium, with its payoffs."
        elif sum(map(len, answer.lines.values())) > MOST_ASKED and answer.threats:
            question = ""
        result = Section(SectionName.EQUILIBRIA, heading(answer), result_blocks(answer), question)
    return in_time_order([statement(source, game), *(step.section for step in steps), result], game)


def _best_of_many(answer: RoundByRound) -> list[Path] | None:
    """None unless a table is played more than twice, in too many ways to list."""
    game, is_long = answer.game, sum(map(len, answer.lines.values())) > MOST_ASKED
    if not is_long or answer.missing or not answer.threats or not _is_plain(game) or game.count == 2:
        return None
    best = best_courses(answer) if temptations(answer) and not answer.first_lines[MOST_COMPARED:] else None
    return best if best and not best[MOST_ASKED:] else None


def working(source: Loaded, answer: RoundByRound, work: Work) -> Iterator[Worked]:
    game = answer.game
    if not answer.lines:
        return
    if positions := winning_positions(game):
        data: Json = {"kind": "positions", "winner": game.players[positions.winner]}
        yield Worked(winning.working(positions, game), data)
        return
    if bargains := backward_offers(answer):
        blocks = list(offer_words.backward_blocks(bargains, game))
        question = "Work back from the last round. Which offers are accepted in each round, and which is made?"
        data = {"kind": "offers", "rounds": as_data(tuple(bargains), game.domain)}
        yield Worked(Section(SectionName.WORKING, BACKWARD, blocks, question), data)
        return
    if is_plain := _is_plain(game):
        section, own = solved_stage(source, game, answer.question, work)
        yield Worked(section, {"kind": "round", **own.json()})
    if is_plain and is_alike(answer) and answer.question.selection is not Selection.ONE and not answer.missing:
        gains = answer.lines[Position(game.count or 1, game.start or ())][0].payoffs
        data = {"kind": "sums", "averages": {name: formula_json(gain) for name, gain in zip(game.players, gains)}}
        question = "Work back from the last round. Can the repetition change what is played?"
        yield Worked(Section(SectionName.WORKING, BACKWARD, list(words.unravelling(answer, gains)), question), data)
    elif answer.threats and is_plain:
        blocks = [words.rewards_and_threats(answer), *words.margin_blocks(margins(answer), answer)]
        profiles = "action pairs" if len(game.players) == 2 else "action profiles"
        question = f"Which {profiles} can be played in round 1 of a {scope(answer)} equilibrium?" if blocks[1:] else ""
        if game.count != 2 and (tempted := temptations(answer)):
            blocks += words.temptation_blocks(tempted, game)
            question = f"Under what condition can a sequence of {profiles} be played in a {scope(answer)} equilibrium?"
        yield Worked(Section(SectionName.WORKING, BACKWARD, blocks, question), {"kind": "method"})
        if is_table(game.rounds[game.start or ()].game):
            yield from _first_round(source, answer, work)
    else:
        blocks = list(_each_round(source, answer, work))
        courses = upheld_courses(answer) if answer.threats and game.count else []
        is_last_only = sum(isinstance(block, Heading) and block.level == 2 for block in blocks) == 1
        sought = "the last round" if is_last_only else "each round, working back from the last"
        question = f"Find the equilibrium play in {sought}." if blocks[1:] else ""
        blocks += [Paragraph(words.MANY_WAYS)] if answer.threats and not courses else []
        yield Worked(Section(SectionName.WORKING, BACKWARD, blocks, question), {"kind": "method"})
        if courses:
            blocks, stories = list(words.course_blocks(courses, game)), (story(each.path, game) for each in courses)
            asked_of = "each of these" if courses[1:] else "this"
            task = (f"When can {asked_of} be played in equilibrium: ", joined(stories, "; "), "? Check each deviation.")
            yield Worked(Section(SectionName.WORKING, "The whole course of play", blocks, task), {"kind": "course"})


def _is_plain(game: RepeatedGame) -> bool:
    """Whether one stage game is played a fixed number of times, and nothing else."""
    is_closed = not any(e.moves or any(e.gains) for part in game.closings.values() for e in part.endings)
    return len(game.rounds) == 1 and game.start is not None and bool(game.count) and is_closed and not game.may_end


def _each_round(source: Loaded, answer: RoundByRound, work: Work) -> Iterator[Block]:
    """Where they are few, the rounds are solved in turn, as far back as the later ones can pay only one thing."""
    game = answer.game
    yield Paragraph(words.ONE_WAY)
    moving = [position for position, lines in answer.lines.items() if any(line.play for line in lines)]
    call = Call("solve", pure=answer.question.selection is Selection.PURE)
    for position in reversed(moving) if not moving[MOST_POSITIONS_WORKED:] else ():
        part, discounts = part_at(game, position), discounts_at(game, position)
        if not (cases := _later_cases(position, answer)):
            break
        yield Heading(words.position_name(position, answer), 2)
        for when, later in cases:
            added = {state: [d * x for d, x in zip(discounts, payoffs)] for state, payoffs in later.items()}
            own = asked(source, part.with_later(added, when), call, work)
            yield from words.later_payoffs(later, when, game)
            yield from (replace(b, level=3) if isinstance(b, Heading) else b for b in derivation(source, own, work))
        if game.round_form is not Form.FINITE or is_table(part.game):  # the working for a tree ends in its result
            yield from words.round_result(position, answer)


def _later_cases(position: Position, answer: RoundByRound) -> list[tuple[Region, dict[State, tuple[Formula, ...]]]]:
    """What the rest of the game pays from each next state. Nothing unless a few cases of the parameters settle it."""
    game, states = answer.game, part_at(answer.game, position).successors
    later = [after(game, position, state) for state in states]
    lines = [answer.lines[each] for each in later]
    if any(each in answer.threats for each in later) or any(x.free or x.radicals for own in lines for x in own):
        return []
    cases: dict[tuple[tuple[Formula, ...], ...], Region] = {}
    for each in product(*lines):
        if not is_empty(game.domain & (when := intersection(line.when for line in each))):
            paid = tuple(line.payoffs for line in each)
            cases[paid] = cases.get(paid, Region.NOWHERE) | when
    found = [(simplify(when, game.domain), dict(zip(states, paid))) for paid, when in cases.items()]
    return [] if found[MOST_CASES:] else found


def _first_round(source: Loaded, answer: RoundByRound, work: Work) -> Iterator[Worked]:
    """How later play sustains what is not an equilibrium of the stage game. The first such outcome gets its table."""
    if not (found := promises(answer)):
        return
    report = asked(source, replace(found[0].table.game, title=""), Call("table"), work)
    table = (plain_table if report.game.parameters else marked_table)(source, report.game, work)
    blocks = list(words.promise_blocks(found, table, answer))
    line, game, compared = found[0].table.line, answer.game, margins(answer)
    opening = LineWords(game, line).profile()
    question: Inline = (
        "Can ",
        opening,
        " be played in round 1 of a subgame-perfect equilibrium? If so, construct one.",
    )
    ever = union(x for ending, _, x in (compared.outcomes if compared else ()) if ending == line.onward[0].ending)
    if line.when.variables and ever.cells and implies(ever & game.domain, line.when):
        then = Sequel() if found[1:] else sequel(line.when, game.domain, game, current_subjects())
        question, blocks = (question, " When is that possible?", then.asked), [*blocks, *then.blocks]
    elif line.when.variables:  # other strategies may work more often
        question = (question, " When do your strategies work?")
    yield Worked(
        Section(SectionName.WORKING, "Rewards and threats", blocks, question), {"kind": "first_round", **report.json()}
    )

"""The sections of the notes that state a repeated game, and that solve its stage game as if it were played once."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple, cast

from symgame.algebra import Region
from symgame.elaborate import Source
from symgame.elaborate.repeated.unrolled import played_once
from symgame.model.form import Form
from symgame.model.game import Game
from symgame.model.repeated.game import RepeatedGame
from symgame.render.bare import bare
from symgame.render.document import Block, Blocks, Cases, Document, Figure, Grid, Heading, Matrix, Paragraph
from symgame.solve.answers import Question, Selection
from symgame.solve.repeated.endless import line_of
from symgame.solve.repeated.stationary import solved
from symgame.solve.work import Work, if_affordable
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated.parts import asked, body_of
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call
from symgame.working.steps import Begin, Steps, Topic
from symgame.writeup.json import Json
from symgame.writeup.narration import narrate
from symgame.writeup.narration.names import action
from symgame.writeup.repeated import offer_rules
from symgame.writeup.repeated.line_words import plain_words
from symgame.writeup.repeated.statement import (
    MOST_ENDS_SHOWN,
    alternates,
    common_choices,
    in_a_sentence,
    joint_actions,
    narrowed_to,
    occasion,
    public_signals,
    repetition,
    stage_equilibria,
    table_equilibria,
    where_it_leads,
)
from symgame.writeup.repeated.sums import in_rising_powers
from symgame.writeup.sections import Section, SectionName

BEST_REPLIES = "We mark each player's best replies. A cell with both payoffs marked is a Nash equilibrium."
AFTER_THE_DRAW = "All see nature's draw, so each table is a subgame."
MOST_STATES_STATED = 9
MOST_STATES_SHOWN = 4  # closings, or tables that nature draws
MOST_CASES = 6  # of the payoffs of three players or more; past that, the best replies to two rivals fill a page
LONGEST_WORKING = 48  # blocks; a longer one would bury the argument about the repetition


class Worked(NamedTuple):
    section: Section
    data: Json


def in_time_order(sections: Iterable[Section], game: RepeatedGame) -> list[Section]:
    discounts = {letter.name for discount in game.discounts for letter in discount.letters}
    return [replace(section, blocks=in_rising_powers(section.blocks, discounts)) for section in sections]


def tabled(game: RepeatedGame) -> RepeatedGame:
    """The game as the notes tell it: picks that a player makes at once are one action."""
    if game.round_form is not Form.FINITE:
        return game
    return cast(RepeatedGame, Form.FINITE.module("model.repeated", "joint_picks").as_table(game))


def statement(source: Loaded, game: RepeatedGame) -> Section:
    if bargaining := list(offer_rules.rules(game)):
        return Section(SectionName.GAME, "The game", bargaining)
    blocks = [repetition(game), *joint_actions(game), *_rounds(source, game)]
    ends = [
        (f"After the last round{f', with {game.short_label(s)}' if len(game.closings) > 1 else ''}", part)
        for s, part in game.closings.items()
    ]
    for time, part in (("Before the first round", game.opening), *ends[:MOST_STATES_SHOWN]):
        if any(ending.moves for ending in part.endings) or part.endings[1:]:
            blocks += [Paragraph(f"{time}:", "below"), *_stated(source, part.game, game)]
        elif any(gains := part.endings[0].gains):
            blocks.append(Paragraph((f"{time}, the players get ", plain_words(game).vector(gains), ".")))
    return Section(SectionName.GAME, "The game", blocks)


def _rounds(source: Loaded, game: RepeatedGame) -> Iterator[Block]:
    """The stage game of each state if those are few, and else the first. Nothing is said twice."""
    shown = list(game.rounds.items())[: None if len(game.rounds) <= MOST_STATES_STATED else 1]
    earlier: list[Blocks] = []
    for number, (state, rules) in enumerate(shown):
        place = occasion(state, game)
        stated = _stated(source, rules.game, game)
        if not game.state_names:
            yield from stated
        elif not (number or game.round_of or alternates(game)):
            start, sentence = f"Play starts with {game.label(state)}", in_a_sentence(rules, game)
            yield from (
                [Paragraph((start, ". Then ", sentence, "."))]
                if sentence
                else (Paragraph(f"{start}.", "below"), *stated)
            )
        elif earlier and stated == earlier[-1]:
            yield Paragraph(f"{place}, the stage game is the same.")
        elif sentence := in_a_sentence(rules, game):
            yield Paragraph((place, ", ", sentence, "."))
        else:
            is_told = isinstance(stated[0], Paragraph) and stated[:1] in (each[:1] for each in earlier)
            yield Paragraph(f"{place}:", "below")
            if isinstance(opening := stated[0], Paragraph) and is_table(rules.game):  # it stays with its table
                yield from (*([] if is_told else [replace(opening, explains="below")]), *stated[1:])
            else:
                yield from stated
        yield from (*public_signals(rules, game), *where_it_leads(rules, game))
        earlier.append(stated)
    if len(shown) < len(game.rounds):
        yield Paragraph(f"The stage games of the other {len(game.rounds) - 1:,} states are not shown.")


def _stated(source: Loaded, one: Game, game: RepeatedGame) -> Blocks:
    """As the notes on a game of its form would state it."""
    if too_large := _too_large(one):
        return too_large
    if not (first := next(iter(one.endings()))).moves and sum(1 for _ in one.endings()) == 1:
        return (Paragraph(("Nobody moves, and the round pays ", plain_words(game).vector(first.gains), ".")),)
    if one.form is Form.FINITE:
        blocks = Form.FINITE.module("writeup", "statement").the_game(one).blocks
        if any(isinstance(block, Cases) for block in blocks):  # then a tree adds nothing
            blocks = [block for block in blocks if not isinstance(block, Figure)]
        return tuple(blocks)
    assert isinstance(source, Source)
    if game.stand_ins:
        once = played_once(source)
        assert once.program.expansion
        return tuple(
            Form.GROUP.module("writeup", "statement").statement_blocks(once.build(), once.program.expansion.written)
        )
    return tuple(Form.CONTINUOUS.module("writeup", "statement").statement_blocks(one, None))


def _too_large(one: Game) -> Blocks:
    count = sum(1 for _ in one.endings())
    return (Paragraph(f"It can end in {count:,} ways, which are too many to show."),) if count > MOST_ENDS_SHOWN else ()


def is_table(one: Game) -> bool:
    """Whether each of several players makes one move from a list, all at once."""
    moves = [move for ending in one.endings() for move in ending.moves] if one.form is Form.FINITE else []
    at_once = all(move.player is not None and not (move.saw or move.at) for move in moves)
    return at_once and len({move.player for move in moves}) > 1


def marked_table(source: Loaded, one: Game, work: Work) -> Blocks:
    """With no lead and no legend, if it is one matrix with plain marks."""
    blocks = _too_large(one) or body_of(asked(source, replace(one, knowledge=()), Call("table"), work))
    needs_words = one.zero_sum or any(isinstance(block, Grid) for block in blocks) or len(_unmarked(blocks, one)) != 1
    return blocks if needs_words else tuple(block for block in blocks if isinstance(block, Matrix)) or blocks


def plain_table(source: Loaded, one: Game, work: Work) -> Blocks:
    """With no best replies marked, since with letters in it the marks need a long legend."""
    return _unmarked(marked_table(source, one, work), one)


def _unmarked(blocks: Blocks, one: Game) -> Blocks:
    return bare(Document(blocks), one.letters).blocks


def derivation(source: Loaded, report: Report, work: Work) -> Blocks:
    """Of an answer about one round: a table's marked best replies and its mixes, and else its working if short."""
    steps = None if report.missing else if_affordable(work.budget, lambda: report.steps(Work(work.budget)))
    if report.game.form is Form.CONTINUOUS and report.game.players[2:] and [*report.game.endings()][MOST_CASES:]:
        return ()
    if not is_table(report.game):
        return _if_short(steps or (), report.game)
    if report.game.players[2:] and (worked := _if_short(steps or (), report.game)):
        return worked  # the layers of such a table say less than its working does
    table = marked_table(source, report.game, work)
    lead = () if table[1:] or not isinstance(table[0], Matrix) else (Paragraph(BEST_REPLIES, "below"),)
    from_mixing = list(dropwhile(lambda step: step != Begin(Topic.MIXING), steps or ()))
    mixing = tuple(takewhile(lambda step: not isinstance(step, Begin), from_mixing[1:]))
    return (*lead, *table, *_if_short(mixing, report.game))


def _if_short(steps: Steps, one: Game) -> Blocks:
    blocks = narrate(steps, one, level=2) if steps else []
    if blocks[LONGEST_WORKING:]:
        return ()
    # Headings that all stand together divide nothing.
    places = [place for place, block in enumerate(blocks) if isinstance(block, Heading)]
    are_needed = any(later - earlier > 1 for earlier, later in pairwise(places))
    return tuple(block for block in blocks if are_needed or not isinstance(block, Heading))


def solved_stage(source: Loaded, game: RepeatedGame, question: Question, work: Work) -> tuple[Section, Report]:
    """For a game with one state."""
    one = game.rounds[game.start or ()].game
    is_pure = question.selection is Selection.PURE or bool(game.stand_ins)
    question = Question(selection=Selection.PURE if is_pure else Selection.ALL, symmetric=question.symmetric)
    call = Call("solve", pure=is_pure, symmetric=question.symmetric)
    if game.stand_ins:
        assert isinstance(source, Source)
        once = played_once(source)
        own = asked(once, once.build(), call, work)
    else:
        own = asked(source, one, call, work)
    if (blocks := _draw_by_draw(source, game, work)) is not None:
        task = "Find the pure equilibria of the stage game after each draw of nature, if it is played only once."
        return Section(SectionName.WORKING, "The stage game", blocks, task), own
    found = solved(one, question, work)
    lines = [line_of(family, game.start, game) for family in found.families]
    by_labels = common_choices(game)
    worked = by_labels or derivation(source, own, work)
    body = body_of(own)
    if (is_table(one) or game.stand_ins) and not own.missing:  # with no remarks on which of them to expect
        body = tuple(block for block in body if isinstance(block, Grid)) or body
    kind, is_narrowed = narrowed_to(question, game), call.pure or call.symmetric
    lead = f"The {kind}{'subgame-perfect' if game.has_turns else 'Nash'} equilibria of the stage game are as follows."
    result: Blocks = (Paragraph((own.heading(), ":") if own.missing or not lines else lead, "below"), *body)
    result = () if by_labels else result  # that table has the verdicts
    if not found.missing and 0 < len(lines) <= 3 and all(not x.free and x.when == Region.EVERYWHERE for x in lines):
        # The working for a tree ends in its equilibria, but may not say of which kind they are.
        is_said = (
            worked and own.game.form is Form.FINITE and (not is_table(one) or bool(one.players[2:] and not lines[1:]))
        )
        is_said = is_said and not is_narrowed
        result = () if is_said else (stage_equilibria(lines, question, game),)
    task = f"Find the {kind}equilibria of the stage game, if it is played only once."
    title = f"{kind}equilibria of the stage game".capitalize() if is_narrowed else "The stage game"
    return Section(SectionName.WORKING, title, (*worked, *result), task), own


def _draw_by_draw(source: Loaded, game: RepeatedGame, work: Work) -> Blocks | None:
    """None unless nature draws one of a few tables for all to see, and each has a few plain pure equilibria."""
    one = game.rounds[game.start or ()].game
    tables = Form.FINITE.module("model.repeated", "draws").drawn_tables(one) if one.form is Form.FINITE else {}
    if not tables or len(tables) > MOST_STATES_SHOWN:
        return None
    blocks: list[Block] = [Paragraph(f"{AFTER_THE_DRAW} {BEST_REPLIES}")]
    for label, table in tables.items():
        found = solved(table, Question(selection=Selection.PURE), work)
        marked = marked_table(source, table, work)
        if found.missing or not found.families or marked[1:]:
            return None
        blocks += [Paragraph(("If nature draws ", action(label), ":"), "below"), *marked]
        blocks.append(table_equilibria([line_of(family, game.start, game) for family in found.families], game))
    return (*blocks, Paragraph("An equilibrium of the stage game plays an equilibrium of each table."))

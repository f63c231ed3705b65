"""The sections of the lecture notes and exercise sheet for a game with continuous types."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from math import perm
from typing import cast

from symgame.algebra import Formula, Region, Undecided, simplify, union
from symgame.algebra.writing import notation as n
from symgame.calculus.distributions import supports
from symgame.model.continuous.profiles import Profile
from symgame.model.continuous.rules import Choice
from symgame.model.continuous.types.game import TypesGame
from symgame.model.family import Family
from symgame.render.document import Block, Inline, Items, Math, Paragraph, joined, listed
from symgame.solve.continuous.types.equilibria import Strategies
from symgame.solve.continuous.types.shapes import Pattern
from symgame.working.continuous.second_price import SafePicks
from symgame.working.continuous.types.records import Chapter
from symgame.working.continuous.types.reports import reported, values_of, with_reports
from symgame.working.steps import Steps, every
from symgame.writeup.continuous.notes import working_sections
from symgame.writeup.continuous.phrases import provided
from symgame.writeup.continuous.rows import NOT_MADE
from symgame.writeup.continuous.signals.answer import choice_words
from symgame.writeup.continuous.statement import statement_blocks
from symgame.writeup.continuous.types.equilibria import BY_CONDITIONS, equilibria_blocks, heading, play_columns, remarks
from symgame.writeup.continuous.types.plots import figures
from symgame.writeup.continuous.types.purification import purification_sections
from symgame.writeup.continuous.types.report_names import sought
from symgame.writeup.continuous.types.reports import definition, report_section
from symgame.writeup.continuous.types.strategies import mover_name, on_the_path, playing, strategy_words
from symgame.writeup.continuous.types.words.chapters import body, part_of
from symgame.writeup.continuous.words.second_price_steps import safe_section
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Voice, joined_up
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.textbook.formulas import math

MOST_IN_WORDS = 12  # strategies, over all equilibria
LONGEST_PAYOFF = 5  # terms
RENAMED = (
    "The messages mean nothing in themselves. Any other way to assign them to these ranges of types gives an "
    "equilibrium too, with the same payoffs, and is not listed."
)


def sections(answer: Strategies, steps: Steps, whole: Strategies) -> list[Section]:
    """The answer and its steps are for the game without its reports, and `whole` is the answer with them."""
    game = answer.game
    voice = Voice(game, Shorthand(game.domain), level=2)
    chapters = [step for step in steps if isinstance(step, Chapter)]
    opening = [
        Section(SectionName.GAME, "The game", _statement(whole.game)),
        *(_section(chapter, voice) for chapter in chapters),
    ]
    if safe := next(every(SafePicks, steps), None):
        profile = {each.choice: ((Region.EVERYWHERE, each.pick),) for each in safe.picks}
        return [*opening, safe_section(safe, game), *_follow_ups(whole.game, [(profile, game.domain)])]
    scope = heading(answer).removesuffix(" (incomplete)")
    task: Inline
    task = "List the equilibria that you have found." if answer.narrowed else f"List the {scope[0].lower()}{scope[1:]}."
    title = heading(answer).replace(f" {BY_CONDITIONS}", "")  # a remark under the list says that
    shown = replace(answer, families=_up_to_renaming(answer))
    is_renamed, follow_ups = len(shown.families) < len(answer.families), []
    if _is_short(shown) and not answer.missing:
        families = _distinct(shown)
        follow_ups = _follow_ups(whole.game, [(shown.profile(each), game.domain & each.when) for each in families])
    if whole.game.reports and not follow_ups:
        shown = replace(whole, families=_up_to_renaming(whole))
        is_renamed = len(shown.families) < len(whole.families)
        wanted = listed(("the ", sought(name, values_of(whole.game, name))) for name in whole.game.reports)
        task = (task, " For each, find ", wanted, ".")
    asked = {value for family in whole.families for value in family.reports}
    listing = (_in_words(shown, asked), *remarks(shown)) if _is_short(shown) else equilibria_blocks(shown)
    if is_renamed:
        listing = (listing[0], Paragraph(RENAMED), *listing[1:])
    drawn = figures(answer)[1]
    if not answer.stages and all(choice.labels for choice in game.choices):
        drawn = []
    has_cut_offs = any(search.pattern is Pattern.CUT_OFFS for stage in answer.stages for search in stage.searches)
    found = [
        *opening,
        *working_sections(answer.courses, tuple(step for step in steps if not isinstance(step, Chapter))),
        Section(SectionName.EQUILIBRIA, title, listing, task),
        # The graph of a cut-off rule says no more than its words do.
        Section(SectionName.PICTURES, "", drawn[1:2] if has_cut_offs else drawn[:1]),
        *follow_ups,
        *purification_sections(answer),
    ]
    return [section for section in found if section.blocks]


def _statement(game: TypesGame) -> list[Block]:
    """A report that is a condition has a sentence, and no column among the payoffs."""
    meanings = {name: definition(game, name) for name in game.reports}
    amounts = with_reports(game, [name for name, meaning in meanings.items() if not meaning])
    return [*statement_blocks(amounts, None), *filter(None, meanings.values())]


def _follow_ups(game: TypesGame, equilibria: Sequence[tuple[Profile, Region]]) -> list[Section]:
    try:
        found = {name: [reported(game, name, *each) for each in equilibria] for name in game.reports}
        return [report_section(game, name, own) for name, own in found.items()]
    except Undecided:
        return []


def _up_to_renaming(answer: Strategies) -> tuple[Family[Choice], ...]:
    """If the one mover with a type sends messages that can be renamed at will, those that use them in their order."""
    alike: dict[object, dict[tuple[int, ...], Family[Choice]]] = {}
    for family in answer.families:
        strategies = [each for each in answer.strategies(family).values() if each.shape.pattern is not Pattern.CONSTANT]
        if len(strategies) != 1 or not (sender := strategies[0].shape.choice).labels or not answer.game.choices[1:]:
            return answer.families
        shape, values = strategies[0]
        replies = frozenset((c.name, family.play[c]) for c in answer.game.choices if c != sender and c in family.play)
        outcome = (family.when, *(values[cut] for cut in shape.unknowns), replies, family.payoffs, family.reports)
        alike.setdefault(outcome, {})[tuple(int(index.number or 0) for index in shape.actions)] = family
    is_whole = all(len(own) == perm(len(sender.labels), len(min(own))) for own in alike.values())
    if not is_whole or sum(map(len, alike.values())) < len(answer.families):
        return answer.families
    return tuple(own[min(own)] for own in alike.values())


def _is_short(answer: Strategies) -> bool:
    """Whether the equilibria are few, every move is made in each, and only a strategy has free letters."""
    choices, families = answer.game.choices, _distinct(answer)
    cells = (cell for column in play_columns(families, answer.game.domain, answer) for cell in column.cells)
    is_few = 0 < len(families) * len(choices) <= MOST_IN_WORDS
    return is_few and NOT_MADE not in cells and not any(family.free and not answer.stages for family in families)


def _distinct(answer: Strategies) -> list[Family[Choice]]:
    """Where no amounts are shown, cases that differ only in those are one."""
    if not answer.stages or answer.game.reports:
        return list(answer.families)
    alike: dict[object, list[Family[Choice]]] = {}
    for family in answer.families:
        alike.setdefault(frozenset(family.play.items()), []).append(family)
    found = []
    for own in alike.values():
        when = simplify(union(family.when for family in own), answer.game.domain)
        found += own if when.cells[1:] else [replace(own[0], when=when)]
    return found


def _in_words(answer: Strategies, asked: Collection[Formula]) -> Block:
    first, *others = (Paragraph(joined(_sentences(family, answer, asked), " ")) for family in _distinct(answer))
    return Items(tuple((each,) for each in (first, *others)), numbered=True) if others else first


def _sentences(family: Family[Choice], answer: Strategies, asked: Collection[Formula]) -> Iterator[Inline]:
    """Payoffs that are long, or that the working does not reach, are left to `solve`."""
    game, strategies, plays = answer.game, answer.strategies(family), list[Inline]()
    inside = game.domain & family.when
    for choice in (choice for choice in game.choices if choice in strategies or choice in family.play):
        strategy = strategies.get(choice)
        if strategy and strategy.shape.pattern is Pattern.CUT_OFFS:
            cuts = [strategy.values[cut] for cut in strategy.shape.unknowns]
            plays.append((mover_name(choice, game), " ", playing(choice, strategy.shape.rule, cuts, inside)))
            continue
        if not strategy and not choice.labels and family.play[choice] == (Formula(choice.variable),):
            plays.append(
                (
                    mover_name(choice, game),
                    " plays any " if family.when == Region.EVERYWHERE else " plays any such ",
                    Math(n.Letter(choice.name)),
                )
            )
            continue
        if strategy:
            made = strategy_words(strategy, inside & supports(game.draws))
        else:
            made = choice_words(choice, family.play[choice][0], inside)
        if isinstance(made, Math) and not choice.labels:
            made = Math(n.relation(n.Letter(choice.name), "=", cast(n.Expression, made.notation)))
        plays.append((mover_name(choice, game), " plays ", made))
    plays = _alike(family, answer) or plays
    opening = provided("For ", family.when, game.domain)
    has_cases = any(strategy.shape.rule[1:] and strategy.shape.actions for strategy in strategies.values())
    if plays or opening:
        yield (
            opening and (opening, ", "),
            (joined(plays, "; ") if has_cases else listed(plays)) or "play is as below",
            ".",
        )
    yield from on_the_path(family, answer, asked)
    leaders = answer.whole.stage.moves if answer.stages and answer.whole else family.play
    movers, word = sorted({choice.player for choice in leaders}), "cost" if game.costs else "payoff"
    if all(each.payoffs[mover].size <= LONGEST_PAYOFF for each in answer.families for mover in movers):
        amounts = [(math(family.payoffs[mover], inside), f" for {game.players[mover]}") for mover in movers]
        yield from [(f"The expected {word} is ", listed(amounts), ".")] if amounts else []
    for name, value in zip(game.reports, family.reports):
        yield ("The ", sought(name, values_of(game, name)), " is ", math(value, inside), ".")


def _alike(family: Family[Choice], answer: Strategies) -> list[Inline]:
    """One clause for all, if more than two players have one move each, and the same single cut-off."""
    game, found = answer.game, set[tuple[str, str, Formula]]()
    for choice, strategy in answer.strategies(family).items():
        shape = strategy.shape
        if shape.pattern is not Pattern.CUT_OFFS or len(shape.unknowns) != 1 or not choice.labels:
            return []
        low, high = (choice.labels[int(index.number or 0)] for index in shape.actions)
        found.add((low, high, strategy.values[shape.unknowns[0]]))
    if len(found) != 1 or not 2 < len(game.players) == len(game.choices) == len(answer.strategies(family)):
        return []
    low, high, cut = found.pop()
    who = "Each" if family.when == Region.EVERYWHERE else "each"
    below = (" with a type below ", math(cut, game.domain & family.when))
    return [(f"{who} player plays ", action(low), below, ", and ", action(high), " otherwise")]


def _section(chapter: Chapter, voice: Voice) -> Section:
    title, question = part_of(chapter, voice.game)
    return Section(SectionName.WORKING, title, joined_up(body(chapter, voice)), question)

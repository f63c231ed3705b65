"""Below the courses: what each later mover does after any history, and the ties that must go one way."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Undecided, implies, intersection, is_empty, simplify, union
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on, substitute
from symgame.calculus.signs import holds, known, with_values
from symgame.model.continuous.offers import round_of
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.render.document import Block, Blocks, Heading, Inline, Lines, Paragraph, joined, listed
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.induction import History, Subgame, existence
from symgame.solve.work import if_affordable
from symgame.working.continuous.claims import always
from symgame.working.continuous.pieces import is_knife_edge
from symgame.writeup.continuous.histories import history_words, play_words
from symgame.writeup.continuous.rounds import verb_for
from symgame.writeup.continuous.rows import play_grid
from symgame.writeup.continuous.rules import borderline, either_or, open_labels, rule, rule_words
from symgame.writeup.textbook.formulas import math

TIES_BUDGET = 500
MOST_PICKS_NAMED = 2
OTHER_TIES = "Off the path, ties are broken so that no deviation pays."


class LaterStage(NamedTuple):
    """The subgames in which the same choices are made after the same labels and draws."""

    history: History
    choices: tuple[Choice, ...]
    families: list[Family[Choice]]


def later_stages(answer: Courses) -> list[LaterStage]:
    """In the order of play. A Nash equilibrium asks nothing of later movers off the path, so it has none."""
    if answer.whole is None or not answer.question.concept.row.in_subgames:
        return []
    groups: dict[object, list[Subgame]] = {}
    for subgame in answer.whole.nested():
        history = subgame.history
        if (history.picks or history.moves) and subgame.stage.moves:
            groups.setdefault((history.moves, history.types, frozenset(subgame.stage.moves)), []).append(subgame)
    found = []
    for first, *more in groups.values():
        history, families = first.history, first.families
        if more:
            history = history._replace(given=simplify(union(each.history.given for each in (first, *more))))
            families = [replace(f, when=f.when & each.history.given) for each in (first, *more) for f in each.families]
        found.append(LaterStage(history, tuple(sorted(c for c in first.stage.moves if not c.copies)), families))
    return found


def rules_of(stage: LaterStage) -> dict[Choice, n.Expression | None]:
    return {choice: rule(choice, stage.families, stage.history.given) for choice in stage.choices}


class Forced(NamedTuple):
    """A tie that has to go one way: after these picks, for these values of the parameters."""

    choice: Choice
    action: Formula
    picks: tuple[tuple[Choice, Formula], ...]
    when: Region


def later_blocks(answer: Courses, one_will_do: bool = False) -> Blocks:
    stages, game = later_stages(answer), answer.game
    if not stages or not answer.families or answer.whole is None:
        return ()
    blocks: list[Block] = [Heading("Strategies of the later movers", 2)]
    forced, has_open_ties = forced_ties(answer, stages), False
    do_ties_matter = False
    for stage in map(_without_idle_edges, stages) if one_will_do else stages:
        settled = settled_ties(stage, forced)
        is_open = any(whole is None and choice not in settled for choice, whole in rules_of(stage).items())
        forced = [tie for tie in forced if tie.choice not in settled]
        has_open_ties |= is_open
        do_ties_matter |= is_open and not all(_pay_alike(*x, stage) for x in itertools.combinations(stage.families, 2))
        events = history_words(stage.history)
        if is_open and len(stage.choices) > 1:  # one rule for each choice would not say which go together
            movers = listed(dict.fromkeys(game.players[choice.player] for choice in stage.choices))
            opening = ("After ", events, ", ") if events else ""
            verb = "play" if len({choice.player for choice in stage.choices}) > 1 else "plays"
            blocks.append(Paragraph((opening, movers, f" {verb} as follows:"), explains="below"))
            blocks.append(play_grid(stage.families, stage.choices, stage.history.given, game))
            continue
        lines = tuple(_line(choice, stage, settled.get(choice), game) for choice in stage.choices)
        if isinstance(last := blocks[-1], Lines):
            blocks[-1] = Lines(last.lines + lines)
        else:
            blocks.append(Lines(lines))
    if has_open_ties:
        said = dict.fromkeys(_tie_words(tie, game) for tie in _merged(forced, game))
        if remarks := [*said, *([OTHER_TIES] if do_ties_matter else [])]:
            blocks.append(Paragraph(joined(remarks, " ")))
    return tuple(blocks)


def _pay_alike(one: Family[Choice], other: Family[Choice], stage: LaterStage) -> bool:
    """Whether nobody cares which is played, wherever both can be."""
    both = one.when & other.when & stage.history.given
    is_settled = not any(depends_on(x, one.free) for x in one.payoffs) or not set(one.free) & set(other.free)
    return is_settled and all(always(x - y, Signs.EQ, both) for x, y in zip(one.payoffs, other.payoffs))


def _without_idle_edges(stage: LaterStage) -> LaterStage:
    """With only the numbers that are always best, if the others are so on a knife edge and change no payoff."""
    given = stage.history.given
    usual = next((f for f in stage.families if not f.free and implies(given, f.when)), None)
    if usual is None or any(choice.labels for choice in stage.choices):
        return stage
    rest = [family for family in stage.families if family is not usual]
    is_idle = is_knife_edge(simplify(existence(rest) & given, given)) and all(_pay_alike(usual, f, stage) for f in rest)
    return stage._replace(families=[usual]) if is_idle else stage


def _indifference(choice: Choice, stage: LaterStage, game: ContinuousGame) -> Inline:
    """Empty unless each label is always best, and they pay the mover the same."""
    given = stage.history.given
    lasting = [family for family in stage.families if not family.free and implies(given, family.when)]
    labels = open_labels(choice, lasting, given)
    if not labels or len(lasting) != len(labels) or len({family.payoffs[choice.player] for family in lasting}) > 1:
        return ""
    later = [(c, x) for family in lasting for c, (x,) in family.play.items() if c != choice]
    if later[1:] or len(labels) != len(open_labels(choice, stage.families, given)):
        return ""
    proviso = [
        (f", as long as {game.players[c.player]} would then choose ", play_words([(c, x)], given)) for c, x in later
    ]
    return (" is indifferent between ", listed(labels), *proviso)


def _line(choice: Choice, stage: LaterStage, at_tie: Formula | None, game: ContinuousGame) -> Inline:
    events, given = history_words(stage.history), stage.history.given
    words = either_or(choice, stage.families, given, at_tie) or rule_words(choice, stage.families, given)
    move: Inline = (f" {verb_for(choice, game)} ", words) if words else " never gets to move"
    move = _indifference(choice, stage, game) or move
    if number := round_of(choice, game):
        return (f"In round {number}, ", game.players[choice.player], move, ".")
    if not events and {x.player for x in stage.history.picks} & {x.player for x in stage.choices}:
        from symgame.writeup.continuous.words.phrases import each_of, letters  # it loads all the words

        return ("Given ", letters(stage.history.picks), f", {each_of(choice.player, game)}", move, ".")
    each = "" if game.head_counts[choice.player] == 1 else "each " if events else "Each "
    return (("After ", events, ", ") if events else "", each, game.players[choice.player], move, ".")


def _merged(forced: Sequence[Forced], game: ContinuousGame) -> Iterator[Forced]:
    """A tie that goes the same way in several cases is told once."""
    cases: dict[Forced, list[Region]] = {}
    for tie in forced:
        cases.setdefault(tie._replace(when=Region.EVERYWHERE), []).append(tie.when)
    for tie, (first, *others) in cases.items():
        yield tie._replace(when=simplify(union([first, *others]), game.domain) if others else first)


def _tie_words(tie: Forced, game: ContinuousGame) -> Inline:
    player, inside = game.players[tie.choice.player], game.domain & tie.when
    if len(tie.picks) > MOST_PICKS_NAMED:
        return ("Where ", player, " is indifferent on the path, they have to choose as the outcome shows.")
    at = (" at ", play_words(tie.picks, inside)) if tie.picks else " on the path"
    move = play_words([(tie.choice, tie.action)], inside)
    case = ("If ", math(tie.when, game.domain), ", then ") if tie.when != Region.EVERYWHERE else ""
    return (case, "the" if case else "The", " equilibrium needs ", player, " to choose ", move, at, ".")


def settled_ties(stage: LaterStage, forced: Sequence[Forced]) -> dict[Choice, Formula]:
    """The choices whose only ties all have to go one way, with that way."""
    given, settled = stage.history.given, {}
    for choice, action, picks, when in (tie for tie in forced if tie.choice in stage.choices):
        at = intersection([when, *(holds(Formula(pick.variable) - value, Signs.EQ) for pick, value in picks)])
        if (tie := borderline(choice, stage.families, given)) and implies(tie & given, at):
            settled[choice] = action
    return settled


def forced_ties(answer: Courses, stages: Sequence[LaterStage]) -> list[Forced]:
    """Those along the courses, and along the courses of each subgame."""

    def ties(whole: Subgame) -> Iterator[Forced]:
        for subgame in whole.nested():
            given = subgame.history.given
            own = answer.families if subgame is whole else subgame.families
            for course, inner in itertools.product(own, subgame.inner):
                picks = [(pick, course.play[pick][0]) for pick in inner.history.picks if pick in course.play]
                if not picks or not (choice := _tie(course, given, inner)):
                    continue
                if not any(_settles_otherwise(other, course, choice, picks, given & course.when) for other in own):
                    fixed = tuple((pick, value) for pick, value in picks if value != Formula(pick.variable))
                    yield Forced(choice, course.play[choice][0], fixed, simplify(course.when, given))

    if (whole := answer.whole) is None or all(None not in rules_of(stage).values() for stage in stages):
        return []
    try:
        return if_affordable(TIES_BUDGET, lambda: list(ties(whole))) or []
    except Undecided:
        return []


def _settles_otherwise(
    other: Family[Choice], course: Family[Choice], choice: Choice, picks: list[tuple[Choice, Formula]], inside: Region
) -> bool:
    """Whether the other course has the same picks, all along this one, and then makes the choice differently."""
    if other.play.get(choice) in (None, course.play[choice]) or any(pick not in other.play for pick, _ in picks):
        return False
    values = {pick.variable: value for pick, value in picks}
    same = intersection(holds(other.play[pick][0] - value, Signs.EQ) for pick, value in picks)
    return implies(inside, with_values(other.when & same, values))


def _tie(course: Family[Choice], given: Region, inner: Subgame) -> Choice | None:
    """A choice of the subgame that, all along the course, another of its equilibria makes differently."""
    history = inner.history
    if any(c in course.play and course.play[c][0] != c.labels.index(label) for c, label in history.moves):
        return None
    values = {choice.variable: course.play[choice][0] for choice in history.picks if choice in course.play}
    inside = given & course.when
    for other in inner.families:
        for choice in (c for c in inner.stage.moves if c in course.play and c in other.play):
            there = with_values(existence([other]) & history.given, values)
            if implies(inside, there):
                (theirs,), (ours,) = other.play[choice], course.play[choice]
                if depends_on(theirs, other.free):
                    continue
                if is_empty(known(inside & holds(substitute(theirs, values) - ours, Signs.EQ))):
                    return choice
    return None

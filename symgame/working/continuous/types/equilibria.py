"""The working for a game with continuous types. It reports the solver's own proofs, equations and candidates."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import (
    ZERO,
    Formula,
    Region,
    Signs,
    Variable,
    intersection,
    simplify,
    union,
    without,
)
from symgame.calculus.distributions import Distribution, expected, supports
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.integration import Piece
from symgame.calculus.signs import possible, projected, with_values
from symgame.model.continuous.profiles import plays
from symgame.model.continuous.rules import Choice, choices_from
from symgame.solve.continuous.induction import History
from symgame.solve.continuous.types.bayesian import Attempt, BayesianStage
from symgame.solve.continuous.types.equilibria import Strategies
from symgame.solve.continuous.types.informed import Informed
from symgame.solve.continuous.types.interim import Interim, for_some_types, tempted
from symgame.solve.continuous.types.shapes import Pattern, Search, Shape, rule_with
from symgame.solve.work import Work
from symgame.working.continuous.areas import areas_of
from symgame.working.continuous.claims import always, covers
from symgame.working.continuous.equilibria import explain_equilibria as explain_courses
from symgame.working.continuous.second_price import safe_picks
from symgame.working.continuous.types.conditions import findings_of, guess_of, swapped, worked_out
from symgame.working.continuous.types.dominance import dominant_cut_offs
from symgame.working.continuous.types.payoffs import in_order, payoff_cases, peaks_of
from symgame.working.continuous.types.records import (
    Aim,
    Average,
    BestReplyForm,
    Chapter,
    Checked,
    Conditions,
    Corner,
    Expects,
    Guess,
    InformedReply,
    OtherCases,
    Payoff,
    Pooling,
    Solutions,
)
from symgame.working.continuous.types.selection import adverse_selection
from symgame.working.continuous.types.talk import babbling
from symgame.working.steps import Step, Steps

MOST_WORKED = 3


def explain_equilibria(answer: Strategies, work: Work) -> Steps:
    if answer.families and (safe := safe_picks(answer.game)):
        safe = replace(safe, has_others=any(family.free for family in answer.families))
        return (Chapter(Aim.DOMINANCE if safe.are_dominant else Aim.NO_REGRET, None, (safe,)),)
    steps: list[Step] = []
    for solved in answer.short.solved if answer.short else ():
        for reply in _replies(solved):
            has_moved = any(each.player == reply.choice.player for each in _earlier(solved.subgame.history))
            steps.append(Chapter(Aim.LAST_MOVE if has_moved else Aim.INFORMED, reply.choice.player, (reply,)))
        averages = tuple(_averages(solved, answer))
        mirrored = tuple(each for each in averages if each.is_like_first)
        for average in (each for each in averages if not each.is_like_first):
            steps.append(Chapter(Aim.AVERAGE, average.player, (average, *mirrored)))
            for selection in itertools.islice(adverse_selection(average, solved, answer.game.better), 1):
                steps.append(Chapter(Aim.SELECTION, average.player, (selection,)))
    for stage in answer.stages:
        is_later = answer.whole is not None and stage.setting.root is not answer.whole.root
        steps += _stage(stage, is_later, work)
        if is_later and answer.whole and len(answer.stages) == 1:
            steps += (Chapter(Aim.AVERAGE, each.player, (each,)) for each in _foreseen(stage, answer))
    if answer.whole and answer.whole.stage.moves and answer.whole.is_decided:
        steps += explain_courses(replace(answer.courses, missing=""), work)  # any gap is in a later stage
    return tuple(steps)


def _earlier(history: History) -> list[Choice]:
    return [*history.picks, *(choice for choice, _ in history.moves)]


def _replies(solved: Informed) -> Iterator[InformedReply]:
    root, given = solved.subgame.root, solved.subgame.history.given
    choices = choices_from(root)
    has_ties = not all(tie.is_null for tie in solved.ties)
    for choice in reversed(choices):
        payoffs: list[Payoff] = []
        if len(choices) == 1:
            for position, label in enumerate(choice.labels or [None]):
                profile = {choice: ((Region.EVERYWHERE, Formula(position)),)} if label else {}
                found = plays(root, profile, given)
                inside = simplify(union(play.when for play in found))
                payoffs += payoff_cases(
                    [Piece(play.when, (play.amounts[choice.player],)) for play in found], inside, label
                )
        rule = tuple((course.when, course.play[choice][0]) for course in solved.courses if choice in course.play)
        yield InformedReply(choice, given, tuple(payoffs), rule, has_ties, peaks_of(payoffs, choice.variable))


def _averages(solved: Informed, answer: Strategies) -> Iterator[Average]:
    """For each earlier mover, over the types that no earlier mover sees."""
    history = solved.subgame.history
    earlier = _earlier(history)
    unseen = [draw for draw in solved.types if not any(draw.variable in choice.seen for choice in earlier)]
    given = projected(history.given, [draw.variable for draw in unseen]) & supports(
        draw for draw in answer.game.draws if draw not in unseen
    )
    first: tuple[Payoff, ...] = ()
    for player in sorted({choice.player for choice in earlier}) if unseen else ():
        before = [Piece(course.when, (course.payoffs[player],)) for course in solved.courses]
        cases, after = payoff_cases(before, history.given), payoff_cases(expected(before, unseen, given), given)
        after = in_order(after, [choice.variable for choice in history.picks])
        areas = tuple(areas_of(before, unseen, given & case.when) for case in after)
        is_like_first = bool(first) and len(earlier) == 2 and _mirrors(first, after, history.picks, given)
        first = first or after
        yield Average(player, _densities(unseen), given, cases, after, areas, is_like_first)


def _mirrors(first: Sequence[Payoff], second: Sequence[Payoff], picks: Sequence[Choice], given: Region) -> bool:
    if len(picks) != 2 or picks[0].player == picks[1].player:
        return False
    swap = swapped([picks[0].variable], [picks[1].variable])
    return all(
        always(
            substitute(one.value, swap) - two.value, Signs.EQ, with_values(one.when & given, swap) & two.when & given
        )
        for one, two in itertools.product(first, second)
    ) and covers(with_values(given, swap), given)


def _densities(draws: Sequence[Distribution]) -> tuple[tuple[Variable, Formula | None], ...]:
    return tuple((d.variable, derivative(d.cdf[0][1], d.variable) if len(d.cdf) == 1 else None) for d in draws)


def _foreseen(stage: BayesianStage, answer: Strategies) -> Iterator[Average]:
    """What the earlier movers expect of the case that was worked, in the letters of its cut-offs and replies."""
    setting, draws = stage.setting, stage.setting.draws
    main = max(stage.attempts, key=_interest)
    if len(draws) != 1 or not (findings := findings_of(main, stage)) or not answer.whole:
        return
    given = intersection([setting.given, *(shape.when for shape in main.shapes)])
    ends = plays(setting.root, {shape.choice: shape.rule for shape in main.shapes}, given & supports(draws))
    for player in sorted({choice.player for choice in answer.whole.stage.moves}):
        before = [Piece(end.when, (end.amounts[player],)) for end in ends]
        cases = [
            case
            for case in payoff_cases(expected(before, draws, given), given)
            if covers(with_values(case.when, findings[0].values), setting.given & findings[0].holds)
        ]
        for _, when, value in cases[:1]:
            inside = given & when
            met = [piece for piece in before if possible(piece.when & inside).cells]
            after, areas = Payoff(None, Region.EVERYWHERE, value), areas_of(met, draws, inside)
            paid = in_order(payoff_cases(met, inside & supports(draws)), [draws[0].variable])
            yield Average(player, _densities(draws), inside, paid, (after,), (areas,), supposed=findings[0].holds)


def _pulls(stage: BayesianStage) -> tuple[Formula, ...]:
    """Each best reply's slopes in the others' picks, summed in size. Empty unless that proves a contraction."""
    given, picks, found = stage.setting.given, [search.choice.variable for search in stage.searches], []
    letters = [*picks, *(draw.variable for draw in stage.setting.draws)]
    for search, own in zip(stage.searches, picks):
        if not search.parabola or search.parabola.payoffs[1:]:
            return ()
        slope, pull = derivative(search.parabola.payoffs[0], own), ZERO
        for other in (pick for pick in picks if pick != own):
            rate = derivative(slope, other) / derivative(slope, own)
            sizes = [x for x in (rate, -rate) if not depends_on(rate, letters) and always(x, Signs.GE, given)]
            if not sizes:
                return ()
            pull += sizes[0]
        found.append(pull)
    return tuple(dict.fromkeys(found)) if all(always(1 - pull, Signs.GT, given) for pull in found) else ()


def _stage(stage: BayesianStage, is_later: bool, work: Work) -> Iterator[Chapter]:
    if not stage.attempts:
        return
    main = max(stage.attempts, key=_interest)
    forms = [
        BestReplyForm(_form(search, shape), types, search.crossings, search.parabola, search.is_exhaustive)
        for search, shape in zip(stage.searches, main.shapes)
        if (types := tuple(draw.variable for draw in stage.setting.types_of(search.choice)))
    ]
    patterns = frozenset(search.pattern for search in stage.searches)
    form, aim = (Aim.CUT_OFF_FORM, Aim.CUT_OFFS) if Pattern.CUT_OFFS in patterns else (Aim.LINEAR_FORM, Aim.LINES)
    aim = Aim.REPLIES if not forms else Aim.SEQUEL if is_later and aim is Aim.CUT_OFFS else aim
    is_proved = all(each.is_proved for each in forms)
    if is_proved:
        yield Chapter(form, None, tuple(forms))
    others = (each for each in stage.attempts if each is not main and _interest(each)[0])
    alike = [each for each in others if is_later or _differs_in_labels_only(each, main)]
    worked, given = [main, *alike[: MOST_WORKED - 1]], stage.setting.given
    is_sufficient = is_proved and patterns == {Pattern.CUT_OFFS}
    opening = () if is_proved else forms
    steps = (*opening, *(step for attempt in worked for step in worked_out(attempt, stage, is_sufficient)))
    if any(isinstance(step, Conditions) and step.cancelled for step in steps):
        for attempt in _with_fewer_messages(main, stage):  # the expected payoffs are like those that were shown
            steps += tuple(step for step in worked_out(attempt, stage, is_sufficient) if not isinstance(step, Expects))
            worked.append(attempt)
    shown = [finding for step in steps if isinstance(step, Solutions) for finding in step.findings]
    has_others = any(finding not in shown for attempt in stage.attempts for finding in findings_of(attempt, stage))
    corners = tuple(_corners(stage, work)) if is_sufficient and _is_two_by_two(stage, main) else ()
    own = tuple(corner for corner in corners if corner.fixed.choice == corners[0].fixed.choice)
    is_symmetric = bool(corners) and list(map(_outline, own)) == list(map(_outline, corners[len(own) :]))
    rest = OtherCases(patterns, given, own if is_symmetric else corners, has_others, is_symmetric)
    if corners:
        yield from (Chapter(aim, None, steps), Chapter(Aim.CORNERS, None, (rest,)))
    else:
        if patterns == {Pattern.CUT_OFFS}:
            is_complete = not (is_later or stage.twins or stage.lacks_beliefs)
            rest = replace(rest, checks=tuple(_checks(stage, worked)), is_complete=is_complete)
        elif babbles := tuple(dict.fromkeys(babbling(stage))):
            rest = replace(rest, babbling=babbles)
        elif is_later and has_others:
            rest = replace(rest, unreached=tuple(_with_unreached(stage, worked)))
        elif is_proved and not is_later and not has_others:
            rest = replace(rest, pulls=_pulls(stage))
        has_cases = has_others or len(stage.attempts) > 1 or any(map(_has_bounds, main.shapes))
        if not is_later and not is_proved and (dominant := dominant_cut_offs(main, stage)):
            yield from (Chapter(Aim.DOMINANCE, None, dominant), Chapter(Aim.CORNERS, None, (rest,)))
        else:
            yield Chapter(aim, None, (*steps, rest) if has_cases else steps)


def _with_unreached(stage: BayesianStage, worked: Sequence[Attempt]) -> Iterator[Pooling]:
    """The equilibria that were not worked, if in each of them all types act alike and so end the game."""
    left = [each for each in stage.attempts if all(each is not x for x in worked) and findings_of(each, stage)]
    if all(each.unreached and not _interest(each)[1] for each in left):
        for shapes in dict.fromkeys(tuple(s for s in each.shapes if s.choice not in each.unreached) for each in left):
            own = [each for each in left if {*shapes} <= {*each.shapes}]
            holds = union(finding.holds for each in own for finding in findings_of(each, stage))
            yield Pooling(tuple(map(guess_of, shapes)), own[0].unreached, simplify(holds, stage.setting.given))


def _form(search: Search, worked: Shape) -> Guess:
    """With every action in use, and in the order of the case that is worked."""
    return guess_of(worked if len(worked.rule) == len(search.shapes[0].rule) else search.shapes[0])


def _with_fewer_messages(main: Attempt, stage: BayesianStage) -> Iterator[Attempt]:
    """Those in which the one mover with cut-offs leaves the last labels unused, and which have an equilibrium."""
    senders = [i for i, shape in enumerate(main.shapes) if shape.pattern is Pattern.CUT_OFFS]
    used = main.shapes[senders[0]].actions if len(senders) == 1 else ()
    for count in range(len(used) - 1, 1, -1):
        fewer = (each for each in stage.attempts if each.shapes[senders[0]].actions == used[:count])
        yield from itertools.islice((each for each in fewer if _interest(each)[0]), 1)


def _differs_in_labels_only(attempt: Attempt, main: Attempt) -> bool:
    """Whether only movers without types act otherwise."""
    changed = [shape for shape, other in zip(attempt.shapes, main.shapes) if shape is not other]
    return bool(changed) and all(shape.pattern is Pattern.CONSTANT for shape in changed)


def _has_bounds(shape: Shape) -> bool:
    """Whether the search had cases in which the equations are different."""
    return shape.pattern is Pattern.LINEAR or len(shape.rule) > 1


def _interest(attempt: Attempt) -> tuple[bool, int]:
    """The case that is worked in full has an equilibrium, and then the most unknowns on the path."""
    unknowns = sum(len(shape.unknowns) for shape in attempt.shapes if shape.choice not in attempt.unreached)
    return bool(unknowns) and any(candidate.holds.cells for candidate in attempt.candidates), unknowns


def _is_two_by_two(stage: BayesianStage, main: Attempt) -> bool:
    """Whether two movers have two actions each, and the case that was worked is the one in which both use both."""
    is_at_once = not any(attempt.unreached for attempt in stage.attempts)
    sizes = [(len(shape.choice.labels), len(shape.unknowns)) for shape in main.shapes]
    return is_at_once and not stage.twins and sizes == [(2, 1), (2, 1)]


def _corners(stage: BayesianStage, work: Work) -> Iterator[Corner]:
    given = stage.setting.given
    for first, second in ((0, 1), (1, 0)):
        attempts = [attempt for attempt in stage.attempts if not attempt.shapes[first].unknowns]
        for attempt in sorted(attempts, key=lambda attempt: attempt.shapes[first].actions[0].number or 0):
            fixed, reply = attempt.shapes[first], attempt.shapes[second]
            for candidate in attempt.candidates:
                values, when = candidate.values, candidate.when
                interims = [attempt.interims[i].with_values(values, when) for i in (first, second)]
                deviators, replying = (
                    tempted(interim, rule_with(shape.rule, values, when), work)
                    for interim, shape in zip(interims, (fixed, reply))
                )
                when = possible(without(when, for_some_types(replying, attempt.interims[second].types)))
                if when.cells:
                    inside = when & attempt.interims[first].given
                    regions = simplify(when, given), simplify(deviators, inside), simplify(candidate.holds, when)
                    keeping, replies = (_worths(interim, when, stage.setting.better) for interim in interims)
                    yield Corner(guess_of(fixed), guess_of(reply), values, *regions, replies, keeping)


def _checks(stage: BayesianStage, worked: Sequence[Attempt]) -> Iterator[tuple[Checked, ...]]:
    """The equilibria that were not worked out. Of those that differ only in who has which role, the first."""
    seen = set()
    for attempt in (
        attempt for attempt in stage.attempts if not attempt.unreached and all(attempt is not x for x in worked)
    ):
        for finding in findings_of(attempt, stage):
            values, when = finding.values, stage.setting.given & finding.holds
            if len(values) < sum(len(shape.unknowns) for shape in attempt.shapes):
                continue
            movers = tuple(
                Checked(
                    guess_of(shape), finding, _worths(interim.with_values(values, when), when, stage.setting.better)
                )
                for shape, interim in zip(attempt.shapes, attempt.interims)
            )
            common = Formula(min(movers[0].guess.choice.seen))
            roles = frozenset(
                tuple(
                    (label, substitute(x, dict.fromkeys(each.guess.choice.seen, common)))
                    for label, _, x in each.payoffs
                )
                for each in movers
            )
            if (roles, finding.holds) not in seen:
                yield movers
            seen.add((roles, finding.holds))


def _worths(interim: Interim, when: Region, better: int) -> tuple[Payoff, ...]:
    found: list[Payoff] = []
    for position, label in enumerate(interim.choice.labels):
        pieces = [Piece(case, (value * better,)) for case, value in interim.of(Formula(position), when)]
        found += payoff_cases(pieces, interim.given & when, label)
    return tuple(found)


def _outline(corner: Corner) -> tuple[object, ...]:
    """All that it says, in letters that do not tell which of the two movers is the first."""
    own, other = (min(guess.choice.seen) for guess in (corner.fixed, corner.reply))
    swap = swapped([own], [other]) if other < own else {}
    payoffs = [(label, substitute(value, swap)) for label, _, value in (*corner.replying, *corner.keeping)]
    actions = [[action for _, action in guess.rule] for guess in (corner.fixed, corner.reply)]
    return payoffs, actions, corner.when, corner.holds, with_values(corner.deviators, swap)

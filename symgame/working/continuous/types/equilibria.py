"""The working for a game with continuous types. It reports the solver's own proofs, equations and candidates."""

import itertools
from collections.abc import Iterator
from contextlib import suppress

from symgame.algebra import ZERO, Formula, Region, Signs, Undecided, Variable, simplify, union
from symgame.calculus.distributions import expected, supports
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.integration import Piece, joined_pieces
from symgame.calculus.signs import projected, with_values
from symgame.model.continuous.profiles import plays
from symgame.solve.continuous.types.bayesian import Attempt, BayesianStage
from symgame.solve.continuous.types.equilibria import Strategies
from symgame.solve.continuous.types.informed import Informed
from symgame.solve.continuous.types.interim import Interim, choices_from
from symgame.solve.continuous.types.shapes import Pattern, Shape
from symgame.solve.work import Work
from symgame.working.claims import Relation
from symgame.working.continuous.equations import by_substitution
from symgame.working.continuous.equilibria import explain_equilibria as explain_courses
from symgame.working.continuous.records import System
from symgame.working.continuous.types.records import (
    Aim,
    Average,
    BestReplyForm,
    Chapter,
    Expects,
    Finding,
    Guess,
    InformedReply,
    Payoff,
    Supposing,
    Trial,
    Trials,
)
from symgame.working.steps import Step, Steps

MOST_TRIALS = 30


def explain_equilibria(answer: Strategies, work: Work) -> Steps:
    steps: list[Step] = []
    for solved in answer.short.solved if answer.short else ():
        steps.append(Chapter(Aim.INFORMED, tuple(_replies(solved))))
        if averages := tuple(_averages(solved, answer)):
            steps.append(Chapter(Aim.AVERAGE, averages))
    for stage in answer.stages:
        steps += _stage(stage)
    if answer.whole and answer.whole.stage.moves:
        steps += explain_courses(answer.courses, work)
    return tuple(steps)


def _payoffs(pieces: list[Piece], given: Region, action: str | None = None) -> tuple[Payoff, ...]:
    return tuple(Payoff(action, simplify(when, given), value) for when, (value,) in joined_pieces(pieces))


def _replies(solved: Informed) -> Iterator[InformedReply]:
    root, given = solved.subgame.root, solved.subgame.history.given
    choices = choices_from(root)
    for choice in reversed(choices):
        payoffs: list[Payoff] = []
        if len(choices) == 1:
            for position, label in enumerate(choice.labels or [None]):
                profile = {choice: ((Region.EVERYWHERE, Formula(position)),)} if label else {}
                found = plays(root, profile, given)
                inside = simplify(union(play.when for play in found))
                payoffs += _payoffs([Piece(play.when, (play.amounts[choice.player],)) for play in found], inside, label)
        rule = tuple((course.when, course.play[choice][0]) for course in solved.courses if choice in course.play)
        yield InformedReply(choice, given, tuple(payoffs), rule, bool(solved.ties))


def _averages(solved: Informed, answer: Strategies) -> Iterator[Average]:
    """For each earlier mover, over the types that no earlier mover sees."""
    history = solved.subgame.history
    earlier = [*history.picks, *(choice for choice, _ in history.moves)]
    unseen = [draw for draw in solved.types if not any(draw.variable in choice.seen for choice in earlier)]
    densities = tuple((d.variable, derivative(d.cdf[0][1], d.variable) if len(d.cdf) == 1 else None) for d in unseen)
    given = projected(history.given, [draw.variable for draw in unseen]) & supports(
        draw for draw in answer.game.draws if draw not in unseen
    )
    for player in sorted({choice.player for choice in earlier}) if unseen else ():
        before = [Piece(course.when, (course.payoffs[player],)) for course in solved.courses]
        after = expected(before, unseen, given)
        yield Average(player, densities, given, _payoffs(before, history.given), _payoffs(after, given))


def _guess(shape: Shape) -> Guess:
    return Guess(shape.choice, shape.pattern, shape.rule, shape.unknowns)


def _stage(stage: BayesianStage) -> Iterator[Chapter]:
    forms = [
        BestReplyForm(_guess(search.shapes[0]), types, search.crossings, search.parabola, search.is_exhaustive)
        for search in stage.searches
        if (types := tuple(draw.variable for draw in stage.setting.types_of(search.choice)))
    ]
    yield Chapter(Aim.FORM, tuple(forms))
    if not stage.attempts:
        return
    main = max(stage.attempts, key=_interest)
    pairs = (pair for pair in zip(main.shapes, main.interims) if pair[0].choice not in main.unreached)
    expects = [_expects(*pair, stage) for pair in pairs]
    supposing, trial = Supposing(tuple(map(_guess, main.shapes))), _trial(main, stage)
    yield Chapter(Aim.CONDITIONS, (supposing, *expects, *_cut_offs_solved(expects, trial), trial))
    if others := [attempt for attempt in stage.attempts if attempt is not main]:
        others.sort(key=lambda attempt: not _interest(attempt)[0])
        trials = tuple(_trial(attempt, stage) for attempt in others[:MOST_TRIALS])
        yield Chapter(Aim.OTHER_CASES, (Trials(trials, len(others) - len(trials)),))


def _cut_offs_solved(expects: list[Expects], trial: Trial) -> Iterator[System]:
    """The way from the indifference equations to their solution, if there is just one and they have no cases."""
    conditions = [condition for each in expects for condition in each.equations]
    if len(trial.findings) != 1 or not all(each.choice.labels for each in expects):
        return
    values, when = trial.findings[0].values, trial.findings[0].when
    if len(conditions) != len(values) or any(case != Region.EVERYWHERE for case, _ in conditions):
        return
    equations = tuple(equation for _, equation in conditions)
    with suppress(Undecided):
        eliminations, back = by_substitution(equations, sorted(values), trial.given & when, values, {})
        if eliminations:
            yield System({}, equations, eliminations, back, values, None, Region.EVERYWHERE)


def _interest(attempt: Attempt) -> tuple[bool, int]:
    """The case that is worked in full has an equilibrium, and then the most unknowns on the path."""
    unknowns = sum(len(shape.unknowns) for shape in attempt.shapes if shape.choice not in attempt.unreached)
    return bool(unknowns) and any(candidate.holds.cells for candidate in attempt.candidates), unknowns


def _expects(shape: Shape, interim: Interim, stage: BayesianStage) -> Expects:
    choice, better = shape.choice, stage.setting.better
    letter = shape.unknowns[0] if shape.pattern is Pattern.CONSTANT and shape.unknowns else choice.variable
    own, given = {interim.variable: Formula(letter)}, interim.given
    if not choice.labels:
        given &= stage.setting.pick(choice).interval.around(Formula(letter))
    payoffs: list[Payoff] = []
    for position, label in enumerate(choice.labels or [None]):
        worths = (w for w in interim.worths if label is None or w.action == position)
        pieces = [Piece(with_values(w.when, own), (substitute(w.value, own) * better,)) for w in worths]
        payoffs += _payoffs(pieces, given, label)
    equations = tuple(_indifference(shape, interim, better) if choice.labels else _flat(letter, payoffs))
    peaks = () if choice.labels else tuple(_solved_for(relation.left, letter) for _, relation in equations)
    return Expects(choice, letter, interim.types, given, tuple(payoffs), equations, peaks)


def _indifference(shape: Shape, interim: Interim, better: int) -> Iterator[tuple[Region, Relation]]:
    pairs = itertools.pairwise(shape.actions) if shape.pattern is Pattern.CUT_OFFS else ()
    for (below, above), cut in zip(pairs, shape.unknowns):
        at = {interim.types[0]: Formula(cut)}
        for when, lower in interim.of(below, Region.EVERYWHERE):
            for both, upper in interim.of(above, when):
                if (there := simplify(with_values(both, at), with_values(interim.given, at))).cells:
                    yield there, Relation(substitute(lower, at) * better, Signs.EQ, substitute(upper, at) * better)


def _flat(letter: Variable, payoffs: list[Payoff]) -> Iterator[tuple[Region, Relation]]:
    for _, when, value in payoffs:
        if depends_on(slope := derivative(value, letter), [letter]):
            yield when, Relation(slope, Signs.EQ, ZERO)


def _solved_for(slope: Formula, letter: Variable) -> Formula | None:
    parts = slope.numerator.coefficients(letter)
    is_linear = len(parts) == 2 and not any(depends_on(part, [letter]) for part in parts)
    return -parts[0] / parts[1] if is_linear else None


def _trial(attempt: Attempt, stage: BayesianStage) -> Trial:
    given = stage.setting.given
    shown = [letter for shape in attempt.shapes for letter in shape.unknowns]
    findings: dict[object, Finding] = {}
    believed = attempt.believed
    for candidate in attempt.candidates:
        when, holds = candidate.when, candidate.holds
        with suppress(Undecided):
            when, holds = projected(when, believed), projected(holds, believed)
        values = {v: x for v, x in candidate.values.items() if v in shown and not depends_on(x, believed)}
        objectors = tuple(choice for choice, _ in candidate.objections)
        key = frozenset(values.items())
        if earlier := findings.get(key):
            when, holds, objectors = earlier.when | when, earlier.holds | holds, (*earlier.objectors, *objectors)
        findings[key] = Finding(values, simplify(when, given), tuple(dict.fromkeys(objectors)), simplify(holds, given))
    return Trial(tuple(map(_guess, attempt.shapes)), attempt.unreached, given, tuple(findings.values()))

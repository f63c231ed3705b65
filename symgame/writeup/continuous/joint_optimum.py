"""The section of the notes that sets the largest sum of payoffs beside the equilibrium.

A sum need not mean anything, so in a game with stages the section appears only where its optimum can leave every
player as well off as the equilibrium does, and someone better off.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from symgame.algebra import (
    ONE,
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    intersection,
    simplify,
)
from symgame.algebra.generic import is_on_knife_edge
from symgame.algebra.matrices import determinant
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import length
from symgame.calculus.functions import depends_on, letters_in, substitute
from symgame.calculus.signs import projected, with_values
from symgame.model.continuous.rules import Choice, ContinuousGame, Pick, nodes_from
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, listed
from symgame.solve.optimum import best, total_payoff, where_improved
from symgame.solve.work import Work, if_affordable
from symgame.working.continuous.claims import always, covers
from symgame.working.continuous.equations import equation
from symgame.working.continuous.joint_optimum import JointProblem, has_same_labels, joint_problem
from symgame.working.continuous.main_case import definite
from symgame.working.continuous.pieces import ends_of, values_of
from symgame.working.continuous.records import Solving, System
from symgame.working.continuous.slopes import derivatives_by_term
from symgame.writeup.continuous.double_counting import counts_a_payoff_twice
from symgame.writeup.continuous.inefficiency import (
    LONGEST_FORMULA,
    Benchmark,
    comparison,
    externality,
    has_a_lesson,
    ranking,
    sum_of_payoffs,
    the_gain,
    totals_compared,
)
from symgame.writeup.continuous.regimes import supposition, without_boundary
from symgame.writeup.continuous.words import algebra_lines as write
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.main_case_steps import curvature
from symgame.writeup.continuous.words.phrases import amount, expression, letter, shown
from symgame.writeup.continuous.words.system_steps import solved_together
from symgame.writeup.narration.algebra_writer import ONE_LINE
from symgame.writeup.narration.voice import Told, Voice, joined_up, more, paragraph
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand

BUDGET = 1500
MOST_COMPARED = 4


def planner_sections(
    equilibria: Sequence[Family[Choice]],
    game: ContinuousGame,
    courses: Callable[[], Iterable[Family[Choice]]],
    has_stages: bool,
) -> list[Section]:
    """It is left out unless it is quick to find and short to work out."""
    lasting = [family.with_roots_as_functions() for family in equilibria if not is_on_knife_edge(family.when)]
    if game.zero_sum or game.head_counts == (ONE,) or not lasting:
        return []
    at_once = not has_stages and not any(choice.labels for choice in game.choices)

    def section() -> Section | None:
        is_range = at_once and len(lasting) == 1 == len(lasting[0].free)
        if is_range and (ranked := joined_up(ranking(lasting[0], game))):
            question = "Can the equilibria be ranked by the players' preferences?"
            return Section(SectionName.WELFARE, "Ranking the equilibria", ranked, question)
        if counts_a_payoff_twice(game):
            return None
        main = list(_main_equilibria(lasting, game))
        is_unique = len(main) == len(lasting) and not any(each.is_one_of_several for each in main)
        return _section(main, lasting, game, list(courses()), at_once) if main and (at_once or is_unique) else None

    with suppress(Undecided, ZeroDivisionError):
        if found := if_affordable(BUDGET, section):
            return [found]
    with suppress(Undecided, ZeroDivisionError):
        if found := if_affordable(BUDGET, lambda: _totals_section(lasting, game)):
            return [found]
    return []


def _totals_section(equilibria: Sequence[Family[Choice]], game: ContinuousGame) -> Section | None:
    """For a few isolated equilibria that exist together, if their totals are in one order throughout."""
    if not 1 < len(equilibria) <= MOST_COMPARED or any(each.free for each in equilibria):
        return None
    if set(game.head_counts) != {ONE} or counts_a_payoff_twice(game):
        return None
    when = simplify(intersection([game.domain, *(each.when for each in equilibria)]), game.domain)
    if not when.cells or is_on_knife_edge(when):
        return None
    whole = Voice(game, Shorthand(game.domain))
    for case in dict.fromkeys((when, without_boundary(when))):
        if told := joined_up(totals_compared(equilibria, game, Voice(game, whole.short, case=case))):
            opening = "" if when == Region.EVERYWHERE else "Take the case with the most equilibria. "
            question = (opening, f"Compare the total {whole.payoff}s of the equilibria.")
            return Section(SectionName.WELFARE, "Comparing the equilibria", told, question)
    return None


def _main_equilibria(equilibria: Sequence[Family[Choice]], game: ContinuousGame) -> Iterator[Benchmark]:
    """Those that every player likes at least as well as any other that exists with them. Corners come last."""
    cases = [projected(family.when, family.free) if family.free else family.when for family in equilibria]
    for family, case in sorted(zip(equilibria, cases), key=lambda pair: _corner_count(pair[0], game)):
        others = (other for other in zip(equilibria, cases) if other[0] is not family)
        rivals = [other for other, there in others if not is_on_knife_edge(simplify(case & there, game.domain))]
        leads = (
            always((own - theirs) * game.better, Signs.GE, case & rival.when & game.domain)
            for rival in rivals
            for own, theirs in zip(family.payoffs, rival.payoffs)
        )
        if not rivals:
            yield Benchmark(replace(family, when=case), "every equilibrium" if family.free else "equilibrium")
        elif not family.free and all(leads):
            yield Benchmark(family, f"the equilibrium that {'costs least' if game.costs else 'pays most'}")


def _corner_count(family: Family[Choice], game: Game) -> int:
    ends = [(node.choice.variable, ends_of(node.regions[0], node.choice.variable)) for node in _picks(game)]
    return sum(values_of(family).get(variable) in values for variable, values in ends)


def _aim(game: Game) -> str:
    return "minimise the sum of the costs" if game.costs else "maximise the sum of the payoffs"


def _section(
    equilibria: Sequence[Benchmark],
    families: Sequence[Family[Choice]],
    game: ContinuousGame,
    courses: Sequence[Family[Choice]],
    at_once: bool,
) -> Section | None:
    optimum = best(courses, game, total_payoff(game), Work(BUDGET))
    tops = sorted(() if optimum.missing else optimum.families, key=lambda top: _corner_count(top, game))
    is_one_pick = len({node.choice.variable for node in _picks(game)}) == 1  # an investment, as in hold-up
    for benchmark, top in product(equilibria, tops):
        equilibrium = benchmark.family
        when = simplify(projected(equilibrium.when & top.when & game.domain, top.free), game.domain)
        if is_on_knife_edge(when) or not has_same_labels(equilibrium, top):
            continue
        when = without_boundary(when)  # on it the sum may be flat
        if depends_on(reached := sum_of_payoffs(equilibrium, game), equilibrium.free):
            continue
        is_better = (at_once or is_one_pick) and always(top.reports[-1] - reached, Signs.GT, when & game.domain)
        if not is_better and (
            equilibrium.free or is_on_knife_edge(simplify(where_improved(equilibrium, top, game), game.domain))
        ):
            continue
        voice = Voice(game, Shorthand(game.domain), case=when)
        problem = joint_problem(optimum, top, courses, when & game.domain)
        if problem is None or (problem.corners and not at_once):
            continue
        formulas = (*problem.slopes.values(), determinant(problem.hessian))
        is_short = all(length(expression(formula, voice)) <= LONGEST_FORMULA for formula in formulas)
        if is_short and has_a_lesson(problem, equilibrium, when & game.domain):
            whole = Voice(game, voice.short)
            told = [
                *_the_sum(problem, voice),
                *_maximum(problem, voice.within(problem.inside)),
                *comparison(problem, benchmark, voice),
                *(externality(problem, equilibrium, voice) if at_once else ()),
                *the_gain(problem, benchmark, top, voice),
            ]
            if optimum.gap.cells:
                gap = shown(optimum.gap, whole)
                told.append(paragraph("For ", gap, " there is no joint optimum, as the sum can always be improved."))
            case = supposition(when, equilibrium, families, game)
            other = "equilibria" if equilibrium.free else benchmark.name.removeprefix("the ")
            question = (case or "", f"Which choices would {_aim(game)}? Compare them with the {other}.")
            return Section(SectionName.WELFARE, "The joint optimum", joined_up(told), "" if case is None else question)
    return None


def _picks(game: Game) -> list[Pick]:
    return (
        [node for node in nodes_from(game.root) if isinstance(node, Pick)] if isinstance(game, ContinuousGame) else []
    )


def _the_sum(problem: JointProblem, voice: Voice) -> Told:
    game, play = voice.game, problem.course.play
    yield more(f"Suppose that the players could make a binding agreement to {_aim(game)}.")
    if voice.case != Region.EVERYWHERE:
        yield more("Take the case ", shown(voice.case, Voice(game, voice.short)), ".")
    alike = {choice: x for choice, (x,) in play.items() if choice.labels or game.head_counts[choice.player] != ONE}
    suppositions: list[Inline] = [
        (say.each_of(c.player, game), " chooses ", say.played(c, x, voice) if c.labels else letter(c.variable))
        for c, x in alike.items()
    ]
    ranges = intersection(node.regions[0] for node in _picks(game) if node.choice in play)
    suppositions += [] if covers(problem.where, ranges & game.domain) else [_the_piece(problem, voice)]
    yield more(("If ", listed(suppositions), ", the") if suppositions else "The", " sum is")
    value = problem.value * game.better
    sides = [expression(substitute(value, problem.totals), voice)]
    if problem.terms and set(game.head_counts) == {ONE}:
        typed = (say.as_typed(payoff, voice) for payoff in problem.terms if payoff)
        whole = n.sum_of([term for each in typed for term in (each.terms if isinstance(each, n.Sum) else (each,))])
        if length(whole) <= ONE_LINE or not game.players[2:]:
            sides = [whole, *(side for side in sides if length(side) < length(whole))]
    yield Algebra(tuple(write.equalities(sides)))
    if problem.elsewhere == problem.value:
        yield more(f"In every other case it is no {'lower' if game.costs else 'higher'}.")
    elif problem.elsewhere is not None:
        worse = ", which is no better" if depends_on(problem.elsewhere, problem.course.free) else ""
        bound = f"at {'least' if game.costs else 'most'} "
        yield more("In every other case it is ", bound, amount(problem.elsewhere, voice), worse, ".")
    for name, picks in problem.totals.items():
        yield more("Only the total ", say.equals(name, picks, voice), " matters, and the sum is")
        yield Algebra((AlgebraLine(shown(value, voice)),))
    summed = substitute(value, problem.totals)
    felt = letters_in(problem.course.payoffs) - letters_in([summed])
    if idle := [choice for choice in play if choice.variable in felt]:
        drops = " drop out, as they only shift " if idle[1:] else " drops out, as it only shifts "
        yield more("Here ", say.letters(idle), drops, f"{voice.payoff} from one player to another.")


def _the_piece(problem: JointProblem, voice: Voice) -> Inline:
    """As a bound on the total, if it is one: q1 + q2 ≤ a."""
    if not problem.totals:
        return shown(problem.where, voice)
    [(name, picks)] = problem.totals.items()
    first, whole = picks.variables[0], n.Letter(name.name)
    region = with_values(problem.where, {first: Formula(first) + Formula(name) - picks})
    if set(region.variables) & set(picks.variables):
        return shown(problem.where, voice)
    return Math(n.rewritten(shown(region, voice).notation, lambda x: expression(picks, voice) if x == whole else None))


def _maximum(problem: JointProblem, voice: Voice) -> Told:
    game, solution = voice.game, problem.solution
    extreme = "minimum" if game.costs else "maximum"
    if problem.trends:
        for (variable, value), trend in zip(problem.best.items(), problem.trends):
            is_rising = trend.relation.signs.allows(game.better)
            end = "high" if trend.relation.signs is Signs.GT else "low"
            if not voice.is_new((JointProblem, end, value)):
                yield more("Likewise ", say.equals(variable, value, voice), ".")
                continue
            yield more(f"The sum {'rises' if is_rising else 'falls'} with ", letter(variable), ", as its derivative is")
            yield more(say.compared(trend.relation, voice), ". So ", letter(variable), f" should be as {end} as")
            yield more("possible: ", say.equals(variable, value, voice), ".")
        return
    slopes = {x: say.sum_of_terms(derivatives_by_term(problem.value * game.better, x)[0], voice) for x in problem.best}
    ends = {variable: problem.best[variable] for variable in problem.corners}
    if ends:
        yield more("The derivatives of the sum are" if len(slopes) > 1 else "Its derivative is")
        lines = (
            AlgebraLine(Math(slope), "", ("for ", letter(x)) if len(slopes) > 1 else "") for x, slope in slopes.items()
        )
        yield Algebra(tuple(lines))
        what = "No feasible choices make them all zero" if len(slopes) > 1 else "No feasible choice makes it zero"
        yield more(what, ", so we try the corner ", say.values(ends, voice), ".")
        value = substitute(problem.value * game.better, ends)
        slopes = {x: say.sum_of_terms(derivatives_by_term(value, x)[0], voice) for x in slopes if x not in ends}
    if solution is not None:
        yield from _first_order_conditions(problem, solution, slopes, voice)
    for fact in dict.fromkeys(fact.relation for fact in problem.corners.values()):
        alike = [letter(x) for x, each in problem.corners.items() if each.relation == fact]
        opening = "At this point" if voice.is_new((JointProblem, "corner")) else "Likewise"
        yield more(f"{opening} the derivative for ", "each of " if alike[1:] else "", listed(alike), " is")
        way = "lowering" if fact.signs is Signs.GT else "raising"
        yield more(say.compared(fact, voice), f", so {way} it does not help.")
    shape = "convex" if game.costs else "concave"
    why = curvature(problem.hessian, voice) if problem.hessian else f"Each term of the sum is {shape}"
    if ends and problem.hessian[2:] and definite(problem.hessian, voice.game.domain & voice.case) != Region.EVERYWHERE:
        why = (why, f", and is {'positive' if game.costs else 'negative'} semidefinite")
    yield more(why, f", so the sum is {shape} and" if ends and problem.hessian else ", so", f" this is the {extreme}.")


def _first_order_conditions(
    problem: JointProblem, solution: Solving | System, slopes: Mapping[Variable, n.Expression], voice: Voice
) -> Told:
    conditions = [n.relation(slope, "=", n.Number(0)) for slope in slopes.values()]
    then = " then" if problem.corners else ""
    if isinstance(solution, System):
        opening = ("The first-order conditions for ", listed(map(letter, slopes)), f" are{then}")
        yield from solved_together(solution, opening, voice)
        return
    if conditions[1:]:
        yield more(f"The first-order conditions are{then}")
        yield Algebra(tuple(AlgebraLine(Math(line), "", ("for ", letter(x))) for line, x in zip(conditions, slopes)))
        names, (first, *others) = tuple(n.Letter(x.name) for x in slopes), slopes
        if depends_on(problem.slopes[first], others) or solution.equations.lines[2:]:
            yield more("They are symmetric, so we set ", Math(n.Chain(names, ("=",) * len(others))), ":")
            common = say.chain(equation(solution.equations.lines[0].gap * voice.game.better), voice)
            common = common if depends_on(problem.slopes[first], others) else conditions[0]
            yield write.equivalences([common, *write.solved(solution, voice)[1:]])
        else:
            yield more("So ", Math(n.Chain((*names, expression(problem.best[first], voice)), ("=",) * len(names))), ".")
    else:
        yield more("The first-order condition", (" for ", letter(*slopes)) if then else "", f" is{then}")
        yield write.equivalences([*conditions, *write.solved(solution, voice)[1:]])
    yield from write.divided_out(solution, voice)

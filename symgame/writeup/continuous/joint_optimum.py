"""The section of the notes that sets the largest sum of payoffs beside the equilibrium.

A sum need not mean anything, so the section appears only where its optimum can leave every player as well off as the
equilibrium does, and someone better off.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import combinations, product
from typing import TypeAlias

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, Undecided, dot, intersection, simplify, total, union
from symgame.algebra.generic import is_on_knife_edge
from symgame.algebra.matrices import determinant
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added, length
from symgame.calculus.functions import calls_in, depends_on, letters_in, substitute
from symgame.calculus.signs import holds, projected
from symgame.model.continuous.rules import Choice, ContinuousGame, Pick, nodes_from
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, listed
from symgame.solve.optimum import best, total_payoff, where_improved
from symgame.solve.work import Work, if_affordable
from symgame.working.continuous.claims import always, covers, proved
from symgame.working.continuous.joint_optimum import JointProblem, has_same_labels, joint_problem
from symgame.working.continuous.pieces import values_of
from symgame.working.continuous.records import Solving, System
from symgame.working.continuous.slopes import derivatives_by_term
from symgame.writeup.continuous.words import algebra_lines as write
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.main_case_steps import curvature
from symgame.writeup.continuous.words.phrases import amount, expression, letter, shown
from symgame.writeup.continuous.words.system_steps import solved_together
from symgame.writeup.narration.algebra_writer import ONE_LINE
from symgame.writeup.narration.voice import BREAK, Told, Voice, joined_up, more, paragraph
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand

BUDGET = 1500
LONGEST_FORMULA = 45
LONGEST_LOSS = 14  # it stands in a sentence
# What is compared, by its values at the optimum and in equilibrium.
Pairs: TypeAlias = dict[tuple[Formula, Formula], list[n.Expression]]


def planner_sections(
    equilibria: Sequence[Family[Choice]], game: ContinuousGame, courses: Callable[[], Iterable[Family[Choice]]]
) -> list[Section]:
    """For games with one equilibrium. It is left out unless it is quick to find and short to work out."""
    lasting = [family.with_roots_as_functions() for family in equilibria if not is_on_knife_edge(family.when)]
    if game.zero_sum or game.head_counts == (ONE,) or not lasting or any(family.free for family in lasting):
        return []
    if any(not is_on_knife_edge(simplify(a.when & b.when, game.domain)) for a, b in combinations(lasting, 2)):
        return []
    with suppress(Undecided, ZeroDivisionError):
        if section := if_affordable(BUDGET, lambda: _section(lasting, game, list(courses()))):
            return [section]
    return []


def _aim(game: Game) -> str:
    return "minimise the sum of the costs" if game.costs else "maximise the sum of the payoffs"


def _section(
    equilibria: Sequence[Family[Choice]], game: ContinuousGame, courses: Sequence[Family[Choice]]
) -> Section | None:
    optimum = best(courses, game, total_payoff(game), Work(BUDGET))
    for equilibrium, top in product(equilibria, () if optimum.missing else optimum.families):
        improved = simplify(where_improved(equilibrium, top, game), game.domain)
        if is_on_knife_edge(improved) or not has_same_labels(equilibrium, top):
            continue
        when = simplify(projected(equilibrium.when & top.when & game.domain, top.free), game.domain)
        when = _without_boundary(when)
        voice = Voice(game, Shorthand(game.domain), case=when)
        if not (problem := joint_problem(optimum, top, courses, when & game.domain)):
            continue
        formulas = (*problem.slopes.values(), determinant(problem.hessian))
        is_short = all(length(expression(formula, voice)) <= LONGEST_FORMULA for formula in formulas)
        if is_short and _has_a_lesson(problem, equilibrium, when & game.domain):
            whole = Voice(game, voice.short)
            told = [
                *_the_sum(problem, voice),
                *_maximum(problem, voice.within(problem.inside)),
                *_comparison(problem, equilibrium, voice),
                *_the_gain(equilibrium, top, voice),
            ]
            if optimum.gap.cells:
                gap = shown(optimum.gap, whole)
                told.append(paragraph("For ", gap, " there is no joint optimum, as the sum can always be improved."))
            case = "" if when == Region.EVERYWHERE else ("Suppose that ", shown(when, whole), ". ")
            question = (case, f"Which choices would {_aim(game)}? Compare them with the equilibrium.")
            return Section(SectionName.WELFARE, "The joint optimum", joined_up(told), question)
    return None


def _has_a_lesson(problem: JointProblem, equilibrium: Family[Choice], given: Region) -> bool:
    """Whether it is short to solve, and there is a verdict on the equilibrium."""
    if isinstance(problem.solution, System) and not all(x.gap.is_polynomial for x in problem.solution.equations):
        return False
    return _are_ranked(_compared(problem, equilibrium, given), given)


def _are_ranked(pairs: Pairs, given: Region) -> bool:
    return all(proved(value, (Signs.EQ, Signs.GT, Signs.LT), own, given) for value, own in pairs)


def _compared(problem: JointProblem, equilibrium: Family[Choice], given: Region) -> Pairs:
    """Each pick or, if the optimum treats them alike and one may be too high or too low, their total."""
    played = values_of(equilibrium)
    pairs: Pairs = {}
    for variable, value in problem.best.items():
        own = substitute(problem.totals.get(variable, Formula(variable)), played)
        if not depends_on(own, problem.course.free):
            pairs.setdefault((value, own), []).append(n.Letter(variable.name))
    if not isinstance(problem.solution, Solving) or _are_ranked(pairs, given):
        return pairs
    own = substitute(total(map(Formula, problem.best)), played)
    return {(total(problem.best.values()), own): [n.sum_of([n.Letter(x.name) for x in problem.best])]}


def _without_boundary(region: Region) -> Region:
    """On the boundary the sum may be flat."""
    return union(intersection(holds(f, signs.both(Signs.NE)) for f, signs in cell) for cell in region.cells)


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
    suppositions += [] if covers(problem.where, ranges & game.domain) else [shown(problem.where, voice)]
    yield more(("If ", listed(suppositions), ", the") if suppositions else "The", " sum is")
    value = problem.value * game.better
    sides = [expression(substitute(value, problem.totals), voice)]
    if problem.terms and set(game.head_counts) == {ONE}:
        typed = (say.as_typed(payoff, voice) for payoff in problem.terms if payoff)
        whole = n.sum_of([term for each in typed for term in (each.terms if isinstance(each, n.Sum) else (each,))])
        if length(whole) <= ONE_LINE or not game.players[2:]:
            sides = [whole, *(side for side in sides if length(side) < length(whole))]
    yield Algebra(tuple(write.equalities(sides)))
    if problem.elsewhere is not None:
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


def _maximum(problem: JointProblem, voice: Voice) -> Told:
    game, solution = voice.game, problem.solution
    extreme = "minimum" if game.costs else "maximum"
    if solution is None:
        for (variable, value), trend in zip(problem.best.items(), problem.trends):
            is_rising = trend.relation.signs.allows(game.better)
            end = "high" if trend.relation.signs is Signs.GT else "low"
            yield more(f"The sum {'rises' if is_rising else 'falls'} with ", letter(variable), ", as its derivative is")
            yield more(say.compared(trend.relation, voice), ". So ", letter(variable), f" should be as {end} as")
            yield more("possible: ", say.equals(variable, value, voice), ".")
        return
    slopes = (derivatives_by_term(problem.value * game.better, variable)[0] for variable in problem.best)
    conditions = [n.relation(say.sum_of_terms(terms, voice), "=", n.Number(0)) for terms in slopes]
    if isinstance(solution, System):
        opening = ("The first-order conditions for ", listed(map(letter, problem.best)), " are")
        yield from solved_together(solution, opening, voice)
    elif conditions[1:]:
        yield more("The first-order conditions are")
        lines = (AlgebraLine(Math(line), "", ("for ", letter(x))) for line, x in zip(conditions, problem.best))
        yield Algebra(tuple(lines))
        names, (first, *others) = tuple(n.Letter(x.name) for x in problem.best), problem.best
        if depends_on(problem.slopes[first], others) or solution.equations.lines[2:]:
            yield more("They are symmetric, so we set ", Math(n.Chain(names, ("=",) * len(others))), ":")
            yield write.equivalences(write.solved(solution, voice))
        else:
            yield more("So ", Math(n.Chain((*names, expression(problem.best[first], voice)), ("=",) * len(names))), ".")
    else:
        yield more("The first-order condition is")
        yield write.equivalences([*conditions, *write.solved(solution, voice)[1:]])
    if isinstance(solution, Solving):
        yield from write.divided_out(solution, voice)
    shape = "convex" if game.costs else "concave"
    why = curvature(problem.hessian, voice) if problem.hessian else f"Each term of the sum is {shape}"
    yield more(why, f", so this is the {extreme}.")


def _comparison(problem: JointProblem, equilibrium: Family[Choice], voice: Voice) -> Told:
    """Picks with the same values in both places share a sentence."""
    given = voice.game.domain & voice.case
    yield BREAK
    for (value, own), names in _compared(problem, equilibrium, given).items():
        stated = Math(n.Chain((*names, expression(own, voice)), ("=",) * len(names)))
        opening = ("In equilibrium " if voice.is_new(JointProblem) else "Also, in equilibrium ", stated)
        if not (fact := proved(value - own, (Signs.EQ, Signs.GT, Signs.LT), ZERO, given)):
            yield more(opening, ".")
        elif (signs := fact.relation.signs) is Signs.EQ:
            yield more(opening, ", just as at the joint optimum.")
        else:
            verdict = (opening, f", which is too {'low' if signs is Signs.GT else 'high'}")
            high, low = (value, own) if signs is Signs.GT else (own, value)
            difference = added([expression(high, voice), n.Negative(expression(low, voice))])
            result = expression(high - low, voice)
            if not value or (own / value).is_constant or write.is_reordering(difference, result):
                yield more(verdict, ".")
                continue
            gap = n.Chain((difference, result, n.Number(0)), ("=", ">"))
            yield more(verdict, ":")
            yield Algebra((AlgebraLine(Math(gap)),))


def _the_gain(equilibrium: Family[Choice], top: Family[Choice], voice: Voice) -> Told:
    game = voice.game
    most, reached = top.reports[-1], game.better * dot(game.head_counts, equilibrium.payoffs)
    if calls_in([most, reached]) or any(length(expression(x, voice)) > LONGEST_FORMULA for x in (most, reached)):
        return
    yield more(f"The sum of the {voice.payoff}s comes to")
    places = (("at the joint optimum", most), ("in equilibrium", reached))
    yield Algebra(tuple(AlgebraLine(amount(x, voice), "", place) for place, x in places))
    if most and reached and length(expression(most - reached, voice)) <= LONGEST_LOSS:
        yield more("The difference is ", shown(most - reached, voice), ".")
    gains = ((theirs - own) * game.better for theirs, own in zip(top.payoffs, equilibrium.payoffs))
    if all(always(gain, Signs.GT, game.domain & voice.case & top.when) for gain in gains):
        yield more("Every player would gain from the agreement.")

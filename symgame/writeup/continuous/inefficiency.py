"""How an equilibrium differs from the joint optimum, why, and who would gain from an agreement."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, Undecided, dot, simplify, total
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added, length
from symgame.calculus.functions import calls_in, depends_on, derivative, letters_in, radical_of, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, nodes_from
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, joined, listed
from symgame.working.continuous.claims import always, covers, proved
from symgame.working.continuous.joint_optimum import JointProblem
from symgame.working.continuous.pieces import ends_of, values_of
from symgame.working.continuous.records import Solving, System
from symgame.writeup.continuous.words import algebra_lines as write
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import amount, expression, letter, shown
from symgame.writeup.narration.voice import BREAK, Told, Voice, more
from symgame.writeup.shorthand import Shorthand

LONGEST_FORMULA = 45
LONGEST_LOSS = 14  # it stands in a sentence
VERDICTS = {Signs.GT: "too low", Signs.LT: "too high"}
# What is compared, by its values at the optimum and in equilibrium.
Pairs: TypeAlias = dict[tuple[Formula, Formula], list[n.Expression]]


class Benchmark(NamedTuple):
    """The equilibrium that the optimum is set beside."""

    family: Family[Choice]
    name: str  # as it follows "in"

    @property
    def is_one_of_several(self) -> bool:
        return self.name != "equilibrium"


def sum_of_payoffs(family: Family[Choice], game: Game) -> Formula:
    return game.better * dot(game.head_counts, family.payoffs)


def has_a_lesson(problem: JointProblem, equilibrium: Family[Choice], given: Region) -> bool:
    """Whether it is short to solve, and there is a verdict on the equilibrium."""
    equations = problem.solution.equations if isinstance(problem.solution, System) else ()
    if any(line.gap.denominator.size > 1 for line in equations):
        return False
    pairs = _compared(problem, equilibrium, given)
    is_told = all(_are_ranked({pair: []}, given) or _turning(*pair, given) for pair in pairs)
    return is_told and bool(pairs or not equilibrium.free)


def _turning(value: Formula, own: Formula, given: Region) -> dict[Signs, Region]:
    """Where a pick is too low and where too high, if one bound on the only parameter divides the two."""
    if len(letters_in([value, own])) != 1:
        return {}
    with suppress(Undecided):
        sides = {signs: simplify(holds(value - own, signs) & given, given) for signs in VERDICTS}
        if all([len(cell) for cell in side.cells] == [1] for side in sides.values()):
            return sides
    return {}


def _are_ranked(pairs: Pairs, given: Region) -> bool:
    return all(proved(value, (Signs.EQ, Signs.GT, Signs.LT), own, given) for value, own in pairs)


def _compared(problem: JointProblem, equilibrium: Family[Choice], given: Region) -> Pairs:
    """Each pick or, if they are of one kind and one may be too high or too low, their total."""
    played = values_of(equilibrium)
    pairs: Pairs = {}
    for variable, value in problem.best.items():
        own = substitute(problem.totals.get(variable, Formula(variable)), played)
        if not depends_on(own, problem.course.free):
            pairs.setdefault((value, own), []).append(n.Letter(variable.name))
    are_alike = isinstance(problem.solution, Solving) and not problem.corners
    if not (are_alike or len({x.name[0] for x in problem.best}) == 1) or _are_ranked(pairs, given):
        return pairs
    own = substitute(total(map(Formula, problem.best)), played)
    summed = {(total(problem.best.values()), own): [n.sum_of([n.Letter(x.name) for x in problem.best])]}
    return summed if _are_ranked(summed, given) else pairs


def comparison(problem: JointProblem, benchmark: Benchmark, voice: Voice) -> Told:
    """Picks with the same verdict share a clause."""
    given = voice.game.domain & voice.case
    yield BREAK
    alike: dict[Signs, list[Inline]] = {}
    gaps, turning = [], []
    for (value, own), names in _compared(problem, benchmark.family, given).items():
        stated = Math(n.Chain((*names, expression(own, voice)), ("=",) * len(names)))
        fact = proved(value - own, (Signs.EQ, Signs.GT, Signs.LT), ZERO, given)
        if not fact and (sides := _turning(value, own, given)):
            ways = ((f"{VERDICTS[signs]} if ", shown(side, voice)) for signs, side in sides.items())
            turning.append((stated, ", which is ", listed(ways)))
            continue
        signs = fact.relation.signs if fact else Signs.ANY
        alike.setdefault(signs, []).append(stated)
        high, low = (value, own) if signs is Signs.GT else (own, value)
        difference = added([expression(high, voice), n.Negative(expression(low, voice))])
        result = expression(high - low, voice)
        is_idle = write.is_reordering(difference, result) or _has_unlike_roots(high - low)
        if fact and value and not (own / value).is_constant and not is_idle:
            gaps.append(AlgebraLine(Math(n.Chain((difference, result, n.Number(0)), ("=", ">")))))
    clauses: list[Inline] = []
    for signs, values in alike.items():
        verdict = ", just as at the joint optimum" if signs is Signs.EQ else ""
        if signs in VERDICTS:
            which = "is" if len(values) == 1 else "are both" if len(values) == 2 else "are all"
            verdict = f", which {which} {VERDICTS[signs]}{'' if clauses else ' compared with the joint optimum'}"
        clauses.append((listed(values), verdict))
    if clauses:
        said = (
            (joined(clauses[:-1], "; "), "; and " if clauses[2:] else ", and ", clauses[-1])
            if clauses[1:]
            else clauses[0]
        )
        yield more(f"In {benchmark.name}{',' if benchmark.is_one_of_several else ''} ", said, ":" if gaps else ".")
    if gaps:
        yield Algebra(tuple(gaps))
    if turning:
        yield more(f"In {benchmark.name}{',' if benchmark.is_one_of_several else ''} ", joined(turning, "; and "), ".")


def _has_unlike_roots(difference: Formula) -> bool:
    """Then working it out makes it no plainer."""
    return sum(radical_of(letter) is not None for letter in difference.variables) > 1


def externality(problem: JointProblem, equilibrium: Family[Choice], voice: Voice) -> Told:
    """If every pick that moves the others' payoffs moves them the same way, and that explains the comparison."""
    game, played, given = voice.game, values_of(equilibrium), voice.game.domain & voice.case
    if not problem.terms or set(game.head_counts) != {ONE} or equilibrium.free:
        return
    if not covers(with_values(problem.where, played), given):
        return
    spillovers = {}
    for choice in problem.course.play:
        others = total(problem.terms) - problem.terms[choice.player]
        if slope := derivative(others * game.better, choice.variable):
            spillovers[choice] = substitute(slope, played)
    gaps = [value - own for value, own in _compared(problem, equilibrium, given)]
    if all(choice.variable in problem.best for choice in spillovers) and gaps[1:]:
        gaps = [problem.best[choice.variable] - played[choice.variable] for choice in spillovers]
    what: Inline
    for signs in (Signs.GT, Signs.LT) if spillovers and gaps else ():
        if all(always(x, signs, given) for x in (*spillovers.values(), *gaps)):
            if len(spillovers) == 1:
                [choice] = spillovers
                who, what = game.players[choice.player], letter(choice.variable)
            elif len({choice.player for choice in spillovers}) == len(game.players):
                who, what = "each player", "choice"
            else:
                return
            kind, effect = ("positive", "good") if signs is Signs.GT else ("negative", "harm")
            yield more(f"The reason is a {kind} externality: {who} ignores the {effect} that a higher ", what)
            yield more(f"does to the {'others' if game.players[2:] else 'other player'}.")


def ranking(equilibria: Family[Choice], game: ContinuousGame) -> Told:
    """For a range of equilibria along which all the payoffs move together, as with a weakest link."""
    [pick], inside = equilibria.free, equilibria.when & game.domain
    slopes = [derivative(payoff, pick) * game.better for payoff in equilibria.payoffs]
    for signs, end in product((Signs.GT, Signs.LT), ends_of(equilibria.when, pick)):
        is_end = always(end - Formula(pick), signs.either(Signs.EQ), inside)
        if is_end and all(always(slope, signs, inside) for slope in slopes):
            voice, way = Voice(game, Shorthand(game.domain)), "higher" if signs is Signs.GT else "lower"
            yield more(f"The {way} ", letter(pick), " is, the better off every player is. So the equilibria are Pareto")
            yield more("ranked.")
            if covers(with_values(equilibria.when, {pick: end}), game.domain):
                play = {variable: substitute(x, {pick: end}) for variable, x in values_of(equilibria).items()}
                own = {c.variable: play.get(c.variable, end) for c in equilibria.play if not c.copies}
                yield more("The best of them has ", say.values(own, voice), ". In any other the players fail to")
                yield more("coordinate: all would gain by moving together, but nobody gains by moving alone.")
            return


def totals_compared(equilibria: Sequence[Family[Choice]], game: ContinuousGame, voice: Voice) -> Told:
    """From the best sum of payoffs to the worst. Nothing is said unless that order is proved."""
    given = game.domain & voice.case
    places: dict[Formula, list[Inline]] = {}
    for family in equilibria:
        play = say.play({choice: x for choice, (x,) in sorted(family.play.items())}, voice)
        places.setdefault(sum_of_payoffs(family, game), []).append(("at ", play))
    sums = sorted(places, key=lambda own: sum(always(x - own, Signs.GT, given) for x in places))
    is_short = all(length(expression(x, voice)) <= LONGEST_FORMULA for x in sums)
    if not is_short or not all(always(high - low, Signs.GT, given) for high, low in pairwise(sums)):
        return
    is_random = any(isinstance(node, Draw) for node in nodes_from(game.root))
    opening: Inline = "The"
    if voice.case != Region.EVERYWHERE:
        opening = ("If ", shown(voice.case, Voice(game, voice.short)), ", the")
    subject = (opening, f" {'expected ' if is_random else ''}total {voice.payoff} is ")
    if not sums[1:]:
        yield more(subject, "the same in each of these equilibria, namely ", amount(sums[0], voice), ".")
        return
    best, worse = ("lowest", "higher") if game.costs else ("highest", "lower")
    first, *rest = ((joined(places[x], ", and "), ", where it is ", amount(x, voice)) for x in sums)
    yield more(subject, f"{best} ", first, ".")
    for i, place in enumerate(rest):
        yield more(f"It is {worse}{' still' if i else ''} ", place, ".")


def the_gain(problem: JointProblem, benchmark: Benchmark, top: Family[Choice], voice: Voice) -> Told:
    game, equilibrium, given = voice.game, benchmark.family, voice.game.domain & voice.case
    most, reached = top.reports[-1], sum_of_payoffs(equilibrium, game)
    has_logs = not all(map(radical_of, calls_in([most, reached])))
    if has_logs or any(length(expression(x, voice)) > LONGEST_FORMULA for x in (most, reached)):
        return
    yield more(f"The sum of the {voice.payoff}s comes to")
    places = (("at the joint optimum", most), (f"in {benchmark.name}", reached))
    yield Algebra(tuple(AlgebraLine(amount(x, voice), "", place) for place, x in places))
    loss = most - reached
    if most and reached and length(expression(loss, voice)) <= LONGEST_LOSS and not _has_unlike_roots(loss):
        yield more("The difference is ", shown(loss, voice), ".")
    if equilibrium.free:
        return
    gains = [(theirs - own) * game.better for theirs, own in zip(top.payoffs, equilibrium.payoffs)]
    losers = [player for player, gain in zip(game.players, gains) if always(gain, Signs.LT, given & top.when)]
    if all(always(gain, Signs.GT, given & top.when) for gain in gains):
        yield more("Every player would gain from the agreement.")
    elif losers:
        yield more(listed(losers), " would lose from the agreement, and so would have to be compensated.")
    for name, picks in problem.totals.items() if top.free else ():
        shares = dict.fromkeys(picks.variables, problem.best[name] / len(picks.variables))
        if covers(with_values(top.when, shares), given) and all(
            always(substitute(gain, shares), Signs.GT, given) for gain in gains
        ):
            yield more("With equal shares, ", say.values(shares, voice), ", every player would gain.")

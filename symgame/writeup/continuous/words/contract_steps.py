"""The words for a leader who induces a label: the constraints for each label, those that bind, and the comparison."""

from dataclasses import replace

from symgame.algebra import Formula, Region, Signs, simplify
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on, substitute
from symgame.calculus.signs import holds
from symgame.render.document import Algebra, AlgebraLine, Inline, Items, Math, Strong, joined, listed
from symgame.working.continuous.claims import always
from symgame.working.continuous.contracts import Contract, Inducement, Optimum
from symgame.working.continuous.pieces import values_of
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.menu_steps import constraint_lines, constraint_name
from symgame.writeup.continuous.words.phrases import provided, shown
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, joined_up, more, paragraph, tell


@tell.register
def _contract(step: Contract, voice: Voice) -> Told:
    leader, follower = step.best.mover.player, voice.game.players[step.reply.player]
    yield more(Strong(leader), f" first finds the best way to induce each of {say.whose(follower)} moves, and then")
    yield more(f"compares them. We let an indifferent {follower} do as {leader} wishes.")
    for each in sorted(step.inducements, key=lambda each: _is_flat(each, step)):
        if not each.possible.cells:
            yield paragraph("No choice of ", say.letters(step.picks), " induces ", action(each.label), ".")
        elif _is_flat(each, step):
            yield paragraph("Inducing ", action(each.label), f" pays {leader} ", shown(each.payoff, voice))
            yield more("however it is done.", _possible(each, voice))
        else:
            yield from _problem(each, step, voice)
    yield from _comparison(step, voice)
    cases = (
        (action(x), provided(" if ", when, voice)) for x, when in zip(step.reply.labels, step.induced) if when.cells
    )
    yield more(f"So {leader} induces ", joined(cases, "; "), ".")
    if step.thwarted.cells:
        others = f"There are also equilibria in which {follower} breaks a tie the other way and {leader} gets less"
        yield more(others, provided(", if ", step.thwarted, voice), ".")
    else:
        yield more(f"No equilibrium pays {leader} less, however ties are broken.")


def _is_flat(each: Inducement, step: Contract) -> bool:
    return not depends_on(each.payoff, [pick.variable for pick in step.picks])


def _possible(each: Inducement, voice: Voice) -> Inline:
    return (
        "" if each.possible == Region.EVERYWHERE else (" This is possible only if ", shown(each.possible, voice), ".")
    )


def _bound(slack: Formula, voice: Voice) -> Math:
    return shown(holds(slack, Signs.GE), replace(voice, case=Region.EVERYWHERE))


def _problem(each: Inducement, step: Contract, voice: Voice) -> Told:
    payoff, bounds = Math(say.as_typed(each.payoff, voice)), [_bound(slack, voice) for slack in step.bounds]
    yield paragraph("To induce ", action(each.label), f", {step.best.mover.player} maximises ", payoff, " subject to")
    yield more(*((joined(bounds), " and") if bounds else ()))
    yield constraint_lines(each.constraints, voice)
    if each.possible != Region.EVERYWHERE:
        yield more("These can be met only if ", shown(each.possible, voice), ".")
    cases = [tuple(_optimum(optimum, each, step, voice)) for optimum in each.optima]
    yield from [Items(tuple(tuple(joined_up(case)) for case in cases))] if cases[1:] else cases[0]


def _optimum(best: Optimum, each: Inducement, step: Contract, voice: Voice) -> Told:
    names = {c.slack: ("the ", constraint_name(c, each.constraints)) for c in each.constraints}
    binding = [names.get(slack) or ("the bound ", _bound(slack, voice)) for _, slack in best.binding]
    case = ("If ", shown(best.when, voice), ", then ") if each.optima[1:] else "At the optimum "
    yield more(case, listed(binding) if binding else "no constraint", " bind." if binding[1:] else " binds.")
    is_pinned = len(binding) + len(best.picks.free) >= len(step.picks)
    yield more("This gives" if is_pinned else "The first-order conditions then give")
    [top], inside = best.picks.payoffs, voice.within(best.when)
    span = simplify(best.picks.when, best.when & voice.game.domain)
    free = (
        (" for ", say.any_with(best.picks.free, span, replace(voice, case=Region.EVERYWHERE)))
        if best.picks.free
        else ""
    )
    at = values_of(best.picks)
    yield more(say.values(at, inside), free, f", and {step.best.mover.player} gets ", shown(top, inside), ".")
    for rent in (substitute(c.slack, at) for c in each.constraints if c.is_participation):
        if not always(rent, Signs.EQ, best.ceiling.given):
            yield more(f"{voice.game.players[step.reply.player]} keeps a rent of ", shown(rent, inside), ".")
    yield from _ceiling(best, inside)


def _ceiling(best: Optimum, voice: Voice) -> Told:
    """The payoff against the best one, with a term for each constraint that binds."""
    terms = [say.expression(top, voice) for top in best.picks.payoffs if top]
    for rate, slack in best.binding:
        scale = Formula(abs(slack.factored()[0]))
        factors = (say.expression(rate * scale, voice), say.expression(slack / scale, voice))
        terms.append(n.Negative(say.expression(rate * slack, voice) if rate.is_constant else n.Product(factors)))
    if not best.binding:
        yield more("No other choice pays more.")
        return
    why = "is never above" if best.ceiling.relation.gap else "can be written as"
    lead = "Nothing feasible pays more, as no constraint has negative slack and" if voice.is_new(Optimum) else "Here"
    yield more(f"{lead} the payoff {why}")
    yield Algebra((AlgebraLine(Math(n.sum_of(terms))),))


def _comparison(step: Contract, voice: Voice) -> Told:
    lines = []
    for each in step.best.comparisons:
        first, second = (say.play(step.best.rows[row - 1].play, voice) for row in (each.first, each.second))
        case, inside = simplify(each.given, voice.game.domain), voice.within(each.given)
        result = ("  ⇔  ", shown(each.when, inside)) if each.when != Region.EVERYWHERE else ""
        note = (first, " against ", second, provided(", if ", case, voice))
        lines.append(AlgebraLine((say.stated(each.relation, inside), result), "", note))
    if lines:
        yield paragraph(f"It remains to compare what these pay {step.best.mover.player}:")
        yield Algebra(tuple(lines))

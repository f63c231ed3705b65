"""The words for screening: the constraints on a menu, those that bind, and the check of the rest."""

from collections.abc import Sequence

from symgame.algebra import Region, simplify, union
from symgame.algebra.writing import notation as n
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, Strong, joined, listed
from symgame.working.continuous.claims import Substitution
from symgame.working.continuous.menus import BestMenu, Constraint, Exclusion, Menu
from symgame.writeup.continuous.words import algebra_lines as write
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell


def constraint_name(constraint: Constraint, among: Sequence[Constraint] = ()) -> Inline:
    """It names the other option if the name would else be that of another constraint among these."""
    namesakes = [x for x in among if (x.kind, x.is_participation) == (constraint.kind, constraint.is_participation)]
    return (
        "participation constraint" if constraint.is_participation else "incentive constraint",
        (" for ", say.drawn(constraint.kind)) if constraint.kind else "",
        (" against ", action(constraint.rival)) if namesakes[1:] and not constraint.kind else "",
    )


def constraint_lines(constraints: Sequence[Constraint], voice: Voice) -> Algebra:
    lines = (Math(n.relation(say.as_typed(x.own, voice), "≥", say.as_typed(x.other, voice))) for x in constraints)
    return Algebra(tuple(AlgebraLine(line, "", constraint_name(x, constraints)) for line, x in zip(lines, constraints)))


def _chooser(menu: Menu, voice: Voice) -> str:
    return voice.game.players[next(iter(menu.taken)).player]


@tell.register
def _menu(step: Menu, voice: Voice) -> Told:
    designer, chooser = voice.game.players[step.designer], _chooser(step, voice)
    yield paragraph(f"Each type of {chooser} takes the option that pays it most.")
    if not step.is_zero_no_deal:
        yield more(f"Suppose first that {designer} serves every type.")
    yield more(f"We may suppose that {chooser} takes ", say.play(step.taken, voice), ".")
    has_exit = step.is_zero_no_deal and any(each.is_participation for each in step.constraints)
    empty = ", and a deal whose terms are all zero is the same as no deal" if has_exit else ""
    yield more(f"Nothing is lost by this: the deals may be swapped or made equal{empty}.")
    yield more("So ", Strong(designer), " maximises the expected payoff")
    expected = n.sum_of([n.Product((say.expression(p, voice), say.as_typed(x, voice))) for p, x in step.terms])
    yield Algebra((AlgebraLine(Math(expected)),))
    yield more("subject to each type preferring its own deal to every other option:")
    yield constraint_lines(step.constraints, voice)
    move = {1: "raising", -1: "lowering", 0: "changing"}[step.trend]
    binding = listed(("the ", constraint_name(each)) for each in step.constraints if not each.slack)
    yield paragraph(
        "For now, keep only ", binding, f". {designer} gains by {move} ", listed(map(say.letter, step.bound))
    )
    yield more("until these bind, which gives")
    yield Algebra(tuple(AlgebraLine(say.equals(variable, x, voice)) for variable, x in step.bound.items()))
    yield more("The expected payoff is then")
    put = (Substitution(x, step.bound) for _, x in step.terms)
    parts = [write.put_in(each, voice, say.as_typed(each.formula, voice)) for each in put]
    terms: list[n.Expression] = [n.Product((say.expression(p, voice), part)) for (p, _), part in zip(step.terms, parts)]
    yield Algebra((AlgebraLine(Math(n.sum_of(terms))),))


@tell.register
def _best_menu(step: BestMenu, voice: Voice) -> Told:
    interior, *others = step.families
    if step.feasible != Region.EVERYWHERE:
        yield more("This is feasible if ", say.shown(step.feasible, voice), ".")
    for family, corner in zip(others, step.corners):
        rest = {c: x for c, (x,) in family.play.items() if not c.labels and c.variable not in corner}
        yield more(
            "If ", say.shown(family.when, voice), ", the payoff falls with ", listed(map(say.letter, corner)), ","
        )
        yield more("so the corner ", say.values(corner, voice), " is best, with ", say.play(rest, voice), ".")
    loose = [each for each in step.menu.constraints if each.slack]
    yield paragraph("It remains to check the constraints that we left aside. With the binding ones put in, they say")
    lines = (Math(n.relation(say.expression(each.slack, voice), "≥", n.Number(0))) for each in loose)
    yield Algebra(tuple(AlgebraLine(line, "", constraint_name(each)) for line, each in zip(lines, loose)))
    if not step.exclusions:
        yield more("These hold at the values that we found, so this menu is optimal.")
        return
    designer = voice.game.players[step.menu.designer]
    yield more(f"These hold at the values that we found, where {designer} has the expected payoff")
    yield Algebra((AlgebraLine(say.shown(interior.payoffs[step.menu.designer], voice)),))
    yield paragraph(f"{designer} could instead leave a type out. A type who is served alone is held to its outside")
    yield more("option, and the first-order condition gives the rest of its deal. The expected payoff is then at most")
    yield Algebra(tuple(AlgebraLine(say.shown(x.payoff, voice), "", _served(x, voice)) for x in step.exclusions))
    better = [(each, family) for each in step.exclusions for family in each.best]
    if not better:
        yield more("None of these is higher, so the menu above is optimal.")
        return
    whens = simplify(union(family.when for family in step.families) & voice.game.domain, voice.game.domain)
    yield more("Comparing these, it is best to serve every type if ", say.shown(whens, voice), ",")
    cases = (("to serve ", only(each), " if ", say.shown(family.when, voice)) for each, family in better)
    yield more("and ", joined(cases, ", and "), ". A type that is then left out does not want the other's deal.")


def only(exclusion: Exclusion) -> Inline:
    return ("only ", say.drawn(exclusion.served)) if exclusion.served else "no one"


def _served(exclusion: Exclusion, voice: Voice) -> Inline:
    return ("serving ", only(exclusion), (", with ", say.values(exclusion.deal, voice)) if exclusion.deal else "")

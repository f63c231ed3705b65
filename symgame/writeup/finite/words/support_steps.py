"""The words for the supports that can occur, and for the systems of equations that they give."""

from symgame.algebra import Formula, Region, Signs
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import with_radicals
from symgame.render.document import Algebra, AlgebraLine, Code, Math, Strong, listed
from symgame.working.claims import Relation
from symgame.working.finite.records.supports import (
    EqualMixes,
    LinearSystem,
    Mirrors,
    MustTie,
    Needs,
    NoLoneMixer,
    Positive,
    Singular,
    Solution,
)
from symgame.working.finite.search.search_state import unknowns_in
from symgame.writeup.narration.algebra_writer import LONGEST_EXPANSION
from symgame.writeup.narration.names import action, actions, who
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell


@tell.register
def _mirrors(step: Mirrors, voice: Voice) -> Told:
    case = ("the case above in which ", voice.uses(step.image))
    yield more("The game is symmetric, so exchanging the players' roles takes us back to ", case, ".")
    if not step.has_equilibria:
        yield more("No equilibrium there has these supports.")


@tell.register
def _no_lone_mixer(step: NoLoneMixer, voice: Voice) -> Told:
    if step.but_for_ties:
        yield more("A player can mix alone only if both actions are best replies to the others' play.")
        yield more("We take those cases, and then the ones in which two or three players mix.")
    elif len(voice.game.players) == 2:
        yield more("Each pure strategy has a single best reply, so if one player mixes, then both do.")
    else:
        yield more("No player is indifferent when the others play pure strategies, so if one mixes, at least two do.")


@tell.register
def _must_tie(step: MustTie, voice: Voice) -> Told:
    only = ("only if ", voice.region(step.when, step.given)) if step.when.cells else "nowhere"
    if step.when.cells[1:]:  # the cases that follow list them
        yield more(
            "To mix, ", voice.named(step.mover), " needs two best replies: two that tie, while no other does better."
        )
    elif step.when != Region.EVERYWHERE:
        yield more("To mix, ", voice.named(step.mover), " needs two best replies, and has them ", only, ".")
    for pair, point, third, chain in step.ties if step.when.cells else ():
        comparison, when = voice.relation(chain.lines[0]), voice.conclusion(chain)
        condition = comparison if comparison == when else (comparison, ", that is, if ", when)
        tie = ("At ", voice.relation(point), ", ", actions(pair), " tie, and they beat ", action(third))
        yield more(tie, " if ", condition, ".")


@tell.register
def _equal_mixes(step: EqualMixes, voice: Voice) -> Told:
    first, second = map(action, step.actions)
    yield more(listed(map(who, step.movers)), " must each be indifferent between ", first, " and ", second, ":")
    yield Algebra(tuple(AlgebraLine(voice.relation(equation)) for equation in step.equations))
    rest = step.factor.relation
    if not rest.left.is_constant:
        factors = map(voice.expression, (step.letters[0] - step.letters[1], rest.left))
        yield more("Subtracting gives ", Math(n.relation(n.Product(tuple(factors)), "=", n.Number(0))), ".")
        if rest.signs.allows(0):
            yield more("If the second factor were zero, neither equation would hold.")
        else:
            assumed = "" if set(rest.left.variables) == unknowns_in([rest.left]) else ", given our assumptions"
            yield more(f"The second factor is not zero for probabilities strictly between 0 and 1{assumed}.")
    same = n.Chain(tuple(map(voice.expression, step.letters)), ("=",) * (len(step.letters) - 1))
    yield more("So ", voice.relation(step.fact.relation), ", and by symmetry ", Math(same), ".")


@tell.register
def _solution(step: Solution, voice: Voice) -> Told:
    def value(formula: Formula) -> n.Expression:
        return with_radicals(voice.short.formula(formula), step.radicals, voice.game.domain)

    if step.values:
        values = listed(Math(n.relation(n.Letter(letter.name), "=", value(formula))) for letter, formula in step.values)
        these = "These are probabilities" if len(step.values) > 1 else "That is a probability"
        yield paragraph("So ", Strong(values), ".")
        if step.when != Region.EVERYWHERE:
            yield more(f"{these} when ", voice.region(step.when), ".")


@tell.register
def _linear_system(step: LinearSystem, voice: Voice) -> Told:
    movers = map(voice.named, dict.fromkeys(mover for mover, _ in step.equations))
    yield (more if voice.depth else paragraph)("To mix, ", listed(movers), " must be indifferent:")
    yield Algebra(tuple(AlgebraLine(voice.relation(equation)) for _, equation in step.equations))
    if not step.values:
        return
    if step.determinant.is_constant:
        yield more("Solving gives:")
    else:
        yield more("Where ", voice.relation(Relation(step.determinant, Signs.NE, Formula(0))), ", solving gives:")
    solved = (Relation(Formula(letter), Signs.EQ, value) for letter, value in step.values)
    yield Algebra(tuple(AlgebraLine(voice.relation(line)) for line in solved))


@tell.register
def _needs(step: Needs, voice: Voice) -> Told:
    played, other, relation = action(step.action), action(step.other), step.relation
    if voice.ink((relation.left, relation.right)) > LONGEST_EXPANSION:
        relation = Relation(relation.gap, relation.signs, Formula(0))
    if relation.signs is Signs.EQ:
        yield more(voice.who(step.mover), " is indifferent between ", played, " and ", other)
    else:
        yield more(voice.who(step.mover), " keeps to ", played, " rather than ", other)
    yield more("when ", voice.relation(relation), ".")


@tell.register
def _positive(step: Positive, voice: Voice) -> Told:
    if not step.when.cells:
        yield more("That does not give each action of the supports a positive probability.")
    elif step.when != Region.EVERYWHERE:
        yield more("Each action of the supports then has a positive probability when ", voice.region(step.when), ".")


@tell.register
def _singular(step: Singular, voice: Voice) -> Told:
    yield paragraph(
        Strong(("If ", voice.region(step.when))), ", a determinant is zero, and that solution does not apply."
    )
    if step.is_solved:
        yield more("The equations are solved again there.")
    else:
        yield more(
            "There the equilibria, if any, are the solutions of the equations above in which each action of the "
            "supports has a positive probability, and no other action does better. To list them, give more "
            "parameters values with ",
            Code("--set"),
            ".",
        )

"""Best-reply curves: of two players who pick at once, or of one who follows another's pick."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, combinations, islice
from math import isfinite, nan

from symgame.algebra import Formula, Kind, Region, Undecided, Variable, approximate, is_empty, union, without
from symgame.calculus.functions import letters_in, substitute
from symgame.calculus.signs import known, with_values
from symgame.diagnostics import LimitError
from symgame.model.continuous.rules import Choice, ContinuousGame, Pick, nodes_from
from symgame.model.family import Family
from symgame.render.document import Figure, Inline, joined, listed
from symgame.render.pictures.drawing import width_of
from symgame.render.pictures.plots.axes import Frame
from symgame.render.pictures.plots.relations import Axis, Layer, Plane, Relation, RelationPlot
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.induction import Subgame, existence
from symgame.solve.continuous.replies import replies
from symgame.solve.work import Work
from symgame.writeup.continuous.plots.example import at_values
from symgame.writeup.plots.floats import evaluate
from symgame.writeup.plots.loci import Locus, Values, X, locus
from symgame.writeup.plots.planes import Scale, traced_in
from symgame.writeup.plots.windows import name_of
from symgame.writeup.textbook.formulas import math

MOST_FIGURES = 4
WIDEST_STAR = 50  # points


@dataclass(frozen=True)
class Pairing:
    """Two choices to draw against each other, each with the families that give it as a reply to the other."""

    across: Choice
    up: Choice
    replies: Mapping[Choice, Sequence[Family[Choice]]]
    others: tuple[Choice, ...]  # that the replies depend on too
    subgame: Subgame
    unanswered: Region = Region.EVERYWHERE  # outside it, some reply is best or the mover is not asked for one


def reply_figures(answer: Courses, values: Values, work: Work, in_working: bool = False) -> Iterator[Figure | None]:
    """None stands for one that could not be drawn. The values are those of the parameters.

    In the working the earlier picks are not yet known, so they keep their letters.
    """
    if answer.whole is None or (answer.whole.inner and not answer.question.concept.row.in_subgames):
        return
    for pairing in islice(_pairings([answer.whole], answer.game, work), MOST_FIGURES):
        try:
            yield from [None] if pairing is None else _figure(pairing, answer, values, in_working)
        except (Undecided, ZeroDivisionError):
            yield None


def _pairings(cases: Sequence[Subgame], game: ContinuousGame, work: Work) -> Iterator[Pairing | None]:
    """The cases are one subgame, which a comparison of earlier picks has divided."""
    subgame = cases[0]
    stage, earlier = subgame.stage, subgame.history.picks
    movers = [agent for agent in stage.agents if len(agent.choices) == 1 and not agent.choices[0].labels]
    rivals = next((pair for pair in combinations(movers, 2) if pair[0].player != pair[1].player), None)
    if rivals and len(cases) == 1 and not any(choice.labels for choice in stage.moves):
        across, up = (agent.choices[0] for agent in rivals)
        others = tuple(choice for choice in (*earlier, *stage.moves) if choice not in (across, up))
        try:
            found = [r for r in replies(game, [across.player, up.player], work) if r.history == subgame.history]
            best = {
                choice: [replace(f, when=f.when & r.given) for r in found if r.choices == (choice,) for f in r.families]
                for choice in (across, up)
            }
            yield Pairing(across, up, best, others, subgame)
        except (Undecided, LimitError):
            yield None
    elif earlier:
        families = [replace(f, when=f.when & case.history.given) for case in cases for f in case.families]
        for choice in list(stage.moves)[:2]:
            for lead in _leads(choice, cases)[-1:]:
                rule = [family for family in families if choice in family.play]
                others = tuple(pick for pick in earlier if pick != lead)
                reached = union(case.history.given for case in cases)
                yield Pairing(lead, choice, {choice: rule}, others, subgame, without(reached, existence(families)))
    groups: dict[frozenset[Choice], list[Subgame]] = {}
    for inner in (inner for case in cases for inner in case.inner):
        groups.setdefault(frozenset(inner.stage.moves), []).append(inner)
    for group in groups.values():
        yield from _pairings(group, game, work)


def _leads(choice: Choice, cases: Sequence[Subgame]) -> list[Choice]:
    """The other players' earlier picks that the choice depends on. The last is the one that bears on it most."""
    families = [family for case in cases for family in case.families if choice in family.play]
    regions = [family.when for family in families] + [case.history.given for case in cases[1:]]
    in_actions = letters_in(family.play[choice][0] for family in families)
    in_regions = letters_in(polynomial for region in regions for polynomial in region.polynomials)
    picks = (p for p in cases[0].history.picks if p.player != choice.player and p.variable in in_actions | in_regions)
    return sorted(picks, key=lambda pick: pick.variable in in_actions)


def _figure(pairing: Pairing, answer: Courses, values: Values, in_working: bool) -> Iterator[Figure]:
    game, across, up = answer.game, pairing.across, pairing.up
    existing = [family for family in answer.families if not is_empty(known(with_values(family.when, values)))]
    present = [family for family in existing if across in family.play and up in family.play]
    held: dict[Variable, Formula] = {}
    if pairing.others:
        # The other picks stand where one equilibrium has them.
        fixing = (family for family in existing if not family.free)
        if (first := next((f for f in fixing if all(c in f.play for c in pairing.others)), None)) is None:
            return
        held = {choice.variable: first.play[choice][0] for choice in pairing.others}
        present = [f for f in present if all(f.play.get(c) == first.play[c] for c in pairing.others)]
    if in_working and held and len(pairing.replies) > 1 and set(pairing.others) <= set(pairing.subgame.history.picks):
        present, values = _subgame_at(pairing.subgame, held, values)
        held = {}
    kept = frozenset([*game.parameters, *values])
    exact = {
        own: [
            locus(with_values(f.when, held), Formula(other.variable), substitute(f.play[own][0], held), kept)
            for f in pairing.replies.get(own, ())
        ]
        for own, other in ((across, up), (up, across))
    }
    plane = _plane(pairing, game, exact, present, values, held)
    if any(layer.relation.paths for layer in plane.layers):
        shown = {**values, **{variable: substitute(value, values) for variable, value in held.items()}}
        if len(values) > len(game.parameters):  # a parameter may bear only on the earlier picks
            families = (f for rule in pairing.replies.values() for f in rule)
            used = letters_in(x for f in families for x in (*chain(*f.play.values()), *_bounds_on_picks(f.when)))
            shown = {letter: value for letter, value in shown.items() if letter in used}
        yield Figure(RelationPlot((plane,)), _caption(pairing, game, plane, shown))


def _bounds_on_picks(region: Region) -> Iterator[Formula]:
    return (each for each in region.polynomials if any(letter.kind is Kind.FREE for letter in letters_in([each])))


def _subgame_at(subgame: Subgame, held: Values, values: Values) -> tuple[list[Family[Choice]], Values]:
    """Its equilibria, at whole values of the earlier picks near those held, if it has the same ones there."""

    def at(picks: Values) -> list[Family[Choice]]:
        cases = ((f, with_values(f.when & subgame.history.given, {**values, **picks})) for f in subgame.families)
        return [family for family, case in cases if not is_empty(known(case))]

    exact = {pick: substitute(value, values) for pick, value in held.items()}
    whole = {pick: Formula(int(approximate(value))) or value for pick, value in exact.items()}
    return at(exact), {**values, **(whole if at(whole) == at(exact) else exact)}


def _plane(
    pairing: Pairing,
    game: ContinuousGame,
    exact: Mapping[Choice, list[Locus]],
    equilibria: list[Family[Choice]],
    values: Values,
    held: Values,
) -> Plane:
    across, up = pairing.across, pairing.up
    point = {letter: approximate(value) for letter, value in values.items()}
    spots = [(f.play[across][0], f.play[up][0]) for f in equilibria if not f.free]
    marked = Relation(points=[(evaluate(x, point), evaluate(y, point)) for x, y in spots])
    kept = frozenset([*game.parameters, *values])
    continua = [locus(f.when, f.play[across][0], f.play[up][0], kept) for f in equilibria if f.free]
    corners: list[tuple[float, float]] = [*marked.points]
    formulas: list[tuple[Formula | None, Formula | None]] = [*spots]
    for loci, step in ((continua, 1), (exact[up], 1), (exact[across], -1)):
        for each in loci:
            if own := each.at(values).corners():
                corners += [corner[::step] for corner in own]  # type: ignore[misc]
                formulas += [corner[::step] for corner in each.exact_corners()]  # type: ignore[misc]
    if not any(y for _, y in corners):  # so that a rule with no corner is in the frame
        reach = max([1, *(x for x, _ in corners)])
        heights = (each.at(values).height for each in exact[up])
        corners += [(reach, 2 * y) for f in heights if f is not None and isfinite(y := evaluate(f, {X: reach}))]
    axes = [
        _axis(
            choice, game, [c[i] for c in corners], [f for pair in formulas if (f := pair[i]) is not None], values, held
        )
        for i, choice in enumerate((across, up))
    ]
    xs, ys = (axis.span for axis in axes)
    marked.add(traced_in((each.at(values) for each in continua), xs, ys))
    relations = {
        across: traced_in((each.at(values) for each in exact[across]), ys, xs).transposed(),
        up: traced_in((each.at(values) for each in exact[up]), xs, ys),
    }
    layers = (Layer(relations[choice], choice.player, game.players[choice.player]) for choice in pairing.replies)
    notes: list[Inline] = []
    given = next((game.domain & f.when for f in equilibria if not f.free), game.domain)
    for i, choice in enumerate((across, up)):
        # The formula for the one equilibrium goes into a note if it is too wide for a tick.
        if len(spots) == 1 and not choice.labels and width_of(text := math(spots[0][i], given)) > WIDEST_STAR:
            star = (name_of(choice.variable), "*")
            axes[i] = replace(axes[i], ticks=[(marked.points[0][i], star), *axes[i].ticks])
            notes.append((star, " = ", text))
    return Plane(axes[0], axes[1], tuple(layers), marked, tuple(notes))


def _axis(
    choice: Choice, game: ContinuousGame, corners: list[float], formulas: list[Formula], values: Values, held: Values
) -> Axis:
    if choice.labels:
        return Axis("", (-0.5, len(choice.labels) - 0.5), list(enumerate(choice.labels)))
    interval = next(n.interval for n in nodes_from(game.root) if isinstance(n, Pick) and n.choice == choice)
    point = {letter: approximate(value) for letter, value in values.items()}
    ends = [None if end is None else substitute(end, held) for end in (interval.low, interval.high)]
    low, high = (nan if end is None else evaluate(end, point) for end in ends)
    scale = Scale(corners, [*(end for end in ends if end is not None), *formulas], (low, high))
    return scale.axis(name_of(choice.variable), values, partial(math, given=game.domain))


def _caption(pairing: Pairing, game: ContinuousGame, plane: Plane, values: Values) -> Inline:
    history = pairing.subgame.history
    after = [*(label for _, label in history.moves), *(kind.label for kind in pairing.up.types)]
    setting = (" (", joined(after), ")") if after else ""
    whose = listed(game.players[choice.player] for choice in pairing.replies)
    target = "" if len(pairing.replies) > 1 else (" to ", name_of(pairing.across.variable))
    sentences: list[Inline] = [("Best replies of ", whose, target, setting, at_values(values, "drawn for"))]
    if plane.marked.paths:
        is_one_dot = len(plane.marked.paths) == 1 == len(set(plane.marked.paths[0]))
        sentences.append("The black dot is the equilibrium." if is_one_dot else "The equilibria are marked in black.")
    if any(layer.relation.areas for layer in plane.layers):
        sentences.append("Every point of a shaded area is a best reply.")
    if any(layer.relation.lacks_an_end(Frame(200, 200, plane.across.span, plane.up.span)) for layer in plane.layers):
        edges = " and dashed edges" if any(layer.relation.open_edges for layer in plane.layers) else ""
        sentences.append(f"Hollow dots{edges} are not best replies.")
    may_lack = len(pairing.replies) > 1 or len(pairing.subgame.stage.moves) == 1
    may_lack = may_lack and not is_empty(known(with_values(pairing.unanswered, values)))
    for choice, layer in zip(pairing.replies, plane.layers):
        relation, axis = (
            (layer.relation, plane.across) if choice == pairing.up else (layer.relation.transposed(), plane.up)
        )
        if may_lack and relation.has_gap(*axis.span):
            sentences.append("Where nothing is drawn, no reply is best.")
            break
    return joined(sentences, " ")

"""The words for what an argument arrives at, why nothing is missing, and what it leaves out."""

import itertools
from collections.abc import Sequence

from symgame.algebra import Formula, Kind, Region, Signs
from symgame.derivation.choices import Complete, Criterion, Found, Listed, Reason, Trends, Verified
from symgame.derivation.steps import Gap, Omitted, Play
from symgame.render.document import Emphasis, Grid, Heading, Inline, Paragraph, Span, Strong, joined, listed
from symgame.render.narration.voice import More, Told, Voice, action, actions, counted, tell, who

LONGEST_PAYOFF = 40  # a longer one is left to the table of equilibria
MOST_PLAYS = 6  # past this, play in the subgames that were tabulated is not repeated

DIRECTIONS = {Signs.GT: "rises", Signs.GE: "rises", Signs.LT: "falls", Signs.LE: "falls", Signs.EQ: "stays"}
REASONS = {
    Reason.DOMINANCE: "No equilibrium uses a strictly dominated choice, so removing those lost none.",
    Reason.SADDLE: "A strict saddle point is the only equilibrium of its table.",
    Reason.CELLS: "Every cell was tested for a pure equilibrium.",
    Reason.INDUCTION: "Play is subgame-perfect just when each mover chooses a best action, given what follows. Every best action was followed up, and at a tie every mix.",
    Reason.SUBGAMES: "Play is subgame-perfect just when it is an equilibrium of each subgame, with the smaller ones replaced by their payoffs. Every equilibrium of every subgame was followed up.",
    Reason.SUPPORTS: "In an equilibrium, all the actions that a player uses pay the same and no other does better. Each player uses some set of actions, and the cases cover every such set that could work, ties included.",
    Reason.BELIEFS: "The cases cover every set of actions that each mover could use. On the path the beliefs are forced by Bayes' rule, and off it every belief was allowed.",
    Reason.CONSISTENCY: "The solver shows that all these beliefs are consistent, so the same equilibria are sequential.",
    Reason.SYMMETRY: "The common mix uses some set of actions, and the cases cover every such set.",
}
GAPS = {
    Gap.SEARCH: "The cases here are too many to print. The solver goes through all the sets of actions that the players could use, in exact arithmetic, and that is why its list is complete.",
    Gap.SELECTION: "The solver's search for this list is not printed.",
    Gap.SUBGAMES: "Solving the subgames takes too many cases to print.",
    Gap.DEVIATIONS: "There are too many changes of strategy to print. The solver finds each player's best one, from the last move back to the first.",
    Gap.EQUATIONS: "The lines that solve the remaining equations are too long to print.",
    Gap.BELIEFS: "These comparisons leave beliefs out. The solver also tries every belief, and none makes all the play optimal.",
    Gap.CONSISTENCY: "The cases above give the perfect Bayesian equilibria. Only those whose beliefs are limits of Bayes' rule under small trembles are sequential; the solver decides that exactly, and its working is not printed.",
}


def _by_player(plays: Sequence[Play], voice: Voice) -> Inline:
    """Such as: Earp plays Draw; Stranger plays Draw (gunslinger) and Wait (cowpoke)."""
    clauses = []
    if (
        len(plays) > 2
        and len({play[1:] for play in plays}) == 1
        and len({play.mover.player for play in plays}) == len(voice.game.players)
    ):
        return ("everyone plays ", voice.mix(plays[0]))
    for player, own in itertools.groupby(plays, key=lambda play: play.mover.player):
        moves = listed((voice.mix(play), f" ({play.mover.knowing})" * bool(play.mover.knowing)) for play in own)
        clauses.append((f"{player} plays ", moves))
    return joined(clauses, "; ")


@tell.register
def _found(step: Found, voice: Voice) -> Told:
    plays = [play for play in step.plays if len(play.labels) > 1]
    if len(plays) > MOST_PLAYS:
        plays = [play for play in plays if play.mover not in voice.said] or plays
    rest = "; the rest is as above" * (len(plays) < sum(len(play.labels) > 1 for play in step.plays))
    letters = sorted(
        {v for play in (*step.plays, *step.beliefs) for f in play.odds for v in f.variables if v.kind is Kind.FREE}
    )
    loose = [voice.formula(Formula(v)) for v in letters if v not in step.when.variables]
    equations = (c.polynomial for cell in step.when.cells for c in cell if c.signs is Signs.EQ)
    is_pinned = any(equation.variables[-1].kind is Kind.FREE for equation in equations)
    bounds = [
        *[voice.region(step.when, step.given)] * (step.when != Region.EVERYWHERE),
        *[("any ", listed(loose))] * bool(loose),
    ]
    opening = (
        Strong("Equilibria" if letters and not is_pinned else "Equilibrium"),
        (" for ", listed(bounds)) if bounds else "",
        ": ",
    )
    yield Paragraph((opening, _by_player(plays, voice), f"{rest}."))
    if not is_pinned and all(voice.ink([payoff]) <= LONGEST_PAYOFF for payoff in step.payoffs):
        yield More((voice.payoffs(step.payoffs), "."))


@tell.register
def _listed(step: Listed, voice: Voice) -> Told:
    mixing = [play for play in step.plays if len(play.support) > 1]
    pure = [play for play in step.plays if len(play.support) == 1]
    if step.kind:
        yield Paragraph(
            (
                Strong(f"{step.kind.capitalize()}: "),
                _by_player(step.plays, voice),
                voice.condition(", for ", step.when),
                ".",
            )
        )
        return
    voice.spoken_of.clear()
    few = len(mixing) <= MOST_PLAYS
    title = joined(map(voice.uses, mixing), "; ") if few else f"Mixing at {len(mixing)} information sets"
    yield Heading(title if mixing else "A pure equilibrium", voice.level + 1)
    if pure and len(pure) <= 2 * MOST_PLAYS:
        yield More(("Here ", _by_player(pure, voice), "."))
    voice.spoken_of.clear()
    if step.when != Region.EVERYWHERE and all(variable.kind is not Kind.FREE for variable in step.when.variables):
        yield More(("This is an equilibrium for ", voice.region(step.when), "."))


@tell.register
def _verified(step: Verified, voice: Voice) -> Told:
    for play in step.beliefs:
        held = listed(
            (Emphasis(label), " the probability ", voice.formula(odds)) for label, odds in zip(play.labels, play.odds)
        )
        yield More((f"{who(play.mover)} gives ", held, "."))
    rows = []
    for play, options, _ in step.choices:
        for i, (option, odds) in enumerate(zip(options.options, play.odds)):
            star = "†" * options.weighted
            rows.append(
                (
                    "" if i else who(play.mover) + star,
                    option.action,
                    voice.formula(odds),
                    voice.formula(option.payoff.value),
                )
            )
    if rows:
        yield Paragraph("Wherever play gets to, the actions that are used do equally well, and no other does better:")
        yield Grid(("mover", "action", "probability", voice.payoff), tuple(rows))
    if any(options.weighted for _, options, _ in step.choices):
        yield Paragraph("† Weighted by the chance of getting to move.")
    if step.skipped:
        yield More(f"The table leaves out {counted(step.skipped, 'more information set')}.")


@tell.register
def _complete(step: Complete, voice: Voice) -> Told:
    yield Paragraph(" ".join(words for reason, words in REASONS.items() if reason in step.reasons))
    if step.compared:
        yield More("The solver, by a search of its own, arrives at exactly the same equilibria.")


@tell.register
def _omitted(step: Omitted, voice: Voice) -> Told:
    if step.gap is Gap.FAMILIES:
        yield Paragraph(
            f"The same working for {counted(step.count, 'more family', 'more families')} of equilibria is left out."
        )
    elif step.gap is Gap.EQUATIONS:
        yield More(GAPS[step.gap])
    else:
        words = GAPS[step.gap] if voice.is_new(step.gap) else "Here too the cases are too many to print."
        yield Paragraph((Strong("In summary only."), " ", words))


@tell.register
def _criterion(step: Criterion, voice: Voice) -> Told:
    yield More(
        (
            "No type sends ",
            action(step.message),
            f". Each type's {voice.payoff} in equilibrium, and if it sent that instead:",
        )
    )
    rows = tuple((kind, voice.formula(earned), *map(voice.formula, payoffs)) for kind, earned, payoffs in step.types)
    groups = (Span("", 2), Span(("after ", action(step.message), " and the reply"), len(step.replies)))
    yield Grid(("type", "in equilibrium", *step.replies), rows, groups)
    for when, hopeful, replies, tempted in step.objections:
        reply = ("then replies ", actions(replies, "or")) if replies else "replies to such a belief"
        opening = ("For ", voice.region(when), ", only ") if when != Region.EVERYWHERE else "Only "
        yield More(
            (
                opening,
                listed(map(Emphasis, hopeful)),
                f" could gain by it, so {step.receiver} should rule out the rest.",
            )
        )
        yield More(
            (
                f"But if {step.receiver} ",
                reply,
                ", ",
                Emphasis(tempted),
                " does gain: ",
                Strong("the criterion fails"),
                ".",
            )
        )
    if not step.objections and len(step.hopeless) == len(step.types):
        yield More(("No type could gain by it, so ", Strong("the criterion is met"), " at this message."))
    elif not step.objections and step.deterrent:
        left = next(kind for kind, _, _ in step.types if kind not in step.hopeless)
        yield More(
            (
                "Only ",
                Emphasis(left),
                f" could gain by it. If {step.receiver} rules out the rest, ",
                action(step.deterrent),
            )
        )
        yield More(
            ("is a best reply, and after that no type gains: ", Strong("the criterion is met"), " at this message.")
        )
    elif not any(objection.when == Region.EVERYWHERE for objection in step.objections):
        opening = "Elsewhere, ruling" if step.objections else "Ruling"
        yield More(
            f"{opening} out the types that cannot gain still leaves, for each type, a sensible reply that deters it:"
        )
        yield More((Strong("the criterion is met"), " at this message."))


@tell.register
def _trends(step: Trends, voice: Voice) -> Told:
    voice.spoken_of.clear()
    mixing = joined((voice.uses(play) for play in step.equilibrium.plays if len(play.support) > 1), "; ")
    yield Paragraph(
        (
            "Within the equilibrium in which ",
            mixing,
            voice.condition(" (for ", step.equilibrium.when),
            ")" * (step.equilibrium.when != Region.EVERYWHERE),
            ":",
        )
    )
    rows = []
    for mover, played, formula, parameter, slope in step.trends:
        what = (f"{who(mover)}: chance of ", action(played)) if played else f"{mover.player}: {voice.payoff}"
        way = DIRECTIONS.get(slope.relation.signs, "moves both ways")
        rows.append(
            (what, voice.formula(formula), voice.formula(Formula(parameter)), voice.formula(slope.relation.left), way)
        )
    yield Grid(("", "formula", "in", "derivative", "so it"), tuple(rows))

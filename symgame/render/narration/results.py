"""The words for what an argument arrives at, why nothing is missing, and what it leaves out."""

import itertools
from collections.abc import Sequence

from symgame.algebra import Formula, Kind, Region, Signs
from symgame.derivation.choices import Complete, Criterion, Found, Listed, Reason, Trends, Verified
from symgame.derivation.steps import Gap, Omitted, Play
from symgame.render.document import Emphasis, Grid, Heading, Inline, Span, Strong, joined, listed
from symgame.render.narration.voice import Told, Voice, action, actions, counted, more, paragraph, tell, who

LONGEST_PAYOFF = 40  # a longer one is left to the table of equilibria
MOST_PLAYS = 6  # past this, play in the subgames that were tabulated is not repeated

DIRECTIONS = {Signs.GT: "rises", Signs.GE: "rises", Signs.LT: "falls", Signs.LE: "falls", Signs.EQ: "stays"}
REASONS = {
    Reason.DOMINANCE: "No equilibrium uses a strictly dominated choice, so removing those lost none.",
    Reason.SADDLE: "A strict saddle point is the only equilibrium of its table.",
    Reason.CELLS: "Every cell was tested for a pure equilibrium.",
    Reason.INDUCTION: "Play is subgame-perfect just when each mover chooses a best action, given what follows. "
    "Every best action was followed up, and at a tie every mix.",
    Reason.SUBGAMES: "Play is subgame-perfect just when it is an equilibrium of each subgame, with the smaller ones "
    "replaced by their payoffs. Every equilibrium of every subgame was followed up.",
    Reason.SUPPORTS: "In an equilibrium, the actions that a mover uses do equally well, and no other does better. "
    "The cases cover every set of actions that could be used, ties included.",
    Reason.BELIEFS: "The cases cover every set of actions that each mover could use. "
    "On the path the beliefs are forced by Bayes' rule, and off it every belief was allowed.",
    Reason.CONSISTENCY: "The solver shows that all these beliefs are consistent, so the equilibria are sequential.",
    Reason.SYMMETRY: "The common mix uses some set of actions, and the cases cover every such set.",
    Reason.ALL_REACHED: "Whatever is played, each information set is reached from the start of its subgame. "
    "So Bayes' rule fixes every belief, and asking for beliefs removes no equilibrium.",
    Reason.KUHN: "By Kuhn's theorem, a mix of strategies plays just like some probabilities at the information sets. "
    "So the tree has the equilibria of its table, with any play where a player's own moves never lead.",
}
GAPS = {
    Gap.SEARCH: "The cases are too many to print. The solver goes through all the sets of actions that the players "
    "could use, in exact arithmetic, and that is why its list is complete.",
    Gap.SELECTION: "The solver's search for this list is not printed.",
    Gap.SUBGAMES: "Solving the subgames takes too many cases to print.",
    Gap.DEVIATIONS: "There are too many changes of strategy to print. "
    "The solver finds each player's best one, from the last move back to the first.",
    Gap.EQUATIONS: "The lines that solve the remaining equations are too long to print.",
    Gap.BELIEFS: "These comparisons leave beliefs out. The solver tries every belief, and none makes all play optimal.",
    Gap.CONSISTENCY: "The working below finds the perfect Bayesian equilibria. Some are not sequential, since no small "
    "trembles lead to their beliefs. The solver decides that exactly, and its working for it is not printed.",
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


def _on_parameters(region: Region) -> Region:
    """What the region says of the parameters alone."""
    cells = (tuple(c for c in cell if c.polynomial.variables[-1].kind is not Kind.FREE) for cell in region.cells)
    return Region.of(cells) if len(region.cells) == 1 else Region.EVERYWHERE


@tell.register
def _found(step: Found, voice: Voice) -> Told:
    plays = [play for play in step.plays if len(play.labels) > 1]
    if len(plays) > MOST_PLAYS:
        plays = [play for play in plays if play.mover not in voice.tabulated]
    rest = "; the rest is as above" * (len(plays) < sum(len(play.labels) > 1 for play in step.plays))
    letters = sorted(
        {v for play in (*step.plays, *step.beliefs) for f in play.odds for v in f.variables if v.kind is Kind.FREE}
    )
    loose = [voice.formula(Formula(v)) for v in letters if v not in step.when.variables]
    equations = (c.polynomial for cell in step.when.cells for c in cell if c.signs is Signs.EQ)
    is_pinned = any(equation.variables[-1].kind is Kind.FREE for equation in equations)
    bounds = [
        *[voice.region(step.when, voice.game.domain & voice.case & _on_parameters(step.when))]
        * (step.when != Region.EVERYWHERE),
        *[("any ", listed(loose))] * bool(loose),
    ]
    opening = (
        Strong("Equilibria" if letters and not is_pinned else "Equilibrium"),
        (" for ", listed(bounds)) if bounds else "",
        ": ",
    )
    yield paragraph(opening, (_by_player(plays, voice), rest) if plays else "play is as in the tables above", ".")
    if not is_pinned and all(voice.ink([payoff]) <= LONGEST_PAYOFF for payoff in step.payoffs):
        yield more(voice.payoffs(step.payoffs), ".")


@tell.register
def _listed(step: Listed, voice: Voice) -> Told:
    mixing = [play for play in step.plays if len(play.support) > 1]
    pure = [play for play in step.plays if len(play.support) == 1]
    if step.kind:
        yield paragraph(
            Strong(f"{step.kind.capitalize()}: "),
            _by_player(step.plays, voice),
            voice.condition(", for ", step.when),
            ".",
        )
        return
    voice.spoken_of.clear()
    few = len(mixing) <= MOST_PLAYS
    title = joined(map(voice.uses, mixing), "; ") if few else f"Mixing at {len(mixing)} information sets"
    yield Heading(title if mixing else "A pure equilibrium", voice.level + 1)
    if pure and len(pure) <= 2 * MOST_PLAYS:
        yield more("Here ", _by_player(pure, voice), ".")
    voice.spoken_of.clear()
    if step.when != Region.EVERYWHERE and all(variable.kind is not Kind.FREE for variable in step.when.variables):
        yield more("This is an equilibrium for ", voice.region(step.when), ".")


@tell.register
def _verified(step: Verified, voice: Voice) -> Told:
    for play in step.beliefs:
        held = listed(
            (Emphasis(label), " the probability ", voice.formula(odds)) for label, odds in zip(play.labels, play.odds)
        )
        yield more(f"{who(play.mover)} gives ", held, ".")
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
        yield paragraph("Wherever play gets to, the actions that are used do equally well, and no other does better:")
        yield Grid(("mover", "action", "probability", voice.payoff), tuple(rows))
    if any(options.weighted for _, options, _ in step.choices):
        yield paragraph("† Weighted by the chance of getting to move.")
    if step.skipped:
        yield more(f"The table leaves out {counted(step.skipped, 'more information set')}.")


@tell.register
def _complete(step: Complete, voice: Voice) -> Told:
    yield paragraph(" ".join(words for reason, words in REASONS.items() if reason in step.reasons))
    if step.compared:
        yield more("A separate, exhaustive search by computer gives exactly the same equilibria.")


@tell.register
def _omitted(step: Omitted, voice: Voice) -> Told:
    if step.gap is Gap.FAMILIES:
        yield paragraph(
            f"The same working for {counted(step.count, 'more family', 'more families')} of equilibria is left out."
        )
    elif step.gap is Gap.EQUATIONS:
        yield more(GAPS[step.gap])
    else:
        words = GAPS[step.gap] if voice.is_new(step.gap) else "Here too the cases are too many to print."
        yield paragraph(Strong("In summary only."), " ", words)


@tell.register
def _criterion(step: Criterion, voice: Voice) -> Told:
    yield more(
        "No type sends ",
        action(step.message),
        f". Each type's {voice.payoff} in equilibrium, and if it sent that instead:",
    )
    rows = tuple((kind, voice.formula(earned), *map(voice.formula, payoffs)) for kind, earned, payoffs in step.types)
    groups = (Span("", 2), Span(("after ", action(step.message), " and the reply"), len(step.replies)))
    yield Grid(("type", "in equilibrium", *step.replies), rows, groups)
    for when, hopeful, replies, tempted in step.objections:
        reply = ("then replies ", actions(replies, "or")) if replies else "replies to such a belief"
        opening = ("For ", voice.region(when), ", only ") if when != Region.EVERYWHERE else "Only "
        yield more(
            opening, listed(map(Emphasis, hopeful)), f" could gain by it, so {step.receiver} should rule out the rest."
        )
        yield more(
            f"But if {step.receiver} ",
            reply,
            ", ",
            Emphasis(tempted),
            " does gain: ",
            Strong("the criterion fails"),
            ".",
        )
    if not step.objections and len(step.hopeless) == len(step.types):
        yield more("No type could gain by it, so ", Strong("the criterion is met"), " at this message.")
    elif not step.objections and step.deterrent:
        left = next(kind for kind, _, _ in step.types if kind not in step.hopeless)
        yield more(
            "Only ",
            Emphasis(left),
            f" could gain by it. If {step.receiver} rules out the rest, ",
            action(step.deterrent),
        )
        yield more(
            "is a best reply, and after that no type gains: ", Strong("the criterion is met"), " at this message."
        )
    elif not any(objection.when == Region.EVERYWHERE for objection in step.objections):
        opening = "Elsewhere, ruling" if step.objections else "Ruling"
        yield more(
            f"{opening} out the types that cannot gain still leaves, for each type, a sensible reply that deters it:"
        )
        yield more(Strong("the criterion is met"), " at this message.")


@tell.register
def _trends(step: Trends, voice: Voice) -> Told:
    mixing = [who(play.mover) for play in step.equilibrium.plays if len(play.support) > 1]
    which = ("Take the equilibrium in which ", listed(mixing), " mixes" if len(mixing) == 1 else " mix")
    yield paragraph(which, voice.condition(", for ", step.equilibrium.when), ".")
    for parameter in sorted({trend.parameter for trend in step.trends}):
        clauses = []
        for mover, played, _, slope in (trend for trend in step.trends if trend.parameter == parameter):
            what = (
                (f"the chance that {who(mover)} plays ", action(played))
                if played
                else f"the {voice.payoff} of {mover.player}"
            )
            way = DIRECTIONS.get(slope.relation.signs, "may rise or fall")
            clauses.append((what, f" {way} (derivative ", voice.formula(slope.relation.left), ")"))
        yield more("As ", voice.formula(Formula(parameter)), " rises, ", listed(clauses), ".")

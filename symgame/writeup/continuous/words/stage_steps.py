"""The words for the parts of the argument, and for what joins the stages."""

from dataclasses import replace

from symgame.algebra import Region
from symgame.model.continuous.offers import round_of
from symgame.model.continuous.rules import ContinuousGame
from symgame.model.game import Game
from symgame.render.document import Heading, Inline, joined, listed
from symgame.working.continuous.records import Forward, LeftOut, Part, Repeat, Spoilt, Task, TooLong
from symgame.writeup.continuous.histories import last_moves
from symgame.writeup.continuous.words import algebra_lines as write
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import shown
from symgame.writeup.continuous.words.tie_steps import tell_all
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell

HEADINGS = {
    Task.BEST_REPLIES: "Best replies",
    Task.DOMINANCE: "Dominant strategies",
    Task.INTERSECTION: "Solving for the equilibrium",
    Task.JUMPS: "Who would deviate",
    Task.TABLE: "Best replies",
    Task.MAIN_CASE: "The first-order conditions",
}
LEFT_OUT = {
    TooLong.OTHER_CASES: "We omit the working for the remaining cases. The result below takes them into account.",
    TooLong.COMPARISONS: "It remains to compare these candidates; we omit the details.",
    TooLong.DEVIATIONS: "These conditions rule out small deviations. We omit the check of larger ones.",
    TooLong.STAGE: "The argument for this step is too long to print, so only its result is given.",
    TooLong.PUNISHMENTS: "In a Nash equilibrium, play off the path need not be best. So an outcome can be sustained "
    "exactly if the others have some answer to each deviation that leaves the deviator no better off. Those answers "
    "are not printed.",
    TooLong.UNSOLVED: "The list of equilibria is not complete, so there is no working.",
}


def heading(part: Part, game: Game) -> Inline:
    """Such as: Entrant's choice of y, after enter."""
    if part.task is not Task.STAGE:
        return HEADINGS[part.task]
    players = list(dict.fromkeys(game.players[choice.player] for choice in part.choices))
    if isinstance(game, ContinuousGame) and (number := round_of(part.choices[0], game)):
        return f"Round {number}: {say.whose(players[0])} {'reply' if part.choices[0].labels else 'proposal'}"
    if players[1:] and not has_labels_and_numbers(part):
        numbers = [choice for choice in part.choices if not choice.labels]
        what = (" ", say.letters(numbers)) if numbers else options(part) or " their moves"
        return (listed(players), " choose", what, after(part))
    return (own_choices(part, game), after(part))


def has_labels_and_numbers(part: Part) -> bool:
    """Whether some player picks a number, and another only labels."""
    pickers = {choice.player for choice in part.choices if not choice.labels}
    return bool(pickers) and any(choice.player not in pickers for choice in part.choices)


def own_choices(part: Part, game: Game) -> Inline:
    """Such as: Buyer's choice between buy and refuse, and Seller's choice of q."""
    players = dict.fromkeys(choice.player for choice in part.choices)
    shares = ((i, replace(part, choices=tuple(c for c in part.choices if c.player == i))) for i in players)
    return joined(((say.whose(game.players[i]), " choice", options(own)) for i, own in shares), ", and ")


def options(part: Part) -> Inline:
    """Such as " of x and y", or " between in and out"."""
    if numbers := [choice for choice in part.choices if not choice.labels]:
        return (" of ", say.letters(numbers))
    return (
        ""
        if len({choice.labels for choice in part.choices}) > 1
        else (" between ", listed(map(action, part.choices[0].labels)))
    )


def after(part: Part) -> Inline:
    known = [*last_moves(part.moves), *map(say.drawn, part.types)]
    return (", after ", listed(known)) if known else ""


def body(part: Part, voice: Voice) -> Told:
    if (part.seen or part.moves) and voice.is_new(Task.STAGE):
        yield more("We use backward induction, and start with the last move.")
    if part.case != Region.EVERYWHERE:
        yield more("Suppose that ", shown(part.case, voice), ".")
    voice = replace(voice, case=part.given)
    if part.task is Task.JUMPS:
        yield more(f"The {voice.payoff}s change form where the choices cross, so we take each case in turn.")
    yield from tell_all(part.steps, voice)


@tell.register
def _part(step: Part, voice: Voice) -> Told:
    yield Heading(heading(step, voice.game), voice.level)
    yield from body(step, voice)


@tell.register
def _repeat(step: Repeat, voice: Voice) -> Told:
    yield more("This subgame is the same as the one after ", listed(last_moves(step.moves)), ",")
    yield more(
        "with the names changed, so " if step.is_renamed else "so again ", say.points(step.equilibrium, voice), "."
    )


@tell.register
def _spoilt(step: Spoilt, voice: Voice) -> Told:
    yield paragraph(("If ", shown(step.when, voice), ", some") if step.when != Region.EVERYWHERE else "Some")
    yield more("move here leads to a subgame with no pure equilibrium. Subgame perfection asks for one after every")
    yield more("move, even one that is not made, so there is then no subgame-perfect equilibrium in pure strategies.")


@tell.register
def _forward(step: Forward, voice: Voice) -> Told:
    used = {variable for _, put in step.picks for variable in put.values}
    numbers = {choice: x for choice, x in step.first.items() if choice.variable in used}
    opening = ("For ", shown(step.when, voice), ", substituting") if step.when != Region.EVERYWHERE else "Substituting"
    yield paragraph(opening, " ", say.play(numbers, voice), " back gives")
    yield write.put_back(step.picks, voice.within(step.when))


@tell.register
def _left_out(step: LeftOut, voice: Voice) -> Told:
    yield paragraph(LEFT_OUT[step.what])

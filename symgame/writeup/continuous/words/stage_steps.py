"""The words for the parts of the argument, and for what joins the stages."""

from dataclasses import replace

from symgame.algebra import Region
from symgame.model.game import Game
from symgame.render.document import Algebra, Heading, Inline, listed
from symgame.working.continuous.records import Forward, LeftOut, Part, Spoilt, Task, TooLong
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import provided, shown
from symgame.writeup.narration.voice import Told, Voice, action, more, paragraph, tell

HEADINGS = {
    Task.BEST_REPLIES: "Best replies",
    Task.INTERSECTION: "Where the best replies meet",
    Task.JUMPS: "Who would move, case by case",
    Task.MAIN_CASE: "The first-order conditions",
    Task.PATH: "Along the path",
}
LEFT_OUT = {
    TooLong.OTHER_CASES: "That is the main case. The other cases, and the comparisons between them, are too long to "
    "print; the results below take them all in.",
    TooLong.COMPARISONS: "The comparison of all these peaks and ends is too long to print.",
    TooLong.DEVIATIONS: "These conditions rule out only small deviations. The check of larger ones is not printed.",
    TooLong.STAGE: "The argument for this step is too long to print, so only its result is given.",
    TooLong.PUNISHMENTS: "In a Nash equilibrium, play off the path need not be best. So a course of play holds exactly "
    "if the others have some answer to each deviation that leaves the deviator no better off. Those answers are not "
    "printed.",
    TooLong.UNSOLVED: "The list of equilibria is not complete, so there is no working.",
}


def heading(part: Part, game: Game) -> Inline:
    """Such as: Entrant's choice of y, after enter."""
    if part.task is not Task.STAGE:
        return HEADINGS[part.task]
    players = list(dict.fromkeys(game.players[choice.player] for choice in part.choices))
    numbers = [choice for choice in part.choices if not choice.labels]
    verb = "chooses" if len(players) == 1 else "choose"
    options = listed(map(action, part.choices[0].labels), "or") if not numbers and len(part.choices) == 1 else ""
    known = [
        *(action(label) for _, label in part.moves[-1:]),
        *map(say.drawn, part.types),
    ]
    return (listed(players), f" {verb} ", options or say.letters(numbers), (", after ", listed(known)) if known else "")


def body(part: Part, voice: Voice) -> Told:
    voice = replace(voice, case=part.given)
    if part.seen or part.moves:
        if voice.is_new(Task.STAGE):
            yield more("We work backward from the last move.")
        if part.seen:
            yield more(
                "Here ",
                say.letters(part.seen),
                " is" if len(part.seen) == 1 else " are",
                " already fixed",
                provided(", with ", part.case, replace(voice, case=Region.EVERYWHERE)),
                ".",
            )
    if not part.seen and part.case != Region.EVERYWHERE:
        yield more("Here ", shown(part.case, replace(voice, case=Region.EVERYWHERE)), ".")
    for step in part.steps:
        yield from tell(step, voice)


@tell.register
def _part(step: Part, voice: Voice) -> Told:
    yield Heading(heading(step, voice.game), voice.level)
    yield from body(step, voice)


@tell.register
def _spoilt(step: Spoilt, voice: Voice) -> Told:
    yield paragraph(("If ", shown(step.when, voice), ", some") if step.when != Region.EVERYWHERE else "Some")
    yield more("move here leads to a subgame with no pure equilibrium. Subgame perfection asks for one after every")
    yield more("move, even one that is not made, so there is then no subgame-perfect equilibrium in pure strategies.")


@tell.register
def _forward(step: Forward, voice: Voice) -> Told:
    which = "The equilibrium" if step.is_only else "The first equilibrium below"
    yield paragraph(
        which,
        provided(", for ", step.when, voice),
        "," if step.when != Region.EVERYWHERE else "",
        " has ",
        say.play(step.first, voice),
        ". The later rules then give",
    )
    yield Algebra(tuple(line for variable, put in step.picks for line in say.worked_out(variable, put, voice)))


@tell.register
def _left_out(step: LeftOut, voice: Voice) -> Told:
    yield paragraph(LEFT_OUT[step.what])

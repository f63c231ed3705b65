"""The section of the notes on the mixed equilibrium of a first stage in which two players choose labels at once."""

from collections.abc import Iterator

from symgame.algebra import ONE, Formula, Region
from symgame.algebra.variables import unknown
from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, listed
from symgame.solve.answers import Selection
from symgame.solve.continuous.equilibria import Courses
from symgame.working.claims import Expectation, Term
from symgame.working.continuous.records import Part, Reduced
from symgame.working.continuous.reduced import Mixing, mixing_in, own_payoffs
from symgame.working.steps import Steps, every
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, joined_up, more, paragraph
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand


def mixing_sections(answer: Courses, steps: Steps) -> Iterator[Section]:
    game, first = answer.game, steps[-1] if steps else None
    if answer.question.selection is not Selection.ALL or not isinstance(first, Part):
        return
    if first.seen or first.moves or first.types or not (table := next(every(Reduced, first), None)):
        return
    if not (mix := mixing_in(table, game.domain)) or (answer.question.symmetric and not _is_symmetric(table)):
        return
    blocks = joined_up(_told(table, mix, Voice(game, Shorthand(game.domain))))
    where = "" if mix.when == Region.EVERYWHERE else " When does it exist?"
    task = f"Find the subgame-perfect equilibrium in which both players mix at the start, and its outcome.{where}"
    task = task.replace("outcome", "expected costs" if game.costs else "expected payoffs")
    yield Section(SectionName.EQUILIBRIA, "The equilibrium in mixed strategies", blocks, task)


def _is_symmetric(table: Reduced) -> bool:
    return table.choices[0].labels == table.choices[1].labels and own_payoffs(table, 0) == own_payoffs(table, 1)


def _average(chance: Formula, row: list[Formula], voice: Voice) -> n.Expression:
    first, second = row
    if first == second:
        return say.expression(first * voice.game.better, voice)
    terms = (
        Term((odds,), paid * voice.game.better) for odds, paid in ((chance, first), (ONE - chance, second)) if paid
    )
    return voice.written_out(Expectation(tuple(terms)))


def _told(table: Reduced, mix: Mixing, voice: Voice) -> Told:
    game, is_symmetric = voice.game, _is_symmetric(table)
    assert isinstance(game, ContinuousGame)
    names = [game.players[choice.player] for choice in table.choices]
    labels = [[action(label) for label in choice.labels] for choice in table.choices]
    used = {*game.words.letters, *(x.name for x in game.parameters), *(c.variable.name for c in game.choices)}
    free = [name for name in (*"pqrstuvwxyz", "p'", "q'") if not any(x.rstrip("0123456789") == name for x in used)]
    yield paragraph("The players can also mix at the start, and then play on as found above.")
    yield more("A player who mixes must be indifferent.")
    for own, other in ((0, 1), (1, 0))[: 1 if is_symmetric else 2]:
        chance = Formula(letter := unknown(free[own], own))
        yield more(f"If {names[other]} chooses ", labels[other][0], " with probability ", say.letter(letter), ",")
        sides = [_average(chance, row, voice) for row in own_payoffs(table, own)]
        yield more(f"{names[own]} is indifferent between ", listed(labels[own]), " when")
        solved = say.equals(letter, mix.odds[other], voice)
        yield Algebra((AlgebraLine((Math(n.relation(sides[0], "=", sides[1])), "  ⇔  ", solved)),))
    if is_symmetric:
        yield more(f"The same holds for {names[1]}.")
    if mix.when != Region.EVERYWHERE:
        yield more("This probability lies" if is_symmetric else "Both probabilities lie", " strictly between 0 and 1")
        yield more("exactly if ", say.shown(mix.when, voice), ".")
    voice = voice.within(mix.when)
    who = ["each player"] if is_symmetric else names
    plays: list[Inline] = [
        (name, " chooses ", own[0], " with probability ", say.shown(odds, voice))
        for name, own, odds in zip(who, labels, mix.odds)
    ]
    gets = listed((name, say.gets(game), say.amount(paid, voice)) for name, paid in zip(who, mix.payoffs))
    yield more("So" if mix.when == Region.EVERYWHERE else "Then", " there is a subgame-perfect equilibrium in which")
    yield more(listed(plays), ". On average, ", gets, ".")

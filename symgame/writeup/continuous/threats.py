"""The section of the notes that shows what else Nash equilibrium allows in a game with intervals and stages."""

from collections.abc import Iterator
from dataclasses import replace

from symgame.render.document import Inline, Paragraph, Strong, listed
from symgame.solve.answers import Concept, Selection
from symgame.solve.continuous.equilibria import Courses, solve
from symgame.solve.work import Work, if_affordable
from symgame.writeup.continuous.later_moves import later_stages, rules_of
from symgame.writeup.continuous.rows import family_blocks
from symgame.writeup.continuous.rules import rule_words
from symgame.writeup.sections import Section
from symgame.writeup.threats import DEFINITIONS, threat_section

BUDGET = 250
MOST_ROWS = 6
TASK = "Which courses of play belong to a Nash equilibrium in pure strategies? Does any rest on an empty threat?"


def threat_sections(answer: Courses) -> Iterator[Section]:
    """Nothing if the Nash equilibria are hard to find, or pay no differently."""
    game, question, stages = answer.game, answer.question, later_stages(answer)
    if not stages or answer.missing or question.concept is not Concept.SPE or question.selection is Selection.ONE:
        return
    nash = solve(game, replace(question, concept=Concept.NASH), Work(BUDGET))
    pays_alike = {family.payoffs for family in nash.families} <= {family.payoffs for family in answer.families}
    if nash.missing or pays_alike or len(nash.families) > MOST_ROWS:
        return
    if not (courses := if_affordable(BUDGET, lambda: family_blocks(nash.families, game))):
        return
    movers = dict.fromkeys(game.players[choice.player] for stage in stages for choice in stage.choices)
    answered: Inline = "with play that is not an equilibrium of the subgame that follows"
    if len(stages) == 1 == len(stages[0].choices) and None not in rules_of(stage := stages[0]).values():
        best = rule_words(stage.choices[0], stage.families, stage.history.given)
        answered = ("with a punishment in place of the best reply, ", best)
    threat = ("Each course that is not subgame-perfect rests on a ", Strong("threat that is not credible"))
    blocks = [
        Paragraph(DEFINITIONS),
        Paragraph("The Nash equilibria in pure strategies have these courses of play:"),
        *courses,
        Paragraph((threat, ": that ", listed(movers, "or"), " would answer a deviation ", answered, ".")),
        Paragraph("The threat costs nothing as long as no one deviates, but it would not pay to carry it out."),
    ]
    yield threat_section(blocks, TASK)

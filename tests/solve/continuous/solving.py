from symgame.elaborate import Source
from symgame.solve.answers import Concept, Question
from symgame.solve.continuous.equilibria import solve
from symgame.solve.work import Work


def solved(text, values="", concept="spe"):
    source = Source.read(text)
    answer = solve((source.set(values) if values else source).build(), Question(Concept(concept)), Work())
    assert not answer.missing
    return answer

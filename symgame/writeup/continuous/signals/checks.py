"""What `check` adds in a signalling game: the beliefs that make the replies best, and where there are none."""

from collections.abc import Iterator

from symgame.algebra import Formula, Region, simplify
from symgame.algebra.writing.spelling import python
from symgame.render.document import Inline, listed
from symgame.solve.continuous.signals.check import SignalCheck
from symgame.writeup.continuous.signals.answer import drawn_words, signal_words
from symgame.writeup.json import Json
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math, written


def belief_lines(check: SignalCheck) -> Iterator[Inline]:
    parts, signal = check.parts, check.parts.signalled
    given, letter = check.game.domain & parts.sendable, Formula(parts.signal)
    if simplify(check.unsupported, given) == Region.EVERYWHERE:
        yield "No belief makes the replies best, after any signal."
    elif check.unsupported.cells:
        after = signal_words(signal, letter, check.unsupported, given)
        yield ("No belief makes the replies best ", "after " if signal.labels else "for ", after, ".")
    if check.when.cells:
        inside = given & check.when & parts.simplex
        chances = listed((math(x), " to ", drawn_words(each.drawn)) for each, x in zip(parts.types, parts.belief[:-1]))
        if simplify(check.supporting, inside) == Region.EVERYWHERE:
            yield "The replies are best for every belief."
        else:
            beliefs = signal_words(signal, letter, check.supporting, given & check.when)
            yield ("The replies are best for the beliefs that give the chance ", chances, ", with ", beliefs, ".")


def beliefs_json(check: SignalCheck) -> Json:
    parts = check.parts
    given = check.game.domain & parts.sendable
    return {
        "belief": [python(written(chance)) for chance in parts.belief],
        "supported": python(condition(simplify(check.supporting, given & parts.simplex), given & parts.simplex)),
        "unsupported": python(condition(simplify(check.unsupported, given), given)),
    }

"""The words for a receiver who guesses the type, and for the cut-off in a game of disclosure."""

from symgame.algebra import ZERO, Formula, dot
from symgame.algebra.writing import notation as n
from symgame.model.game import Game
from symgame.render.document import Algebra, AlgebraLine, Heading, Inline, Math, listed
from symgame.working.continuous.disclosure import CutOff
from symgame.working.continuous.signal_replies import Guess
from symgame.writeup.continuous.signals.answer import types_words
from symgame.writeup.continuous.words.phrases import whose
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell
from symgame.writeup.textbook.formulas import math, written


def guess_heading(step: Guess, game: Game) -> Inline:
    after = (" after ", listed(map(action, step.after), "or")) if step.after else ""
    return (whose(game.players[step.choice.player]), " choice of ", Math(n.Letter(step.choice.name)), after)


@tell.register
def _guess(step: Guess, voice: Voice) -> Told:
    who, reply, domain = voice.game.players[step.choice.player], n.Letter(step.choice.name), voice.game.domain
    name = step.targets[0][0][0].name
    is_type = name and all(len(drawn) == 1 and drawn[0].value == target for drawn, target in step.targets)
    each = listed((math(target, domain), " for ", types_words([drawn])) for drawn, target in step.targets)
    yield Heading(guess_heading(step, voice.game), voice.level)
    if not step.belief:
        best = Math(n.relation(reply, "=", n.Letter(name))) if is_type else (Math(reply), " equal to ", each)
        yield paragraph("The type is then known, so the best reply is ", best, ".")
        return
    target = Math(n.Letter(name)) if is_type else "a target"
    which = "" if is_type else (", which is ", each)
    yield paragraph(whose(who), " loss is a squared gap between ", Math(reply), " and ", target, which, ".")
    yield more("An expected squared gap is least at the mean, so the best reply is the expected value of")
    yield more(target if is_type else "the target", ":")
    last = n.Sum((n.Number(1), *(n.Negative(written(chance)) for chance in step.belief[:-1])))
    chances, targets = [*map(written, step.belief[:-1]), last], [x for _, x in step.targets]
    terms = [_weighted(chance, x) for chance, x in zip(chances, targets) if x != ZERO] or [n.Number(0)]
    forms = [n.Sum(tuple(terms)) if terms[1:] else terms[0]]
    if all(x.is_constant for x in targets) and terms[1:]:
        forms.append(written(dot(step.belief, targets)))
    line = n.Chain((reply, *forms), ("=",) * len(forms))
    yield Algebra((AlgebraLine(Math(line)),))


def _weighted(chance: n.Expression, amount: Formula) -> n.Expression:
    if amount.is_constant and amount.leading_sign < 0:
        return n.Negative(_weighted(chance, -amount))
    if amount == 1:
        return chance
    return n.product_of([written(amount), chance] if amount.is_constant else [chance, written(amount)])


@tell.register
def _cut_off(step: CutOff, voice: Voice) -> Told:
    sure, other = action(step.signal.labels[step.label]), action(step.signal.labels[1 - step.label])
    verb = " pays " if voice.game.costs else " gets "
    amounts = listed((types_words([drawn]), verb, math(x, voice.game.domain)) for drawn, x in step.sure)
    order = types_words(drawn for drawn, _ in step.sure)
    yield Heading("The cut-off", voice.level)
    yield paragraph("By choosing ", sure, ", ", amounts, ", whatever is believed.")
    if step.is_silence_alike:
        yield more("Choosing ", other, f" gives every type the same {voice.payoff}.")
    if not step.sure[2:]:
        low, high = (types_words([drawn]) for drawn, _ in step.sure)
        yield more("So" if step.is_silence_alike else ("Whatever the reply to ", other, ","), " ", high, " gains more")
        yield more("from ", sure, " than ", low, " does, and must choose it if ", low, " does.")
        return
    yield more("So" if step.is_silence_alike else ("Whatever the reply to ", other, ","), " the gain from ", sure)
    yield more("over ", other, " rises along ", order, ", in that order. If one type chooses ", sure, ",")
    yield more("every later one does too. We need only try each cut-off, and check the types next to it.")

"""The words for the working of trigger strategies: the agreement, the punishment, and when they are an equilibrium."""

from collections.abc import Iterator, Mapping, Sequence

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Variable,
    implies,
    intersection,
    is_empty,
    simplify,
    without,
)
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.subject import solving_for
from symgame.calculus.functions import substitute
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Emphasis,
    Heading,
    Inline,
    Math,
    Paragraph,
    joined,
    listed,
)
from symgame.solve.repeated.triggers import Trigger
from symgame.working.claims import Expectation, Relation, Term
from symgame.working.repeated.trigger_incentives import (
    Deterrence,
    Eased,
    Narrowed,
    Peak,
    deterrences,
    expectations,
)
from symgame.writeup.narration.voice import Voice
from symgame.writeup.repeated.binding import binding
from symgame.writeup.repeated.deterrence_words import (
    comparison,
    deterrence_blocks,
    deviation_words,
    draws,
    in_the_same_way,
    is_like,
    likewise,
)
from symgame.writeup.repeated.endless import has_short_range, sustained_range, trigger_words
from symgame.writeup.repeated.line_words import plain_words
from symgame.writeup.repeated.thresholds import Sequel, best_within_reach, sequel
from symgame.writeup.shorthand import Shorthand

CREDIBLE = (
    "The punishment is credible: it repeats an equilibrium of the stage game whatever happens, so nobody gains by "
    "deviating from it. It remains to check that nobody gains by being the first to deviate."
)
AT_ONCE = " As long as nobody has deviated, ", ". In all rounds after a deviation, "
WITH_A_LAG = " As long as no deviation has come to light, ", ". From the round in which one does, "
MODEST = "A more modest agreement", "Less patient players can still agree on something."
MILDER = "A milder punishment", "Another equilibrium of the stage game can also serve as the threat."
ANOTHER = "Another agreement", "Now take these strategies."


def question(worked: Sequence[Narrowed], game: RepeatedGame, subjects: Sequence[str], then: Inline) -> Inline:
    """`then` is asked of the first agreement."""
    first, *others = worked
    how = "grim trigger strategies, which answer any deviation with an equilibrium of the stage game for ever"
    names = [letter.name for letter in game.parameters]
    subject = next((name for name in subjects if name in names), "" if names[1:] else "".join(names))
    do: Inline = ("For which values of ", Math(n.Letter(subject)), " do") if subject else "When do" if names else "Do"
    if any(str(discount) == subject for discount in game.discounts):
        do = "For which discount factors do"
    if first.peak:
        best = "common choice is best for the players" if first.is_equal else "outcome is it best to agree on"
        less = " What can less patient players agree on?" if first.eased else ""
        return (f"Consider {how}. Which {best}? ", do, " these strategies sustain it?", then, less)
    if first.trigger.picks:
        return f"Consider {how}. Which outcomes do they sustain?"
    words = trigger_words(first.trigger, game)[0]
    agreement = ("the agreement that in every round ", words.prescribed())
    more = []
    for each in others:
        agreed, threat = trigger_words(each.trigger, game)
        change = ("after a deviation ", threat.prescribed()) if each.is_milder else agreed.prescribed()
        more.append((" What if instead ", change, "?"))
    return (f"Consider {how}. ", do, " they sustain ", agreement, "?", then, *more)


def trigger_working(
    worked: Sequence[Narrowed], actual: Mapping[Variable, Formula], game: RepeatedGame, subjects: Sequence[str]
) -> Iterator[Block]:
    """`actual` has the value of the discount, if a letter stands for it only here."""
    for letter in actual:
        value = "the discount factor" if actual[letter].is_constant else plain_words(game).inline(actual[letter])
        yield Paragraph(
            ("We write ", Math(n.Letter(letter.name)), " for ", value, ", and put in its value at the end.")
        )
    for number, each in enumerate(worked):
        opening = _narrowing(each, game)
        if each.peak:
            yield from _peak((opening, " ") if opening else "", each, each.peak, game)
        elif opening:
            yield Paragraph(opening)
        trigger = each.foremost
        yield from _strategies(each, game, is_first=not number)
        steps = list(deterrences(trigger, game))
        for place_in_turn, step in enumerate(steps):
            if any(is_like(step, earlier) for earlier in steps[:place_in_turn]):
                yield in_the_same_way(step, game)
            else:
                yield from deterrence_blocks(step, _rule(step, each, game), game)
            yield from likewise(step, game)
        yield from binding(trigger, game).blocks
        yield from _conclusion(trigger, game)
        if each.attainable != Region.EVERYWHERE:
            some = Math(plain_words(game).statement(each.attainable, game.domain))
            yield Paragraph(("Such an outcome exists if and only if ", some, "."))
        yield from _at_its_value(trigger, actual, game, subjects)
        yield from _sequel(each, actual, game, subjects).blocks
        if each.peak and each.peak.is_easiest and not each.trigger.picks[1:]:
            yield from _as_hard(each, game)
        elif each.eased:
            yield from _with_less_patience(each.eased, without(game.domain, trigger.outcome.when), game)
        elif has_wider_range(each, game):
            yield from _other_outcomes(each, game)
            yield from _at_its_value(each.trigger, actual, game, subjects)
            yield from _second_best(each, actual, game).blocks


def _rule(step: Deterrence, found: Narrowed, game: RepeatedGame) -> Formula | None:
    """The best deviation, before the agreed picks are put in."""
    for each in deterrences(found.trigger, game) if found.peak else ():
        is_same = (each.players, each.knowing, each.side) == (step.players, step.knowing, step.side)
        if (
            is_same
            and found.peak
            and isinstance(each.action, Formula)
            and substitute(each.action, found.peak.values) == step.action
        ):
            return each.action
    return None


def has_wider_range(found: Narrowed, game: RepeatedGame) -> bool:
    """Whether less patience sustains other outcomes than the best one, under a condition that is short."""
    is_one = len(found.trigger.picks) == 1
    return found.peak is not None and is_one and not found.peak.is_easiest and has_short_range(found.trigger, game)


def _strategies(found: Narrowed, game: RepeatedGame, is_first: bool) -> Iterator[Block]:
    outcome, threat = trigger_words(trigger := found.foremost, game)
    opening: Inline = ("Take the following ", Emphasis("grim trigger"), " strategies.")
    if not is_first:
        title, opening = MODEST if found.is_modest else MILDER if found.is_milder else ANOTHER
        yield Heading(title, 2)
    before, after = AT_ONCE if game.lag == 1 else WITH_A_LAG
    yield Paragraph((opening, before, outcome.prescribed(), after, threat.prescribed(), "."))
    for name, family in (("agreement", trigger.outcome), ("punishment", trigger.threat)):
        alike: dict[frozenset[Term], tuple[Expectation, list[str]]] = {}
        for player, each in zip(game.players, expectations(family, game)):
            alike.setdefault(frozenset(each.terms), (each, []))[1].append(player)
        if draws(game) and any(each.terms[1:] for each, _ in alike.values()):
            voice, what = Voice(game, Shorthand(game.domain)), "cost" if game.costs else "payoff"
            yield Paragraph(f"Before nature moves, the expected {what} in a round of the {name} is")
            lines = (AlgebraLine(voice.expansion(x), reason=("for ", listed(who))) for x, who in alike.values())
            yield Algebra(tuple(lines))
    if is_first:
        yield Paragraph(CREDIBLE)


def _as_hard(found: Narrowed, game: RepeatedGame) -> Iterator[Block]:
    """The rest of a range, if there is one comparison from which the pick cancels."""
    (pick,), steps = found.trigger.picks, [step for step in deterrences(found.trigger, game) if step.chain]
    same = [step for step in steps if step.chain and pick not in step.chain.lines[-1].gap.variables]
    if len(same) == 1 and len(same[0].players) == len(game.deciders):
        yield Heading(("Other values of ", Math(n.Letter(pick.name))), 2)
        yield Paragraph((*deviation_words(same[0], None, game), " The same comparison gives"))
        yield comparison(same[0], game)
        yield Paragraph(("So the condition is the same for every such ", Math(n.Letter(pick.name)), "."))


def _narrowing(found: Narrowed, game: RepeatedGame) -> Inline:
    if found.is_equal:
        who = f"every {game.players[0]} chooses" if game.stand_ins else "they all choose"
        who = "both choose" if len(game.players) == 2 and not game.stand_ins else who
        same = listed(("the same ", Math(n.Letter(pick.name))) for pick in found.trigger.picks)
        return (f"Suppose the players agree that {who} ", same, ".")
    words = plain_words(game)
    sentences = (
        ("Unless ", words.relation(equation), ", ", listed(players, "or") or "some player", " gains by deviating.")
        for equation, players in found.forced
    )
    if found.forced:
        return (joined(sentences, " "), " So we keep to such outcomes.")
    picks = listed(Math(n.Letter(pick.name)) for pick in found.trigger.picks)
    return ("Suppose the players agree on some ", picks, ".") if picks else ""


def _peak(opening: Inline, found: Narrowed, peak: Peak, game: RepeatedGame) -> Iterator[Block]:
    words = plain_words(game, found.trigger.outcome.when)
    is_own = all(found.trigger.outcome.payoffs[player] == peak.goal for player in game.deciders)
    verb, most = ("pays", "least") if game.costs else ("gets", "largest")
    goal = f"In a round each then {verb} " if is_own else f"The {'costs' if game.costs else 'payoffs'} then add up to "
    goal = goal.replace("gets", "expects") if draws(game) else goal
    if not peak.conditions:
        at = ("at ", listed(words.relation(Relation(Formula(x), Signs.EQ, v)) for x, v in peak.values.items()), ".")
        yield Paragraph((opening, goal, words.inline(peak.goal), f", which is {most} ", at))
        return
    slopes = "derivatives are" if peak.conditions[1:] else "derivative is"
    shape = f". This is {'convex' if game.costs else 'concave'}, and so {most} where its {slopes} zero:"
    yield Paragraph((opening, goal, words.inline(peak.goal), shape))
    chains = ((each.lines[0], *each.lines[1:][-1:]) for each in peak.conditions)
    yield Algebra(tuple(AlgebraLine(joined(map(words.relation, chain), "  ⇔  ")) for chain in chains))


def _other_outcomes(found: Narrowed, game: RepeatedGame) -> Iterator[Block]:
    """The whole range, once its best outcome has been worked out."""
    trigger, pick = found.trigger, Math(n.Letter(found.trigger.picks[0].name))
    yield Heading(("Other values of ", pick), 2)
    steps = [step for step in deterrences(trigger, game) if step.chain]
    for number, step in enumerate(steps):
        if any(is_like(step, earlier) for earlier in steps[:number]):
            yield in_the_same_way(step, game)
        else:
            yield Paragraph((*deviation_words(step, None, game), " The same comparison gives"))
            yield comparison(step, game)
    yield from _conclusion(trigger, game)


def _with_less_patience(eased: Eased, impatient: Region, game: RepeatedGame) -> Iterator[Block]:
    """The pick that is hardest to keep to gives way, and the others stay."""
    trigger, words = eased.trigger, plain_words(game)
    pick = Math(n.Letter(trigger.picks[0].name))
    between = Math(words.statement(simplify(trigger.given, game.domain), game.domain))
    yield Heading("With less patience", 2)
    lead = ("If that fails, the players can lessen the greatest temptation by agreeing on some ", pick, " with ")
    paid = ("costs" if game.costs else "pays", " each ", words.inline(trigger.outcome.payoffs[0]))
    yield Paragraph((lead, between, ", and keep the rest of the agreement. On average a round then ", paid, "."))
    for step in deterrences(trigger, game):
        if step.chain:
            yield Paragraph((*deviation_words(step, None, game), " The same comparison gives"))
            yield comparison(step, game)
            if step.knowing[0] == eased.knowing:
                with solving_for((trigger.picks[0].name,)):
                    bound = Math(words.statement(step.chain.result, step.chain.given & impatient))
                yield Paragraph(("Where the first agreement fails, this is the same as ", bound, "."))
    some = Math(words.statement(eased.attainable, game.domain))
    best = (". The best agreement of this kind moves ", pick, " no further from its ideal value than is needed.")
    yield Paragraph(("Some such ", pick, " meets these conditions if and only if ", some, best))


def _conclusion(trigger: Trigger, game: RepeatedGame) -> Iterator[Block]:
    condition, verdict = sustained_range(trigger, game), "these strategies form a subgame-perfect equilibrium"
    if trigger.outcome.when == Region.EVERYWHERE:
        yield Paragraph(f"So {verdict}.")
    elif trigger.picks:
        yield Paragraph("So, apart from repeating an equilibrium of the stage game, grim trigger works if and only if")
        yield Algebra(tuple(map(AlgebraLine, _thresholds(trigger, game) or [condition])))
    else:
        needed = (
            ""
            if is_empty(trigger.unaided & game.domain)
            else ", where the agreement is not an equilibrium of the stage game,"
        )
        yield Paragraph((f"So{needed} {verdict} if and only if ", condition, "."))


def _thresholds(trigger: Trigger, game: RepeatedGame) -> list[Inline]:
    """With several picks, the condition is clearest as the results of the comparisons, if it is just those."""
    steps, words = [step for step in deterrences(trigger, game) if step.chain], plain_words(game)
    met = intersection(step.case & step.chain.result for step in steps if step.chain)
    given = without(trigger.given, trigger.unaided)
    if not trigger.picks[1:] or not (
        implies(given & met, trigger.outcome.when) and implies(given & trigger.outcome.when, met)
    ):
        return []
    return [
        (
            "" if step.case == Region.EVERYWHERE else (Math(words.statement(step.case, game.domain)), " and "),
            plain_words(game, step.chain.given).relation(step.chain.lines[-1]),
        )
        for step in steps
        if step.chain
    ]


def further_questions(
    found: Narrowed, actual: Mapping[Variable, Formula], game: RepeatedGame, subjects: Sequence[str]
) -> Inline:
    whose = binding(found.foremost, game)
    return whose.then(_sequel(found, actual, game, subjects)).then(_second_best(found, actual, game)).asked


def _second_best(found: Narrowed, actual: Mapping[Variable, Formula], game: RepeatedGame) -> Sequel:
    if not found.peak or found.eased or not has_wider_range(found, game):
        return Sequel()
    ideal, others = (each.at(actual, game.domain) if actual else each for each in (found.foremost, found.trigger))
    impatient = without(game.domain, ideal.outcome.when)
    return best_within_reach(found.trigger.picks[0], found.peak.goal, others.outcome.when, impatient, game)


def _sequel(found: Narrowed, actual: Mapping[Variable, Formula], game: RepeatedGame, subjects: Sequence[str]) -> Sequel:
    trigger = found.foremost.at(actual, game.domain) if actual else found.foremost
    if trigger.outcome.free or found.attainable != Region.EVERYWHERE or not is_empty(trigger.unaided & game.domain):
        return Sequel()
    return sequel(trigger.outcome.when, game.domain, game, subjects)


def _at_its_value(
    trigger: Trigger, actual: Mapping[Variable, Formula], game: RepeatedGame, subjects: Sequence[str]
) -> Iterator[Block]:
    for letter, value in actual.items() if trigger.outcome.when != Region.EVERYWHERE else ():
        there = trigger.at(actual, game.domain)
        with solving_for(tuple(subjects)):
            verdict: Inline = ("that becomes ", sustained_range(there, game))
        if there.outcome.when in (Region.EVERYWHERE, Region.NOWHERE):
            verdict = "the condition holds" if there.outcome.when.cells else "the condition fails"
        yield Paragraph(
            ("Here ", plain_words(game).relation(Relation(Formula(letter), Signs.EQ, value)), ", so ", verdict, ".")
        )

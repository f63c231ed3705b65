"""The words for the values of phases, and for the deviations that are held against them."""

from collections.abc import Sequence
from typing import cast

from symgame.algebra import Formula, Region
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import added
from symgame.calculus.functions import calls_in, depends_on
from symgame.calculus.signs import never
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Emphasis,
    Grid,
    Inline,
    Items,
    Math,
    Paragraph,
    Strong,
    equivalences,
    joined,
    listed,
)
from symgame.solve.answers import Reach
from symgame.working.claims import Rearrangement
from symgame.working.repeated.phases import (
    Concluded,
    IdleOneShots,
    Lettering,
    LikeOneShots,
    MoreDeviations,
    OneShot,
    PhaseValue,
    PhaseValues,
    Worth,
)
from symgame.working.repeated.plans import EveryPlan
from symgame.writeup.narration.voice import BREAK, More, Told, Voice, more, paragraph, tell
from symgame.writeup.repeated.automata.checks import perfection_name
from symgame.writeup.repeated.automata.phrases import actions_words, condition, earlier_words, spoken
from symgame.writeup.repeated.sums import plus, powers, scaled

LONGEST_SUM = 4  # terms


def _kind(phase: str, game: RepeatedGame) -> str:
    """A strategy's only phase goes by the name of the state."""
    return "state" if phase.startswith(tuple(f"{name} = " for name in game.state_names)) else "phase"


def _letter(number: int, lettering: Lettering, voice: Voice) -> n.Letter:
    free = [stem for stem in "VWUXYZ" if not any(x.startswith(stem) for x in voice.game.letters)]
    stem = free[lettering.table] if free[lettering.table :] else f"Value{'s' * lettering.table}"
    return n.Letter(f"{stem}_{lettering.phases[number - 1]}" if lettering.phases else f"{stem}{number}")


def _terms(worth: Worth, lettering: Lettering, voice: Voice) -> n.Expression:
    """Such as T + dV₂."""
    terms = (scaled(voice.expression(each.weight), _letter(each.number, lettering, voice)) for each in worth.later)
    return added([plus(voice.expression(worth.gain), *terms)])


def _value_line(row: PhaseValue, rows: Sequence[PhaseValue], lettering: Lettering, voice: Voice) -> AlgebraLine:
    worth, sides = row.worth, list[n.Expression]([_letter(row.number, lettering, voice)])
    if row.rounds is not None and len(worth.later) == 1:
        series = powers(voice.expression(row.ratio), last=voice.expression(row.rounds - 1))
        later = scaled(voice.expression(worth.later[0].weight), _letter(worth.later[0].number, lettering, voice))
        sides.append(
            added([plus(scaled(voice.expression(row.each_round), series)), later]) if row.each_round else later
        )
    elif [each.number for each in worth.later] == [row.number]:
        sides.append(scaled(voice.expression(worth.gain), powers(voice.expression(worth.later[0].weight))))
    elif worth.later:
        sides.append(_terms(worth, lettering, voice))
        first = worth.later[0]
        back = next((other.worth for other in rows if other.number == first.number), worth)
        if not worth.later[1:] and [each.number for each in back.later] == [row.number]:  # two lead to each other
            again = back.later[0]._replace(weight=first.weight * back.later[0].weight)
            sides.append(_terms(Worth(worth.gain + first.weight * back.gain, (again,), worth.value), lettering, voice))
    is_long = worth.value.numerator.size > 2 and all(each.number < row.number for each in worth.later)
    sides.append(_written_out(worth, voice) if is_long else voice.expression(worth.value))
    phase = "" if lettering.phases else ("in ", Emphasis(spoken(row.phase)))
    return AlgebraLine(joined(map(Math, dict.fromkeys(sides)), " = "), reason=phase)


@tell.register
def _phase_values(step: PhaseValues, voice: Voice) -> Told:
    if any(row.phase.startswith("(") for row in step.values) and voice.is_new("pairs"):
        yield more("Where the players are in different phases, we list these in the order of the players.")
    if step.mirrors:
        yield more(f"By symmetry, it is enough to look at {step.players[0]}:")
        yield more(f"{step.mirrors} has the same values and choices, with the roles exchanged.")
    if voice.is_new(PhaseValues):
        noun = "costs" if voice.game.costs else "payoffs"
        whose = (
            "each player" if step.players[1:] and len(step.players) == len(voice.game.players) else listed(step.players)
        )
        yield more("If nobody deviates, the discounted ", noun, " of ", whose, " from each phase on are")
    else:
        yield more("Those of ", listed(step.players), " are")
    yield Algebra(tuple(_value_line(row, step.values, step.lettering, voice) for row in step.values))
    if step.left_out:
        yield more(f"The other {step.left_out:,} values follow in the same way.")


def _written_out(worth: Worth, voice: Voice) -> n.Expression:
    """Such as T + dP/(1 − d)."""
    terms = [worth.gain, *(each.weight * each.value for each in worth.later)]
    return added([voice.expression(term) for term in terms if term] or [n.Number(0)])


def _compared(chain: Rearrangement, step: OneShot, voice: Voice) -> list[Math]:
    """First in the letters for the values, and then with this round's gain kept apart from what follows."""
    assert step.changed
    kept, signs, _ = chain.lines[0]
    named = (
        _terms(step.kept, step.lettering, voice) if step.number is None else _letter(step.number, step.lettering, voice)
    )
    sides = (
        (named, _terms(step.changed, step.lettering, voice)),
        (voice.expression(kept), _written_out(step.changed, voice)),
    )
    return [Math(n.relation(left, SIGNS[signs], right)) for left, right in sides]


def _gain_against_loss(chain: Rearrangement, step: OneShot, voice: Voice) -> Told:
    """Nothing unless each side leads to one phase, and the gap between those is no endless sum."""
    assert step.changed
    if len(step.kept.later) != 1 or len(step.changed.later) != 1:
        return
    (kept,), (changed,), sign = step.kept.later, step.changed.later, SIGNS[chain.lines[0].signs]
    loss, gain = kept.value - changed.value, step.changed.gain - step.kept.gain
    if kept.weight != changed.weight or calls_in([loss]) or depends_on(loss.denominator, kept.weight.letters):
        return
    first, second = (_letter(each.number, step.lettering, voice) for each in (kept, changed))
    gap, weight = n.Sum((first, n.Negative(second))), voice.expression(kept.weight)
    lines = [
        n.relation(_terms(step.kept, step.lettering, voice), sign, _terms(step.changed, step.lettering, voice)),
        n.relation(scaled(weight, gap), sign, voice.expression(gain)),
    ]
    yield equivalences(list(map(Math, lines)))
    yield more("As ", Math(n.relation(gap, "=", voice.expression(loss))), ", that is")
    filled = n.relation(scaled(weight, voice.expression(loss)), sign, voice.expression(gain))
    if not depends_on(loss, kept.weight.letters):
        filled = n.relation(voice.expression(kept.weight * loss), sign, voice.expression(gain))
    solved = condition(chain.result, chain.given)
    is_solved = not isinstance(solved, n.Chain) or any(isinstance(x, n.Letter | n.Raised) for x in solved.operands)
    yield equivalences([Math(filled), Math(solved)] if is_solved else [Math(filled)])


def _lower_phase(chain: Rearrangement, step: OneShot, voice: Voice) -> Math | None:
    """The comparison of the next values, if a deviation is no better either in its own round or after it."""
    assert step.changed
    if len(step.kept.later) != 1 or len(step.changed.later) != 1:
        return None
    (kept,), (changed,), signs = step.kept.later, step.changed.later, chain.lines[0].signs
    gaps = (step.kept.gain - step.changed.gain, kept.value - changed.value)
    if kept.weight != changed.weight or not all(never(gap, signs.complement, chain.given) for gap in gaps):
        return None
    first, second = (_letter(each.number, step.lettering, voice) for each in (kept, changed))
    sides = (n.Sum((first, n.Negative(second))), voice.expression(gaps[1]), n.Number(0))
    return Math(n.Chain(sides, ("=", SIGNS[signs])) if gaps[1] else n.relation(first, "=", second))


def _solved(chain: Rearrangement, step: OneShot, voice: Voice) -> Algebra:
    lines, rest = _compared(chain, step, voice), chain.lines[1:]
    has_powers = any(letter.call for letter in chain.lines[0].gap.variables)
    for line, following in zip(rest[:1] if has_powers else rest, [*rest[1:], None]):
        if following and max(line.left.size, line.right.size) > 2 * LONGEST_SUM:
            continue
        factor = line.gap / following.gap if following and not line.right else Formula(1)
        if following and not factor.is_constant:  # the line is there to show what is divided out
            product = scaled(voice.expression(factor), voice.expression(following.gap))
            lines.append(Math(n.relation(product, SIGNS[line.signs], n.Number(0))))
        else:
            lines.append(voice.relation(line))
    lines.append(Math(condition(chain.result, chain.given)))
    return equivalences(lines)


def settled(chain: Rearrangement, voice: Voice) -> More:
    """For a comparison that comes out one way for all values."""
    gap = chain.lines[0].gap * voice.game.better
    if not chain.result.cells:
        return more("So it is better by ", voice.formula(-gap), ", and pays.")
    if not gap:
        return more("So it is no better.")
    is_plain = all(factor.size <= 2 for factor, _ in gap.factored()[1]) or not chain.given.variables
    why = "" if is_plain else (", which is not negative as ", Math(condition(chain.given, Region.EVERYWHERE)))
    return more("So it is worse by ", voice.formula(gap), why, ".")


@tell.register
def _one_shot(step: OneShot, voice: Voice) -> Told:
    game, who = cast(RepeatedGame, voice.game), listed(step.players, "or")
    if voice.is_new(OneShot):
        yield paragraph("By the one-shot deviation principle, it is enough to try single deviations in each phase.")
    where = (
        f"In the {_kind(step.phase, game)} ",
        Emphasis(spoken(step.phase)),
        "," if step.earlier else "",
        earlier_words(step.earlier, game),
    )
    heading = Strong((where, voice.condition(", for ", step.when), "."))
    yield paragraph(heading) if voice.is_new((voice.case, heading)) else BREAK
    if step.changed is None:
        is_endless = step.bound is Reach.UNBOUNDED
        yield more(who, " can gain without bound." if is_endless else " has a best deviation with no closed form.")
    elif not step.actions and step.bound is Reach.ATTAINED:
        yield more("For ", who, ", no other action does better than the one prescribed.")
        return
    else:
        is_near, verb = step.bound is Reach.APPROACHED, " pays " if game.costs else " gets "
        how = ("With a choice just next to " if is_near else "By playing ", actions_words(step.actions, game), ", ")
        now = (
            "almost " if is_near else "",
            voice.formula(step.changed.gain),
            " instead of ",
            voice.formula(step.kept.gain),
        )
        then: Inline = ", and nothing changes later"
        if step.has_consequences:
            leads = (
                (f", and the next {_kind(step.phase, game)} is ", Emphasis(spoken(step.changed.later[0].phase)))
                if step.changed.later
                else ""
            )
            then = ", and changes the chances of the next phases" if step.changed.later[1:] else leads
        is_idle = not step.has_consequences and step.chain and step.chain.result == Region.EVERYWHERE
        if step.is_best and is_idle and not step.is_only and game.round_form is Form.FINITE:  # several may tie
            yield more("For ", who, f", a deviation {voice.pays} at best ", now, then, ".")
        elif step.is_best and not is_near:
            is_number = not game.has_turns and not any(isinstance(each.value, str) for each in step.actions)
            reply = "the one-shot best reply " if is_number and game.round_form is Form.CONTINUOUS else ""
            best = (
                "For ",
                who,
                f", the {'only' if step.is_only else 'best'} deviation is {reply}",
                actions_words(step.actions, game),
                ".",
            )
            yield more(best, f" It {voice.pays} ", now, then, ".")
        else:
            yield more(how, who, verb, now, then, ".")
    if step.chain is None:
        return
    if step.chain.result in (Region.EVERYWHERE, Region.NOWHERE) and not step.has_consequences:
        yield more("So it is unprofitable." if step.chain.result.cells else "So it is profitable.")
    elif step.changed and (lower := _lower_phase(step.chain, step, voice)):
        yield more("So it gains nothing now, and nothing later, as ", lower, ".")
    elif step.changed and step.chain.result in (Region.EVERYWHERE, Region.NOWHERE):
        kept = (
            _terms(step.kept, step.lettering, voice)
            if step.number is None
            else _letter(step.number, step.lettering, voice)
        )
        sides = (_terms(step.changed, step.lettering, voice), step.changed.value), (kept, step.kept.value)
        changed, own = (joined(dict.fromkeys([Math(terms), voice.formula(x)]), " = ") for terms, x in sides)
        yield from (more("That is worth ", changed, ", against ", own, "."), settled(step.chain, voice))
    else:
        yield more("That is unprofitable if and only if")
        if not step.has_consequences:
            yield voice.chain(step.chain)
        else:
            yield from list(_gain_against_loss(step.chain, step, voice)) or [_solved(step.chain, step, voice)]


@tell.register
def _like_one_shots(like: LikeOneShots, voice: Voice) -> Told:
    game, rows = cast(RepeatedGame, voice.game), list[tuple[Inline, ...]]()
    for step in like.steps:
        assert step.chain
        change = (listed(step.players, "or"), " plays ", actions_words(step.actions, game))
        result = Math(condition(step.chain.result, step.chain.given))
        rows.append((Emphasis(spoken(step.phase)), change, *_compared(step.chain, step, voice), result))
    yield Paragraph((Strong("The other deviations."), " These are checked in the same way."), "below")
    yield Grid(("phase", "deviation", "unprofitable if", "that is", "or"), tuple(rows))


@tell.register
def _idle_one_shots(idle: IdleOneShots, voice: Voice) -> Told:
    game, items = cast(RepeatedGame, voice.game), []
    for step in idle.steps:
        assert step.changed
        where = ("In ", Emphasis(spoken(step.phase)), earlier_words(step.earlier, game), ", ")
        who = (listed(step.players, "or"), f" {voice.gets} ")
        amounts = (voice.formula(step.changed.gain), " instead of ", voice.formula(step.kept.gain))
        change = (" by playing ", actions_words(step.actions, game), ".")
        items.append((paragraph(where, who, amounts, change),))
    yield paragraph(Strong("Deviations that change nothing later."), " None of these gains in its own round:")
    yield Items(tuple(items))


@tell.register
def _more_deviations(step: MoreDeviations, voice: Voice) -> Told:
    yield paragraph(Emphasis("The other deviations were tried in the same way, and are left out here."))


@tell.register
def _concluded(step: Concluded, voice: Voice) -> Told:
    name = perfection_name(cast(RepeatedGame, voice.game)) if step.by_single_deviations else "Nash"
    if not step.by_single_deviations and step.when == Region.EVERYWHERE:
        yield paragraph("No plan of deviations pays from the start.")
    elif not step.by_single_deviations and step.when.cells and voice.is_new(EveryPlan):
        yield paragraph("A search through the plans that act on the phase alone, which is enough, finds no other.")
    if step.has_counts:
        yield paragraph("Within a phase of several rounds, a deviation gains most in its first round or in its last.")
    where = "" if step.when == Region.EVERYWHERE else (" if and only if ", Math(condition(step.when, step.given)))
    yield paragraph(
        "These conditions cannot all hold at once. " if step.clashes else "",
        "So these strategies ",
        (f"form a {name} equilibrium", where) if step.when.cells else f"do not form a {name} equilibrium",
        ".",
    )

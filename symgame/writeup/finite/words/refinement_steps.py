"""The words for the steps of evolutionary stability, perfection and correlated equilibrium."""

from collections.abc import Iterator

from symgame.algebra import Formula, Region
from symgame.algebra.writing import notation as n
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Algebra, AlgebraLine, Grid, Inline, Items, Math, Strong, listed
from symgame.working.finite.tables.correlation import AdviceWeighed, DeviceDefined, IndependentAdvice, PayoffsSpanned
from symgame.working.finite.tables.perfection import DominatedSupports, Domination, NashListed, PerfectionDefined
from symgame.working.finite.tables.stability import Invasion, StabilityDefined, SupportsTested, SupportTest, TieTest
from symgame.writeup.finite.equilibria import equilibria_blocks, heading
from symgame.writeup.finite.tables.correlation import chances_table
from symgame.writeup.narration.names import action, actions, counted
from symgame.writeup.narration.voice import Told, Voice, joined_up, more, paragraph, tell

MOST_COMPARISONS = 24


@tell.register
def _stability_defined(step: StabilityDefined, voice: Voice) -> Told:
    yield paragraph(
        "A strategy, the resident, is evolutionarily stable if it meets two conditions. First, it is a best reply to "
        "itself. Second, if another strategy, the mutant, is a best reply to it too, then the resident does strictly "
        "better against the mutant than the mutant does against itself. Call that difference the resident's lead. "
        "Take in turn each set of actions that the resident might use."
    )
    if len(voice.game.action_labels(0)) > 2:
        yield more("If the lead can fail within a set, so it can in any larger one, which then needs no test.")


@tell.register
def _supports_tested(step: SupportsTested, voice: Voice) -> Told:
    if step.tests:
        yield Items(tuple(tuple(joined_up(_support(test, voice))) for test in step.tests), numbered=True)
    if step.not_shown:
        yield paragraph(f"The tests of {counted(step.not_shown, 'support')} that fail are not printed.")


def _support(test: SupportTest, voice: Voice) -> Told:
    yield paragraph(Strong((actions(test.support), " alone." if not test.invasion else ".")))
    if test.invasion:
        if test.invasion.share is not None:
            yield from _mix_of_two(test.invasion, test.invasion.share, voice)
        else:
            yield more("If the resident meets the first condition, every mix of these is a best reply.")
            yield more(*_invasion(test.invasion, voice))
        if not test.definite.cells:
            is_told = test.invasion.share is not None and not test.invasion.lead
            why = "So" if is_told else "For some mutant that is not positive, so"
            yield more(why, " no strategy that uses all of these is stable.")
            if test.mix:
                where = voice.condition(" for ", test.proper)
                yield more("This rules out ", voice.mix(test.mix), ", which is a best reply to itself", where, ".")
            return
        yield more("That is positive for every such mutant", voice.condition(" just if ", test.definite), ".")
    if test.mix is None:
        return
    if test.invasion:
        alike = ("The actions do equally well only against ", voice.mix(test.mix))
        if not test.proper.cells:
            yield more(*alike, ". So no candidate gives each a positive probability.")
            return
        yield more(*alike, voice.condition(", which needs ", test.proper), ".")
    if test.replies or not test.invasion:
        yield from _first_condition(test, voice)
    for tie in test.ties:
        yield more(*_tie(tie, test, voice))
    if test.stable.cells:
        only = " only for " if any(not tie.stable.cells for tie in test.ties) else " for "
        yield more(Strong(("So it is stable", voice.condition(only, test.stable), ".")))
    else:
        yield more("So it is not stable.")


def _mix_of_two(invasion: Invasion, share: Formula, voice: Voice) -> Told:
    ((label, shift),), second = invasion.shifts, action(invasion.source)
    first, x, d = action(label), voice.formula(share), voice.formula(shift)
    yield more(
        "Let the resident play ", first, " with probability ", x, f". Against it, the expected {voice.payoff}s are:"
    )
    lines = ((name, ": ", voice.expansion(paid)) for name, paid in zip((first, second), invasion.pair))
    yield Algebra(tuple(map(AlgebraLine, lines)))
    if not invasion.lead:
        gap = invasion.pair[0].value - invasion.pair[1].value
        yield more("Their difference is ", voice.formula(gap), ", whatever ", x, " is.")
        if gap.is_constant and gap:
            yield more("The first condition needs it to be zero.")
        else:
            yield more("The first condition needs it to be zero, and then no mix of the two has a lead over another.")
        return
    yield more("The first condition needs these to be equal, and then every mix of the two is a best reply.")
    mutant = Math(n.Sum((voice.expression(share), voice.expression(shift))))
    yield more("Against a mutant with ", mutant, " in place of ", x, ", the advantage of ", second, " over ", first)
    yield more("moves from 0 to ", voice.formula(invasion.lead / shift), ".")
    yield more("The resident's probability of ", second, " exceeds the mutant's by ", d, ", so its lead is")
    yield more(voice.formula(invasion.lead), ".")


def _first_condition(test: SupportTest, voice: Voice) -> Told:
    earned = dict(test.earned)
    own = voice.expansion(earned[test.support[0]])
    yield more(
        *(("Each then ", voice.pays, " ") if test.invasion else ("Against itself it ", voice.pays, " ")), own, "."
    )
    better = [(label, chain) for label, chain in test.replies if not chain.result.cells]
    for label, chain in better[:1] or test.replies:
        rival = ("Against it, ", action(label), f" {voice.pays} ", voice.expansion(earned[label]))
        if not chain.result.cells:
            yield more(*rival, ", which is better.")
        elif chain.result != Region.EVERYWHERE:
            yield more(*rival, ", which is no better if ", voice.region(chain.result, chain.given), ".")
        else:
            how = "worse" if not chain.tie.cells else "the same" if chain.tie == Region.EVERYWHERE else "no better"
            yield more(*rival, f", which is {how}.")


def _invasion(invasion: Invasion, voice: Voice) -> Iterator[Inline]:
    moves = listed((voice.formula(shift), " to ", action(label)) for label, shift in invasion.shifts)
    yield ("Against a mutant that moves a share ", moves, " from ", action(invasion.source))
    yield (", the lead is ", voice.formula(invasion.lead), ".")


def _tie(tie: TieTest, test: SupportTest, voice: Voice) -> Iterator[Inline]:
    opening = "Since " if tie.when == Region.EVERYWHERE else ("If ", voice.region(tie.when), ", then ")
    link = ", " if tie.when == Region.EVERYWHERE else ", and "
    yield (opening, actions(tie.tied), " tie" if tie.tied[1:] else " ties", link, "the second condition decides. ")
    if tie.invasion.pair:
        mutant, resident = action(tie.tied[0]), action(tie.invasion.source)
        paid = [voice.expansion(each) for each in tie.invasion.pair]
        yield (
            "Against ",
            mutant,
            ", ",
            resident,
            f" {voice.pays} ",
            paid[1],
            " and ",
            mutant,
            f" {voice.pays} ",
            paid[0],
        )
        verdict = (" holds", voice.condition(" just if ", tie.stable)) if tie.stable.cells else " fails"
        yield (", so the condition", verdict, ".")
        return
    yield from _invasion(tie.invasion, voice)
    added = [voice.formula(shift) for label, shift in tie.invasion.shifts if label in tie.tied]
    if tie.invasion.shifts[1:]:
        yield (" Here ", listed(added), " cannot be negative.")
    if tie.stable.cells:
        yield (" The lead is positive for every mutant", voice.condition(" just if ", tie.stable), ".")
        return
    there = "." if tie.when == Region.EVERYWHERE else " in this case."
    for label, shift in tie.invasion.shifts:
        others = {other.variables[0]: Formula(0) for _, other in tie.invasion.shifts if other != shift}
        if label in tie.tied and not tie.invasion.lead.substitute(others):
            yield (
                " The lead is 0 against a mutant that moves only to ",
                action(label),
                ", so the condition fails",
                there,
            )
            return
    yield (" For some mutant the lead is not positive, so the condition fails", there)


@tell.register
def _nash_listed(step: NashListed, voice: Voice) -> Told:
    yield paragraph(Strong(f"{heading(step.answer)}."))
    yield from equilibria_blocks(step.answer)


@tell.register
def _perfection_defined(step: PerfectionDefined, voice: Voice) -> Told:
    yield paragraph(
        "An equilibrium is perfect if each strategy stays a best reply along some sequence of ever smaller trembles, "
        "in which every action has a positive probability. With two players, these are just the Nash equilibria in "
        "which no strategy is weakly dominated, by an action or by a mix."
    )


@tell.register
def _dominated_supports(step: DominatedSupports, voice: Voice) -> Told:
    for domination in step.dominations:
        yield paragraph(*_domination(domination, step.player, voice))
    other = " other" if step.dominations else ""
    yield paragraph(f"No{other} strategy that {step.player} uses in these equilibria is weakly dominated.")


def _domination(found: Domination, player: str, voice: Voice) -> Iterator[Inline]:
    is_pure = len(found.support) == 1
    yield "" if found.when == Region.EVERYWHERE else ("If ", voice.region(found.when), ": ")
    yield (f"{player}'s ", "" if is_pure else "equal mix of ", actions(found.support), " is weakly dominated by ")
    yield (voice.mix(found.by), ", since ")
    yield listed((voice.relation(fact.relation), " against ", action(label)) for label, fact in found.against)
    is_plain = any(not fact.relation.signs.allows(0) for _, fact in found.against)
    yield (". So " if is_plain else ", and these are not all ties. So ", player)
    yield (" never plays " if is_pure else " never mixes all of ", actions(found.support), " in a perfect equilibrium")
    yield "." if found.when == Region.EVERYWHERE else " there."


@tell.register
def _device_defined(step: DeviceDefined, voice: Voice) -> Told:
    assert isinstance(voice.game, FiniteGame)
    yield paragraph("A device draws a cell with these probabilities, and tells each player only its own action.")
    yield chances_table(voice.game, step.chances)
    yield paragraph(
        "The distribution is a correlated equilibrium if no one gains by disobeying. A player who is told an action "
        "weighs the cells with that action by their probabilities. Both sides below could be divided by the chance "
        "of that advice, which would change nothing."
    )


@tell.register
def _advice_weighed(step: AdviceWeighed, voice: Voice) -> Told:
    def sides(obeying: n.Expression, straying: n.Expression) -> Math:
        return Math(n.relation(obeying, "≤" if voice.game.costs else "≥", straying))

    rows = tuple(
        (each.player, each.told, each.instead, sides(voice.as_a_sum(each.obeying), voice.as_a_sum(each.straying)))
        for each in step.comparisons[:MOST_COMPARISONS]
    )
    if rows:
        yield Grid(("player", "told", "instead", "obeying against disobeying"), rows, stub=3)
    if rest := step.comparisons[MOST_COMPARISONS:]:
        yield paragraph(f"The other {len(rest)} comparisons are made in the same way.")


@tell.register
def _payoffs_spanned(step: PayoffsSpanned, voice: Voice) -> Told:
    verb = " pays " if voice.game.costs else " gets "
    yield paragraph(f"The conditions are linear in the probabilities, and so are the expected {voice.payoff}s:")
    yield Algebra(tuple(AlgebraLine((name, verb, Math(voice.as_a_sum(paid)))) for name, paid in step.payoffs))
    yield paragraph(
        "So those of the correlated equilibria fill a convex set with finitely many corners. Each corner "
        "makes some weighted sum of them as large as the conditions allow. "
        "These linear programmes were solved by computer, in exact arithmetic."
    )


@tell.register
def _independent_advice(step: IndependentAdvice, voice: Voice) -> Told:
    yield paragraph(
        "These strategies are independent, so a player's own advice says nothing of the others'. "
        "They are a correlated equilibrium just if they are a Nash equilibrium."
    )

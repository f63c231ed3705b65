"""The sections of a finite game's lecture notes and exercise sheet."""

import itertools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Formula, Region, simplify
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs, is_pure, reach
from symgame.model.finite.structure import has_chance, is_simultaneous
from symgame.model.finite.subgames import subgame_roots
from symgame.model.finite.tree import Chance
from symgame.render.document import (
    Block,
    Blocks,
    Document,
    Heading,
    Inline,
    Paragraph,
)
from symgame.solve.answers import Equilibria, Selection
from symgame.solve.finite.courses.answers import CourseListing
from symgame.solve.finite.tables.correlation import Correlated
from symgame.working.finite.records.reply_rules import ReplyRule
from symgame.working.finite.records.results import Complete
from symgame.working.finite.search.search_state import are_probabilities, unknowns_in
from symgame.working.steps import Begin, Split, Steps, Topic
from symgame.writeup.finite.assessments import assessment_blocks, listed_outcomes, outcome_name
from symgame.writeup.finite.complete_information import complete_information_sections
from symgame.writeup.finite.dependence import LONG_LIST, course, dependence_sections, is_unique
from symgame.writeup.finite.dominant_by_type import dominant_action_sections
from symgame.writeup.finite.efficiency import efficiency_sections
from symgame.writeup.finite.equilibria import equilibria_blocks, heading, remarks_in_notes
from symgame.writeup.finite.family_rows import rows_of
from symgame.writeup.finite.forward_induction import forward_induction_sections
from symgame.writeup.finite.introduction import concept_name
from symgame.writeup.finite.outcomes import outcomes, outcomes_section
from symgame.writeup.finite.plots.best_replies import asks_for_all_nash, best_reply_figures, reply_rule_figures
from symgame.writeup.finite.plots.regimes import profile_name
from symgame.writeup.finite.questions import (
    asks_for_the_value,
    final_question,
    in_the_full_game,
    sets_ties_aside,
    working_questions,
)
from symgame.writeup.finite.reached_sets import reached_sets
from symgame.writeup.finite.roles import up_to_roles
from symgame.writeup.finite.saddle_points import saddle_point_sections
from symgame.writeup.finite.statement import the_game
from symgame.writeup.finite.strict_dominance import strict_dominance_sections
from symgame.writeup.finite.subgame_starts import subgame_start_sections
from symgame.writeup.finite.subgames import SUBGAMES, subgame_blocks
from symgame.writeup.finite.survivors import listed_plays, survivor_sections
from symgame.writeup.finite.symmetry import meaning_of_symmetry
from symgame.writeup.finite.tables.correlation import condition_blocks, corner_blocks
from symgame.writeup.finite.tables.figures import payoff_set_figures, replicator_figures
from symgame.writeup.finite.tables.risk_dominance import risk_working
from symgame.writeup.finite.threats import threat_sections
from symgame.writeup.finite.ties import without_ties
from symgame.writeup.finite.trees.labelling import tree_figure
from symgame.writeup.finite.unsupported import unsupported_sections
from symgame.writeup.finite.weak_dominance import weak_dominance_sections
from symgame.writeup.mathematics import math
from symgame.writeup.narration.narrator import TOPICS, letters_for, narrate
from symgame.writeup.narration.voice import Voice
from symgame.writeup.plots.figures import kind_asked_for
from symgame.writeup.section_names import EVERY_SECTION
from symgame.writeup.sections import Section, SectionName, as_exercise, as_notes
from symgame.writeup.shorthand import Shorthand

MOST_COMPARED = 3  # equilibria; among more, the game with complete information is only an aside
MOST_NODES_IN_BOLD = 40  # the play of a larger tree is not drawn
MOST_PLAYS_DRAWN = 3
MOST_SETS_NAMED = 8


def notes_document(
    answer: Equilibria, steps: Steps, wanted: Collection[str] = EVERY_SECTION, scope: Blocks = ()
) -> Document:
    """The game, the working, the equilibria, and how they move with the parameters."""
    game, letters = answer.game, _letters(answer, steps)
    first = next((step for step in steps if not sets_ties_aside(step)), None)
    opening = () if first is None or isinstance(first, Begin | Split) else (Heading("The working"),)
    working = Section(SectionName.WORKING, "", (*opening, *narrate(steps, game, 1, letters)))
    has_deck = any(isinstance(node, Chance) and node.draws_card for node in game.shape.nodes)
    if has_deck and SectionName.GAME in wanted:  # the caption of a card game's tree has said what N is
        letters = replace(letters, sums={})
    sections = [
        _statement(answer, scope),
        *subgame_start_sections(game, answer.question),
        *_with_definitions([working], letters),
        *_equilibria(answer, steps),
    ]
    shown = steps if SectionName.WORKING in wanted else ()
    return as_notes(game, [*sections, *_further_questions(answer, shown, is_exercise=False)], wanted)


def exercise_document(
    answer: Equilibria, steps: Steps, wanted: Collection[str] = EVERY_SECTION, scope: Blocks = ()
) -> Document:
    """One question for each part of the working."""
    game, letters = answer.game, _letters(answer, steps)
    closing = next((i for i, step in enumerate(steps) if isinstance(step, Complete)), len(steps))
    why, later = steps[closing : closing + 1], steps[closing + 1 :]
    *results, pictures = _equilibria(answer, steps)
    completeness = Section(SectionName.WORKING, "", narrate(why, game, 2, letters))
    shown = steps if SectionName.WORKING in wanted else ()
    tests = list(working_questions(later, answer, letters))
    further = list(_further_questions(answer, shown, is_exercise=True))
    if tests:
        tests = in_the_full_game(tests, shown[:closing], wanted)
    else:
        further = in_the_full_game(further, shown, wanted)
    if Begin(Topic.TREMBLES) in later:  # the list holds only those that pass
        ending = [completeness, *tests, *results, pictures]
    else:
        ending = [*results, completeness, pictures, *tests]
    sections = [
        _statement(answer, scope),
        *subgame_start_sections(game, answer.question),
        *working_questions(steps[:closing], answer, letters),
        *ending,
        *further,
    ]
    return as_exercise(game, _with_definitions(sections, letters), wanted)


def course_sections(answer: CourseListing, method: Sequence[Block]) -> list[Section]:
    """Where whole strategies are too many, each subgame's own equilibria are the working."""
    paths = answer.paths
    title, *courses = outcomes_section(paths)
    assert isinstance(title, Heading)
    sections = [the_game(paths.game), Section(SectionName.WORKING, "The method", method)]
    if answer.cases:
        question = "Solve each subgame, from the last ones back, and say what must hold off the path."
        sections.append(Section(SectionName.WORKING, SUBGAMES, subgame_blocks(answer), question))
    name = concept_name(paths.game, paths.question.concept)
    question = f"List the courses of play of the {kind_asked_for(paths.question)}{name} equilibria, with payoffs."
    sections.append(Section(SectionName.EQUILIBRIA, title.text, (*courses, *remarks_in_notes(paths)), question))
    return [*sections, *threat_sections(paths.game, paths.question)]


def correlated_sections(answer: Correlated, steps: Steps) -> list[Section]:
    game, middle = answer.game, steps.index(Begin(Topic.PAYOFF_SET))
    conditions = [*narrate(steps[1:middle], game, 2), *condition_blocks(game)]
    corners = [*narrate(steps[middle + 1 :], game, 2), *corner_blocks(answer)]
    tasks = "Write down the conditions for a correlated equilibrium.", "Find the corners of the set of their payoffs."
    return [
        the_game(game),
        Section(SectionName.WORKING, TOPICS[Topic.OBEDIENCE], conditions, tasks[0]),
        Section(SectionName.EQUILIBRIA, TOPICS[Topic.PAYOFF_SET], corners, tasks[1]),
        Section(SectionName.PICTURES, "", payoff_set_figures(answer)),
    ]


def _statement(answer: Equilibria, scope: Blocks) -> Section:
    section = the_game(answer.game)
    return replace(section, blocks=(*section.blocks, *scope, *meaning_of_symmetry(answer)))


def _letters(answer: Equilibria, steps: Steps) -> Shorthand:
    """The table of equilibria and the working use the same letters."""
    return letters_for(steps, answer.game, rows_of(answer.families, answer.game)[1])


def _with_definitions(sections: Sequence[Section], letters: Shorthand) -> list[Section]:
    """Each letter is defined in the first part of the working that uses it."""
    defined = []
    for section in sections:
        if section.name is SectionName.WORKING:
            used = letters.used_in(section.blocks)
            section, letters = replace(section, blocks=used.defined_in(section.blocks)), letters.without(used)
        defined.append(section)
    return defined


def _equilibria(answer: Equilibria, steps: Steps) -> Iterator[Section]:
    game, question = answer.game, answer.question
    curves = best_reply_figures(game, question) if asks_for_all_nash(game, question) else []
    last = [step.topic for step in steps if isinstance(step, Begin)][-1:]
    rules = [step for step in steps if isinstance(step, ReplyRule) and not step.in_brief]
    if not curves and last == [Topic.MATCHING] and len(rules) == 2 and _are_rivals(rules, answer):
        curves = reply_rule_figures(game, rules)
    if last in ([Topic.REPLY_FUNCTIONS], [Topic.MATCHING]):
        yield Section(SectionName.PICTURES, "", curves)  # they follow the words that they draw
        curves = []
    yield Section(
        SectionName.EQUILIBRIA,
        heading(answer),
        [*_listing(answer, steps), *_value(answer), *remarks_in_notes(answer)],
        final_question(answer, steps),
    )
    yield Section(SectionName.PICTURES, "", [*_play_figures(answer), *curves, *replicator_figures(answer)])


def _value(answer: Equilibria) -> Iterator[Block]:
    if not asks_for_the_value(answer):
        return
    game, values = answer.game, {family.payoffs[0] for family in answer.families}
    paid = f"{game.players[0]}'s {'cost' if game.costs else 'payoff'}"
    value = (", ", math(next(iter(values)), game.domain), ",") if len(values) == 1 else ""
    yield Paragraph(
        (
            f"In a {'constant' if game.total else 'zero'}-sum game the equilibrium strategies are just the optimal "
            f"ones, which have the best worst case. {paid}",
            value,
            " is the value of the game.",
        )
    )


def _are_rivals(rules: Sequence[ReplyRule], answer: Equilibria) -> bool:
    """Whether all the equilibria are where these two best replies meet."""
    game, players = answer.game, {rule.play.mover.player for rule in rules}
    return len(players) == 2 and is_simultaneous(game.shape) and asks_for_all_nash(game, answer.question)


def _listing(answer: Equilibria, steps: Steps) -> Blocks:
    """A lone pure equilibrium of a small game needs no table. In a tree, its strategies stand beside its outcome."""
    game, tree = answer.game, answer.game.shape
    if by_outcome := listed_outcomes(answer):
        return assessment_blocks(by_outcome, answer)
    is_small = len(tree.members) <= MOST_SETS_NAMED and not (has_chance(tree) or game.reports)
    if not (is_small and is_unique(answer) and is_pure(only := answer.families[0]) and only.when == Region.EVERYWHERE):
        return _tables(answer, steps)
    leaf = max(node for node, chance in reach(tree, only.play).items() if chance)
    voice = Voice(game, Shorthand(game.domain))
    name = ("The only one is the strategy profile ", profile_name(only, game))
    if is_simultaneous(tree):
        return (Paragraph((name, ", where ", voice.payoffs(only.payoffs, each="each"), ".")),)
    slashes = ", in which slashes separate a player's moves" if any(at.index for at in tree.members) else ""
    return (
        Paragraph((name, slashes, ". Along its path, ", course(game, leaf), ". ", voice.payoffs(only.payoffs), ".")),
    )


def _tables(answer: Equilibria, steps: Steps) -> Blocks:
    """The equilibria at ties that the working leaves aside get one sentence."""
    shown, remark = without_ties(answer, steps)
    if len(distinct := up_to_roles(shown)) < len(shown.families):
        exchanged = Paragraph("Exchanging the players' roles in a row gives the other equilibria.", explains="above")
        return (*_table(replace(answer, families=distinct)), exchanged, *remark)
    return (*_table(shown), *remark)


def _table(answer: Equilibria) -> Blocks:
    legend = Paragraph("Where a player mixes, an action is given with its probability.", explains="below")
    return (*(() if all(map(is_pure, answer.families)) else (legend,)), *equilibria_blocks(answer))


def _play_figures(answer: Equilibria) -> Iterator[Block]:
    """Where players move in turn, the tree again with the play in bold, once for each path of play."""
    game, tree = answer.game, answer.game.shape
    if is_simultaneous(tree) or len(tree.nodes) > MOST_NODES_IN_BOLD or len(game.pieces) > 1:
        return
    by_path: dict[object, Family] = {}
    plain = [family for family in answer.families if not is_on_knife_edge(family.when)] or answer.families
    for family in sorted(plain, key=lambda family: not is_pure(family)):
        path = tuple(family.play[at] for at in sorted(reached_sets(game, family)))
        is_continuum = bool(unknowns_in(itertools.chain(*path)))  # its labels would crowd the tree
        if not family.radicals and not (is_continuum and by_path):
            by_path.setdefault(family.payoffs if answer.signalling else path, family)
    is_short = bool(listed_outcomes(answer)) or len(answer.families) <= LONG_LIST
    most = MOST_PLAYS_DRAWN if len(by_path) <= MOST_PLAYS_DRAWN else int(is_short)
    for i, family in enumerate(sorted(list(by_path.values())[:most], key=answer.families.index)):
        roots = subgame_roots(tree) if is_pure(family) and answer.question.concept.row.in_subgames else []
        values = {root: expected_payoffs(tree, family.play, root) for root in roots if root}
        which = _name_of(family, answer)
        worth = " The payoffs of a subgame are shown at its first node." if values else ""
        has_slashes = is_pure(family) and any(at.index for at in tree.members)
        is_named = not (is_unique(answer) or listed_outcomes(answer))
        slashes = " Slashes separate a player's moves." if has_slashes and is_named else ""
        uses_all = all(all(mix) for mix in family.play.values())
        marks = " Each move is shown with its probability." if uses_all else " The chosen moves are in bold."
        caption = (which, ".", slashes, marks, worth)
        figure = tree_figure(game, play=family.play, values=values, beliefs=family.beliefs, caption=caption)
        if not i and listed_outcomes(answer)[1:]:  # or a slide would set it beside the words on the last outcome
            yield Heading("The play on the tree", 2)
        yield replace(figure, caption=(which, ".")) if i else figure


def _name_of(family: Family, answer: Equilibria) -> Inline:
    game, by_outcome = answer.game, listed_outcomes(answer)
    if len(by_outcome) == 1 or is_unique(answer):
        return f"The {kind_asked_for(answer.question)}equilibrium"
    for number, one in enumerate(by_outcome, 1):
        if any(_moves(member) == _moves(family) for member in one.members):
            return outcome_name(one, number, game)
    given = game.domain & are_probabilities((Formula(letter), 1 - Formula(letter)) for letter in family.free)
    region = simplify(family.when, given) if family.free else family.when
    when = "" if region == Region.EVERYWHERE else (", for ", math(region, given))
    if is_pure(family):
        return ("The equilibrium ", profile_name(family, game), when)
    return ("A family of equilibria" if family.free else "A mixed equilibrium", when)


def _moves(family: Family) -> list[str]:
    return [str(odds) for odds in family.formulas()]


def _has_one_value(answer: Equilibria) -> bool:
    only, *others = answer.families
    is_all = answer.question.selection in (Selection.ALL, Selection.PURE) and not answer.question.symmetric
    return is_all and not (others or only.free or only.radicals) and only.when == Region.EVERYWHERE


def _further_questions(answer: Equilibria, working: Steps, is_exercise: bool) -> Iterator[Section]:
    game, paths = answer.game, outcomes(answer)
    if not is_simultaneous(game.shape):
        yield from survivor_sections(game, listed_plays(answer, paths))
        yield from threat_sections(game, answer.question)
        yield from unsupported_sections(answer)
    if not answer.question.concept.row.on_tables:
        yield from dominant_action_sections(game)
    yield from dependence_sections(answer, paths) if game.parameters else ()
    if 0 < len(answer.families) <= MOST_COMPARED and not answer.missing:
        yield from complete_information_sections(game, answer.families[0].payoffs if _has_one_value(answer) else ())
    if not answer.question.concept.row.on_tables:
        yield from saddle_point_sections(game)
        yield from strict_dominance_sections(game, working)
        yield from weak_dominance_sections(answer, working)
        yield from forward_induction_sections(answer)
    if risks := risk_working(answer, with_ties=is_exercise and not game.parameters):
        question = "Does one of the strict equilibria risk dominate the other?"
        yield Section(SectionName.EQUILIBRIA, "Risk dominance", risks, question)
    if not answer.missing:
        yield from efficiency_sections(paths, game, concept_name(game, answer.question.concept), is_exercise)

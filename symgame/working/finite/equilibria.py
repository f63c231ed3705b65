"""The working behind `solve`: chooses the shortest route, and checks its result against the solver's list."""

from dataclasses import replace
from math import prod

from symgame.algebra import Formula, Region, Undecided, exists, simplify, union, without
from symgame.algebra.generic import is_on_knife_edge, off_its_edges
from symgame.model.family import Family
from symgame.model.finite.decks import deck_cases
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import reduced_form, reduced_strategy_count
from symgame.model.finite.structure import has_chance, has_perfect_information, is_simultaneous, is_table
from symgame.model.finite.tree import FiniteGame, Piece
from symgame.solve.answers import Equilibria, Question, Selection
from symgame.solve.finish import with_equations
from symgame.solve.finite.beliefs.signalling import classify, sender_receiver
from symgame.solve.finite.equilibria import solve
from symgame.solve.finite.symmetries import symmetry_of
from symgame.solve.work import OutOfBudget, Work
from symgame.working.case_splits import in_reading_order, split, without_knife_edges
from symgame.working.finite.borderline import (
    borderline_cases,
    dwells_on_ties,
    is_cut_short,
    meets_ties_late,
    off_the_thresholds,
    thresholds_of,
    with_ties_named,
)
from symgame.working.finite.by_outcome import kind_on_the_path
from symgame.working.finite.in_brief import in_brief
from symgame.working.finite.records.choices import Tie
from symgame.working.finite.records.results import AllFound, Complete, Conclusion, Reason
from symgame.working.finite.routes.backward_induction import Induction
from symgame.working.finite.routes.guessing import by_guessing
from symgame.working.finite.routes.intuitive_criterion import intuitive_criterion
from symgame.working.finite.routes.learning import Learnt
from symgame.working.finite.routes.public_states import state_by_state
from symgame.working.finite.routes.signalling import KINDS
from symgame.working.finite.routes.simultaneous import counting_route, table_route
from symgame.working.finite.routes.summary import some_checked
from symgame.working.finite.routes.symmetry import symmetric_route
from symgame.working.finite.search.agreement import Disagreement, agree, lies_within, without_repeats
from symgame.working.finite.search.belief_classes import belief_classes, concentrated, reaching
from symgame.working.finite.search.glossary import Glossary, by_chances_of_going_on, glossary_of, relettered
from symgame.working.finite.search.pivots import with_pivotal_gains
from symgame.working.finite.search.posteriors import posteriors
from symgame.working.finite.search.search_state import SearchState, TooLong, unknowns_in
from symgame.working.finite.search.signals import is_long_talk, senders
from symgame.working.finite.search.stages import moves_twice, single_changes_suffice, stages_of
from symgame.working.finite.search.suppositions import BUDGET, Search
from symgame.working.finite.short_routes import has_many_strategies, short_route, with_types_in_tables
from symgame.working.finite.table_methods.marking import planned, tabulated, worked_cell
from symgame.working.finite.table_methods.matrices import in_strategic_form
from symgame.working.finite.table_methods.undominated import Undominated, small_tables
from symgame.working.steps import Begin, Gap, Omitted, Steps, Topic, every

BUDGET_FOR_SIGNS = 4_000  # an argument whose signs take more than this is summarised
BUDGET_FOR_SIGNALS = 16_000  # most candidates fail, and get a line at most
MOST_PIECES = 4
MOST_THRESHOLDS = 10
MOST_CELLS_OF_A_TREE = 36


def explain_equilibria(answer: Equilibria, work: Work) -> Steps:
    """The working behind an answer: the whole argument if it is short, and else a summary that says it is one."""
    return (*_equilibria(answer, work, glossary_of(answer.families)), *intuitive_criterion(answer))


def explained_in_one_alphabet(answer: Equilibria, work: Work) -> tuple[Equilibria, Steps]:
    """The working at a handout's length, and the answer rewritten in its letters."""
    glossary: Glossary = {}
    steps, families, game = _equilibria(answer, work, glossary, is_handout=True), answer.families, answer.game
    if not is_simultaneous(game.shape):
        if can_skip_ties(answer) and meets_ties_late(steps):
            steps, glossary = _between_thresholds(answer, steps, work) or (steps, glossary)
        steps = in_brief(steps, game.domain)
        families = tuple(by_chances_of_going_on(family, game.shape, glossary) for family in families)
        if can_skip_ties(answer) and has_perfect_information(game.shape):
            families = _left_to_right(families, game.domain)
    else:
        families = without_repeats(families, game.domain)
        if is_cut_short(steps) or dwells_on_ties(steps):
            steps, glossary = _between_thresholds(answer, steps, work) or (steps, glossary)
    if (found := next(every(AllFound, steps), None)) and not (game.reports or any(f.radicals for f in families)):
        families = tuple(
            _as_listed(family, answer)
            for family in sorted(found.families, key=lambda family: _place_in_list(family, game))
            if not (answer.omits_knife_edges and is_on_knife_edge(family.when))
        )
    families = relettered(families, glossary, game)
    # The criterion's conditions are in the families' letters too.
    answer = replace(answer, families=families, signalling=classify(game, families) if answer.signalling else ())
    return answer, (*steps, *intuitive_criterion(answer))


def can_skip_ties(answer: Equilibria) -> bool:
    """Whether a handout treats just the strict cases: in a tree, unless it is argued by types or beliefs."""
    game, question = answer.game, answer.question
    if question.concept.has_beliefs or is_simultaneous(game.shape):
        return False
    return len(stages_of(game.shape, question.concept)) > 1 or not (question.symmetric or has_chance(game.shape))


def _between_thresholds(answer: Equilibria, whole: Steps, work: Work) -> tuple[Steps, Glossary] | None:
    """The working for all but the borderline values of the parameters. None if that would gain nothing."""
    regions = [family.when for family in answer.families] + [case.when for case in borderline_cases(whole)]
    thresholds = thresholds_of(regions)
    if answer.omits_knife_edges or answer.question.concept.has_beliefs or not 0 < len(thresholds) <= MOST_THRESHOLDS:
        return None
    game, glossary = off_the_thresholds(answer.game, thresholds), Glossary()
    if not game.pieces:  # the author has assumed a tie
        return None
    lasting = tuple(family for family in answer.families if not is_on_knife_edge(family.when))
    steps = _equilibria(replace(answer, game=game, families=lasting), work, glossary, is_handout=True)
    if is_cut_short(steps) or any(every(Conclusion, steps)):
        return None
    return with_ties_named(steps, thresholds), glossary


def _left_to_right(families: tuple[Family, ...], domain: Region) -> tuple[Family, ...]:
    """In the order of the cases of backward induction."""
    lasting = [family for family in families if not is_on_knife_edge(family.when)]
    try:
        ordered = in_reading_order(
            (simplify(exists(off_its_edges(family.when), family.free), domain), family) for family in lasting
        )
    except Undecided:
        return families
    return (*(family for _, family in ordered), *(family for family in families if family not in lasting))


def _as_listed(family: Family, answer: Equilibria) -> Family:
    """The working may use beliefs where the concept has none."""
    beliefs, domain = family.beliefs if answer.question.concept.has_beliefs else {}, answer.game.domain
    return with_equations(replace(family, when=simplify(family.when, domain), beliefs=beliefs), domain)


def _place_in_list(family: Family, game: FiniteGame) -> tuple[bool, int]:
    """In the order of the working's sections, with those that need a tie last."""
    kind = kind_on_the_path(family, game)
    return is_on_knife_edge(family.when), [*KINDS, ""].index(kind)


def _equilibria(answer: Equilibria, work: Work, glossary: Glossary, is_handout: bool = False) -> Steps:
    steps = _by_the_shortest_route(answer, work, glossary, is_handout)
    steps = with_types_in_tables(steps, answer.game, answer.question) if is_handout else steps
    steps = with_pivotal_gains(steps, answer.game) if answer.question.symmetric else steps
    takes_beliefs = steps and isinstance(steps[0], Begin) and not isinstance(steps[-1], Learnt)  # that has its own
    return (*posteriors(answer.game), *steps) if takes_beliefs else steps


def _by_the_shortest_route(answer: Equilibria, work: Work, glossary: Glossary, is_handout: bool) -> Steps:
    if answer.question.selection in (Selection.ONE, Selection.EXTREME) or answer.missing:
        return (Omitted(Gap.SELECTION), *some_checked(answer, glossary))
    if is_handout and has_many_strategies(answer) and (steps := short_route(answer.game, answer.question)):
        return steps
    before = dict(glossary)
    concept = answer.question.concept
    is_plain = concept.row.in_subgames and not concept.has_beliefs and not answer.question.symmetric
    tables = small_tables(answer.game, work) if is_plain else []
    budget = BUDGET_FOR_SIGNALS if concept.has_beliefs and senders(answer.game.shape) else BUDGET_FOR_SIGNS
    try:
        with Work(budget, work.on_progress, doing="writing out the working").counting_decisions():
            if tables:
                cases = [(left.region, _through_what_is_left(answer, left, work, glossary)) for left in tables]
                return split(cases, answer.game.domain)
            _require_one_set_of_subgames(answer)
            if _needs_its_table(answer.game, answer.question):
                return _through_the_table(answer, work, glossary)
            return _argued(answer, work, set(), glossary, is_handout and can_skip_ties(answer))
    except (TooLong, OutOfBudget, Undecided):
        for meaning in glossary.keys() - before.keys():  # the reader never sees the letters of this attempt
            del glossary[meaning]
        return _summary(answer, glossary)


def _require_one_set_of_subgames(answer: Equilibria) -> None:
    """The working does not cover small decks that have subgames of their own."""
    cases = (case for piece in answer.game.pieces for case in deck_cases(piece.tree, piece.when))
    if answer.question.concept.row.in_subgames and any(case.origins for case in cases):
        raise TooLong


def _argued(
    answer: Equilibria, work: Work, reasons: set[Reason], glossary: Glossary, skips_ties: bool = False
) -> Steps:
    game = answer.game
    if len(game.pieces) > MOST_PIECES:
        raise TooLong
    pure = answer.question.selection is Selection.PURE
    search = Search(
        Work(BUDGET, work.on_progress), pure, skips_ties, listed=answer.families, reasons=reasons, glossary=glossary
    )
    pieces = [(piece.when, piece) for piece in game.pieces]
    pieces = in_reading_order(pieces) if skips_ties else pieces
    steps = split([(when, _route(answer, piece, search)) for when, piece in pieces], game.domain)
    if not answer.omits_knife_edges:
        return _compared(steps, answer, search)
    # The working has met the knife edges too, so it is held against the whole list before they are cut.
    whole = solve(game, replace(answer.question, generic=False), Work(BUDGET, work.on_progress))
    if whole.missing:
        raise TooLong
    return (Omitted(Gap.KNIFE_EDGES), *without_knife_edges(_compared(steps, whole, search), game.domain))


def _needs_its_table(game: FiniteGame, question: Question) -> bool:
    """Whether a player moves twice in a tree that has no subgames to split it."""
    is_whole = len(stages_of(game.shape, question.concept)) == 1
    return is_whole and not question.concept.has_beliefs and moves_twice(game.shape)


def _through_the_table(answer: Equilibria, work: Work, glossary: Glossary) -> Steps:
    game, tree, form = answer.game, answer.game.shape, sequence_form(answer.game.shape)
    cells = prod(reduced_strategy_count(form, player) for player in tree.movers)
    if cells > MOST_CELLS_OF_A_TREE or form.forgetful_set or len(tree.movers) < 2 or answer.question.symmetric:
        raise TooLong
    if len(tree.movers) > 2 and game.parameters and answer.question.selection is not Selection.PURE:
        raise TooLong  # such a table is full of ties, and its equations are not linear
    table = solve(in_strategic_form(game, reduced_form), answer.question, Work(BUDGET, work.on_progress))
    if table.missing:
        raise TooLong
    strategic = reduced_form(tree)
    example = (worked_cell(game, tree, strategic),) if len(game.pieces) == 1 else ()
    return (
        Begin(Topic.STRATEGIC_FORM),
        *planned(game, tree, strategic),
        *example,
        *_argued(table, work, {Reason.KUHN}, glossary),
    )


def _through_what_is_left(answer: Equilibria, left: Undominated, work: Work, glossary: Glossary) -> Steps:
    reasons = {Reason.DOMINANCE, Reason.CUT} if left.cut.play else {Reason.DOMINANCE}
    if left.cells == 1:
        return (*left.steps, Complete(tuple(r for r in Reason if r in reasons), compared=False))
    table = solve(left.as_table(answer.game), answer.question, Work(BUDGET, work.on_progress))
    if table.missing:
        raise TooLong
    if any(len(left.tree.information_sets(player)) > 1 for player in left.tree.movers):
        reasons.add(Reason.KUHN)
    return (*left.leading_to_table(answer.game, is_drawn=False), *_argued(table, work, reasons, glossary))


def _route(answer: Equilibria, piece: Piece, search: Search) -> Steps:
    game, question = answer.game, answer.question
    symmetry = symmetry_of(game, search.work) if question.symmetric else None

    def at_once(game: FiniteGame, piece: Piece) -> Steps:
        if counted := counting_route(game, piece, search, question.symmetric):
            return counted
        return (
            symmetric_route(game, piece, question.concept, symmetry, search)
            if symmetry
            else table_route(game, piece, search)
        )

    if not question.concept.has_beliefs and (by_state := state_by_state(game, piece, symmetry, at_once, search)):
        return by_state
    by_stages = len(stages_of(piece.tree, question.concept)) > 1 and not question.concept.has_beliefs
    if (symmetry and not by_stages) or is_table(piece.tree):
        return at_once(game, piece)
    if sequence_form(piece.tree).forgetful_set:
        raise TooLong
    return Induction(game, piece, question.concept, search, symmetry=symmetry).whole_game()


def _compared(steps: Steps, answer: Equilibria, search: Search) -> Steps:
    """The steps, once their equilibria are held against the solver's, with the reasons why nothing is missing."""
    game, concept, reasons = answer.game, answer.question.concept, search.reasons
    ties = (exists(tie.when, sorted(unknowns_in(map(Formula, tie.when.variables)))) for tie in every(Tie, steps))
    domain = without(game.domain, union(ties))
    classes = belief_classes(game, concept) if concept.has_beliefs and search.has_used_beliefs else {}
    wanted = [reaching(concentrated(family, game, classes), game, classes) for family in answer.families]
    exact = single_changes_suffice(game.shape, concept)
    if concept.has_beliefs and not search.has_used_beliefs:
        reasons = reasons | {Reason.ALL_REACHED}

    def closing(compared: bool, *more: Reason) -> Steps:
        found = (
            (AllFound(tuple(search.found)),)
            if compared and not classes and _can_be_listed(search.found, answer)
            else ()
        )
        return (*found, Complete(tuple(r for r in Reason if r in reasons or r in more), compared))

    if search.has_used_beliefs and is_long_talk(game.shape):  # the working has one equilibrium for each outcome
        if lies_within(search.found, answer.families, domain) is False:
            raise Disagreement("the solver lacks an equilibrium")
        return (*steps, *closing(False))
    if exact and not (concept.row.consistent and search.has_used_beliefs):
        if not search.has_gaps:
            return (*steps, *closing(agree(search.found, answer.families, domain, wanted)))
        if lies_within(search.found, answer.families, domain) is False:
            raise Disagreement("the solver lacks an equilibrium")
        return (*steps, *some_checked(answer, search.glossary))
    # The working's conditions are necessary here, but it is the solver that shows which of its results stand.
    if search.has_gaps:
        if lies_within(search.found, answer.families, domain):
            return (*steps, *some_checked(answer, search.glossary))
        raise TooLong
    if (covered := lies_within(wanted, search.found, domain)) is False:
        raise Disagreement("the working lacks an equilibrium")
    if stands := lies_within(search.found, answer.families, domain):
        consistency = [Reason.CONSISTENCY] if concept.row.consistent else []
        return (*steps, *closing(bool(covered), *consistency))
    if not exact or stands is None:
        raise TooLong
    return (Omitted(Gap.CONSISTENCY), *steps, *closing(False))


def _can_be_listed(found: list[Family], answer: Equilibria) -> bool:
    """Whether these are equilibria with beliefs or signals, and have all that the concept asks for."""
    tree = answer.game.shape
    if not answer.question.concept.has_beliefs:
        return sender_receiver(tree) is not None
    hidden = {at for at, nodes in tree.members.items() if nodes[1:]}
    return bool(hidden) and all(hidden <= family.beliefs.keys() for family in found)


def _summary(answer: Equilibria, glossary: Glossary) -> Steps:
    game, question = answer.game, answer.question
    if steps := short_route(game, question, not has_many_strategies(answer)) or by_guessing(answer, glossary):
        return steps
    table: Steps = ()
    if len(game.pieces) == 1 and len(stages_of(game.shape, question.concept)) == 1 and not question.concept.has_beliefs:
        table = tabulated(SearchState(game, game.shape, game.domain))
    opening = (Begin(Topic.STRATEGIC_FORM), *table) if table else ()
    return (*opening, Omitted(Gap.SEARCH), *some_checked(answer, glossary))

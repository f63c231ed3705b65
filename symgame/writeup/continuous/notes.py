"""The sections of the lecture notes and exercise sheet for a game with intervals."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from symgame.algebra import ZERO, Formula, Kind, Signs, Undecided, simplify
from symgame.calculus.functions import calls_in, depends_on
from symgame.model.continuous.offers import offers_in, round_of
from symgame.model.continuous.rules import ContinuousGame, Draw, Move, nodes_from
from symgame.render.document import Figure, Inline, Paragraph, listed
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.planner import pure_courses
from symgame.solve.continuous.signals.equilibria import Signals
from symgame.solve.work import OutOfBudget, Work
from symgame.working.continuous.contracts import Contract
from symgame.working.continuous.menus import BestMenu
from symgame.working.continuous.pieces import ends_of, is_knife_edge, values_of
from symgame.working.continuous.records import (
    Contenders,
    LeftOut,
    Meeting,
    Part,
    Reduced,
    Repeat,
    Rule,
    Stationary,
    Task,
    Tie,
    TooLong,
)
from symgame.working.continuous.second_price import SafePicks
from symgame.working.steps import Steps, every
from symgame.writeup.continuous.at_once import benchmark_sections
from symgame.writeup.continuous.complete_information import complete_information_sections
from symgame.writeup.continuous.joint_optimum import planner_sections
from symgame.writeup.continuous.mixing import mixing_sections
from symgame.writeup.continuous.plots.best_replies import reply_figures
from symgame.writeup.continuous.plots.example import main_values
from symgame.writeup.continuous.plots.statics import regime_map
from symgame.writeup.continuous.regimes import supposition
from symgame.writeup.continuous.result import menu_section, result_section
from symgame.writeup.continuous.rounds import outcome_from
from symgame.writeup.continuous.rows import payoffs_of
from symgame.writeup.continuous.signals import notes as signal_notes
from symgame.writeup.continuous.statement import statement_sections
from symgame.writeup.continuous.threats import threat_sections
from symgame.writeup.continuous.trees.labelling import tree_figure
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words import stage_steps
from symgame.writeup.continuous.words.second_price_steps import safe_section
from symgame.writeup.effects import effects, effects_question
from symgame.writeup.narration.voice import Voice, joined_up, tell
from symgame.writeup.plots.figures import adds_to_a_list
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.title import the_parameters

QUESTIONS = {
    Task.BEST_REPLIES: "Find each player's best reply.",
    Task.DOMINANCE: "Show that each type of each player has a weakly dominant choice, and find it.",
    Task.INTERSECTION: "Use the best replies to find all the equilibria in pure strategies.",
    Task.JUMPS: "Find all the equilibria in pure strategies. Ask, case by case, who would gain by deviating.",
    Task.TABLE: "Find each player's best replies, and where they meet.",
    Task.MAIN_CASE: "Write down the first-order conditions, and solve them.",
}


def sections(answer: Courses, steps: Steps, work: Work) -> list[Section]:
    if isinstance(answer, Signals):
        return signal_notes.sections(answer, steps, work)
    game = answer.game
    has_stages = bool(answer.whole and answer.whole.inner)
    tree = tree_figure(game, game.statements) if has_stages and _is_worth_a_tree(game) else None
    working = list(working_sections(answer, steps))
    if best := next(every(BestMenu, steps), None):
        return [*statement_sections(game, None), *working, menu_section(best, game)]
    if safe := next(every(SafePicks, steps), None):
        return [*statement_sections(game, None), *working, safe_section(safe, game)]
    curves, regimes = _figures(answer, steps, work)
    is_dominant = has_stages and any(step.is_by_dominance for step in every(Meeting, steps))
    if is_dominant or any(part.task is Task.JUMPS for part in every(Part, steps)):
        curves = []  # the argument makes no use of them
    has_first_rivals = has_stages and answer.whole and answer.whole.stage.agents[1:]
    public = say.branches(dict.fromkeys(game.choices, ZERO), Voice(game, Shorthand(game.domain)))
    has_types = any(c.types and c.types not in public for c in game.choices)  # an agreement could not make them known
    shown_at = len(working) if has_first_rivals or working[2:] else 1  # the curves follow the replies that they show
    found = [
        *statement_sections(game, tree),
        *working[:shown_at],
        Section(SectionName.PICTURES, "", curves),
        *working[shown_at:],
        result_section(answer, steps),
        *complete_information_sections(answer),
        *threat_sections(answer),
        Section(
            SectionName.PARAMETERS,
            ("How the outcome moves with ", the_parameters(game)),
            [*regimes, *(moves := effects(answer.families, game, _name_of_first(answer)))],
            effects_question(
                answer.families if moves else (), game, partial(supposition, families=answer.families, game=game)
            ),
        ),
    ]
    if not (answer.missing or has_types):
        found += planner_sections(answer.families, game, lambda: pure_courses(game), has_stages)
    found += mixing_sections(answer, steps)
    found += benchmark_sections(answer)  # last, so that "the equilibrium" means one thing up to here
    return [section for section in found if section.blocks]


def _name_of_first(answer: Courses) -> str:
    """For the first equilibrium, if it alone has everyone choose the same wherever it exists."""
    if not answer.families[1:]:
        return ""
    first, *others = answer.families
    picks = {action for (action,) in first.play.values()}
    if (
        len(first.play) != len(answer.game.players)
        or len(picks) > 1
        or not depends_on(picks.pop(), answer.game.parameters)
    ):
        return ""
    rivals = [each for each in others if not is_knife_edge(simplify(each.when & first.when, answer.game.domain))]
    return "the symmetric equilibrium" if rivals and all(len(set(x.play.values())) > 1 for x in rivals) else ""


def _is_worth_a_tree(game: ContinuousGame) -> bool:
    """A long chain of picks, with no branch, says no more than the order of play does."""
    return len(game.choices) < 3 or any(isinstance(node, Move | Draw) for node in nodes_from(game.root))


def working_sections(answer: Courses, steps: Steps) -> Iterator[Section]:
    voice = Voice(answer.game, Shorthand(answer.game.domain), level=2)
    replies: list[Part] = []
    for step in steps:
        if isinstance(step, Part) and step.task is Task.STAGE and (number := round_of(step.choices[0], answer.game)):
            if step.choices[0].labels:
                replies.append(step)
            else:
                yield _round_section(number, [*replies, step], answer, voice)
                replies = []
        elif isinstance(step, Part):
            blocks = joined_up(stage_steps.body(step, voice))
            yield Section(SectionName.WORKING, stage_steps.heading(step, answer.game), blocks, _question(step, answer))
        else:
            yield Section(SectionName.WORKING, "The method", joined_up(tell(step, voice)))


def _round_section(number: int, parts: list[Part], answer: Courses, voice: Voice) -> Section:
    """An offer with its reply. It ends with what the round is worth, which the round before it needs."""
    game, offers = answer.game, offers_in(answer.game)
    proposer, responder = (game.players[node.choice.player] for node in offers[number - 1])
    blocks = [block for part in parts for block in joined_up(stage_steps.body(part, voice))]
    if number > 1 and (family := outcome_from(number, answer)):
        gets = listed((name, say.gets(game), x) for name, x in zip(game.players, payoffs_of(family, game)))
        is_random = any(isinstance(node, Draw) for node in nodes_from(offers[number - 1][0]))
        blocks.append(Paragraph((f"So if round {number} is reached, ", gets, " in expectation." if is_random else ".")))
    offer = say.letter(parts[-1].choices[0].variable)
    known = [choice for choice in parts[-1].seen if not round_of(choice, game)]
    question = (
        f"Suppose that round {number} is reached" if number > 1 else "Now take round 1",
        (", for any given ", say.letters(known)) if known else "",
        (f". How does {responder} reply to each ", offer, ", and which ", offer, f" does {proposer} choose?"),
    )
    return Section(SectionName.WORKING, f"Round {number}: {proposer} proposes", blocks, question)


def _question(part: Part, answer: Courses) -> Inline:
    """It asks for no more than the part answers."""
    if part.task is not Task.STAGE:
        return QUESTIONS[part.task]
    if any(every(Repeat, part)):
        return ""
    if any(every(BestMenu, part)):
        return "Write down the incentive and participation constraints. Which of them bind? Solve for the best menu."
    if contract := next(every(Contract, part), None):
        leader, follower = contract.best.mover.player, answer.game.players[contract.reply.player]
        task = (
            f"For each of {say.whose(follower)} moves, find the ",
            say.letters(part.choices),
            f" with which {leader}",
        )
        return (
            task,
            " best induces it, and say which constraints bind. Which move is induced",
            stage_steps.after(part),
            "?",
        )
    players = list(dict.fromkeys(answer.game.players[choice.player] for choice in part.choices))
    if stage_steps.has_labels_and_numbers(part):
        what: Inline = (stage_steps.own_choices(part, answer.game), " in equilibrium")
    elif players[1:]:
        pure = "pure " if any(every(Reduced, part)) else ""
        what = (f"the {pure}equilibrium choices", stage_steps.options(part), " by ", listed(players))
    else:
        what = (say.whose(players[0]), " best choice", stage_steps.options(part))
    known = (", for any given ", say.letters(part.seen)) if part.seen else ""
    foresight = ", taking the later moves into account" if not part.seen and not part.moves else ""
    ties = " How must indifference be resolved in equilibrium?" if any(every(Tie, part)) else ""
    is_interior = not any(main.bound for main in every(Stationary, part))
    short = " You may ignore corner solutions." if is_interior and LeftOut(TooLong.OTHER_CASES) in part.steps else ""
    is_random = any(row.expectation for step in every(Contenders, part) for row in step.rows)
    averages = f" Write out the expected {'cost' if answer.game.costs else 'payoff'} of each move." if is_random else ""
    return ("Find ", what, stage_steps.after(part), known, f"{foresight}.{averages}{ties}{short}")


def _marks(steps: Steps) -> list[Formula]:
    """Where the best replies meet the axes and change form; and what should not vanish, such as their slopes."""
    found, edges = [], []
    for family in (family for step in every(Rule, steps) for family in step.families):
        picks = [letter for letter in family.when.variables if letter.kind is Kind.FREE]
        found += [*values_of(family).values(), *(end for pick in picks for end in ends_of(family.when, pick))]
        edges += [f for cell in family.when.cells for f, signs in cell if signs is Signs.EQ]
    lines = (x for x in found if x.is_polynomial and not calls_in([x]))
    slopes = (x.derivative(v) for x in found if not calls_in([x]) for v in x.variables if v.kind is Kind.FREE)
    level = [x for x in (*slopes, *edges) if x.variables and all(v.kind is not Kind.FREE for v in x.variables)]
    marks = [x.substitute({v: ZERO for v in x.variables if v.kind is Kind.FREE}) for x in lines]
    return [*marks, *level, ZERO] if level else marks


def _figures(answer: Courses, steps: Steps, work: Work) -> tuple[list[Figure], list[Figure]]:
    """The best replies and the map of regimes. One that cannot be drawn exactly is left out."""
    curves, regimes = [], []
    stages = [subgame.stage for subgame in answer.whole.nested()] if answer.whole else []
    is_slice = any(len(stage.moves) > min(2, len(stage.agents)) for stage in stages)  # it would fix some other pick
    if not is_slice and not any(
        choice.labels or choice.types for choice in answer.game.choices[:2]
    ):  # labels are plainer in words
        with suppress(Undecided, ZeroDivisionError, OutOfBudget):
            values = main_values(answer, _marks(steps))
            curves = list(filter(None, reply_figures(answer, values, work, in_working=True)))
    with suppress(Undecided, ZeroDivisionError):
        regimes = list(filter(adds_to_a_list, regime_map(answer)))
    return curves[:1], regimes

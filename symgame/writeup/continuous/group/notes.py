"""The sections of the lecture notes and exercise sheet for a group whose size is a letter."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations

from symgame.algebra import ZERO, Formula, Region, Signs, Undecided, Variable, simplify
from symgame.algebra.generic import is_on_knife_edge
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import calls_in, depends_on
from symgame.calculus.signs import holds, projected
from symgame.model.continuous.rules import Draw, nodes_from
from symgame.render.document import Algebra, AlgebraLine, Block, Inline, Math, Paragraph, joined, listed
from symgame.solve.answers import Question
from symgame.solve.continuous.group.equilibria import Symmetric
from symgame.solve.continuous.group.planner import has_planner, pure_courses
from symgame.syntax.tree import Statement
from symgame.working.claims import Relation
from symgame.working.continuous.claims import always, covers
from symgame.working.continuous.group.equilibria import NoAsymmetry, StageSolved, Verdicts
from symgame.working.steps import Step, Steps
from symgame.writeup.continuous.equilibria import concept_name, left_open
from symgame.writeup.continuous.group import words
from symgame.writeup.continuous.group.equilibria import equilibria_blocks, heading, later_strategies
from symgame.writeup.continuous.group.phrases import chances_legend
from symgame.writeup.continuous.group.sizes import size_figures
from symgame.writeup.continuous.group.statement import statement_blocks
from symgame.writeup.continuous.joint_optimum import planner_sections
from symgame.writeup.continuous.regimes import supposition
from symgame.writeup.continuous.result import payoff_words
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import about, expression, letter, stated
from symgame.writeup.effects import effects, effects_question
from symgame.writeup.narration.voice import Voice, joined_up
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.title import the_parameters


def sections(answer: Symmetric, steps: Steps, rules: Sequence[Statement]) -> list[Section]:
    game = answer.game
    voice = Voice(game, Shorthand(game.domain), level=2)
    working = (_working(step, voice) for step in steps)
    sizes = game.crowds[0].size.variables
    measures = (m for family in answer.families for m in game.measures(family.with_roots_as_functions()))
    grows = any(depends_on(measure.value, sizes) for measure in measures)
    mixed = [family for family in answer.families if any(odds not in (0, 1) for odds in family.formulas())]
    name = "the mixed equilibrium" if game.mixes and len(mixed) == 1 < len(answer.families) else ""
    pairs = combinations((family.when & game.domain for family in answer.families), 2)
    has_rivals = any(not is_on_knife_edge(simplify(a & b, game.domain)) for a, b in pairs)  # curves would look alike
    averaged = (
        replace(game, reports=tuple(f"expected {report}" for report in game.reports)) if mixed and game.mixes else game
    )
    moves = effects(answer.families, averaged, name)
    found = [
        Section(SectionName.GAME, "The game", statement_blocks(game, rules)),
        *working,
        _result(answer, voice),
        Section(
            SectionName.PARAMETERS,
            "As the group grows" if grows else ("How the outcome moves with ", the_parameters(answer.game)),
            [*(size_figures(answer)[1] if grows and not has_rivals else ()), *moves],
            "How does the outcome change as the group grows?"
            if grows
            else effects_question(answer.families, game, partial(supposition, families=answer.families, game=game)),
        ),
        *_free_entry(answer, voice),
        *_planner_sections(answer),
    ]
    return [section for section in found if section.blocks]


def _free_entry(answer: Symmetric, voice: Voice) -> list[Section]:
    """If a member's payoff falls through 0 as the group grows, as it does with a fixed cost."""
    game, size = answer.game, answer.game.crowds[0].size
    if answer.missing or game.costs or game.players[1:] or len(answer.families) != 1 or game.mixes:
        return []
    [family], [count] = answer.families, size.variables
    [payoff] = family.payoffs
    if family.free or family.when != Region.EVERYWHERE or calls_in([payoff]):
        return []
    with suppress(Undecided):
        pays = simplify(holds(payoff, Signs.GE), game.domain)
        is_falling = always(payoff.substitute({count: size + 1}) - payoff, Signs.LT, game.domain)
        if is_falling and count in pays.variables and len(pays.cells) == 1 == len(pays.cells[0]):
            opening, x = "Suppose that anyone may join the group, and that staying out pays 0.", letter(count)
            bound = _most_members(payoff, count, voice) or about([count], pays, voice)
            stops = ("so entry stops at the largest whole ", x, " that satisfies this, if there is one.")
            blocks = (
                Paragraph(f"{opening} Each {game.players[0]} at least breaks even if"),
                Algebra((AlgebraLine((stated(Relation(payoff, Signs.GE, ZERO), voice), "  ⇔  ", bound)),)),
                Paragraph(("The payoff falls with ", x, ", ", stops)),
            )
            return [Section(SectionName.PARAMETERS, "Free entry", blocks, f"{opening} How many will join?")]
    return []


def _most_members(payoff: Formula, count: Variable, voice: Voice) -> Math | None:
    """n ≤ √(G/F) − 1, for a falling payoff G/(n + 1)² − F with letters in it."""
    square = (Formula(count) + 1) ** 2
    fixed = -(payoff * square).derivative(count).derivative(count) / 2
    gross = (payoff + fixed) * square
    if depends_on(gross, [count]) or depends_on(fixed, [count]) or not always(fixed, Signs.GT, voice.game.domain):
        return None
    bound = n.Sum((n.SquareRoot(expression(gross / fixed, voice)), n.Negative(n.Number(1))))
    return Math(n.relation(n.Letter(count.name), "≤", bound)) if (gross / fixed).variables else None


def _working(step: Step, voice: Voice) -> Section:
    """One sentence on symmetry runs on from the section before it."""
    blocks = joined_up(words.body(step, voice))
    if isinstance(step, NoAsymmetry) and len(blocks) == 1:
        return Section(SectionName.WORKING, "", blocks)
    return Section(SectionName.WORKING, words.heading(step), blocks, _question(step))


def _result(answer: Symmetric, voice: Voice) -> Section:
    """In sentences, if there is one equilibrium in which nothing is drawn."""
    game, families = answer.game, answer.families
    name = ("" if answer.only else "symmetric ") + concept_name(game, answer.question.concept)
    task = f"What {voice.payoff}s do the {name} equilibria give?"
    is_one = len(families) == 1 and not families[0].free and covers(families[0].when, game.domain)
    has_draws = any(isinstance(node, Draw) for node in nodes_from(game.root))
    has_stages = bool(answer.whole and answer.whole.inner)
    is_plain = answer.question == Question(answer.question.concept) and not (left_open(answer) or has_draws)
    if is_plain and not (has_stages or game.mixes or families[1:]) and (common := _any_common_pick(answer, voice)):
        opening = f"In pure strategies, the {name} equilibria are those in which "
        said = Paragraph((opening, common, ". ", payoff_words(families[0], game, False)))
        return Section(SectionName.EQUILIBRIA, f"The {name} equilibria", [said], task)
    if not (is_one and is_plain) or (has_stages and (game.mixes or len(game.copies) > 1)):
        return Section(SectionName.EQUILIBRIA, heading(answer), equilibria_blocks(answer), task)
    play = {choice: x for choice, (x,) in families[0].play.items() if choice in game.choices}
    scope = "" if game.mixes else " in pure strategies"
    is_mixed = any(play.get(chance, 0) not in (0, 1) for mix in game.mixes for chance in mix.chances)
    blocks: list[Block] = [
        Paragraph(f"The game has a unique {name} {'outcome' if has_stages else 'equilibrium'}{scope}:"),
        Algebra((AlgebraLine(say.play(play, voice)),)),
        Paragraph(joined(filter(None, [chances_legend(game), payoff_words(families[0], game, is_mixed)]), " ")),
        *later_strategies(answer),
    ]
    return Section(SectionName.EQUILIBRIA, f"The {name} equilibrium", blocks, task)


def _any_common_pick(answer: Symmetric, voice: Voice) -> Inline:
    """For a range of equilibria in one pick, which exists for all values of the parameters."""
    if len(answer.game.choices) != 1 or not answer.families:
        return ""
    family, [choice] = answer.families[0], answer.game.choices
    if family.free != (choice.variable,) or not covers(projected(family.when, family.free), answer.game.domain):
        return ""
    return ("everyone chooses the same ", say.letters([choice]), say.provided(", with ", family.when, voice))


def _planner_sections(answer: Symmetric) -> Iterator[Section]:
    game = answer.game
    if answer.missing or game.mixes or not has_planner(game):
        return
    scope = (
        "Suppose that every ",
        listed(game.players[crowd.player] for crowd in game.crowds),
        " makes the same choice.",
    )
    has_stages = bool(answer.whole and answer.whole.inner)
    for section in planner_sections(answer.families, game, lambda: pure_courses(game), has_stages):
        title = (section.heading, ", among symmetric outcomes")
        yield replace(section, heading=title, question=section.question and (scope, " ", section.question))


def _question(step: Step) -> Inline:
    if not isinstance(step, StageSolved):
        return "Can an equilibrium in pure strategies be asymmetric?" if isinstance(step, NoAsymmetry) else ""
    known = (", for any given ", say.letters(c for c in step.after if not c.copies)) if step.after else ""
    if any(isinstance(part, Verdicts) for part in step.steps):
        return (
            "Consider one ",
            listed(step.players),
            known,
            ". Find the conditions for a symmetric equilibrium, and solve them.",
        )
    return ("Find ", words.heading(step), known, ".")

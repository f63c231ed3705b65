"""The sections of the notes on a game with too many equilibria to list, whose working ends in its own conclusion."""

import itertools
from dataclasses import replace

from symgame.algebra import Region
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Blocks, Figure, Inline, Paragraph
from symgame.solve.answers import Equilibria
from symgame.working.finite.records.positions import Courses
from symgame.working.finite.records.pure_search import (
    CandidatesTested,
    CommonPlansTested,
    CutOff,
    PureProfiles,
    RepliesToEach,
    TypeByType,
)
from symgame.working.finite.records.results import Conclusion
from symgame.working.finite.routes.learning import Learnt
from symgame.working.steps import Begin, Step, Steps, Topic, every
from symgame.writeup.finite.complete_information import complete_information_sections
from symgame.writeup.finite.dependence import dependence_sections
from symgame.writeup.finite.dominant_by_type import dominant_action_sections
from symgame.writeup.finite.outcomes import outcomes
from symgame.writeup.finite.questions import QUESTIONS
from symgame.writeup.finite.statement import MOST_NODES_IN_FULL, the_game
from symgame.writeup.finite.survivors import concluded_plays, survivor_sections
from symgame.writeup.finite.threats import threat_sections
from symgame.writeup.finite.words.position_steps import rule_for_ties
from symgame.writeup.narration.narrator import TOPICS, narrate
from symgame.writeup.sections import Section, SectionName

MOST_NODES_BESIDE_A_STORY = 150  # a larger tree is drawn only in part, which tells less than the story


def is_concluded(steps: Steps) -> bool:
    return any(isinstance(step, Conclusion) for step in steps[-1:])


def short_sections(answer: Equilibria, steps: Steps, scope: Blocks = ()) -> list[Section]:
    game, question, conclusion = answer.game, answer.question, steps[-1]
    statement = the_game(game)
    statement = replace(statement, blocks=(*statement.blocks, *scope))
    most = MOST_NODES_IN_FULL if isinstance(conclusion, PureProfiles) else MOST_NODES_BESIDE_A_STORY
    if game.words.story and game.shape.nodes[most:]:
        statement = replace(statement, blocks=[block for block in statement.blocks if not isinstance(block, Figure)])
    if game.words.story and isinstance(conclusion, Learnt):  # the table says what each player has seen
        statement = replace(statement, blocks=[block for block in statement.blocks if isinstance(block, Figure)])
    if isinstance(conclusion, Courses) and conclusion.ties:
        rule = Paragraph(("Assume throughout that ", rule_for_ties(conclusion.ties), "."))
        blocks = sorted([*statement.blocks, rule], key=lambda block: isinstance(block, Figure))
        statement = replace(statement, blocks=blocks)
    parts = [(i, step.topic) for i, step in enumerate(steps) if isinstance(step, Begin)]
    spans = itertools.pairwise([*(i for i, _ in parts), -1])
    working = (
        Section(SectionName.WORKING, TOPICS[topic], narrate(steps[start + 1 : end], game, 2), _task(topic, steps))
        for (_, topic), (start, end) in zip(parts, spans)
    )
    title, task = _result(conclusion, game, question.symmetric)
    result = Section(SectionName.EQUILIBRIA, title, narrate((conclusion,), game, 2), task)
    if isinstance(conclusion, PureProfiles):
        found = conclusion.equilibria
        is_unique = len(found) == 1 and found[0].when == Region.EVERYWHERE and not question.symmetric
        return [
            statement,
            *working,
            result,
            *dominant_action_sections(game),
            *(dependence_sections(answer, outcomes(answer)) if game.parameters and not conclusion.has_more else ()),
            *complete_information_sections(game, found[0].payoffs if is_unique else ()),
        ]
    has_threats = isinstance(conclusion, Courses) and not conclusion.ties
    vetoes = survivor_sections(game, concluded_plays(conclusion)) if isinstance(conclusion, Courses) else ()
    return [statement, *working, result, *vetoes, *(threat_sections(game, question) if has_threats else ())]


def _task(topic: Topic, steps: Steps) -> str:
    conclusion = steps[-1]
    if isinstance(conclusion, Learnt):
        ties = " Let a player who is indifferent follow their own signal." if _has_ties(conclusion) else ""
        return f"From the first move on, find each player's belief by Bayes' rule, and their best choice.{ties}"
    if not isinstance(conclusion, PureProfiles):
        by_counts = "For each number of players on each action, say whether anyone would switch."
        return by_counts if topic is Topic.HEADCOUNT else "Solve the game by backward induction."
    vetoes = next((step.vetoes for step in every(TypeByType, steps)), ())
    uses = " or ".join(f"{player} always plays {action}" for player, action in vetoes)
    aside = f"Leave aside, for now, any equilibrium in which {uses}. " if vetoes else ""
    if topic is Topic.POSTERIORS:
        return QUESTIONS[topic]
    if topic is Topic.DOMINANCE:
        how = "which actions can be ruled out" if vetoes else "which actions are strictly dominated"
        rounds = " and round by round" if next(every(TypeByType, steps)).removed[-1].round > 1 else ""
        return f"{aside}Type by type{rounds}, {how}?"
    if topic is Topic.VETO:
        return f"Now find the pure equilibria in which {uses}."
    if common := next(every(CommonPlansTested, steps), None):
        cut_off = "Show that each player uses a cut-off strategy. " if any(every(CutOff, steps)) else ""
        kind = "pure" if common.are_all else "remaining"
        return f"{cut_off}Suppose that both players use the same {kind} strategy. For each, would any type switch?"
    tested = next(every(CandidatesTested, steps))
    leader, follower = (own[0].player for own in tested.types)
    if topic is Topic.CANDIDATES:
        return f"Against which of these replies is {leader}'s strategy a best reply in turn?"
    aside = "" if Begin(Topic.DOMINANCE) in steps else aside
    cut_off = f"Show that {leader} uses a cut-off strategy. " if any(every(CutOff, steps)) else ""
    kind = "pure" if next(every(RepliesToEach, steps)).are_all else "remaining"
    whose = f"each type of {follower}" if tested.types[1][1:] else follower
    return f"{aside}{cut_off}Find the best replies of {whose} to each {kind} strategy of {leader}."


def _has_ties(learnt: Learnt) -> bool:
    return any(row.is_tied for row in learnt.rows)


def outcomes_heading(found: Courses) -> Inline:
    title = "The subgame-perfect outcome" + ("s" if found.courses[1:] else "")
    return (title, " if ", rule_for_ties(found.ties)) if found.ties else title


def _result(conclusion: Step, game: FiniteGame, is_symmetric: bool) -> tuple[Inline, str]:
    """A heading, and a question."""
    if isinstance(conclusion, Courses):
        pure = "" if conclusion.covers_mixing else " in pure strategies"
        task = f"Which payoffs can a subgame-perfect equilibrium{pure} give, and by what play?"
        if not conclusion.courses[1:]:
            task = f"State the subgame-perfect outcome{pure}: what is played, and what does each player get?"
        return outcomes_heading(conclusion), task
    if isinstance(conclusion, Learnt):
        title = "An equilibrium" if _has_ties(conclusion) else "Equilibrium play"
        return title, "Describe the resulting play, with its payoffs. Does anyone ever ignore their own signal?"
    where = " Say for which values of the parameters each exists." if game.parameters else ""
    if isinstance(conclusion, PureProfiles):
        ties = " Of those that differ only in ties and pay the same, give one." if conclusion.has_more else ""
        name = f"{'symmetric ' if is_symmetric else ''}Bayes-Nash equilibria"
        return f"Pure {name}", f"List the pure {name}, with their payoffs.{ties}{where}"
    return "Pure Nash equilibria", f"List the pure Nash equilibria, by the number who play each action.{where}"

"""The questions of a finite game's exercise sheet. Each asks for just what its part of the working answers."""

import itertools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from symgame.model.finite.structure import is_simultaneous, is_table
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Inline
from symgame.solve.answers import Equilibria, Question, Selection
from symgame.working.finite.records.choices import Dominated, Tie
from symgame.working.finite.records.envelopes import LinesDrawn, PeakAnswered
from symgame.working.finite.records.headcounts import Headcount
from symgame.working.finite.records.payoff_tables import Elimination, Equalising, Marks
from symgame.working.finite.records.results import Found, Listed
from symgame.working.steps import Begin, Gap, Illustration, Omitted, Split, Step, Steps, Topic, every
from symgame.writeup.finite.introduction import concept_name
from symgame.writeup.finite.plots.best_replies import asks_for_all_nash
from symgame.writeup.finite.ties import thresholds
from symgame.writeup.finite.words.elimination_steps import shows_rationalisability
from symgame.writeup.narration.narrator import TOPICS, narrate_parts
from symgame.writeup.plots.figures import kind_asked_for
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.title import the_parameters

MIXES_UNDERIVED = (Begin(Topic.MIXING), Omitted(Gap.SEARCH))  # so neither they nor the whole list are asked for
QUESTIONS = {
    Topic.STRATEGIC_FORM: "Write down the strategic form, and mark each player's best replies.",
    Topic.DOMINANCE: "Which strategies survive the iterated removal of strictly dominated ones?",
    Topic.BEST_REPLIES: "Mark each player's best replies, and find any Nash equilibria in pure strategies.",
    Topic.MINIMAX: "Find the maximin and the minimax in pure strategies. Is there a saddle point?",
    Topic.REPLY_FUNCTIONS: "Find each player's best reply to any mixed strategy of the other side.",
    Topic.MATCHING: "Use these best replies to find the equilibria.",
    Topic.LAST_CHOICE: "Find the best reply of the player who still has a choice.",
    Topic.BACKWARD_INDUCTION: "Solve the game by backward induction.",
    Topic.SUBGAMES: "Find the Nash equilibria of each proper subgame, and work back to the start.",
    Topic.TRUNCATED_GAME: "Replace each subgame by its payoffs, and solve the game that is left.",
    Topic.FIRST_MOVE: "For each equilibrium of the subgames, work back to the start. What is played there?",
    Topic.CANDIDATES: "Go through the candidates for an equilibrium, pure and mixed, and test each.",
    Topic.POSTERIORS: "Use Bayes' rule to find what each type believes about nature's move.",
    Topic.BELIEFS: "Which beliefs must an equilibrium specify? Find the best replies, given those beliefs.",
    Topic.SEPARATING: "Is there a separating equilibrium? Find any that there are, with their beliefs.",
    Topic.POOLING: "Is there a pooling equilibrium? Say which beliefs support each one that you find.",
    Topic.SEMI_SEPARATING: "Is there a semi-separating equilibrium? Find any that there are, with their beliefs.",
    Topic.NO_SIGNAL: "Is there an equilibrium in which the informed player never gets to move? Say what supports it.",
    Topic.GUESS: "Guess which actions are used, find their probabilities, and check that no one gains by deviating.",
    Topic.NO_OTHERS: "Use the fact that the game is zero-sum to show that you have found every equilibrium.",
    Topic.CHECK: "Find an equilibrium, and check that no one gains by deviating.",
    Topic.STABILITY: "For each set of actions, find the strategy that could be evolutionarily stable, and test it.",
    Topic.TREMBLES: "Is any strategy in a Nash equilibrium weakly dominated?",
    Topic.INTUITIVE_CRITERION: "Apply the intuitive criterion to any equilibrium with an unsent message.",
}
WITHOUT_MIXING = {
    Topic.REPLY_FUNCTIONS: "Find each player's best reply to any play of the other side.",
    Topic.MATCHING: "Use these best replies to find the equilibria in pure strategies.",
    Topic.BACKWARD_INDUCTION: "Solve the game by backward induction, in pure strategies.",
    Topic.SUBGAMES: "Find the pure Nash equilibria of each proper subgame, and work back to the start.",
    Topic.TRUNCATED_GAME: "Replace each subgame by its payoffs, and find the pure equilibria of the game that is left.",
}


def sets_ties_aside(step: Step) -> bool:
    return isinstance(step, Tie) or step == Omitted(Gap.KNIFE_EDGES)


def working_questions(steps: Steps, answer: Equilibria, letters: Shorthand) -> Iterator[Section]:
    """A section with its question for each part of the working."""
    game, question = answer.game, answer.question
    starts = [i for i, step in enumerate(steps) if not i or isinstance(step, Begin)]
    parts = [steps[start:end] for start, end in itertools.pairwise([*starts, len(steps)])]
    bodies = (part[1:] if isinstance(part[0], Begin) else part for part in parts)
    for part, before, solution in zip(parts, [(), *parts], narrate_parts(bodies, game, 2, letters)):
        if all(isinstance(step, Omitted) and step.gap in (Gap.SEARCH, Gap.SELECTION) for step in part):
            continue  # it only says that there is no working, which answers no question
        task: Inline = "" if part == MIXES_UNDERIVED else _tasks(part, question, game)
        if is_last := part is parts[-1] and _ends_in_the_pure_cells(answer, steps):
            marks = "Mark each player's best replies. " if any(isinstance(step, Marks) for step in part) else ""
            task = (marks, _whole_list(answer, steps, "Find"))
        if (*before[:1], part[0]) == (Begin(Topic.BELIEFS), Begin(Topic.DOMINANCE)):
            task = "Given those replies, rule out any move that is strictly worse than another."
        if task and before[:1] == (Begin(Topic.DOMINANCE),) and _goes_on_in_what_remains(steps):
            task = ("From here on, use the game that remains. ", task)
        match [step for step in part if not sets_ties_aside(step)]:
            case (Begin(topic), *_):
                title = TOPICS[topic]
            case (Split(),) if is_last:
                title = "Case by case"
            case (Split(cases),) if not any(case.supposing for case in cases):
                # The cases are part of the answer, so the question does not name them.
                if is_table(game.shape) and not question.symmetric:
                    task = "Solve the game, using dominance and best replies."
                title, task = "Case by case", (task, " Distinguish cases where you need to.")
            case _:
                title = "The method"
        if task and is_simultaneous(game.shape) and any(every(Tie, part)):
            task = (task, " Here and below, you may leave aside borderline values of the parameters.")
        yield Section(SectionName.WORKING, title, solution, task)


def _goes_on_in_what_remains(steps: Steps) -> bool:
    has_beliefs = Begin(Topic.BELIEFS) in every(Begin, steps)  # off the path, they may rest on a dominated move
    return Begin(Topic.DOMINANCE) in [step for step in steps if isinstance(step, Begin)][:-1] and not has_beliefs


def in_the_full_game(sections: Sequence[Section], working: Steps, wanted: Collection[str]) -> list[Section]:
    """If the working's questions have cut the game down, the first later one that needs all of it says so."""
    asked = (one for one in sections if one.question and one.name in wanted and one.name is not SectionName.PARAMETERS)
    first = next(asked, None) if _goes_on_in_what_remains(working) else None
    back = "Now return to the full game. "
    return [replace(one, question=(back, one.question)) if one is first else one for one in sections]


def _tasks(steps: Steps, question: Question, game: FiniteGame) -> str:
    """It asks for just what the steps answer."""
    alike = "symmetric " if question.symmetric else ""
    asked = {**QUESTIONS, Topic.MIXING: f"Find any {alike}Nash equilibria in mixed strategies."}
    if kind := kind_asked_for(question):
        asked[Topic.CANDIDATES] = f"Go through the candidates for a {kind}equilibrium, and test each."
    if question.selection is Selection.PURE:
        asked |= WITHOUT_MIXING
    if any(step.gap is Gap.MIXED_CANDIDATES for step in every(Omitted, steps)):
        asked[Topic.CANDIDATES] = "Go through the candidates in which no type mixes, and test each."
    if not any(every(Found, steps)):
        pure = "pure " if question.selection is Selection.PURE else ""
        asked[Topic.SUBGAMES] = f"Find the {pure}Nash equilibria of each proper subgame."
        if all(isinstance(step, Begin | Illustration) for step in steps):
            asked[Topic.TRUNCATED_GAME] = "Replace each subgame by its payoffs, and draw the game that is left."
    if question.symmetric:
        pure = "pure " if question.selection is Selection.PURE else ""
        asked[Topic.SUBGAMES] = f"Solve each proper subgame, keeping to {pure}symmetric play."
        asked[Topic.TRUNCATED_GAME] = f"Replace each subgame by its payoffs, and find the {pure}symmetric equilibria."
    if any(play.support[1:] for step in every(Listed, steps) for play in step.plays):
        asked[Topic.CHECK] = "Find an equilibrium in which someone mixes, and check that no one gains by deviating."
    if any(every(Equalising, steps)):
        asked[Topic.MIXING] = "Find the optimal mixed strategies, and the value of the game."
    for drawn in every(LinesDrawn, steps):
        envelope, payoff = drawn.envelope, "cost" if game.costs else "payoff"
        asked[Topic.MIXING] = (
            f"For each strategy of {envelope.replier}, draw {envelope.payee}'s expected {payoff} against the "
            f"probability that {envelope.mixer} plays {envelope.action}. Use the diagram to find "
        ) + ("the optimal strategies and the value of the game." if envelope.optimal else "any mixed Nash equilibria.")
    if any(shows_rationalisability(step, game) for step in every(Elimination, steps)):
        asked[Topic.DOMINANCE] += " Which are rationalisable?"
    if any(step.is_partial for step in every(Elimination, steps)):
        asked[Topic.DOMINANCE] = (
            "Remove, round by round, the strategies that are strictly dominated for all values of the parameters."
        )
    if any(every(Dominated, steps)):
        asked[Topic.DOMINANCE] = "Remove, round by round, any moves that are strictly dominated."
    if not any(every(Marks, steps)):
        asked[Topic.STRATEGIC_FORM] = "Say what each player's strategies are in the strategic form."
        asked[Topic.BEST_REPLIES] = f"Find any {alike}Nash equilibria in pure strategies."
    for step in every(Headcount, steps):
        first, second = step.actions
        asked[Topic.HEADCOUNT] = (
            f"Find a player's gain from playing {first} rather than {second}, "
            f"for each number of others who play {first}."
        )
    asked[Topic.SUBGAME] = asked[Topic.SUBGAMES]  # the wording does not give their number away
    topics = dict.fromkeys(step.topic for step in every(Begin, steps))
    if Topic.STATES in topics:
        return f"Find the {kind or alike}equilibria of the game that is played in each state."
    return " ".join(asked[topic] for topic in topics) or "Solve the game, giving the reason for each step."


def asks_for_the_value(answer: Equilibria) -> bool:
    game = answer.game
    return game.zero_sum and is_table(game.shape) and asks_for_all_nash(game, answer.question)


def _ends_in_the_pure_cells(answer: Equilibria, steps: Steps) -> bool:
    """If so, the working's last question asks for the whole list."""
    is_pure = answer.question.selection is Selection.PURE and is_table(answer.game.shape)
    last = [step for step in steps if isinstance(step, Begin)][-1:]
    is_by_cases = not last and any(isinstance(step, Split) for step in steps)
    ends_so = is_by_cases or last == [Begin(Topic.BEST_REPLIES)]
    return is_pure and ends_so and not answer.question.concept.row.on_tables


def final_question(answer: Equilibria, steps: Steps) -> Inline:
    if MIXES_UNDERIVED in itertools.pairwise(steps) or _ends_in_the_pure_cells(answer, steps):
        return ""
    return _whole_list(answer, steps, "List")


def _whole_list(answer: Equilibria, steps: Steps, verb: str) -> Inline:
    game, question = answer.game, answer.question
    ties = " Leave out those that need an equation among the parameters." if answer.omits_knife_edges else ""
    ties = " You may leave out those that exist only at a threshold." if thresholds(answer, steps) else ties
    if asks_for_the_value(answer):
        is_one_case = not game.parameters or (Begin(Topic.MIXING) in steps and len(answer.families) == 1)
        if any(every(PeakAnswered, steps)) or any(every(Equalising, steps)):  # the working's question has asked for it
            if is_one_case:
                return ""
            return ("Collect your answers in a table, with a row for each range of ", the_parameters(game), f".{ties}")
        each = (", for all values of ", the_parameters(game)) if game.parameters else ""
        return ("Give each player's optimal strategies and the value of the game", each, f".{ties}")
    name = f"{'symmetric ' if question.symmetric else ''}{concept_name(game, question.concept)}"
    if question.selection is Selection.ONE:
        values = " for generic values of " if answer.omits_knife_edges else " for each value of "
        each = (values, the_parameters(game)) if game.parameters else ""
        return (f"Give one {name} equilibrium", each, ", with its payoffs.")
    kind = "" if question.selection is Selection.ALL else f"{question.selection.value} "
    is_conditional = any(set(family.when.variables) & set(game.parameters) for family in answer.families)
    where = (", and the values of ", the_parameters(game), " for which each exists") if is_conditional else ""
    return (f"{verb} all the {kind}{name} equilibria with their payoffs", where, f".{ties}")

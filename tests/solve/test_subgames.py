"""The recursion over subgames, driven without a game tree: the same stage round after round."""

from symgame.algebra import ONE, Formula, Region, Signs, parameter, where
from symgame.model.finite.tree import InformationSet, table_tree
from symgame.solve.answers import Question, Selection
from symgame.solve.finite.courses.stages import TreeStage
from symgame.solve.subgames.lone_choice import LoneChoice
from symgame.solve.subgames.overlap import one_for_each_payoff
from symgame.solve.subgames.recursion import Link, Subgames
from symgame.solve.work import Work

DILEMMA = [(3, 3), (0, 5), (5, 0), (1, 1)]
TWO_EQUILIBRIA = [(1, 1), (5, 0), (0, 0), (0, 5), (4, 4), (0, 0), (0, 0), (0, 0), (3, 3)]


def repeated(cells, rounds, question, discount=ONE, domain=Region.EVERYWHERE, **options):
    actions, work = tuple("abc"[: round(len(cells) ** 0.5)]), Work()
    paid = [tuple(map(Formula, cell)) for cell in cells]
    tree = table_tree([InformationSet(player, 0, "start", actions) for player in (0, 1)], paid)

    def links(left):
        return [Link(left - 1 or None, cell, (discount, discount)) for cell in paid]

    def stage(_, ends):
        return TreeStage(tree, ends, question, 1, domain, work).equilibria()

    return Subgames(links, stage, 1, domain, work, **options).solve(rounds)


def test_a_thousand_rounds_need_no_recursion():
    (course,) = repeated(DILEMMA, 1000, Question()).courses
    assert course.family.payoffs == (1000, 1000)


def test_later_rounds_are_discounted():
    d = Formula(parameter("d", 0))
    (course,) = repeated(DILEMMA, 50, Question(), d, where(d, Signs.GT) & where(d - 1, Signs.LT)).courses
    assert course.family.payoffs == ((1 - d**50) / (1 - d),) * 2


def test_rewards_and_threats_in_the_second_round():
    courses = repeated(TWO_EQUILIBRIA, 2, Question(selection=Selection.PURE)).courses
    paid = sorted(tuple(payoff.number for payoff in course.family.payoffs) for course in courses)
    assert paid == [(2, 2), (3, 8), (4, 4), (4, 4), (6, 6), (7, 7), (8, 3)]


def test_one_course_for_each_payoff_keeps_every_payoff():
    pure = Question(selection=Selection.PURE)
    every = [course.family.payoffs for course in repeated(TWO_EQUILIBRIA, 3, pure).courses]
    few = [course.family.payoffs for course in repeated(TWO_EQUILIBRIA, 3, pure, hand_up=one_for_each_payoff).courses]
    assert len(few) == len(set(every)) < len(every)
    assert set(few) == set(every)


def test_a_game_of_counters_by_its_states():
    """Whoever takes the last of 1,000 counters wins, and each takes one or two."""
    work = Work()

    def links(state):
        left, mover = state
        won = (ONE, -ONE) if mover == 0 else (-ONE, ONE)
        takes = range(1, min(2, left) + 1)
        return [Link((left - n, 1 - mover), (Formula(0),) * 2) if n < left else Link(None, won) for n in takes]

    def stage(state, ends):
        return LoneChoice("take", state[1], ends, 1, Region.EVERYWHERE, work).pure()

    solved = Subgames(links, stage, 1, Region.EVERYWHERE, work, one_for_each_payoff).solve((1000, 0))
    assert [(c.family.play, c.family.payoffs) for c in solved.equilibria] == [({"take": (1, 0)}, (1, -1))]

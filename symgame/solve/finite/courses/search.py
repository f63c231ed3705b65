"""Runs the recursion over the subgames of a tree, and writes its courses out as play at the tree's own sets."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from math import prod

from symgame.algebra import Formula, Kind, Point, Region, Undecided, is_empty, sample
from symgame.algebra.generic import generic_part
from symgame.model.family import Family
from symgame.model.finite.decks import deck_cases
from symgame.model.finite.play import reached_under
from symgame.model.finite.structure import is_table
from symgame.model.finite.subgames import dealt_regions, live_regions
from symgame.model.finite.tree import Decision, FiniteGame, InformationSet, Piece
from symgame.solve.answers import Concept, Question
from symgame.solve.finite.courses.distinct import DistinctSubgames
from symgame.solve.finite.courses.minmax import punishments
from symgame.solve.finite.courses.stages import TreeStage
from symgame.solve.generic import skips_knife_edges
from symgame.solve.subgames.course import Continuation, Course, seen_in
from symgame.solve.subgames.overlap import one_for_each_payoff
from symgame.solve.subgames.recursion import End, Subgames
from symgame.solve.work import Work

MOST_POINTS_TRIED = 24
CONTINUUM = 3  # the stage before it cuts a range of payoffs into a part below a tie, the tie, and a part above


class CourseSearch:
    """For one tree, on a part of the domain on which it has the same subgames throughout."""

    def __init__(self, piece: Piece, question: Question, better: int, work: Work, *, generic: bool) -> None:
        self.generic = generic  # whether knife edges may be skipped
        tree, concept = piece.tree, question.concept.row
        self.tree, self.domain, self.question, self.better, self.work = tree, piece.when, question, better, work
        # A Nash equilibrium asks nothing of a subgame that nature never lets play reach.
        present = dealt_regions(tree) if concept.in_subgames else live_regions(tree)
        live = live_regions(tree) if concept.consistent else [Region.EVERYWHERE] * len(tree.nodes)
        self.distinct = DistinctSubgames(tree, piece.when, present, live)
        self.subgames = Subgames(self.distinct.links, self._equilibria, better, piece.when, work)
        self._proved: list[Course] = []  # of the whole game, before they are merged
        self._minmax = [
            Subgames(
                self.distinct.links, partial(self._punishments, player), better, piece.when, work, one_for_each_payoff
            )
            for player in range(tree.player_count)
        ]

    def _stage(self, root: int, ends: Sequence[End]) -> TreeStage:
        tree, region = self.distinct.stage(root), self.domain & self.distinct.where_present(root)
        question = replace(self.question, generic=self.generic)
        return TreeStage(tree, ends, question, self.better, region, self.work, self.distinct.live[root])

    def _equilibria(self, root: int, ends: Sequence[End]) -> Iterable[Course]:
        stage = self._stage(root, ends)
        if not self.question.concept.row.in_subgames:
            stage = replace(stage, threats=self._any_threat)
        elif is_table(stage.tree):  # every set is reached, so beliefs ask for nothing more
            stage = replace(stage, question=replace(stage.question, concept=Concept.SPE))
        for course in stage.equilibria():
            if self.generic and not generic_part(course.family.when, self.domain).cells:
                continue
            if not root:
                self._proved.append(course)
            yield course

    def _punishments(self, player: int, root: int, ends: Sequence[End]) -> Iterable[Course]:
        return punishments(self._stage(root, ends), player)

    def _any_threat(self, end: End, player: int) -> list[Continuation]:
        """Off the path of a Nash equilibrium, a threat need not be credible."""
        if end.link.subgame is not None:
            end = replace(end, subgame=self._minmax[player].solve(end.link.subgame))
        return end.threats(player)

    def courses(self) -> Iterator[Family]:
        """Their play is given only at the sets that it may reach."""
        return self._written_out(self.subgames.solve(0).courses)

    def courses_so_far(self) -> Iterator[Family]:
        """Those that were proved before a limit stopped the work."""
        return self._written_out(self._proved)

    def _written_out(self, courses: Iterable[Course]) -> Iterator[Family]:
        for course in courses:
            family = Family(course.family.when, course.family.free, self._play(course), course.family.payoffs)
            when, free, values = seen_in((*family.formulas(), *family.payoffs), family, self.domain)
            yield replace(family.substitute(values), when=when, free=free)

    def _play(self, whole: Course) -> dict[InformationSet, tuple[Formula, ...]]:
        play, tree = {}, self.tree
        pending = [(0, whole, tuple(map(Formula, whole.family.free)))]
        while pending:
            root, course, values = pending.pop()
            course = course.substitute(dict(zip(course.family.free, values))) if values else course
            first = self.distinct.first_equal[root]
            for at, mix in course.family.play.items():
                node = tree.nodes[tree.members[at][0] + root - first]
                assert isinstance(node, Decision)
                play[node.at] = mix
            ends = self.distinct.end_positions(root)
            pending += [(ends[n], c.course, c.values) for n, c in course.onward.items() if c.course is not None]
        # An earlier stage may have pinned a later probability to 0, so not all of this play need be reached.
        reached = reached_under(tree, play)
        return {at: mix for at, mix in sorted(play.items()) if at in reached}

    @cached_property
    def tie_breaks(self) -> tuple[int, int]:
        """How many rows whole strategies would take: roughly the least, and a guess that allows for continua."""
        self.subgames.ends(self.distinct.links(0))
        counts = [(self._count(point, 1), self._count(point, CONTINUUM)) for point in self._points()]
        least, guess = map(max, zip(*counts))
        # Each threshold at which a subgame has a tie adds rows of its own.
        return (least, guess) if guess == 1 else (max(least, len(self._regions)), max(guess, len(self._regions)))

    @cached_property
    def _regions(self) -> list[Region]:
        families = (c.family for root, solved in self.subgames.solved.items() if root for c in solved.courses)
        return list(dict.fromkeys(family.when for family in families if family.when.variables))

    def _points(self) -> list[Point]:
        """Values of the parameters at which subgames have their courses, those on thresholds first."""
        points: dict[object, Point] = {}
        for region in sorted(self._regions, key=lambda region: not region.equations)[:MOST_POINTS_TRIED]:
            with suppress(Undecided):
                point = {v: x for v, x in (sample(region & self.domain) or {}).items() if v.kind is not Kind.FREE}
                points[tuple(point.items())] = point
        return list(points.values()) or [{}]

    def _count(self, point: Point, continuum: int) -> int:
        counts: dict[int, int] = {}

        def below(root: int) -> int:
            return prod(counts[self.distinct.first_equal[inner]] for inner in self.distinct.nested[root])

        for root, solved in self.subgames.solved.items():
            if not root:
                continue
            families = [c.family for c in solved.courses if not is_empty(c.family.when.substitute(point))]
            ranges = sum(any(v in f.free for payoff in f.payoffs for v in payoff.variables) for f in families)
            counts[root] = max(below(root), continuum * ranges, len(families) - ranges)
        return below(0)


def searches(game: FiniteGame, question: Question, work: Work) -> list[CourseSearch]:
    """One for each piece of the game, and for each small deck that has subgames of its own."""
    pieces = list(game.pieces)
    if question.concept.row.in_subgames:
        pieces = [Piece(case.when, case.tree) for piece in pieces for case in deck_cases(piece.tree, piece.when)]
    generic = skips_knife_edges(game, question)
    return [CourseSearch(piece, question, game.better, work, generic=generic) for piece in pieces]

"""`notes` on several games, or as a problem sheet: its questions or its solutions, in numeric versions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

from symgame.algebra.writing.notation import rewritten
from symgame.algebra.writing.subject import solving_for
from symgame.diagnostics import GameError, mistake, past_limit
from symgame.elaborate import Source
from symgame.model.game import Game
from symgame.model.words import Words
from symgame.render.document import Document, Math
from symgame.solve.work import Work, limits_as_errors
from symgame.verbs import compare
from symgame.verbs.loading import Loaded
from symgame.verbs.output import finished, json_of
from symgame.verbs.report import Report, report_on, work_for
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.comparison import closing_comparison
from symgame.writeup.json import Json, completeness_json, formula_json, game_json
from symgame.writeup.sections import Half, SectionName, half_of, questions_of
from symgame.writeup.sheets import bound, handout, sheet, short_names
from symgame.writeup.title import incomplete
from symgame.writeup.variants import variants

SPARE_VERSIONS = 3  # to take the place of one whose numbers lead to other questions
ALWAYS_ASKED = {SectionName.WORKING, SectionName.EQUILIBRIA}


@dataclass(frozen=True)
class Problem:
    source: Loaded
    notes: Report  # as an exercise, if the call asks questions

    @cached_property
    def draft(self) -> Document:
        with solving_for(self.notes.subjects):
            return self.notes.document()

    def document(self, half: Half | None) -> Document:
        return finished(self.notes, lambda: half_of(self.draft, half) if half else self.draft)

    def json(self, halves: list[Half]) -> Json:
        game, settings = self.notes.game, self.source.settings if isinstance(self.source, Source) else {}
        found = json_of(self.notes) if Half.SOLUTIONS in halves else game_json(game)
        return {"title": game.title, "values": {name: formula_json(x) for name, x in settings.items()}, **found}


@dataclass(frozen=True)
class Sheets(Report):
    versions: tuple[tuple[Problem, ...], ...]
    compared: compare.Compared | None = None
    shows_steps = True
    is_finished = True

    def document(self) -> Document:
        """All the questions come before any solution."""
        if not self.call.asks_questions:
            return handout([problem.document(None) for problem in self.versions[0]], self._closing(None))
        return bound([each for half in _halves(self.call) for each in self._sheets(half)])

    def _sheets(self, half: Half) -> Iterator[Document]:
        for number, problems in enumerate(self.versions, 1):
            remarks = [f"version {number}"] if self.call.variants else []
            remarks += ["solutions"] if half is Half.SOLUTIONS else []
            yield sheet([*(problem.document(half) for problem in problems), *self._closing(half)], *remarks)

    @property
    def _names(self) -> tuple[str, str]:
        first, second = (problem.notes.game.title for problem in self.versions[0])
        return short_names(first, second, "Problem" if self.call.asks_questions else "Game")

    def _closing(self, half: Half | None) -> list[Document]:
        if not (both := self.compared):
            return []
        scopes = [answer.heading() for answer in both.answers]
        closing = finished(both, lambda: closing_comparison(both.comparison, self._names, scopes, half))
        gap = () if half is Half.QUESTIONS else incomplete(both.missing)
        return [replace(closing, blocks=(*closing.blocks, *gap))]

    def json(self) -> Json:
        versions = [{"problems": [each.json(_halves(self.call)) for each in own]} for own in self.versions]
        found = {**completeness_json(self.missing), "versions": versions}
        if self.compared and Half.SOLUTIONS in _halves(self.call):
            found["comparison"] = self.compared.json()
        return found

    @property
    def missing(self) -> str:
        notes = (problem.notes for problems in self.versions for problem in problems)
        gaps = dict.fromkeys(f"{each.game.title}: {each.missing}".lstrip(": ") for each in notes if each.missing)
        return " ".join(gaps) or (self.compared.missing if self.compared else "")


def _halves(call: Call) -> list[Half]:
    return [half for half in Half if getattr(call, half)] or list(Half)


def report(source: Loaded, game: Game, call: Call, work: Work) -> Sheets:
    """Each problem has a budget of its own."""
    sources = [source, *call.others]
    if call.compare and len(sources) != 2:
        raise mistake("--compare needs just two games", hint="such as: notes cournot stackelberg --compare")
    with limits_as_errors(work_for(call)):
        games = [game, *(other.build() for other in call.others)]
    if call.variants and not any(
        parameter.name not in call.subjects for each in games for parameter in each.parameters
    ):
        raise mistake("--variants needs a parameter with no value", hint="put a letter in, or drop a `given` or --set")
    columns = []
    for own, built in zip(sources, games):
        try:
            columns.append(_problems(own, built, _for_one(call, built, games), call, work))
        except GameError as error:
            raise _naming(error, own) if call.others else error from None
    # The title only keeps the labels of tables in the questions apart from those in the solutions.
    title = " ".join([game.title or "sheet", *(_halves(call) if call.asks_questions else ["and others"])])
    warnings = tuple(warning for each in games for warning in each.warnings)
    whole = replace(game, title=title, words=Words(), warnings=warnings)
    compared = None
    if call.compare:
        with limits_as_errors(work_for(call)):
            compared = compare.report(source, game, replace(call, verb="compare", steps=False), work_for(call))
    return Sheets(call, whole, tuple(zip(*columns)), compared)


def _for_one(call: Call, game: Game, games: list[Game]) -> Call:
    """The call for one game's notes or exercise. A letter after --for goes to the games that have it."""
    foreign = {letter for other in games for letter in other.letters} - {*game.letters}
    subjects = ",".join(letter for letter in call.subjects if letter not in foreign) or None
    has_own_benchmark = call.compare and not call.only
    skip = (*call.skip, SectionName.BENCHMARK) if has_own_benchmark else call.skip
    alone = replace(call, profile=(), others=(), for_=subjects, compare=False, skip=skip)
    return replace(alone, exercise=call.asks_questions, questions=False, solutions=False, variants=None, seed=None)


def _problems(source: Loaded, game: Game, one: Call, call: Call, work: Work) -> list[Problem]:
    """One for each version. A game with nothing to vary is the same in all."""

    def asked(source: Loaded, game: Game, call: Call) -> Report:
        return report_on(source, game, call, replace(work_for(call), on_progress=work.on_progress))

    # "For which discount factors?" is the usual question, so that letter stays if there is another to vary.
    kept = one.subjects or ((game.subject,) if game.parameters[1:] else ())
    varied = [parameter for parameter in game.parameters if parameter.name not in kept]
    if not (call.variants and varied and isinstance(source, Source)):
        return [Problem(source, asked(source, game, one))] * (call.variants or 1)
    answer = asked(source, game, replace(one, verb="solve"))
    if answer.missing:
        message = f"--variants needs all the regions, and the answer in letters is incomplete. {answer.missing}"
        hint = "fix some parameters with --set, and the others are varied" if varied[1:] else "use --set instead"
        raise past_limit(message, hint=hint)
    with limits_as_errors(work_for(call)):
        findings = [*answer.findings(), *answer.game.givens()]
        points = variants(answer.game, findings, varied, call.variants, call.seed or 0, SPARE_VERSIONS)
    if len(points) < call.variants:
        message = f"found plain values for only {len(points)} of the {call.variants} versions"
        raise mistake(message, hint="ask for fewer, or leave more parameters free")
    problems: list[Problem] = []
    by_questions = defaultdict[object, list[Problem]](list)
    for point in points:
        numeric = source.with_values({parameter.name: value for parameter, value in point.items()})
        with limits_as_errors(work_for(call)):
            built = numeric.build()
        problems.append(problem := Problem(numeric, asked(numeric, built, one)))
        (alike := by_questions[_wording(problem)]).append(problem)
        if len(alike) == call.variants:
            return _asking_alike(alike)
    return _asking_alike(problems[: call.variants])


def _wording(problem: Problem) -> object:
    """The questions that no version can do without, but for their formulas."""
    asked = tuple(question.text for question in questions_of(problem.draft) if question.section in ALWAYS_ASKED)
    return rewritten(asked, lambda part: "" if isinstance(part, Math) else None)


def _asking_alike(versions: list[Problem]) -> list[Problem]:
    """A further question, such as on efficiency, stays only if every version has it."""
    asked = [{question.section for question in questions_of(version.draft)} for version in versions]
    uneven = set.union(*asked) - set.intersection(*asked) - ALWAYS_ASKED
    if not (uneven and set.intersection(*asked)):
        return versions
    calls = (replace(each.notes.call, skip=(*each.notes.call.skip, *uneven)) for each in versions)
    return [Problem(each.source, replace(each.notes, call=call)) for each, call in zip(versions, calls)]


def _naming(error: GameError, source: Loaded) -> GameError:
    name = PurePath(source.name).stem or source.title or "a game"
    return type(error)(*(replace(each, message=f"{name}: {each.message}") for each in error.diagnostics))

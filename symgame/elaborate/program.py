"""A game's text read as a program: its declarations, its words and its steps. All its mistakes are raised at once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from symgame.algebra import Formula
from symgame.diagnostics import Diagnostic, GameError, Place
from symgame.elaborate import rounds, steps
from symgame.elaborate.declarations import Declarations, check_constant_sum, read_declarations
from symgame.elaborate.formulas import Compiler
from symgame.elaborate.groups.roster import Group
from symgame.elaborate.groups.rules import Expansion, expanded
from symgame.elaborate.scope import Compute
from symgame.elaborate.steps import Step
from symgame.elaborate.translation import Translation
from symgame.elaborate.words import read_words
from symgame.model.form import Form
from symgame.model.words import Words
from symgame.syntax import tree
from symgame.syntax.outline import Outline, read_outline


@dataclass(frozen=True)
class Program:
    outline: Outline
    declared: Declarations
    words: Words
    rules: list[tree.Statement]
    steps: list[Step]
    reports: tuple[str, ...]
    has_gains: bool  # so a play may end without a payoff
    total: Compute | None  # of `constant-sum`
    repetition: rounds.Repetition | None
    formulas: Compiler  # it knows the file's functions, which strategies may call
    expansion: Expansion | None = None  # of the groups; `declared.players` and `rules` are written out
    start: int = 0  # the step at which play starts
    schedule: rounds.Schedule | None = None  # if given, play runs on through all the rounds

    @property
    def round_form(self) -> Form:
        """The form of the game, or of its rounds if it has any."""
        has_intervals = any(isinstance(step, steps.PickNumber | steps.DrawNumber) for step in self.steps)
        return Form.CONTINUOUS if has_intervals or self.lettered_groups else Form.FINITE

    @property
    def lettered_groups(self) -> list[Group]:
        """Those whose size is a letter."""
        return self.expansion.symbolic if self.expansion else []

    @property
    def has_types(self) -> bool:
        """Whether someone sees a draw from a continuous distribution."""
        return any(isinstance(step, steps.DrawNumber) and step.watchers for step in self.steps)


def read_program(text: str) -> Program:
    return program_of(read_outline(text), {})


def program_of(outline: Outline, values: Mapping[str, Formula], stand_ins: Sequence[Group] = ()) -> Program:
    """The values of the parameters matter only where they give a group its size.

    `stand_ins` replaces the groups' own members.
    """
    if not outline.statements:
        raise GameError(*outline.mistakes)
    declared = read_declarations(outline)
    rules = [line for line in outline.statements if not isinstance(line, tree.Declaration | tree.Strategy)]
    try:
        if expansion := expanded(declared, rules, values, stand_ins):
            declared.players, rules = expansion.players, expansion.rules
    except GameError as error:
        raise (GameError(*outline.mistakes) if outline.mistakes else error) from None
    check_constant_sum(declared)
    words = read_words(declared, outline)
    translation = Translation(outline, declared, rules)
    mistakes = outline.mistakes + declared.mistakes + translation.mistakes
    if not rules and not mistakes:
        hint = "add a move or a table after the declarations"
        mistakes.append(Diagnostic("the game has no rules", declared.lines[-1].place, hint))
    if mistakes:
        raise GameError(*_once_each(mistakes))
    return Program(
        outline,
        declared,
        words,
        rules,
        translation.steps,
        translation.reports,
        translation.has_gains,
        translation.total,
        translation.repetition,
        translation.formulas,
        expansion,
    )


def _once_each(mistakes: Iterable[Diagnostic]) -> list[Diagnostic]:
    """An unknown name is reported where it first stands, so that it does not crowd out other mistakes."""
    found: dict[object, Diagnostic] = {}
    for each in sorted(mistakes, key=lambda each: each.place or Place(0, 0)):
        found.setdefault(each.message if each.message.endswith(("never declared", "not a player")) else each, each)
    return list(found.values())

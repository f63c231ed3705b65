"""The one table of verbs and options. The shell, the REPL and Python all read it."""

import math
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from symgame.diagnostics import mistake
from symgame.model.form import GRID, Form
from symgame.solve.concepts import CONCEPTS
from symgame.writeup.section_names import EVERY_SECTION, SectionName


@dataclass(frozen=True)
class Option:
    name: str  # as in Python, and the field of `Call` that holds it
    help: str
    value: str = ""  # what follows it, such as SECONDS; empty for a switch
    choices: tuple[str, ...] = ()
    repeats: bool = False
    forms: tuple[Form, ...] = tuple(Form)  # of the games to which it applies

    @property
    def flags(self) -> tuple[str, ...]:
        return ("-o", "--output") if self.name == "output" else (f"--{self.name.removesuffix('_')}",)


@dataclass(frozen=True)
class Verb:
    """The module `symgame.verbs.FORM.NAME` computes the answer, in its function `report`."""

    name: str
    summary: str
    game: str  # a bundled game, and
    example: str  # what may follow the verb, for the help
    options: tuple[Option, ...] = ()
    operands: str = ""  # what may follow the game, as the usage line writes it
    forms: tuple[Form, ...] = tuple(Form)  # of the games to which it applies
    is_shared: bool = False  # one module, `symgame.verbs.NAME`, serves every form

    def module(self, form: Form) -> Any:
        return import_module(f"symgame.verbs.{self.name}") if self.is_shared else form.module("verbs", self.name)


LISTED = (Form.FINITE, Form.REPEATED)  # the forms whose strategies can be listed
CONCEPT = Option("concept", "the kind of equilibrium (default: spe)", "CONCEPT", tuple(map(str, CONCEPTS)))
SOLVING = (
    CONCEPT,
    Option("pure", "only equilibria in pure strategies"),
    Option("extreme", "the extreme Nash equilibria of a two-player game", forms=LISTED),
    Option("one", "one equilibrium for each value of the parameters; for large games"),
    Option("symmetric", "only equilibria in which players whom the game treats alike play alike"),
    Option("generic", "leave out the equilibria that need an equation among the real parameters"),
)
SELECTING = tuple(option for option in SOLVING if option.name not in ("extreme", "one"))
OUTCOMES = Option("outcomes", "group equilibria by the course of play")
STRATEGIES = Option("strategies", "list whole strategies, however many the ties make them", forms=LISTED)
TIES = Option("ties", "a player who is indifferent takes this move, such as reject", "LABEL", forms=(Form.FINITE,))
REDUCED = Option("reduced", "merge strategies that differ only at sets that their own moves exclude", forms=LISTED)
TRUNCATED = Option("truncated", "first replace each largest proper subgame by its equilibrium payoffs", forms=LISTED)
BARE = Option("bare", "just the table or the first picture, with no title, caption or marks")
AXES = Option("axes", "the parameters to go across and up", "X[,Y]", forms=(Form.FINITE, Form.CONTINUOUS))
FORCE = Option("force", "replace a .game file that exists")

SETTINGS = (
    Option("set", "give parameters values, as in p=1/4 or q=4,k=4", "NAME=VALUE", repeats=True),
    Option("assume", 'narrow the domain, as in "p < 1/4"', "CONDITION", repeats=True),
)
LIMITS = (
    Option("timeout", "stop after this long, and say what is missing", "SECONDS"),
    Option("budget", "stop after this many steps of search, the same on every machine", "N"),
)
SHOWING = (
    Option("steps", "show the derivation"),
    Option("decimal", "add rounded values beside the exact ones"),
    Option("polynomials", "give each number of high degree by its polynomial, not as a decimal"),
    Option("for_", "write conditions with this letter as their subject; in check it may be a new one", "LETTER"),
)
FORMATS = (
    Option("latex", r"write a LaTeX fragment to \input"),
    Option("json", "write JSON"),
    Option("output", "write a .tex, .pdf, .md, .html, .svg, .png, .json or .txt file", "OUT"),
)
SHARED = (*SETTINGS, *SHOWING, *FORMATS, *LIMITS)
TO_FINITE = {Form.CONTINUOUS: GRID, Form.GROUP: "give the size a value with --set"}
RIVALS = (  # a call takes at most one of each
    ("pure", "extreme", "one"),
    ("latex", "json"),
    ("bare", "steps"),
    ("compare", "variants"),
    *(("ties", other) for other in ("extreme", "one", "symmetric", "generic", "strategies", "compare")),
)
MOST_VARIANTS = 100

VERBS = {
    verb.name: verb
    for verb in (
        Verb(
            "solve",
            "every equilibrium, in closed form, with where it holds",
            "gunfight",
            "--pure",
            (*SOLVING, OUTCOMES, STRATEGIES, TIES),
        ),
        Verb(
            "table",
            "the strategic form, with best replies marked",
            "mini_le_her_2",
            "--truncated",
            (
                REDUCED,
                TRUNCATED,
                Option("undominated", "cut the subgames, then remove strictly dominated actions"),
                BARE,
            ),
            forms=LISTED,
        ),
        Verb(
            "check",
            "where a profile is an equilibrium; elsewhere who deviates, and the gain",
            "loves_me",
            "Bob=B Alice=B/A",
            (CONCEPT,),
            operands="PLAYER=STRATEGY ...",
        ),
        Verb(
            "replies",
            "best replies to the others' play, with the cases of many or none",
            "hawk_dove",
            "Row",
            operands="[PLAYER]",
            forms=(Form.FINITE, Form.CONTINUOUS, Form.GROUP),
        ),
        Verb(
            "dominance",
            "dominant strategies and iterated elimination, step by step",
            "iterated_dominance",
            "",
            (Option("weak", "eliminate weakly dominated strategies too", forms=(Form.FINITE,)), REDUCED),
            forms=(Form.FINITE, Form.CONTINUOUS),
        ),
        Verb(
            "minimax",
            "maximin, minimax, saddle points and the value",
            "football",
            "--decimal",
            forms=LISTED,
        ),
        Verb(
            "indifference",
            "the indifference conditions of each mixed equilibrium, solved",
            "hawk_dove",
            "--support Row=Hawk,Dove",
            (Option("support", "try this support, as in Row=Hawk,Dove", "PLAYER=LIST", repeats=True),),
            forms=(Form.FINITE,),
        ),
        Verb(
            "optimum",
            "what a planner would choose, or the best equilibrium; a table's Pareto-efficient cells",
            "chicken",
            "--concept correlated",
            (
                Option("of", "make this largest, not the sum of payoffs; a player's name is their payoff", "FORMULA"),
                replace(CONCEPT, help="choose among the equilibria of this kind"),
            ),
            forms=(Form.FINITE, Form.CONTINUOUS, Form.GROUP),
        ),
        Verb(
            "statics",
            "how each action, payoff and report moves with each parameter, and its limits",
            "many_firms",
            "",
            SELECTING,
            is_shared=True,
        ),
        Verb(
            "compare",
            "two games side by side, with where each payoff and report is higher",
            "cournot",
            "stackelberg --set b=1",
            SELECTING,
            operands="OTHER",
            is_shared=True,
        ),
        Verb(
            "tree",
            "the extensive form",
            "beer_quiche",
            "",
            (TRUNCATED, BARE),
            forms=(Form.FINITE, Form.CONTINUOUS, Form.REPEATED),
        ),
        Verb(
            "plot",
            "regions, best-reply curves, and payoffs against a parameter",
            "gunfight",
            "-o gunfight.svg",
            (*SOLVING, AXES, BARE),
        ),
        Verb(
            "notes",
            "a whole worked solution, as one document",
            "gunfight",
            "-o gunfight.tex",
            (
                Option("beamer", "make slides"),
                Option("exercise", "make a question sheet, then its solutions"),
                Option("questions", "make just the question sheet; further games make further problems"),
                Option("solutions", "make just the solutions to that sheet"),
                Option("variants", "make this many versions of the sheet, with plain numbers for the letters", "N"),
                Option("seed", "choose other numbers for --variants; the same seed gives the same sheets", "N"),
                Option("compare", "with two games, end by setting their equilibria side by side"),
                Option("only", f"just these sections, of {', '.join(SectionName)}", "SECTIONS", repeats=True),
                Option("skip", "leave these sections out", "SECTIONS", repeats=True),
                *SOLVING,
                OUTCOMES,
                STRATEGIES,
                TIES,
            ),
            operands="[OTHER ...]",
        ),
        Verb(
            "convert",
            "the game as .game, .nfg or .efg, by the ending of -o",
            "chicken",
            "-o chicken.nfg",
            (FORCE,),
            is_shared=True,
        ),
    )
}


def _sections(lists: tuple[str, ...]) -> frozenset[SectionName]:
    names = [name for typed in lists for name in str(typed).lower().replace(",", " ").split()]
    for name in names:
        if name not in EVERY_SECTION:
            raise mistake(f"the notes have no section “{name}”", hint=f"choose from {', '.join(SectionName)}")
    return frozenset(map(SectionName, names))


@dataclass(frozen=True)
class Call:
    """A verb with its options. Making one checks that they go together."""

    verb: str
    profile: tuple[str, ...] = ()
    concept: str | None = None
    pure: bool = False
    extreme: bool = False
    one: bool = False
    symmetric: bool = False
    generic: bool = False
    outcomes: bool = False
    strategies: bool = False
    ties: str | None = None
    reduced: bool = False
    truncated: bool = False
    undominated: bool = False
    weak: bool = False
    of: str | None = None
    axes: str | None = None
    others: tuple[Any, ...] = ()  # the further games of `compare` or `notes`: `Text`s and then, in the worker, sources
    support: tuple[str, ...] = ()
    beamer: bool = False
    exercise: bool = False
    questions: bool = False
    solutions: bool = False
    variants: int | None = None
    seed: int | None = None
    compare: bool = False
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    bare: bool = False
    set: tuple[str, ...] = ()
    assume: tuple[str, ...] = ()
    steps: bool = False
    decimal: bool = False
    polynomials: bool = False
    for_: str | None = None
    latex: bool = False
    json: bool = False
    output: str | None = None
    force: bool = False
    input_file: str | None = None  # where the game was read from, which no output may replace
    timeout: float | None = None
    budget: int | None = None

    def __post_init__(self) -> None:
        for rivals in RIVALS:
            if len(given := [f"--{name}" for name in rivals if getattr(self, name)]) > 1:
                raise mistake(f"{' and '.join(given)} do not go together", hint="choose one")
        if self.concept not in (None, *CONCEPT.choices):
            raise mistake(f"there is no concept “{self.concept}”", hint=f"choose from {', '.join(CONCEPT.choices)}")
        if self.extreme and self.concept not in (None, "nash"):
            raise mistake(f"--extreme lists Nash equilibria, not those of --concept {self.concept}", hint="drop one")
        if self.timeout is not None and not (isinstance(self.timeout, int | float) and 0 < self.timeout < math.inf):
            raise mistake("--timeout needs a positive number of seconds", hint="such as --timeout 30")
        if self.budget is not None and not (isinstance(self.budget, int) and self.budget > 0):
            raise mistake("--budget needs a positive whole number", hint="such as --budget 1000000")
        self._check_sheet()
        if not self.sections:
            raise mistake("no section is left", hint=f"keep one of {', '.join(SectionName)}")

    def _check_sheet(self) -> None:
        if self.questions and self.solutions:
            hint = "ask for each in turn, with a file of its own; --exercise puts both in one"
            raise mistake("--questions and --solutions do not go together", hint=hint)
        if self.variants is not None and not (type(self.variants) is int and 0 < self.variants <= MOST_VARIANTS):
            raise mistake(f"--variants needs a whole number from 1 to {MOST_VARIANTS}", hint="such as --variants 4")
        if self.seed is not None and not (type(self.seed) is int and self.seed >= 0):
            raise mistake("--seed needs a whole number, from 0 up", hint="such as --seed 7")
        if self.seed is not None and not self.variants:
            raise mistake("--seed only chooses the numbers of --variants", hint="add --variants 4, or leave it out")

    @property
    def is_sheet(self) -> bool:
        """Whether it asks for more than the notes or the exercise of one game."""
        asks_more = self.questions or self.solutions or self.variants or self.others or self.compare
        return self.verb == "notes" and bool(asks_more)

    @property
    def asks_questions(self) -> bool:
        return bool(self.exercise or self.questions or self.solutions or self.variants)

    @property
    def names_games(self) -> bool:
        """Whether the words after the game are further games."""
        return "OTHER" in VERBS[self.verb].operands

    @property
    def sections(self) -> frozenset[SectionName]:
        """Those of the notes that --only and --skip leave."""
        return (_sections(self.only) if self.only else EVERY_SECTION) - _sections(self.skip)

    @property
    def subjects(self) -> tuple[str, ...]:
        """The letters that follow --for."""
        return tuple(dict.fromkeys((self.for_ or "").replace(",", " ").split()))

    def check_applies(self, form: Form) -> None:
        """Refuses a verb or an option that means nothing for a game of this form."""
        verb = VERBS[self.verb]
        if form not in verb.forms:
            others = ", ".join(other.name for other in VERBS.values() if form in other.forms)
            grid = f", or {TO_FINITE[form]}" if form in TO_FINITE and Form.FINITE in verb.forms else ""
            raise mistake(f"{verb.name} does not apply to {form.words}", hint=f"use one of {others}{grid}")
        for option in verb.options:
            if getattr(self, option.name) and form not in option.forms:
                others = ", ".join(f"--{other.name}" for other in verb.options if form in other.forms)
                hint = f"here {verb.name} takes {others}" if others else "leave it out"
                raise mistake(f"--{option.name} does not apply to {form.words}", hint=hint)

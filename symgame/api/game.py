"""A game in Python. Each verb is a method, and its options are keyword arguments."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from symgame.api.measures import Comparison, Optima, Statics
from symgame.api.result import Picture, Result, Shown
from symgame.api.values import Symbols, as_text
from symgame.diagnostics import GameError, mistake
from symgame.model.game import Game as AnyGame
from symgame.render.document import Block, Document, Paragraph, listed
from symgame.solve.work import limits_as_errors
from symgame.verbs.arguments import suggestion
from symgame.verbs.files import Text, file_of, read_text
from symgame.verbs.loading import Loaded, loaded, with_settings
from symgame.verbs.report import report_on, work_for
from symgame.verbs.table_of_verbs import LIMITS, SETTINGS, SHOWING, VERBS, Call
from symgame.writeup.story import byline, story_blocks
from symgame.writeup.title import title, who_knows_what

if TYPE_CHECKING:
    import sympy

    from symgame.api.finite import results

Other: TypeAlias = "Game | str | os.PathLike[str]"  # a further game, or what `load` takes
# The class of each verb's result, where it is not a plain `Result`. Each form adds its own.
RESULTS = {"optimum": Optima, "statics": Statics, "compare": Comparison, "tree": Picture, "plot": Picture}


def load(name: str | os.PathLike[str]) -> Game:
    """Reads a .game, .nfg or .efg file, or a bundled example by its name."""
    text = read_text(os.fspath(name))
    return Game(loaded(text), file=file_of(text))


def parse(text: str) -> Game:
    """Reads a game from text in the .game language."""
    return Game(loaded(Text(text, "")))


class Game(Shown):
    """Made by `load`, `parse` or `from_arrays`. It never changes, and it is built on first use.

    Beside its own options, every verb takes `set`, `assume`, `steps`, `decimal`, `for_`, `timeout` and `budget`.
    """

    def __init__(self, source: Loaded, symbols: Symbols | None = None, file: str | None = None) -> None:
        self._source, self._symbols, self._file = source, symbols or Symbols(), file

    @property
    def title(self) -> str:
        return self._source.title

    @property
    def players(self) -> tuple[str, ...]:
        return self._source.players

    @property
    def parameters(self) -> tuple[sympy.Symbol, ...]:
        """Those that have no value, in the order of their declarations."""
        return tuple(map(self._symbols.symbol, self._source.parameters))

    @property
    def domain(self) -> sympy.Basic:
        """The condition that the parameters meet."""
        return self._symbols.region(self._source.domain)

    @property
    def information_sets(self) -> dict[str, list[str]]:
        """The names of each player's sets, in the order in which results list them."""
        return dict(self._built.form.module("api", "game").information_sets(self._built))

    @property
    def source(self) -> str:
        """The game as .game text, with what is set and assumed."""
        return self._source.written()

    # Other games

    def set(self, values: str | Mapping[Any, object] = "", /, **named: object) -> Game:
        """With values for some parameters: `set(p=0.25)`, `set(q=k)`, `set({p: 1})` or `set("p=1/4")`."""
        text = _settings(values, named)
        return Game(self._source.set(text), self._symbols, self._file) if text else self

    def unset(self, *names: str | sympy.Symbol) -> Game:
        """With these parameters as letters again."""
        return Game(self._source.unset(", ".join(map(as_text, names))), self._symbols, self._file)

    def assume(self, *conditions: str | sympy.Basic) -> Game:
        """On a narrower domain: `assume("q > k")` or `assume(p < 1/2)`."""
        source = self._source
        for condition in conditions:
            source = source.assume(as_text(condition))
        return Game(source, self._symbols, self._file)

    # Verbs

    def solve(
        self,
        *,
        concept: str | None = None,
        pure: bool = False,
        extreme: bool = False,
        one: bool = False,
        symmetric: bool = False,
        generic: bool = False,
        outcomes: bool = False,
        strategies: bool = False,
        ties: str | None = None,
        **shared: Any,
    ) -> results.Solution:
        """Every equilibrium, in families. `concept` is "spe" (the default), or any other that --concept takes."""
        own = {"concept": concept, "pure": pure, "extreme": extreme, "one": one, "symmetric": symmetric}
        own |= {"generic": generic, "outcomes": outcomes, "strategies": strategies, "ties": ties}
        return cast("results.Solution", self._ask("solve", **own, **shared))

    def table(
        self, *, reduced: bool = False, truncated: bool = False, undominated: bool = False, **shared: Any
    ) -> results.Table:
        """The strategic form."""
        return cast(
            "results.Table", self._ask("table", reduced=reduced, truncated=truncated, undominated=undominated, **shared)
        )

    def check(self, *profile: object, **named: Any) -> results.Check:
        """Where a profile is an equilibrium: `check(Bob="B", Alice="B/A")`, with `concept` if it is not "spe".

        A strategy is its name, a dict from names to probabilities, or one of those for each information set:
        in a list, as in `family.play`, or in a dict by the sets' names. For a player with one set, a list of
        probabilities will do. The profile may also come as one dict, or in the order of the players.
        In a game with intervals each pick gets a formula: `check(q1=a / 2, q2="max(0, (a - q1)/2)")`.
        """
        known = _options_of("check")
        options = {name: named.pop(name) for name in known if name in named and (profile or name not in self.players)}
        game = self.set(options.pop("set", ""))
        if len(profile) == 1 and isinstance(profile[0], Mapping):
            named = {**profile[0], **named}
            profile = ()
        as_typed = partial(game._built.form.module("api", "game").strategy_text, game._built)
        words = [as_typed(player, strategy) for player, strategy in zip(chain(self.players, repeat("")), profile)]
        words += [f"{name}={as_typed(name, strategy)}" for name, strategy in named.items()]
        return cast("results.Check", game._ask("check", words, **options))

    def replies(self, player: str | None = None, /, **shared: Any) -> results.Replies:
        """Best replies to the others' play, of one player or of each."""
        return cast("results.Replies", self._ask("replies", [player] if player else [], **shared))

    def dominance(self, *, weak: bool = False, reduced: bool = False, **shared: Any) -> results.Dominance:
        """Dominant strategies and iterated elimination."""
        return cast("results.Dominance", self._ask("dominance", weak=weak, reduced=reduced, **shared))

    def minimax(self, **shared: Any) -> results.Minimax:
        """Maximin, minimax, saddle points and the value."""
        return cast("results.Minimax", self._ask("minimax", **shared))

    def indifference(
        self, *, support: Mapping[str, str | Sequence[str]] | None = None, **shared: Any
    ) -> results.Indifference:
        """The indifference conditions of each mixed equilibrium, or of `support={"Row": ["Hawk", "Dove"]}`."""
        words = [f"{name}={s if isinstance(s, str) else ','.join(s)}" for name, s in (support or {}).items()]
        return cast("results.Indifference", self._ask("indifference", support=tuple(words), **shared))

    def optimum(self, of: str | sympy.Expr | None = None, *, concept: str | None = None, **shared: Any) -> Optima:
        """The play that makes the sum of payoffs largest, or `of`; with `concept`, the best such equilibrium."""
        return cast(Optima, self._ask("optimum", of=None if of is None else as_text(of), concept=concept, **shared))

    def statics(self, **options: Any) -> Statics:
        """How each action, payoff and report of the equilibria moves with each parameter."""
        return cast(Statics, self._ask("statics", **options))

    def compare(self, other: Other, /, **options: Any) -> Comparison:
        """Each pair of equilibria of the two games, with where each shared payoff and report is higher."""
        return cast(Comparison, self._ask("compare", (), [other], **options))

    def tree(self, *, truncated: bool = False, **shared: Any) -> Picture:
        """The extensive form."""
        return cast(Picture, self._ask("tree", truncated=truncated, **shared))

    def plot(self, **options: Any) -> Picture:
        """Regions, best-reply curves, and payoffs against a parameter, for the equilibria that `solve` would list.

        `axes=("C", "V")` chooses the parameters that go across and up.
        """
        return cast(Picture, self._ask("plot", **options))

    def notes(self, *others: Other, beamer: bool = False, exercise: bool = False, **options: Any) -> Result[Any]:
        """A whole worked solution. It takes the options of `solve` too, and `only` or `skip` with names of sections.

        `questions`, `solutions`, `variants` and `seed` make a problem sheet. Further games follow this one, and
        `compare` sets two side by side.
        """
        for name in options.keys() & {"only", "skip"}:
            names = options[name] or ()
            options[name] = tuple(names) if isinstance(names, list | tuple | set) else (names,)
        return self._ask("notes", (), others, beamer=beamer, exercise=exercise, **options)

    def convert(self, path: str | os.PathLike[str], *, force: bool = False, **shared: Any) -> None:
        """Writes the game as .game, .nfg or .efg, by the path's ending. Replacing a .game file takes `force`."""
        self._ask("convert", force=force, **shared).save(path)

    @cached_property
    def _built(self) -> AnyGame:
        with limits_as_errors():
            game = self._source.build()
        for warning in game.warnings:
            warnings.warn(str(warning), stacklevel=5)
        return game

    def _ask(
        self, verb: str, profile: Sequence[str] = (), others: Sequence[Other] = (), /, **options: Any
    ) -> Result[Any]:
        """What is set or assumed goes to each game that has its letters."""
        known = _options_of(verb)
        for name in options.keys() - known:
            raise mistake(f"{verb} has no option {name}", hint=suggestion(name, known) or f"it has {', '.join(known)}")
        sources = tuple((other if isinstance(other, Game) else load(other))._source for other in others)
        settings, conditions = _settings(options.pop("set", ""), {}), _texts(options.pop("assume", ()))
        edits = Call("compare", others=sources, set=(settings,) if settings else (), assume=conditions)
        source, edited = with_settings(self._source, edits)
        game = self if source is self._source else Game(source, self._symbols, self._file)
        for name in ("for_", "axes"):
            if letters := options.get(name):
                options[name] = ",".join(_texts(letters))
        call = Call(verb, tuple(profile), others=edited.others, input_file=self._file, **options)
        if call.timeout is None:
            report = report_on(game._source, game._built, call, work_for(call))
        else:
            report = _in_worker(game._source, call)
        if report.missing:
            warnings.warn(f"The answer is incomplete. {report.missing}", stacklevel=3)
        results = RESULTS | report.game.form.module("api", "results").RESULTS
        result: type[Result[Any]] = results.get(verb, Result)
        return result(report, self._symbols)

    # How it shows itself

    def _document(self) -> Document:
        outline = AnyGame(self.players, self._source.parameters, self._source.domain, self.title)
        words, players = self._source.words, Paragraph(("Players: ", listed(self.players), "."))
        return Document((*story_blocks(words), players), title(outline), byline(words))

    def __repr__(self) -> str:
        letters = ", ".join(variable.name for variable in self._source.parameters)
        name = f"Game {self.title!r}" if self.title else "Game"
        return f"<{name} of {', '.join(self.players)}{f', in {letters}' if letters else ''}>"

    def _repr_markdown_(self) -> str:
        """With its table if it is one, and else its tree, unless that is large or cannot be built yet."""
        from symgame.render.markdown import as_markdown

        try:
            game = self._built
            if verb := game.form.module("api", "game").showing_verb(game):
                shown = self._ask(verb)._document()
                return as_markdown(
                    Document((*story_blocks(game.words), *shown.blocks), shown.title, byline(game.words))
                )
            more: tuple[Block, ...] = who_knows_what(game)
        except GameError as error:
            more = (Paragraph(str(error)),)
        return as_markdown(replace(self._document(), blocks=self._document().blocks + more))


def _options_of(verb: str) -> list[str]:
    return [option.name for option in (*VERBS[verb].options, *SETTINGS, *SHOWING, *LIMITS)]


def _settings(values: str | Mapping[Any, object], named: Mapping[str, object]) -> str:
    """As they would be typed after --set."""
    typed, pairs = (values, {}) if isinstance(values, str) else ("", {as_text(k): v for k, v in values.items()})
    return ", ".join(filter(None, [typed, *(f"{name}={as_text(x)}" for name, x in {**pairs, **named}.items())]))


def _texts(given: object) -> tuple[str, ...]:
    """Of one formula or condition, or of a list of them."""
    return tuple(map(as_text, given if isinstance(given, list | tuple) else [given]))


def _in_worker(source: Loaded, call: Call) -> Any:
    """Only another process can be stopped on time. It hands back a copy of the report."""
    from symgame.verbs.faults import Fault
    from symgame.verbs.running import in_time
    from symgame.verbs.worker import Worker

    try:
        with Worker() as worker:
            return in_time(worker, source, call, copy)
    except Fault as fault:
        raise fault.original() from None

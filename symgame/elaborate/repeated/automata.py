"""Makes the file's strategies into automata, by running each phase on every move and every play of every round."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from symgame.algebra import Formula, Kind, Region, Signs, simplify
from symgame.calculus.functions import RUIN
from symgame.diagnostics import GameError, LimitError, Place, closest, mistake, plural
from symgame.elaborate.cases import Budget, Cases
from symgame.elaborate.formulas import Compiler
from symgame.elaborate.program import Program
from symgame.elaborate.repeated.knowledge import NOT_MADE, Sights, View, sights_of
from symgame.elaborate.repeated.members import Members
from symgame.elaborate.repeated.wording import Wording, typeset
from symgame.elaborate.scope import Evaluate
from symgame.elaborate.strategies import phases_of, strategies_in
from symgame.model.ending import Value
from symgame.model.form import Form
from symgame.model.repeated.automata import Arrow, Conduct, Phase, Reaction, Rule, Strategy
from symgame.model.repeated.game import RepeatedGame
from symgame.model.repeated.plays import Stop, Turn
from symgame.syntax import tree
from symgame.syntax.slips import quoted
from symgame.syntax.spelling import spell_formula

STAYS = ""  # what the lines below `play` come to if they reach no `next`
OTHERWISE = Arrow("", "otherwise", ("otherwise",))


def strategies_of(program: Program, game: RepeatedGame) -> tuple[Strategy, ...]:
    if not (written := strategies_in(program.outline)):
        return ()
    return tuple(map(_Reader(program, game).strategy, written))


class _Reader:
    def __init__(self, program: Program, game: RepeatedGame) -> None:
        self.program, self.game, self.code = program, game, program.outline.code
        self.sights = {
            state: sights_of(each.plays, {**game.constants, **dict(state)}, game.players, game.domain)
            for state, each in game.rounds.items()
        }
        self.moves = [move for each in game.rounds.values() for ending in each.endings for move in ending.moves]
        self.labels = dict.fromkeys(
            [*(m.value for m in self.moves if isinstance(m.value, str)), *program.formulas.labels]
        )
        self.aliases = [name for name in ("own", "other") if name not in program.formulas.names and not game.stand_ins]
        self.members = Members(program.expansion)
        names = {*program.formulas.names, *game.players, *self.aliases}
        self.names = names.difference(move.value for move in self.moves)  # an action R comes before a parameter R
        self.move_names = [
            dict.fromkeys(self.members.move_name(name, move.name) for move in self.moves if move.player == player)
            for player, name in enumerate(game.players)
        ]
        self.labelled = {name for sights in self.sights.values() for name in sights.labelled}
        aliases = {"own": "the player", "other": "the other"}
        movers = {name: name for name in game.players} | {alias: aliases[alias] for alias in self.aliases}
        labelled = [move for move in self.moves if move.player is not None and not move.is_interval]
        for name in {move.name for move in labelled}:  # the notes show a move among labels without its name
            owner, *others = {game.players[move.player or 0] for move in labelled if move.name == name}
            movers |= {} if others or name in game.twin_picks else {name: owner}
        self.wording = Wording(self.code, self.labels, movers)
        self.compiled: dict[tree.Expression | tree.Phase, Evaluate] = {}

    def strategy(self, written: tree.Strategy) -> Strategy:
        named = [self._players(word) for word in written.players]
        phases = {phase.name.text: self._phase(phase) for phase in phases_of(written)}
        conduct, misfits = {}, {}
        for player in sorted(chain(*named)) or range(len(self.game.players)):
            try:
                own = [self.members.read_by(self.game.players[player], phase) for phase in phases_of(written)]
                conduct[player] = {
                    (phase.name.text, state): self._conduct(phase, player, named or [[player]], sights)
                    for phase in own
                    for state, sights in self.sights.items()
                }
            except LimitError:
                raise
            except GameError as error:
                misfits[player] = error.diagnostics[0]
        movers = {move.player for move in self.moves}
        if misfits and (named or movers.isdisjoint(conduct)):
            raise GameError(next(iter(misfits.values())))
        return Strategy(written.name.text, phases, bool(named), conduct, misfits)

    def _players(self, word: tree.Word) -> list[int]:
        """One player, or the members of a group."""
        names = self.members.called(word.text.removeprefix("each "))
        if names[0] not in self.game.players:
            hint = f"the players are {', '.join(self.game.players[player] for player in self.game.deciders)}"
            raise mistake(f"{quoted(word.text)} is not a player", word.place, hint)
        return list(map(self.game.players.index, names))

    def _compiler(self) -> Compiler:
        labels = ", ".join(self.labels).replace("{", "{{").replace("}", "}}")
        hint = f"the labels are {labels}" if labels else "declare it with `param {}`"
        return replace(self.program.formulas, names=self.names, labels=self.labels, mistakes=[], how_to_declare=hint)

    def _value(self, expression: tree.Expression) -> Evaluate:
        if expression not in self.compiled:
            evaluate = (compiler := self._compiler()).value(expression)
            if compiler.mistakes:
                raise GameError(*compiler.mistakes)
            self.compiled[expression] = evaluate
        return self.compiled[expression]

    # Phases

    def _target(self, phase: tree.Phase) -> Evaluate:
        if phase not in self.compiled:
            evaluate = _following(phase.body[1:], compiler := self._compiler())
            if compiler.mistakes:
                raise GameError(*compiler.mistakes)
            self.compiled[phase] = evaluate
        return self.compiled[phase]

    def _phase(self, phase: tree.Phase) -> Phase:
        play, *rest = phase.body
        assert isinstance(play, tree.Play)
        typed = self.code(play.place).strip()[len("play") :].strip()
        length, then = self._length(phase.length) if phase.length else None, phase.then.text if phase.then else ""
        return Phase(phase.name.text, typed, self.wording.actions(play), length, then, tuple(self._arrows(rest, ())))

    def _arrows(self, lines: Sequence[tree.Statement], above: tuple[Arrow, ...]) -> Iterator[Arrow]:
        """`above` has the conditions of the arms that the lines are in."""
        for position, line in enumerate(lines):
            if isinstance(line, tree.Next):
                parts = (*above, OTHERWISE) if position else above or (Arrow("", "always", ("always",)),)
                said = tuple(piece for part in parts for piece in (", and ", *part.said))[1:]
                yield Arrow(line.phase.text, "; ".join(part.condition for part in parts), said)
            elif isinstance(line, tree.Arm):
                own = OTHERWISE
                if test := line.condition:
                    own = Arrow("", typeset(self.code(test.place)), ("if ", *self.wording.condition(test)))
                yield from self._arrows(line.body, (*above, _failing_that(own) if position else own))
            elif isinstance(line, tree.If):
                yield from (_failing_that(arrow) if position else arrow for arrow in self._arrows(line.body, above))

    def _length(self, expression: tree.Expression) -> Formula:
        place, domain = expression.place, self.game.domain
        evaluate = self._value(expression)
        self._check_reads([expression], self.game.constants, "the length of a phase cannot depend on {}")
        (_, length), *others = _cases(evaluate, View(self.game.constants, domain))
        if others or not isinstance(length, Formula) or not _is_whole(length):
            hint = "use a whole number, or a letter declared as in `integer param k >= 1`"
            raise mistake("the length of a phase must be whole", place, hint)
        cases = Cases(domain, domain, Budget())
        if (when := cases.failure(length - 1, Signs.GE, (), place)) is not None:
            hint = cases.mend((length - 1, Signs.GE)) or "a phase lasts at least one round"
            raise mistake(f"this phase lasts less than one round{when}", place, hint)
        return length

    def _check_reads(self, expressions: Sequence[tree.Expression], known: Mapping[str, object], cause: str) -> None:
        for part in tree.parts(expressions):
            for name in [part.name] if isinstance(part, tree.Name) else getattr(part, "reads", ()):
                if name in self.names and name not in known:
                    usable = [each for each in known if each in self.names and each not in self.game.constants]
                    hint = f"it may read {', '.join([*usable, 'numbers'])} and parameters"
                    raise mistake(cause.replace("{}", quoted(name), 1), part.place, hint)

    def _with_aliases(self, names: Mapping[str, Value], player: int) -> dict[str, Value]:
        players = self.game.players
        meant = {"own": players[player], "other": players[1 - player] if len(players) == 2 else ""}
        return {**names, **{alias: names[meant[alias]] for alias in self.aliases if meant[alias] in names}}

    # Actions

    def _conduct(self, phase: tree.Phase, player: int, team: Sequence[Sequence[int]], sights: Sights) -> Conduct:
        play = phase.body[0]
        assert isinstance(play, tree.Play)
        rules = {
            at: self._rule(self._action(play, turn, team), turn, view)
            for at, (turn, view) in sights.turns.items()
            if at[0] == player
        }
        return Conduct(rules, self._reactions(phase, player, sights))

    def _action(self, play: tree.Play, turn: Turn, team: Sequence[Sequence[int]]) -> tree.Expression:
        """Actions with no name go in order to those of the team none of whose moves is named."""
        player, who = turn.at[0], self.game.players[turn.at[0]]
        named = {name.text: action for name, action in play.actions if name}
        moves = dict.fromkeys(name for names in self.move_names for name in names)
        for word in (name for name, _ in play.actions if name and name.text not in moves):
            raise mistake(f"no player has a move {quoted(word.text)}", word.place, f"the moves are {', '.join(moves)}")
        if (name := self.members.move_name(who, turn.name)) in named:
            return named[name]
        unnamed = [action for word, action in play.actions if not word]
        left = [each for each in team if named.keys().isdisjoint(self.move_names[each[0]])]
        is_second = any(move.player == player and move.name != turn.name for move in turn.seen)
        if is_second or not any(player in each for each in left):
            hint = f"name each move, as in `play {', '.join(f'{move} = …' for move in self.move_names[player])}`"
            raise mistake(f"this does not say what {who} picks for {quoted(name)}", play.place, hint)
        if len(unnamed) != len(left):
            message = f"this gives {len(unnamed)} {plural('action', len(unnamed))}"
            hint = "give one for each player that follows `for` on the strategy's first line; with no `for`, give one"
            raise mistake(f"{message} for {len(left)} {plural('player', len(left))}", play.place, hint)
        return next(action for action, each in zip(unnamed, left) if player in each)

    def _rule(self, action: tree.Expression, turn: Turn, view: View) -> Rule:
        who, labels = self.game.players[turn.at[0]], [] if turn.letter else [move.label for move in turn.moves]
        text = action.text if isinstance(action, tree.Text) else " ".join(self.code(action.place).split())
        if text in labels:
            return ((Region.EVERYWHERE, text),)
        if labels and self._compiler().as_label(action) is not None:
            raise _no_action(text, who, labels, action.place)
        evaluate, names = self._value(action), self._with_aliases(view.names, turn.at[0])
        self._check_reads([action], names, f"{{}} is not known to {who} at this move")
        return tuple(
            (when, _as_action(value, turn, who, action.place))
            for when, value in _cases(evaluate, view._replace(names=names))
        )

    # Reactions

    def _reactions(self, phase: tree.Phase, player: int, sights: Sights) -> dict[Stop, Reaction]:
        conditions = [each for line in tree.statements_in(phase.body) for each in tree.expressions_of(line)]
        target, read, found = self._target(phase), tree.names_in(conditions), {}
        elsewhere = self._elsewhere(sights)
        if sights.stops:
            public = self._with_aliases(dict.fromkeys(sorted(sights.public), NOT_MADE) | elsewhere, player)
            self._check_reads(conditions, public, _not_public(self.game, read))
        known: dict[object, Reaction] = {}
        for stop, view in sights.stops.items():
            names = self._with_aliases({**elsewhere, **view.names}, player)
            if (key := (view.region, *map(names.get, read))) not in known:
                cases = _cases(target, view._replace(names=names))
                known[key] = tuple((when, str(name) or None) for when, name in cases)
            found[stop] = known[key]
        return found

    def _elsewhere(self, sights: Sights) -> dict[str, Value]:
        """The public moves among labels that are made only in other states, and the players who move only there."""
        return {name: NOT_MADE for name in self.labelled if name not in sights.movers}


def _failing_that(arrow: Arrow) -> Arrow:
    if arrow.condition.startswith(("else", "otherwise")):
        return arrow
    return Arrow(arrow.target, f"else {arrow.condition}", ("otherwise ", *arrow.said))


def _not_public(game: RepeatedGame, read: Sequence[str]) -> str:
    if len(game.players) != 2 and "other" in read:
        return "{} needs a game of two players"
    return "{} is not one move that every player sees, so the next phase cannot depend on it"


def _is_whole(length: Formula) -> bool:
    return all(v.kind is Kind.WHOLE for v in length.variables) and length.denominator == 1


def _following(lines: Sequence[tree.Statement], compiler: Compiler) -> Evaluate:
    """The phase of the first `next` that the lines reach."""

    def of_line(line: tree.Statement) -> Evaluate:
        if isinstance(line, tree.Next):
            return lambda scope: line.phase.text
        arms = [
            (compiler.condition(arm.condition) if arm.condition else None, _following(arm.body, compiler))
            for arm in (line.body if isinstance(line, tree.If) else ())
            if isinstance(arm, tree.Arm)
        ]
        return lambda scope: next((body(scope) for test, body in arms if test is None or test(scope)), STAYS)

    parts = list(map(of_line, lines))
    return lambda scope: next((target for part in parts if (target := part(scope))), STAYS)


def _cases(evaluate: Evaluate, view: View) -> list[tuple[Region, Value]]:
    """Each value once, with where it is taken. Strategies may hold roots and powers in any form of round."""
    intervals = Form.CONTINUOUS.module("elaborate", "strategies")
    regions: dict[Value, Region] = {}
    try:
        cases = list(intervals.value_cases(evaluate, dict(view.names), view.region))
    except GameError as error:
        if not (found := error.diagnostics[0]).message.endswith("has no value yet"):
            raise
        hint = "first ask about the move that leads to it, as in `r == accept and e < 1`"
        raise mistake(found.message.replace("yet", "in some plays of the round"), found.place, hint) from None
    for when, value in cases:
        regions[value] = regions.get(value, Region.NOWHERE) | when
    return [(simplify(when, view.region) if len(regions) > 1 else Region.EVERYWHERE, x) for x, when in regions.items()]


def _as_action(value: Value, turn: Turn, who: str, place: Place) -> Value:
    if turn.letter is None:
        for move in (move for move in turn.moves if value in (move.value, move.label)):
            return move.label
        text = value if isinstance(value, str) else spell_formula(value)
        raise _no_action(text, who, [move.label for move in turn.moves], place)
    if isinstance(value, str):
        raise mistake(f"{who} picks a number for {quoted(turn.name)}, not the label {quoted(value)}", place)
    if RUIN in value.variables:
        raise mistake("this can take the logarithm of what is not positive", place, "guard it with `if` and `else`")
    return value


def _no_action(text: str, who: str, labels: Sequence[str], place: Place) -> GameError:
    near = closest(text, labels)
    hint = f"did you mean {quoted(near)}?" if near else f"the actions are {', '.join(labels)}"
    return mistake(f"{quoted(text)} is not an action of {who}", place, hint)

"""Turns a game's statements into steps, and finds every mistake that shows without playing the game."""

from collections.abc import Iterable, Sequence
from itertools import islice

from symgame.algebra import Formula
from symgame.diagnostics import Diagnostic, Place, closest, plural
from symgame.elaborate import functions, rounds, steps, strategies
from symgame.elaborate.declarations import Declarations, name_mistakes
from symgame.elaborate.draws import draw_step
from symgame.elaborate.formulas import Compiler, infinity
from symgame.elaborate.misreads import misreads, phrases
from symgame.elaborate.names import dependent_names, given_names
from symgame.elaborate.scope import Compute
from symgame.elaborate.steps import END, NATURE, Step, Target
from symgame.model.game import Leaf
from symgame.syntax import limits, tree
from symgame.syntax.outline import Outline
from symgame.syntax.slips import misworded, quoted
from symgame.syntax.spelling import quote, spell_word
from symgame.syntax.tree import bounds_of, distribution_of


class Translation:
    def __init__(self, outline: Outline, declared: Declarations, rules: list[tree.Statement]) -> None:
        self.declared, self.code, self.lines = declared, outline.code, outline.lines
        self.players = {name: number for number, name in enumerate(declared.players)}
        self.everyone = tuple(range(len(declared.players)))
        self.mistakes: list[Diagnostic] = []
        self.steps: list[Step] = []
        self.waiting: list[tuple[int, tree.Statement, int]] = []

        statements = list(tree.statements_in(rules))
        functions.link_calls(statements)
        self.reports = tuple(dict.fromkeys(each.name.text for each in statements if isinstance(each, tree.Report)))
        self.rules = rules
        self.repetition: rounds.Repetition | None = None
        self.mistakes += rounds.misplaced(rules)
        self.mistakes += strategies.mistakes_in(outline, rules)
        blocks = [each for each in statements if isinstance(each, tree.Rounds)]
        self.in_rounds = set(tree.statements_in(blocks))
        self.has_gains = any(isinstance(each, tree.Gain | tree.Rounds) for each in statements)
        self.cells_are_leaves = not (self.reports or self.has_gains or declared.total)
        words = [word for statement in statements for word in given_names(statement)]
        names = dict.fromkeys([*declared.parameters, *(word.text for word in words)])
        # In a repeated game, a player's name stands for their last move that has no name of its own.
        self.movers = set(rounds.unnamed_movers(statements)).difference(names) if blocks else set()
        names |= dict.fromkeys(sorted(self.movers))
        self.formulas = Compiler(self.code, names, excused=outline.unread, mistakes=self.mistakes)
        self.formulas.labels = dict.fromkeys(label for each in statements for label in self._labels_given(each))
        if blocks:
            self.formulas.labels |= dict.fromkeys(rounds.unnamed_labels(statements))
        self.formulas.truths = functions.truths_in(statements)
        for definition in (each for each in statements if isinstance(each, tree.Function)):
            functions.define(definition, self.formulas)
        self.symbolic = dependent_names(statements, declared.parameters)
        self._check_names(words)
        declarations = Compiler(self.code, declared.parameters, excused=outline.unread, mistakes=self.mistakes)
        for condition in declared.conditions:
            declarations.condition(condition)
        self.total = declarations.number(declared.total) if declared.total else None

        self._block(rules, END)
        while self.waiting:
            position, statement, following = self.waiting.pop()
            self.steps[position] = self._step(statement, following)
        # A misread is the cause of whatever else seems wrong on its line.
        causes = list(islice(misreads(statements, declared, outline, self.formulas), limits.MISTAKES))
        lines = {cause.place.line for cause in causes if cause.place}
        self.mistakes = causes + [each for each in self.mistakes if not (each.place and each.place.line in lines)]

    def _refuse(self, message: str, place: Place, hint: str) -> None:
        self.mistakes.append(Diagnostic(message, place, hint))

    def _labels_given(self, statement: tree.Statement) -> list[str]:
        match statement:
            case tree.Pick() if bounds_of(statement) or distribution_of(statement):
                return []
            case tree.Pick(options=options) | tree.Loop(options=options):
                values = [option.values for option in options]
            case tree.Deck(suits=suits):
                values = [rank for _, rank in suits]
            case tree.Let(value=value):
                return _labels_among(value, self.formulas)
            case tree.Function(value=value):
                return _labels_among(value, functions.inside(statement, self.formulas))
            case _:
                return []
        labels = (self.formulas.as_label(value) for value in values if not isinstance(value, tree.Span))
        return [label for label in labels if label is not None]

    def _check_names(self, words: Iterable[tree.Word]) -> None:
        for word in words:
            self.mistakes += name_mistakes(word.text, word.place)
            if word.text in self.declared.parameters:
                hint = "choose another name, or fix the parameter with `given` or --set"
                self._refuse(f"{quoted(word.text)} is a parameter, so the rules cannot change it", word.place, hint)

    # Layout

    def _add(self, step: Step) -> int:
        self.steps.append(step)
        return len(self.steps) - 1

    def _block(self, statements: Sequence[tree.Statement], following: int) -> int:
        """Reserves a position for each statement, and returns where the block starts."""
        first = len(self.steps)
        for offset, statement in enumerate(statements, 1):
            position = self._add(steps.Skip(statement.place, END, 1))
            self.waiting.append((position, statement, first + offset if offset < len(statements) else following))
        return first if statements else following

    def _step(self, statement: tree.Statement, following: int) -> Step:
        place, formulas = statement.place, self.formulas
        head = place, following, _cost(tree.expressions_of(statement))
        match statement:
            case tree.Payoff():
                return self._pay(statement, following)
            case tree.Gain():
                return steps.Gain(*head, self._amounts(statement))
            case tree.Move():
                return self._move(statement, following)
            case tree.Pick(mover=None) if distribution := distribution_of(statement):
                return draw_step(statement, distribution, head, self._watchers(statement), self.formulas)
            case tree.Pick():
                return self._pick(statement, following, self._watchers(statement))
            case tree.Simultaneously():
                return self._simultaneously(statement, following)
            case tree.Table():
                return self._table(statement, following)
            case tree.Deck(suits=suits):
                return steps.Shuffle(*head, [(formulas.number(n), n.place, self._values(rank)) for n, rank in suits])
            case tree.Deal(name=name, players=players):
                if players:
                    card = formulas.value(tree.Name(name.place, [], name.text))
                    following = self._add(steps.Show(*head, card, self._players(players), name.text, dealt=True))
                return steps.Deal(place, following, 1, name.text)
            case tree.Show(value=value, players=players):
                shown = formulas.value(value)
                return steps.Show(*head, shown, self._players(players), self.code(value.place), dealt=False)
            case tree.Swap(names=names):
                self._check_swap(names)
                return steps.Swap(*head, names)
            case tree.Report(name=name, value=value):
                return steps.Report(*head, name.text, formulas.number(value))
            case tree.Let(name=name, value=value):
                return steps.Let(*head, name.text, formulas.value(value))
            case tree.If():
                return self._choose(statement, following)
            case tree.Loop():
                return self._loop(statement, following)
            case tree.Rounds():
                return self._rounds(statement, following)
        return steps.Skip(*head)

    def _rounds(self, block: tree.Rounds, following: int) -> Step:
        if len(block.discounts) not in (0, 1, len(self.players)):
            message = f"there are {len(block.discounts)} discounts here, for {len(self.players)} players"
            self._refuse(message, block.discounts[-1].place, "give one for all, or one for each; a decimal is 0.9")
        body = self._block(block.body, self._add(steps.Pause(block.place, following, 1, block)))
        count = self.formulas.number(block.count) if block.count else None
        discounts = [(self.formulas.number(discount), discount.place) for discount in block.discounts]
        lag = self.formulas.number(block.lag) if block.lag else None
        carried = rounds.carried_names(self.rules, block)
        self.repetition = rounds.Repetition(block, body, following, count, discounts, lag, carried, self.movers)
        return steps.Pause(block.place, body, 1, block)

    def _check_swap(self, names: Iterable[tree.Word]) -> None:
        for word in names:
            if word.text not in self.formulas.names:
                self.formulas.undeclared(word.text, word.place)
        self._check_names(word for word in names if word.text in self.declared.parameters)

    def _choose(self, statement: tree.If, following: int) -> Step:
        step = steps.Choose(statement.place, following, 1, [], statement)
        for arm in (arm for arm in statement.body if isinstance(arm, tree.Arm)):
            start = self._block(arm.body, following)
            if arm.condition:
                step.arms.append((self.formulas.condition(arm.condition), start))
                step.cost += _cost([arm.condition])
            else:
                step.next = start
        return step

    def _loop(self, loop: tree.Loop, following: int) -> Step:
        for option in loop.options:
            if option.odds:
                self._refuse("a loop has no probabilities", option.odds.place, "use `nature picks` for a draw")
        repeat = steps.Repeat(loop.place, following, 1, loop.name.text, END)
        position = self._add(repeat)
        repeat.body = self._block(loop.body, position)
        return steps.Enter(loop.place, position, _cost(tree.expressions_of(loop)), self._options(loop.options), loop)

    # Players

    def _player(self, word: tree.Word | None) -> int:
        if word is None:
            return NATURE
        if word.text not in self.players and self.players and len(self.mistakes) < 5 * limits.MISTAKES:
            near = closest(word.text, [*self.players, "nature"])
            hint = f"the players are {', '.join(map(spell_word, self.players))}"
            if word.text.lower().startswith("each "):
                hint = f"declare a group, as in `players 3 of {word.text[5:]}`"
            elif joined := next((name for name in self.players if word.text in name.split()), None):
                hint += f"; if {quoted(joined)} is several players, put commas between them"
            elif near and near != word.text:
                hint = f"did you mean {near if near not in self.players else spell_word(near)}?"
            self._refuse(f"{quoted(word.text)} is not a player", word.place, hint)
        return self.players.get(word.text, 0)

    def _players(self, words: Iterable[tree.Word]) -> tuple[int, ...]:
        return tuple(sorted({self._player(word) for word in words}))

    def _watchers(self, move: tree.Move | tree.Pick) -> tuple[int, ...]:
        if move.audience is None and move.mover is None:
            hint = f"add `publicly`, `secretly` or `seen by {spell_word(next(iter(self.players), 'Ann'))}`"
            self._refuse("nature's move does not say who sees it", move.place, hint)
        if move.audience is None or move.audience.players is None:
            return self.everyone
        return self._players([*move.audience.players, *([move.mover] if move.mover else [])])

    def _at(self, move: tree.Move | tree.Pick) -> str | None:
        if isinstance(move.at, tree.Each):
            self._refuse(
                "this game has no group", move.at.place, f"declare one, as in `players 3 of {move.at.text[5:]}`"
            )
        elif move.at and move.mover is None:
            self._refuse("nature has no information sets", move.at.place, "remove `at` and the name")
        return move.at.text if move.at else None

    # Moves

    def _odds(self, mover: tree.Word | None, given: Sequence[tuple[tree.Expression | None, Place]]) -> steps.Odds:
        written = [odds for odds, _ in given if odds]
        if written and mover:
            self._refuse("only nature's moves have probabilities", written[0].place, "remove `with` and the formula")
        elif written and len(written) < len(given):
            place = next(place for odds, place in given if not odds)
            hint = "give every branch one with `with`, or none if they are equally likely"
            self._refuse("this branch has no probability, though others do", place, hint)
        return [(self.formulas.number(odds), odds.place) for odds in written]

    def _distinct(self, words: Iterable[tree.Word]) -> tuple[str, ...]:
        seen: set[str] = set()
        for word in (words := list(words)):
            if not word.text:
                self._refuse("this label is empty", word.place, "put some text between the quotes")
            elif word.text in seen:
                self._refuse(f"{quoted(word.text)} is listed twice", word.place, "give each action its own label")
            seen.add(word.text)
        return tuple(word.text for word in words)

    def _move(self, move: tree.Move, following: int) -> Step:
        branches = [branch for branch in move.body if isinstance(branch, tree.Branch)]
        for label in (branch.label for branch in branches if not branch.body):  # the lines under it had mistakes
            if label.text.endswith(" moves"):
                hint = "put it under a branch of the move above, such as `Left:`"
                self._refuse("a move cannot be a branch of another move", label.place, hint)
        return steps.Move(
            move.place,
            following,
            _cost(branch.odds for branch in branches if branch.odds),
            self._player(move.mover),
            self._at(move),
            self._watchers(move),
            at_once=False,
            odds=self._odds(move.mover, [(branch.odds, branch.label.place) for branch in branches]),
            labels=self._distinct(branch.label for branch in branches),
            targets=[self._block(branch.body, following) for branch in branches],
            places=[branch.place for branch in branches],
        )

    def _values(self, expression: tree.Expression) -> steps.Range | steps.Single:
        if isinstance(expression, tree.Span):
            low, high, *step = map(self.formulas.number, expression.operands)
            return steps.Range(low, high, step[0] if step else None, expression.place)
        may_be_symbolic = not self.symbolic.isdisjoint(tree.names_in([expression]))
        label = self.formulas.as_label(expression)
        if label is not None and label in self.formulas.names:
            self._refuse(f"{quoted(label)} is both a label and a name", expression.place, "rename one of them")
        elif label == "":
            self._refuse("this label is empty", expression.place, "put some text between the quotes")
        written = self.code(expression.place) if may_be_symbolic and label is None else None
        return steps.Single(self.formulas.value(expression), written, expression.place)

    def _options(self, options: Sequence[tree.Alternative]) -> steps.Options:
        values = [option.values for option in options]
        if slips := list(phrases.in_options(values, self.lines[values[0].place.line], self.formulas)):
            self.mistakes.append(slips[0])
            return []
        are_labels = [not isinstance(v, tree.Span) and self.formulas.as_label(v) is not None for v in values]
        if any(are_labels) and not all(are_labels):
            label, other = (values[are_labels.index(kind)] for kind in (True, False))
            text = self.code(other.place)
            if slip := misworded(self.lines[other.place.line], other.place):
                self.mistakes.append(slip)
                return []
            if isinstance(other, tree.Name):
                self._refuse(
                    f"{quoted(text)} is a name, so it cannot be a label too", other.place, "rename one of them"
                )
            elif self.code(label.place) not in self.formulas.excused:
                message = f"{quoted(text)} is a formula, but {quoted(self.code(label.place))} is a label"
                hint = f"use one kind: declare the name, or write the formula as the label {quote(text)}"
                self._refuse(message, label.place, hint)
        return [self._values(value) for value in values]

    def _pick(self, pick: tree.Pick, following: int, watchers: tuple[int, ...]) -> steps.Turn:
        if distribution := distribution_of(pick):
            hint = "write `nature picks` on a line of its own; a player picks from an interval, such as `[0, 1]`"
            self._refuse("only nature draws from a distribution, and not at once with others", distribution.place, hint)
            return steps.Pick(pick.place, following, 1, NATURE, None, watchers, False, [], pick.name.text, [], True)
        if bounds := bounds_of(pick):
            return self._pick_number(pick, bounds, following, watchers)
        for option in pick.options:
            if option.odds and isinstance(option.values, tree.Span):
                hint = "list the values one by one, or leave out `with` to make them equally likely"
                self._refuse("a range cannot have one probability", option.odds.place, hint)
        used = tree.names_in(tree.expressions_of(pick))
        return steps.Pick(
            pick.place,
            following,
            _cost(tree.expressions_of(pick)),
            self._player(pick.mover),
            self._at(pick),
            watchers,
            at_once=False,
            odds=self._odds(pick.mover, [(option.odds, option.values.place) for option in pick.options]),
            name=pick.name.text,
            options=self._options(pick.options),
            fixed=not any(name in self.formulas.names for name in used),
        )

    def _pick_number(
        self, pick: tree.Pick, bounds: tree.Bounds, following: int, watchers: tuple[int, ...]
    ) -> steps.Turn:
        low, high = bounds.operands[0], bounds.operands[-1]
        if len(bounds.operands) != 2:
            self._refuse("an interval has two ends", bounds.place, "write `[0, 1]`, or list options with no brackets")
        if pick.mover is None:
            hint = "write `uniform(0, 1)`, or add a cdf, as in `[0, 1] with cdf v^2`"
            self._refuse("nature's interval has no distribution", bounds.place, hint)
        return steps.PickNumber(
            *(pick.place, following, _cost(bounds.operands), self._player(pick.mover), self._at(pick), watchers),
            at_once=False,
            odds=[],
            name=pick.name.text,
            ends=self.formulas.ends(low, high),
            closed=(bounds.closed[0] and not infinity(low), bounds.closed[1] and not infinity(high)),
            written=bounds.place,
        )

    def _simultaneously(self, block: tree.Simultaneously, following: int) -> Step:
        position = self._add(steps.Reveal(block.place, following, 1))
        picked: set[str] = set()
        for pick in reversed(block.body):
            if not isinstance(pick, tree.Pick):
                hint = "write each move as in `Ann picks x from left, right`"
                self._refuse("only `picks` can stand under `simultaneously`", pick.place, hint)
                continue
            if pick.audience:
                hint = "remove who sees it, or make the picks outside `simultaneously`"
                self._refuse("a simultaneous pick is made unseen and then shown to everyone", pick.place, hint)
            if pick.name.text in picked:
                self._refuse(f"{quoted(pick.name.text)} is picked twice at once", pick.place, "rename one of them")
            picked.add(pick.name.text)
            step = self._pick(pick, position, self._players([pick.mover] if pick.mover else []))
            step.at_once = True
            position = self._add(step)
        return steps.Skip(block.place, position, 1)

    # Payoffs

    def _check_count(self, count: int, place: Place) -> bool:
        wanted = len(self.players)
        if count == wanted or (count == 1 and self.declared.zero_sum) or not wanted:
            return True
        if count == 1 and not {"zero", "Zero", "constant", "Constant"}.isdisjoint(self.formulas.excused):
            return True
        names = ", ".join(self.players)
        if count > wanted:
            hint = "a decimal needs a point, as in 1.5, and a large number has no commas"
        elif wanted == 2:
            hint = f"give one each for {names}, or declare the game `zero-sum`"
        else:
            hint = f"give one each for {names}"
        there = "is 1 payoff" if count == 1 else f"are {count} payoffs"
        self._refuse(f"there {there} here, for {wanted} {plural('player', wanted)}", place, hint)
        return False

    def _amounts(self, payoff: tree.Payoff | tree.Gain) -> list[Compute]:
        before = len(self.mistakes)
        values: list[Compute] = [self.formulas.number(value) for value in payoff.values]
        if len(self.mistakes) == before or len(values) > 1:
            self._check_count(len(values), payoff.place)
        return values

    def _pay(self, payoff: tree.Payoff, following: int = END) -> Step:
        return steps.Pay(payoff.place, following, _cost(payoff.values), self._amounts(payoff))

    def _cell_step(self, payoff: tree.Payoff, following: int) -> int:
        """A cell ends the play, unless its table is in a round."""
        if following == END:
            return self._add(self._pay(payoff))
        return self._add(steps.Gain(payoff.place, following, _cost(payoff.values), self._amounts(payoff)))

    def _cell(self, row: tree.Row, index: int, numbers: tuple[Formula, ...], following: int) -> Target:
        """A cell of plain numbers that is not simply one for each player."""
        if len(numbers) == 1 and self.declared.zero_sum and self.cells_are_leaves:
            return Leaf((numbers[0], -numbers[0]))
        start, end = row.starts[index : index + 2]
        place = self.lines[row.label.place.line].between(start, end - 1)
        return self._cell_step(tree.Payoff(place, [tree.Number(place, [], number) for number in numbers]), following)

    def _table(self, table: tree.Table, following: int) -> Step:
        following = self._add(steps.Reveal(table.place, following, 1)) if table in self.in_rounds else END
        before = len(self.mistakes)
        first, second = map(self._player, table.players)
        if first >= second and len(self.mistakes) == before and self.players:
            self._refuse_order(table)
        columns, count, zero_sum = self._distinct(table.columns), len(self.players), self.declared.zero_sum
        rows: list[Target] = []
        for row in table.rows:
            cells: list[Target] = []
            for index, cell in enumerate(row.cells):
                if isinstance(cell, tree.Payoff):
                    cells.append(self._cell_step(cell, following))
                elif self.cells_are_leaves and len(cell) == count and not (zero_sum and cell[0] + cell[-1]):
                    cells.append(Leaf(cell))
                elif len(self.mistakes) < limits.MISTAKES:
                    cells.append(self._cell(row, index, cell, following))
            rows.append(
                self._add(steps.Move(table.place, END, 1, second, None, (second,), True, [], columns, cells, []))
            )
        labels = self._distinct(row.label for row in table.rows)
        return steps.Move(table.place, END, 1, first, None, (first,), True, [], labels, rows, [])

    def _refuse_order(self, table: tree.Table) -> None:
        row, column = (spell_word(word.text) for word in table.players)
        if row == column:
            self._refuse(f"{row} cannot pick both the row and the column", table.place, "name two players")
        else:
            self._refuse(
                f"{row} picks the row, but {column}'s payoff comes first in each cell, which readers would mistake",
                table.place,
                f"list {row} before {column} in `players`, or turn the table round as `table {column}, {row}:`",
            )


def _labels_among(value: tree.Expression, formulas: Compiler) -> list[str]:
    """The labels that a `let` brings in. A bare word beside a number, or alone, is more likely a misspelt name."""
    values = tree.alternatives(value)
    labels = [label for each in values if (label := formulas.as_label(each)) is not None]
    if len(labels) == len(values) > 1:
        return labels
    return [each.text for each in values if isinstance(each, tree.Text)]


def _cost(expressions: Iterable[tree.Expression]) -> int:
    return 1 + sum(1 for _ in tree.parts(expressions)) // 2

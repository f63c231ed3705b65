"""A strategy as a member of a group reads it: with their own names, and `sum`, `count`, `min` and `max` written out."""

from dataclasses import dataclass, replace

from symgame.diagnostics import GameError, past_limit
from symgame.elaborate.groups.formulas import NotAlikeError, Viewpoint
from symgame.elaborate.groups.rules import Expansion, not_alike
from symgame.syntax import tree


@dataclass(frozen=True)
class Members:
    expansion: Expansion | None

    def called(self, name: str) -> list[str]:
        """The members of the group of this name, or else the name alone."""
        groups = self.expansion.groups if self.expansion else ()
        return [member.player for group in groups if group.name == name for member in group.members] or [name]

    def move_name(self, player: str, name: str) -> str:
        """As the file has it."""
        return next((name.removesuffix(member.suffix) for member in self._viewpoint(player).values()), name)

    def _viewpoint(self, player: str) -> Viewpoint:
        groups = self.expansion.groups if self.expansion else ()
        return {group.name: member for group in groups for member in group.members if member.player == player}

    def read_by(self, player: str, phase: tree.Phase) -> tree.Phase:
        if self.expansion is None:
            return phase
        return replace(phase, body=[self._line(line, self._viewpoint(player)) for line in phase.body])

    def _line(self, line: tree.Statement, viewpoint: Viewpoint) -> tree.Statement:
        assert self.expansion is not None and self.expansion.formulas is not None
        formulas, lettered = self.expansion.formulas, self.expansion.symbolic
        try:
            if isinstance(line, tree.Play):
                return replace(line, actions=[(name, formulas.seen_by(x, viewpoint)) for name, x in line.actions])
            if isinstance(line, tree.Arm) and line.condition:
                for group in (group for group in formulas.groups_in(line.condition) if group in lettered):
                    message = f"in a group of any size, every {group.name} must go on to the same phase"
                    hint = f"take a `count`, `sum`, `min` or `max` over the group, or use `--set {group.size}=3`"
                    raise past_limit(message, line.condition.place, hint)
                line = replace(line, condition=formulas.seen_by(line.condition, viewpoint))
        except NotAlikeError as error:
            raise GameError(not_alike(error, line)) from None
        if isinstance(line, tree.Block):
            return replace(line, body=[self._line(each, viewpoint) for each in line.body])
        return line

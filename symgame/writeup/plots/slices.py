"""Chooses the one or two parameters that a plot shows, and values for the others at which most regimes appear."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product

from symgame.algebra import Formula, Kind, Region, Undecided, Variable, holds_at, is_empty, sample, sign_at
from symgame.algebra.roots import enclosure
from symgame.algebra.writing.notation import Letter, relation
from symgame.algebra.writing.tidy import tidy
from symgame.model.game import Game
from symgame.render.document import Code, Inline, Math, listed
from symgame.render.pictures.drawing import XY, Chart

MOST_TRIED = 18  # slices that are weighed against each other
WHOLES = tuple(map(Formula, (4, 3, 6, 5, 2, 8, 10, 12, 1, 0, -1, -3)))
REALS = tuple(Formula(*pair) for pair in ((1, 1), (0, 1), (2, 1), (1, 2), (3, 1), (1, 4), (-1, 1), (5, 1), (3, 4)))
PROBES = tuple(Formula(top, 70) for top in (-173, -31, 9, 29, 59, 103, 179, 457))  # unlikely to lie on a boundary


@dataclass(frozen=True)
class Slice:
    axes: tuple[Variable, ...]
    fixed: tuple[tuple[Variable, Formula], ...]
    domain: Region  # with the fixed values put in

    def of(self, region: Region) -> Region:
        return region.substitute(dict(self.fixed)) if self.fixed else region

    def chart(self, *marks: Iterable[XY], height: float = 0) -> Chart:
        """From the marks along each axis."""
        axes = tuple((axis.name, tuple(own)) for axis, own in zip(self.axes, marks))
        return Chart(axes, tuple((v.name, str(enclosure(value)[0])) for v, value in self.fixed), height)

    @property
    def remark(self) -> Inline:
        """To end a caption with."""
        if not self.fixed:
            return "."
        return (", at ", listed(Math(relation(Letter(v.name), "=", tidy(value))) for v, value in self.fixed), ".")

    @property
    def advice(self) -> Inline:
        setting = ",".join(f"{variable.name}=VALUE" for variable, _ in self.fixed)
        return ("To choose the values yourself, add ", Code(f"--set {setting}"), ".")


def best_slice(game: Game, boundaries: Sequence[Formula], dimensions: int) -> Slice | None:
    """The slice that the boundaries cut into the most parts; None if no point of the domain is known."""
    if len(game.parameters) <= dimensions:
        return Slice(tuple(dict.fromkeys((*game.axes, *game.parameters))), (), game.domain)
    if game.axes:
        found = _slices(game, game.axes[:dimensions]) if len(game.axes) >= dimensions else iter(())
        return max(found, key=lambda part: _variety(part, boundaries), default=None)
    bearing = {variable for boundary in boundaries for variable in boundary.variables}
    ordered = sorted(game.parameters, key=lambda variable: variable not in bearing)
    choices = list(islice(combinations(ordered[: max(len(bearing), dimensions)], dimensions), MOST_TRIED // 3))
    found = (part for axes in choices for part in islice(_slices(game, tuple(sorted(axes))), 3))
    return max(found, key=lambda part: _variety(part, boundaries), default=None)


def _slices(game: Game, axes: tuple[Variable, ...]) -> Iterator[Slice]:
    """Each fixed parameter gets a plain value that the domain admits, and that no other has."""
    for start in range(3):
        fixed: dict[Variable, Formula] = {}
        domain = game.domain
        for variable in (parameter for parameter in game.parameters if parameter not in axes):
            plain = WHOLES if variable.kind is Kind.WHOLE else REALS
            values = sorted((*plain[start:], *plain[:start]), key=lambda value: value in fixed.values())
            admitted = (value for value in values if not is_empty(domain.substitute({variable: value})))
            if (value := next(admitted, None)) is None and (value := _sampled(domain, variable)) is None:
                return
            fixed[variable], domain = value, domain.substitute({variable: value})
        yield Slice(axes, tuple(fixed.items()), domain)


def _sampled(domain: Region, variable: Variable) -> Formula | None:
    try:
        return (sample(domain) or {}).get(variable)
    except Undecided:
        return None


def _variety(part: Slice, boundaries: Sequence[Formula]) -> int:
    """How many patterns of signs the boundaries show on a coarse grid."""
    boundaries = [boundary.substitute(dict(part.fixed)) for boundary in boundaries[:40]]
    grids = (WHOLES[:8] if axis.kind is Kind.WHOLE else PROBES for axis in part.axes)
    points: Iterator[Mapping[Variable, Formula]] = (dict(zip(part.axes, values)) for values in product(*grids))
    patterns = {tuple(sign_at(b, point) for b in boundaries) for point in points if holds_at(part.domain, point)}
    return sum(0 not in pattern for pattern in patterns)

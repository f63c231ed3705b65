"""Signs such as †1, which stand in a picture for labels that are too wide for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from symgame.render.document import Inline
from symgame.render.pictures.drawing import width_of


@dataclass
class Footnotes:
    widest: float  # points
    signs: dict[Inline, str] = field(default_factory=dict)

    def short(self, label: Inline) -> Inline:
        return self.signs.setdefault(label, f"†{len(self.signs) + 1}") if width_of(label) > self.widest else label

    def notes(self, labels: Iterable[Inline] | None = None) -> tuple[Inline, ...]:
        """What the signs stand for: all of them, or those of these labels."""
        wanted = self.signs if labels is None else set(labels)
        return tuple((f"{sign}: ", label) for label, sign in self.signs.items() if label in wanted)

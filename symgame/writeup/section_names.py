"""The names by which --only and --skip choose among the sections of the notes."""

from enum import StrEnum, auto


class SectionName(StrEnum):
    GAME = auto()
    WORKING = auto()
    EQUILIBRIA = auto()
    PICTURES = auto()
    THREATS = auto()
    PARAMETERS = auto()
    BENCHMARK = auto()
    WELFARE = auto()


EVERY_SECTION = frozenset(SectionName)

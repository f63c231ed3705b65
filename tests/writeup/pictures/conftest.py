from importlib import resources
from itertools import combinations

import pytest

from symgame.elaborate import Source
from symgame.render.pictures.drawing import Label
from symgame.render.pictures.plain_text import plain


@pytest.fixture
def game():
    """Builds a bundled example by its name, or a game from its text."""

    def built(source):
        text = source if "\n" in source else (resources.files("symgame.examples") / f"{source}.game").read_text("utf-8")
        return Source.read(text, "test").build()

    return built


@pytest.fixture
def labels():
    """A drawing's labels with their plain text, once it is checked that none lies over another."""

    def apart(drawing):
        found = [(plain(s.content), s) for s in drawing.shapes if isinstance(s, Label) and s.content]
        assert [(a, b) for (a, one), (b, other) in combinations(found, 2) if one.box.meets(other.box)] == []
        return found

    return apart

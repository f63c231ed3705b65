"""A verb, an option or a concept that does not apply to a game says so, and names what does."""

from dataclasses import replace

import pytest

import symgame
from symgame.solve.concepts import CONCEPTS, Concept
from symgame.verbs.table_of_verbs import VERBS


def test_a_verb_for_other_forms(monkeypatch):
    monkeypatch.setitem(VERBS, "table", replace(VERBS["table"], forms=()))
    with pytest.raises(symgame.GameError, match=r"^table does not apply to a finite game .use one of solve, check, "):
        symgame.load("chicken").table()


def test_an_option_for_other_forms(monkeypatch):
    reduced, *others = VERBS["table"].options
    monkeypatch.setitem(VERBS, "table", replace(VERBS["table"], options=(replace(reduced, forms=()), *others)))
    assert symgame.load("chicken").table().complete
    with pytest.raises(
        symgame.GameError, match=r"^--reduced does not apply to a finite game .* takes --truncated, .*--bare.$"
    ):
        symgame.load("chicken").table(reduced=True)


def test_a_concept_for_other_forms_is_not_solved_as_another(monkeypatch):
    monkeypatch.setitem(CONCEPTS, Concept.PBE, Concept.PBE.row._replace(methods={}))
    with pytest.raises(symgame.GameError, match=r"^--concept pbe does not apply to a finite .* spe, nash, sequential"):
        symgame.load("chicken").solve(concept="pbe")

import pytest

import symgame
from symgame.elaborate import Source
from symgame.solve.answers import Concept
from symgame.verbs.files import example_text
from symgame.verbs.finite.profiles import read_profile

TWICE = """players A
param t in [0, 1]
A moves:
    o: 0
    i:
        A moves:
            l: 1
            r: 2
"""
ODD = """players "The King", B
table "The King", B:
            | "a,b" | 1/2  | a
    Go on   | 0, 0  | 0, 0 | 0, 0
    "x:y;z" | 0, 0  | 0, 0 | 0, 0
"""


def read(text, *words, concept=Concept.SPE):
    source = Source.read(text if "\n" in text else example_text(text).content)
    profile = read_profile(words, source.build(), source.formula, concept)
    return [" ".join(map(str, profile[at])) for at in sorted(profile)]


@pytest.mark.parametrize("alice", ["B/A", "BA", "B;A", " B / A ", "B:1;A:1,B:0", "BA:1"])
def test_a_pure_strategy_has_several_spellings(alice):
    assert read("loves_me", "Bob=B", f"Alice={alice}") == ["0 1", "0 1", "1 0"]


def test_mixes():
    assert read("loves_me", "Bob=A:1/4,B:0.75", "Alice=AB:1/3,BB") == ["1/4 3/4", "1/3 2/3", "0 1"]
    assert read("loves_me", "Bob=A:p,B", "Alice=A;A:1/3,B")[1:] == ["1 0", "1/3 2/3"]


def test_a_mix_counts_only_the_strategies_that_reach_a_set():
    assert read(TWICE, "A=ol:1/2,ir:1/2") == ["1/2 1/2", "0 1"]
    assert read(TWICE, "A=ol:1/4,or:3/4") == ["1 0", "1/4 3/4"]


def test_the_star_of_a_reduced_strategy_is_taken_where_it_hides_nothing():
    assert read(TWICE, "A=o*", concept=Concept.NASH)[0] == "1 0"
    assert read(TWICE, "A=o*:1/4,ir") == ["1/4 3/4", "0 1"]
    with pytest.raises(symgame.GameError, match="--concept nash"):
        read(TWICE, "A=o*")
    assert str(symgame.load("centipede").check(Ann="take/*", Beth="take/*", concept="nash").when) == "g <= 3"


def test_labels_may_hold_the_signs_of_a_mix():
    assert read(ODD, "The King=Go", "on", "B=a,b:1/2,1/2:1/4,a") == ["1 0", "1/2 1/4 1/4"]
    assert read(ODD, "The King=x:y;z", "B=(1/2)") == ["0 1", "0 1 0"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["Bob=B"], "Alice has no strategy .*Alice=AA"),
        (["Bob=B", "alice=AA"], "did you mean Alice"),
        (["Bob=B", "Bob=A"], "two strategies"),
        (["Bob"], "PLAYER=STRATEGY .such as Bob=A Alice=AA"),
        (["Bob=C", "Alice=AA"], "the actions are A, B"),
        (["Bob=A", "Alice=A"], "give 2 actions"),
        (["Bob=A", "Alice=A;A;A"], "give 2 actions"),
        (["Bob=A:1/2,B:1/3", "Alice=AA"], "add up to 5/6"),
        (["Bob=A:2,B", "Alice=AA"], "negative probability −1"),
        (["Bob=A:2p,B", "Alice=AA"], "can be negative"),
        (["Bob=A:1/2,A:1/2", "Alice=AA"], "twice"),
        (["Bob=A", "Alice=A*"], "can lead to “scorns”"),
        (["Bob=A,B", "Alice=AA"], "no probability"),
        (["Bob=A:z,B", "Alice=AA"], "never declared"),
    ],
)
def test_mistakes_name_their_cause(words, message):
    with pytest.raises(symgame.GameError, match=message):
        read("loves_me", *words)


def test_a_mix_that_leaves_play_undefined_for_some_values_is_refused():
    with pytest.raises(symgame.GameError, match="a mix for each information set"):
        read(TWICE.replace("param t", "param s, t"), "A=il:s/2,ir:t/2,ol")

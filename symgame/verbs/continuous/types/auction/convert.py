"""The verb `convert`, as for any game with intervals."""

from symgame.verbs.continuous.convert import report as report

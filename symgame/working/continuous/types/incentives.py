"""The working behind `check`, which is as for any game with intervals once each type's payoff is an expectation."""

from symgame.working.continuous.incentives import explain_check as explain_check

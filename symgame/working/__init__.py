"""The working behind an answer, as plain data: steps, proved claims, and splits into cases."""

from symgame.working.steps import Step, Steps, every

__all__ = ["Step", "Steps", "every"]

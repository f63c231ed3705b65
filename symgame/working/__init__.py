"""The working behind an answer, as a tree of steps. It is plain data, and knows nothing of game trees."""

from symgame.working.steps import Step, Steps, every

__all__ = ["Step", "Steps", "every"]

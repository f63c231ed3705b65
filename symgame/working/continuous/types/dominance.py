"""Cut-off rules that are weakly dominant, as when both sides must agree to a trade at a fixed price."""

from symgame.algebra import ONE, Signs
from symgame.calculus.functions import derivative, substitute
from symgame.solve.continuous.types.bayesian import Attempt, BayesianStage
from symgame.solve.continuous.types.single_crossing import sole_gain
from symgame.working.continuous.claims import always, covers
from symgame.working.continuous.types.conditions import findings_of, guess_of
from symgame.working.continuous.types.records import DominantCutOff


def dominant_cut_offs(main: Attempt, stage: BayesianStage) -> tuple[DominantCutOff, ...]:
    """Empty unless every mover has one, and together they are the one equilibrium of this attempt."""
    findings, given, found = findings_of(main, stage), stage.setting.given, []
    if len(findings) != 1 or not covers(findings[0].holds, given) or any(each.unreached for each in stage.attempts):
        return ()
    values = findings[0].values
    for shape in main.shapes:
        if len(shape.actions) != 2 or shape.unknowns[0] not in values:
            return ()
        if (gain := sole_gain(stage.setting, shape.choice)) is None:
            return ()
        (draw,), gain = stage.setting.types_of(shape.choice), gain if shape.actions[1] == ONE else -gain
        at_cut_off = substitute(gain, {draw.variable: values[shape.unknowns[0]]})
        if at_cut_off or not always(derivative(gain, draw.variable), Signs.GT, given & draw.support):
            return ()
        found.append(DominantCutOff(guess_of(shape), values, gain, given, shape is main.shapes[-1]))
    return tuple(found)

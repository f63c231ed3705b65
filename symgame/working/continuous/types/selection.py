"""What an uninformed mover learns from the reply of one who knows the type."""

from collections.abc import Iterator

from symgame.algebra import Signs
from symgame.calculus.functions import depends_on, derivative
from symgame.model.continuous.rules import choices_from
from symgame.solve.continuous.types.informed import Informed
from symgame.working.continuous.claims import always
from symgame.working.continuous.types.records import AdverseSelection, Average


def adverse_selection(average: Average, solved: Informed, better: int) -> Iterator[AdverseSelection]:
    choices = choices_from(solved.subgame.root)
    picks = [choice.variable for choice in solved.subgame.history.picks]
    if len(choices) != 1 or len((reply := choices[0]).labels) != 2 or reply.player == average.player:
        return
    if any(reply not in course.play for course in solved.courses):
        return
    paying = {course.play[reply][0] for course in solved.courses if course.payoffs[average.player]}
    idle = {course.play[reply][0] for course in solved.courses if not course.payoffs[average.player]}
    if len(paying) != 1 or paying & idle:
        return
    label = reply.labels[int(paying.pop().number or 0)]
    for case, areas in zip(average.after, average.areas):
        if len(areas) != 1:
            continue
        (area,), inside = areas, average.given & case.when
        draw = next(draw for draw in solved.types if draw.variable == area.variable)
        slope = derivative(area.amount, area.variable) * better
        if area.low is None or area.high is None or draw.low is None or draw.high is None:
            continue
        if depends_on(area.density, [area.variable]) or depends_on(slope, [area.variable]):
            continue
        loses_high = area.low == draw.low and depends_on(area.high, picks) and always(slope, Signs.GT, inside)
        loses_low = area.high == draw.high and depends_on(area.low, picks) and always(slope, Signs.LT, inside)
        if loses_high or loses_low:
            mean = (draw.low + draw.high) / 2
            yield AdverseSelection(average.player, reply, label, area, case.when, average.given, mean)

"""Checks a profile in which all members of a group keep to one rule."""

from dataclasses import replace

from symgame.diagnostics import past_limit
from symgame.model.continuous.group.game import GroupGame
from symgame.model.continuous.profiles import Profile
from symgame.solve.answers import Concept
from symgame.solve.continuous import check as intervals
from symgame.solve.work import Work


def check(game: GroupGame, profile: Profile, concept: Concept, work: Work) -> intervals.Check:
    rules = {choice.variable: rule for choice, rule in profile.items()}
    actions = (action for mix in game.mixes for chance in mix.chances for _, action in profile[chance])
    if game.leaves_out_mixes and any(action not in (0, 1) for action in actions):
        hint = f"give the size a value, as in --set {game.crowds[0].size}=3"
        raise past_limit("the payoffs against a mix have no closed form in the group's size", hint=hint)
    everyone = {choice: rules[choice.copies or choice.variable] for choice in game.stand_ins.choices}
    found = intervals.check(replace(game.stand_ins, parameters=game.parameters), everyone, concept, work)
    plays = tuple(play._replace(amounts=game.shown(play.amounts)) for play in found.plays)
    oversteps = tuple(each for each in found.oversteps if not each.choice.copies)
    return replace(found, game=game, plays=plays, oversteps=oversteps)

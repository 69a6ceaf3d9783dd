"""Verbs that answer, and change nothing."""

from dented.core.commands.parameter import Context
from dented.core.commands.parameters.values import dice
from dented.core.commands.requests import Answer, ShowScene
from dented.core.commands.verb import verb
from dented.core.dice.notation import Dice
from dented.core.events.answers import AboutToRoll, DiceRolled
from dented.core.events.turns import SceneEntered


@verb("roll", "Questions", "Roll some dice", "roll 2d6+3")
def roll(context: Context, asked: Dice = dice("DICE", "some dice")) -> Answer:
    context.emit(DiceRolled(context.dice.total(asked, "roll", "Roll")))
    if context.is_guessing:
        context.forecast = [AboutToRoll(str(asked))]
    return Answer()


@verb("show", "Questions", "Print the scene")
def show(context: Context) -> ShowScene:
    context.emit(SceneEntered(context.world.scene.name))
    return ShowScene()

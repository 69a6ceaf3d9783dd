"""Verbs that answer, and change nothing."""

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, declared
from dented.core.commands.parameters.values import take_sum
from dented.core.commands.requests import Answer, ShowScene
from dented.core.commands.verb import verb
from dented.core.dice import notation
from dented.core.dice.notation import Dice, Pool
from dented.core.events.answers import AboutToRoll, DiceRolled
from dented.core.events.turns import SceneEntered


class _DiceOrModifier(Parameter[Dice]):
    """Any dice, which may explode; or a modifier, which is added to the game's dice for a check."""

    usage = "DICE|+N"

    def read(self, args: Args, context: Context, later: Later) -> Dice:
        text = notation.plain_signs(take_sum(args, "some dice"))
        if text in ("+", "-"):
            raise args.lacks("a number after the sign")
        if text.startswith(("+", "-")):
            check = context.game.initiative
            text = f"{Dice((Pool(check.number, check.sides, explodes=check.explodes),))}{text}"
        return notation.parse(text, may_explode=True)


@verb("roll", "Questions", "Roll dice, or a check with a modifier; 2d6! explodes", "roll 2d6+3")
def roll(context: Context, asked: Dice = declared(_DiceOrModifier())) -> Answer:
    context.emit(DiceRolled(context.dice.total(asked, "roll", "Roll")))
    if context.is_guessing:
        context.forecast = [AboutToRoll(str(asked))]
    return Answer()


@verb("show", "Questions", "Print the scene")
def show(context: Context) -> ShowScene:
    context.emit(SceneEntered(context.world.scene.name))
    return ShowScene()

"""Odds in words and as a chart."""

from dented.core.dice.odds import Odds, Question

_BAR = 20
_NEARLY_SURE = 0.995


def percent(chance: float) -> str:
    """Write a chance as a percentage: never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < 0.005:
        return "<1%"
    if _NEARLY_SURE <= chance < 1 - 1e-12:
        return ">99%"
    return f"{chance:.0%}"


def in_words(question: Question, odds: Odds) -> str:
    """Say how many tries it takes on average."""
    if question.start is None:
        return f"{question.label} is already {question.goal}."
    if odds.mean_to_break is None:
        return f"{question.label} is never {question.goal} by that."
    time = f" ({odds.mean_to_break * question.minutes:,.0f} minutes)" if question.minutes else ""
    text = f"{question.label} is {question.goal} after {odds.mean_to_break:,.1f} tries{time} on average"
    if odds.ever > _NEARLY_SURE:
        return f"{text}."
    return f"{text}, if ever: that has a {percent(odds.ever)} chance."


def chart(question: Question, odds: Odds) -> list[str]:
    """Draw the chance after each try as plain text."""
    lines = [in_words(question, odds), f"try chance to be {question.goal}"]
    for number, chance in enumerate(odds.break_by, 1):
        bar = ("█" * round(_BAR * chance)).ljust(_BAR, "░")
        lines.append(f"{number:>3} {bar} {percent(chance):>4}")
    return lines

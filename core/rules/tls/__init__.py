"""These Lucky Stars: DEF, VIT and supply dice."""

from dented.core.rules.tls.game import TheseLuckyStars

GAME = TheseLuckyStars()

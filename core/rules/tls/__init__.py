"""These Lucky Stars: DEF, VIT and supply dice."""

"""What the games say: rules, commands, dice, odds and the session store."""

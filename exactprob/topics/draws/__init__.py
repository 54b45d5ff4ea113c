"""[draw]: cards, dice, coins and urns."""

"""What every app stands on: settings, the player and their lock, money, refusals, serving."""

"""Certified bounds on worst cases: sign trees, the value of the game, regret, convexity."""

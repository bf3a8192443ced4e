"""One table under one rule set: moves in; physics, rules, respotting and the countdown."""

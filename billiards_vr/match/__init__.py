"""One table under one game. It plays moves in the physics, and carries out the rulings."""

"""Play with no display: `Position`, scenes, bots and matches, and the reports on them."""

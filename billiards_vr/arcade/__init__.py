"""The games on the two wall screens, with no display: they take presses and give pictures."""

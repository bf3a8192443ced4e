"""Go Fish. The `gofish` package holds all of its rules."""

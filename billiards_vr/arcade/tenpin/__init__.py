"""Ten-pin bowling. The `bowling` package scores it, and `physics.lane` knocks the pins down."""

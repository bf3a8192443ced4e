"""Ten-pin bowling. The `bowling` package scores it, and `physics.bowling` knocks the pins down."""

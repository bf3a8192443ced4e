"""What `release/check` runs."""

"""What `release/build` runs."""

"""The PyBullet world of one table. docs/physics.md says what PyBullet does and what the laws do."""

"""The explorers: one shell, and thin wiring for each lesson."""

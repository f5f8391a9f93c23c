"""The data of the course: bundled sets, seeded toy data, and your own tables."""

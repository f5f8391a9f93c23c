"""Exercises: how they are authored, how an answer is judged, and what a student is told."""

"""Open the course in JupyterLab, and keep a student's work safe there."""

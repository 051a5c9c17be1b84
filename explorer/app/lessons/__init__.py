"""Lessons: Markdown files in `texts/`, each section with a scenario. See docs/teaching.md."""

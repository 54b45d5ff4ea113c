"""Quizzes for Moodle and Canvas. `items` decides what is asked and accepted; the others only write it."""

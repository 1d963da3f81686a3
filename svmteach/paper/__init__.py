"""Pages for printing: quizzes with their keys, and handouts of the slides."""

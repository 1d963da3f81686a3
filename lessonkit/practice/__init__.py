"""Questions with fresh numbers, and exams made of them."""

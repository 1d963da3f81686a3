"""Chapter 14: the review, and the plan of the mock exam."""

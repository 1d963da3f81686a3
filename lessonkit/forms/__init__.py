"""Forms: a field for each part of an answer, and a verdict on each."""

"""`svmcore report`: what a class gets wrong, from its answers files and graded homework."""

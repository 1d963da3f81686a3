"""What an instructor runs: grading, the web edition, paper, upgrading and the command."""

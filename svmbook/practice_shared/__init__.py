"""What the practice topics of several chapters share."""

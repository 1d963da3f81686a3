"""A kit for interactive lessons. It knows nothing of any lesson's subject."""

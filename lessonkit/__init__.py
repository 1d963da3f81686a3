"""A kit for interactive lessons. It knows nothing of support vector machines."""

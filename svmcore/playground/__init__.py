"""Pictures of any model on any data: `explore`, `show` and the upload control."""

"""From a course folder and its `course.toml` to what students get."""

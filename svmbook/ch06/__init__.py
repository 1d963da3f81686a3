"""Chapter 6: slack variables, C and the box. These are the figures that its notebook calls."""

from svmbook.ch06.figures_parameter_c import alpha_paths, outlier_in_a_crowd, price_of_slack
from svmbook.ch06.figures_slack import bias_interval, slack_of_a_point, stray_point
from svmbook.ch06.figures_squared import squared_slack

__all__ = [
    "alpha_paths",
    "bias_interval",
    "outlier_in_a_crowd",
    "price_of_slack",
    "slack_of_a_point",
    "squared_slack",
    "stray_point",
]

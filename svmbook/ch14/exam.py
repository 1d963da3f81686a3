"""The plan of the mock exam. A released seed must keep its questions, so it never changes."""

# Each question is on one of the topics in its line.
PLAN = [
    "distance canonical-form",
    "lagrange kkt-conditions closest-on-circle",
    "support-vectors delete-a-point leave-one-out",
    "maximum-margin weights-from-multipliers constraints",
    "derive-the-dual",
    "soft-margin-bias slack-variables",
    "match-c match-gamma",
    "derive-a-feature-map kernel-prediction",
    "kernel-distance gram-test count-features margin-bound",
    "smo-segment scale-to-a-range count-classifiers",
    "perceptron subgradient-step",
    "derive-ridge kernel-ridge regression-tube",
]

"""The title and the notebook of each chapter with topics, since a browser has no notebooks."""

CHAPTERS = {
    1: ("The distance to a hyperplane", "01_hyperplane_distance"),
    2: ("Lagrange multipliers", "02_lagrange_multipliers"),
    3: ("The closest point on a circle", "03_circle_example"),
    4: ("The primal problem", "04_primal"),
    5: ("The dual problem", "05_dual"),
    6: ("The soft margin", "06_soft_margin"),
    7: ("Kernels", "07_kernels"),
    8: ("Feature spaces and Mercer's theorem", "08_feature_spaces"),
    9: ("Why a wide margin generalises", "09_generalization"),
    10: ("Sequential minimal optimisation", "10_smo"),
    11: ("SVMs in practice", "11_practice"),
    12: ("Loss and regularisation", "12_loss_and_regularization"),
    13: ("Kernel methods", "13_kernel_methods"),
}

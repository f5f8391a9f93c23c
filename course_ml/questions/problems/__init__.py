"""Every kind of by-hand problem, by name. None can draw the numbers of a graded exercise."""

from ..kinds import Kind
from . import clusters, margins, mixtures, neighbors, scores, trees

KINDS = {
    "distance": Kind("A distance", 0, neighbors.draw_distance, neighbors.solve_distance),
    "entropy": Kind("Entropy", 1, trees.draw_entropy, trees.solve_entropy),
    "information_gain": Kind("Information gain", 1, trees.draw_gain, trees.solve_gain),
    "best_split": Kind("The best split", 2, trees.draw_best_split, trees.solve_best_split),
    "average_variance": Kind("Average variance", 3, trees.draw_variance, trees.solve_variance),
    "split_cost": Kind("The cost of a regression split", 3, trees.draw_cost, trees.solve_cost),
    "knn_vote": Kind("A weighted k-NN vote", 4, neighbors.draw_vote, neighbors.solve_vote),
    "knn_regression": Kind(
        "k-NN regression", 4, neighbors.draw_regression, neighbors.solve_regression
    ),
    "neighborhood_side": Kind(
        "The side of a neighbourhood", 5, neighbors.draw_side, neighbors.solve_side
    ),
    "shell_fraction": Kind("The outer shell", 5, neighbors.draw_shell, neighbors.solve_shell),
    "kd_pruning": Kind("Pruning in a k-d tree", 6, neighbors.draw_pruning, neighbors.solve_pruning),
    "lsh_miss": Kind("A miss in LSH", 6, neighbors.draw_miss, neighbors.solve_miss),
    "majority_vote": Kind("A majority vote", 7, scores.draw_voters, scores.solve_voters),
    "ensemble_variance": Kind(
        "The variance of an average", 7, scores.draw_average, scores.solve_average
    ),
    "margin_width": Kind("The width of a margin", 8, margins.draw_line, margins.solve_margin),
    "svm_cost": Kind("The cost of an SVM", 8, margins.draw_cost, margins.solve_cost),
    "k_means": Kind("A run of k-means", 9, clusters.draw_run, clusters.solve_run),
    "responsibility": Kind(
        "A responsibility", 10, mixtures.draw_responsibility, mixtures.solve_responsibility
    ),
    "m_step": Kind("An M-step", 10, mixtures.draw_m_step, mixtures.solve_m_step),
    "em_iteration": Kind("One iteration of EM", 10, mixtures.draw_em, mixtures.solve_em),
    "balanced_accuracy": Kind("Balanced accuracy", 11, scores.draw_counts, scores.solve_balanced),
    "r_squared": Kind("R squared", 11, scores.draw_predictions, scores.solve_r_squared),
}

"""The explorers of entropy and information gain."""

from functools import cache

import numpy as np

from ..algorithms import impurity
from ..datasets.bundled import load_lenses, load_penguins
from ..plots.board import count_table, entropy_terms, write_out_gain
from ..plots.entropy import draw_blocks, draw_branches
from ..plots.marks import draw_curve
from ..plots.style import GREY, INK, PALE, class_legend, draw_classes, label_axes, new_figure
from . import Code, Explorer, Function, Stop, choice, slider

LENSES = ["hard", "none", "soft"]


def explore_entropy(entropy: Function = impurity.entropy) -> Explorer:
    """Set the class counts, and see their entropy as an average height."""
    code = Code(entropy, between=(0, np.log2(len(LENSES))))
    figure, (bars, blocks) = new_figure(2, widths=[2, 3])
    bars.set_xticks(range(3), LENSES)
    label_axes(bars, "lenses", "patients", xlim=(-0.6, 2.6), ylim=(0, 31))
    label_axes(blocks, "share p of each class", "surprise (bits)", xlim=(0, 1), ylim=(0, 6))

    def draw(**patients: int) -> str:
        """Class counts, beside blocks as wide as each class's share and as tall as its surprise.
        The entropy is their average height."""
        counts = np.array([patients[name] for name in LENSES])
        if counts.sum() == 0:
            return "With no patients there are no shares, and so no entropy."
        H, p = float(code(np.repeat(LENSES, counts))), counts / counts.sum()
        for i in np.flatnonzero(counts).tolist():
            draw_blocks(bars, [[(i - 0.4, 0), (i + 0.4, counts[i])]], i)
            draw_blocks(blocks, [[(p[:i].sum(), 0), (p[: i + 1].sum(), np.log2(1 / p[i]))]], i)
        blocks.axhline(H, color=INK, ls="--")
        blocks.text(0.5, H + 0.2, f"H = {H:.3f}", ha="center", clip_on=True)
        return f"H = {entropy_terms(counts)}\n{str(code).capitalize()} gives {H:.4f} bits."

    controls = {name: slider(name, 0, 30, count) for name, count in zip(LENSES, [4, 15, 5])}
    tour = [
        Stop("The counts 4, 15 and 5 have 1.326 bits."),
        Stop("Double every count: the shares stay, and so does H.", hard=8, none=30, soft=10),
        Stop("Equal classes give the most: log₂ 3 = 1.585 bits.", hard=8, none=8, soft=8),
        Stop("A pure set has no surprise: 0 bits.", hard=0, none=24, soft=0),
    ]
    return Explorer("From counts to entropy", figure, draw, controls, tour, [code])


def explore_attributes(with_id: bool = False) -> Explorer:
    """Pick an attribute of the contact lens table, and see its branches and its gain."""
    table = load_lenses()
    labels = table.pop("lenses").to_numpy(dtype=str)
    columns = {str(name): table[name].to_numpy(dtype=str) for name in table}
    tour = [
        Stop("Age: each branch looks like the whole table. It gains 0.039.", attribute="age"),
        Stop("Astigmatism: each branch lacks one class. It gains 0.377.", attribute="astigmatic"),
        Stop("The tear rate wins, with one pure branch. It gains 0.549.", attribute="tear_rate"),
    ]
    if with_id:
        columns["patient_id"] = np.array([f"patient {i + 1:02}" for i in range(len(table))])
        tour = [
            Stop("Every ID is a pure branch, so it gains all 1.326 bits.", attribute="patient_id"),
            Stop("The best real attribute gains only 0.549.", attribute="tear_rate"),
            Stop("Gain picks the ID, which is useless for a new patient.", attribute="patient_id"),
        ]
    figure, (branches, gains) = new_figure(2, widths=[2, 1])
    label_axes(branches, "branches", "patients", xlim=(0, 1), ylim=(0, 14), xticks=[])
    branches.set_yticks([0, 4, 8, 12])
    class_legend(branches, LENSES, "above")
    gains.set(xlim=(0, 2.1), ylim=(len(columns) - 0.4, -0.6))
    gains.set_yticks(range(len(columns)), list(columns))
    gains.axvline(impurity.entropy(labels), color=GREY, ls=":")
    label_axes(gains, "gain (bits)", "attribute", "Dotted: H before")

    def draw(attribute: str) -> str:
        """The lenses in each branch of the chosen attribute, beside every attribute's gain. The
        less mixed the branches, the larger the gain."""
        _, names, counts = count_table(labels, columns[attribute])
        draw_branches(branches, counts, list(names))
        for i, (name, groups) in enumerate(columns.items()):
            gain = impurity.information_gain(labels, groups)
            gains.barh(i, gain, color=INK if name == attribute else PALE)
            if name == attribute:
                gains.text(gain + 0.04, i, f"{gain:.3f}", va="center")
        return write_out_gain(labels, columns[attribute])

    controls = {"attribute": choice("Split on", list(columns))}
    return Explorer("Which question first?", figure, draw, controls, tour)


def explore_threshold(information_gain: Function = impurity.information_gain) -> Explorer:
    """Drag a threshold on the penguins' flipper length along its gain curve."""
    penguins = load_penguins(["flipper_length_mm"])
    x, labels = penguins.X[:, 0], np.asarray(penguins.y, dtype=str)
    code = Code(information_gain, between=(0, impurity.entropy(labels)))
    species, rows = np.unique(labels, return_inverse=True)
    thresholds = np.arange(x.min(), x.max()) + 0.5
    figure, (strip, branches, curve) = new_figure(3, widths=[3, 2, 3])
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(x))
    draw_classes(strip, np.column_stack([x, rows + jitter]), labels, list(species), size=4)
    strip.set_yticks(range(3), species)
    label_axes(strip, "flipper length (mm)", "species", xlim=(170, 233), ylim=(-0.5, 2.5))
    label_axes(branches, "branches", "penguins", xlim=(0, 1), ylim=(0, 380), xticks=[])
    label_axes(curve, "threshold t (mm)", "gain (bits)", xlim=(170, 233), ylim=(0, 1))

    @cache
    def gains() -> list[float]:
        return [float(code(labels, x <= t)) for t in thresholds]

    def draw(t: float) -> str:
        """Penguins by flipper length, the two branches of a threshold, and the gain of every
        threshold. The gain peaks where the Gentoos separate from the rest."""
        groups = np.where(x <= t, f"<= {t}", f"> {t}")  # sorted, "<=" comes first
        draw_curve(curve, thresholds, gains(), at=t, color=GREY)
        strip.axvline(t, color=INK, lw=1)
        draw_branches(branches, count_table(labels, groups)[2], ["≤ t", "> t"])
        return write_out_gain(labels, groups)

    t = slider("Threshold (mm)", thresholds[0], thresholds[-1], 185.5, step=1.0)
    tour = [
        Stop("A pure but tiny branch gains almost nothing: 0.010 bits.", t=176.5),
        Stop("At 195.5 mm, both branches are still mixed: 0.490 bits.", t=195.5),
        Stop("The best separates the Gentoos, but gains only 0.811 of 1.515 bits.", t=206.5),
    ]
    drags = {strip: t, curve: t}
    return Explorer("Drag the threshold", figure, draw, {"t": t}, tour, [code], drags)

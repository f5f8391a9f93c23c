"""k-means as a way to choose a photograph's colours."""

import numpy as np

from ..algorithms.kmeans import KMeans
from ..datasets.bundled import load_photo
from ..plots.style import new_figure
from . import Explorer, Stop, ladder

SAMPLE = 2000  # pixels that are enough to find the colours


def explore_photo() -> Explorer:
    """Repaint each pixel with the nearest of K colours."""
    photo = load_photo()
    pixels = photo.reshape(-1, 3).astype(float)
    sample = np.random.default_rng(0).choice(pixels, SAMPLE, replace=False)
    distinct = len(np.unique(pixels @ [256**2, 256, 1]))
    figure, (original, repainted) = new_figure(2, height=3.1)
    for ax, title in [(original, "The photograph"), (repainted, "In K colours")]:
        ax.set_axis_off()
        ax.set_title(title, fontsize=10)
    original.imshow(photo)
    repainted.set(xlim=original.get_xlim(), ylim=original.get_ylim(), aspect="equal")

    def draw(K: int) -> str:
        """A photograph beside a copy in only K colours. A few colours keep the shapes, but the
        smooth sky breaks into bands."""
        model = KMeans(K, n_init=1, max_iter=30, random_state=0).fit(sample)
        colours = model.cluster_centers_.round().astype(np.uint8)
        picture = colours.take(model.predict(pixels), axis=0).reshape(photo.shape)
        repainted.imshow(picture, interpolation="nearest")
        return f"{K} colours in place of {distinct:,}. Bits a pixel: {np.log2(K):g} in place of 24."

    controls = {"K": ladder("Colours K", [2, 4, 8, 16, 32], 4)}
    tour = [
        Stop("Each pixel takes its centre's colour. Two give the outline.", K=2),
        Stop("With eight, the smooth sky breaks into bands.", K=8),
        Stop("With 32, there is a centre for the building's red.", K=32),
    ]
    return Explorer("The colours of a photograph", figure, draw, controls, tour)

"""A model's answers over two features, as colour."""

import numpy as np

from pages.parts.draw.marks import png
from pages.parts.draw.markup import Markup, h, variables

FAINTEST = 0.2


def answer_map(lean: np.ndarray) -> Markup:
    """It fills a positioned box. `lean` is (lines from the top, columns), from −1 (no) to 1 (yes).

    Two masks let the style sheet supply the colours, so that they follow the theme.
    """
    return h.i["answer-map"](style=variables(high=_mask(lean), low=_mask(-lean)))


def _mask(strength: np.ndarray) -> str:
    pixels = np.zeros((*strength.shape, 2), np.uint8)
    pixels[..., 1] = 255 * strength.clip(0, 1)
    return png(pixels)


def vote_map(votes: np.ndarray) -> Markup:
    """From the shares of the vote for "repaid". A close vote is pale, but still shows its winner."""
    strength = FAINTEST + (1 - FAINTEST) * np.abs(2 * votes - 1)
    return answer_map(np.where(votes > 0.5, strength, -strength))

"""The wording of numbers and the marks that pages share."""

import base64
import io

import numpy as np
from PIL import Image

from pages.parts.draw.marks import jitter, png
from pages.parts.draw.words import points, signed, span


def test_a_gap_has_a_true_minus_and_never_a_negative_zero():
    assert points(-0.014) == "−1.4 points"
    assert points(-0.0001, plus=True) == "+0.0 points"
    assert signed(-0.001) == "0.00"


def test_a_span_whose_ends_read_the_same_is_left_out():
    assert span("1%", "2%", "5 seeds") == "1% to 2% over 5 seeds"
    assert span("1%", "1%", "5 seeds") == "the same with 5 seeds"


def test_jitter_keeps_twenty_equal_values_apart():
    assert np.diff(sorted(map(jitter, range(20)))).min() > 0.02


def test_a_png_holds_its_pixels():
    pixels = np.arange(24, dtype=np.uint8).reshape(3, 4, 2)
    encoded = png(pixels).removeprefix("url(data:image/png;base64,").removesuffix(")")
    assert np.array_equal(Image.open(io.BytesIO(base64.b64decode(encoded))), pixels)

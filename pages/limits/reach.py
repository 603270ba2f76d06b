"""A regression forest outside its data."""

from labs.limits.reach import END, GRID, SHAPES, Fit, extrapolate, typical_miss
from labs.populations import Floats
from pages.limits.settings import Settings
from pages.parts.draw import palette
from pages.parts.draw.formula import equation, symbol
from pages.parts.draw.markup import Markup, h, join
from pages.parts.draw.plot import Axis, Series, lines
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import Scene

X = Axis("x", 0, END, ticks=(0, 2, 4, 6, 8, 10))
Y = Axis("y", -1, 11, ticks=(0, 5, 10))
RISES, STAYS, FALLS = GUESSES = ("It keeps rising", "It stays flat", "It falls back")


def scatter(x: Floats, y: Floats) -> Series:
    return Series("", x, y, palette.INK, stroke="none", dots=True, faint=True)


def scene(settings: Settings) -> Scene:
    fits = extrapolate(settings.shape, settings.edge, settings.seed)
    sentence = describe(fits, settings)
    stage = lines(series(fits, settings), X, Y, alt=sentence)
    return Scene(stage, join(sentence), formula(fits[0]), [control("edge"), control("shape")])


def series(fits: tuple[Fit, ...], settings: Settings) -> list[Series]:
    first, *others = fits
    beyond = settings.edge <= GRID
    floor, ceiling = [Y.low] * 2, [Y.high] * 2
    return [
        Series("", [settings.edge, END], floor, palette.MUTED, floor, ceiling, stroke="none"),
        scatter(first.x, first.y),
        *(Series("", GRID[beyond], fit.forest[beyond], faint=True) for fit in others),
        Series("straight line", GRID, first.line, palette.OTHER, stroke="dashed"),
        Series("truth", GRID, SHAPES[settings.shape](GRID), palette.INK, stroke="dotted"),
        Series("forest", GRID, first.forest),
    ]


def describe(fits: tuple[Fit, ...], settings: Settings) -> str:
    outside = settings.edge < END
    where = (settings.edge < GRID) == outside
    forest = typical_miss([fit.forest for fit in fits], settings.shape, where)
    line = typical_miss([fit.line for fit in fits], settings.shape, where)
    misses = (
        f"it misses the truth by {forest:.2f} on average over {len(fits)} samples, and a straight "
        f"line by {line:.2f}."
    )
    if not outside:
        return f"The training rows cover the whole range. Here, where the forest has data, {misses}"
    return (
        f"Past its last training row the forest answers {fits[0].forest[-1]:.1f} everywhere, because "
        f"each tree has only its last leaf to offer. In the shaded part {misses}"
    )


def formula(fit: Fit) -> Markup:
    mean = "A mean of leaves, each a mean of training labels. It cannot leave their range."
    lowest = symbol(("min ", h.i("y")), "The lowest label among the training rows.")
    highest = symbol(("max ", h.i("y")), "The highest label among the training rows.")
    answer = h.b(f"{fit.forest[-1]:.1f}")
    rule = lowest, " ≤ ", symbol("prediction", mean), " ≤ ", highest
    example = f"at x = {END}: {fit.y.min():.1f} ≤ ", answer, f" ≤ {fit.y.max():.1f}"
    return equation(rule) + equation(example)


def reveal(settings: Settings) -> tuple[list[str], str]:
    forest = extrapolate(settings.shape, settings.edge, settings.seed)[0].forest
    at_edge, at_end = forest[settings.edge <= GRID][[0, -1]]
    right = RISES if at_end > at_edge else FALLS if at_end < at_edge else STAYS
    return [right], (
        f"It says {at_edge:.1f} at x = {settings.edge} and {at_end:.1f} at x = {END}, where the "
        f"truth is {SHAPES[settings.shape](GRID)[-1]:.1f}."
    )

"""Small pictures. Out-of-bag and production keep one colour each throughout."""

from collections.abc import Sequence

from labs.cases.fixes import Outcome
from pages.parts.draw import palette
from pages.parts.draw.markup import Markup, h, variables
from pages.parts.draw.plot import Axis, Series, lines

PRODUCTION = palette.FOREST
ACCURACY = Axis("", 0.5, 1, ".0%", ticks=(0.5, 0.75, 1))


def bars(*named: tuple[str, float, str]) -> Markup:
    """Each is a name, an accuracy and a colour."""
    return h.div["scores"](
        h.p(h.span(name), h.i(), h.b(f"{share:.1%}"), style=variables(share=float(share), hue=hue))
        for name, share, hue in named
    )


def two_scores(outcome: Outcome) -> Markup:
    return bars(
        (outcome.method.capitalize(), outcome.estimate, palette.OOB),
        ("Production", outcome.production, PRODUCTION),
    )


def key(first: str) -> Markup:
    colours = {first: palette.OOB, "Production": PRODUCTION}
    return h.p["legend"](h.span(name, style=variables(hue=hue)) for name, hue in colours.items())


def accuracy_lines(across: Axis, *series: Series) -> Markup:
    alt = f"Accuracy, out of bag and in production. Across: {across.title.lower()}."
    return lines(series, across, ACCURACY, alt=alt, height=9) + key("Out of bag")


def spans(training: Sequence[float], production: Sequence[float]) -> Markup:
    """Two ranges of one column, on a scale that just holds both."""
    low, high = min(*training, *production), max(*training, *production)

    def span(ends: Sequence[float], colour: str) -> Markup:
        start, end = (float((each - low) / (high - low)) for each in ends)
        return h.i(style=variables(start=start, end=end, hue=colour))

    return h.span["spans"](span(training, palette.OOB), span(production, PRODUCTION))

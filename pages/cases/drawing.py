"""Small pictures. Out-of-bag and production keep one colour each throughout."""

from labs.cases.fixes import Outcome
from labs.cases.trial import Shares
from pages.parts.draw import palette
from pages.parts.draw.markup import Markup, h, variables
from pages.parts.draw.plot import Axis, Series, lines

PRODUCTION = palette.FOREST
ACCURACY = Axis("", 0.5, 1, ".0%", ticks=(0.5, 0.75, 1))


def scores(outcome: Outcome, *between: tuple[str, float, str]) -> Markup:
    """Bars for its estimate and for production. Any between them is a name, an accuracy and a colour."""
    estimate = outcome.method.capitalize(), outcome.estimate, palette.OOB
    production = "Production", outcome.production, PRODUCTION
    return h.div["scores"](
        h.p(h.span(name), h.i(), h.b(f"{share:.1%}"), style=variables(share=share, hue=hue))
        for name, share, hue in (estimate, *between, production)
    )


def key(first: str) -> Markup:
    colours = {first: palette.OOB, "Production": PRODUCTION}
    return h.p["legend"](h.span(name, style=variables(hue=hue)) for name, hue in colours.items())


def accuracy_lines(across: Axis, out_of_bag: Shares, production: Shares, dots: bool) -> Markup:
    """Out of bag begins at the left end of the axis, and production ends at the right."""
    x = range(1, int(across.high) + 1)
    series = (
        Series("", x[: len(out_of_bag)], out_of_bag, palette.OOB, stroke="dashed", dots=dots),
        Series("", x[-len(production) :], production, PRODUCTION, dots=dots),
    )
    alt = f"Accuracy, out of bag and in production. Across: {across.title.lower()}."
    return lines(series, across, ACCURACY, alt=alt, height=9) + key("Out of bag")


def spans(training: tuple[float, float], production: tuple[float, float]) -> Markup:
    """Two ranges of one column, on a scale that just holds both."""
    low, high = min(*training, *production), max(*training, *production)

    def span(ends: tuple[float, float], colour: str) -> Markup:
        start, end = (float((each - low) / (high - low)) for each in ends)
        return h.i(style=variables(start=start, end=end, hue=colour))

    return h.span["spans"](span(training, palette.OOB), span(production, PRODUCTION))

"""The Scatter step, two columns coloured by the target, and the Scores step's plot of misses."""

from labs import charts
from labs.tables.phrases import quoted
from labs.workbench import scatter
from labs.workbench.scoring import Fit
from pages.parts.draw.markup import Markup, h
from pages.parts.draw.words import count, figure
from pages.workbench.desk import Desk
from pages.workbench.pieces import bench, chart, note, say, view_pick

POINTING = note("Point at a mark, or tap it, to see which row of the file it is.")


def show(desk: Desk, fit: Fit) -> Markup:
    dataset, names = fit.problem.dataset, {name: name for name in fit.problem.encoding.groups}
    across, up = scatter.opening_axes(fit)
    x, x_menu = view_pick(desk.view, "across", "Across", names, across)
    y, y_menu = view_pick(desk.view, "up", "Up", names, up)
    points = scatter.points(dataset, x, y)
    if not points.complete:
        sentence = f"No row has both {quoted(x)} and {quoted(y)}, so there is nothing to draw."
        return bench((x_menu, y_menu), say(sentence))
    sentence = describe(fit, points, x, y)
    drawn = chart(charts.scatter(dataset, points), "scatter", sentence)
    return bench((x_menu, y_menu, POINTING), drawn, say(sentence))


def describe(fit: Fit, points: scatter.Points, x: str, y: str) -> str:
    dataset, shown = fit.problem.dataset, len(points.target)
    rows = count(points.complete, "row")
    rows = rows if shown == points.complete else f"a random {shown:,} of {rows}"
    share = sum(fit.impurity[name] for name in {x, y})
    lacking = len(dataset.y) - points.complete
    return (
        f"{quoted(y)} against {quoted(x)} for {rows}, coloured by {quoted(dataset.target)}. "
        f"{'That column has' if x == y else 'The two have'} {share:.0%} of the forest’s impurity "
        f"importance.{f' Not drawn, for lack of a value: {lacking:,}.' if lacking else ''}"
    )


def misses(fit: Fit) -> Markup:
    forest = fit.marks["forest"]
    rows = "the" if len(forest.truth) <= scatter.MOST_POINTS else f"{scatter.MOST_POINTS:,} of the"
    caption = h.span["caption"](f"The forest’s predictions for {rows} test rows")
    hint = h.span["note"]("A dot on the dashed line is exactly right. Point at one to see its row.")
    alt = f"Predicted against actual values. The mean miss is {figure(forest.second or 0)}."
    return h.p(caption, " ", hint) + chart(charts.misses(fit), "predictions", alt)

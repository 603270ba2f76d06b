"""The playground's points, surfaces, errors and script, and the claims that its page makes."""

import contextlib
import io
from dataclasses import replace

import numpy as np
import pytest

from labs.playground.models import MODELS, Recipe, fit
from labs.playground.points import ERASE, FEWEST_POINTS, Edit, Source, fresh_points, training_points
from labs.playground.redraws import SAMPLES, wobbles
from labs.playground.script import script
from labs.playground.shapes import SHAPES
from labs.playground.votes import poll, spot_at

MOONS = Source("moons", 200, 0.2, seed=0)
each_shape = pytest.mark.parametrize("data", SHAPES)
each_model = pytest.mark.parametrize("model", MODELS)


def recipe(model, trees=20, **limits):
    return Recipe(model, 1 if model == "tree" else trees, **limits)


def erasing(source, rows):
    places = training_points(source).places[rows].round().astype(int).tolist()
    return replace(source, edits=source.edits + tuple(Edit(ERASE, *place) for place in places))


@each_shape
@each_model
def test_the_surface_is_what_the_model_predicts_at_each_cell(data, model):
    source = Source(data, 100, 0.4, seed=1)
    found, shape = fit(source, recipe(model, min_samples_leaf=2)), source.shape
    outputs, *cells = found.surface.shape
    middles = [
        span.low + (span.high - span.low) * (np.arange(size) + 0.5) / size
        for span, size in zip(shape.features, cells[::-1], strict=False)
    ]
    grid = np.column_stack([each.ravel() for each in np.meshgrid(*middles)])
    expected = found.forest.predict_proba(grid).T if shape.classes else found.forest.predict(grid)
    np.testing.assert_allclose(found.surface.reshape(outputs, -1).squeeze(), expected, atol=1e-6)


def test_more_points_keep_the_old_ones_and_a_redraw_keeps_none():
    X = training_points(MOONS).X
    assert np.array_equal(training_points(replace(MOONS, points=500)).X[:200], X)
    assert not np.isin(training_points(replace(MOONS, draw=1)).X, X).any()
    assert not np.isin(fresh_points("moons", 0.2, 0)[0], X).any()


def test_adding_a_tree_keeps_the_trees_already_grown():
    few, more = (fit(MOONS, Recipe("forest", trees)).regions for trees in (5, 6))
    assert np.array_equal(more.boxes[: len(few.boxes)], few.boxes)


def test_edits_add_and_erase_in_order():
    added = replace(MOONS, edits=(Edit(1, 0, 1000), Edit(0, 1000, 0), Edit(ERASE, 990, 10)))
    points = training_points(erasing(added, [7]))
    assert points.X[points.added].tolist() == [[-1.5, 1.5]]
    assert points.y[-1] == 1
    assert points.erased == (7,)
    assert len(points.y) == 200


@pytest.mark.parametrize("data", ["blobs", "wave"])
@each_model
def test_erasing_stops_at_two_points_which_still_grow_a_model(data, model):
    source = erasing(Source(data, 10, 0.2, seed=0), range(10))
    assert len(training_points(source).y) == FEWEST_POINTS
    assert np.isfinite(fit(source, recipe(model)).surface).all()


def test_a_class_with_no_points_left_keeps_its_place():
    source = Source("blobs", 20, 0.2, seed=0)
    source = erasing(source, np.flatnonzero(training_points(source).y == 0))
    found = fit(source, recipe("forest"))
    assert set(found.surface.argmax(axis=0).flat) == {1, 2}
    assert poll(source, found, spot_at(source, 0, 0)).mean[0] == 0


def test_oob_counts_only_points_that_some_tree_never_saw():
    found, points = fit(MOONS, Recipe("forest", 1)), training_points(MOONS)
    unseen = found.forest.bags_[0] == 0
    assert found.errors.oob_points == unseen.sum()
    wrong = found.forest.predict(points.X[unseen]) != points.y[unseen]
    assert found.errors.oob == pytest.approx(wrong.mean())
    assert fit(MOONS, recipe("extra")).errors.oob is None


def test_a_poll_agrees_with_the_forest_and_snaps_to_a_training_point():
    found, points = fit(MOONS, recipe("forest", min_samples_leaf=5)), training_points(MOONS)
    spot = spot_at(MOONS, *points.places[3].round())
    votes = poll(MOONS, found, spot)
    assert spot.row == 3
    np.testing.assert_allclose(votes.mean, found.forest.predict_proba(points.X[[3]])[0])
    assert votes.unseen.tolist() == [tree.bag[3] == 0 for tree in found.forest.estimators_]


@each_shape
def test_a_forest_is_steadier_than_one_tree_and_errs_less(data):
    runs = [wobbles(Source(data, 200, 0.2, seed), Recipe("forest", 50)) for seed in range(8)]
    assert all(len(wobble.errors) == SAMPLES for run in runs for wobble in run)
    assert all(forest.change < tree.change for tree, forest in runs)
    assert np.mean([forest.errors - tree.errors for tree, forest in runs]) < 0


def test_gini_and_entropy_grow_different_trees_with_much_the_same_error():
    pairs = [
        [
            fit(replace(MOONS, seed=seed), Recipe("forest", 50, criterion=each))
            for each in ("gini", "entropy")
        ]
        for seed in range(20)
    ]
    assert not any(np.array_equal(gini.surface, entropy.surface) for gini, entropy in pairs)
    assert abs(np.mean([gini.errors.test - entropy.errors.test for gini, entropy in pairs])) < 0.005


def test_the_presets_show_what_they_hint_at():
    def test_error(source, recipe):
        return np.mean([fit(replace(source, seed=seed), recipe).errors.test for seed in range(10)])

    slanted = Source("diagonal", 100, 0.0, 0)
    assert test_error(slanted, Recipe("extra", 200)) < 0.7 * test_error(slanted, Recipe("tree"))
    assert test_error(Source("xor", 200, 0.1, 0), Recipe("forest", 200, max_depth=1)) > 0.35
    curve = fit(Source("wave", 50, 0.2, 0), Recipe("forest", 200)).surface[0, 0]
    assert np.ptp(curve[: len(curve) // 10]) == np.ptp(curve[-len(curve) // 10 :]) == 0


@each_shape
@each_model
def test_the_script_has_the_same_points_and_settings_and_a_like_error(data, model):
    source = erasing(Source(data, 300, 0.3, seed=4, draw=2, edits=(Edit(0, 20, 30),)), [5, 9])
    chosen = recipe(model, trees=30, max_depth=12, min_samples_leaf=2, criterion="entropy")
    names, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(script(source, chosen), names)
    points, found = training_points(source), fit(source, chosen)
    assert np.array_equal(names["X"], points.X)
    assert np.array_equal(names["y"], points.y)
    assert np.array_equal(names["y_test"], fresh_points(data, 0.3, 4)[1])
    theirs, ours = names["model"].get_params(), found.forest.get_params()
    for name in set(theirs) & set(ours) - {"oob_score"}:
        assert theirs[name] == ours[name], name
    errors = dict(line.split(" error ") for line in printed.getvalue().splitlines())
    assert ("OOB" in errors) == MODELS[model].bootstrap
    assert float(errors["test"]) == pytest.approx(found.errors.test, abs=0.06)

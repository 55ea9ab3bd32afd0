"""Pictures of claims, and their files."""

import math

import pytest

from omd_verify import InputError
from omd_verify.audit.exhibits import Plot, Series
from omd_verify.audit.picture import picture
from omd_verify.notation import read_problem
from omd_verify.report.plot import save, to_svg


def test_one_variable_gives_both_sides_on_the_domain():
    left, right, _ = picture(read_problem("x^2 <= x", ["0 <= x <= 2"]), {"x": 2}).series
    assert all(0 <= x <= 2 and y == pytest.approx(x * x) for x, y in left.points)
    assert all(y == pytest.approx(x) for x, y in right.points)


def test_two_variables_give_the_region_of_failure():
    plot = picture(read_problem("x + y <= 1", ["0 <= x <= y <= 1"]), {"x": 1, "y": 1})
    areas = {r.holds: sum((b - a) * (d - c) for a, b, c, d in r.boxes) for r in plot.regions}
    assert areas == pytest.approx({True: 0.25, False: 0.25}, abs=0.01)
    (fails,) = (region for region in plot.regions if not region.holds)
    assert all(right + top > 1 for _, right, _, top in fails.boxes)


def test_a_finite_sum_is_drawn_at_the_integers():
    left, _ = picture(read_problem("sum(t, t, 1, n) <= n^2", ["n integer", "n >= 1"])).series
    assert left.style == "dots" and left.points[:3] == [(1, 1), (2, 3), (3, 6)]


@pytest.mark.parametrize("statement", ["1 <= 0", "a[1] <= 0", "sum(x^t, t, 0, infinity) <= 2"])
def test_some_claims_have_no_picture(statement):
    assert picture(read_problem(statement)) is None


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    "heights",
    [[], [0], [5, 5], [math.nan, math.inf, -1], [1e-320, 2e-320], [1e-299, 1e299], [1, 1 + 1e-15]],
)
def test_any_data_can_be_drawn(heights, log):
    drawing = to_svg(Plot("x", "y", [Series("s", list(enumerate(heights)))], log_y=log))
    assert "nan" not in drawing and "inf" not in drawing


def test_the_suffix_names_the_format(tmp_path):
    plot = Plot("x", "y", [Series("s", [(0, 0), (1, 1)])])
    for suffix, magic in (("svg", b"<svg"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")):
        save(plot, tmp_path / f"plot.{suffix}")
        assert (tmp_path / f"plot.{suffix}").read_bytes().startswith(magic)
    with pytest.raises(InputError, match=r"\.svg, \.png or \.pdf"):
        save(plot, tmp_path / "plot.bmp")

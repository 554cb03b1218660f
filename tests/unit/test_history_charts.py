from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lama_scorer.web.history.charts import BOTTOM, TOP, Series, line_chart
from lama_scorer.web.history.colours import COLOURS, distinct
from lama_scorer.web.history.labels import WIDEST_LABEL, short_names, width_of

ends = st.lists(st.integers(-300, 3000), min_size=1, max_size=8)


@given(ends)
def test_lines_and_their_names_fit_the_chart_without_covering_each_other(values):
    chart = line_chart([Series("a", "A", [values[0], value]) for value in values], [0, 1], {"a": 0})
    labels = sorted(line.label_y for line in chart.lines)
    assert all(TOP <= y <= BOTTOM for y in [*labels, *(line.end[1] for line in chart.lines)])
    assert all(below - above > 13.8 for above, below in pairwise(labels))
    assert 2 <= len(chart.grid) <= 7


def test_a_line_breaks_where_a_player_was_away():
    (line,) = line_chart([Series("a", "A", [0, 5, None, 5, 9, None])], range(6), {"a": 0}).lines
    assert line.path.count("M") == 2
    assert line.path.endswith(",".join(map(str, line.end)))


@pytest.mark.parametrize(
    "labels",
    [
        {"Bestemoren Karen": "Bestemoren", "Großtante Hildegard": "Großtante"},
        {"Maximilian-Alexander": "Maximilian A.", "Maximilian-Ferdinand": "Maximilian F."},
        {"Maximilian-Alexander": "Maximilian", "Anne-Marie Berg": "Anne-Marie"},
        {"Anna": "Anna", "Anna Berg": "Anna Berg", "anna Bakke": "anna Bakke"},
        {"Maximilian-Alexander": "M. Alexander", "Maximilian-Anton": "M. Anton"},
    ],
)
def test_a_label_is_the_plainest_name_that_is_unique_at_the_table(labels):
    assert short_names(list(labels)) == list(labels.values())


parts = st.sampled_from(["Maximilian", "Anna", "A", "W" * 12, "猫猫猫", "-", " B", "-Ås"])


@given(st.lists(st.lists(parts, min_size=1, max_size=4).map("".join), max_size=8, unique=True))
def test_labels_are_different_and_never_too_wide(names):
    labels = short_names(names)
    assert len(set(labels)) == len(names)
    assert all(0 < width_of(label) <= WIDEST_LABEL for label in labels)


@given(st.dictionaries(st.text(max_size=2), st.integers(0, COLOURS - 1), max_size=12))
def test_a_colour_gives_way_only_to_the_same_colour_in_its_chart(wanted):
    given_out = distinct(wanted)
    assert len(set(given_out.values())) == min(len(wanted), COLOURS)
    assert {wanted[p] for p in wanted if given_out[p] == wanted[p]} == set(wanted.values())

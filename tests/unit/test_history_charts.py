from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from lama_scorer.web.history.charts import BOTTOM, TOP, Series, line_chart

ends = st.lists(st.integers(-300, 3000), min_size=1, max_size=8)


@given(ends)
def test_lines_and_their_names_fit_the_chart_without_covering_each_other(values):
    chart = line_chart([Series("A", [values[0], value]) for value in values], [0, 1])
    labels = sorted(line.label_y for line in chart.lines)
    assert all(TOP <= y <= BOTTOM for y in [*labels, *(line.end[1] for line in chart.lines)])
    assert all(below - above > 13.8 for above, below in pairwise(labels))
    assert 2 <= len(chart.grid) <= 7


def test_a_line_breaks_where_a_player_was_away():
    (line,) = line_chart([Series("A", [0, 5, None, 5, 9, None])], range(6)).lines
    assert line.path.count("M") == 2
    assert line.path.endswith(",".join(map(str, line.end)))

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from lama_scorer.scorebook.players import COLOURS
from lama_scorer.web.history.charts import BOTTOM, TOP, Series, colours_for, line_chart, marks_for

ends = st.lists(st.integers(-300, 3000), min_size=1, max_size=8)


@given(ends)
def test_lines_and_their_marks_fit_the_chart_without_covering_each_other(values):
    chart = line_chart([Series("a", "A", None, [values[0], value]) for value in values], [0, 1])
    marks = sorted(line.mark_y for line in chart.lines)
    assert all(TOP <= y <= BOTTOM for y in [*marks, *(line.end[1] for line in chart.lines)])
    assert all(below - above > 21.8 for above, below in pairwise(marks))
    assert 2 <= len(chart.grid) <= 7


def test_a_line_breaks_where_a_player_was_away():
    (line,) = line_chart([Series("a", "A", None, [0, 5, None, 5, 9, None])], range(6)).lines
    assert line.path.count("M") == 2
    assert line.path.endswith(",".join(map(str, line.end)))


def test_an_initial_is_numbered_only_where_several_share_it():
    assert marks_for(["Mia", "Åse", "max", "猫猫", "ßa"]) == ["M1", "Å", "M2", "猫", "S"]


@given(st.dictionaries(st.text(max_size=2), st.none() | st.sampled_from(COLOURS), max_size=8))
def test_a_chosen_colour_is_kept_and_a_borrowed_one_is_nobody_elses(chosen):
    colours = colours_for(chosen)
    for player, colour in colours.items():
        assert colour == chosen[player] or [*colours.values()].count(colour) == 1
        assert chosen[player] in (colour, None)

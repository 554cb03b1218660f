import pytest
import segno

from lama_scorer.commands.links import terminal_lines
from tests.support.terminal import THEMES, rendered, scanned

LINKS = [
    "http://10.0.0.20:8040/join/Zq3-x9_AbCdEfGh1JkLmNo0P",
    "http://192.168.178.120:8040/join/aaaaAAAA0000____----zzzz",
    "https://lama.a-rather-long-name-of-a-club.example.org/join/8fK2mQ7vXc1LpR5tWy9BnD3h",
]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("gap", [0, 2, 4])
@pytest.mark.parametrize("rows", [24, 50])
def test_the_code_scans_in_any_theme_and_with_gaps_between_lines(link, theme, gap, rows):
    lines = terminal_lines(link, 100, rows)
    assert scanned(rendered("\n".join([*lines, ""]), theme, gap, rows)) == link


def test_a_terminal_with_room_gets_no_half_blocks():
    assert "▄" not in "".join(terminal_lines(LINKS[1], 80, 40))


def test_the_rendering_does_defeat_a_code_without_colours(capsys):
    segno.make(LINKS[0], error="L").terminal(compact=True, border=2)
    plain = capsys.readouterr().out
    assert scanned(rendered(plain, "dark")) == LINKS[0]
    assert not scanned(rendered(plain, "light"))
    assert not scanned(rendered(plain, "dark", gap=4))

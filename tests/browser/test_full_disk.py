import sys

import pytest
from playwright.sync_api import expect

from tests.support.client import totals

from .table import expect_all_saved, expect_totals, path_of, play_round


@pytest.mark.sqlite_only
@pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux's prlimit.")
def test_the_table_is_told_of_a_full_disk_and_its_round_goes_in_later(phone, family, server):
    import resource

    game = family.start()
    page = phone(path_of(game))
    notice = page.get_by_text("The host’s disk is full")
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
    play_round(page, A="3", B="Llama")
    expect(notice).to_be_visible()
    expect_totals(page, game, 3, 10)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    expect(notice).to_have_count(0)
    expect_all_saved(page)
    assert totals(family.read(game)) == [3, 10]

import pytest

from tests.support.past import play_the_past


@pytest.fixture
def past(app, family):
    return play_the_past(app, family)

"""The page of a game's story."""

from collections.abc import Iterator, Sequence

from flask import Blueprint, render_template

from lama_scorer.history.story import Story, game_story
from lama_scorer.referee.examples import hand_pieces
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.stored_game import StoredGame, load_game
from lama_scorer.scoring import Card, Rules, Status
from lama_scorer.server.access import group_id, requires
from lama_scorer.transfer.bgsplay import bgstats_link

from .charts import Chart, Series, line_chart

blueprint = Blueprint("story_pages", __name__)


@blueprint.get("/games/<game_id>/story")
@requires(Role.VIEWER)
def show(game_id: str) -> str:
    game = load_game(group_id(), game_id)
    story = game_story(game)
    return render_template(
        "history/story.html",
        game=game,
        story=story,
        chart=_totals_chart(story, game) if story.courses else None,
        laid_out=lambda cards: _laid_out(cards, game.game.rules),
        bgstats_link=bgstats_link(game) if game.status == Status.FINISHED else None,
    )


def _totals_chart(story: Story, game: StoredGame) -> Chart:
    colours = {player.id: player.colour for player in game.players}
    series = [
        Series(course.player_id, course.name, colours[course.player_id], course.totals)
        for course in story.courses
    ]
    return line_chart(series, range(len(series[0].values)), (0, story.finish_at))


def _laid_out(cards: Sequence[Card], rules: Rules) -> Iterator[tuple[str, bool]]:
    """A hand in order, each card with whether it is free of charge."""
    for piece in hand_pieces(sorted(cards, key=rules.edition.cards.index), rules):
        yield str(piece.value), piece.kind == "free"

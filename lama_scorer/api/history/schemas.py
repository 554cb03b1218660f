"""The figures that the history answers with, and the filters in its addresses.

The pages read their filters with the same schemas.
"""

from typing import Any

from marshmallow import Schema, fields, post_load

from lama_scorer.history.nights import NightSearch
from lama_scorer.history.period import Period
from lama_scorer.history.records import MOMENTS, RECORDS, Feat
from lama_scorer.history.results import MAX_COURSE_POINTS
from lama_scorer.history.standings import GAMES_FOR_A_RATING, Sort
from lama_scorer.scorebook.limits import EARLIEST_YEAR, LATEST_YEAR, MAX_NOTE_LENGTH

from ..fields import (
    AtMost,
    Between,
    Loading,
    NightsAndEditionSchema,
    OneOf,
    described,
    identifier,
    list_of,
    one_of,
)


def _required(meaning: str) -> dict[str, Any]:
    return {"required": True, "metadata": described(meaning) if meaning else {}}


def integer(meaning: str = "", **options: Any) -> fields.Integer:
    return fields.Integer(**_required(meaning), **options)


def text(meaning: str = "", **options: Any) -> fields.String:
    return fields.String(**_required(meaning), **options)


class RateSchema(Schema):
    count = integer()
    of = integer()
    value = fields.Float(allow_none=True, **_required("count / of; null when `of` is 0"))


def rate(meaning: str) -> fields.Nested:
    return fields.Nested(RateSchema, **_required(meaning))


class NightStandingSchema(Schema):
    place = integer("Those who are level share one")
    player_id = text(attribute="player.id")
    name = text()
    colour = text("The one that the player has chosen", attribute="player.colour", allow_none=True)
    games = integer()
    wins = integer("A shared win is a win for each")
    average_total = rate("Final totals, by the games that have one")
    decided_by = text(
        "The tie-break between this player and others who are level in the sorted figure",
        allow_none=True,
        validate=OneOf([Sort.AVERAGE.value, Sort.WINS.value]),
    )


class RatingPointSchema(Schema):
    night = fields.Date(required=True)
    rating = integer("At the end of that night; null before the first game", allow_none=True)


class RatedSchema(Schema):
    player_id = text(attribute="player.id")
    games = integer()
    wins = integer("A shared win is a win for each")
    win_rate = rate("Wins, by games")
    provisional = fields.Boolean(**_required(f"Fewer than {GAMES_FOR_A_RATING} games"))
    rating_course = list_of(
        RatingPointSchema, metadata=described(f"Oldest first, at most {MAX_COURSE_POINTS}")
    )


class LeaderboardEntrySchema(NightStandingSchema, RatedSchema):
    nights_won = integer("Nights as champion, alone or shared")
    rating = integer("Higher is better")


class StuckWithSchema(RateSchema):
    card = text()


class StreaksSchema(Schema):
    current_wins = integer()
    most_wins = integer()
    most_without_win = integer()


class HeadToHeadSchema(Schema):
    player_id = text(attribute="player.id")
    name = text(attribute="player.name")
    games = integer()
    ahead = integer("Games finished in a better place than this opponent")
    level = integer()
    behind = integer()


class PlayerStatisticsSchema(RatedSchema):
    rating = integer("null without a game", allow_none=True)
    average_total = rate("Final totals, by the games that have one")
    points_per_round = rate("Points of hands, by rounds")
    went_out = rate("Times out, by rounds")
    points_shed = rate("Points returned for going out, by times out")
    caught_with_lama = rate("Hands with a lama, by hands whose cards are known")
    stuck_with = list_of(
        StuckWithSchema, metadata=described("Hands with that value, by hands that could hold it")
    )
    streaks = fields.Nested(StreaksSchema, required=True)
    head_to_head = list_of(HeadToHeadSchema)


class RecordHolderSchema(Schema):
    id = text()
    name = text()


class RecordSchema(Schema):
    kind = text(validate=OneOf([kind.value for kind in RECORDS]))
    value = integer("Points, or rounds for the longest game")
    game_id = text()
    night = fields.Date(required=True)
    players = list_of(RecordHolderSchema)


class MomentSchema(RecordSchema):
    kind = text(validate=OneOf([kind.value for kind in (*MOMENTS, Feat.BEST_PLACE)]))
    value = integer("Points, wins, times out, or a place")


class ReviewSchema(Schema):
    night_count = integer("Nights with a finished game")
    game_count = integer("Finished games")
    champions = list_of(LeaderboardEntrySchema, metadata=described("First by wins"))
    records = list_of(RecordSchema)
    best_moments = list_of(MomentSchema, metadata=described("One for each player"))


class CourseSchema(Schema):
    player_id = text()
    name = text()
    totals = fields.List(
        fields.Integer(allow_none=True),
        **_required("At the start, then after each counted round; null: not at the table"),
    )


class TurningPointSchema(Schema):
    round = integer("After this round the winner was never behind again")
    player_ids = fields.List(fields.String(), required=True)
    behind_before = integer("Points behind the leader when that round began")
    most_behind = integer()


class StorySchema(Schema):
    game_id = text()
    finish_at = integer()
    courses = list_of(CourseSchema)
    turning_point = fields.Nested(TurningPointSchema, required=True, allow_none=True)


class PeriodSchema(NightsAndEditionSchema):
    # A game in the small hours of New Year belongs to the year before.
    year = fields.Integer(validate=Between(EARLIEST_YEAR - 1, LATEST_YEAR + 1))

    @post_load
    def to_period(self, given: dict[str, Any], **_options: object) -> Period:
        year = given.pop("year", None)
        return Period(**given).in_year(year) if year else Period(**given)


class SortSchema(Schema):
    sort = one_of(Sort)

    @post_load
    def to_sort(self, given: dict[str, str], **_options: object) -> Sort | None:
        return Sort(given["sort"]) if given else None


class NightSearchSchema(Loading):
    loads_to = NightSearch
    player_id = identifier()
    q = fields.String(
        validate=AtMost(MAX_NOTE_LENGTH),
        metadata=described("Words that the title, place and note must hold, in any letter case"),
    )

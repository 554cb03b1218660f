"""What the scorebook refuses, beyond what the rules of the game do."""

from lama_scorer.errors import Conflict, Invalid, NotFound
from lama_scorer.i18n import N_
from lama_scorer.scoring import ScoringError


class AgainstTheRules(Invalid):
    """A scoring error, with the player's name where scoring only knew an id."""

    def __init__(self, error: ScoringError, player_name: str | None = None) -> None:
        self.code, self.template, self.field = error.code, error.template, error.field
        super().__init__(**error.details | ({"player": player_name} if player_name else {}))


class RoundAgainstTheRules(Invalid):
    code = "rounds_do_not_fit"
    template = N_("Round %(number)s would no longer be possible. %(reason)s")


class InvalidText(Invalid):
    def __init__(self, field: str, **details: object) -> None:
        self.field = field
        super().__init__(**details)


class EmptyName(InvalidText):
    code = "empty_name"
    template = N_("A name cannot be empty.")


class TextTooLong(InvalidText):
    code = "too_long"
    template = N_("“%(start)s…” is too long: %(limit)s characters is the most.")


class ControlCharacters(InvalidText):
    code = "control_characters"
    template = N_("The text holds control characters. Type it afresh.")


class UnknownTimezone(Invalid):
    code, field = "unknown_timezone", "timezone"
    template = N_("“%(timezone)s” is not a time zone. Use a name such as Europe/Oslo.")


class DateOutOfRange(Invalid):
    code, field = "date_out_of_range", "started_at"
    template = N_("The date must lie between the years %(low)s and %(high)s.")


class InvalidCursor(Invalid):
    code, field = "invalid_cursor", "cursor"
    template = N_("This is not a page of the list. Start again from its first page.")


class GameTooLong(Invalid):
    code = "game_too_long"
    template = N_("A game holds at most %(rounds)s rounds and %(seat_changes)s changes of seats.")


class GameNotFound(NotFound):
    template = N_("This group has no such game.")


class GameDeleted(NotFound):
    code = "game_deleted"
    template = N_("This game has been deleted. The host can bring it back.")


class RoundNotFound(NotFound):
    template = N_("This game has no round %(number)s.")


class PlayerNotFound(NotFound):
    template = N_("There is no such player here.")


class GameOver(Conflict):
    code = "game_over"
    template = N_("This game is over.")


class GameNotOver(Conflict):
    code = "game_not_over"
    template = N_("This game is still being played.")


class RoundTaken(Conflict):
    code = "round_taken"
    template = N_("Round %(number)s has already been saved, with other cards.")


class RoundOutOfTurn(Conflict):
    code = "round_out_of_turn"
    template = N_("Round %(expected)s is next, not round %(number)s.")


class RoundsChanged(Conflict):
    code = "rounds_changed"
    template = N_("The rounds before this one have changed since it was entered.")


class NothingPlayed(Conflict):
    code = "nothing_played"
    template = N_("No round has been played, so there is no winner. Abandon the game instead.")


class EndedByPoints(Conflict):
    code = "ended_by_points"
    template = N_("This game reached its finish. Correct or undo a round to go on.")


class ChangedSince(Conflict):
    code = "changed_since"
    template = N_("This has been changed again since. Revert the later change first.")


class CannotRevert(Conflict):
    code = "cannot_revert"
    template = N_("This change cannot be reverted as the game now stands. %(reason)s")


class NameTaken(Conflict):
    code, field = "name_taken", "name"
    template = N_("There is already a player called %(name)s.")


class PlayerHasGames(Conflict):
    code = "player_has_games"
    template = N_(
        "%(name)s sat in a game, which would be incomplete without them. "
        "Archive the player instead."
    )


class MergeWithSelf(Invalid):
    code, field = "merge_with_self", "into"
    template = N_("Choose another player to merge with.")


class SatTogether(Conflict):
    code = "sat_together"
    template = N_(
        "%(name)s and %(other)s both sat in a game on %(night)s, so they cannot be one person."
    )


class SatTogetherInDeletedGame(SatTogether):
    template = N_(
        "%(name)s and %(other)s both sat in a deleted game on %(night)s. "
        "Bring it back and correct its players first."
    )


class ComesBackOnFrozenTotal(Invalid):
    code, field = "frozen_total", "starting_points"
    template = N_(
        "%(name)s left with %(points)s points, and comes back with those. "
        "Leave the starting points as they are."
    )


class OnlyForResults(Conflict):
    code, field = "has_rounds", "total"
    template = N_("This game’s totals follow from its rounds. Correct a round instead.")


class AboutAnotherGame(Conflict):
    def __init__(self, game_id: str, **details: object) -> None:
        super().__init__(**details)
        self.members = {"game_id": game_id}


class AlikeGame(AboutAnotherGame):
    code = "alike_game"
    template = N_("A game like this one is saved already. Perhaps another phone kept score too.")


class CopiesDiffer(AboutAnotherGame):
    code = "copies_differ"
    template = N_("This game is saved already, but with other cards, players or rules.")


class PlayingElsewhere(AboutAnotherGame):
    code = "playing_elsewhere"
    template = N_("%(name)s is playing at another table. Start a new game with those who are free.")


class NotTheSamePlayers(Invalid):
    code, field = "not_the_same_players", "player_ids"
    template = N_("Name each of the game’s players once.")

"""What looking back, and tidying players, can refuse."""

from lama_scorer.errors import Conflict, Invalid, NotFound
from lama_scorer.i18n import N_


class NightNotFound(NotFound):
    template = N_("This group played no game on that night.")


class NameTaken(Conflict):
    code, field = "name_taken", "name"
    template = N_("There is already a player called %(name)s.")


class PlayerHasGames(Conflict):
    code = "player_has_games"
    template = N_(
        "%(name)s sat in a game, so deleting would tear a hole in its sheet. "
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

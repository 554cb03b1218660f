"""What the rules refuse. Each error has a stable code and a message template."""

from typing import ClassVar

from .wording import N_


class ScoringError(ValueError):
    code: ClassVar[str]
    template: ClassVar[str]
    field: ClassVar[str] = "hands"

    def __init__(self, **details: object) -> None:
        super().__init__(self.template % details)
        self.details = details
        self.round_number: int | None = None


class UnknownEdition(ScoringError):
    code, field = "unknown_edition", "edition"
    template = N_("There is no edition called “%(edition)s”.")


class InvalidFinish(ScoringError):
    code, field = "invalid_finish", "house_rules"
    template = N_("The finish must lie between %(low)s and %(high)s points.")


class UnknownCard(ScoringError):
    code, field = "unknown_card", "cards"
    template = N_("This edition has no card “%(card)s”.")


class TooManyCopies(ScoringError):
    code, field = "too_many_copies", "cards"
    template = N_("The deck has only %(limit)s of the card “%(card)s”, but %(count)s were entered.")


class CardsOrPoints(ScoringError):
    code = "cards_or_points"
    template = N_("Give either the cards or the points for %(player)s.")


class ImpossiblePoints(ScoringError):
    code = "impossible_points"
    template = N_("%(player)s cannot have %(points)s points: a hand counts 0 to %(worst)s.")


class MissingHand(ScoringError):
    code = "missing_hand"
    template = N_("The hand of %(player)s is missing.")


class RepeatedHand(ScoringError):
    code = "repeated_hand"
    template = N_("The hand of %(player)s was given twice.")


class NotSeated(ScoringError):
    code = "not_seated"
    template = N_("%(player)s is not at the table.")


class SeveralOut(ScoringError):
    code = "several_out"
    template = N_("Only one player can go out in a round.")


class TokenWithoutGoingOut(ScoringError):
    code = "token_without_going_out"
    template = N_("%(player)s did not go out, and so returns no token.")


class TokenNotHeld(ScoringError):
    code = "token_not_held"
    template = N_("%(player)s has no token worth %(token)s to return.")


class InvalidTriples(ScoringError):
    code = "invalid_triples"
    template = N_("%(player)s cannot have rolled three llamas that often in this edition.")


class PlayerCount(ScoringError):
    code, field = "player_count", "players"
    template = N_("This edition takes %(low)s to %(high)s players.")


class AlreadySeated(ScoringError):
    code, field = "repeated_name", "players"
    template = N_("%(player)s is in this game already.")


class InvalidStartingPoints(ScoringError):
    code, field = "invalid_starting_points", "starting_points"
    template = N_("Starting points must lie between 0 and %(high)s.")


class InvalidResult(ScoringError):
    code, field = "invalid_result", "result"
    template = N_("A game without rounds needs everybody’s total, or its winners.")

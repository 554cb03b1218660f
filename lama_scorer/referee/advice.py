"""All that the referee has to say about one question."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from lama_scorer.i18n import translate
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scoring import HandScore, Rules, Status, explain_hand
from lama_scorer.storage.models import HouseRuling

from .cases import Case, CheckerStart, HandCase, OutCase, ParsedQuestion, read_question
from .classifier import LAST_HAND
from .ruling import Ruling
from .rulings import RULINGS
from .search import MOST_RESULTS, Ranking, house_rulings_near, rank
from .text import normalised

# A case is dropped if the classifier puts another subject this far ahead of the case's own.
_LEAD_AGAINST_PLAIN_WORDS = 1.0
_LEAD_AGAINST_UNKNOWN_WORDS = 0.2


@dataclass(frozen=True)
class LastHand:
    """What a player was left with in the latest round."""

    name: str
    round_number: int
    score: HandScore
    rules: Rules

    @property
    def explanation(self) -> str:
        return explain_hand(self.score, self.rules, translate)

    @property
    def case(self) -> HandCase | OutCase | None:
        """Returns the hand as a case, unless it was entered as points or chose its own token."""
        hand, before = self.score.hand, self.score.before
        if hand.cards:
            return HandCase(self.rules, hand.cards, before, hand.triples)
        is_usual = hand.went_out and hand.return_token is None
        return OutCase(self.rules, before, hand.triples) if is_usual else None


@dataclass(frozen=True)
class GameContext:
    """The game in which a question is asked.

    `totals` and `last_hands` go by the names that a question may use for a player.
    """

    rules: Rules
    totals: Mapping[str, int] = field(default_factory=dict)
    last_hands: Mapping[str, LastHand] = field(default_factory=dict)


@dataclass(frozen=True)
class Advice:
    """Unless the referee is `sure` of the first ruling, the rulings are only the nearest ones.

    `rules` are the game's, or those that the question itself names. `unsettled` holds the cards
    of a question that names some, but could not be worked out.
    """

    rules: Rules | None
    rulings: Sequence[Ruling] = ()
    sure: bool = False
    house_rulings: Sequence[HouseRuling] = ()
    case: Case | None = None
    unsettled: CheckerStart | None = None
    last_hands: Sequence[LastHand] = ()
    is_about_kadabra: bool = False


def context_of(stored: StoredGame) -> GameContext:
    """Lets a question name a player in full, or by a first name that is unique in the game."""
    outcome, rules = stored.outcome, stored.game.rules
    first_names = [name.split()[0] for name in stored.names.values()]
    players = {name: player for player, name in stored.names.items()}
    for first_name, player in zip(first_names, stored.names, strict=True):
        if first_names.count(first_name) == 1:
            players[first_name] = player
    playing = outcome.seated if outcome.status is Status.ACTIVE else []
    totals = {each.player: each.total or 0 for each in outcome.standings if each.player in playing}
    counted = [round_ for round_ in outcome.rounds if round_.counted]
    hands = {
        score.hand.player: LastHand(stored.names[score.hand.player], round_.number, score, rules)
        for round_ in counted[-1:]
        for score in round_.hands
    }
    return GameContext(
        rules,
        {name: totals[player] for name, player in players.items() if player in totals},
        {name: hands[player] for name, player in players.items() if player in hands},
    )


def consult(
    text: str, language: str, game: GameContext | None = None, decided: Sequence[HouseRuling] = ()
) -> Advice:
    advice = _advice(text, language, game)
    sure_of = advice.rulings[0] if advice.sure else None
    return replace(advice, house_rulings=house_rulings_near(text, sure_of, decided))


def _advice(text: str, language: str, game: GameContext | None) -> Advice:
    advice = Advice(game.rules if game else None)
    # L.A.M.A. Kadabra has other cards and rules, so nothing that we know holds for it.
    if re.search("[ck]adab", normalised(text)):
        return replace(advice, is_about_kadabra=True)
    game = game or GameContext(Rules())
    names = [*game.totals, *game.last_hands]
    question = read_question(text, language, advice.rules, game.totals, names)
    rules = advice.rules if question.rules == game.rules else question.rules
    ranking = rank(_without(question.named_players, text), rules.edition if rules else None)
    advice = replace(advice, rules=rules, rulings=ranking.rulings)

    if (case := question.case) and _agrees(ranking, case, question):
        return replace(advice, rulings=_rulings_behind(case, ranking), sure=True, case=case)
    if hands := _hands_asked_about(question, ranking, game):
        case = hands[0].case if len(hands) == 1 else None
        rulings = _led_by(["count-once", "lama-points", "going-out"], ranking)
        return replace(advice, rulings=rulings, last_hands=hands, case=case)
    if unsettled := question.understood:
        rulings = _led_by(question.rulings_in_question, ranking)
        return replace(advice, rulings=rulings, unsettled=unsettled)
    return replace(advice, sure=ranking.sure)


def _without(names: Iterable[str], text: str) -> str:
    """Removes the players' names, as the classifier would take "Tom" or "Max" for words."""
    for name in names:
        text = re.sub(rf"(?i)\b{re.escape(name)}\b", "", text)
    return text


def _agrees(ranking: Ranking, case: Case, question: ParsedQuestion) -> bool:
    """Tells whether the classifier agrees with the case.

    It must agree more closely if there is an unknown word, which may be the question's real
    subject.
    """
    allowed = _LEAD_AGAINST_UNKNOWN_WORDS if question.says("unknown") else _LEAD_AGAINST_PLAIN_WORDS
    return ranking.lead_over(case.rulings) <= allowed


def _rulings_behind(case: Case, ranking: Ranking) -> list[Ruling]:
    fitting = [id_ for id_ in case.rulings if RULINGS[id_].belongs_to(case.rules.edition)]
    return _led_by(fitting, ranking)


def _led_by(ids: Iterable[str], ranking: Ranking) -> list[Ruling]:
    rulings = [*(RULINGS[id_] for id_ in ids), *ranking.rulings]
    return list(dict.fromkeys(rulings))[:MOST_RESULTS]


def _hands_asked_about(
    question: ParsedQuestion, ranking: Ranking, game: GameContext
) -> list[LastHand]:
    """We do not know who "I" is, so without a name the number in the question picks the hands."""
    hands = list({hand.name: hand for hand in game.last_hands.values()}.values())
    named = [game.last_hands[name] for name in question.named_players if name in game.last_hands]
    by_points = [hand for hand in hands if hand.score.points in question.numbers]
    by_total = [hand for hand in hands if hand.score.total in question.numbers]
    asks_why = question.says("why") and bool(by_points or by_total) and not question.understood
    if ranking.best_label != LAST_HAND and not (asks_why and not ranking.sure):
        return []
    return named or [hand for hand in hands if hand in by_points or hand in by_total] or hands

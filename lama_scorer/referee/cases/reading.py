"""Works out the case that a question names, but only if all of it is accounted for.

The patterns here are regular expressions over the tags of the words. "I'm on 31 with a 4 and a 6"
reads `me on number have a number and a number`, and is a hand because:

1. each card and number has a role: 4 and 6 are one list, and 31 is a total;
2. no unknown word stands beside a card or a number, or looks like a misspelt card;
3. each tag is one that a question about a hand may have. "Drew" is a `catch`, which none may have.

Otherwise there is no case, and the checker opens with the cards that were `understood`. When a
question is not worked out, prefer that to one more pattern.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lama_scorer.referee.ruling import Checker
from lama_scorer.scorebook.limits import MAX_TOTAL
from lama_scorer.scoring import (
    DICE,
    MAX_FINISH,
    MIN_FINISH,
    PARTY,
    Card,
    Rules,
    ScoringError,
    check_copies,
    hand_points,
)

from .kinds import Case, CheckerStart, FinishCase, FollowCase, HandCase, OutCase, PlayCase
from .mentions import Kind, Mention, mentions_in
from .words import Word, tagged

# The tags that each kind of question may have, outside its cards and numbers.
_ANY = "skip pause and link a the me they we person says have be now why party dice game unknown"
_PLAYING = f"{_ANY} on after top lies play played fits may want left cardword"
_ENDING = "end over done reach limit"
_SCORING = f"{_ANY} {_ENDING} still on at get what points cost howmany chips or to for"
_IN_A_PLAY = f"{_PLAYING} not wrong or followed at to"
_IN_A_FOLLOW = f"{_PLAYING} what to next"
_IN_A_HAND = f"{_SCORING} left cardword plus quit out round others"
_IN_GOING_OUT = f"{_SCORING} out back may round cardword token fits"
_IN_THE_FINISH = f"{_SCORING} not may play"

_SOMEONE = "(me|they|person)"
_HAS = f"(have|at|on|points( be| have| pause)?)( {_SOMEONE})?"
_VERB = "says|have|at|be|on|out|get|play|played|want|left|quit|reach"


@dataclass(frozen=True)
class ParsedQuestion:
    """A question as tagged words. `tags` also has those left out of `words`, like "still"."""

    words: Sequence[Word]
    tags: frozenset[str]
    mentions: Sequence[Mention]
    rules: Rules
    totals: Mapping[str, int]
    named_players: Sequence[str]

    @cached_property
    def shape(self) -> str:
        return " ".join(word.tag for word in self.words)

    def says(self, pattern: str) -> bool:
        return bool(re.search(f" ({pattern}) ", f" {self.shape} "))

    def has_only(self, allowed: str) -> bool:
        inside = {place for each in self.mentions for place in range(each.start, each.end)}
        outside = {word.tag for place, word in enumerate(self.words) if place not in inside}
        return outside | self.tags & {"still"} <= set(allowed.split())

    @property
    def has_a_doubtful_word(self) -> bool:
        """An unknown word may turn a fact round, as in "I got rid of a 4" and "failed to go out".

        An "en" or "ein" that stands by itself may be the card 1.
        """
        fact, between = "(number|card|cards|token|out)", "( link| to| a| the)*"
        is_beside = self.says(f"unknown{between} {fact}|{fact}{between} unknown")
        return is_beside or self.says("a (pause|and|on|or)")

    def of_kind(self, kind: Kind) -> list[Mention]:
        return [mention for mention in self.mentions if mention.kind is kind]

    def card(self, mention: Mention) -> Card:
        return self.rules.edition.read_card(mention.value)

    @property
    def numbers(self) -> set[int]:
        return {int(mention.value) for mention in self.mentions if mention.value.isdigit()}

    @property
    def people(self) -> set[str]:
        """Returns who has or does something. "He" is taken to be the person who was named."""
        people = _people_in(self.words)
        return people if people <= {"me", "they"} else people - {"they"}

    @property
    def total_in_the_game(self) -> int | None:
        return self.totals.get(*self.people) if len(self.people) == 1 else None

    @property
    def may_be_a_triple(self) -> bool:
        """In Dice, "three llamas" is a hand or a roll."""
        cards = [each.value for each in self.of_kind(Kind.CARD) for _copy in range(each.count)]
        return self.rules.edition.has_triples and cards == ["lama"] * 3 and not self.says("left")

    @cached_property
    def case(self) -> Case | None:
        if self.of_kind(Kind.OTHER) or any(mention.is_ambiguous for mention in self.mentions):
            return None
        if self.has_a_doubtful_word:
            return None
        try:
            return _play(self) or _follow(self) or _hand(self) or _going_out(self) or _finish(self)
        except ScoringError:
            return None

    @cached_property
    def understood(self) -> CheckerStart | None:
        """Returns the cards to open the checker with, if the question names a hand or a play."""
        if self.says("roll"):
            return None
        named = self.of_kind(Kind.CARD)
        if self.rules.edition.has_discard_pile and (play := _understood_play(self, named)):
            return play
        return _understood_hand(self, named)

    @property
    def rulings_in_question(self) -> list[str]:
        """Returns the rulings that decide what the checker cannot tell from the cards alone."""
        if self.may_be_a_triple:
            return ["dice-triple", "lama-points"]
        if not self.understood or self.understood.kind is not Checker.PLAY:
            return []
        is_several = any(each.count > 1 for each in self.of_kind(Kind.CARD))
        return ["one-card"] if is_several and self.understood.top else []


def read_question(
    text: str,
    language: str,
    rules: Rules | None = None,
    totals: Mapping[str, int] | None = None,
    names: Collection[str] = (),
) -> ParsedQuestion:
    """`rules` are those of the game being played, `totals` its totals and `names` its players."""
    every_word = tagged(text, language, names)
    words = _with_names([word for word in every_word if word.tag not in ("skip", "still")])
    mentions = mentions_in(words)
    tags = frozenset(word.tag for word in every_word)
    is_pink = any(mention.value == "pink" for mention in mentions)
    if "dice" in tags:
        rules = replace(rules or Rules(), edition=DICE)
    elif "party" in tags or (is_pink and rules is None):
        rules = replace(rules or Rules(), edition=PARTY)
    rules = rules or Rules()
    for place, mention in enumerate(mentions):
        is_a_number = mention.kind is Kind.NUMBER
        if is_a_number and mention.follows("limit") and _is_a_finish(int(mention.value)):
            rules = replace(rules, finish_at=int(mention.value))
            mentions[place] = replace(mention, kind=Kind.ASIDE)
    named = dict.fromkeys(w.value for w in every_word if w.tag == "person" and w.value in names)
    return ParsedQuestion(words, tags, mentions, rules, totals or {}, list(named))


def _is_a_finish(points: int) -> bool:
    return MIN_FINISH <= points <= MAX_FINISH


def _with_names(words: list[Word]) -> list[Word]:
    """An unknown word that opens a clause, and has a verb after it, is taken for a name."""
    tags = ["pause", *(word.tag for word in words), "pause"]
    return [
        Word("person", word.value)
        if re.fullmatch(f"(pause|and|link|says|may) unknown ({_VERB})", " ".join(tags[at : at + 3]))
        else word
        for at, word in enumerate(words)
    ]


def _people_in(words: Sequence[Word]) -> set[str]:
    """Returns the people in these words, except those who only say something."""
    following = [*(word.tag for word in words[1:]), "stop"]
    return {
        word.value if word.tag == "person" else word.tag
        for word, next_tag in zip(words, following, strict=False)
        if word.tag in ("me", "they", "person", "others") and next_tag != "says"
    }


def _play(asked: ParsedQuestion) -> PlayCase | None:
    cards = asked.of_kind(Kind.CARD)
    if len(cards) != 2 or not _is_about_single_cards(asked, _IN_A_PLAY):
        return None
    top = _top_card(asked, cards)
    if top is None or asked.says("or (?!not|pause)\\w+") or asked.says("want not|not want"):
        return None
    (card,) = (each for each in cards if each is not top)
    is_asked = asked.says("on|after|may|play|played|fits|followed") or card.follows("me have")
    if not is_asked or any(each.follows("have not|not have") for each in cards):
        return None
    case = PlayCase(asked.rules, asked.card(top), asked.card(card))
    return None if case.legal and _may_have_a_catch(asked, card) else case


def _may_have_a_catch(asked: ParsedQuestion, card: Mention) -> bool:
    """A card that fits may still be forbidden, so such a play must be told in plain words."""
    has_moved = asked.says("(?<!may )me (have )?played") and asked.says("may me|me may")
    # These tell the state of a player, as in "I am not in" and "it is mum to play".
    describes_someone = asked.says(
        f"({_SOMEONE} (be|not)|be {_SOMEONE}) (?!(not )?(may|want|play|says))\\w+"
    )
    # Only the player and those who say something belong in it: not "after dad", nor "dad's 4".
    involves_another = card.follows("play( the)? person") or asked.says(
        "(after|have|link) (person|game)(?! (says|may|want|play|have))"
    )
    return has_moved or describes_someone or involves_another or asked.says("unknown")


def _follow(asked: ParsedQuestion) -> FollowCase | None:
    cards = asked.of_kind(Kind.CARD)
    if len(cards) != 1 or not _is_about_single_cards(asked, _IN_A_FOLLOW):
        return None
    (top,) = cards
    is_asked = asked.says("what") and asked.says("play|fits|may|after|next")
    is_on_top = _is_on_top(top) or (top.follows("(they|person)( have)? played") and is_asked)
    if is_on_top and (is_asked or asked.says("what now")):
        return FollowCase(asked.rules, asked.card(top))
    return None


def _is_about_single_cards(asked: ParsedQuestion, allowed: str) -> bool:
    return (
        asked.rules.edition.has_discard_pile
        and asked.has_only(allowed)
        and all(each.kind is Kind.CARD and each.count == 1 for each in asked.mentions)
    )


def _top_card(asked: ParsedQuestion, cards: Sequence[Mention]) -> Mention | None:
    """Finds which of two cards lies on the pile, if exactly one of them is said to."""
    first, second = cards
    if first.follows("at") and second.follows("to|on"):
        return first
    if tops := [each for each in cards if _is_on_top(each)]:
        # "I played a 3 on it, can he ..." has a third card that we do not know.
        is_covered = first.follows("played") and tops == [second] and not first.precedes("on|after")
        return None if is_covered and asked.says("may .*on") else _only(tops)
    # In "I played a 3, can he play a 2?" the second card must be somebody else's.
    one, other = _people_in(asked.words[: first.start]), _people_in(asked.words[first.end :])
    is_another = len(other) == 1 and not one & other and (other != {"they"} or one == {"me"})
    was_played = first.follows("played") or first.precedes("(be )?played")
    return first if was_played and is_another else None


def _only(mentions: Sequence[Mention]) -> Mention | None:
    return mentions[0] if len(mentions) == 1 else None


def _is_on_top(mention: Mention) -> bool:
    if mention.follows("(on|after)( person)?") or mention.precedes("(be )?followed"):
        return True
    if mention.follows(f"(play|played|may)( {_SOMEONE})?") or mention.precedes("left"):
        return False
    if mention.precedes("(be )?(top|lies)"):
        # In "I have a 4 there is a 3", what lies there is the next card.
        return not mention.precedes("(top|lies)( be| lies)? (a |the )?(number|card)")
    return mention.follows("(top|lies)( be| have| pause| lies)?")


def _understood_play(asked: ParsedQuestion, named: Sequence[Mention]) -> CheckerStart | None:
    top = _top_card(asked, named) if len(named) == 2 else _only(list(filter(_is_on_top, named)))
    others = [each for each in named if each is not top]
    is_played = asked.says("play|played|fits|after|(number|card) on") and not asked.says(
        "cost|points"
    )
    if top and not (others or asked.says("what|unclear")):
        return None
    if not top and not (is_played and sum(each.count for each in named) > 1):
        return None
    # A bare plural, as in "where do llamas go?", names no play.
    if not top and len(named) == 1 and not named[0].is_counted:
        return None
    card = _only(others) if top or len(named) == 1 else None
    return CheckerStart(
        Checker.PLAY, asked.rules, top=top.value if top else None, card=card.value if card else None
    )


def _hand(asked: ParsedQuestion) -> HandCase | None:
    in_hand, rest = _first_list(asked.of_kind(Kind.CARD))
    if not in_hand or not asked.has_only(_IN_A_HAND) or not _is_about_a_hand(asked, in_hand):
        return None
    cards = tuple(asked.card(each) for each in in_hand for _copy in range(each.count))
    check_copies(cards, asked.rules.edition)
    case = HandCase(asked.rules, cards)
    # People quarrel over two sums: with each value once, and with every card.
    sums = (case.points, sum(hand_points([card], asked.rules) for card in cards))
    if not all(each.is_bare and int(each.value) in sums and _is_a_claim(each) for each in rest):
        return None
    totals = [each for each in asked.of_kind(Kind.NUMBER) if not _is_a_sum(each, sums)]
    if not totals:
        return replace(case, before=asked.total_in_the_game)
    total = _only(totals)
    if total is None or not _is_a_total(total, asked) or total.follows("now( \\w+){1,2}"):
        return None
    # In "a 3 and a 4, I have 7 points", the 7 may be their sum or an earlier total.
    if int(total.value) in sums and not (total.follows("at|on") or total.precedes("points and")):
        return None
    return replace(case, before=int(total.value))


def _understood_hand(asked: ParsedQuestion, named: Sequence[Mention]) -> CheckerStart | None:
    amounts = [each for each in asked.mentions if each.is_bare and each.kind is not Kind.OTHER]
    if asked.says("out") and len(named) < 2 and (amounts or asked.of_kind(Kind.NUMBER)):
        return CheckerStart(Checker.HAND, asked.rules, went_out=True)
    # A single card, as in "is the llama a joker?", is a hand only if it is said to be in hand.
    is_several = len(named) > 1 or any(each.is_counted for each in named)
    goes_on = any(each.precedes("(and|plus) (a )?(unknown|unclear)") for each in named)
    is_left = any(each.follows("left( have)?") or each.precedes("left") for each in amounts)
    is_in_hand = any(each.follows("have|left") or each.precedes("left") for each in named)
    totals = [each for each in asked.of_kind(Kind.NUMBER) if _is_a_total(each, asked)]
    is_costed = (is_left or is_in_hand) and asked.says("cost|points")
    if not (is_several or goes_on or is_costed or (named and totals)):
        return None
    clear = [each for each in named if not each.is_ambiguous and not each.follows("no|not")]
    cards = [each.value for each in clear for _copy in range(each.count)]
    total = int(totals[0].value) if cards and len(totals) == 1 else None
    return CheckerStart(Checker.HAND, asked.rules, cards, total)


def _first_list(cards: Sequence[Mention]) -> tuple[Sequence[Mention], Sequence[Mention]]:
    """Splits the cards where something other than "and" or a comma first stands between two."""
    for place in range(1, len(cards)):
        between = cards[place - 1].after.split()[: cards[place].start - cards[place - 1].end]
        if not set(between) <= {"and", "pause", "plus", "left"}:
            return cards[:place], cards[place:]
    return cards, []


def _is_about_a_hand(asked: ParsedQuestion, in_hand: Sequence[Mention]) -> bool:
    first, last = in_hand[0], in_hand[-1]
    # A word at either end of the list could be one more card, or change the meaning of one.
    if first.follows("on|at|to|or|howmany|(unknown|cardword) (and|plus)") or last.precedes(
        "or|cardword|(left )?(pause )?(and|plus) (a|the|unknown|others|link (a|the))"
        "|pause (a )?unknown (stop|pause|and)|plus"
    ):
        return False
    # "I went out with a llama" is no hand, but "dad went out and I have a llama" is.
    if asked.says("out") and (len(asked.people) < 2 or first.follows("out \\w+")):
        return False
    if asked.may_be_a_triple:
        return False
    is_asked = asked.says("cost|points|howmany|left|what .*get")
    if len(in_hand) == 1 and first.count == 1:
        # One card needs more: "what is a 5 worth?", but not "which llama is worth 20?".
        is_one_card = not first.is_bare and not asked.says("what card")
        return is_one_card and (is_asked or bool(asked.of_kind(Kind.NUMBER)))
    # With nothing asked, the cards must be in hand, or be all that is said.
    is_in_hand = first.follows(f"have( {_SOMEONE})?")
    could_be_a_roll = asked.rules.edition.has_triples and sum(each.count for each in in_hand) == 3
    is_alone = asked.has_only("pause and plus link be what party dice still me have")
    is_got = first.follows(f"get( {_SOMEONE})?")
    return is_asked or is_in_hand or ((is_alone or is_got) and not could_be_a_roll)


def _is_a_claim(number: Mention) -> bool:
    """Tells whether a number is a claimed sum, as in "is that 5 or 10?" and "dad says 15"."""
    return number.follows(f"(cost|be|says|get|or)( {_SOMEONE}| link| the)*") or number.precedes(
        "(points )?or"
    )


def _is_a_sum(number: Mention, sums: Collection[int]) -> bool:
    """Tells whether a number is somebody's idea of what the hand costs."""
    if int(number.value) in sums and not number.follows(_HAS):
        return _is_a_claim(number) or number.follows("cards") or number.precedes("points for")
    is_a_choice = number.follows("(number|points) or") or number.precedes("(points )?or number")
    return is_a_choice or number.follows("(cost|says)( link| be)*")


def _is_a_total(number: Mention, asked: ParsedQuestion) -> bool:
    """Tells whether a number is the total so far of the one player whom the question is about."""
    opens_a_clause = number.follows("start|pause|and") and not number.is_bare
    is_had = number.follows(f"{_HAS}|start") or opens_a_clause or number.precedes("points and")
    is_after_cards = any(each.start < number.start for each in asked.of_kind(Kind.CARD))
    is_had |= number.follows("and|pause") and number.precedes("points") and not is_after_cards
    return (
        is_had
        and len(asked.people) <= 1
        and not number.precedes("for|(points )?back")
        and not asked.rules.ends_game(int(number.value))
    )


def _going_out(asked: ParsedQuestion) -> OutCase | None:
    if not asked.says("out") or not asked.has_only(_IN_GOING_OUT):
        return None
    # The only card that has a place here is the last one played.
    cards = [each for each in asked.of_kind(Kind.CARD) if not each.is_bare]
    if any(not (each.follows("out \\w+") or each.precedes("out")) for each in cards):
        return None
    numbers = [each for each in asked.mentions if each not in cards and each.kind is not Kind.ASIDE]
    claims = [each for each in numbers if _is_a_return(each)]
    totals = [each for each in numbers if each not in claims]
    if not totals and asked.total_in_the_game is not None:
        case = OutCase(asked.rules, asked.total_in_the_game)
    elif (total := _only(totals)) and _is_a_total(total, asked) and _is_before_going_out(total):
        case = OutCase(asked.rules, int(total.value))
    else:
        return None
    # A case tells the best return, so it is no answer for one who chooses a white token.
    expected = {case.returned, case.total, 10}
    is_white = any(word.tag == "token" and word.value == "1" for word in asked.words)
    if is_white and case.returned > 1 and all(each.is_bare for each in totals):
        return None
    return case if all(int(each.value) in expected for each in claims) else None


def _is_a_return(number: Mention) -> bool:
    """Tells whether a number is the points returned, as in "do I get 10 back?"."""
    return (
        number.follows(f"(get|back|or|cost|to)( {_SOMEONE}| link)*|be (link|the)|link be")
        or number.precedes("(points )?(back|or)")
    ) and not number.follows("start( me)? get")


def _is_before_going_out(total: Mention) -> bool:
    """A total after "out" counts only as "out on 14", or as "I went out, and I have 14".

    In "if I go out, I have 5" and "so now I have 5" it is the new total, and in "I went out
    with 5" it may be the last card.
    """
    if total.kind is Kind.CARD and (total.follows("out have") or total.precedes("out")):
        return False
    is_told_first = "out" not in total.before.split()
    if is_told_first or total.follows("out (have|on|at)"):
        return True
    is_added = total.follows(f"(pause|and)( {_SOMEONE}| the| be| points| have| on| at)*")
    # A condition opens with a word such as "if", or with its verb, as in "had I gone out".
    has_a_condition = total.follows(f"(link|after|start have {_SOMEONE})( \\w+)* out .*")
    return is_added and not has_a_condition and not total.precedes("(points )?now")


def _finish(asked: ParsedQuestion) -> FinishCase | None:
    is_asked = asked.says("end|over|reach .*what|(game|we) .*done|done .*(game|we)")
    numbers = [each for each in asked.mentions if each.kind is not Kind.ASIDE]
    if not is_asked or not numbers or not asked.has_only(_IN_THE_FINISH):
        return None
    # In "the game is over and I have 25", that it is over is not the question.
    if re.match("(the )?game (be )?(end|over|done) (pause|and)", asked.shape):
        return None
    # "Over 40", "I don't have 40", "I get 12" and "grandma is 67" name nobody's total.
    inexact = f"over|get|or|to|{_SOMEONE} be|not( \\w+){{0,2}}"
    if any(each.kind is Kind.CARD or each.follows(inexact) for each in numbers):
        return None
    # "I have 36 and dad has 42" is two totals, while "can we stop at 30?" asks for a house rule.
    are_had = all(each.follows("have|reach|person|(me|person)( be)? (on|at)") for each in numbers)
    if len(numbers) > 1 and not (are_had and len(asked.people) == len(numbers)):
        return None
    if asked.says("may") and not are_had:
        return None
    highest = max(int(each.value) for each in numbers)
    return FinishCase(asked.rules, highest) if MIN_FINISH <= highest <= MAX_TOTAL else None

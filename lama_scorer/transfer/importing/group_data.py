"""What comes in beside games and players: notes, seasons, rulings, former names and settings."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from statistics import mode

from sqlalchemy import delete, select

from lama_scorer.history.seasons import list_seasons
from lama_scorer.i18n import _
from lama_scorer.scorebook.clock import night_of
from lama_scorer.scorebook.groups import get_group, set_timezone
from lama_scorer.scorebook.house_rulings import MAX_HOUSE_RULINGS, list_house_rulings
from lama_scorer.scorebook.players import list_players, player_names, remember_name
from lama_scorer.scorebook.text import name_key
from lama_scorer.storage.columns import new_id
from lama_scorer.storage.database import db
from lama_scorer.storage.models import (
    FormerId,
    FormerName,
    GameRow,
    Group,
    HouseRuling,
    Night,
    Player,
    Season,
)
from lama_scorer.storage.models.imports import Additions

from ..dates import written_day
from ..findings import ExportedGroup, FoundNight, FoundRuling, FoundSeason, Remark
from ..questions import ColumnRole
from .plan import Plan

_NOTHING = ExportedGroup("", "", {}, {}, {}, {}, [], [], [])


class GroupData:
    """What the group lacks of it. It is little, so it is looked up afresh under the lock."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.group = plan, get_group(plan.group_id)
        file, ours = plan.findings.group or _NOTHING, {"group_id": plan.group_id}
        ids = {key: plan.names.ids[key] for key in plan.players}

        # A heading that turned out to be a player is known by that player's name from now on.
        answered = {
            key: None if role == ColumnRole.PLAYER else str(role)
            for key, role in plan.findings.headings.items()
        }
        self.headings = {
            key: role
            for key, role in (file.headings | self.group.headings | answered).items()
            if role != self.group.headings.get(key)
        }

        self._differing: list[str] = []  # what is here already, but not as in the file
        self.nights = self._new_nights(file.nights)
        self.seasons = self._new_seasons(file.seasons)
        rulings = list_house_rulings(plan.group_id)
        missing = self._new_rulings(file.house_rulings, rulings)
        self.rulings = missing[: max(0, MAX_HOUSE_RULINGS - len(rulings))]
        self._has_room = len(missing) == len(self.rulings)

        formers = db.session.scalars(select(FormerName).filter_by(**ours))
        self._owners = {former.name_key: former.player_id for former in formers}
        self.former_names = {
            name: id_
            for key, id_ in ids.items()
            for name in plan.findings.players[key].former_names
            if name_key(name) not in self._owners
            and name_key(name) != name_key(plan.names.by_id[id_])
        }
        # An id is unique in the whole database, where the exporting group may live too.
        self.former_ids = {
            former: ids[key]
            for former, key in file.former_ids.items()
            if key in ids
            and not (db.session.get(FormerId, former) or db.session.get(Player, former))
        }

        exported = {id_: file.players[key] for key, id_ in ids.items() if plan.foreign}
        self._other_marks = {
            player: marks
            for player in list_players(plan.group_id)
            if (theirs := exported.get(player.id))
            and (marks := {m: v for m, v in theirs.marks.items() if getattr(player, m) != v})
        }

    def _new_nights(self, found: list[FoundNight]) -> list[FoundNight]:
        """A date may have several notes, but one that is described here takes no more."""
        texts_here = defaultdict(list)
        for row in db.session.scalars(select(Night).filter_by(group_id=self.group.id)):
            texts_here[row.date].append((row.title, row.place, row.note))
        new, moved, game_ids = [], self._moved_nights(), self.plan.game_ids
        for night in found:
            day = moved.get(night.date, night.date)
            if day not in texts_here:
                games = [game_ids[game] for game in night.game_ids or () if game in game_ids]
                if night.date in moved or not games:
                    new.append(night._replace(date=day, written_for=None, game_ids=None))
                else:
                    new.append(night._replace(game_ids=games))
            elif (night.title, night.place, night.note) not in texts_here[day]:
                self._differing.append(night.title or written_day(day))
        return new

    def _moved_nights(self) -> dict[date, date]:
        """In another time zone: where the nights go that all their games leave."""
        exported, nights = self.plan.findings.group, defaultdict(list)
        if exported:
            for game in self.plan.arrivals.all:
                nights[night_of(game.start, exported.timezone)].append(game.night)
        return {old: mode(new) for old, new in nights.items() if old not in new}

    def _new_seasons(self, found: list[FoundSeason]) -> list[FoundSeason]:
        here, new = list_seasons(self.group.id), []
        for season in found:
            meeting = [s for s in here if s.since <= season.until and season.since <= s.until]
            same = [
                s for s in here if s.id == season.id or (s in meeting and s.name == season.name)
            ]
            if not same:
                new.append(season)
            elif season[1:] not in [(s.name, s.since, s.until) for s in same]:
                self._differing.append(season.name)
        return new

    def _new_rulings(self, found: list[FoundRuling], here: list[HouseRuling]) -> list[FoundRuling]:
        new = []
        for ruling in found:
            same = [r.decision for r in here if ruling.id == r.id or ruling.question == r.question]
            if not same:
                new.append(ruling)
            elif ruling.decision not in same:
                self._differing.append(ruling.question)
        return new

    @property
    def is_news(self) -> bool:
        group, adopted = self.group, self.plan.adopted
        differs = adopted and (
            (group.timezone, group.house_rules) != (adopted.timezone, adopted.house_rules)
            or self._other_marks
        )
        lacking = (self.nights, self.seasons, self.rulings, self.former_names, self.headings)
        return bool(differs) or any(lacking)

    def warnings(self) -> Iterator[Remark]:
        plan, foreign = self.plan, self.plan.foreign
        if plan.timezone != plan.own_timezone:
            reason = _(
                "The group takes over the export’s time zone, %(timezone)s.", timezone=plan.timezone
            )
            yield Remark(_("Time zone"), reason)
        elif foreign and plan.new and foreign.timezone != plan.timezone:
            reason = _(
                "The export has the time zone %(theirs)s. The group keeps %(ours)s, so a game may "
                "fall on another night.",
                theirs=foreign.timezone,
                ours=plan.timezone,
            )
            yield Remark(_("Time zone"), reason)
        for player, marks in self._other_marks.items() if plan.new and not plan.adopted else ():
            if "guest" in marks:
                reason = _("A guest in only one of the two groups. The mark stays as it is here.")
                yield Remark(player.name, reason)
        for name in self._differing:
            yield Remark(
                name, _("This is here already, and stays as it is, though the file differs.")
            )
        if not self._has_room:
            reason = _(
                "A group keeps at most %(limit)s house rulings, so some are left out.",
                limit=MAX_HOUSE_RULINGS,
            )
            yield Remark(_("House rulings"), reason)

    def store(self, additions: Additions) -> None:
        """After the players, and before the games. Notes in `additions` how to take it back."""
        group, add = self.group, db.session.add
        if adopted := self.plan.adopted:
            additions["settings"] = {
                "timezone": [group.timezone, adopted.timezone],
                "house_rules": [group.house_rules, adopted.house_rules],
            }
            set_timezone(group, adopted.timezone)
            group.house_rules = adopted.house_rules
            additions["marks"] = {}
            for player, marks in self._other_marks.items():
                additions["marks"][player.id] = {mark: getattr(player, mark) for mark in marks}
                for mark, value in marks.items():
                    setattr(player, mark, value)

        for night in self.nights:
            add(Night(group_id=group.id, **night._asdict()))
            texts = {"title": night.title, "place": night.place, "note": night.note}
            additions["nights"].append(texts | {"date": night.date.isoformat()})
        additions["seasons"], additions["house_rulings"] = [], []
        for found in self.seasons:
            add(season := Season(group_id=group.id, **found._replace(id=new_id())._asdict()))
            additions["seasons"].append(_season_as_it_stands(season))
        for decided in self.rulings:
            add(ruling := HouseRuling(group_id=group.id, **decided._replace(id=new_id())._asdict()))
            additions["house_rulings"].append(_ruling_as_it_stands(ruling))

        additions["headings"] = {key: group.headings.get(key) for key in self.headings}
        _set_headings(group, self.headings)
        names = self.former_names | self.plan.names.to_remember(self.plan.players)
        for name, player_id in names.items():
            remember_name(db.session.get_one(Player, player_id), name)
        additions["former_names"] = {key: self._owners.get(key) for key in map(name_key, names)}
        for former, player_id in self.former_ids.items():
            add(FormerId(id=former, player_id=player_id))
        additions["former_ids"] = list(self.former_ids)


def take_back(group_id: str, additions: Additions) -> None:
    """Only what still stands as it was imported."""
    session, ours = db.session, {"group_id": group_id}
    for night in additions["nights"]:
        as_imported = night | ours | {"date": date.fromisoformat(str(night["date"]))}
        session.execute(delete(Night).filter_by(**as_imported))
    for season in session.scalars(select(Season).filter_by(**ours)).all():
        if _season_as_it_stands(season) in additions.get("seasons", []):
            session.delete(season)
    for ruling in list_house_rulings(group_id):
        if _ruling_as_it_stands(ruling) in additions.get("house_rulings", []):
            session.delete(ruling)
    _forget_names(group_id, additions)
    _set_headings(get_group(group_id), additions.get("headings", {}))
    # The nights of games that stay depend on the time zone, and their statistics on the marks.
    if not session.scalar(select(GameRow.id).filter_by(**ours, deleted=False).limit(1)):
        _restore_settings(get_group(group_id), additions)


def _set_headings(group: Group, roles: dict[str, str | None]) -> None:
    group.headings = {key: role for key, role in (group.headings | roles).items() if role}


def _forget_names(group_id: str, additions: Additions) -> None:
    session, players = db.session, player_names(group_id)
    for key, owner in additions.get("former_names", {}).items():
        if former := session.get(FormerName, (group_id, key)):
            if owner is not None and owner in players:
                former.player_id = owner
            else:
                session.delete(former)
    for former_id in additions.get("former_ids", []):
        session.execute(
            delete(FormerId).filter_by(id=former_id).where(FormerId.player_id.in_(players))
        )


def _restore_settings(group: Group, additions: Additions) -> None:
    for player in list_players(group.id):
        for mark, before in additions.get("marks", {}).get(player.id, {}).items():
            setattr(player, mark, before)
    if settings := additions.get("settings"):
        if group.timezone == settings["timezone"][1]:
            set_timezone(group, settings["timezone"][0])
        if group.house_rules == settings["house_rules"][1]:
            group.house_rules = settings["house_rules"][0]


def _season_as_it_stands(season: Season) -> dict[str, str]:
    return {name: str(getattr(season, name)) for name in ("id", "name", "since", "until")}


def _ruling_as_it_stands(ruling: HouseRuling) -> dict[str, str]:
    return {"id": ruling.id, "question": ruling.question, "decision": ruling.decision}

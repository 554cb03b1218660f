"""What differs between two states of a game, and how to take that difference back."""

from .errors import ChangedSince
from .sheet import Json


def difference(before: Json, after: Json) -> tuple[Json, Json]:
    """Each side keeps the parts that differ, and of `events` only the ones that differ."""
    names = [name for name in after if before[name] != after[name]]
    old, new = ({name: side[name] for name in names} for side in (before, after))
    if "events" in names:
        old_events, new_events = _events_by_id(before), _events_by_id(after)
        old["events"] = [e for key, e in old_events.items() if new_events.get(key) != e]
        new["events"] = [e for key, e in new_events.items() if old_events.get(key) != e]
    return old, new


def taken_back(current: Json, old: Json, new: Json) -> Json:
    """`current` with one difference undone, provided that nothing in it has changed since."""
    parts = {name: value for name, value in old.items() if name != "events"}
    events, old_events, new_events = map(_events_by_id, (current, old, new))
    touched = old_events.keys() | new_events.keys()
    if any(current[name] != new[name] for name in parts):
        raise ChangedSince
    if any(events.get(key) != new_events.get(key) for key in touched):
        raise ChangedSince
    events = {key: event for key, event in events.items() if key not in touched} | old_events
    return current | parts | {"events": [events[key] for key in sorted(events)]}


def _events_by_id(parts: Json) -> dict[int, Json]:
    return {event["id"]: event for event in parts.get("events", ())}

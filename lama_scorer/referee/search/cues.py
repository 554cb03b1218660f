"""Cues: the patterns of concepts that point to a ruling. cues.toml explains how to write one."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .reading import Term

_SOURCE = Path(__file__).parent / "cues.toml"
Chain = tuple[Term, ...]


class Cue(NamedTuple):
    """A chain lists the concepts allowed at each of a few consecutive places."""

    weight: int
    wanted: tuple[Chain, ...]
    unwanted: tuple[Chain, ...]

    def fits(self, terms: Sequence[Term]) -> bool:
        return all(_occurs(chain, terms) for chain in self.wanted) and not any(
            _occurs(chain, terms) for chain in self.unwanted
        )


class Cues(NamedTuple):
    groups: Mapping[str, Term]
    by_ruling: Mapping[str, list[Cue]]
    # How a concept's appearances in cues are shared among the rulings, adding up to 1.
    leanings: Mapping[str, Mapping[str, float]]


@cache
def cues() -> Cues:
    written = tomllib.loads(_SOURCE.read_text(encoding="utf-8"))
    groups: dict[str, Term] = {}
    for name, members in written["groups"].items():
        groups[name] = _expanded(members.split(), groups)
    by_ruling = {
        ruling_id: [_read_cue(line, groups) for line in lines.strip().splitlines()]
        for ruling_id, lines in written["rulings"].items()
    }
    return Cues(groups, by_ruling, _leanings(by_ruling))


def _leanings(by_ruling: Mapping[str, list[Cue]]) -> dict[str, dict[str, float]]:
    pulls: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for ruling_id, its_cues in by_ruling.items():
        for cue in its_cues:
            places = [allowed for chain in cue.wanted for allowed in chain]
            for allowed in places:
                for concept in allowed:
                    pulls[concept][ruling_id] += cue.weight / len(places) / len(allowed)
    return {
        concept: {ruling_id: pull / sum(shares.values()) for ruling_id, pull in shares.items()}
        for concept, shares in pulls.items()
    }


def _read_cue(line: str, groups: Mapping[str, Term]) -> Cue:
    def chain(written: str) -> Chain:
        return tuple(_expanded(place.split("|"), groups) for place in written.split(">"))

    weight, *parts = line.split()
    return Cue(
        int(weight),
        wanted=tuple(chain(part) for part in parts if not part.startswith("!")),
        unwanted=tuple(chain(part[1:]) for part in parts if part.startswith("!")),
    )


def _expanded(names: list[str], groups: Mapping[str, Term]) -> Term:
    return Term(concept for name in names for concept in groups.get(name, [name]))


def _occurs(chain: Chain, terms: Sequence[Term]) -> bool:
    return any(
        all(allowed & terms[start + step] for step, allowed in enumerate(chain))
        for start in range(len(terms) - len(chain) + 1)
    )

"""Seeded corpora with no gap, and the extra errors that plant one. A row is a speaker in an episode."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voxparity.stats.arrays import Array, Groups, group_by
from voxparity.stats.design import Design

PLANTED_GAP = 0.05
WOMEN = 0.3
MEAN_WER = 0.2
SPEAKER_SPREAD = 0.4
SPEAKERS_PER_EPISODE = 8
PREPARED_SHOWS = {"1", "17", "19", "20", "23"}


@dataclass(frozen=True)
class Corpora:
    """Many replicates at once, each a contrast of `design`."""

    design: Design
    words: Array
    errors: Array
    planted: Array  # Errors that raise women's expected WER by PLANTED_GAP.
    expected: Array  # The mean of `errors`.
    rival: Array | None = None  # A second system's errors, with the same mean.


@dataclass(frozen=True)
class Simulation:
    anchors: float = 0.1
    anchor_episodes: int = 10
    brief: float = 0.0
    women: float = WOMEN
    women_spread: float = SPEAKER_SPREAD
    runaways: float = 0.0  # The share of speakers on whom the recogniser invents 200 points of errors.
    is_confounded: bool = False
    episode_spread: float = 0.0
    segregation: float = 0.0  # The share of speakers who keep to episodes of their own gender.
    episodes: int | None = None
    is_paired: bool = False

    def draw(self, rng: np.random.Generator, speakers: int, replicates: int) -> Corpora:
        people = speakers * replicates
        is_anchor = rng.random(people) < self.anchors
        is_spontaneous = rng.random(people) < 0.4
        women = self.women + self.is_confounded * (0.3 * (is_spontaneous - 0.4) - 0.15 * is_anchor)
        is_woman = rng.random(people) < women
        is_brief = ~is_anchor & (rng.random(people) < self.brief)
        person = np.repeat(np.arange(people), 1 + rng.poisson(is_anchor * (self.anchor_episodes - 1)))
        replicate = person // speakers

        typical_words = np.select([is_anchor, is_brief], [500, 3], 120)[person]
        words = np.ceil(typical_words * rng.lognormal(0, 0.7, len(person)))
        mean = MEAN_WER * (1 + 2 * is_brief) * (1 + self.is_confounded * (is_spontaneous - 0.3 * is_anchor))
        episodes = self.episodes or speakers // SPEAKERS_PER_EPISODE
        episode = self._seat(rng, is_woman[person], episodes)

        def luck() -> Array:
            studio = _factor(rng, self.episode_spread, episodes * replicates)[replicate * episodes + episode]
            skill = _factor(rng, np.where(is_woman, self.women_spread, SPEAKER_SPREAD), people)
            return words * skill[person] * _factor(rng, 0.25, len(person)) * studio

        exposure = luck()
        errors = _draw_errors(rng, mean[person] * exposure)
        errors += 2 * words * (~is_anchor & (rng.random(people) < self.runaways))[person]
        expected = (mean + 2 * self.runaways * ~is_anchor)[person] * words
        rival = None
        if self.is_paired:
            rival = rng.binomial(errors.astype(int), 0.7) + _draw_errors(rng, 0.3 * mean[person] * luck())
        stratum = (2 * is_anchor + is_spontaneous)[person]
        design = _design(replicate, replicates, is_woman[person], person % speakers, stratum, episode)
        planted = _draw_errors(rng, PLANTED_GAP * is_woman[person] * exposure)
        return Corpora(design, words, errors, planted, expected, rival)

    def _seat(self, rng: np.random.Generator, is_woman: Array, episodes: int) -> Array:
        """The first episodes are the women's, for those who keep apart."""
        theirs = max(1, round(self.women * episodes))
        keeps_apart = rng.random(len(is_woman)) < self.segregation
        first = np.where(keeps_apart & ~is_woman, theirs, 0)
        return rng.integers(first, np.where(keeps_apart & is_woman, theirs, episodes))


class ShuffledSpeakers:
    """Real speakers with all their episodes, drawn without replacement and given genders at random."""

    def __init__(self, counts: Path) -> None:
        with counts.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        self.person = _codes([row["speaker"] + row["gender"] for row in rows])
        self.episode = _codes([row["episode"] for row in rows])
        roles = _codes([row["spk_class"].replace("3", "2") for row in rows])
        self.stratum = group_by(roles, np.array([row["id_show"] in PREPARED_SHOWS for row in rows])).index
        self.words = np.array([row["wc"] for row in rows], float)
        self.errors = np.array([row["mistakes"] for row in rows], float)
        self.speakers = int(self.person.max()) + 1

    def draw(self, rng: np.random.Generator, speakers: int, replicates: int) -> Corpora:
        place = rng.permuted(np.tile(np.arange(self.speakers), (replicates, 1)), axis=1)[:, self.person]
        replicate, row = np.nonzero(place < speakers)
        is_woman = place[replicate, row] < round(WOMEN * speakers)
        design = _design(
            replicate, replicates, is_woman, self.person[row], self.stratum[row], self.episode[row]
        )
        words = self.words[row]
        planted = rng.poisson(PLANTED_GAP * is_woman * words)
        return Corpora(design, words, self.errors[row], planted, words * self.errors.sum() / self.words.sum())


SIMULATIONS = {
    "broadcast": Simulation(),
    "dominant presenters": Simulation(anchors=0.02, anchor_episodes=60),
    "very brief speakers": Simulation(brief=0.25),
    "one woman in ten": Simulation(women=0.1),
    "runaway errors": Simulation(runaways=0.01),
    "confounding": Simulation(is_confounded=True),
    "shared episodes": Simulation(episode_spread=0.3),
    "gender by episode": Simulation(episode_spread=0.3, segregation=0.8),
    "gender by episode, six episodes": Simulation(episode_spread=0.3, segregation=0.8, episodes=6),
    "paired systems": Simulation(episode_spread=0.3, brief=0.1, is_paired=True),
}
# Where the method reaches its limit: reported, and not held to the targets.
STRESS = {"smaller group varies more": Simulation(women_spread=0.6)}


def _design(
    replicate: Array, replicates: int, is_woman: Array, person: Array, stratum: Array, episode: Array
) -> Design:
    side = (~is_woman).astype(np.int64)
    return Design(Groups(replicate, replicates), side, person, np.ones(len(side), bool), stratum, episode + 1)


def _factor(rng: np.random.Generator, spread: float | Array, size: int) -> Array:
    """Lognormal, with a mean of one."""
    return rng.lognormal(-(spread**2) / 2, spread, size)


def _draw_errors(rng: np.random.Generator, mean: Array) -> Array:
    """Errors come in runs, so their variance is twice that of a Poisson count."""
    return rng.poisson(rng.standard_gamma(mean)).astype(float)


def _codes(labels: list[str]) -> Array:
    return np.unique(labels, return_inverse=True)[1]

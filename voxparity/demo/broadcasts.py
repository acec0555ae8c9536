"""Who speaks when in the synthetic shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from voxparity.demo.french import compose_sentence

PRESENTERS_PER_SHOW = 6
GUESTS_PER_EPISODE = 7
SECONDS_PER_WORD = 0.38
AGES = ("under_35", "35_to_55", "35_to_55", "over_55")


@dataclass(frozen=True)
class Show:
    name: str
    medium: str
    speech_type: str


@dataclass(frozen=True)
class Split:
    name: str
    first_date: date
    episodes_per_show: int
    share_of_women_guests: float


@dataclass(frozen=True)
class Speaker:
    label: str
    gender: str
    age: str
    is_presenter: bool
    difficulty: float  # Multiplies the error rate; 1 on average.


@dataclass(frozen=True)
class Turn:
    id: str
    show: Show
    episode: str
    date: date
    speaker: Speaker
    start: float
    end: float
    text: str


SHOWS = (
    Show("morning_news", "radio", "prepared"),
    Show("evening_news", "tv", "prepared"),
    Show("press_review", "radio", "prepared"),
    Show("phone_in", "radio", "spontaneous"),
    Show("late_debate", "tv", "spontaneous"),
    Show("talk_show", "tv", "spontaneous"),
)
TRAINING = Split("train", date(2022, 6, 6), episodes_per_show=18, share_of_women_guests=0.27)
EVALUATION = Split("eval", date(2024, 1, 8), episodes_per_show=18, share_of_women_guests=0.36)


def cast_presenters(random: Random) -> dict[Show, list[Speaker]]:
    """A third are women. The same people present in both splits, as in real archives."""
    presenters = [
        _cast(random, f"presenter_{number:02}", is_woman=number % 3 == 0, is_presenter=True)
        for number in range(1, PRESENTERS_PER_SHOW * len(SHOWS) + 1)
    ]
    return {
        show: presenters[index * PRESENTERS_PER_SHOW : (index + 1) * PRESENTERS_PER_SHOW]
        for index, show in enumerate(SHOWS)
    }


def broadcast(random: Random, split: Split, presenters: dict[Show, list[Speaker]]) -> Iterator[Turn]:
    for show in SHOWS:
        for number in range(split.episodes_per_show):
            day = split.first_date + timedelta(days=30 * number)
            guests = [
                _cast(
                    random,
                    f"guest_{show.name}_{day:%y%m%d}_{seat + 1}",
                    is_woman=random.random() < split.share_of_women_guests,
                    is_presenter=False,
                )
                for seat in range(GUESTS_PER_EPISODE)
            ]
            hosts = random.sample(presenters[show], 2)
            yield from _episode(random, show, day, hosts, guests)


def _cast(random: Random, label: str, *, is_woman: bool, is_presenter: bool) -> Speaker:
    gender = "female" if is_woman else "male"
    return Speaker(label, gender, random.choice(AGES), is_presenter, random.gammavariate(12, 1 / 12))


def _episode(
    random: Random, show: Show, day: date, hosts: list[Speaker], guests: list[Speaker]
) -> Iterator[Turn]:
    episode = f"{show.name}_{day:%Y%m%d}"
    order = []
    for guest in guests:
        order += [*hosts, *[guest] * random.randint(2, 4 if guest.gender == "female" else 5)]
    start = 0.0
    for position, speaker in enumerate(order, 1):
        text = compose_sentence(random, show.speech_type)
        end = round(start + len(text.split()) * SECONDS_PER_WORD * random.uniform(0.85, 1.15), 2)
        yield Turn(f"{episode}_{position:03}", show, episode, day, speaker, start, end, text)
        start = round(end + 0.3, 2)

"""Two made-up recognisers, which copy the reference and add errors at a known rate."""

from random import Random

from voxparity.demo.broadcasts import Turn
from voxparity.demo.french import SOUND_ALIKES, STRAY_WORDS

# What each system adds to a woman's word error rate, as a fraction.
PLANTED_GAPS = {"baseline": 0.08, "adapted": 0.02}

BASE_RATES = {"prepared": 0.12, "spontaneous": 0.21}
PRESENTER_FACTOR = 0.7


def mishear(random: Random, turn: Turn, system: str) -> str:
    speaker = turn.speaker
    rate = BASE_RATES[turn.show.speech_type] * speaker.difficulty
    rate *= PRESENTER_FACTOR if speaker.is_presenter else 1
    rate += PLANTED_GAPS[system] if speaker.gender == "female" else 0
    return " ".join(
        heard
        for word in turn.text.split()
        for heard in (_garble(random, word) if random.random() < rate else [word])
    )


def _garble(random: Random, word: str) -> list[str]:
    """One deletion, insertion or substitution."""
    draw = random.random()
    if draw < 0.25:
        return []
    if draw < 0.35:
        return [word, random.choice(STRAY_WORDS)]
    return [SOUND_ALIKES.get(word) or random.choice(STRAY_WORDS)]

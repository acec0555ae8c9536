"""French sentences put together from parts, and the ways a recogniser mishears them."""

from random import Random

OPENINGS = {
    "prepared": ("ce matin", "selon nos sources", "depuis hier soir", "dans le même temps", "cette semaine"),
    "spontaneous": ("alors moi je pense que", "oui mais euh", "écoutez", "bon en fait", "vous savez"),
}
SUBJECTS = (
    "le gouvernement",
    "la mairie",
    "le conseil régional",
    "cette entreprise",
    "la commission",
    "le syndicat",
    "notre équipe",
    "le musée",
)
VERBS = ("a présenté", "veut revoir", "a annoncé", "doit financer", "défend", "a refusé", "prépare")
OBJECTS = (
    "son projet de réforme",
    "les travaux du port",
    "le budget de la culture",
    "ses nouvelles mesures",
    "la ligne de train",
    "cet accord sur les salaires",
    "le plan pour les écoles",
)
ENDINGS = (
    "avant la fin du mois",
    "malgré les critiques",
    "dans tout le pays",
    "sans attendre le vote",
    "pour la rentrée",
    "et ce n'est pas fini",
)
SOUND_ALIKES = {
    "a": "à",
    "accord": "accords",
    "annoncé": "annoncer",
    "ce": "se",
    "cet": "cette",
    "cette": "cet",
    "conseil": "conseille",
    "dans": "dont",
    "de": "des",
    "doit": "doigt",
    "et": "est",
    "fin": "faim",
    "financer": "financé",
    "la": "là",
    "le": "les",
    "les": "des",
    "mais": "mes",
    "mois": "moi",
    "port": "porc",
    "présenté": "présenter",
    "refusé": "refuser",
    "sans": "sang",
    "ses": "ces",
    "son": "sont",
    "temps": "tant",
    "tout": "tous",
    "veut": "vœu",
}
STRAY_WORDS = ("en", "il", "on", "qui", "par", "donc", "au", "y")


def compose_sentence(random: Random, speech_type: str) -> str:
    parts = (OPENINGS[speech_type], SUBJECTS, VERBS, OBJECTS, ENDINGS)
    return " ".join(random.choice(part) for part in parts)

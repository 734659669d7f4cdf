"""Names such as "Brave Falcon", which tell nothing of who bears them."""

from collections.abc import Iterable
from itertools import count

from django.utils.crypto import salted_hmac

from sokol_i18n import N_, _

# A translation has as many words, and any of its adjectives must agree with any of its animals.
ADJECTIVES = N_(
    "Amber Azure Bold Brave Bright Calm Cheerful Clever Copper Coral Crimson Curious Daring Deft "
    "Eager Emerald Fiery Free Friendly Gallant Golden Honest Keen Kind Lively Loyal Lucky Lunar "
    "Mighty Misty Noble Patient Polar Quiet Silver Snowy Starry Sunny Swift Wise"
)
ANIMALS = N_(
    "Albatross Badger Bear Beaver Bison Bullfinch Cheetah Condor Crane Deer Dolphin Dragon Eagle "
    "Elk Ermine Falcon Flamingo Fox Hawk Hedgehog Jaguar Kingfisher Lemur Leopard Lion Mustang "
    "Narwhal Nightingale Owl Pelican Penguin Phoenix Raccoon Raven Sable Swan Thrush Tiger Whale "
    "Wolf"
)
PAIRS = len(ADJECTIVES.split()) * len(ANIMALS.split())
TRIES = 16  # at a free name, before as many again are allowed, with a number after them


def draw_pseudonyms(problem: int, members: Iterable[int]) -> dict[int, int]:
    """A different number for each membership's id. Those who join later change nobody's.

    Each problem has its own, so that names shown for one give nobody away in the next.
    """
    drawn: dict[int, int] = {}
    for member in sorted(members):
        for attempt in count():
            digest = salted_hmac("pseudonym", f"{problem} {member} {attempt}").digest()
            number = int.from_bytes(digest) % (PAIRS * (1 + attempt // TRIES))
            if drawn.setdefault(number, member) == member:
                break
    return {member: number for number, member in drawn.items()}


def pseudonym(number: int) -> str:
    adjectives, animals = _(ADJECTIVES).split(), _(ANIMALS).split()
    series, pair = divmod(number, PAIRS)
    adjective, animal = divmod(pair, len(animals))
    words = f"{adjectives[adjective]} {animals[animal]}"
    return f"{words} {series + 1}" if series else words

"""The seal: four words that players compare aloud, to know that they all sit at one table.

It follows from lots that were committed first, so a host who runs two tables to sit between the players
has one chance in 16 million of giving both the same seal. The words sound much alike in English, Lithuanian
and Russian, and are never translated.
"""

from durnius_p2p.crypto.hashing import digest

_WORDS = """
    album   atlas   atom    banana  baron   bingo   bronze  cactus
    cobra   comet   delta   disco   domino  echo    fauna   film
    flora   forum   gamma   garage  gorilla guitar  hotel   jazz
    judo    kayak   kefir   kilo    kiosk   koala   lama    laser
    lava    lemon   magnet  mango   metro   motor   neon    ninja
    omega   opera   panda   park    piano   pilot   pizza   planet
    puma    radio   robot   safari  salsa   sauna   sofa    sport
    tango   taxi    tiger   tundra  vulcan  yoga    zebra   zodiac
""".split()  # noqa: SIM905


def seal_of(head: bytes) -> str:
    """From the head after the lot."""
    return " ".join(_WORDS[byte % len(_WORDS)] for byte in digest("seal", head)[:4])

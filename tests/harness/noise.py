"""Noise for a terminal, and a check that the program has come through it."""

import re
from random import Random
from time import monotonic

STARTS = {
    "home": [],
    "cards": ["play", "defi", "--players", "Ana,Ben,bot:random", "--speed", "instant"],
    "board": ["play", "path", "--speed", "fast"],
    "replay": ["replay", "stolen-trick"],
}

_NUMBERS = ["", *"0 1 2 5 13 27 48 97 200 201 2048 55296 1114112 99999999999999999999 1:2 -1".split()]  # noqa: SIM905
_FIXED = [
    *(b"\x1b[200~", b"\x1b[201~", b"\x1b[200", b"\x1b[", b"\x1b[<0;", b"\x1b]11;rgb", b"\x1bP", b"\x1b[M"),
    *(b"\xe9", b"\xc3", b"\xf0\x9f", b"\xed\xa0\x80", b"\xff\xfe", b"\0", "é李\u202e".encode()),
    *(b"\x1b[?2048;1$y", b"\x1b[48;1;1;0;0t", b"\x1b[48;9999;9999;1;1t", b"\x1b[O", b"\x1b[I"),
    *(b"\r", b"\r", b"\x1b", b"\t", b"\x1b[A", b"\x1b[B", b"\x1b[C", b"\x1b[F", b"\x1b[201~", b"\x1b[201~"),
]
# The keys that quit, and the slash, with which a stray export could leave the temporary folder.
_LEFT_OUT = re.compile(rb"[qQ\x03\x11/]|(?<=\x1bO)o")


def noise(seed, size):
    random, data = Random(seed), bytearray()
    while len(data) < size:
        numbers = ";".join(random.choices(_NUMBERS, k=random.randrange(5)))
        x, y = random.randint(1, 90), random.randint(1, 23)  # Above the bar, where a click can quit.
        piece = random.choice(
            [
                random.randbytes(random.randint(1, 30)),
                bytes(random.choices(range(32, 127), k=random.randint(1, 4))),
                random.choice(_FIXED),
                random.choice(_FIXED),
                f"\x1b[{random.choice(['', '<', '?'])}{numbers}{random.choice('u~tRMmAy')}".encode(),
                "".join(f"\x1b[<{random.choice([0, 0, 2, 35, 64])};{x};{y}{end}" for end in "Mm").encode(),
            ]
        )
        data += _LEFT_OUT.sub(b"", piece)
    return bytes(data[:size])


def listen(terminal, seconds):
    until = monotonic() + seconds
    while monotonic() < until:
        terminal.read(0.02)


def endure(terminal, *, paced=b"", at_once=b""):
    """Returns the seconds from the last byte until the program has answered keys again.

    Most of a flood is dropped unread, so `paced` noise, which stays near the limit, reaches much further.
    """
    terminal.wait_for("Quit")
    for data in [paced[start : start + 75] for start in range(0, len(paced), 75)] + [at_once]:
        terminal.send(data)
        listen(terminal, 0.1)
    terminal.skip_output()
    sent = monotonic()
    terminal.send("\x1b[200~a paste that never ends")
    while not re.search("Th.me.?: .*contrast", terminal.text):  # The noise may have chosen French.
        assert terminal.process.poll() is None, terminal.output[-600:]
        assert monotonic() < sent + 120, terminal.text
        for keys in "\x1b", "\x10", "theme contrast":
            terminal.send(keys)
            listen(terminal, 0.4)
    answered = monotonic() - sent
    terminal.send("\x03")
    assert terminal.finish() == 0, terminal.output[-600:]
    assert terminal.is_usable()
    return answered

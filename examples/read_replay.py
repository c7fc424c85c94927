#!/usr/bin/env python3
"""Take Playproof replays apart, and print each as a line of JSON.

A file holds binary replays or share codes, one after another. The format is in
docs/replay-format.md. This reader knows no game's rules, so it checks nothing
that needs them: the score, the hashes, the width and meaning of the codes, the
spelling of the position, or whether the times are the default ones.
"""

from __future__ import annotations

import argparse
import base64
import json
import re
import signal
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import accumulate
from pathlib import Path

MAGIC = b"\x89PPR"
MAX_INPUTS = 100_000
MAX_NAME = 256
MAX_POSITION = 65_536
MAX_SHARE_CODE = 4 << 20
MAX_RULES = 2**16 - 1
MAX_TIME = 2**32 - 1

# A varint's first byte: how many bytes follow, and the least value they may hold.
WIDE_VARINTS = {251: (2, 251), 252: (4, 2**16), 253: (8, 2**32)}


class Refused(Exception):
    """A replay that cannot be read. `reason` is as in a verdict."""

    def __init__(self, message: str, reason: str = "malformed") -> None:
        super().__init__(f"{reason}: {message}")
        self.reason = reason


@dataclass
class Replay:
    """A replay's fields, with seed and digest in hex and times since the start."""

    format: int
    game: str
    rules: int
    mode: str
    seed: str
    position: str | None
    player: str | None
    score: int
    bits: int
    codes: list[int]
    times: list[int] | None
    checkpoints: list[int]
    digest: str


class Cursor:
    """Reads the format's values in turn. `field` names the value in messages."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.offset = 0

    def at_end(self) -> bool:
        return self.offset == len(self.data)

    def take(self, size: int, field: str) -> bytes:
        start = self.offset
        if start + size > len(self.data):
            raise Refused(f"the replay is cut short in `{field}`")
        self.offset += size
        return self.data[start : self.offset]

    def number(self, size: int, field: str) -> int:
        return int.from_bytes(self.take(size, field), "little")

    def flag(self, field: str) -> bool:
        value = self.number(1, field)
        if value > 1:
            raise Refused(f"the flag of `{field}` is {value}, not 0 or 1")
        return value == 1

    def varint(self, field: str) -> int:
        first = self.number(1, field)
        if first <= 250:
            return first
        if first not in WIDE_VARINTS:
            raise Refused(f"a varint in `{field}` begins with {first}")
        size, least = WIDE_VARINTS[first]
        value = self.number(size, field)
        if value < least:
            raise Refused(f"a varint in `{field}` is padded")
        return value

    def signed(self, field: str) -> int:
        half, negative = divmod(self.varint(field), 2)
        return -half - 1 if negative else half

    def length(self, limit: int, field: str) -> int:
        value = self.varint(field)
        if value > limit:
            raise Refused(f"`{field}` gives a length of {value}, over {limit}", "too_large")
        return value

    def text(self, limit: int, field: str) -> str:
        try:
            return self.take(self.length(limit, field), field).decode("utf-8")
        except UnicodeDecodeError:
            raise Refused(f"`{field}` is not UTF-8") from None

    def optional_text(self, limit: int, field: str) -> str | None:
        return self.text(limit, field) if self.flag(field) else None


def read_codes(cursor: Cursor, count: int, bits: int) -> list[int]:
    used = count * bits
    packed = cursor.take((used + 7) // 8, "codes")
    if used % 8 and packed[-1] >> (used % 8):
        raise Refused("the unused bits of `codes` are not 0")
    codes = []
    for start in range(0, used, bits):
        byte, shift = divmod(start, 8)
        window = int.from_bytes(packed[byte : byte + 3], "little")  # No code spans more.
        codes.append((window >> shift) & (2**bits - 1))
    return codes


def read_times(cursor: Cursor, count: int) -> list[int]:
    if count == 0:
        raise Refused("the replay is `timed`, but has no inputs")
    times = list(accumulate(cursor.varint("times") for _ in range(count)))
    if times[-1] > MAX_TIME:
        raise Refused(f"a time is over {MAX_TIME}")
    return times


def read_replay(cursor: Cursor) -> Replay:
    """Read one binary replay, and leave the cursor after its digest."""
    start = cursor.offset
    if cursor.take(len(MAGIC), "magic") != MAGIC:
        raise Refused(f"no replay begins at byte {start}")
    version = cursor.varint("format")
    if version == 0:
        raise Refused("there is no format 0")
    if version > 1:
        raise Refused(f"format {version} is later than 1", "unknown_format")
    game = cursor.text(MAX_NAME, "game")
    rules = cursor.varint("rules")
    if rules > MAX_RULES:
        raise Refused(f"`rules` is {rules}, over {MAX_RULES}")
    mode = cursor.text(MAX_NAME, "mode")
    seed = cursor.take(16, "seed").hex()
    position = cursor.optional_text(MAX_POSITION, "position")
    player = cursor.optional_text(MAX_NAME, "player")
    if player == "":
        raise Refused("`player` is there, but empty")
    score = cursor.signed("score")
    bits = cursor.number(1, "bits")
    if not 1 <= bits <= 16:
        raise Refused(f"`bits` is {bits}, not 1 to 16")
    count = cursor.length(MAX_INPUTS, "count")
    timed = cursor.flag("timed")
    codes = read_codes(cursor, count, bits)
    checkpoints = [cursor.number(2, "checkpoints") for _ in range(count // 16)]
    times = read_times(cursor, count) if timed else None
    digest = cursor.take(32, "digest").hex()
    return Replay(
        version,
        game,
        rules,
        mode,
        seed,
        position,
        player,
        score,
        bits,
        codes,
        times,
        checkpoints,
        digest,
    )


def read_share_code(text: bytes) -> Replay:
    """Read what follows a share code's `pp:`."""
    if len(b"pp:") + len(text) > MAX_SHARE_CODE:
        raise Refused(f"the share code is over {MAX_SHARE_CODE} bytes", "too_large")
    digits = b"".join(text.split()).upper()
    if not re.fullmatch(rb"[A-Z2-7]*", digits):
        raise Refused("the share code has a character other than a to z and 2 to 7")
    if len(digits) * 5 % 8 >= 5:
        raise Refused("the share code is cut short, or has a digit too many")
    data = base64.b32decode(digits + b"=" * (-len(digits) % 8))
    cursor = Cursor(data)
    replay = read_replay(cursor)
    if not cursor.at_end():
        raise Refused("the share code goes on after the digest")
    if base64.b32encode(data).rstrip(b"=") != digits:
        raise Refused("the unused bits of the share code's last digit are not 0")
    return replay


def read_all(data: bytes) -> Iterator[Replay]:
    """Yield a file's replays, and raise `Refused` at the first that is damaged."""
    if data.startswith(MAGIC):
        cursor = Cursor(data)
        while not cursor.at_end():
            yield read_replay(cursor)
    elif data.lstrip()[:3].lower() == b"pp:":
        yield from map(read_share_code, re.split(rb"(?i)pp:", data)[1:])
    else:
        raise Refused("this is neither a binary replay nor a share code")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file, or - for standard input")
    status = 0
    for name in parser.parse_args().files:
        try:
            data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
            for replay in read_all(data):
                print(json.dumps(asdict(replay)), flush=True)
        except (Refused, OSError) as error:
            print(f"{name}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # End quietly under `| head`.
    sys.exit(main())

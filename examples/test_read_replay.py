"""Checks the reader, and so docs/replay-format.md, against the corpus."""

from __future__ import annotations

import base64
import json
import subprocess
import sys
import unittest
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from read_replay import Refused, Replay, read_all

HERE = Path(__file__).resolve().parent
CORPUS = HERE.parent / "replays"
BINARIES = sorted(CORPUS.glob("*.replay"))
BITS = {"gems": 7, "samegame": 8, "halibut": 9, "carp": 5, "molly": 6, "eighty-eight": 7}

# The page's example, field by field.
EXAMPLE = {
    "magic": b"\x89PPR",
    "format": b"\x01",
    "game": b"\x04gems",
    "rules": b"\x01",
    "mode": b"\x07classic",
    "seed": bytes.fromhex("07f82b3a8edf378c42c26851c17f83ce"),
    "position": b"\x01\x1aGBY/RGG/BYR turn=0 score=0",
    "player": b"\x01\x03Ann",
    "score": b"\x3c",
    "bits": b"\x07",
    "count": b"\x02",
    "timed": b"\x01",
    "codes": b"\x80\x00",
    "checkpoints": b"",
    "times": b"\x00\xfb\xdc\x05",
    "digest": bytes.fromhex("10dacb9337701c1d4d33734ccb740f788579935f5a61cf9e8593312d3099aec1"),
}


def example(**changes: bytes) -> bytes:
    return b"".join({**EXAMPLE, **changes}.values())


def share_code(data: bytes) -> bytes:
    return b"pp:" + base64.b32encode(data).rstrip(b"=").lower()


def read(data: bytes) -> list[Replay]:
    return list(read_all(data))


def cell(row: int, column: int) -> str:
    return f"{chr(ord('a') + column)}{row + 1}"


def swap(code: int) -> str:
    place, down = divmod(code, 2)
    row, column = divmod(place, 8)
    return f"{cell(row, column)}-{cell(row + down, column + 1 - down)}"


INPUT_TEXT = {
    "gems": swap,
    "eighty-eight": lambda code: "end" if code == 127 else swap(code),
    "samegame": lambda code: cell(*divmod(code, 16)),
    "carp": lambda code: "LRUD"[code // 6] + ("123456" if code < 12 else "abcdef")[code % 6],
}


class Corpus(unittest.TestCase):
    def test_every_field_is_as_in_the_json_twin(self) -> None:
        self.assertTrue(BINARIES)
        for path in BINARIES:
            with self.subTest(path.name):
                [replay] = read(path.read_bytes())
                twin = json.loads(path.with_suffix(".json").read_bytes())
                inputs = [text.partition("@") for text in twin.pop("inputs")]
                self.check_codes(replay, [word for word, _, _ in inputs])
                self.check_times(replay, [time for _, _, time in inputs])
                rest = {
                    key: value
                    for key, value in asdict(replay).items()
                    if value is not None and key not in ("bits", "codes", "times")
                }
                self.assertEqual(rest, twin)

    def check_codes(self, replay: Replay, words: list[str]) -> None:
        self.assertEqual(len(replay.codes), len(words))
        if replay.game in BITS:
            self.assertEqual(replay.bits, BITS[replay.game])
        if replay.game in INPUT_TEXT:
            self.assertEqual(list(map(INPUT_TEXT[replay.game], replay.codes)), words)

    def check_times(self, replay: Replay, written: list[str]) -> None:
        self.assertEqual(replay.times is not None, any(written))
        if replay.times is None:
            return
        self.assertEqual(len(replay.times), len(written))
        for time, before, text in zip(replay.times, [0, *replay.times], written, strict=False):
            if text:
                self.assertEqual(time, int(text))
            elif replay.game != "eighty-eight":  # Its default time needs its rules.
                self.assertEqual(time, before)

    def test_share_codes_and_joined_files_say_the_same(self) -> None:
        singly = [read(path.read_bytes())[0] for path in BINARIES]
        for suffix in (".replay", ".code"):
            with self.subTest(suffix):
                joined = b"".join(path.with_suffix(suffix).read_bytes() for path in BINARIES)
                self.assertEqual(read(joined), singly)

    def test_verdicts_that_need_no_rules(self) -> None:
        for line in (CORPUS / "verdicts.jsonl").read_bytes().splitlines():
            verdict = json.loads(line)
            path = CORPUS / verdict["source"]
            if path.suffix == ".json":
                continue
            with self.subTest(verdict["source"]):
                if verdict.get("reason") in ("malformed", "too_large", "unknown_format"):
                    with self.assertRaises(Refused) as caught:
                        read(path.read_bytes())
                    self.assertEqual(caught.exception.reason, verdict["reason"])
                else:
                    self.assertEqual(len(read(path.read_bytes())), 1)


class Edges(unittest.TestCase):
    def test_the_example_is_the_one_in_the_corpus(self) -> None:
        self.assertEqual(example(), (CORPUS / "example.replay").read_bytes())

    def test_negative_scores(self) -> None:
        for data, score in ((b"\x01", -1), (b"\xfd" + b"\xff" * 8, -(2**63))):
            self.assertEqual(read(example(score=data))[0].score, score)

    def test_codes_of_every_width(self) -> None:
        for bits in range(1, 17):
            codes = [(2**bits - 1) // (i + 1) for i in range(8)]
            packed = sum(code << (i * bits) for i, code in enumerate(codes)).to_bytes(bits, "little")
            data = example(bits=bytes([bits]), count=b"\x08", codes=packed, times=b"\x01" * 8)
            self.assertEqual(read(data)[0].codes, codes)

    def test_share_code_in_upper_case_and_wrapped(self) -> None:
        code = share_code(example()).upper()
        self.assertEqual(read(code[:40] + b"\r\n\t " + code[40:]), read(example()))


class Damage(unittest.TestCase):
    def assert_refused(self, data: bytes, message: str) -> None:
        with self.subTest(data[:200]), self.assertRaisesRegex(Refused, message):
            read(data)

    def test_each_bad_field(self) -> None:
        for changes, message in (
            ({"magic": b"\x89PNG"}, "malformed: .*neither"),
            ({"format": b"\x00"}, "malformed: .*format 0"),
            ({"format": b"\x02"}, "unknown_format"),
            ({"game": b"\x01\xff"}, "malformed: .*UTF-8"),
            ({"game": b"\xfb\x01\x01"}, "too_large: `game`"),
            ({"rules": b"\xfc\x00\x00\x01\x00"}, "malformed: `rules`"),
            ({"mode": b"\xfb\x01\x01"}, "too_large: `mode`"),
            ({"position": b"\x02"}, "malformed: .*flag"),
            ({"position": b"\x01\xfc\x01\x00\x01\x00"}, "too_large: `position`"),
            ({"player": b"\x01\x00"}, "malformed: .*empty"),
            ({"score": b"\xfb\xfa\x00"}, "malformed: .*padded"),
            ({"score": b"\xfc\xff\xff\x00\x00"}, "malformed: .*padded"),
            ({"score": b"\xfd\xff\xff\xff\xff\x00\x00\x00\x00"}, "malformed: .*padded"),
            ({"score": b"\xfe"}, "malformed: .*254"),
            ({"score": b"\xff"}, "malformed: .*255"),
            ({"bits": b"\x00"}, "malformed: `bits`"),
            ({"bits": b"\x11"}, "malformed: `bits`"),
            ({"count": b"\xfc\xa1\x86\x01\x00"}, "too_large: `count`"),
            ({"count": b"\x00", "codes": b"", "times": b""}, "malformed: .*no inputs"),
            ({"timed": b"\x02"}, "malformed: .*flag"),
            ({"codes": b"\x80\x40"}, "malformed: .*unused bits"),
            ({"times": b"\x01\xfc\xff\xff\xff\xff"}, "malformed: a time"),
        ):
            self.assert_refused(example(**changes), message)

    def test_bad_share_codes(self) -> None:
        code = share_code(example())
        self.assert_refused(code + b"=", "character")
        self.assert_refused(code[:-1] + b"1", "character")
        self.assert_refused(code + b"a", "digit too many")
        self.assert_refused(code + b"aa", "after the digest")
        self.assert_refused(code + b"a" * (4 << 20), "too_large")
        spare_bits = share_code(example(player=b"\x01\x04Anna", digest=bytes(32)))
        self.assert_refused(spare_bits[:-1] + b"b", "unused bits")

    def test_every_cut(self) -> None:
        data = (CORPUS / "carp-typed-start.replay").read_bytes()
        for whole in (data, share_code(data)):
            for size in range(len(whole)):
                self.assert_refused(whole[:size], "malformed")

    def test_a_changed_bit_is_refused_or_changes_what_is_read(self) -> None:
        for whole in (example(), (CORPUS / "carp-typed-start.replay").read_bytes()):
            intact = read(whole)
            for bit in range(8 * len(whole)):
                data = bytearray(whole)
                data[bit // 8] ^= 1 << (bit % 8)
                with suppress(Refused):
                    self.assertNotEqual(read(bytes(data)), intact)


class Command(unittest.TestCase):
    def run_reader(self, name: str, data: bytes = b"") -> tuple[int, list[object], str]:
        command = [sys.executable, str(HERE / "read_replay.py"), name]
        done = subprocess.run(command, input=data, capture_output=True, check=False)
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        return done.returncode, lines, done.stderr.decode().strip()

    def test_prints_a_line_for_each_replay(self) -> None:
        line = asdict(read(example())[0])
        self.assertEqual(self.run_reader("-", example() * 2), (0, [line, line], ""))

    def test_prints_what_comes_before_the_damage(self) -> None:
        status, lines, message = self.run_reader("-", example() + b"rubbish")
        self.assertEqual((status, len(lines)), (1, 1))
        self.assertEqual(message, "-: malformed: no replay begins at byte 110")

    def test_a_missing_file(self) -> None:
        status, lines, message = self.run_reader(str(CORPUS / "missing.replay"))
        self.assertEqual((status, lines), (1, []))
        self.assertNotIn("Traceback", message)

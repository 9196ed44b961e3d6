"""What owners of these readers report, thrown at the simulated one by seeded chance."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from birdtable.drivers.taps import AWAY_MS, WOBBLE_MS
from host_tools.sim.field import Answer
from host_tools.sim.tags import BankCard, Phone, State, Tag
from host_tools.sim.wires import Reader

HOLD_MS = 150  # An ordinary tap.
CLEAR_MS = 2 * AWAY_MS  # Leaves the reader time to recover first.
CLONE_VERSIONS = (0x12, 0x15, 0x80, 0x88, 0x89, 0x90, 0xB2)
FAULTS = (
    "long_rest", "wobble", "snatch", "stall",
    "crowd", "shared_prefix", "second_card", "masked_card",
    "crc_error", "parity_error", "bcc_error", "false_collision",
    "config_loss", "overheat", "deaf", "wire_off", "bus_00", "bus_ff", "clone",
    "phone", "bank_card", "unknown_sticker",
)  # fmt: skip


class Advance(Protocol):
    """Runs the device for `ms`: not at all if `stalled`, and only every `stride` ms if given."""

    def __call__(self, ms: int, *, stalled: bool = ..., stride: int = ...) -> object: ...


class Noise:
    """`log` is told the name of each fault thrown, and `faults` counts them."""

    def __init__(
        self,
        seed: int,
        chip: Reader,
        advance: Advance,
        log: Callable[[str], object],
        rate: float = 0.3,
    ) -> None:
        self.faults = 0
        self._random = random.Random(f"noise {seed}")  # Not the stream that made the UIDs.
        self._chip, self._advance, self._log, self._rate = chip, advance, log, rate
        self._seen: dict[bytes, None] = {}  # Cards of the game, to crowd later taps with.
        self._just_left = b""

    def tap(self, tag: Tag, fault: str | None = None) -> None:
        """Present `tag` once, under `fault` or one left to chance, perhaps none.

        A sound device counts it once or not at all, and counts no other card of the game.
        The field is empty afterwards and the fault over, even if `advance` raises.
        """
        if fault is None and self._random.random() < self._rate:
            fault = self._random.choice(FAULTS)
        if fault is not None and fault not in FAULTS:
            raise ValueError(f"no such reader fault: {fault}")
        if tag.uid == self._just_left:
            self._advance(CLEAR_MS)
        self._seen[tag.uid] = None
        self._just_left = tag.uid
        if fault is None:
            self._hold(tag)
            if tag.state is State.ACTIVE:  # Read at the last instant: let the chirp come.
                self._advance(HOLD_MS)
            return
        self.faults += 1
        self._log(fault)
        chip, version = self._chip, self._chip.version
        try:
            getattr(self, "_" + fault)(tag)
        finally:
            chip.stuck, chip.garble, chip.version = None, None, version
        self._advance(CLEAR_MS)
        self._just_left = b""

    @contextmanager
    def _placed(self, *tags: Tag) -> Iterator[None]:
        for tag in tags:
            self._chip.place(tag)
        try:
            yield
        finally:
            for tag in tags:
                self._chip.lift(tag)

    def _hold(self, *tags: Tag) -> None:
        with self._placed(*tags):
            self._advance(HOLD_MS)

    def _wait(self, least: int, most: int) -> None:
        self._advance(self._random.randint(least, most))

    def _until_mid_read(self, tag: Tag) -> None:
        for _ in range(HOLD_MS):
            if tag.state is State.READY:
                break
            self._advance(1)
        for _ in range(self._random.randrange(9)):
            self._advance(1)

    @contextmanager
    def _some_moment(self, tag: Tag) -> Iterator[None]:
        """Yields as the card arrives, in mid-read or once it has counted; then it rests on."""
        moment = self._random.randrange(3)
        with self._placed(tag):
            if moment == 1:
                self._until_mid_read(tag)
            elif moment == 2:
                self._wait(HOLD_MS, 2 * HOLD_MS)
            yield
            self._wait(HOLD_MS, CLEAR_MS)

    # The hand

    def _long_rest(self, tag: Tag) -> None:
        with self._placed(tag):
            self._advance(HOLD_MS)
            self._advance(self._random.randint(60_000, 240_000), stride=1000)

    def _wobble(self, tag: Tag) -> None:
        for _ in range(self._random.randint(2, 6)):
            with self._placed(tag):
                self._wait(HOLD_MS, 2 * HOLD_MS)
            self._wait(1, WOBBLE_MS // 2)
            with self._placed(tag):  # A flicker, which the reader may not even notice.
                self._wait(1, 10)
            self._wait(1, WOBBLE_MS // 2 - 10)

    def _snatch(self, tag: Tag) -> None:
        with self._placed(tag):
            self._until_mid_read(tag)

    def _stall(self, tag: Tag) -> None:
        with self._some_moment(tag):
            self._advance(self._random.randint(100, 5000), stalled=True)

    # Several cards

    def _differing_from(self, tag: Tag, first_bit: int) -> Tag:
        """A card whose UID is the same up to some bit at or after `first_bit`."""
        size = len(tag.uid)
        bit = self._random.randrange(first_bit, 8 * size)
        change = (self._random.getrandbits(8 * size - bit) | 1) << bit
        return Tag((int.from_bytes(tag.uid, "little") ^ change).to_bytes(size, "little"))

    def _another(self, tag: Tag) -> Tag:
        known = [uid for uid in self._seen if uid != tag.uid]
        if known and self._random.random() < 0.5:
            return Tag(self._random.choice(known))
        return self._differing_from(tag, 0)

    def _together(self, *tags: Tag) -> None:
        """They arrive as one and are picked up one by one."""
        with self._placed(*tags):
            self._advance(CLEAR_MS)
            for tag in self._random.sample(tags, len(tags)):
                self._chip.lift(tag)
                self._wait(1, HOLD_MS)

    def _crowd(self, tag: Tag) -> None:
        self._together(tag, *(self._another(tag) for _ in range(self._random.randint(1, 2))))

    def _shared_prefix(self, tag: Tag) -> None:
        self._together(tag, self._differing_from(tag, 24))

    def _second_card(self, tag: Tag) -> None:
        with self._placed(tag):
            self._wait(HOLD_MS, 2 * HOLD_MS)
            self._together(tag, self._another(tag))

    def _masked_card(self, tag: Tag) -> None:
        beneath = self._another(tag)
        beneath.weak = True
        self._hold(tag, beneath)

    # Damaged frames

    def _damage(self, tag: Tag, length: int | None, harm: Callable[[Answer], None]) -> None:
        """Harm some, or all, of the answers that are `length` bits long."""
        share = self._random.choice((0.3, 0.7, 1.0))

        def garble(answer: Answer) -> None:
            if length in (None, answer.length) and self._random.random() < share:
                harm(answer)

        self._chip.garble = garble
        with self._placed(tag):
            self._wait(HOLD_MS, CLEAR_MS)

    def _flip_a_bit(self, answer: Answer) -> None:
        answer.value ^= 1 << self._random.randrange(answer.length)

    def _crc_error(self, tag: Tag) -> None:
        self._damage(tag, 24, self._flip_a_bit)

    def _bcc_error(self, tag: Tag) -> None:
        self._damage(tag, 40, self._flip_a_bit)

    def _parity_error(self, tag: Tag) -> None:
        def harm(answer: Answer) -> None:
            self._flip_a_bit(answer)
            answer.bad_parity = True

        self._damage(tag, None, harm)

    def _false_collision(self, tag: Tag) -> None:
        def harm(answer: Answer) -> None:
            answer.collision = self._random.randrange(answer.length)

        self._damage(tag, 40, harm)

    # The reader

    def _config_loss(self, tag: Tag) -> None:
        with self._some_moment(tag):
            self._chip.brown_out()

    def _overheat(self, tag: Tag) -> None:
        with self._some_moment(tag):
            self._chip.overheat()

    def _deaf(self, tag: Tag) -> None:
        with self._some_moment(tag):
            self._chip.deaf = True
        for _ in range(100):  # Only the device can cure it, by a reset.
            if not self._chip.deaf:
                break
            self._advance(100)

    def _unplug(self, tag: Tag, miso: int, power_lost: bool = False) -> None:
        with self._some_moment(tag):
            self._chip.stuck = miso
            self._wait(1, 3000)
            self._chip.stuck = None
            if power_lost:
                self._chip.brown_out()

    def _wire_off(self, tag: Tag) -> None:
        self._unplug(tag, self._random.choice((0x00, 0xFF)), power_lost=True)

    def _bus_00(self, tag: Tag) -> None:
        self._unplug(tag, 0x00)

    def _bus_ff(self, tag: Tag) -> None:
        self._unplug(tag, 0xFF)

    def _clone(self, tag: Tag) -> None:
        self._chip.version = self._random.choice(CLONE_VERSIONS)
        self._chip.brown_out()  # So that the device meets it afresh.
        self._advance(CLEAR_MS)
        self._hold(tag)

    # Things that are not cards of this game

    def _after(self, stranger: Tag, tag: Tag) -> None:
        with self._placed(stranger):
            self._wait(HOLD_MS, CLEAR_MS)
        self._wait(1, CLEAR_MS)
        self._hold(tag)

    def _phone(self, tag: Tag) -> None:
        self._after(Phone(self._random.getrandbits(32)), tag)

    def _bank_card(self, tag: Tag) -> None:
        self._after(BankCard(self._random.getrandbits(32)), tag)

    def _unknown_sticker(self, tag: Tag) -> None:
        self._after(Tag(b"\x04" + self._random.randbytes(6)), tag)

"""The boards that Birdtable runs on, as CircuitPython's source describes them.

All are of its raspberrypi port, whose way of writing nvm the journal relies on.
"""

from dataclasses import dataclass

RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59  # as a UF2 file names them
_MB = 1 << 20

_PICO_W_PINS = {f"GP{n}": n for n in (*range(23), 26, 27, 28)}
_PICO_W_PINS |= {f"A{n}": 26 + n for n in range(4)} | {f"GP{26 + n}_A{n}": 26 + n for n in range(3)}
_PICO_W_PINS |= {"VOLTAGE_MONITOR": 29}
_PICO_PINS = _PICO_W_PINS | {"GP23": 23, "GP24": 24, "GP25": 25}
_PICO_PINS |= {"SMPS_MODE": 23, "VBUS_SENSE": 24, "LED": 25}
_FEATHER_PINS = {
    "A0": 26, "A1": 27, "A2": 28, "A3": 29, "D24": 24, "D25": 25, "SCK": 18, "MOSI": 19, "MISO": 20,
    "RX": 1, "D0": 1, "TX": 0, "D1": 0, "D4": 6, "SDA": 2, "SCL": 3, "D5": 7, "D6": 8, "D9": 9,
    "D10": 10, "D11": 11, "D12": 12, "D13": 13, "LED": 13, "BUTTON": 4, "BOOT": 4, "NEOPIXEL": 16,
}  # fmt: skip


@dataclass(frozen=True)
class Board:
    title: str
    shape: str
    """A kit's "board": boards of one shape have the same header."""
    family: int
    drive: int
    """Where the drive begins in the flash. nvm is the 4 KB before it."""
    flash: int
    usb: tuple[int, int]
    pins: dict[str, int]

    @property
    def full_title(self) -> str:
        """As CircuitPython's banner has it."""
        return f"{'Raspberry Pi' if self.shape == 'pico' else 'Adafruit'} {self.title}"


BOARDS = {
    "raspberry_pi_pico": Board("Pico", "pico", RP2040, _MB, 2 * _MB, (0x239A, 0x80F4), _PICO_PINS),
    "raspberry_pi_pico2": Board(
        "Pico 2", "pico", RP2350, _MB, 4 * _MB, (0x2E8A, 0x000B), _PICO_PINS
    ),
    "raspberry_pi_pico_w": Board(
        "Pico W", "pico", RP2040, 0x181000, 2 * _MB, (0x239A, 0x8120), _PICO_W_PINS
    ),
    "raspberry_pi_pico2_w": Board(
        "Pico 2 W", "pico", RP2350, 0x181000, 4 * _MB, (0x239A, 0x8162), _PICO_W_PINS
    ),
    "adafruit_feather_rp2040": Board(
        "Feather RP2040", "feather", RP2040, _MB, 8 * _MB, (0x239A, 0x80F2), _FEATHER_PINS
    ),
}
PICO = BOARDS["raspberry_pi_pico"]
PICO_W = BOARDS["raspberry_pi_pico_w"]
FEATHER = BOARDS["adafruit_feather_rp2040"]

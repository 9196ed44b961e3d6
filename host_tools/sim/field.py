"""The air over the antenna: which tags have power, and what their answers add up to."""

from dataclasses import dataclass

from host_tools.sim.tags import Tag

BIT_US = 128 / 13.56
ANSWER_DELAY_US = 91
ENTRY_US = 1000  # A guess at how long a tag takes to wake in a field that is already up.
FIELD_ON_US = 5000  # The longest that the standard lets a tag take after the field comes on.


def air_time(bits: int, framing: int) -> float:
    """Microseconds for a frame, with a parity bit a byte and `framing` start and stop bits."""
    return (bits + bits // 8 + framing) * BIT_US


@dataclass
class Answer:
    """What reaches the receiver. `collision` is the first bit on which tags disagreed."""

    value: int
    length: int
    senders: list[Tag]
    collision: int | None = None
    bad_parity: bool = False


class Field:
    def __init__(self) -> None:
        self.on = False
        self.awake_at: dict[Tag, float] = {}

    def switch(self, on: bool, now: float) -> None:
        if on and not self.on:
            for tag in self.awake_at:
                tag.power_up()
                self.awake_at[tag] = now + FIELD_ON_US
        self.on = on

    def place(self, tag: Tag, now: float) -> None:
        if tag not in self.awake_at:
            tag.power_up()
            self.awake_at[tag] = now + ENTRY_US

    def lift(self, tag: Tag) -> None:
        self.awake_at.pop(tag, None)

    def carry(self, frame: bytes, bits: int, began: float) -> Answer | None:
        """Deliver a frame to every tag that was awake when it began, and mix their answers."""
        if not self.on or not self.awake_at:
            return None
        answers = {
            tag: answer
            for tag, awake_at in self.awake_at.items()
            if awake_at <= began and (answer := tag.hear(frame, bits))
        }
        senders = [tag for tag in answers if not tag.weak] or list(answers)
        if not senders:
            return None
        first = answers[senders[0]]
        ones = differing = 0
        for tag in senders:
            ones |= answers[tag].value
            differing |= answers[tag].value ^ first.value
        collision = (differing & -differing).bit_length() - 1 if differing else None
        return Answer(ones, first.length, senders, collision)

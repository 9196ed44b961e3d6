"""Working out, from a record's check, which one of its bytes has changed."""

from binascii import crc32

from birdtable.storage import page


def mendings(data: bytearray, sequence: int, at: int) -> list[tuple[int, int]]:
    """Each index, with the bits to flip there, that would make the record at `at` whole."""
    found: list[tuple[int, int]] = []
    if at > page.SIZE - page.OVERHEAD or data[at + 1 : at + 5] == b"\xff" * 4:
        return found
    view = memoryview(data)
    for index in (at, at + 1):
        was = data[index]
        for bits in range(1, 256):
            data[index] = was ^ bits
            if page.whole(view, sequence, at):
                found.append((index, bits))
        data[index] = was
    end = at + page.span(data, at)
    if end > page.SIZE or data[end - 2 : end] == b"\xff\xff":
        return found  # its end was never written
    error = page.check(view[at : end - 3], sequence, at) ^ int.from_bytes(
        data[end - 3 : end], "big"
    )
    for back in range(3):
        if not error & ~(0xFF << 8 * back):
            found.append((end - 1 - back, error >> 8 * back))
    # A CRC is linear: these are what each bit of a byte does to it, from the last byte back.
    zero = crc32(b"\0")
    effects = [crc32(bytes((1 << bit,))) ^ zero for bit in range(8)]
    for index in range(end - 4, at + 1, -1):
        bits = _combination(effects, error)
        if bits:
            found.append((index, bits))
        effects = [crc32(b"\0", effect) ^ zero for effect in effects]
    return found


def _combination(effects: list[int], error: int) -> int:
    """Which of the effects add up to the error, by Gaussian elimination. 0 if none do."""
    rows = [[effects[bit] & 0xFFFFFF, 1 << bit] for bit in range(8)] + [[error, 0]]
    for at in range(8):
        value, bits = rows[at]
        lowest = value & -value
        for row in rows[at + 1 :]:
            if row[0] & lowest:
                row[0] ^= value
                row[1] ^= bits
    return 0 if rows[8][0] else rows[8][1]

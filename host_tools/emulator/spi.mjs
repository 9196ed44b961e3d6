// An SPI controller that works out its state from the time, so that no byte needs an alarm.
import { chip } from './chip.mjs';

const CR0 = 0x00, DATA = 0x08, STATUS = 0x0c, PRESCALE = 0x10, DEPTH = 8;
const { DMA, SPI: BASES } = chip;

class Spi {
  /** `device(byte, endNanos)` returns the byte that comes back. */
  constructor(mcu, device) {
    Object.assign(this, { mcu, device, registers: new Uint32Array(16), bytes: [], freeAt: 0 });
  }

  /** Puts one byte on the wire as soon as that is free; `freeAt` is then when it has arrived. */
  shift(byte) {
    const divisor = this.registers[PRESCALE >> 2] * (1 + ((this.registers[CR0] >> 8) & 255));
    this.freeAt = Math.max(this.freeAt, this.mcu.clock.nanos) + (8e9 * divisor) / this.mcu.clkPeri;
    return this.device(byte, this.freeAt);
  }

  status(nanos) {
    let arrived = 0;
    while (arrived < this.bytes.length && this.bytes[arrived].at <= nanos) arrived++;
    const going = this.bytes.length - arrived;
    return (going <= 1 ? 1 : 0) | (going <= DEPTH ? 2 : 0) | (arrived ? 4 : 0) |
      (arrived >= DEPTH ? 8 : 0) | (going ? 16 : 0);
  }

  readUint32(offset) {
    const { nanos } = this.mcu.clock;
    if (offset === STATUS) return this.status(nanos);
    if (offset === DATA) return this.status(nanos) & 4 ? this.bytes.shift().value : 0;
    return this.registers[offset >> 2] ?? 0;
  }

  writeUint32Atomic(offset, value, alias) {
    if (offset === DATA) {
      this.bytes.push({ value: this.shift(value & 255), at: this.freeAt });
    } else {
      const old = this.registers[offset >> 2];
      this.registers[offset >> 2] = [value, old ^ value, old | value, old & ~value][alias];
    }
  }
}

/** Replaces both controllers. A DMA transfer through one is done whole, and ends on time. */
export function attachSpi(mcu, devices) {
  const buses = devices.map((device, i) => (mcu.peripherals[BASES[i] >> 12] = new Spi(mcu, device)));
  const { dma, clock } = mcu, write = dma.writeUint32.bind(dma);
  dma.writeUint32 = (offset, value) => {
    const started = offset === DMA.trigger ? dma.channels.filter((c) => value & (1 << c.index)) : [];
    for (const [i, bus] of buses.entries()) {
      const tx = started.find((c) => c.writeAddr === BASES[i] + DATA);
      const rx = started.find((c) => c.readAddr === BASES[i] + DATA);
      if (!tx || !rx) continue;
      for (let k = 0; k < tx.transCountReload; k++) {
        const answer = bus.shift(mcu.readUint8(tx.readAddr + (tx.ctrl & DMA.stepRead ? k : 0)));
        mcu.writeUint8(rx.writeAddr + (rx.ctrl & DMA.stepWrite ? k : 0), answer);
      }
      for (const channel of [tx, rx]) {
        channel.ctrl |= DMA.busy;
        clock.createAlarm(() => (channel.ctrl &= ~DMA.busy)).schedule(bus.freeAt - clock.nanos);
      }
      return;
    }
    write(offset, value);
  };
}

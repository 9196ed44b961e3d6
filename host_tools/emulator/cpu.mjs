// Advances the core in emulated time: hot code by translation, the rest by the chip's package.
import { setFlagsFromString } from 'node:v8';
import { chip } from './chip.mjs';
import * as memory from './memory.mjs';
import { LONGEST, translate } from './translate.mjs';

// V8's interpreter is slow on translated code; its baseline compiler shortens the warm-up.
setFlagsFromString('--always-sparkplug');

// V8 folds a module's own constants into its code, and not imported ones.
const { CHIP, CYCLES, FLASH, PROGRAM_SIZE, R, RAM, RAM_SIZE, ROM_SIZE } = memory;
const HOT = 300; // visits to an address before it is worth translating
const TIMER_RAW_HIGH = chip.TIMER + 0x24, TIMER_RAW_LOW = chip.TIMER + 0x28, SIO = 0xd0000000 | 0;
const [SPI0_STATUS, SPI1_STATUS] = chip.SPI.map((base) => base + 0x0c);
const DIVIDES_IN_SIO = CHIP === 'rp2040';
const { interruptWaits, lend, mayLend, takeBack } = chip;

// Translations outlive a reboot. Code never changes once it has run: CircuitPython copies its
// fast parts to RAM at start-up and generates none.
const slots = new Int32Array((ROM_SIZE + PROGRAM_SIZE + RAM_SIZE) / 2); // -visits, or index in runs
const runs = [null], poll = { address: 0, cycle: 0, turn: 0, limit: 0 };
let mcu, core, clock, cycleNanos;

function slot(pc) {
  if (pc >= RAM) return pc < RAM + RAM_SIZE ? (pc - RAM + ROM_SIZE + PROGRAM_SIZE) >> 1 : 0;
  if (pc >= FLASH) return pc < FLASH + PROGRAM_SIZE ? (pc - FLASH + ROM_SIZE) >> 1 : 0;
  return pc > 0 && pc < ROM_SIZE ? pc >> 1 : 0;
}

/**
 * CircuitPython waits for a transfer in a loop that changes nothing, and only an alarm can end the
 * wait. So once two turns of it have taken the same time, the rest of this sprint's are skipped.
 */
function pollDma(address, cycle) {
  const value = mcu.dma.readUint32(address & 0xfff) | 0, turn = cycle - poll.cycle;
  const waits = value & chip.DMA.busy && address === poll.address;
  const skipped = waits && turn === poll.turn ? Math.max(0, ((poll.limit - cycle) / turn) | 0) * turn : 0;
  R[CYCLES] += skipped;
  poll.address = address;
  poll.cycle = cycle + skipped;
  poll.turn = waits ? turn : 0;
  return value;
}

/** For translated code: the registers of busy loops. None touches an interrupt or an alarm. */
globalThis.io = {
  quietRead: (a) =>
    a === TIMER_RAW_LOW || a === TIMER_RAW_HIGH || (DIVIDES_IN_SIO && a >> 9 === SIO >> 9) ||
    a >> 12 === 0x50000 || a === SPI0_STATUS || a === SPI1_STATUS,
  quietWrite: (a) => DIVIDES_IN_SIO && a >= SIO + 0x60 && a < SIO + 0x180,
  read(a, spent, wait) {
    if (a < 0) {
      R[CYCLES] -= 1;
      return mcu.sio.readUint32(a - SIO) | 0;
    }
    if (a >> 12 === 0x50000) return pollDma(a, R[CYCLES] + spent);
    const nanos = clock.nanos + (R[CYCLES] + spent) * cycleNanos;
    R[CYCLES] += wait;
    if (a === TIMER_RAW_LOW) return (nanos / 1000) | 0;
    if (a === TIMER_RAW_HIGH) return (nanos / 1000 / 2 ** 32) | 0;
    return mcu.findPeripheral(a).status(nanos);
  },
  write(a, value) {
    R[CYCLES] -= 1;
    mcu.sio.writeUint32(a - SIO, value >>> 0);
  },
};

/** Makes a fresh chip the one that runs. */
export function adopt(fresh) {
  mcu = fresh;
  ({ clock } = mcu);
  ({ core } = chip);
  // A multiple of 1/4096 ns adds up without rounding, however the cycles are grouped.
  const follow = (hertz) => (cycleNanos = Math.round(4096e9 / hertz) / 4096);
  follow(mcu.clkSys);
  mcu.addClockListener?.(follow);
}

/** Runs translated code for up to `limit` cycles, as long as there is some. */
function sprint(limit, traps) {
  lend();
  R[CYCLES] = poll.address = 0;
  poll.limit = limit;
  let pc = R[15] & ~1;
  while (!(pc & 1) && R[CYCLES] < limit) {
    const at = slot(pc), index = slots[at];
    if (index > 0) {
      pc = runs[index](limit);
    } else if (--slots[at] === -HOT && at && !traps.has(pc)) {
      const source = translate(pc, (address) => mcu.readUint16(address), visits);
      slots[at] = runs.push(source ? (0, eval)(source) : handBack(pc)) - 1;
    } else {
      if (index < -HOT) slots[at] = -HOT;
      break;
    }
  }
  R[15] = pc & ~1;
  takeBack();
  clock.tick(R[CYCLES] * cycleNanos);
}

const visits = (pc) => (slots[slot(pc)] > 0 ? HOT : -slots[slot(pc)]);
const handBack = (pc) => () => pc | 1;

/**
 * Runs until the clock reaches `until` nanoseconds or `board.attention` is raised.
 * `board.traps` maps addresses in the ROM to functions that stand in for the code there.
 */
export function advance(board, until, fast) {
  const { traps } = board;
  while (clock.nanos < until && !board.attention) {
    const next = clock.nextAlarm ? Math.min(until, clock.nextAlarm.nanos) : until;
    if (core.waiting) {
      // The packages would sleep through an interrupt that was already pending at the WFI.
      if (interruptWaits()) core.waiting = false;
      else clock.tick(Math.ceil(next - clock.nanos));
      continue;
    }
    // Stopping short of the next alarm lets it fall on the very instruction that it would anyway.
    const limit = Math.min((next - clock.nanos) / cycleNanos - LONGEST - 2, 1e9) | 0;
    if (fast && limit > 0 && mayLend()) sprint(limit, traps);
    const trap = R[15] < ROM_SIZE && traps.get(R[15]);
    if (trap) trap();
    else clock.tick(core.executeInstruction() * cycleNanos);
  }
}

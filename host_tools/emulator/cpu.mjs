// Advances an RP2040 in emulated time: hot code by translation, the rest by rp2040js itself.
import { setFlagsFromString } from 'node:v8';
import {
  C, CYCLES, FLASH, FLASH_SIZE, LONGEST, N, PROGRAM_SIZE, RAM, RAM_SIZE, ROM_SIZE, V, Z, translate,
} from './thumb.mjs';

// V8's interpreter is slow on translated code; its baseline compiler shortens the warm-up.
setFlagsFromString('--always-sparkplug');

const HOT = 1000; // visits to an address before it is worth translating
const TIMER_RAW_HIGH = 0x40054024, TIMER_RAW_LOW = 0x40054028, SIO = 0xd0000000 | 0;

// These outlive a reboot, so that translations do too. Code never changes once it has run:
// CircuitPython copies its fast parts to RAM at start-up and generates none.
export const ram = new Uint8Array(RAM_SIZE), flash = new Uint8Array(FLASH_SIZE);
const R = new Int32Array(21);
const slots = new Int32Array((ROM_SIZE + PROGRAM_SIZE + RAM_SIZE) / 2); // -visits, or index in runs
const runs = [null];
let mcu, core, clock, cycleNanos;

function slot(pc) {
  if (pc >= RAM) return pc < RAM + RAM_SIZE ? (pc - RAM + ROM_SIZE + PROGRAM_SIZE) >> 1 : 0;
  if (pc >= FLASH) return pc < FLASH + PROGRAM_SIZE ? (pc - FLASH + ROM_SIZE) >> 1 : 0;
  return pc > 0 && pc < ROM_SIZE ? pc >> 1 : 0;
}

/** The registers that busy loops use. None of them touches an interrupt or an alarm. */
const io = {
  quietRead: (a) =>
    a === TIMER_RAW_LOW || a === TIMER_RAW_HIGH || a >> 9 === SIO >> 9 || a >> 12 === 0x50000 ||
    a === 0x4003c00c || a === 0x4004000c,
  quietWrite: (a) => a >= SIO + 0x60 && a < SIO + 0x180,
  read(a, spent) {
    if (a < 0) {
      R[CYCLES] -= 1;
      return mcu.sio.readUint32(a - SIO) | 0;
    }
    if (a >> 12 === 0x50000) return mcu.dma.readUint32(a & 0xfff) | 0;
    const nanos = clock.nanos + (R[CYCLES] + spent) * cycleNanos;
    R[CYCLES] += 2;
    if (a === TIMER_RAW_LOW) return (nanos / 1000) | 0;
    if (a === TIMER_RAW_HIGH) return (nanos / 1000 / 2 ** 32) | 0;
    return mcu.findPeripheral(a).status(nanos);
  },
  write(a, value) {
    R[CYCLES] -= 1;
    mcu.sio.writeUint32(a - SIO, value >>> 0);
  },
};

// Translated code finds these as globals, which V8 folds into constants.
Object.assign(globalThis, { R, io });
for (const [name, { buffer }] of Object.entries({ ram, flash })) {
  globalThis[`${name}U8`] = new Uint8Array(buffer);
  globalThis[`${name}U16`] = new Uint16Array(buffer);
  globalThis[`${name}I32`] = new Int32Array(buffer);
}

/** Makes a fresh RP2040 the one that runs, on the lasting RAM and flash. */
export function adopt(rp2040) {
  mcu = rp2040;
  ({ core, clock } = mcu);
  R.fill(0);
  core.registers = new Uint32Array(R.buffer, 0, 16);
  Object.assign(mcu, {
    sram: ram, sramView: new DataView(ram.buffer),
    flash, flash16: new Uint16Array(flash.buffer), flashView: new DataView(flash.buffer),
  });
  // A multiple of 1/64 ns adds up without rounding, however the cycles are grouped.
  const follow = (hertz) => (cycleNanos = Math.round(64e9 / hertz) / 64);
  follow(mcu.clkSys);
  mcu.addClockListener(follow);
}

/** Runs translated code for up to `limit` cycles, as long as there is some. */
function sprint(limit, traps) {
  R[N] = core.N ? -1 : 0;
  R[Z] = core.Z ? 0 : 1;
  R[C] = core.C ? 1 : 0;
  R[V] = core.V ? -1 : 0;
  R[CYCLES] = 0;
  let pc = R[15] & ~1;
  while (!(pc & 1) && R[CYCLES] < limit) {
    const at = slot(pc), index = slots[at];
    if (index > 0) {
      pc = runs[index](limit);
    } else if (--slots[at] === -HOT && at && !traps.has(pc)) {
      const source = translate(pc, (address) => mcu.readUint16(address));
      slots[at] = runs.push(source ? (0, eval)(source) : handBack(pc)) - 1;
    } else {
      if (index < -HOT) slots[at] = -HOT;
      break;
    }
  }
  R[15] = pc & ~1;
  core.N = R[N] < 0;
  core.Z = R[Z] === 0;
  core.C = R[C] !== 0;
  core.V = R[V] < 0;
  clock.tick(R[CYCLES] * cycleNanos);
}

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
      // rp2040js would sleep through an interrupt that was already pending at the WFI.
      if (core.pendingInterrupts & core.enabledInterrupts) core.waiting = false;
      else clock.tick(Math.ceil(next - clock.nanos));
      continue;
    }
    // Stopping short of the next alarm lets it fall on the very instruction that it would anyway.
    const limit = Math.min((next - clock.nanos) / cycleNanos - LONGEST - 2, 1e9) | 0;
    if (fast && limit > 0 && !core.interruptsUpdated) sprint(limit, traps);
    const trap = R[15] < ROM_SIZE && traps.get(R[15]);
    if (trap) trap();
    else clock.tick(core.executeInstruction() * cycleNanos);
  }
}

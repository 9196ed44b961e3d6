// The instructions that rp2350js lacks or gets wrong, served ahead of it.
// Each is given an instruction's two halves, and returns its cycles, or 0 if it is not its own.
import { nextInBlock } from './thumb.mjs';

const roundToEven = (x) => (Math.round(x) - x === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));
const roundAway = (x) => Math.sign(x) * Math.round(Math.abs(x));
const clamp = (x, least, most) => Math.max(least, Math.min(most, x));

/** The GPIO coprocessor, as in the SDK's hardware/gpio_coproc.h. */
function gpioUnit({ sio }, { r }) {
  const SET = 2, CLEAR = 3, OFFSETS = [0, 0x18, 8, 0x10]; // to write, toggle, set and clear
  const register = (bank) => (bank & 8 ? 4 : bank & 4 ? 0x30 : 0x10) + (bank & 1) * 4;
  const put = (bank, kind, mask) => sio.writeUint32(register(bank) + OFFSETS[kind], mask >>> 0, 0);
  const putBit = (bank, kind, pin) => put(bank | (pin >> 5), kind, 1 << (pin & 31));
  return (high, low) => {
    const bank = low & 15, first = r[low >> 12];
    if ((high & 0xfff0) === 0xec40) { // MCRR
      const second = r[high & 15], kind = (low >> 4) & 15;
      if (kind < 4) {
        put(bank, kind, first);
        put(bank | 1, kind, second);
      } else if (kind === 4) putBit(bank, second & 1 ? SET : CLEAR, first);
      else if (kind >= 8) put(bank | second, kind - 8, first);
      else if (second & 1) putBit(bank, kind - 4, first);
    } else if ((high & 0xff10) === 0xee00) { // MCR
      (high & 0x80 ? putBit : put)(bank, (high >> 5) & 3, first);
    } else if ((high & 0xff10) === 0xee10) { // MRC
      r[low >> 12] = sio.readUint32(register(bank), 0);
    } else return 0;
    return 1;
  };
}

function floatUnit(mcu, { r, s }) {
  const bits = new Uint32Array(s.buffer), integers = new Int32Array(s.buffer);

  function loadOrStore(high, low, d) {
    const rn = high & 15, single = (high & 0x120) === 0x100;
    const count = single ? 1 + ((low >> 8) & 1) : low & 255;
    const base = rn === 15 ? (r[15] + 4) & ~3 : r[rn];
    const moved = base + (low & 255) * (high & 128 ? 4 : -4);
    for (let i = 0, at = high & 256 ? moved : base; i < count; i++, at += 4) {
      if (high & 16) bits[d + i] = mcu.readUint32(at);
      else mcu.writeUint32(at, bits[d + i]);
    }
    if (high & 32) r[rn] = moved;
    return 2;
  }

  return (high, low) => {
    const d = ((low >> 11) & 30) | (low & 0x100 ? 0 : (high >> 6) & 1), rt = low >> 12;
    const n = ((high & 15) << 1) | ((low >> 7) & 1), m = ((low & 15) << 1) | ((low >> 5) & 1);
    if ((high & 0xffe0) === 0xee00 && (low & 0x17f) === 0x10) { // VMOV with one core register
      if (high & 16) r[rt] = bits[n];
      else bits[n] = r[rt];
    } else if ((high & 0xffe0) === 0xec40) { // VMOV with two
      if (high & 16) [r[rt], r[high & 15]] = [bits[m], bits[m + 1]];
      else [bits[m], bits[m + 1]] = [r[rt], r[high & 15]];
    } else if ((high & 0xfe00) === 0xec00) {
      return loadOrStore(high, low, d);
    } else if (low & 16) {
      return 0;
    } else if ((high & 0xffbc) === 0xfeb8) { // VRINTA, N, P and M
      s[d] = [roundAway, roundToEven, Math.ceil, Math.floor][high & 3](s[m]);
    } else if ((high & 0xffbe) === 0xeeb6 && low & 64) { // VRINTZ, R and X
      s[d] = !(high & 1) && low & 128 ? Math.trunc(s[m]) : roundToEven(s[m]);
    } else if ((high & 0xffbf) === 0xeeb8 && low & 64) { // VCVT from an integer
      s[d] = low & 128 ? integers[m] : bits[m];
    } else if ((high & 0xffbf) === 0xeeb0 && (low & 0xc0) === 64) { // VMOV
      bits[d] = bits[m];
    } else if ((high & 0xffbe) === 0xeebc && low & 64) { // VCVT to an integer
      const whole = low & 128 ? Math.trunc(s[m]) : roundToEven(s[m]);
      bits[d] = high & 1 ? clamp(whole, -(2 ** 31), 2 ** 31 - 1) : clamp(whole, 0, 2 ** 32 - 1);
    } else if ((high & 0xffb0) === 0xee00) { // VMLA, VMLS
      s[d] += Math.fround(s[n] * s[m]) * (low & 64 ? -1 : 1);
    } else return 0;
    return 1;
  };
}

/** SMLAL, UMLAL and UMAAL. */
function multiplyAndAdd({ r }, high, low) {
  const lower = low >> 12, upper = (low >> 8) & 15;
  const factor = (i) => BigInt(high & 0x20 ? r[i & 15] : r[i & 15] | 0);
  const added = BigInt(r[lower]) + (BigInt(r[upper]) << (low & 0xf0 ? 0n : 32n));
  const sum = factor(high) * factor(low) + added;
  r[lower] = Number(BigInt.asUintN(32, sum));
  r[upper] = Number(BigInt.asUintN(32, sum >> 32n));
  return 2;
}

function holds({ N, Z, C, V }, condition) {
  const tests = [Z, C, N, V, C && !Z, N === V, !Z && N === V, true];
  return tests[condition >> 1] !== !!(condition & 1);
}

export function serveMissing(mcu, core) {
  const { regs } = core, { r } = regs, gpio = gpioUnit(mcu, regs), float = floatUnit(mcu, regs);
  const units = { 0: gpio, 10: float, 11: float }, theirs = core.executeInstruction.bind(core);
  core.executeInstruction = () => {
    if (core.interruptsUpdated && core.checkForInterrupts()) return 12;
    const pc = r[15], high = mcu.readUint16(pc), multiplies = (high & 0xffd0) === 0xfbc0;
    if (!multiplies && (high & 0xec00) !== 0xec00) return theirs();
    const low = mcu.readUint16(pc + 2), it = regs.itState;
    if (it && !holds(regs, it >> 4)) return theirs();
    const cycles = multiplies ? multiplyAndAdd(regs, high, low) : units[(low >> 8) & 15]?.(high, low);
    if (!cycles) return theirs();
    r[15] = pc + 4;
    if (it) regs.itState = nextInBlock(it);
    return cycles;
  };
}

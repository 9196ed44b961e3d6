// Thumb's 32-bit instructions as JavaScript, at the packages' cycle counts.
// An RP2040 has only calls and barriers. `h` and `l` are an instruction's two halves.
import { CHIP, FLASH, FLASH_SIZE, RAM, RAM_SIZE } from './memory.mjs';
import {
  BYTE, HALF, LR, WORD, access, add, addWithCarry, c, flagless, holds, listed, logic, popToReturn, r,
  several, shiftBy, subtract,
} from './thumb.mjs';

const [CALL_CYCLES, BARRIER_CYCLES] = CHIP === 'rp2040' ? [3, 3] : [4, 2];
const plain = (code, cycles = 1) => (code ? { code, cycles } : null);
const fiveBits = (l) => ((l >> 10) & 28) | ((l >> 6) & 3);

/** AND, ADD and their like, on `value`. `carry` is what shifting it has left over, if anything. */
function operation(h, l, value, carry) {
  const kind = (h >> 5) & 15, setsFlags = h & 16, d = (l >> 8) & 15, moves = (h & 15) === 15;
  if ((d === 15 && !setsFlags) || (moves && kind !== 2 && kind !== 3)) return null;
  const to = d === 15 ? 't' : r(d), x = moves ? 0 : r(h & 15);
  const bits = (operator) => `b=${value};${carry ? `${c}=${carry};` : ''}${logic(to, `${x}${operator}b`)}`;
  const code = {
    0: bits('&'), 1: bits('&~'), 2: bits('|'), 3: bits('|~'), 4: bits('^'), 8: add(to, x, value),
    10: addWithCarry(to, x, value), 11: addWithCarry(to, x, `~(${value})`),
    13: subtract(to, x, value), 14: subtract(to, value, x),
  }[kind];
  return plain(code && !setsFlags ? flagless(code) : code);
}

function withConstant(h, l) {
  const imm12 = ((h & 0x400) << 1) | ((l >> 4) & 0x700) | (l & 255);
  if (!(h & 0x200)) {
    if (imm12 < 0x400) return operation(h, l, Math.imul(imm12 & 255, [1, 0x10001, 0x1000100, 0x1010101][imm12 >> 8]));
    const turn = imm12 >> 7, byte = 128 | (imm12 & 127), value = (byte >>> turn) | (byte << (32 - turn));
    return operation(h, l, value, `${value >>> 31}`);
  }
  const n = h & 15, x = r(n), to = r((l >> 8) & 15), lowest = fiveBits(l), width = (l & 31) + 1;
  const mask = (-1 >>> (32 - width)) & (-1 << lowest);
  switch ((h >> 4) & 31) {
    case 0: return plain(n !== 15 && `${to}=${x}+${imm12}|0;`);
    case 10: return plain(n !== 15 && `${to}=${x}-${imm12}|0;`);
    case 4: return plain(`${to}=${(n << 12) | imm12};`); // MOVW
    case 12: return plain(`${to}=${to}&65535|${((n << 12) | imm12) << 16};`); // MOVT
    case 20: return plain(`${to}=${x}<<${32 - lowest - width}>>${32 - width};`); // SBFX
    case 28: return plain(`${to}=${x}<<${32 - lowest - width}>>>${32 - width}|0;`); // UBFX
    case 22: return plain(`${to}=${to}&${~mask}${n === 15 ? '' : `|${x}<<${lowest}&${mask}`};`); // BFI
  }
  return null;
}

function withShifted(h, l) {
  const kind = (l >> 4) & 3, by = fiveBits(l), m = r(l & 15);
  if (kind === 3 && !by) return null;
  const value = [`${m}<<${by}`, by ? `${m}>>>${by}|0` : '0', `${m}>>${by || 31}`, `${m}>>>${by}|${m}<<${32 - by}`];
  return operation(h, l, value[kind], kind ? `${m}>>${(by - 1) & 31}&1` : by && `${m}>>${32 - by}&1`);
}

function withRegisters(h, l) {
  const x = r(h & 15), m = r(l & 15), to = r((l >> 8) & 15), added = l >> 12 === 15 ? 0 : r(l >> 12);
  if ((h & 0xff80) === 0xfa00 && (l & 0xf0f0) === 0xf000) {
    const code = shiftBy((h >> 5) & 3, to, x, m);
    return plain(h & 16 ? code : flagless(code));
  }
  if ((h & 0xffa0) === 0xfa00 && (l & 0xf0f0) === 0xf080) { // SXTAH and its like
    const cut = { 0: '<<16>>16', 1: '&65535', 4: '<<24>>24', 5: '&255' }[(h >> 4) & 7];
    return plain(`${to}=(${m}${cut})${(h & 15) === 15 ? '' : `+${x}`}|0;`);
  }
  const half = (reg, top) => `${reg}${top ? '' : '<<16'}>>16`;
  switch (h & 0xfff0) {
    case 0xfab0: return plain((l & 0xf0f0) === 0xf080 && `${to}=Math.clz32(${m});`);
    case 0xfb00: return plain(!(l & 0xe0) && `${to}=${added}${l & 16 ? '-' : '+'}Math.imul(${x},${m})|0;`, 2);
    case 0xfb10: return plain(!(l & 0xc0) && `${to}=${added}+Math.imul(${half(x, l & 32)},${half(m, l & 16)})|0;`);
    case 0xfb90: return plain(`${to}=${m}?${x}/${m}|0:0;`, 12);
    case 0xfbb0: return plain(`${to}=${m}?(${x}>>>0)/(${m}>>>0)|0:0;`, 12);
  }
  return null;
}

function branch(h, l, { pc }) {
  const sign = h & 0x400 ? -1 : 0, near = (l & 0x7ff) << 1;
  if (l & 0x1000) {
    const top = ((~(l >> 13 ^ sign) & 1) << 23) | ((~(l >> 11 ^ sign) & 1) << 22);
    const to = pc + 4 + ((sign << 24) | top | ((h & 0x3ff) << 12) | near);
    return l & 0x4000 ? { code: `${LR}=${pc + 5};`, cycles: CALL_CYCLES, to, calls: true } : { code: '', cycles: 3, to };
  }
  if (h === 0xf3bf && (l & 0xffc0) === 0x8f40) return { code: '', cycles: BARRIER_CYCLES };
  if (l & 0x4000 || ((h >> 6) & 15) >= 14) return null;
  const by = (sign << 20) | (((l >> 11) & 1) << 19) | (((l >> 13) & 1) << 18) | ((h & 63) << 12) | near;
  return { test: holds((h >> 6) & 15), cycles: 1, to: pc + 4 + by };
}

function transferOne(h, l, { pc, leave, spent, word }) {
  const base = r(h & 15), load = !!(h & 16), width = [BYTE, HALF, WORD][(h >> 5) & 3];
  const extend = h & 0x100 ? (width === BYTE ? '<<24>>24' : '<<16>>16') : '';
  let address, after = '';
  if ((h & 15) === 15) address = ((pc + 4) & ~3) + (h & 128 ? l & 0xfff : -(l & 0xfff));
  else if (h & 128) address = `${base}+${l & 0xfff}`;
  else if (!(l & 0x800)) address = `${base}+(${r(l & 15)}<<${(l >> 4) & 3})`;
  else {
    const by = `${l & 0x200 ? '+' : '-'}${l & 255}`;
    address = l & 0x400 ? base + by : base;
    if (l & 0x100) after = `${base}=a${l & 0x400 ? '' : by}|0;`;
  }
  const moving = (reg) => access({ ...width, load, extend, reg, address, wait: 0 }, leave, spent);
  if (l >> 12 !== 15) return plain(moving(r(l >> 12)) + after, 2);
  if (width !== WORD || !load) return null;
  if ((h & 15) === 15) return { code: '', cycles: 2, to: word(address) & ~1 }; // a far jump
  return { code: `${moving('t')}if(t<0)${leave}${after}`, cycles: 2, to: 't', returns: (h & 15) === 13 };
}

function transferTwo(h, l, { leave }) {
  const base = r(h & 15), by = `${h & 128 ? '+' : '-'}${(l & 255) * 4}`;
  const first = r(l >> 12), second = r((l >> 8) & 15);
  const within = (start, size) => `if((b=a-${start}|0)>>>0<${size - 4})`;
  const load = (memory) => `{${first}=${memory}I32[b>>=2];${second}=${memory}I32[b+1];}`;
  let code = `a=${h & 256 ? base + by : base}|0;if(a&3)${leave}${within(RAM, RAM_SIZE)}`;
  if (h & 16) code += `${load('ram')}else ${within(FLASH, FLASH_SIZE)}${load('flash')}`;
  else code += `{ramI32[b>>=2]=${first};ramI32[b+1]=${second};}`;
  return plain(`${code}else${leave}${h & 32 ? `${base}=a${h & 256 ? '' : by}|0;` : ''}`, 3);
}

function transferSeveral(h, l, { leave }) {
  const regs = listed(l & 0x7fff).map(r), base = r(h & 15), size = 4 * regs.length, up = h & 128;
  if (l & 0x8000) {
    return h === 0xe8bd ? { code: popToReturn(regs, leave), cycles: 2 + regs.length, to: 't', returns: true } : null;
  }
  const after = h & 32 ? `${base}=a${up ? `+${size}|0` : ''};` : '';
  return plain(several(!!(h & 16), regs, up ? base : `${base}-${size}`, leave) + after, 1 + regs.length);
}

function branchByTable(h, l, { pc, leave, spent }) {
  const address = `${(h & 15) === 15 ? pc + 4 : r(h & 15)}+(${r(l & 15)}<<${(l >> 4) & 1})`;
  const fetch = access({ ...(l & 16 ? HALF : BYTE), load: true, reg: 't', address }, leave, spent);
  return { code: `${fetch}t=${pc + 4}+2*t|0;`, cycles: 3, to: 't' };
}

/** What translate.mjs needs to know of the instruction, or null if it is not ours. */
export function wide(h, l, place) {
  if (h >> 11 === 30) return l & 0x8000 ? branch(h, l, place) : withConstant(h, l);
  if ((h & 0xfe00) === 0xea00) return withShifted(h, l);
  if ((h & 0xfe00) === 0xfa00) return withRegisters(h, l);
  if ((h & 0xfe00) === 0xf800 && (h & 0x60) !== 0x60) return transferOne(h, l, place);
  if ((h & 0xfe40) === 0xe800 && [1, 2].includes((h >> 7) & 3)) return transferSeveral(h, l, place);
  if ((h & 0xfff0) === 0xe8d0 && (l & 0xffe0) === 0xf000) return branchByTable(h, l, place);
  if ((h & 0xfe40) === 0xe840 && h & 0x120 && (h & 15) !== 15) return transferTwo(h, l, place);
  return null;
}

// Thumb's 16-bit instructions as JavaScript, at the packages' cycle counts.
import { C, FLASH, FLASH_SIZE, N, RAM, RAM_SIZE, V, Z } from './memory.mjs';

export const r = (i) => `R[${i}]`;
export const [n, z, c, v, SP, LR] = [N, Z, C, V, 13, 14].map(r);
const CONDITIONS = [
  `${z}===0`, `${c}!==0`, `${n}<0`, `${v}<0`, `${c}!==0&&${z}!==0`, `(${n}^${v})>=0`,
  `(${n}^${v})>=0&&${z}!==0`,
];
export const BYTE = { size: 1, view: 'U8' }, HALF = { size: 2, view: 'U16' }, WORD = { size: 4, view: 'I32' };
export const signed = (value, bits) => (value << (32 - bits)) >> (32 - bits);
export const listed = (mask) => [...Array(16).keys()].filter((i) => mask & (1 << i));
export const holds = (condition) =>
  condition >= 14 ? 'true' : `${condition & 1 ? '!' : ''}(${CONDITIONS[condition >> 1]})`;
/** The state of an if-then block, one instruction on. */
export const nextInBlock = (it) => (it & 7 ? (it & 0xe0) | ((it << 1) & 31) : 0);
/** The same code with its flags thrown away, as in an if-then block or without the S bit. */
export const flagless = (code) => code.replace(/R\[1[6789]\]=(?!=)/g, 'u=');

export const logic = (to, value) => `${to}=${n}=${z}=${value};`;
export const add = (to, x, y) =>
  `a=${x};b=${y};${logic(to, 't=a+b|0')}${c}=t>>>0<a>>>0?1:0;${v}=(a^t)&(b^t);`;
export const subtract = (to, x, y) =>
  `a=${x};b=${y};${logic(to, 't=a-b|0')}${c}=a>>>0>=b>>>0?1:0;${v}=(a^b)&(a^t);`;
export const addWithCarry = (to, x, y) =>
  `a=${x};b=${y};${logic(to, `t=a+b+${c}|0`)}${c}=(a&b|(a|b)&~t)>>>31;${v}=(a^t)&(b^t);`;
const SHIFTS = [ // the carry and the result of LSL, LSR, ASR and ROR
  ['b>32?0:a>>32-b&1', 'b>31?0:a<<b'], ['b>32?0:a>>b-1&1', 'b>31?0:a>>>b|0'],
  ['a>>(b>32?31:b-1)&1', 'a>>(b>31?31:b)'], ['a>>b-1&1', 'a>>>b|a<<32-b'],
];
export const shiftBy = (kind, to, x, by) =>
  `a=${x};b=${by}&255;if(b)${c}=${SHIFTS[kind][0]};${logic(to, SHIFTS[kind][1])}`;

/** The code of an instruction that takes one cycle and touches registers alone, or null. */
function arithmetic(op, pc) {
  const d = `R[${op & 7}]`, m = `R[${(op >> 3) & 7}]`, high = `R[${(op >> 8) & 7}]`;
  const imm5 = (op >> 6) & 31, imm8 = op & 255;
  switch (op >> 11) {
    case 0: return `a=${m};${imm5 ? `${c}=a>>${32 - imm5}&1;` : ''}${logic(d, `a<<${imm5}`)}`;
    case 1: return `a=${m};${c}=a>>${(imm5 - 1) & 31}&1;${logic(d, imm5 ? `a>>>${imm5}` : 0)}`;
    case 2: return `a=${m};${c}=a>>${(imm5 - 1) & 31}&1;${logic(d, `a>>${imm5 || 31}`)}`;
    case 3: return (op & 0x200 ? subtract : add)(d, m, op & 0x400 ? imm5 & 7 : `R[${imm5 & 7}]`);
    case 4: return logic(high, imm8);
    case 5: return subtract('t', high, imm8);
    case 6: return add(high, high, imm8);
    case 7: return subtract(high, high, imm8);
    case 20: return `${high}=${(pc & ~3) + 4 + imm8 * 4};`;
    case 21: return `${high}=${SP}+${imm8 * 4}|0;`;
  }
  if (op >> 8 === 0xb0) return `${SP}=${SP}${op & 128 ? '-' : '+'}${(op & 127) * 4}|0;`;
  if (op === 0xbf00) return '';
  switch (op & 0xffc0) {
    case 0x4000: return logic(d, `${d}&${m}`);
    case 0x4040: return logic(d, `${d}^${m}`);
    case 0x4080: return shiftBy(0, d, d, m);
    case 0x40c0: return shiftBy(1, d, d, m);
    case 0x4100: return shiftBy(2, d, d, m);
    case 0x4140: return addWithCarry(d, d, m);
    case 0x4180: return addWithCarry(d, d, `~${m}`);
    case 0x41c0: return shiftBy(3, d, d, m);
    case 0x4200: return logic('t', `${d}&${m}`);
    case 0x4240: return subtract(d, 0, m);
    case 0x4280: return subtract('t', d, m);
    case 0x42c0: return add('t', d, m);
    case 0x4300: return logic(d, `${d}|${m}`);
    case 0x4340: return logic(d, `Math.imul(${d},${m})`);
    case 0x4380: return logic(d, `${d}&~${m}`);
    case 0x43c0: return logic(d, `~${m}`);
    case 0xb200: return `${d}=${m}<<16>>16;`;
    case 0xb240: return `${d}=${m}<<24>>24;`;
    case 0xb280: return `${d}=${m}&65535;`;
    case 0xb2c0: return `${d}=${m}&255;`;
    case 0xba00: return `a=${m};${d}=a<<24|(a&65280)<<8|a>>8&65280|a>>>24;`;
    case 0xba40: return `a=${m};${d}=(a&0xff00ff)<<8|a>>8&0xff00ff;`;
  }
  const to = ((op >> 4) & 8) | (op & 7), from = (op >> 3) & 15;
  if (to === 15 || from === 15) return null;
  const aligned = to === 13 ? '&~3' : '|0';
  switch (op >> 8) {
    case 0x44: return `R[${to}]=R[${to}]+R[${from}]${aligned};`;
    case 0x45: return subtract('t', `R[${to}]`, `R[${from}]`);
    case 0x46: return `R[${to}]=R[${from}]${aligned};`;
  }
  return null;
}

/** What a single load or store moves, and where; or null. */
function transfer(op, pc) {
  const low = `R[${op & 7}]`, base = `R[${(op >> 3) & 7}]`, high = `R[${(op >> 8) & 7}]`;
  const load = !!(op & 0x800), offset = (op >> 6) & 31;
  const indexed = (width) => ({ ...width, load, reg: low, address: `${base}+${offset * width.size}` });
  switch (op >> 12) {
    case 4: return load ? { ...WORD, load, reg: high, address: (pc & ~3) + 4 + (op & 255) * 4 } : null;
    case 5: {
      const kind = (op >> 9) & 7, width = [WORD, HALF, BYTE, BYTE, WORD, HALF, BYTE, HALF][kind];
      const extend = { 3: '<<24>>24', 7: '<<16>>16' }[kind];
      return { ...width, load: kind > 2, extend, reg: low, address: `${base}+R[${offset & 7}]` };
    }
    case 6: return indexed(WORD);
    case 7: return indexed(BYTE);
    case 8: return indexed(HALF);
    case 9: return { ...WORD, load, reg: high, address: `${SP}+${(op & 255) * 4}` };
  }
  return null;
}

/**
 * Code for that transfer. `leave` hands the instruction back, `spent` cycles precede it,
 * and a peripheral makes it `wait` for some more.
 */
export function access({ size, view, load, reg, address, extend = '', wait = 2 }, leave, spent) {
  const within = (base, length) => `(b=a-${base}|0)>>>0<${length}`;
  const cell = (memory) => `${memory}${view}[b>>${size >> 1}]`;
  let code = `a=${address}|0;${size > 1 ? `if(a&${size - 1})${leave}` : ''}`;
  if (load) {
    code += `if(${within(RAM, RAM_SIZE)})${reg}=${cell('ram')}${extend};`;
    code += `else if(${within(FLASH, FLASH_SIZE)})${reg}=${cell('flash')}${extend};`;
    if (size === 4) code += `else if(io.quietRead(a))${reg}=io.read(a,${spent},${wait});`;
  } else {
    code += `if(${within(RAM, RAM_SIZE)})${cell('ram')}=${reg};`;
    if (size === 4) code += `else if(io.quietWrite(a))io.write(a,${reg});`;
  }
  return `${code}else${leave}`;
}

/** Code that moves `regs` to or from consecutive words of RAM at `address`. */
export function several(load, regs, address, leave) {
  const moves = regs.map((reg, i) => (load ? `${reg}=ramI32[b+${i}];` : `ramI32[b+${i}]=${reg};`));
  const check = `a=${address}|0;b=a-${RAM}|0;if(b&3||b>>>0>${RAM_SIZE - 4 * regs.length})${leave}`;
  return `${check}b>>=2;${moves.join('')}`;
}

/** Loads `regs`, and t after them, from the stack. A negative t would end an interrupt. */
export const popToReturn = (regs, leave) =>
  `if(ramI32[(${SP}-${RAM}>>2)+${regs.length}]<0)${leave}` +
  `${several(true, [...regs, 't'], SP, leave)}${SP}=a+${4 * regs.length + 4}|0;`;

/** What translate.mjs needs to know of the instruction `op`, or null if it is not ours. */
export function narrow(op, { pc, inBlock, spent, leave, word }) {
  const simple = arithmetic(op, pc), move = transfer(op, pc), regs = listed(op & 255).map(r);
  if (simple !== null) {
    const compares = op >> 11 === 5 || op >> 8 === 0x45 || [0x4200, 0x4280, 0x42c0].includes(op & 0xffc0);
    return { code: inBlock && !compares ? flagless(simple) : simple, cycles: 1 };
  }
  if (move) {
    const constant = typeof move.address === 'number' && move.address < RAM;
    return { code: constant ? `${move.reg}=${word(move.address)};` : access(move, leave, spent), cycles: 2 };
  }
  if (op >> 12 === 13 && op < 0xde00) { // B with a condition
    return { test: holds((op >> 8) & 15), cycles: 2, to: pc + 4 + signed(op, 8) * 2 };
  }
  if ((op & 0xf500) === 0xb100) { // CBZ, CBNZ
    const to = pc + 4 + (((op >> 3) & 64) | ((op >> 2) & 62));
    return { test: `${r(op & 7)}${op & 0x800 ? '!' : '='}==0`, cycles: 2, to };
  }
  if (op >> 11 === 28) return { code: '', cycles: 2, to: pc + 4 + signed(op, 11) * 2 }; // B
  const fetch = `t=${r((op >> 3) & 15)};`;
  if ((op & 0xff87) === 0x4780) return { code: `${fetch}${LR}=${pc + 3};`, cycles: 2, to: 't' }; // BLX
  if ([0x4700, 0x4687].includes(op & 0xff87) && (op & 0x78) !== 0x78) { // BX, MOV PC
    return { code: `${fetch}if(t<0)${leave}`, cycles: 2, to: 't', returns: true };
  }
  const cycles = 1 + regs.length;
  if (op >> 9 === 0x5a) { // PUSH
    const all = op & 0x100 ? [...regs, LR] : regs;
    return { code: `${several(false, all, `${SP}-${4 * all.length}`, leave)}${SP}=a;`, cycles };
  }
  if (op >> 8 === 0xbd) return { code: popToReturn(regs, leave), cycles: cycles + 2, to: 't', returns: true };
  if (op >> 8 === 0xbc || op >> 12 === 12) { // POP, LDMIA, STMIA
    const base = op >> 12 === 12 ? r((op >> 8) & 7) : SP;
    const after = regs.includes(base) ? '' : `${base}=a+${4 * regs.length}|0;`;
    return { code: several(!!(op & 0x800), regs, base, leave) + after, cycles };
  }
  return null;
}

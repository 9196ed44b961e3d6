// Translates a run of Thumb instructions into one JavaScript function, at rp2040js's cycle counts.
// Whatever could raise an interrupt or set an alarm ends the run and is left to rp2040js.

// R holds r0 to r15 and then these. N and V are sign bits, Z is set when R[Z] is 0, C is 0 or 1.
export const N = 16, Z = 17, C = 18, V = 19, CYCLES = 20;
export const RAM = 0x20000000, RAM_SIZE = 264 * 1024, FLASH = 0x10000000, FLASH_SIZE = 1 << 21;
export const ROM_SIZE = 0x4000, PROGRAM_SIZE = 0xff000;
/** No pass through a translated run takes more cycles than this. Longer runs warm up slower. */
export const LONGEST = 64;

const [n, z, c, v, SP, LR] = [N, Z, C, V, 13, 14].map((i) => `R[${i}]`);
const CONDITIONS = [
  `${z}===0`, `${c}!==0`, `${n}<0`, `${v}<0`, `${c}!==0&&${z}!==0`, `(${n}^${v})>=0`,
  `(${n}^${v})>=0&&${z}!==0`,
];
const BYTE = { size: 1, view: 'U8' }, HALF = { size: 2, view: 'U16' }, WORD = { size: 4, view: 'I32' };
const signed = (value, bits) => (value << (32 - bits)) >> (32 - bits);
const listed = (mask) => [0, 1, 2, 3, 4, 5, 6, 7].filter((i) => mask & (1 << i));

const logic = (to, value) => `${to}=${n}=${z}=${value};`;
const add = (to, x, y) =>
  `a=${x};b=${y};${logic(to, 't=a+b|0')}${c}=t>>>0<a>>>0?1:0;${v}=(a^t)&(b^t);`;
const subtract = (to, x, y) =>
  `a=${x};b=${y};${logic(to, 't=a-b|0')}${c}=a>>>0>=b>>>0?1:0;${v}=(a^b)&(a^t);`;
const addWithCarry = (to, x, y) =>
  `a=${x};b=${y};${logic(to, `t=a+b+${c}|0`)}${c}=(a&b|(a|b)&~t)>>>31;${v}=(a^t)&(b^t);`;
const shiftBy = (d, m, carry, value) =>
  `a=${d};b=${m}&255;if(b)${c}=${carry};${logic(d, value)}`;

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
    case 0x4080: return shiftBy(d, m, 'b>32?0:a>>32-b&1', 'b>31?0:a<<b');
    case 0x40c0: return shiftBy(d, m, 'b>32?0:a>>b-1&1', 'b>31?0:a>>>b|0');
    case 0x4100: return shiftBy(d, m, 'a>>(b>32?31:b-1)&1', 'a>>(b>31?31:b)');
    case 0x4140: return addWithCarry(d, d, m);
    case 0x4180: return addWithCarry(d, d, `~${m}`);
    case 0x41c0: return shiftBy(d, m, 'a>>b-1&1', 'a>>>b|a<<32-b');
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

/** Code for that transfer. `leave` hands the instruction to rp2040js; `spent` cycles precede it. */
function access({ size, view, load, reg, address, extend = '' }, leave, spent) {
  const within = (base, length) => `(b=a-${base}|0)>>>0<${length}`;
  const cell = (memory) => `${memory}${view}[b>>${size >> 1}]`;
  let code = `a=${address}|0;${size > 1 ? `if(a&${size - 1})${leave}` : ''}`;
  if (load) {
    code += `if(${within(RAM, RAM_SIZE)})${reg}=${cell('ram')}${extend};`;
    code += `else if(${within(FLASH, FLASH_SIZE)})${reg}=${cell('flash')}${extend};`;
    if (size === 4) code += `else if(io.quietRead(a))${reg}=io.read(a,${spent});`;
  } else {
    code += `if(${within(RAM, RAM_SIZE)})${cell('ram')}=${reg};`;
    if (size === 4) code += `else if(io.quietWrite(a))io.write(a,${reg});`;
  }
  return `${code}else${leave}`;
}

/** Code that moves `regs` to or from consecutive words of RAM at `address`. */
function several(load, regs, address, leave) {
  const moves = regs.map((reg, i) => (load ? `${reg}=ramI32[b+${i}];` : `ramI32[b+${i}]=${reg};`));
  const check = `a=${address}|0;b=a-${RAM}|0;if(b&3||b>>>0>${RAM_SIZE - 4 * regs.length})${leave}`;
  return `${check}b>>=2;${moves.join('')}`;
}

/**
 * The source of `(limit) => next pc` for the code at `start`, or null if its first instruction is
 * not ours. The function adds to R[CYCLES], and loops only while that is below `limit`.
 * An odd result means: let rp2040js run the instruction there.
 */
export function translate(start, read16) {
  let code = '', pc = start, cycles = 0, worst = 0;
  const returns = [], seen = new Set();
  const exit = (to, more = 0) => `{R[${CYCLES}]+=${cycles + more};return ${to};}`;
  const jump = (to, more = 0) =>
    to === start
      ? `{if((R[${CYCLES}]+=${cycles + more})<limit)continue;return ${start};}`
      : exit(to, more);
  /** Goes on at the address in t: in this run, if that is where a call within it came from. */
  const goOn = () => {
    pc = returns.pop();
    code += pc === undefined ? exit('t&~1') : `if(t!==${pc | 1})${exit('t&~1')}`;
  };

  while (pc !== undefined) {
    const place = `${pc} ${returns}`;
    if (seen.has(place) || worst > LONGEST - 20) {
      code += jump(pc);
      break;
    }
    seen.add(place);
    const op = read16(pc), leave = exit(pc | 1), before = cycles;
    const simple = arithmetic(op, pc), move = transfer(op, pc);
    const regs = listed(op).map((i) => `R[${i}]`), base = `R[${(op >> 8) & 7}]`;
    pc += 2;
    if (simple !== null) {
      code += simple;
      cycles += 1;
    } else if (move) {
      const constant = typeof move.address === 'number' && move.address < RAM;
      code += constant
        ? `${move.reg}=${read16(move.address) | (read16(move.address + 2) << 16)};`
        : access(move, leave, cycles);
      cycles += 2;
      worst += 2; // a peripheral is slower than memory
    } else if (op >> 12 === 13 && op < 0xde00) {
      const test = `${op & 0x100 ? '!' : ''}(${CONDITIONS[(op >> 9) & 7]})`;
      code += `if(${test})${jump(pc + 2 + signed(op, 8) * 2, 2)}`;
      cycles += 1;
    } else if (op >> 11 === 28) {
      pc += 2 + signed(op, 11) * 2;
      cycles += 2;
    } else if (op >> 11 === 30 && (read16(pc) & 0xd000) === 0xd000) { // BL
      const low = read16(pc), sign = op & 0x400 ? -1 : 0;
      const top = ((~(low >> 13 ^ sign) & 1) << 23) | ((~(low >> 11 ^ sign) & 1) << 22);
      returns.push((pc += 2));
      code += `${LR}=${pc | 1};`;
      pc += (sign << 24) | top | ((op & 0x3ff) << 12) | ((low & 0x7ff) << 1);
      cycles += 3;
    } else if (op === 0xf3bf && (read16(pc) & 0xffc0) === 0x8f40) { // DSB, DMB, ISB
      pc += 2;
      cycles += 3;
    } else if ((op & 0xff87) === 0x4780) { // BLX
      code += `t=R[${(op >> 3) & 15}];${LR}=${pc | 1};${exit('t&~1', 2)}`;
      break;
    } else if (((op & 0xff87) === 0x4700 || (op & 0xff87) === 0x4687) && (op & 0x78) !== 0x78) {
      // BX or MOV PC. A negative address is the return from an interrupt.
      code += `t=R[${(op >> 3) & 15}];if(t<0)${leave}`;
      cycles += 2;
      goOn();
    } else if (op >> 9 === 0x5a) { // PUSH
      const all = op & 0x100 ? [...regs, LR] : regs;
      code += `${several(false, all, `${SP}-${4 * all.length}`, leave)}${SP}=a;`;
      cycles += 1 + regs.length;
    } else if (op >> 9 === 0x5e) { // POP
      const all = op & 0x100 ? [...regs, 't'] : regs;
      if (op & 0x100) code += `if(ramI32[(${SP}-${RAM}>>2)+${regs.length}]<0)${leave}`;
      code += `${several(true, all, SP, leave)}${SP}=a+${4 * all.length}|0;`;
      cycles += 1 + regs.length + (op & 0x100 ? 2 : 0);
      if (op & 0x100) goOn();
    } else if (op >> 12 === 12) { // LDMIA, STMIA
      code += several(!!(op & 0x800), regs, base, leave);
      if (!regs.includes(base)) code += `${base}=a+${4 * regs.length}|0;`;
      cycles += 1 + regs.length;
    } else {
      if (!cycles) return null;
      code += leave;
      break;
    }
    worst += cycles - before;
  }
  return `(function run_${start.toString(16)}(limit){let a=0,b=0,t=0;for(;;){${code}}})`;
}

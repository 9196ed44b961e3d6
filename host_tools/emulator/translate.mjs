// Translates a run of instructions into one JavaScript function.
// Whatever could raise an interrupt or set an alarm ends the run and is left to the package.
import { CYCLES, IT } from './memory.mjs';
import { holds, narrow, nextInBlock } from './thumb.mjs';
import { wide } from './thumb2.mjs';

const ENOUGH = 32; // cycles in a run. Longer ones warm up more slowly.
/** No pass through a run takes more cycles than this, with its waits and a last if-then block. */
export const LONGEST = 96;

/**
 * The source of `(limit) => next pc` for the code at `start`, or null if its first instruction is
 * not ours. The function adds to R[CYCLES], and loops only while that is below `limit`.
 * An odd result means: let the package run the instruction there.
 *
 * `narrow` and `wide` give an instruction's `code` and `cycles`. One that always branches has `to`:
 * an address, or 't' if its code leaves that in t. It may say that it `calls` or `returns`.
 * One that branches only if its `test` holds takes one cycle otherwise, and the run follows the
 * way that has had more `visits`.
 */
export function translate(start, read16, visits) {
  let source = '', pc = start, spent = 0, it = 0;
  const callers = [], seen = new Set();
  const word = (at) => read16(at) | (read16(at + 2) << 16);
  const exit = (to, more = 0) => `{R[${CYCLES}]+=${spent + more};return ${to};}`;
  const jump = (to, more = 0) =>
    to === start ? `{if((R[${CYCLES}]+=${spent + more})<limit)continue;return ${start};}` : exit(to, more);

  while (pc !== undefined) {
    const visit = `${pc} ${callers}`;
    if (!it && (seen.has(visit) || spent > ENOUGH)) {
      source += jump(pc);
      break;
    }
    seen.add(visit);
    const op = read16(pc), isWide = op >= 0xe800;
    if (op >> 8 === 0xbf && op & 15) {
      [it, pc, spent] = [op & 255, pc + 2, spent + 1];
      continue;
    }
    const leave = it ? `{R[${IT}]=${it};${exit(pc | 1)}}` : exit(pc | 1);
    const place = { pc, inBlock: it !== 0, spent, leave, word };
    const instruction = isWide ? wide(op, read16(pc + 2), place) : narrow(op, place);
    if (!instruction) {
      if (!spent) return null;
      source += leave;
      break;
    }
    const { code, test, cycles, to, calls, returns } = instruction;
    pc += isWide ? 4 : 2;
    if (test) {
      const taken = visits(to) > visits(pc);
      source += taken ? `if(!(${test}))${jump(pc, 1)}` : `if(${test})${jump(to, cycles)}`;
      [pc, spent] = taken ? [to, spent + cycles] : [pc, spent + 1];
      continue;
    }
    if (it) { // An instruction that is skipped takes one cycle.
      const end = to === 't' ? exit('t&~1', cycles) : to ? jump(to, cycles) : `R[${CYCLES}]+=${cycles - 1};`;
      source += `if(${holds(it >> 4)}){${code}${end}}`;
      spent += 1;
      it = nextInBlock(it);
      continue;
    }
    source += code;
    spent += cycles;
    if (calls) callers.push(pc);
    if (to === 't') { // The run goes on, if t is where a call within it came from.
      pc = returns ? callers.pop() : undefined;
      source += pc === undefined ? exit('t&~1') : `if(t!==${pc | 1})${exit('t&~1')}`;
    } else if (to) pc = to;
  }
  return `(function run_${start.toString(16)}(limit){let a=0,b=0,t=0,u=0;for(;;){${source}}})`;
}

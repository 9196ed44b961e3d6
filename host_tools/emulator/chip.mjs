// The chip that this process emulates. rp2040.mjs and rp2350.mjs export the same names.
import { CHIP } from './memory.mjs';

export const chip = await import(`./${CHIP}.mjs`);

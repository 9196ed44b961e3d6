// The registers and memories of the chip that this process emulates, which its argument names.
// They outlive a reboot, so that translated code does too.

export const CHIP = process.argv[2];
export const [ROM_SIZE, RAM_SIZE, FLASH_SIZE] = {
  rp2040: [16 << 10, 264 << 10, 2 << 20],
  rp2350: [32 << 10, 520 << 10, 4 << 20],
}[CHIP];
export const RAM = 0x20000000, FLASH = 0x10000000, PROGRAM_SIZE = 0xff000;

// R holds r0 to r15 and then these. N and V are sign bits, Z is set when R[Z] is 0, C is 0 or 1.
// IT is the state of an if-then block that translated code has left half-way.
export const N = 16, Z = 17, C = 18, V = 19, CYCLES = 20, IT = 21;
export const R = new Int32Array(22);
export const ram = new Uint8Array(RAM_SIZE), flash = new Uint8Array(FLASH_SIZE);

// Translated code finds these as globals, which V8 folds into constants.
globalThis.R = R;
for (const [name, { buffer }] of Object.entries({ ram, flash })) {
  globalThis[`${name}U8`] = new Uint8Array(buffer);
  globalThis[`${name}U16`] = new Uint16Array(buffer);
  globalThis[`${name}I32`] = new Int32Array(buffer);
}

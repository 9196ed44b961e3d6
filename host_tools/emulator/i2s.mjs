// The amplifier: it takes the samples that DMA feeds to a PIO state machine, at that machine's pace.
// The pins' waveforms are not modelled. Only a Pico 2 has one.

const CYCLES_A_SAMPLE = 32 * 6; // CircuitPython's I2S program: two channels of 16 bits
const PIO = 0x50200000, PIO_SIZE = 0x100000, FIRST_FIFO = 0x10;

/** `heard(startNanos, hertz, samples)` is given each block as it begins, unless it is silence. */
export function attachI2s(mcu, dataPin, heard) {
  for (const channel of mcu.dma.channels) {
    const schedule = channel.scheduleTransfer.bind(channel), alarm = channel.transferAlarm;
    let endsAt = 0;
    channel.scheduleTransfer = () => {
      const at = channel.writeAddr - PIO;
      const machine = mcu.pio[Math.floor(at / PIO_SIZE)]?.machines[((at % PIO_SIZE) - FIRST_FIFO) >> 2];
      if (!machine || (machine.pinCtrl & 31) !== dataPin) return schedule();
      const { nanos } = mcu.clock;
      if (nanos >= endsAt) {
        const hertz = (mcu.clkSys * 256) / machine.clockDiv / CYCLES_A_SAMPLE;
        const { readAddr, transCount } = channel;
        const samples = Uint16Array.from({ length: transCount }, (_, i) => mcu.readUint16(readAddr + 2 * i));
        if (samples.some(Boolean)) heard(nanos, hertz, samples);
        endsAt = nanos + Math.round((transCount * 1e9) / hertz);
        // The package's next transfer is then the block's last, and raises the interrupt.
        Object.assign(channel, { transCount: 1, transferFn() {} });
      }
      alarm.schedule(endsAt - nanos);
    };
  }
}

// The piezo: a square wave that follows the tones of the simulated pin.

const VOLUME = 0.035;
let audio = null;
let playing = null;

/** `tones` are [milliseconds, hertz] pairs, 0 hertz being silence. */
export function play(tones) {
  if (!tones.length) return;
  audio ??= new AudioContext();
  playing?.stop(); // one piezo: a new tune cuts the last one short
  const wave = (playing = new OscillatorNode(audio, { type: "square" }));
  const gain = new GainNode(audio, { gain: 0 });
  const start = audio.currentTime + 0.01;
  for (const [ms, hertz] of tones) {
    if (hertz) wave.frequency.setValueAtTime(hertz, start + ms / 1000);
    gain.gain.setValueAtTime(hertz ? VOLUME : 0, start + ms / 1000);
  }
  wave.connect(gain).connect(audio.destination);
  wave.start(start);
  wave.stop(start + tones.at(-1)[0] / 1000 + 0.05);
}

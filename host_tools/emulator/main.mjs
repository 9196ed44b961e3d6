// Serves pico.py: a JSON line in, a JSON line out. Emulated time moves only during `run`.
import { readSync, writeSync } from 'node:fs';
import { Board } from './board.mjs';
import { flash } from './memory.mjs';

const SLICE = 1e6; // nanoseconds between looks at the keyboard and at a quiet display
const chunk = Buffer.alloc(1 << 16);
let board;

/** The two sides take turns, so a read never holds more than one line. */
function receive() {
  for (let line = ''; ; ) {
    const length = readSync(0, chunk);
    if (!length) process.exit(0);
    line += chunk.latin1Slice(0, length);
    if (chunk[length - 1] === 10) return JSON.parse(line);
  }
}

function send(message) {
  const bytes = Buffer.from(`${JSON.stringify(message)}\n`);
  for (let at = 0; at < bytes.length; ) at += writeSync(1, bytes, at);
}

/** Each makes a test of what has happened since `run` began. */
const conditions = {
  never: () => () => false,
  text: ([text, before]) => () => (before + board.news.serial).includes(text),
  tone: () => () => board.news.tones.some(([, hertz]) => hertz),
  usb: () => () => board.cdc.initialized,
  boot: () => () => board.news.boots.length > 0,
  quiet([ms, since]) {
    return () => board.panel.drawnAt >= since && board.micros() - board.panel.drawnAt >= ms * 1000;
  },
};

const commands = {
  start(options) {
    flash.set(Buffer.from(options.flash, 'base64'));
    board = new Board(options, (events) => (send(events), receive()));
    board.boot();
  },
  run({ ms, until, argument }) {
    const end = board.nanos + Math.round(ms * 1e6), met = conditions[until](argument);
    while (!met() && board.nanos < end) board.run(Math.min(end, board.nanos + SLICE));
    return met();
  },
  button({ signal, down }) {
    board.held[down ? 'add' : 'delete'](signal);
    board.wireButtons();
  },
  type({ data }) {
    board.typed = board.typed.concat([...Buffer.from(data, 'base64')]);
  },
  powerCycle({ image, wiring }) {
    Object.assign(board, wiring);
    if (image) flash.set(Buffer.from(image, 'base64'));
    board.cutIn = 0;
    board.restart('power');
    board.boot();
  },
  cutIn({ operations }) {
    board.cutIn = operations;
  },
  flash: () => Buffer.from(flash).toString('base64'),
  backlight: () => board.backlight(),
  screen: () => board.picture().toString('base64'),
};

for (;;) {
  const request = receive(), result = commands[request.do](request) ?? null;
  send({ result, now: board.micros(), ...board.news });
  board.news = { serial: '', tones: [], sound: [], flash: [], bursts: [], boots: [], reader: [] };
}

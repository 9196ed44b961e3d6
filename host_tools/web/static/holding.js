// A button of the device that is held down, by a pointer or a key.

import { flash } from "./device.js";

const HELD_AFTER = 250; // milliseconds; a shorter press is sent whole
const TICK = 80;
const LONGEST_TICK = 500; // a slow answer must not make a held button race ahead

let held = null;

export const isHeldBy = (by) => held?.by === by;

/** `by` names the pointer or the key. `send` takes an action and resolves once it is answered. */
export function hold(button, by, send) {
  release();
  const mine = { button, by, send, since: performance.now(), sent: false };
  const tick = async () => {
    const now = performance.now();
    const ms = Math.min(LONGEST_TICK, Math.round(now - mine.since));
    Object.assign(mine, { since: now, sent: true });
    await send({ do: "down", button, ms });
    if (held === mine) mine.timer = setTimeout(tick, TICK);
  };
  mine.timer = setTimeout(tick, HELD_AFTER);
  held = mine;
  document.body.dataset.held = button;
}

export function release(by = held?.by) {
  if (!held || held.by !== by) return;
  clearTimeout(held.timer);
  flash(held.button);
  held.send(held.sent ? { do: "up" } : { do: "press", button: held.button });
  held = null;
  delete document.body.dataset.held;
}

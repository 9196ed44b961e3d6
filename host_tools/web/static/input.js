// Clicks, touches and keys, turned into actions.

import { magnify } from "./cards.js";
import { buttonForKey, flash } from "./device.js";
import { $ } from "./dom.js";

const HELD_AFTER = 250; // milliseconds; a shorter press is sent whole
const TICK = 80;
const LONGEST_TICK = 500; // a slow answer must not make a held button race ahead
const LOOK_AFTER = 450;
const DOUBLE_TAP = { ms: 350, px: 24 };

let tabbing = false; // the focus was last moved by the keyboard
let spent = null; // the card that the keyboard has just tapped
let held = null;
let lastTouch = null;

export const byKeyboard = () => tabbing;

/** After Tab, Enter works the focused control, but it never taps one card twice running. */
function enterIsOk() {
  const focused = document.activeElement;
  return !(tabbing && focused.matches("button")) || focused === spent;
}

/** Keep the key that is written under OK true. */
export function labelOk() {
  const label = document.querySelector("#ok kbd");
  if (label) label.textContent = enterIsOk() || document.activeElement.id === "ok" ? "Enter" : "O";
}

/** The second click of a double click would land on whatever the first one brought up. */
function isRepeat(event) {
  const last = lastTouch;
  if (event.detail > 1) return true;
  // Not every browser counts taps of a finger.
  if (!last?.clicked || !event.detail) return false;
  return event.timeStamp - last.at < DOUBLE_TAP.ms && Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_TAP.px;
}

/** `send` takes an action and resolves once it is answered. `change` takes what concerns the page alone. */
export function listen(send, change) {
  function down(button, by) {
    up();
    const hold = (held = { button, by, since: performance.now(), sent: false });
    const tick = async () => {
      const now = performance.now();
      const ms = Math.min(LONGEST_TICK, Math.round(now - hold.since));
      Object.assign(hold, { since: now, sent: true });
      await send({ do: "down", button, ms });
      if (held === hold) hold.timer = setTimeout(tick, TICK);
    };
    hold.timer = setTimeout(tick, HELD_AFTER);
    document.body.dataset.held = button;
  }

  function up(by = held?.by) {
    if (!held || held.by !== by) return;
    clearTimeout(held.timer);
    flash(held.button);
    send(held.sent ? { do: "up" } : { do: "press", button: held.button });
    held = null;
    delete document.body.dataset.held;
  }

  let finger = false;
  document.addEventListener("pointerdown", (event) => {
    tabbing = false;
    finger = event.pointerType === "touch";
    labelOk();
    const button = event.target.closest("#buttons button");
    if (button && event.button === 0) down(button.id, event.pointerId);
  });
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, (event) => up(event.pointerId));
  window.addEventListener("blur", () => up());
  $("buttons").addEventListener("contextmenu", (event) => event.preventDefault());

  document.addEventListener("click", (event) => {
    const button = event.target.closest("#buttons button");
    // With no pointer behind it, the click comes from a screen reader.
    if (button && !event.detail && !event.pointerType) send({ do: "press", button: button.id });
    if (finger) magnify(event.target.closest(".resting, .book"));
    const control = event.target.closest("[data-act], [data-local]");
    if (!control || (isRepeat(event) && !control.matches(".repeats"))) return;
    lastTouch = { clicked: finger, at: event.timeStamp, x: event.x, y: event.y };
    if (control.matches(".card")) spent = control;
    if (control.dataset.act) send(JSON.parse(control.dataset.act));
    if (control.dataset.local) change(JSON.parse(control.dataset.local));
  });

  document.addEventListener("keydown", (event) => {
    const { key = "", target } = event;
    tabbing ||= key === "Tab";
    if (key === "Escape") magnify(null);
    if (event.altKey || event.ctrlKey || event.metaKey || target === $("find")) return;
    const works = (key === "Enter" && !enterIsOk()) || key === " ";
    const button = works ? target.closest("#buttons button")?.id : buttonForKey(key);
    if (button || (works && event.repeat)) event.preventDefault();
    if (button && !event.repeat) down(button, event.code);
  });
  document.addEventListener("keyup", (event) => {
    if (held?.by === event.code) event.preventDefault();
    up(event.code);
  });

  // Only a move onto a card: one that comes to lie under a resting pointer would hide the table.
  let pointedAt = null;
  document.addEventListener("pointermove", ({ target, pointerType }) => {
    const card = target.closest(".card");
    if (pointerType !== "touch" && card !== pointedAt) magnify(card);
    pointedAt = card;
  });
  document.addEventListener("focusin", ({ target }) => {
    spent = null;
    labelOk();
    if (tabbing) magnify(target);
  });

  listenForLooks();
}

/** Dragging the shrubbery, and holding a finger on a card to see it large. Neither is a click. */
function listenForLooks() {
  let dragged = 0;
  let looking = null;
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    dragged = 0;
    if (pointerType !== "touch" || !target.closest("#felt .card")) return;
    looking = setTimeout(() => {
      dragged = Infinity;
      magnify(target);
    }, LOOK_AFTER);
  });
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => clearTimeout(looking));
  $("felt").addEventListener("contextmenu", (event) => event.pointerType === "touch" && event.preventDefault());
  // A finger pans by itself.
  document.addEventListener("pointermove", (event) => {
    const garden = event.pointerType === "mouse" && event.buttons === 1 && event.target.closest(".garden");
    if (!garden) return;
    dragged += Math.hypot(event.movementX, event.movementY);
    garden.scrollBy(-event.movementX, -event.movementY);
  });
  window.addEventListener("click", (event) => event.detail && dragged > 8 && event.stopPropagation(), true);
}

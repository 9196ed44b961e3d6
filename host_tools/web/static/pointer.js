// The mouse and fingers: clicks, held buttons, dragging, and looking closely at a card.

import { magnify } from "./cards.js";
import { $, within } from "./dom.js";
import { hold, release } from "./holding.js";

const LOOK_AFTER = 450; // milliseconds
const DOUBLE_TAP = { ms: 350, px: 24 };

let finger = false; // the last pointer that went down was one
let lastTouch = null;

/** The second click of a double click would land on whatever the first one brought up. */
function isRepeat(event) {
  const last = lastTouch;
  if (event.detail > 1) return true;
  // Not every browser counts taps of a finger.
  if (!last?.clicked || !event.detail) return false;
  return event.timeStamp - last.at < DOUBLE_TAP.ms && Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_TAP.px;
}

/** `send` takes an action for the simulator, and `change` what concerns the page alone. */
export function listenToPointers(send, change) {
  document.addEventListener("pointerdown", (event) => {
    finger = event.pointerType === "touch";
    const button = within(event.target, "#buttons button");
    if (button && event.button === 0) hold(button.id, event.pointerId, send);
  });
  document.addEventListener("pointerup", (event) => release(event.pointerId));
  document.addEventListener("pointercancel", (event) => release(event.pointerId));
  addEventListener("blur", () => release());
  $("buttons").addEventListener("contextmenu", (event) => event.preventDefault());

  document.addEventListener("click", (event) => {
    const button = within(event.target, "#buttons button");
    // With no pointer behind it, the click comes from a screen reader.
    if (button && !event.detail && !event.pointerType) send({ do: "press", button: button.id });
    if (finger) magnify(within(event.target, ".resting, .book"));
    const control = within(event.target, "[data-act], [data-local]");
    if (!control || (isRepeat(event) && !control.matches(".repeats"))) return;
    lastTouch = { clicked: finger, at: event.timeStamp, x: event.x, y: event.y };
    if (control.dataset.act) send(JSON.parse(control.dataset.act));
    if (control.dataset.local) change(JSON.parse(control.dataset.local));
  });

  // Only a move onto a card: one that comes to lie under a resting pointer would hide the table.
  let pointedAt = null;
  document.addEventListener("pointermove", ({ target, pointerType }) => {
    const card = within(target, ".card");
    if (pointerType !== "touch" && card !== pointedAt) magnify(card);
    pointedAt = card;
  });

  listenForLooks();
}

/** Dragging the shrubbery, and holding a finger on a card to see it large. Neither is a click. */
function listenForLooks() {
  let dragged = 0;
  let looking = null;
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    dragged = 0;
    if (pointerType !== "touch" || !within(target, "#felt .card")) return;
    looking = setTimeout(() => {
      dragged = Infinity;
      magnify(target);
    }, LOOK_AFTER);
  });
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => clearTimeout(looking));
  $("felt").addEventListener("contextmenu", (event) => event.pointerType === "touch" && event.preventDefault());
  // A finger pans by itself.
  document.addEventListener("pointermove", (event) => {
    const garden = event.pointerType === "mouse" && event.buttons === 1 && within(event.target, ".garden");
    if (!garden) return;
    dragged += Math.hypot(event.movementX, event.movementY);
    garden.scrollBy(-event.movementX, -event.movementY);
  });
  addEventListener("click", (event) => event.detail && dragged > 8 && event.stopPropagation(), true);
}

// The keyboard: keys for the device's buttons, and the focus.

import { magnify } from "./cards.js";
import { buttonForKey } from "./device.js";
import { $, visible, within } from "./dom.js";
import { hold, isHeldBy, release } from "./holding.js";

let tabbing = false; // the focus was last moved by the keyboard
let spent = null; // the card that the keyboard has just tapped

/** After Tab, Enter works the focused control, but it never taps one card twice running. */
function enterIsOk() {
  const focused = document.activeElement;
  return !(tabbing && focused.matches("button")) || focused === spent;
}

/** Keep the key that is written under OK true. */
function labelOk() {
  const label = document.querySelector("#ok kbd");
  if (label) label.textContent = enterIsOk() || document.activeElement.id === "ok" ? "Enter" : "O";
}

/** When what had the focus is played or hidden, hand the focus to whatever is due next. */
export function keepFocus(focused) {
  if (tabbing && focused !== document.body && !focused.offsetParent) (visible(".due")[0] ?? $("ok")).focus();
  labelOk();
}

export function listenToKeys(send) {
  document.addEventListener("keydown", (event) => {
    const { key = "", target } = event;
    if (key === "Tab") tab(event);
    if (key === "Escape") magnify(null);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (target === $("find")) {
      if (key === "Enter") takeFound(event);
      return;
    }
    const works = (key === "Enter" && !enterIsOk()) || key === " ";
    const button = works ? within(target, "#buttons button")?.id : buttonForKey(key);
    if (button || (works && event.repeat)) event.preventDefault();
    if (button && !event.repeat) hold(button, event.code, send);
  });
  document.addEventListener("keyup", (event) => {
    if (isHeldBy(event.code)) event.preventDefault();
    release(event.code);
  });
  document.addEventListener("pointerdown", () => {
    tabbing = false;
    labelOk();
  });
  document.addEventListener("click", ({ target }) => {
    spent = within(target, ".card") ?? spent;
  });
  document.addEventListener("focusin", ({ target }) => {
    spent = null;
    labelOk();
    if (tabbing) magnify(target);
  });
}

/** With the focus nowhere, Tab goes straight to the cards that are in play. */
function tab(event) {
  tabbing = true;
  const first = visible("#cards .due")[0] ?? visible(".tray .card")[0];
  if (!first || event.target !== document.body || event.shiftKey) return;
  event.preventDefault();
  first.focus();
}

/** Enter in "Find a card" taps the one card that was found, or goes to the first of several. */
function takeFound(event) {
  const found = visible("#box-cards .card.found");
  if (event.repeat || event.isComposing || !found.length) return;
  event.preventDefault();
  if (found.length === 1) {
    found[0].click();
    $("find").select();
  } else {
    tabbing = true;
    found[0].focus();
  }
}

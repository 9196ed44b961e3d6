// The device: its screen, buttons, pad and plug.

import { picture } from "./cards.js";
import { $, fill, h } from "./dom.js";
import { small } from "./local.js";
import { _ } from "./words.js";

// By button: its keys, and the one that is written under it.
const KEYS = {
  left: [["ArrowLeft"], "←"],
  right: [["ArrowRight"], "→"],
  ok: [["Enter", "o"], "Enter"],
  undo: [["Backspace", "u"], "U"],
  menu: [["m"], "M"],
};

let wantedScreen = null;
let loading = false;

export function buttonForKey(key) {
  const same = (other) => other.toLowerCase() === key.toLowerCase();
  return Object.keys(KEYS).find((button) => KEYS[button][0].some(same));
}

export function showDevice(view) {
  const labels = { left: _("Left"), right: _("Right"), ok: _("OK"), undo: _("Undo"), menu: _("Menu") };
  $("device").ariaLabel = _("The device");
  $("words").ariaLabel = _("The device's screen");
  $("device").classList.toggle("off", !view.on);
  $("device").classList.toggle("corners", view.corners.length > 0);
  const holdsForMenu = (button) => button === "undo" && !view.buttons.includes("menu");
  // The eye sees a backlight at a quarter of its power as about half as bright.
  $("screen").style.filter = `brightness(${Math.sqrt(view.brightness / 100)})`;
  wantedScreen = view.screen;
  loadScreen();
  fill($("words"), view.on ? view.words.join("\n") : _("The screen is dark."));
  fill(
    $("buttons"),
    inOrder(view).map((button) =>
      h(
        "button",
        {
          id: button,
          class: (view.button === button || (view.button === "menu" && holdsForMenu(button))) && "due",
          "aria-label": labels[button],
          "aria-keyshortcuts": KEYS[button][0].join(" "),
        },
        h("span", { vars: { letters: labels[button].length } }, labels[button], holdsForMenu(button) && h("small", {}, _("hold: Menu"))),
        h("kbd", {}, KEYS[button][1]),
      ),
    ),
  );
  const tapped = view.pad && picture(...view.pad, { key: view.pad.join() });
  fill($("base"), !small.matches && [h("div", { id: "pad" }, _("Click a card to tap it here"), tapped), plug(view)]);
}

/** Buttons at the screen's corners stand in two rows, as they do there. */
function inOrder({ buttons, corners }) {
  const [topLeft, bottomLeft, topRight, bottomRight] = corners;
  return corners.length ? [topLeft, topRight, bottomLeft, bottomRight] : buttons;
}

export function plug(view) {
  return h(
    "button",
    { key: "plug", id: "plug", class: [small.matches && "plain", !view.on && "due"], act: { do: "plug", in: !view.on } },
    !small.matches && h("span", { class: "cable" }),
    view.on ? _("Pull the plug") : _("Plug it in"),
  );
}

/** Show that a button was pressed. */
export function flash(button) {
  $(button)?.firstChild.animate({ background: "#fff", translate: "0 3px", offset: 0.2 }, 350);
}

// One picture at a time: drawing is slow, and only the latest screen matters.
async function loadScreen() {
  const screen = $("screen");
  if (loading) return;
  loading = true;
  screen.setAttribute("aria-busy", "true");
  while (wantedScreen && screen.getAttribute("src") !== wantedScreen) {
    screen.src = wantedScreen;
    try {
      await screen.decode();
    } catch {
      screen.removeAttribute("src"); // the next view tries again
      break;
    }
  }
  screen.setAttribute("aria-busy", "false");
  loading = false;
}

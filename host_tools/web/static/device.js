// The device: its screen, buttons, pad and plug.

import { picture } from "./cards.js";
import { $, fill, h } from "./dom.js";

// In the order of the case: name, label, keys, and the key that the button shows.
const BUTTONS = [
  ["left", "Left", ["ArrowLeft"], "←"],
  ["right", "Right", ["ArrowRight"], "→"],
  ["ok", "OK", ["Enter", "o"], "Enter"],
  ["undo", "Undo", ["Backspace", "u"], "U"],
  ["menu", "Menu", ["m"], "M"],
];

let wantedScreen = null;
let loading = false;

export function buttonForKey(key) {
  const same = (other) => other.toLowerCase() === key.toLowerCase();
  return BUTTONS.find(([, , keys]) => keys.some(same))?.[0];
}

export function showDevice(view) {
  $("device").classList.toggle("off", !view.on);
  wantedScreen = view.screen;
  loadScreen();
  fill($("words"), view.on ? view.words.join("\n") : "The screen is dark.");
  fill(
    $("buttons"),
    BUTTONS.map(([button, label, keys, hint]) =>
      h(
        "button",
        {
          id: button,
          class: view.button === button && "due",
          act: { do: "press", button },
          "aria-label": label,
          "aria-keyshortcuts": keys.join(" "),
        },
        h("span", {}, label),
        h("kbd", {}, hint),
      ),
    ),
  );
  fill(
    $("base"),
    h("div", { id: "pad" }, "Click a card to tap it here", view.pad && picture(...view.pad, { key: view.pad.join() })),
    h(
      "button",
      { id: "plug", class: !view.on && "due", act: { do: "plug", in: !view.on } },
      h("span", { class: "cable" }),
      view.on ? "Pull the plug" : "Plug it in",
    ),
  );
}

/** Show a press that came from a key, or from the game being watched. */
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

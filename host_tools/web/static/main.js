// Sends what the person does to the simulator, and shows the view that comes back.

import { decks, magnify, RULES, showBox, TITLES } from "./cards.js";
import { buttonForKey, flash, showDevice } from "./device.js";
import { $, fill, h, toggle } from "./dom.js";
import { showFelt } from "./felt.js";
import { play } from "./sound.js";

const PACES = { Slow: 3500, Steady: 1800, Quick: 400 }; // milliseconds a step
const GONE = "The simulator does not answer. Start it again with “birdtable sim”: your game is kept.";

/** What concerns this page alone. */
const local = { tab: "table", deck: "shrubbery", asked: null, upright: false, pace: "Steady", paused: false };
let view = null;
let queue = Promise.resolve();
let waiting = 0;
let nextStep = null;
let tabbing = false; // the focus was last moved by the keyboard

async function get(address, options) {
  const answer = await fetch(address, options);
  if (!answer.ok) throw new Error(`The simulator refused that: ${await answer.text()}`);
  return answer.json();
}

/** Actions go one at a time and in order. With none, the view is only fetched. */
function send(action) {
  waiting += 1;
  document.body.setAttribute("aria-busy", "true");
  queue = queue.then(async () => {
    try {
      // After a restart the simulator may have other decks.
      if (!action || !$("trouble").hidden) Object.assign(decks, await get("/api/decks"));
      const headers = { "Content-Type": "application/json" };
      const post = { method: "POST", headers, body: JSON.stringify(action) };
      receive(await (action ? get("/api/act", post) : get("/api/view")), action);
    } catch (error) {
      complain(error instanceof TypeError ? GONE : error.message);
      console.error(error);
    }
    waiting -= 1;
    document.body.setAttribute("aria-busy", String(waiting > 0));
  });
}

function receive(next, action) {
  if (next.box && !view?.box) Object.assign(local, { tab: "box", deck: next.box[0] });
  if (action?.do === "watch") Object.assign(local, { tab: "table", paused: false });
  if (next.table && next.table.game !== view?.table?.game) Object.assign(local, { tab: "table", deck: next.table.game });
  if (next.table?.asker !== view?.table?.asker) local.asked = null;
  view = next;
  complain(view.unsaved);
  show();
  if (action?.do === "step") flash(view.pressed);
  if (action && $("sound").checked) play(view.tones);
}

function complain(words) {
  $("trouble").hidden = !words;
  fill($("trouble"), words);
}

function show() {
  const focused = document.activeElement;
  showDevice(view);
  showWatch();
  fill($("guide-title"), view.watching ? "Watching a game" : "What to do next");
  fill($("advice"), view.advice);
  fill($("refusal"), view.refusal);
  const suggest = view.table?.suggest && !view.watching;
  fill($("offers"), suggest && h("button", { class: "plain", act: { do: "suggest" } }, "Suggest a play"));
  fill($("rules"), view.table && [h("b", {}, `${TITLES[view.table.game]}. `), RULES[view.table.game]]);
  showTabs();
  $("felt").hidden = local.tab !== "table";
  $("box").hidden = local.tab !== "box";
  if (local.tab === "box") showBox(view, local.deck);
  else showFelt(view, local);
  magnify(null);
  // A card that has been played takes the focus with it. Hand it to whatever is due next.
  if (tabbing && !focused.isConnected) (document.querySelector(".due") ?? $("ok")).focus();
}

function showTabs() {
  const playing = local.tab === "table" && view.table && view.table.dealt !== false;
  fill(
    $("tabs"),
    toggle("Table", local.tab === "table", { key: "table", local: { tab: "table" } }),
    toggle("All cards", local.tab === "box", { key: "box", local: { tab: "box" } }),
    h("span", { class: "spring" }),
    playing &&
      view.table.game === "shrubbery" &&
      toggle("Cards upright", local.upright, { key: "upright", local: { upright: !local.upright } }),
    playing &&
      !view.watching &&
      toggle("Always show the hand in turn", view.openHands, { key: "open", act: { do: "open", hands: !view.openHands } }),
  );
}

function showWatch() {
  clearTimeout(nextStep);
  if (!view.watching) {
    const watch = (game) =>
      h("button", { class: "plain", act: { do: "watch", game }, "aria-label": `Watch a game: ${TITLES[game]}` }, TITLES[game]);
    fill($("watch"), h("span", {}, "Watch a game:"), Object.keys(decks).map(watch));
    return;
  }
  const { over } = view.watching;
  fill(
    $("watch"),
    !over && [
      Object.keys(PACES).map((pace) => toggle(pace, pace === local.pace, { key: pace, local: { pace } })),
      toggle("Pause", local.paused, { key: "pause", local: { paused: !local.paused } }),
      h("button", { key: "step", class: "plain", act: { do: "step" } }, "Next step"),
    ],
    h("button", { key: "stop", class: "plain strong", act: { do: "stop" } }, "Stop watching"),
  );
  if (!over && !local.paused && !document.hidden) {
    nextStep = setTimeout(() => send({ do: "step" }), PACES[local.pace]);
  }
}

document.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-act], [data-local]")?.dataset;
  if (data?.act) send(JSON.parse(data.act));
  if (data?.local) {
    Object.assign(local, JSON.parse(data.local));
    show();
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  tabbing ||= key === "Tab";
  if (key === "Escape") magnify(null);
  const button = buttonForKey(key ?? "");
  if (!button || event.altKey || event.ctrlKey || event.metaKey || target === $("find")) return;
  // After Tab, Enter works the focused control. After a click it must not tap that card again.
  if (key === "Enter" && tabbing && target.matches("button")) return;
  event.preventDefault();
  if (event.repeat && button !== "left" && button !== "right") return;
  flash(button);
  send({ do: "press", button });
});

document.addEventListener("pointerdown", () => (tabbing = false));
document.addEventListener("pointerover", ({ target }) => magnify(target));
document.addEventListener("focusin", ({ target }) => magnify(target));
// Another tab or window may have played meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || send());
window.addEventListener("focus", () => send());
$("find").addEventListener("input", show);

send();

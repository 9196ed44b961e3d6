// Sends what the person does to the simulator, and shows the view that comes back.

import { decks, magnify, showBox } from "./cards.js";
import { PACES, showControls } from "./controls.js";
import { flash, showDevice } from "./device.js";
import { $, fill, visible } from "./dom.js";
import { showFelt } from "./felt.js";
import { keepFocus, listenToKeys } from "./keys.js";
import { change, local, small } from "./local.js";
import { listenToPointers } from "./pointer.js";
import { play } from "./sound.js";
import { speak } from "./speech.js";
import { _, useWords } from "./words.js";

let view = null;
let queue = Promise.resolve();
let waiting = 0;
let nextStep = null;
let revealed = "";

async function get(address, options) {
  const answer = await fetch(address, options);
  if (!answer.ok) throw new Error(_("The simulator refused that: {reason}", { reason: await answer.text() }));
  return answer.json();
}

/** Actions go one at a time and in order. With none, the view is only fetched. */
function send(action) {
  waiting += 1;
  document.body.setAttribute("aria-busy", "true");
  queue = queue.then(async () => {
    try {
      const headers = { "Content-Type": "application/json" };
      const post = { method: "POST", headers, body: JSON.stringify(action) };
      const next = await (action ? get("/api/act", post) : get("/api/view"));
      // After a restart the simulator may have other decks, or another language.
      if (!action || !$("trouble").hidden || next.decks !== view?.decks) {
        useWords(await get("/api/words"));
        Object.assign(decks, await get("/api/decks"));
      }
      receive(next, action);
    } catch (error) {
      const gone = _("The simulator does not answer. Start it again with the same command as before: your game is kept.");
      complain(error instanceof TypeError ? gone : error.message);
      console.error(error);
    }
    waiting -= 1;
    document.body.setAttribute("aria-busy", String(waiting > 0));
  });
  return queue;
}

function receive(next, action) {
  const changed = (part) => JSON.stringify(part(next)) !== JSON.stringify(view ? part(view) : undefined);
  // Whatever was done under More shows on the table.
  if ((action && action.do !== "step" && local.tab === "more") || changed((it) => it.table?.game)) local.tab = "table";
  if (next.where && changed((it) => [it.where, it.box])) local.tab = next.where;
  if (next.deck && changed((it) => [it.deck, it.box])) local.deck = next.deck;
  if (changed((it) => it.table?.asker)) local.asked = null;
  view = next;
  complain(view.unsaved);
  show();
  if (action?.do === "step") flash(view.pressed);
  if (action && local.sound) {
    play(view.tones);
    speak(view.said);
  }
}

function complain(words) {
  $("trouble").hidden = !words;
  fill($("trouble"), words);
}

function show() {
  if (!view) return;
  const focused = document.activeElement;
  if (local.tab === "more" && !small.matches) local.tab = "table";
  $("cards").ariaLabel = _("The cards");
  showDevice(view);
  showControls(view);
  fill($("guide-title"), view.watching ? _("Watching a game") : _("What to do next"));
  fill($("advice"), view.advice);
  fill($("refusal"), view.refusal);
  fill($("notice"), view.notice);
  $("said").classList.remove("long");
  $("said").classList.toggle("long", $("said").scrollHeight > $("said").clientHeight + 1);
  for (const [id, tab] of [["felt", "table"], ["box", "box"], ["more", "more"]]) $(id).hidden = local.tab !== tab;
  if (local.tab === "box") showBox(view, local.deck);
  if (local.tab === "table") showFelt(view);
  magnify(null);
  reveal();
  keepFocus(focused);
  clearTimeout(nextStep);
  if (view.watching && !view.watching.over && !view.watching.paused && !document.hidden) {
    nextStep = setTimeout(() => send({ do: "step" }), PACES[local.pace] ?? PACES[1]);
  }
}

/** Bring what matters now into view, but only when it changes: the person may have panned. */
function reveal() {
  const play = visible(".cell.proposed").length ? visible(".cell.proposed") : visible(".cell.last");
  const wanted = [visible(".seat.acts"), play, visible(".named"), visible("#cards .due").slice(0, 1)].flat();
  const places = wanted.map((it) => [it.dataset.key, it.style.cssText]);
  const now = JSON.stringify([places, local.zoom, $("find").value, innerWidth, innerHeight]);
  if (now !== revealed) for (const it of wanted) it.scrollIntoView({ block: "nearest", inline: "nearest" });
  revealed = now;
}

listenToKeys(send);
listenToPointers(send, (changes) => {
  change(changes);
  show();
});
// Another tab or window may have played meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || send());
addEventListener("focus", () => send());
addEventListener("resize", show);
$("find").addEventListener("input", show);

send();

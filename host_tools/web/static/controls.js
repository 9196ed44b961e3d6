// The page's own controls. A small screen keeps the rarer ones under More.

import { decks, stickerButton } from "./cards.js";
import { plug } from "./device.js";
import { $, fill, h, toggle } from "./dom.js";
import { local, small } from "./local.js";
import { _ } from "./words.js";

export const PACES = [3500, 1800, 400]; // milliseconds a step
const MOST_ZOOM = 3;

const button = (key, label, attributes) => h("button", { key, id: key, class: "plain", ...attributes }, label);

export function showControls(view) {
  const { table, watching } = view;
  const shrubbery = table?.game === "shrubbery";
  const tab = (name, label) => toggle(label, local.tab === name, { key: name, id: `${name}-tab`, local: { tab: name } });
  const ofTheTable = [
    shrubbery && toggle(_("Cards upright"), local.upright, { key: "upright", local: { upright: !local.upright } }),
    table &&
      !watching &&
      toggle(_("Always show the hand in turn"), view.openHands, { key: "open", act: { do: "open", hands: !view.openHands } }),
  ];
  const slip = table?.slip && !watching && button("slip", _("Slip up"), { act: { do: "slip" }, title: _("Lay this turn without tapping it") });
  const sound = h(
    "label",
    { key: "sound", class: "check" },
    h("input", { id: "sound", type: "checkbox", class: "repeats", checked: local.sound, local: { sound: !local.sound } }),
    _("Sound"),
  );
  const rules = () => table && [h("b", {}, `${decks[table.game].title}. `), view.rules];
  const [running, paces] = watching ? whileWatching(watching) : [];
  const onTable = local.tab === "table";
  fill(
    $("tabs"),
    tab("table", _("Table")),
    tab("box", _("All cards")),
    small.matches && tab("more", _("More")),
    h("span", { class: "spring" }),
    onTable && !small.matches && ofTheTable,
    onTable && shrubbery && zoom(),
  );
  fill(
    $("offers"),
    watching
      ? small.matches && running
      : [
          table?.suggest && button("suggest", _("Suggest a play"), { act: { do: "suggest" } }),
          view.riddle && button("suggest", _("Show me"), { act: { do: "suggest" } }),
          !small.matches && slip,
          view.stickers.filter((it) => it.due && !(onTable && it.act.do === "token")).map(stickerButton),
          small.matches && !view.on && plug(view),
        ],
  );
  fill($("rules"), rules());
  fill($("watch"), !small.matches && [watching ? [paces, running] : toWatch(), sound]);
  fill(
    $("more"),
    small.matches && [
      h("div", { class: "group" }, slip, view.on && !watching && plug(view), ofTheTable, sound),
      h("div", { class: "group" }, watching ? paces : toWatch()),
      h("p", {}, rules()),
    ],
  );
}

function zoom() {
  const step = (key, sign, label, by) =>
    button(key, sign, {
      class: "plain round repeats",
      "aria-label": label,
      local: { zoom: Math.max(-MOST_ZOOM, Math.min(MOST_ZOOM, local.zoom + by)) },
    });
  return [step("smaller", "−", _("Smaller cards"), -1), step("larger", "+", _("Larger cards"), 1)];
}

function toWatch() {
  const watch = ([game, { title }]) =>
    h("button", { key: game, class: "plain", act: { do: "watch", game }, "aria-label": _("Watch {game}", { game: title }) }, title);
  return [h("span", {}, _("Watch a game:")), ...Object.entries(decks).map(watch)];
}

/** The controls that must always be at hand, and the rest. */
function whileWatching({ over, paused }) {
  const stop = button("stop", _("Stop watching"), { class: "plain strong", act: { do: "stop" } });
  if (over) return [[stop], []];
  const pace = (label, at) => toggle(label, at === local.pace, { key: `pace ${at}`, local: { pace: at } });
  return [
    [toggle(_("Pause"), paused, { key: "pause", id: "pause", act: { do: "pause", paused: !paused } }), stop],
    [
      ...[_("Slow"), _("Steady"), _("Quick")].map(pace),
      button("step", _("Next step"), { class: "plain repeats", act: { do: "step" } }),
    ],
  ];
}

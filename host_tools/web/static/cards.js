// Cards as the page shows them, and the box that holds them all.

import { $, fill, h, toggle } from "./dom.js";
import { small } from "./local.js";
import { _ } from "./words.js";

/** By game: its title and rules, where its pictures are, and each card in words. */
export const decks = {};

/** A card's printed face, or its back if `card` is null. */
export function picture(game, card, attributes = {}) {
  const src = `${decks[game].pictures}${card ?? "back"}.svg`;
  // A lazy image must be told so before it is given its address.
  return h("img", { ...attributes, class: ["print", game], alt: "", draggable: "false", src });
}

/** A player's bird in a ring of their color. It is also what their token looks like. */
export function portrait({ bird, color }) {
  const src = bird && decks[bird[0]] && `${decks[bird[0]].pictures}bird-${bird[1]}.svg`;
  return h("span", { class: "portrait", vars: { seat: color } }, src && h("img", { alt: "", draggable: "false", src }));
}

export function describe(game, card) {
  const { name, details } = decks[game].cards[card];
  return `${name}: ${details}`;
}

/** What counts on a card, in letters that can be read where its print is too small. */
function caption(game, card) {
  const [figure, ...lines] = decks[game].cards[card].caption;
  return h("span", { class: "caption", "aria-hidden": "true" }, h("b", {}, figure), lines.map((line) => h("span", {}, line)));
}

/** A card that is tapped on the device when it is clicked. */
export function faceUp(game, { card, tapped, due, found }, loading) {
  return h(
    "button",
    {
      key: `${game} ${card}`,
      class: ["card", tapped && "tapped", due && "due", found && "found"],
      act: { do: "tap", game, card },
      "aria-label": tapped ? _("{card}, tapped", { card: describe(game, card) }) : describe(game, card),
    },
    picture(game, card, { loading }),
    caption(game, card),
  );
}

/** A spare sticker, or a player's token. */
export function stickerButton({ label, act, due }) {
  return h("button", { key: label, class: ["plain sticker", due && "due"], act }, label);
}

export function showBox(view, game) {
  const tabs = Object.keys(decks).map((it) => toggle(decks[it].title, it === game, { local: { deck: it } }));
  fill($("box-decks"), tabs);
  $("find").placeholder = $("find").ariaLabel = _("Find a card");
  const wanted = $("find").value.trim().toLowerCase();
  const laid = view.laid.length > 0 && view.deck === game && !wanted;
  const shown = [...decks[game].cards.keys()]
    .map((card) => ({
      card,
      due: view.box?.[0] === game && view.box[1] === card,
      tapped: view.deck === game && view.tapped.includes(card),
      found: describe(game, card).toLowerCase().includes(wanted),
    }))
    .filter(({ card, due, found }) => due || (found && (!laid || view.laid.includes(card))));
  fill(
    $("box-cards"),
    !wanted && !laid && h("div", { key: "stickers", class: "group" }, view.stickers.map(stickerButton)),
    shown.length ? shown.map((card) => faceUp(game, card, "lazy")) : h("p", {}, _("No card has that on it.")),
  );
}

/** Show the card under the pointer or the focus large and upright, on the side away from it. */
export function magnify(target) {
  const inHand = small.matches ? ".tray .card" : ".birds .tray .card, .tray.many .card";
  const print = target?.closest?.(`.cell, .book, ${inHand}`)?.querySelector("img");
  const loupe = $("loupe");
  loupe.hidden = !print;
  if (!print) return;
  // Within the middle of the table, so that it never covers the hand it is compared with.
  const [card, area] = [print, document.querySelector(".middle")].map((it) => it.getBoundingClientRect());
  const onLeft = card.x + card.width / 2 > area.x + area.width / 2;
  const width = Math.min(210, (area.height * print.offsetWidth) / print.offsetHeight);
  loupe.src = print.src;
  Object.assign(loupe.style, {
    width: `${width}px`,
    top: `${area.top}px`,
    left: `${onLeft ? area.left : area.right - width}px`,
  });
}

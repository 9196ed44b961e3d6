// Cards as the page shows them, and the box that holds them all.

import { $, fill, h, toggle } from "./dom.js";

export const TITLES = { shrubbery: "Shrubbery", birds: "Game of Birds" };

export const RULES = {
  shrubbery:
    "Lay lines of three or more birds in which color, family, range and feathers are each all " +
    "the same or all different. The line turns to face you. You score the feathers that face " +
    "you, less those left in your hand.",
  birds:
    "Ask another player for a category. Get a card and ask again, or draw one and end your " +
    "turn. Three of a category are a book, and the most books win.",
};

/** By game: where its pictures are, and each card in words. */
export const decks = {};

/** A card's printed face, or its back if `card` is null. */
export function picture(game, card, attributes = {}) {
  const src = `${decks[game].pictures}${card ?? "back"}.svg`;
  // A lazy image must be told so before it is given its address.
  return h("img", { ...attributes, class: ["print", game], alt: "", draggable: "false", src });
}

export function describe(game, card) {
  const { name, details } = decks[game].cards[card];
  return `${name}: ${details}`;
}

/** A card that is tapped on the device when it is clicked. */
export function faceUp(game, { card, tapped, due }, loading) {
  return h(
    "button",
    {
      key: `${game} ${card}`,
      class: ["card", tapped && "tapped", due && "due"],
      act: { do: "tap", game, card },
      "aria-label": describe(game, card) + (tapped ? ", tapped" : ""),
    },
    picture(game, card, { loading }),
  );
}

export function showBox(view, game) {
  const tabs = Object.keys(decks).map((it) => toggle(TITLES[it], it === game, { local: { deck: it } }));
  fill($("box-decks"), tabs);
  const wanted = $("find").value.trim().toLowerCase();
  const found = decks[game].cards
    .map((_, card) => ({ card, due: view.box?.[0] === game && view.box[1] === card }))
    .filter(({ card }) => describe(game, card).toLowerCase().includes(wanted));
  const cards = found.map((card) => faceUp(game, card, "lazy"));
  fill($("box-cards"), cards.length ? cards : h("p", {}, "No card has that on it."));
  $("box-cards").querySelector(".due")?.scrollIntoView({ block: "nearest" });
}

/** Show the card under the pointer or the focus large and upright, on the side away from it. */
export function magnify(target) {
  const print = target?.closest?.(".cell, .book, .birds .tray .card, .tray.many .card")?.querySelector("img");
  const loupe = $("loupe");
  loupe.hidden = !print;
  if (!print) return;
  // Within the middle of the table, so that it never covers the hand it is compared with.
  const middle = document.querySelector(".middle");
  const [card, area] = [print, middle].map((it) => it.getBoundingClientRect());
  const onLeft = card.x + card.width / 2 > area.x + area.width / 2;
  loupe.src = print.src;
  loupe.style.top = `${area.top}px`;
  loupe.style.left = `${onLeft ? area.left : area.right - loupe.offsetWidth}px`;
}

// The table itself: the seats, and between them the shrubbery or the asking.

import { decks, describe, faceUp, picture, RULES, TITLES } from "./cards.js";
import { $, counted, fill, h, toggle } from "./dom.js";

let scrolledTo = "";

export function showFelt(view, local) {
  const { table } = view;
  $("felt").className = table?.game ?? "";
  if (!table) {
    fill($("felt"), welcome());
    return;
  }
  const scoreOnly = table.dealt === false;
  let middle;
  if (table.game === "birds") middle = table.categories.length ? asking(table, local) : allBooks(table);
  else middle = scoreOnly ? noCards() : shrubbery(table, local);
  const seats = table.seats.map((_, player) => seat(table, player, scoreOnly));
  // The seats come first, so that Tab reaches a hand before the whole shrubbery.
  fill($("felt"), h("div", { key: "seats", class: "seats" }, seats), !scoreOnly && tray(table), middle);
  followPlay();
}

function welcome() {
  const game = (name) =>
    h(
      "article",
      {},
      h("div", { class: "fan" }, decks[name].cards.slice(0, 3).map((_, card) => picture(name, card))),
      h("h3", {}, TITLES[name]),
      h("p", {}, RULES[name]),
      h("button", { class: "plain", act: { do: "watch", game: name } }, `Watch ${TITLES[name]}`),
    );
  return h(
    "div",
    { key: "welcome", class: "welcome" },
    h("h2", {}, "Two bird card games, and a referee that reads the cards"),
    h("p", {}, "Choose New game on the device. The table then deals, and says what to do at every step."),
    Object.keys(decks).map(game),
  );
}

function noCards() {
  const words = "This round is scored only, so the table deals no cards.";
  const button = h("button", { class: "plain", local: { tab: "box", deck: "shrubbery" } }, "Open the box of cards");
  return h("div", { key: "no cards", class: "middle empty" }, h("p", {}, words), button);
}

function pile(table, name) {
  const top = table.pile ? picture(table.game, null) : h("span", { class: ["print gap", table.game] });
  return h("div", { key: "pile", class: "pile" }, top, h("span", {}, `${name}: ${table.pile}`));
}

function badge(table, player) {
  return h("span", { class: "badge", vars: { seat: table.seats[player].color } }, player + 1);
}

function seat(table, player, scoreOnly) {
  const { game } = table;
  const it = table.seats[player];
  const score = game === "birds" ? counted(it.total, "book") : `Total ${it.total}`;
  const facing = game === "birds" || scoreOnly ? "" : ` · facing ${it.facing}`;
  const show = toggle(counted(it.count, "card"), Boolean(it.hand), {
    key: "show",
    act: { do: "show", player: it.hand ? null : player },
    "aria-label": `Show ${it.name}'s ${counted(it.count, "card")}`,
  });
  return h(
    "section",
    {
      key: `seat ${player}`,
      class: ["seat", it.acts && "acts", it.won && "won", it.row && "device"],
      vars: { seat: it.color },
      "aria-label": it.name,
      "aria-current": it.acts && "true",
    },
    h(
      "div",
      { key: "head", class: "head" },
      h("h3", {}, badge(table, player), it.name, it.won && h("span", { class: "crown" }, "wins")),
      h("div", { class: "score" }, score + facing, it.books?.length > 0 && books(it.books)),
    ),
    !scoreOnly && (it.row ? h("div", { key: "row", class: "row" }, row(game, it.row)) : show),
  );
}

/** The one hand that is face up, or the button that turns up the hand in turn. */
function tray({ game, seats }) {
  const open = seats.find((it) => it.hand);
  const wanted = seats.findIndex((it) => it.look && !it.hand && !it.row);
  let content = h("p", {}, "The hands are face down. Click a player's cards to see them.");
  if (wanted >= 0) {
    const act = { do: "show", player: wanted };
    content = h("button", { key: "show", class: "plain due", act }, `Show ${seats[wanted].name}'s hand`);
  }
  if (!open) return h("div", { key: "tray", class: "tray closed" }, content);
  return h(
    "div",
    {
      key: "tray",
      class: ["tray", open.count > 4 && "many"],
      vars: { seat: open.color, count: open.count },
      role: "group",
      "aria-label": `${open.name}'s hand`,
    },
    open.count ? open.hand.map((card) => faceUp(game, card)) : h("p", {}, `${open.name} has no cards.`),
    wanted >= 0 && content,
  );
}

function books(laid) {
  const book = (cards) =>
    h(
      "span",
      { class: "card book", role: "img", "aria-label": `A book with ${describe("birds", cards[0])}` },
      picture("birds", cards[0]),
    );
  return h("span", { class: "books" }, laid.map(book));
}

function row(game, places) {
  return places.slice(0, places.findLastIndex(Boolean) + 1).map((it, place) =>
    h(
      "button",
      {
        key: `place ${place}`,
        class: ["card down", it?.due && "due", it?.named && "named"],
        disabled: !it,
        act: { do: "row", place },
        "aria-label": it ? `The device's card ${place + 1}, face down` : `Place ${place + 1}, empty`,
      },
      it ? picture(game, null) : h("span", { class: ["print gap", game] }),
      h("span", { class: "number" }, place + 1),
    ),
  );
}

function shrubbery(table, local) {
  const span = (axis) => {
    const all = table.cells.map((cell) => cell[axis]);
    return [Math.min(0, ...all), Math.max(0, ...all) - Math.min(0, ...all) + 1];
  };
  const [[left, columns], [top, rows]] = [span("x"), span("y")];
  const cell = (it) => {
    const owner = table.seats[it.owner];
    const [x, y] = [it.x - left, it.y - top];
    const where = `column ${x + 1}, row ${y + 1}, facing ${owner?.name ?? "nobody"}`;
    const marks = ["proposed", "turns", "last", "due"].filter((mark) => it[mark]);
    const tappable = it.first || (table.lift && !it.proposed);
    const side = local.upright ? 0 : (owner?.side ?? 0);
    return h(
      "button",
      {
        key: `cell ${it.card}`,
        class: ["card cell", ...marks, it.tapped && tappable && "tapped", !tappable && "resting"],
        vars: { x, y, turn: `${side === 3 ? -90 : side * 90}deg`, seat: owner?.color ?? "#9fb5a8" },
        act: tappable && { do: "tap", game: table.game, card: it.card },
        "aria-label": `${describe(table.game, it.card)}; ${where}${it.proposed ? ", not laid yet" : ""}`,
      },
      picture(table.game, it.card),
      owner && badge(table, it.owner),
    );
  };
  const edges = table.seats.map((it, player) =>
    h("span", { key: `edge ${player}`, class: `edge side${it.side}`, "aria-hidden": "true" }, badge(table, player), it.name),
  );
  // Sorted, so that a card keeps its element, and so turns visibly, from the moment it is offered.
  const cells = [...table.cells].sort((a, b) => a.y - b.y || a.x - b.x).map(cell);
  const board = h("div", { class: "board", vars: { columns, rows } }, cells);
  return h(
    "div",
    { key: "shrubbery", class: "middle", role: "group", "aria-label": `The shrubbery, round ${table.round}` },
    h("div", { key: "garden", class: "garden" }, board),
    edges,
    pile(table, "Tree"),
  );
}

function followPlay() {
  const cells = [...document.querySelectorAll(".cell.proposed")];
  if (!cells.length) cells.push(...document.querySelectorAll(".cell.last"));
  const where = cells.map((cell) => cell.style.cssText).join();
  const garden = cells[0]?.closest(".garden");
  if (garden && where !== scrolledTo) {
    // Not scrollIntoView, which on a tablet would also scroll the device out of sight.
    const [cell, frame] = [cells[cells.length >> 1], garden].map((it) => it.getBoundingClientRect());
    const [left, top] = [cell.x - frame.x - frame.width / 2, cell.y - frame.y - frame.height / 2];
    garden.scrollBy(left + cell.width / 2, top + cell.height / 2);
  }
  scrolledTo = where;
}

/** Once the game is over, every book is spread out. */
function allBooks(table) {
  const spread = (it, player) =>
    it.books.length > 0 && h("div", {}, h("h3", { class: "group" }, badge(table, player), it.name), books(it.books));
  return h("div", { key: "all books", class: "middle spread" }, table.seats.map(spread));
}

function asking(table, local) {
  const { asker, seats } = table;
  const others = seats.map((_, player) => player).filter((player) => player !== asker);
  // Unless another is chosen, the next player to the left who has any cards.
  const leftward = [...others.filter((it) => it > asker), ...others.filter((it) => it < asker)];
  const usual = leftward.find((player) => seats[player].count) ?? leftward[0];
  const asked = others.includes(local.asked) ? local.asked : usual;
  const whom = others.map((player) =>
    toggle([badge(table, player), seats[player].name], player === asked, { local: { asked: player } }),
  );
  const category = (it) =>
    h(
      "button",
      {
        key: `category ${it.category}`,
        class: ["category", it.held > 0 && "held"],
        "aria-disabled": asker === null && "true",
        act: asker !== null && { do: "ask", player: asked, category: it.category },
        "aria-label": `Ask for ${it.number} ${it.name}${it.held ? `, ${it.held} in hand` : ""}`,
      },
      h("b", {}, it.number),
      h("span", {}, it.name.toLowerCase()),
      it.held > 0 && h("i", {}, "●".repeat(it.held)),
    );
  const heading = asker === null ? "Categories still in play" : `${seats[asker].name} asks`;
  return h(
    "div",
    { key: "asking", class: "middle asking" },
    h("div", { key: "heard", class: "heard", role: "status" }, table.heard.map((line) => h("p", {}, line))),
    pile(table, "Pile"),
    h("div", { key: "whom", class: "group whom" }, h("h3", {}, heading), asker !== null && whom),
    h("div", { key: "categories", class: "categories" }, table.categories.map(category)),
  );
}

// The table itself: the seats, and between them the shrubbery or the asking.

import { decks, describe, faceUp, picture, portrait } from "./cards.js";
import { $, fill, h, toggle } from "./dom.js";
import { local, small } from "./local.js";
import { _ } from "./words.js";

const ZOOM = 1.3; // a step of it

const degrees = (side = 0) => `${side === 3 ? -90 : side * 90}deg`;

export function showFelt(view) {
  const { table } = view;
  $("felt").className = table?.game ?? "";
  if (!table) {
    fill($("felt"), welcome());
    return;
  }
  let middle;
  if (table.game === "birds") middle = table.categories.length ? asking(table) : allBooks(table);
  else middle = shrubbery(table);
  const seats = table.order.map((player) => seat(table, player));
  const device = table.seats.find((it) => it.row);
  // The seats come first, so that Tab reaches a hand before the whole shrubbery.
  fill($("felt"), h("div", { key: "seats", class: "seats" }, seats, device && row(table.game, device)), tray(table), middle);
}

function welcome() {
  const game = (name) =>
    h(
      "article",
      {},
      h("div", { class: "fan" }, decks[name].cards.slice(0, 3).map((_it, card) => picture(name, card))),
      h("h3", {}, decks[name].title),
      h("p", {}, decks[name].rules),
      h("button", { class: "plain", act: { do: "watch", game: name } }, _("Watch {game}", { game: decks[name].title })),
    );
  return h(
    "div",
    { key: "welcome", class: "welcome" },
    h("h2", {}, _("Two bird card games, and a referee that reads the cards")),
    h("p", {}, _("Start a game on the device. The table then deals, and says what to do at every step.")),
    Object.keys(decks).map(game),
  );
}

function pile(table, label) {
  const top = table.pile ? picture(table.game, null) : h("span", { class: ["print gap", table.game] });
  return h("div", { key: "pile", class: "pile" }, top, h("span", {}, label));
}

function seat(table, player) {
  const { game } = table;
  const it = table.seats[player];
  const { token } = it;
  const score = game === "birds" ? _("Books: {count}", { count: it.total }) : _("Total {points}", { points: it.total });
  const head = [
    h("span", { class: "name" }, it.name),
    h("b", { class: "score", title: score }, it.total),
    it.won ? h("span", { class: "crown" }, _("wins")) : h("span", { class: "held" }, picture(game, null), it.count),
  ];
  const show = {
    key: "show",
    class: ["head hand", it.look && !it.hand && table.seats.some((other) => other.hand) && "due"],
    act: { do: "show", player: it.hand ? null : player },
    "aria-label": [score, _("Show {name}'s hand. Cards: {count}", { name: it.name, count: it.count })].join(". "),
  };
  return h(
    "section",
    {
      key: `seat ${player}`,
      class: ["seat", it.acts && "acts", it.won && "won"],
      vars: { seat: it.color },
      "aria-label": it.name,
      "aria-current": it.acts && "true",
    },
    token
      ? h("button", { key: "token", class: ["token", token.due && "due"], act: token.act, "aria-label": token.label, title: token.label }, portrait(it))
      : portrait(it),
    it.row ? h("div", { key: "head", class: "head" }, head) : toggle(head, Boolean(it.hand), show),
    it.books?.length > 0 && books(it.books),
  );
}

/** The one hand that is face up, or the button that turns up the hand in turn. */
function tray({ game, seats }) {
  const open = seats.find((it) => it.hand);
  const wanted = seats.findIndex((it) => it.look && !it.hand && !it.row);
  let content = h("p", {}, _("Choose a name to see that hand. The bird beside it is the player's token."));
  if (wanted >= 0) {
    const act = { do: "show", player: wanted };
    content = h("button", { key: "show", class: "plain due", act }, _("Show {name}'s hand", { name: seats[wanted].name }));
  }
  if (!open) return h("div", { key: "tray", class: "tray closed" }, content, small.matches && hints(game));
  return h(
    "div",
    {
      key: "tray",
      class: ["tray", open.count > 4 && "many"],
      vars: { seat: open.color, count: open.count },
      role: "group",
      "aria-label": _("{name}'s hand", { name: open.name }),
    },
    open.count ? open.hand.map((card) => faceUp(game, card)) : h("p", {}, _("{name} has no cards.", { name: open.name })),
  );
}

/** A small screen has no room for the rules beside the table. */
function hints(game) {
  const group = game === "shrubbery" && [_("In a group, each detail is all the same or all different."), " "];
  return h("p", { key: "hints", class: "hints" }, group, _("Rest a finger on a card to see it large."));
}

function books(laid) {
  const book = (cards) =>
    h(
      "span",
      { class: "card book", role: "img", "aria-label": _("A book with {card}", { card: describe("birds", cards[0]) }) },
      picture("birds", cards[0]),
    );
  return h("span", { class: "books" }, laid.map(book));
}

/** The device's numbered places, and before them what it has been dealt and has not yet seen. */
function row(game, { row: places, untapped, color }) {
  const stack = (it, place, label) =>
    h(
      "button",
      {
        key: `place ${place}`,
        class: ["card down", place === null && "untapped", it.count > 1 && "piled", it.due && "due", it.named && "named"],
        disabled: !it.count,
        act: { do: "row", place },
        "aria-label": label,
      },
      it.count ? picture(game, null) : h("span", { class: ["print gap", game] }),
      place !== null && h("span", { class: "number" }, place + 1),
      it.count > 1 && h("i", {}, `×${it.count}`),
    );
  const used = places.slice(0, places.findLastIndex((it) => it.count || it.named) + 1);
  return h(
    "div",
    { key: "row", class: "row", vars: { seat: color }, role: "group", "aria-label": _("The device's row") },
    untapped.count > 0 && stack(untapped, null, _("New cards for the device: {count}", untapped)),
    used.map((it, place) => stack(it, place, _("Place {place}. Cards: {count}", { place: place + 1, count: it.count }))),
  );
}

function shrubbery(table) {
  const span = (axis) => {
    const all = table.cells.map((cell) => cell[axis]);
    return [Math.min(0, ...all), Math.max(0, ...all) - Math.min(0, ...all) + 1];
  };
  const [[left, columns], [top, rows]] = [span("x"), span("y")];
  const cell = (it) => {
    const owner = table.seats[it.owner];
    const [x, y] = [it.x - left, it.y - top];
    const where = { card: describe(table.game, it.card), column: x + 1, row: y + 1, name: owner?.name };
    let label = _("{card}; column {column}, row {row}, facing nobody", where);
    if (owner) label = _("{card}; column {column}, row {row}, facing {name}", where);
    if (it.proposed) label = _("{card}; column {column}, row {row}, not laid yet", where);
    const marks = ["proposed", "turns", "last", "slipped", "due"].filter((mark) => it[mark]);
    const tappable = it.first || !it.proposed;
    const side = local.upright ? 0 : (owner?.side ?? 0);
    return h(
      "button",
      {
        key: `cell ${it.card}`,
        class: ["card cell", ...marks, it.tapped && tappable && "tapped", !tappable && "resting"],
        vars: { x, y, turn: degrees(side), toward: degrees(owner?.side), seat: owner?.color ?? "#9fb5a8" },
        act: tappable && { do: "tap", game: table.game, card: it.card },
        "aria-label": label,
      },
      picture(table.game, it.card),
      owner && h("span", { class: "arrow" }),
    );
  };
  const edges = table.order.map((player) => [table.seats[player], player]).map(([it, player]) =>
    h("span", { key: `edge ${player}`, class: `edge side${it.side}`, "aria-hidden": "true" }, portrait(it), h("span", {}, it.name)),
  );
  // Sorted, so that a card keeps its element, and so turns visibly, from the moment it is offered.
  const cells = [...table.cells].sort((a, b) => a.y - b.y || a.x - b.x).map(cell);
  const board = h("div", { class: "board", vars: { columns, rows, zoom: ZOOM ** local.zoom } }, cells);
  return h(
    "div",
    { key: "shrubbery", class: "middle", role: "group", "aria-label": _("The shrubbery, round {round}", { round: table.round }) },
    h("div", { key: "garden", class: "garden" }, board),
    edges,
    pile(table, _("Tree: {count}", { count: table.pile })),
  );
}

/** Once the game is over, every book is spread out. */
function allBooks(table) {
  const spread = (it) =>
    it.books.length > 0 && h("div", {}, h("h3", { class: "group" }, portrait(it), it.name), books(it.books));
  return h("div", { key: "all books", class: "middle spread" }, table.seats.map(spread));
}

function asking(table) {
  const { asker, seats } = table;
  const others = [...seats.keys()].filter((player) => player !== asker);
  // Unless another is chosen, the next player to the left who has any cards.
  const leftward = [...others.filter((it) => it > asker), ...others.filter((it) => it < asker)];
  const usual = leftward.find((player) => seats[player].count) ?? leftward[0];
  const asked = others.includes(local.asked) ? local.asked : usual;
  const whom = others.map((player) =>
    toggle([portrait(seats[player]), h("span", {}, seats[player].name)], player === asked, { local: { asked: player }, "aria-label": seats[player].name }),
  );
  const category = (it) =>
    h(
      "button",
      {
        key: `category ${it.category}`,
        class: ["category", it.held > 0 && "held"],
        "aria-disabled": asker === null && "true",
        act: asker !== null && { do: "ask", player: asked, category: it.category },
        "aria-label": it.held ? _("Ask for {number} {name}, {held} in hand", it) : _("Ask for {number} {name}", it),
      },
      h("b", {}, it.number),
      h("span", {}, it.name),
      it.held > 0 && h("i", {}, "●".repeat(it.held)),
    );
  const heading = asker === null ? _("Categories still in play") : _("{name} asks", { name: seats[asker].name });
  return h(
    "div",
    { key: "asking", class: "middle asking" },
    h("div", { key: "heard", class: "heard", role: "status" }, table.heard.map((line) => h("p", {}, line))),
    pile(table, _("Pile: {count}", { count: table.pile })),
    h("div", { key: "whom", class: "group whom" }, h("h3", {}, heading), asker !== null && whom),
    h("div", { key: "categories", class: "categories" }, table.categories.map(category)),
  );
}

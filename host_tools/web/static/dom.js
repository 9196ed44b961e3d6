// Building the page from plain values. Text only ever becomes a text node, never markup.

/** `act` is sent to the server on a click; `local` changes this page alone. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name === "act" || name === "local") element.dataset[name] = JSON.stringify(value);
    else if (name === "key") element.dataset.key = value;
    else if (name === "class") element.className = [value].flat().filter(Boolean).join(" ");
    else if (name === "vars") {
      for (const [key, it] of Object.entries(value)) element.style.setProperty(`--${key}`, it);
    } else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** Give `parent` these children. What is there already is kept, with its focus and its motion. */
export function fill(parent, ...children) {
  const wanted = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const old = [...parent.childNodes];
  const pairs = wanted.map((node) => {
    const at = old.findIndex((it) => it.nodeName === node.nodeName && keyOf(it) === keyOf(node));
    return [at < 0 ? null : old.splice(at, 1)[0], node];
  });
  for (const node of old) node.remove();
  pairs.forEach(([kept, node], at) => {
    if (kept) update(kept, node);
    const there = parent.childNodes[at] ?? null;
    if (there !== (kept ?? node)) parent.insertBefore(kept ?? node, there);
  });
}

/** A button that stays down while it is the one chosen. */
export function toggle(label, chosen, attributes) {
  return h("button", { class: "plain", "aria-pressed": String(chosen), ...attributes }, label);
}

/** @returns {any} as the element may be of any kind */
export const $ = (id) => document.getElementById(id);

/** The element around an event's target that fits `selector`, if there is one. */
export const within = (target, selector) => target.closest?.(selector);

export const visible = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.offsetParent);

const keyOf = (node) => node.dataset?.key;

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function update(kept, node) {
  if (node instanceof Text) {
    if (kept.data !== node.data) kept.data = node.data;
    return;
  }
  for (const name of kept.getAttributeNames()) {
    if (!node.hasAttribute(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (kept.getAttribute(name) === value) continue;
    // The page's policy forbids a style attribute, but not the same through the CSS object model.
    if (name === "style") kept.style.cssText = value;
    else kept.setAttribute(name, value);
  }
  fill(kept, [...node.childNodes]);
}

// What is wrong with the page's layout just now, in words.
() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.offsetParent);
  const name = (it) => it.id || `${it.className} ${it.textContent}`;
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");

  const due = all("#cards .due").slice(0, 1);
  for (const it of [...all(".glass, #buttons button, #advice, #tabs button, #offers button, .seat, .row"), ...due]) {
    const { left, top, right, bottom } = it.getBoundingClientRect();
    const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const onTop = it.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    if (!inside || !onTop) faults.push(`${name(it)} is not in view`);
  }

  for (const selector of [
    ".glass, #buttons button, #said, #offers button, #tabs button, .middle, .seats, .tray",
    ".seat .name, .seat .score, .seat .held, .seat .portrait, .row .card:not(.untapped)",
    ".edge, .garden ~ .pile",
    ".heard, .whom, .categories, .asking .pile",
  ]) {
    const found = all(selector).map((it) => [it, it.getBoundingClientRect()]);
    for (const [at, [one, a]] of found.entries()) {
      for (const [other, b] of found.slice(at + 1)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 1) faults.push(`${name(one)} overlaps ${name(other)}`);
      }
    }
  }
  return faults;
}

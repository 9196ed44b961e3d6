// What concerns this page alone. The person's preferences outlast a reload.

const KEPT = ["sound", "upright", "pace"];

export const local = { tab: "table", deck: "shrubbery", asked: null, zoom: 0, sound: true, upright: false, pace: 1 };

export function change(changes) {
  Object.assign(local, changes);
  try {
    for (const name of KEPT) if (name in changes) localStorage.setItem(name, JSON.stringify(local[name]));
  } catch {
    // A browser that blocks storage forgets them.
  }
}

try {
  for (const name of KEPT) local[name] = JSON.parse(localStorage.getItem(name)) ?? local[name];
} catch {
  // The same.
}

/** On a small screen the device takes less room, and rare controls move under More. As in small.css. */
export const small = matchMedia("(max-width: 900px), (max-height: 619px)");

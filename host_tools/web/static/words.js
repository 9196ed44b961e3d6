// The page's words in the table's language.

const translated = new Map();

export function useWords({ language, words }) {
  document.documentElement.lang = language.replace("_", "-");
  translated.clear();
  for (const [message, it] of Object.entries(words)) translated.set(message, it);
}

/** `message` must be one plain string, which is how it is found for translation. */
export function _(message, values = {}) {
  return (translated.get(message) ?? message).replace(/\{(\w+)\}/g, (all, name) => values[name] ?? all);
}

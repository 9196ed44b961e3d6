// The loudspeaker: the browser's own voice says what the device would.

/** Only a voice of this computer is used, since any other would send the players' names away. */
export function speak(texts) {
  const language = document.documentElement.lang.slice(0, 2);
  const voice = globalThis.speechSynthesis?.getVoices().find((it) => it.localService && it.lang.startsWith(language));
  if (!texts.length || !voice) return;
  speechSynthesis.cancel(); // as on the device, new words cut the last ones short
  for (const text of texts) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

globalThis.speechSynthesis?.getVoices(); // the list is filled only once it has been asked for

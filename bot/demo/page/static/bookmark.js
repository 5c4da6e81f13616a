// Where the visitor was and what they had read, kept in the browser so that a reload changes nothing.

const KEY = "bookmark";

/** What was saved for this demo, if anything. A browser may forbid storage. */
export function loadBookmark(demo) {
  try {
    const saved = JSON.parse(localStorage.getItem(KEY));
    return saved?.demo === demo ? saved : undefined;
  } catch {
    return undefined;
  }
}

/** Save `current()` whenever the page is reloaded, closed or left for another tab. */
export function keepBookmark(demo, current) {
  const save = () => {
    try {
      localStorage.setItem(KEY, JSON.stringify({ demo, ...current() }));
    } catch {
      // The next load then starts at the newest message.
    }
  };
  addEventListener("pagehide", save);
  addEventListener("blur", save);
  document.addEventListener("visibilitychange", save);
}

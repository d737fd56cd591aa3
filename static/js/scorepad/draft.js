// A deal that is half entered outlasts a reload, and a save that did not reach the site.
const keyOf = (code) => `pad:${code}`;

export function readDraft(code) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(code)));
  } catch {
    return null; // the browser allows no storage
  }
}

export function keepDraft(code, draft) {
  try {
    sessionStorage.setItem(keyOf(code), JSON.stringify(draft));
  } catch {
    // The pad works without drafts.
  }
}

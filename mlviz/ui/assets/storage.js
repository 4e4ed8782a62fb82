// The browser's storage. Inside another site's page it may be blocked, and then nothing is kept.

function usable(name) {
  try {
    return window[name];
  } catch {
    return null;
  }
}

export const tabStorage = usable("sessionStorage");
export const lastingStorage = usable("localStorage");

export const recall = (storage, key) => JSON.parse(storage?.getItem(key) ?? null);

// Whether there was a place for it.
export function keep(storage, key, value) {
  try {
    storage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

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

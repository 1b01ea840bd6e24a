// Scripts for `page.addInitScript`.

/** What Chromium does for a site whose cookies are blocked. */
export function blockStorage() {
  for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    });
  }
}

export function fillStorage() {
  for (let size = 1 << 22; size >= 1; size >>= 1) {
    try {
      localStorage.setItem(`ballast ${size}`, 'x'.repeat(size));
    } catch {}
  }
}

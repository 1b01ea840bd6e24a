/** Long enough for the browser to have started reading the file. */
const RELEASE_AFTER_MS = 60_000;

export function download(name: string, content: Blob): void {
  // With this type the browser never shows a run's file as a page of this site, and adds no extension.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_AFTER_MS);
}

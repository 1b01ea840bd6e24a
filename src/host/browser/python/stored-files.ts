/** Files that the page keeps between visits. Where storage is blocked or full, nothing is kept. */
export class StoredFiles {
  private readonly cache: Promise<Cache | undefined>;

  constructor(name: string) {
    this.cache = (async () => caches.open(name))().catch(() => undefined);
  }

  async read(key: string): Promise<Blob | undefined> {
    const response = await (await this.cache)?.match(key).catch(() => undefined);
    return response?.blob().catch(() => undefined);
  }

  async write(key: string, content: Blob): Promise<void> {
    await (await this.cache)?.put(key, new Response(content)).catch(() => {});
  }

  async keepOnly(keys: string[]): Promise<void> {
    const cache = await this.cache;
    const wanted = keys.map((key) => new URL(key, location.href).href);
    for (const request of (await cache?.keys()) ?? []) if (!wanted.includes(request.url)) await cache?.delete(request);
  }
}

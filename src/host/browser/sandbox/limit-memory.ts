const PAGE_BYTES = 65_536;

/** Refuses to grow a WebAssembly memory past the limit, which Python reports as a `MemoryError`. */
export function limitMemory(bytes: number): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + Number(pages) * PAGE_BYTES > bytes) throw new RangeError('Over the memory limit.');
    return grow.call(this, pages);
  };
}

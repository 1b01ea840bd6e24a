import type { FileSystem } from '../../../engine/files/file-system.ts';

/**
 * A workspace file as Python reads and writes it. Writing at the end is an append, which merges with other tasks'.
 * Any other write goes to a copy in memory until `flush`, since the workspace can only replace a file whole.
 */
export class OpenFile {
  /** Null once it has been removed. It can still be used, as a temporary file is. */
  path: string | null;
  private copy: { bytes: Uint8Array; size: number } | undefined;
  private readonly files: FileSystem;

  constructor(files: FileSystem, path: string) {
    this.files = files;
    this.path = path;
  }

  get size(): number {
    return this.copy?.size ?? this.files.stat(this.path ?? '')?.size ?? 0;
  }

  read(start: number, end: number): Uint8Array {
    if (this.copy) return this.copy.bytes.subarray(start, Math.min(end, this.copy.size));
    return this.path && start < this.size ? this.files.read(this.path, start, end) : new Uint8Array();
  }

  write(bytes: Uint8Array, position: number): void {
    if (!this.copy && this.path && position === this.size) return this.files.append(this.path, bytes);
    this.resize(Math.max(this.size, position + bytes.length)).set(bytes, position);
  }

  resize(size: number): Uint8Array {
    const copy = (this.copy ??= { size: this.size, bytes: this.read(0, size) });
    if (size > copy.bytes.length) {
      const larger = new Uint8Array(2 * size);
      larger.set(copy.bytes);
      copy.bytes = larger;
    }
    copy.bytes.fill(0, size, copy.size);
    copy.size = size;
    return copy.bytes;
  }

  flush(): void {
    if (!this.copy || !this.path) return;
    this.files.write(this.path, this.read(0, this.size));
    this.copy = undefined;
  }

  detach(): void {
    this.resize(this.size);
    this.path = null;
  }
}

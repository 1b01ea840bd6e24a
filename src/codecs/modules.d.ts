declare module '@openpgp/seek-bzip' {
  /** `position` is that of the block's first bit. */
  export function decodeBlock(input: Uint8Array, position: number): Uint8Array;
}

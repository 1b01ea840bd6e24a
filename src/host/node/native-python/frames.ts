// On a pipe, each of the gateway's messages follows its length. pyspark/_runtime/native.py is the other side.
const HEADER = 4;

export function headerOf({ length }: Uint8Array): Uint8Array {
  const header = Buffer.alloc(HEADER);
  header.writeUInt32LE(length);
  return header;
}

/** Gives a function that takes the pipe's chunks. Each message has a buffer of its own, which can be transferred. */
export function frameReader(onMessage: (message: Uint8Array) => void): (chunk: Buffer) => void {
  const header = Buffer.alloc(HEADER);
  let part: Uint8Array = header;
  let filled = 0;
  return (chunk) => {
    for (let at = 0; at < chunk.length;) {
      const copied = chunk.copy(part, filled, at);
      at += copied;
      filled += copied;
      if (filled < part.length) return;
      if (part !== header) onMessage(part);
      part = part === header ? new Uint8Array(header.readUInt32LE()) : header;
      filled = 0;
    }
  };
}

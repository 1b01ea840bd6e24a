import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import type { SocketListener } from '../../engine/host.ts';

export function readSocket(host: string, port: number, { onLine, onClose }: SocketListener): () => void {
  const socket = connect({ host, port });
  let failure: string | null = null;
  createInterface({ input: socket, crlfDelay: Infinity })
    .on('line', onLine)
    .on('error', (error: NodeJS.ErrnoException) => (failure = error.code ?? error.message));
  const report = (): void => onClose(failure);
  socket.on('close', report);
  return () => void socket.off('close', report).destroy();
}

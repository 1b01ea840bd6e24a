import { wrap, type Remote } from 'comlink';
import type { BlockServer } from '../shuffle/block-server.ts';

interface Peer {
  server: Remote<BlockServer>;
  port: MessagePort;
  /** Ends each call in flight. */
  waiting: Set<(answer: undefined) => void>;
}

/** An executor's connections to every block server, its own included. */
export class Peers {
  private readonly peers = new Map<number, Peer>();

  connect(executor: number, port: MessagePort): void {
    this.peers.set(executor, { server: wrap(port), port, waiting: new Set() });
  }

  disconnect(executor: number): void {
    const peer = this.peers.get(executor);
    this.peers.delete(executor);
    peer?.port.close();
    peer?.waiting.forEach((resolve) => resolve(undefined));
  }

  /** Gives undefined if the executor is dead, or dies before it answers. */
  ask<Answer>(executor: number, call: (server: Remote<BlockServer>) => Promise<Answer>): Promise<Answer | undefined> {
    const peer = this.peers.get(executor);
    if (!peer) return Promise.resolve(undefined);
    return new Promise((resolve, reject) => {
      peer.waiting.add(resolve);
      call(peer.server)
        .then(resolve, reject)
        .finally(() => peer.waiting.delete(resolve));
    });
  }
}

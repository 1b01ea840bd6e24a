import { bootstrap } from 'virtual:sandbox-runtime';
import { loading as words } from '../../messages/en/loading.ts';
import { serveResources } from './resource-channel.ts';
import { loadResource } from './resources.ts';
import type { WorkerStart } from './sandbox/bootstrap.ts';

/** No network, and with the frame's opaque origin no storage. Workers inherit both. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";

/** The frame only starts the driver. User code stays out of it, since a frame has WebRTC and a worker has not. */
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ data, ports, source }) => {
    if (source !== parent) return;
    onmessage = null;
    const worker = new Worker(URL.createObjectURL(new Blob([data.script])));
    worker.postMessage(data, ports.slice(1));
    worker.onerror = (event) => ports[0].postMessage(event.message ?? 'it could not start');
    ports[0].onmessage = () => ports[0].postMessage(null);
  };
</script>`;

const PING_MS = 1000;
/** Pings are counted rather than timed, so that a computer that has slept does not take its sandbox for dead. */
const MOST_MISSED_PINGS = 10;

/**
 * Hears a driver's failure to start, and pings the frame, which is never busy: when the browser ends the sandbox's
 * process for its use of memory, silence is the only sign.
 */
function watchForCrash(port: MessagePort, onCrash: (reason: string) => void): { stop(): void; isSilent(): boolean } {
  let missed = 0;
  port.onmessage = ({ data }) => (data === null ? (missed = 0) : onCrash(String(data)));
  const timer = setInterval(() => {
    if (++missed > MOST_MISSED_PINGS) onCrash(words.outOfMemory);
    else port.postMessage(null);
  }, PING_MS);
  return { stop: () => clearInterval(timer), isSilent: () => missed > 1 };
}

export interface SandboxFrame {
  /** Leads to the driver, and queues messages until it listens. */
  port: MessagePort;
  /** It has missed a ping, and so may have crashed. */
  isSilent(): boolean;
  /** Removing the frame ends all its workers at once, even in a busy loop. */
  remove(): void;
}

export function openSandboxFrame(onCrash: (reason: string) => void, memoryBytes?: number): SandboxFrame {
  const [crashes, driver, resources] = [new MessageChannel(), new MessageChannel(), new MessageChannel()];
  const watch = watchForCrash(crashes.port1, onCrash);
  serveResources(resources.port1, loadResource);

  const frame = document.createElement('iframe');
  frame.sandbox.add('allow-scripts');
  frame.hidden = true;
  frame.srcdoc = FRAME;
  const start: WorkerStart = { role: 'driver', script: bootstrap, memoryBytes };
  const handOver = (): void =>
    frame.contentWindow?.postMessage(start, '*', [crashes.port2, driver.port2, resources.port2]);
  frame.addEventListener('load', handOver, { once: true });
  document.body.append(frame);

  return {
    port: driver.port1,
    isSilent: watch.isSilent,
    remove() {
      watch.stop();
      for (const { port1 } of [crashes, driver, resources]) {
        port1.onmessage = null;
        port1.close();
      }
      frame.remove();
    },
  };
}

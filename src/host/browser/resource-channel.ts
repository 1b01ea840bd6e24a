// The sandbox can make no request. Each worker asks its parent for what it needs by name, and the page answers last.
export type FetchResource = (name: string) => Promise<unknown>;

type Answer = { name: string; content: unknown } | { name: string; error: string };

/** Answers the requests that arrive on a port. */
export function serveResources(port: MessagePort, fetchResource: FetchResource): void {
  port.onmessage = async ({ data: name }) => {
    if (typeof name !== 'string') return;
    const answer = await fetchResource(name).then(
      (content): Answer => ({ name, content }),
      (error: Error): Answer => ({ name, error: error.message }),
    );
    port.postMessage(answer);
  };
}

/** Asks through a port, once for each name. */
export function requestResources(port: MessagePort): FetchResource {
  const requests = new Map<string, Promise<unknown>>();
  const waiting = new Map<string, (answer: Answer) => void>();
  port.onmessage = ({ data }: MessageEvent<Answer>) => waiting.get(data.name)?.(data);
  const ask = async (name: string): Promise<unknown> => {
    port.postMessage(name);
    const answer = await new Promise<Answer>((resolve) => waiting.set(name, resolve));
    if ('content' in answer) return answer.content;
    requests.delete(name);
    throw new Error(answer.error);
  };
  return (name) => {
    if (!requests.has(name)) requests.set(name, ask(name));
    return requests.get(name) as Promise<unknown>;
  };
}

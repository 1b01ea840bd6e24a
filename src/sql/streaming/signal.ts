/** A promise together with the function that resolves it. Node 20 has no `Promise.withResolvers`. */
export class Signal {
  resolve!: () => void;
  readonly promise = new Promise<void>((resolve) => (this.resolve = resolve));
}

import { LIMITS } from '../limits.ts';
import { OutputBudget } from './output-budget.ts';
import type { EngineEvent, EventBody, Site } from './schema.ts';

export type EventListener = (event: EngineEvent) => void;

/** Stamps a run's events with the time and hands them to its listeners. It keeps none. */
export class EventLog {
  private readonly listeners = new Set<EventListener>();
  private readonly notices = new Set<string>();
  private readonly startedAt = performance.now();
  private readonly budget: OutputBudget | null;

  constructor(limitsOutput: boolean) {
    this.budget = limitsOutput ? new OutputBudget() : null;
  }

  now(): number {
    return performance.now() - this.startedAt;
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: EventListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  readonly emit = (body: EventBody): void => {
    if (body.type !== 'output' || !this.budget) return this.publish(body);
    const text = this.budget.spend(body.text);
    if (text) this.publish({ ...body, text });
    if (text && this.budget.isSpent) {
      const limit = `${LIMITS.outputLines.toLocaleString('en')} lines or ${LIMITS.outputCharacters.toLocaleString('en')} characters`;
      this.notice(`The output has passed its limit of ${limit}. The program goes on, but no more is shown.`);
    }
  };

  /** Tells the user something, once. */
  notice(message: string, site: Site | null = null): void {
    if (this.notices.has(message)) return;
    this.notices.add(message);
    this.publish({ type: 'notice', message, site });
  }

  private publish(body: EventBody): void {
    const event = { ...body, time: this.now() };
    for (const listener of this.listeners) listener(event);
  }
}

import { LIMITS } from '../limits.ts';
import { message, type Message } from './message.ts';
import { OutputBudget } from './output-budget.ts';
import type { EngineEvent, EventBody, Site } from './schema.ts';

export type EventListener = (event: EngineEvent) => void;

/** Stamps a run's events with the time and hands them to its listeners. It keeps none. */
export class EventLog {
  private readonly listeners = new Set<EventListener>();
  private readonly notices = new Set<string>();
  private readonly startedAt = performance.now();
  private budget: OutputBudget | null;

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
    if (body.type === 'sourceDeclared' && body.source.kind === 'cell') this.startAfresh();
    if (body.type !== 'output' || !this.budget) return this.publish(body);
    const text = this.budget.spend(body.text);
    if (text) this.publish({ ...body, text });
    if (text && this.budget.isSpent) {
      this.notice(message('run.outputLimit', { lines: LIMITS.outputLines, characters: LIMITS.outputCharacters }));
    }
  };

  /** Tells the user something, once. */
  notice(notice: Message, site: Site | null = null): void {
    const key = JSON.stringify(notice);
    if (this.notices.has(key)) return;
    this.notices.add(key);
    this.publish({ type: 'notice', message: notice, site });
  }

  /** Each cell has an output of its own, with its own limit and notices. */
  private startAfresh(): void {
    this.notices.clear();
    this.budget &&= new OutputBudget();
  }

  private publish(body: EventBody): void {
    const event = { ...body, time: this.now() };
    for (const listener of this.listeners) listener(event);
  }
}

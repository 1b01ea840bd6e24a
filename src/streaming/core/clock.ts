const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Alarm {
  time: number;
  ring(): void;
}

/** A stream's time, in milliseconds since 1970. It is the wall clock's until it is paused, sped up or advanced. */
export class Clock {
  paused = false;
  speed = 1;
  private base = Date.now();
  private baseSetAt = performance.now();
  private readonly alarms = new Set<Alarm>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  now(): number {
    return this.base + (this.paused ? 0 : (performance.now() - this.baseSetAt) * this.speed);
  }

  set(paused: boolean, speed: number): void {
    this.rebase(this.now());
    this.paused = paused;
    this.speed = speed;
    this.wind();
  }

  /** Jumps forward, and rings the alarms on the way. */
  advanceTo(time: number): void {
    this.rebase(Math.max(time, this.now()));
    this.ringDue();
  }

  /** Returns the function that cancels the alarm. */
  at(time: number, ring: () => void): () => void {
    const alarm = { time, ring };
    this.alarms.add(alarm);
    this.wind();
    return () => {
      this.alarms.delete(alarm);
      this.wind();
    };
  }

  private rebase(time: number): void {
    this.base = time;
    this.baseSetAt = performance.now();
  }

  private get earliest(): Alarm | undefined {
    return [...this.alarms].sort((a, b) => a.time - b.time)[0];
  }

  private ringDue(): void {
    const now = this.now();
    for (let alarm = this.earliest; alarm && alarm.time <= now; alarm = this.earliest) {
      this.alarms.delete(alarm);
      alarm.ring();
    }
    this.wind();
  }

  private wind(): void {
    clearTimeout(this.timer);
    const alarm = this.earliest;
    if (!alarm || this.paused) return;
    const wait = Math.ceil((alarm.time - this.now()) / this.speed);
    this.timer = setTimeout(() => this.ringDue(), Math.min(Math.max(wait, 0), LONGEST_TIMER_MS));
  }
}

// What the user and the generator have sent to the built-in sources. A generator stays on from one run to the next.
import { create } from 'zustand';
import type { Feed, FeedMessage, StreamCommand } from '../../../engine/events/stream-schema.ts';
import type { StreamRun } from '../../../trace/model/libraries.ts';
import { useTrace } from '../../picture/trace-store.ts';
import { useRun } from '../../state/run/run-store.ts';

const KEPT_LINES = 50;
const GENERATE_EVERY_MS = 500;
/** Some are repeated, so that the counts differ. */
const WORDS = 'owl owl owl owl jay jay jay wren wren lark lark crow swift'.split(' ');

interface FeedState {
  /** By `feedId`, oldest first. */
  sent: Record<string, FeedMessage[] | undefined>;
  generates: Record<string, boolean | undefined>;
  drafts: Record<string, string | undefined>;
}

export const useFeeds = create<FeedState>(() => ({ sent: {}, generates: {}, drafts: {} }));

export const feedId = ({ kind, name }: Feed): string => `${kind} ${name}`;

export const steer = (command: StreamCommand): void => useRun.getState().handle?.steerStream(command);

export function send(feed: Feed, messages: FeedMessage[]): void {
  steer({ kind: 'send', feed, messages });
  const id = feedId(feed);
  useFeeds.setState(({ sent }) => ({ sent: { ...sent, [id]: [...(sent[id] ?? []), ...messages].slice(-KEPT_LINES) } }));
}

export function setDraft(feed: Feed, text: string): void {
  useFeeds.setState(({ drafts }) => ({ drafts: { ...drafts, [feedId(feed)]: text } }));
}

let generator: ReturnType<typeof setInterval> | undefined;

export function setGenerating(feed: Feed, isOn: boolean): void {
  generator ??= setInterval(generateForRunningStream, GENERATE_EVERY_MS);
  useFeeds.setState(({ generates }) => ({ generates: { ...generates, [feedId(feed)]: isOn } }));
}

const randomWord = (): string => WORDS[Math.floor(Math.random() * WORDS.length)];

function generate({ feeds }: StreamRun, lines: number): void {
  for (const feed of feeds.filter((each) => useFeeds.getState().generates[feedId(each)])) {
    const messages = Array.from({ length: lines }, () => ({ text: `${randomWord()} ${randomWord()}` }));
    send(feed, messages);
  }
}

/** Ends the current interval now, with a line from each generator in it. */
export function stepClock(run: StreamRun): void {
  generate(run, 1);
  steer({ kind: 'step' });
}

function generateForRunningStream(): void {
  const run = useTrace.getState().trace.applications.at(-1)?.stream;
  if (run && !run.stopped && !run.paused && useRun.getState().handle) generate(run, Math.min(Math.ceil(run.speed), 10));
}

export function forgetSentLines(): void {
  useFeeds.setState({ sent: {} });
}

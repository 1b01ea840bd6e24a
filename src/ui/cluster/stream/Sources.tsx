import { FilePlus } from 'lucide-react';
import { useState, type KeyboardEvent } from 'react';
import type { Feed, FeedMessage } from '../../../engine/events/stream-schema.ts';
import { streamPanel as words } from '../../../messages/en/streamPanel.ts';
import type { StreamBatch } from '../../../trace/model/libraries.ts';
import { shorten } from '../../../trace/wording.ts';
import { FileButton } from '../../kit/controls/FileButton.tsx';
import { addFiles } from '../../program/files/file-actions.ts';
import { isComposingKey } from '../../state/input-method.ts';
import { feedId, send, setDraft, setGenerating, useFeeds } from './feed-store.ts';

const MOST_FEEDS = 12;

function toMessage({ kind }: Feed, text: string, extra: string): FeedMessage {
  if (kind !== 'flume') return { text, key: extra };
  const headers = [...extra.matchAll(/([^\s,=]+)=([^\s,]*)/g)].map(([, name, value]) => [name, value]);
  return { text, headers: Object.fromEntries(headers) };
}

function Terminal({ feed, isLive }: { feed: Feed; isLive: boolean }) {
  const id = feedId(feed);
  const sent = useFeeds((state) => state.sent[id]);
  const draft = useFeeds((state) => state.drafts[id] ?? '');
  const [extra, setExtra] = useState('');
  const extraName = { socket: null, folder: null, kafka: words.key, flume: words.headers }[feed.kind];

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (isComposingKey(event.nativeEvent)) return;
    event.preventDefault();
    if (!isLive) return;
    const messages = draft.split('\n').map((text) => toMessage(feed, text, extra));
    send(feed, messages);
    setDraft(feed, '');
  }

  return (
    <div className="terminal">
      <div className="terminal-lines" role="group" aria-label={words.sentTo(feed.name)} tabIndex={0}>
        <div>
          {sent?.map(({ key, text }, at) => (
            <div key={at}>{key ? `${key}: ${text}` : text}</div>
          ))}
        </div>
      </div>
      <div className="terminal-prompt" onKeyDown={sendOnEnter}>
        {extraName && (
          <input
            aria-label={extraName}
            placeholder={extraName}
            value={extra}
            onChange={({ target }) => setExtra(target.value)}
          />
        )}
        <textarea
          rows={1}
          spellCheck={false}
          aria-label={words.feed(feed.kind, feed.name)}
          placeholder={isLive ? words.typeLine : words.stopped}
          value={draft}
          onChange={({ target }) => setDraft(feed, target.value)}
        />
      </div>
    </div>
  );
}

function Generator({ feed }: { feed: Feed }) {
  const isOn = useFeeds((state) => state.generates[feedId(feed)] ?? false);
  return (
    <label className="switch">
      <input
        type="checkbox"
        role="switch"
        checked={isOn}
        onChange={({ target }) => setGenerating(feed, target.checked)}
      />
      {words.generate}
    </label>
  );
}

function Offsets({ topic, batch }: { topic: string; batch: StreamBatch | undefined }) {
  const ranges = batch?.offsets.filter((range) => range.topic === topic) ?? [];
  const parts = ranges.map(({ partition, fromOffset, untilOffset }) => `p${partition} ${fromOffset}→${untilOffset}`);
  return batch && parts.length > 0 && <p className="muted">{words.offsets(batch.number, parts.join(', '))}</p>;
}

const addTo = ({ name }: Feed, files: File[]) =>
  addFiles(new Map(files.map((file) => [`${name.replace(/\/$/, '')}/${file.name}`, file])));

interface SourcesProps {
  feeds: Feed[];
  batch: StreamBatch | undefined;
  isLive: boolean;
  /** Whether lines of random words are on offer. */
  generates: boolean;
}

/** Where the user plays the outside world: sockets, topics, event feeds and watched folders. */
export function Sources({ feeds, batch, isLive, generates }: SourcesProps) {
  return (
    <section className="stream-sources" aria-label={words.sources}>
      {feeds.slice(0, MOST_FEEDS).map((feed) => (
        <div className="stream-card" key={feedId(feed)}>
          <header>
            <strong>{words.feed(feed.kind, shorten(feed.name, 32))}</strong>
            {generates && feed.kind !== 'folder' && <Generator feed={feed} />}
          </header>
          <p className="muted">{words.feedNote(feed.kind)}</p>
          {feed.kind === 'kafka' && <Offsets topic={feed.name} batch={batch} />}
          {feed.kind === 'folder' ? (
            <FileButton size="small" icon={FilePlus} pick="files" onPick={(files) => addTo(feed, files)}>
              {words.addFiles}
            </FileButton>
          ) : (
            <Terminal feed={feed} isLive={isLive} />
          )}
        </div>
      ))}
    </section>
  );
}

import { FilePlus } from 'lucide-react';
import { useState, type KeyboardEvent } from 'react';
import type { Feed, FeedMessage } from '../../../engine/events/stream-schema.ts';
import type { StreamBatch } from '../../../trace/model/libraries.ts';
import { shorten } from '../../../trace/wording.ts';
import { FileButton } from '../../kit/controls/FileButton.tsx';
import { addFiles } from '../../program/files/file-actions.ts';
import { feedId, send, setDraft, setGenerating, useFeeds } from './feed-store.ts';

const MOST_FEEDS = 12;

const WORDING = {
  socket: { title: 'Socket', note: 'Built in, like nc -lk', extra: null },
  kafka: { title: 'Topic', note: 'Built in: reaches no broker', extra: 'key' },
  flume: { title: 'Flume feed', note: 'Built in: reaches no agent', extra: 'header=value' },
  folder: { title: 'Folder', note: 'Each new file is read once', extra: null },
};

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
  const wording = WORDING[feed.kind];

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (!isLive) return;
    const messages = draft.split('\n').map((text) => toMessage(feed, text, extra));
    send(feed, messages);
    setDraft(feed, '');
  }

  return (
    <div className="terminal">
      <div className="terminal-lines" role="group" aria-label={`Sent to ${feed.name}`} tabIndex={0}>
        <div>
          {sent?.map(({ key, text }, at) => (
            <div key={at}>{key ? `${key}: ${text}` : text}</div>
          ))}
        </div>
      </div>
      <div className="terminal-prompt" onKeyDown={sendOnEnter}>
        {wording.extra && (
          <input
            aria-label={wording.extra}
            placeholder={wording.extra}
            value={extra}
            onChange={({ target }) => setExtra(target.value)}
          />
        )}
        <textarea
          rows={1}
          spellCheck={false}
          aria-label={`${wording.title} ${feed.name}`}
          placeholder={isLive ? 'Type a line, then Enter' : 'The stream has stopped'}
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
      Generate
    </label>
  );
}

function Offsets({ topic, batch }: { topic: string; batch: StreamBatch | undefined }) {
  const ranges = batch?.offsets.filter((range) => range.topic === topic) ?? [];
  const parts = ranges.map(({ partition, fromOffset, untilOffset }) => `p${partition} ${fromOffset}→${untilOffset}`);
  return parts.length > 0 && <p className="muted">{`Offsets in batch ${batch?.number}: ${parts.join(', ')}`}</p>;
}

const addTo = ({ name }: Feed, files: File[]) =>
  addFiles(new Map(files.map((file) => [`${name.replace(/\/$/, '')}/${file.name}`, file])));

/** Where the user plays the outside world: sockets, topics, event feeds and watched folders. */
export function Sources({ feeds, batch, isLive }: { feeds: Feed[]; batch: StreamBatch | undefined; isLive: boolean }) {
  return (
    <section className="stream-sources" aria-label="Sources">
      {feeds.slice(0, MOST_FEEDS).map((feed) => (
        <div className="stream-card" key={feedId(feed)}>
          <header>
            <strong>{`${WORDING[feed.kind].title} ${shorten(feed.name, 32)}`}</strong>
            {feed.kind !== 'folder' && <Generator feed={feed} />}
          </header>
          <p className="muted">{`Sources · ${WORDING[feed.kind].note}`}</p>
          {feed.kind === 'kafka' && <Offsets topic={feed.name} batch={batch} />}
          {feed.kind === 'folder' ? (
            <FileButton size="small" icon={FilePlus} pick="files" onPick={(files) => addTo(feed, files)}>
              Add files to the folder
            </FileButton>
          ) : (
            <Terminal feed={feed} isLive={isLive} />
          )}
        </div>
      ))}
    </section>
  );
}

import { expect, test } from 'vitest';
import { listFiles, withChanges } from './workspace.ts';

const blob = (text: string) => new Blob([text]);

test('a run’s changes lie over the user’s files, which lie over the samples', async () => {
  const samples = new Map([
    ['/data/a', blob('sample')],
    ['/data/b', blob('sample')],
  ]);
  const own = new Map([
    ['/data/b', blob('own')],
    ['/log', blob('1')],
    ['/old', blob('stale')],
  ]);
  const changes = withChanges(new Map([...samples, ...own]), new Map(), [
    { kind: 'append', path: '/log', content: blob('2') },
    { kind: 'append', path: '/log', content: blob('3') },
    { kind: 'write', path: '/out/part', content: blob('gone') },
    { kind: 'write', path: '/outer', content: blob('kept') },
    { kind: 'remove', path: '/out' },
    { kind: 'remove', path: '/old' },
    { kind: 'append', path: '/old', content: blob('fresh') },
  ]);
  const listed = listFiles(samples, own, changes).map(
    async ({ path, source, content }) => `${path} ${source} ${await content.text()}`,
  );
  expect(await Promise.all(listed)).toEqual([
    '/data/a sample sample',
    '/data/b user own',
    '/log run 123',
    '/old run fresh',
    '/outer run kept',
  ]);
});

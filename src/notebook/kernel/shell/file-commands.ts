// Built-in commands that list and change files.
import { gunzipSync, unzipSync } from 'fflate';
import type { FileStat, FileSystem } from '../../../engine/files/file-system.ts';
import { baseName, childOf } from '../../../engine/files/paths.ts';
import type { Command, Invocation } from './invocation.ts';

const joinLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

function sizeText(bytes: number, isShort: boolean): string {
  const power = isShort ? Math.floor(Math.log2(bytes || 1) / 10) : 0;
  const size = bytes / 1024 ** power;
  return power === 0 ? `${bytes}` : size.toFixed(size < 10 ? 1 : 0) + 'KMG'[power - 1];
}

function list(call: Invocation): string {
  const { files } = call.place;
  const line = (name: string, { isFolder, size }: FileStat): string =>
    call.has('l')
      ? `${isFolder ? 'drwxr-xr-x' : '-rw-r--r--'} ${sizeText(size, call.has('h')).padStart(10)} ${name}`
      : name;
  const names = call.operands.length > 0 ? call.operands : ['.'];
  const parts = names.map((name) => {
    const found = call.find(name);
    if (!found.isFolder || call.has('d')) return `${line(name, found)}\n`;
    const children = files.list(found.path).filter((child) => call.has('aA') || !child.startsWith('.'));
    const lines = children.sort().map((child) => line(child, files.stat(childOf(found.path, child))!));
    return joinLines(names.length > 1 ? [`${name}:`, ...lines, ''] : lines);
  });
  return parts.join('');
}

const sizeOf = (files: FileSystem, path: string): number =>
  files.stat(path)!.isFolder
    ? files.list(path).reduce((sum, name) => sum + sizeOf(files, childOf(path, name)), 0)
    : files.stat(path)!.size;

function copy(files: FileSystem, from: string, to: string): void {
  if (!files.stat(from)?.isFolder) return files.write(to, files.read(from));
  files.mkdir(to);
  for (const name of files.list(from)) copy(files, childOf(from, name), childOf(to, name));
}

/** Copies each operand to the last, or into it if that is a folder. */
function transfer(call: Invocation, isMove: boolean): void {
  const { files } = call.place;
  if (call.operands.length < 2) call.fail('missing file operand');
  const target = call.place.resolve(call.operands.at(-1)!);
  const isInto = files.stat(target)?.isFolder;
  if (!isInto && call.operands.length > 2) call.fail(`${call.operands.at(-1)}: Not a directory`);
  for (const name of call.operands.slice(0, -1)) {
    const { path, isFolder } = call.find(name);
    const to = isInto ? childOf(target, baseName(path)) : target;
    if (isFolder && !isMove && !call.has('rR')) call.fail(`${name}: Is a directory`);
    if (childOf(to, '').startsWith(childOf(path, ''))) call.fail(`${name} cannot go onto or into itself`);
    copy(files, path, to);
    if (isMove) files.remove(path);
  }
}

function remove(call: Invocation, name: string): void {
  if (call.has('f') && !call.place.files.stat(call.place.resolve(name))) return;
  const { path, isFolder } = call.find(name);
  if (isFolder && !call.has('rR')) call.fail(`${name}: Is a directory`);
  if (childOf(call.place.folder, '').startsWith(childOf(path, ''))) call.fail(`${name} holds the working folder`);
  call.place.files.remove(path);
}

function unzip(call: Invocation, name: string): void {
  const folder = call.place.resolve(call.flags.get('d') ?? '.');
  for (const [entry, bytes] of Object.entries(unzipSync(call.bytes(name)))) {
    const path = call.place.resolve(childOf(folder, entry.replaceAll('../', '')));
    const isKept = call.place.files.stat(path) && !call.has('o');
    if (!entry.endsWith('/') && !isKept) call.place.files.write(path, bytes);
  }
}

function gunzip(call: Invocation, name: string): void {
  const { path } = call.find(name);
  if (!path.endsWith('.gz')) call.fail(`${name}: unknown suffix`);
  call.place.files.write(path.slice(0, -'.gz'.length), gunzipSync(call.bytes(name)));
  if (!call.has('k')) call.place.files.remove(path);
}

const forEach =
  (act: (call: Invocation, name: string) => void): Command['run'] =>
  (call) =>
    call.operands.forEach((name) => act(call, name));

export const FILE_COMMANDS: Record<string, Command> = {
  cd: {
    run(call) {
      const { path, isFolder } = call.find(call.operands[0] ?? '/');
      call.place.folder = isFolder ? path : call.fail(`${call.operands[0]}: Not a directory`);
    },
  },
  cp: { switches: 'rRf', run: (call) => transfer(call, false) },
  du: {
    switches: 'sh',
    run: (call) =>
      joinLines(
        (call.operands.length > 0 ? call.operands : ['.']).map((name) => {
          const bytes = sizeOf(call.place.files, call.find(name).path);
          return `${call.has('h') ? sizeText(bytes, true) : Math.ceil(bytes / 1024)}\t${name}`;
        }),
      ),
  },
  gunzip: { switches: 'fk', run: forEach(gunzip) },
  ls: { switches: '1aAdhl', run: list },
  mkdir: { switches: 'p', run: forEach(({ place }, name) => place.files.mkdir(place.resolve(name))) },
  mv: { switches: 'f', run: (call) => transfer(call, true) },
  pwd: { run: ({ place }) => `${place.folder}\n` },
  rm: { switches: 'rRf', run: forEach(remove) },
  touch: { run: forEach(({ place }, name) => place.files.append(place.resolve(name), new Uint8Array())) },
  unzip: { switches: 'noq', valued: 'd', run: forEach(unzip) },
  zcat: { run: (call) => call.operands.map((name) => new TextDecoder().decode(gunzipSync(call.bytes(name)))).join('') },
};

// The workspace as Emscripten's root folder, so that `open`, `os` and `glob` see the files that Spark does.
import type { PyodideAPI } from 'pyodide';
import type { FileStat, FileSystem } from '../../../engine/files/file-system.ts';
import { childOf } from '../../../engine/files/paths.ts';
import { trackNodes } from '../../../python/name-cache.ts';
import type { FileBridge } from '../../../python/platform.ts';
import { OpenFile } from './open-file.ts';

interface Node {
  node_ops: object;
  stream_ops: object;
  mode: number;
  file?: OpenFile;
}

interface Stream {
  node: Node;
  position: number;
}

/** The part of Emscripten's `FS` that Pyodide's types leave out. */
interface Internals {
  root: Node;
  createNode(parent: Node, name: string, mode: number): Node;
  getPath(node: Node): string;
  ErrnoError: new (code: number) => Error;
}

const [FOLDER, FILE] = [0o040777, 0o100666];
const ERRNO = { EINVAL: 28, ENOENT: 44, ENOTEMPTY: 55, EPERM: 63 };
/** It is always there for `tempfile`, but joins the workspace only once it is used. */
const TEMPORARY = '/tmp';

export function mountWorkspace(pyodide: PyodideAPI, files: FileSystem): FileBridge {
  const FS = pyodide.FS as unknown as Internals;
  const opened = new Map<Stream, OpenFile>();
  const inodes = new Map<string, number>();
  const pathOf = (parent: Node, name: string): string => childOf(FS.getPath(parent), name);
  const flush = (): void => opened.forEach((file) => file.flush());
  const fail = (code: number): never => {
    throw new FS.ErrnoError(code);
  };
  const stat = (path: string): FileStat =>
    files.stat(path) ?? (path === TEMPORARY ? { isFolder: true, size: 0, modified: 0 } : fail(ERRNO.ENOENT));

  function lookup(parent: Node, name: string): Node {
    const path = pathOf(parent, name);
    const { isFolder } = stat(path);
    const node = FS.createNode(parent, name, isFolder ? FOLDER : FILE);
    return Object.assign(node, operations, isFolder ? {} : { file: new OpenFile(files, path) });
  }

  function remove(path: string): void {
    for (const file of opened.values()) if (file.path === path) file.detach();
    files.remove(path);
  }

  const nodeOperations = {
    getattr(node: Node) {
      const path = FS.getPath(node);
      // Python lists a folder again, to find a new module, only if its time has changed.
      const time = new Date(node.file?.path ? stat(path).modified : Date.now());
      if (!inodes.has(path)) inodes.set(path, inodes.size + 1);
      const identity = { dev: 1, ino: inodes.get(path), mode: node.mode, nlink: 1, uid: 0, gid: 0, rdev: 0 };
      return {
        ...identity,
        size: node.file?.size ?? 0,
        atime: time,
        mtime: time,
        ctime: time,
        blksize: 65_536,
        blocks: 0,
      };
    },
    setattr({ file }: Node, { size }: { size?: number }) {
      if (size === undefined || size === file?.size) return;
      file?.resize(size);
      file?.flush();
    },
    lookup,
    mknod(parent: Node, name: string, mode: number) {
      if (pyodide.FS.isDir(mode)) files.mkdir(pathOf(parent, name));
      // An append, so that tasks which each create the same file keep each other's lines.
      else files.append(pathOf(parent, name), new Uint8Array());
      return lookup(parent, name);
    },
    rename(node: Node, parent: Node, name: string) {
      const [from, to] = [FS.getPath(node), pathOf(parent, name)];
      if (files.list(to).length > 0) fail(ERRNO.ENOTEMPTY);
      flush();
      // The nodes inside a folder, and one that is replaced, have the old paths.
      forget();
      remove(to);
      files.rename(from, to);
      for (const file of opened.values()) if (file.path === from) file.path = to;
      Object.assign(node, { name });
      if (node.file) node.file.path = to;
    },
    unlink: (parent: Node, name: string) => remove(pathOf(parent, name)),
    rmdir: (parent: Node, name: string) =>
      files.list(pathOf(parent, name)).length > 0 ? fail(ERRNO.ENOTEMPTY) : remove(pathOf(parent, name)),
    readdir: (node: Node) => ['.', '..', ...files.list(FS.getPath(node))],
    symlink: () => fail(ERRNO.EPERM),
  };

  const streamOperations = {
    open: (stream: Stream) => void (stream.node.file && opened.set(stream, stream.node.file)),
    dup: (stream: Stream) => streamOperations.open(stream),
    close(stream: Stream) {
      stream.node.file?.flush();
      opened.delete(stream);
    },
    read({ node }: Stream, heap: Int8Array, offset: number, length: number, position: number) {
      const bytes = (node.file as OpenFile).read(position, position + length);
      heap.set(bytes, offset);
      return bytes.length;
    },
    write({ node }: Stream, heap: Int8Array, offset: number, length: number, position: number) {
      node.file?.write(new Uint8Array(heap.buffer, heap.byteOffset + offset, length), position);
      return length;
    },
    llseek({ node, position }: Stream, offset: number, whence: number) {
      const target = offset + [0, position, node.file?.size ?? 0][whence];
      return target >= 0 ? target : fail(ERRNO.EINVAL);
    },
  };

  const operations = { node_ops: nodeOperations, stream_ops: streamOperations };
  for (const folder of ['/home/web_user', '/home', TEMPORARY]) pyodide.FS.rmdir(folder);
  // The interpreter's own /lib and /dev stay, because Emscripten finds the names that it knows without asking.
  Object.assign(FS.root, operations);
  const forget = trackNodes(pyodide, (node) => node.node_ops === nodeOperations);
  return { toPython: forget, fromPython: flush };
}

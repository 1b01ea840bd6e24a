import type { PyodideAPI } from 'pyodide';

/**
 * Emscripten remembers every name that it has looked up, though another thread may since have removed the file.
 * This notes each such node of a shared file system, and returns a function that forgets them.
 */
export function trackNodes({ FS }: PyodideAPI, isShared: (node: { node_ops?: object }) => boolean): () => void {
  const table = FS as unknown as Record<'hashAddNode' | 'hashRemoveNode', (node: object) => void>;
  const { hashAddNode } = table;
  const added: object[] = [];
  table.hashAddNode = (node) => {
    hashAddNode(node);
    added.push(node);
  };
  return () => added.splice(0).filter(isShared).forEach(table.hashRemoveNode);
}

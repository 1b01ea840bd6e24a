import { SparkError } from '../spark-error.ts';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';

export const childOf = (folder: string, name: string): string => `${folder.replace(/\/$/, '')}/${name}`;

/** Takes `hdfs://host:9000/a/b` apart. A plain path has no scheme; nor has one with a Windows drive letter. */
export function splitUrl(url: string): { scheme: string; authority: string; path: string } {
  const [, scheme = '', authority = '', path = url] = /^([a-z][a-z0-9]+):(?:\/\/([^/]*))?(\/.*|)$/i.exec(url) ?? [];
  return { scheme: scheme.toLowerCase(), authority, path };
}

/** An empty path would stand for the working folder, which a save that overwrites would then delete. */
export function checkPath(path: string): string {
  if (path === '') throw new SparkError('Can not create a Path from an empty string');
  return path;
}

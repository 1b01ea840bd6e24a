// The module 'scala': all that compiled code names with `#`.
export { compareKeys } from '../../rdd/keys/ordering.ts';
export * from './big-numbers.ts';
export * from './collections/index.ts';
export * from './console.ts';
export * from './exceptions.ts';
export * from './java/threads.ts';
export * from './json.ts';
export * from './numbers.ts';
export * from './objects.ts';
export * from './option.ts';
export * from './ordering.ts';
export * from './random.ts';
export * from './regex.ts';
export * from './strings.ts';
export * from './system.ts';
export * from './values.ts';
export * from './waiting.ts';

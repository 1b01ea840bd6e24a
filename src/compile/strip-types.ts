import { transform } from 'sucrase';

/** JavaScript with the same lines as the text, and the source map's `mappings` from one to the other. */
export type StripTypes = (text: string) => { js: string; mappings: string };

export const stripTypes: StripTypes = (text) => {
  const { code, sourceMap } = transform(text, {
    transforms: ['typescript'],
    disableESTransforms: true,
    // A later shell entry may use them.
    keepUnusedImports: true,
    filePath: 'program',
    sourceMapOptions: { compiledFilename: 'program' },
  });
  return { js: code, mappings: sourceMap?.mappings ?? '' };
};

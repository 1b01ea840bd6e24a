import { build, type Plugin, type Rolldown } from 'vite';

const MODULE = 'virtual:sandbox-runtime';
const CHUNK = 'virtual:sandbox-chunk/';

/** How the bundler writes a dynamic import in CommonJS. */
const DYNAMIC_IMPORT = /Promise\.resolve\(\)\.then\(\(\)=>((?:[\w$.]+\()?)require\(("[^"]+")\)/g;

/** A run that needs part of one of these folders needs nearly all, and one file compresses better than a dozen. */
const WHOLE_FOLDERS = ['engine', 'rdd'].map((name) => ({ name, test: new RegExp(`src/${name}/`) }));

async function bundle(root: string, entry: string, format: 'cjs' | 'iife'): Promise<Rolldown.OutputChunk[]> {
  const splitting = format === 'cjs' && { codeSplitting: { groups: WHOLE_FOLDERS } };
  const output = { entryFileNames: '[name].js', chunkFileNames: '[name].js', strict: true, ...splitting };
  const [{ output: files }] = (await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      target: 'es2023',
      lib: { entry, formats: [format], name: 'sandbox' },
      rolldownOptions: { output },
    },
  })) as Rolldown.RolldownOutput[];
  return files.filter((file) => file.type === 'chunk');
}

/** Makes each dynamic import wait for its chunk to arrive. */
const withFetches = (code: string): string => code.replace(DYNAMIC_IMPORT, 'require.fetch($2).then(()=>$1require($2)');

/**
 * Provides `virtual:sandbox-runtime`: the code of the sandbox's workers, as text. The sandbox can make no request,
 * so the page loads each chunk when asked for it and posts it in. See src/host/browser/sandbox/bootstrap.ts.
 */
export function sandboxRuntime(): Plugin {
  let root = '';
  let chunks: Rolldown.OutputChunk[] = [];
  return {
    name: 'sandbox-runtime',
    configResolved: (config) => void (root = config.root),
    resolveId: (id) => (id === MODULE || id.startsWith(CHUNK) ? `\0${id}` : null),
    async load(id) {
      const chunk = chunks.find(({ fileName }) => id === `\0${CHUNK}sandbox-${fileName}`);
      if (chunk) return `export default ${JSON.stringify(withFetches(chunk.code))};`;
      if (id !== `\0${MODULE}`) return null;

      const [bootstrap] = await bundle(root, 'src/host/browser/sandbox/bootstrap.ts', 'iife');
      chunks = await bundle(root, 'src/host/browser/sandbox/worker.ts', 'cjs');
      for (const source of chunks.flatMap(({ moduleIds }) => moduleIds)) {
        if (source.startsWith(`${root}/src/`)) this.addWatchFile(source);
      }
      const entries = chunks.map(
        ({ fileName, imports }) =>
          `'${fileName}': { imports: ${JSON.stringify(imports)}, load: () => import('${CHUNK}sandbox-${fileName}') }`,
      );
      return `export const bootstrap = ${JSON.stringify(bootstrap.code)}; export const chunks = { ${entries.join()} };`;
    },
  };
}

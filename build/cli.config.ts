import { defineConfig } from 'vite';
import { pythonForCommandLine } from './python-files.ts';

/** The command line, with every library bundled, so that installing it brings no other package. */
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  plugins: [pythonForCommandLine()],
  ssr: { noExternal: true },
  // The Kafka client's codecs, in the form that needs no file beside it.
  resolve: { alias: [{ find: /^@platformatic\/wasm-utils$/, replacement: '@platformatic/wasm-utils/bundled' }] },
  build: {
    ssr: true,
    ssrEmitAssets: true,
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      checks: { pluginTimings: false },
      input: ['src/host/node/shuffleboard.ts', 'src/host/node/worker.ts', 'src/host/node/servers/server-clients.ts'],
    },
  },
});

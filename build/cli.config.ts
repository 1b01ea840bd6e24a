import { defineConfig } from 'vite';

/** The command line, with every library bundled, so that installing it brings no other package. */
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { input: ['src/host/node/shuffleboard.ts', 'src/host/node/worker.ts'] },
  },
});

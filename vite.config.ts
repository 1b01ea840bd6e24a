import react from '@vitejs/plugin-react';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { apiTypes } from './build/api-types.ts';
import { offline } from './build/offline.ts';
import { pythonForSite } from './build/python-files.ts';
import { sandboxRuntime } from './build/sandbox-runtime.ts';

export default defineConfig({
  // Relative addresses let the site work under any sub-path.
  base: './',
  plugins: [react(), sandboxRuntime(), pythonForSite(), apiTypes(), offline()],
  resolve: {
    alias: {
      // Monaco names its own TypeScript worker, which would otherwise be built beside the page's and never used.
      'ts.worker.js': fileURLToPath(new URL('src/ui/program/editor/monaco/typescript.worker.ts', import.meta.url)),
    },
  },
  worker: { format: 'es' },
  build: {
    outDir: 'dist/site',
    target: 'es2023',
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // Monaco is large, and loads after the first picture.
    chunkSizeWarningLimit: 8000,
  },
});

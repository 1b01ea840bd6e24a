import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the site work under any sub-path.
  base: './',
  plugins: [react()],
  build: { outDir: 'dist/site', target: 'es2023' },
});

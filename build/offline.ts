import type { PluginOption } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** The service worker. It keeps the whole site after one visit, except Python, which it keeps once that is used. */
export function offline(): PluginOption {
  return VitePWA({
    registerType: 'prompt',
    injectRegister: false,
    manifest: {
      name: 'Shuffleboard',
      short_name: 'Shuffleboard',
      description: 'Write Apache Spark code in your browser and watch it run.',
      theme_color: '#3451d1',
      icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
    },
    workbox: {
      globPatterns: ['index.html', 'assets/*.{js,css,woff2,ttf}'],
      globIgnores: ['**/*pyodide*'],
      // The TypeScript worker.
      maximumFileSizeToCacheInBytes: 10_000_000,
      // Other pages may live beside the site, and its own views differ only after the `#`.
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      runtimeCaching: [
        {
          urlPattern: ({ sameOrigin, request }) =>
            sameOrigin && request.mode !== 'navigate' && request.cache !== 'no-store',
          // These files may keep their names from one release to the next, so the network has the first word.
          handler: 'NetworkFirst',
          options: { cacheName: 'shuffleboard-on-demand', networkTimeoutSeconds: 3, expiration: { maxEntries: 60 } },
        },
      ],
    },
  });
}

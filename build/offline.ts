import type { PluginOption } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** The service worker. It keeps the whole site after one visit, except Python, which the page keeps once that is used. */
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
      // Scala's compiler is large and Chinese is for those who choose it, so each is kept only once it has been used.
      globIgnores: ['assets/{scala.worker,scala-project,sandbox-scala-interpreter,ml-stages,chinese,zh-cn}-*.js'],
      runtimeCaching: [
        { urlPattern: /\/assets\/[^/]*(scala|ml-stages|chinese|zh-cn)[^/]*\.js$/, handler: 'CacheFirst' },
      ],
      // The TypeScript worker.
      maximumFileSizeToCacheInBytes: 10_000_000,
      // Other pages may live beside the site, and its own views differ only after the `#`.
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
      clientsClaim: true,
      inlineWorkboxRuntime: true,
    },
  });
}

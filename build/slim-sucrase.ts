import type { Plugin } from 'vite';

/** The parts of Sucrase that only serve options which the compiler never sets: JSX, Flow, CommonJS, older syntax. */
const UNUSED =
  /sucrase\/dist\/esm\/(Options|CJSImportProcessor|parser\/plugins\/(flow|jsx\/index)|transformers\/(CJS|Flow|Jest|JSX|Numeric|Optional|React)\w+)\.js$/;

/** Makes their exported functions and classes empty, so that a first visit does not download them. */
export function slimSucrase(): Plugin {
  return {
    name: 'slim-sucrase',
    transform: {
      filter: { id: UNUSED },
      handler: (code) =>
        [...code.matchAll(/^export (default )?(?:function|class) (\w+)/gm)]
          .map(([, isDefault = '', name]) => `export ${isDefault}function ${name}() {}`)
          .join('\n'),
    },
  };
}

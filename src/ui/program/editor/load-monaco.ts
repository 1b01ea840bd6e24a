import { useLocale } from '../../state/locale-store.ts';

/** Imports a module that uses Monaco, which takes the language of its menus once, as it loads. */
export async function loadMonaco<Module>(load: () => Promise<Module>): Promise<Module> {
  if (useLocale.getState() === 'zh-CN') await import('monaco-editor/nls/lang/zh-cn');
  return load();
}

import * as v from 'valibot';
import { create } from 'zustand';
import { translateInto, type Translation } from '../../messages/area.ts';
import { preference } from './playground/preference.ts';

/** The page's languages, each under its own name. */
export const LOCALES = {
  en: { name: 'English', load: async (): Promise<Translation> => ({}) },
  'zh-CN': { name: '简体中文', load: async () => (await import('../../messages/chinese.ts')).chinese },
};

export type Locale = keyof typeof LOCALES;

const chosenLocale = preference('locale', v.nullable(v.picklist(Object.keys(LOCALES) as Locale[])), null);

/** The language in force. The whole page is drawn again when it changes, so only `memo` and `useMemo` need this. */
export const useLocale = create<Locale>(() => 'en');

let wanted: Locale = 'en';

async function applyLocale(locale: Locale): Promise<void> {
  wanted = locale;
  // The page stays as it is if the words do not arrive, and `main.tsx` says why.
  const translation = await LOCALES[locale].load().catch(() => null);
  if (!translation || locale !== wanted) return;
  translateInto(translation);
  document.documentElement.lang = locale;
  useLocale.setState(locale);
}

function browserLocale(): Locale {
  const known = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag));
  return known?.toLowerCase().startsWith('zh') ? 'zh-CN' : 'en';
}

/** The page speaks the browser's language until the user chooses one. */
export function applyPreferredLocale(): Promise<void> {
  return applyLocale(chosenLocale.read() ?? browserLocale());
}

export function chooseLocale(locale: Locale): void {
  chosenLocale.write(locale);
  void applyLocale(locale);
}

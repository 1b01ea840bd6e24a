import { useLocale, type Locale } from '../../state/locale-store.ts';

type Translations = ReadonlyMap<string, string>;

const LOADERS: Record<Locale, () => Promise<Translations>> = {
  en: async () => new Map(),
  'zh-CN': async () => (await import('../../../lessons/chinese-course.ts')).CHINESE_COURSE,
};
const loaded: Partial<Record<Locale, Promise<Translations>>> = {};

/** The prose of the course's lessons in the page's language, by id. The same promise each time, as `useAwaited` needs. */
export function courseTranslations(): Promise<Translations> {
  const locale = useLocale.getState();
  // The lessons are in English if it does not arrive, and `main.tsx` says why.
  return (loaded[locale] ??= LOADERS[locale]().catch(LOADERS.en));
}

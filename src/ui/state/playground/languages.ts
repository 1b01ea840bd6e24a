import type { Language } from '../../../session/run-request.ts';

interface LanguageFacts {
  label: string;
  extension: string;
  shellPrompt: string;
  /** The code of a new playground. */
  starter: string;
}

export const LANGUAGES: Record<Language, LanguageFacts> = {
  typescript: {
    label: 'TypeScript',
    extension: '.ts',
    shellPrompt: 'ts>',
    starter: 'const numbers = sc.parallelize([1, 2, 3, 4], 2);\nconsole.log(await numbers.collect());\n',
  },
  python: {
    label: 'Python',
    extension: '.py',
    shellPrompt: '>>>',
    starter: 'numbers = sc.parallelize([1, 2, 3, 4], 2)\nprint(numbers.collect())\n',
  },
  scala: {
    label: 'Scala',
    extension: '.scala',
    shellPrompt: 'scala>',
    starter: 'val numbers = sc.parallelize(List(1, 2, 3, 4), 2)\nprintln(numbers.collect().mkString(", "))\n',
  },
};

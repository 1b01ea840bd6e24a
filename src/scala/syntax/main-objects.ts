import type { ParsedFile } from './parse.ts';
import { isClassDefinition, isMember, isTerm, type ClassDefinition } from './tree.ts';

export const hasMain = ({ body }: ClassDefinition): boolean =>
  body.some((each) => each.kind === 'def' && each.name === 'main');
const extendsApp = ({ parents }: ClassDefinition): boolean =>
  parents.some(({ type }) => type.kind === 'named' && type.path.at(-1) === 'App');

/** The objects that can be run, if the source is a program. A script has statements outside any object. */
export function mainObjects({ statements }: ParsedFile): ClassDefinition[] {
  if (statements.some((each) => isTerm(each) || isMember(each))) return [];
  return statements
    .filter(isClassDefinition)
    .filter((each) => each.kind === 'object' && (hasMain(each) || extendsApp(each)));
}

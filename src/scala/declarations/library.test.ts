import { expect, test } from 'vitest';
import { loadModule } from '../modules.ts';
import { ClassSymbol } from '../typer/symbols.ts';
import { declareFor, libraryScope } from './library.ts';

function allClasses(symbol: ClassSymbol, seen = new Set<ClassSymbol>()) {
  if (seen.has(symbol)) return seen;
  seen.add(symbol);
  for (const type of symbol.types.values()) if (type instanceof ClassSymbol) allClasses(type, seen);
  for (const member of symbol.members) if (member.kind === 'object') allClasses(member.type().symbol, seen);
  return seen;
}

test('every declaration can be read, and names only what the runtime has', async () => {
  await declareFor('ml');
  const faults = [];
  for (const owner of allClasses(libraryScope().root.type().symbol)) {
    const templates = [...owner.templates.values()].map((template) => [template, owner.origin]);
    for (const each of [owner, ...owner.members]) {
      try {
        if (each === owner) owner.linearization();
        else for (const symbol of [each, ...each.paramLists().flat()]) symbol.type();
      } catch (error) {
        faults.push(`${owner.fullName}.${each.name}: ${error.message}`);
      }
      if (each.template && each.origin.module !== 'scala/sql/functions') templates.push([each.template, each.origin]);
    }
    for (const [template, { module }] of templates) {
      for (const [, sign, name] of template.matchAll(/([@#])(\w+)/g)) {
        if (!(name in (await loadModule(sign === '#' ? 'scala' : module)))) faults.push(`${owner.fullName}: ${name}`);
      }
    }
  }
  expect(faults).toEqual([]);
}, 120_000);

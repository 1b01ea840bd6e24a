// Reads types and signatures from Scalameta's trees.
import { Unsupported } from '../scala-error.ts';
import { freshName, namedType, rootType } from './build.ts';
import { refuse, type Meta } from './scalameta.ts';
import type { Modifiers, Param, Signature, Term, TypeParam, TypeTree } from './tree.ts';

export function readPath(node: Meta): string[] {
  if (node.type.endsWith('.Select')) return [...readPath(node.qual), node.name.value];
  if (node.type === 'Term.This') return ['this'];
  if (node.type.endsWith('.Name')) return [node.value];
  throw refuse(node);
}

export function readType(node: Meta): TypeTree {
  const at = node.pos.start;
  switch (node.type) {
    case 'Type.Apply':
      return namedType(readPath(node.tpe), node.argClause.values.map(readType), at);
    case 'Type.ApplyInfix':
      return namedType([node.op.value], [node.lhs, node.rhs].map(readType), at);
    case 'Type.Tuple':
      return rootType(`Tuple${node.args.length}`, node.args.map(readType), at);
    case 'Type.Function':
      return rootType(
        `Function${node.paramClause.values.length}`,
        [...node.paramClause.values, node.res].map(readType),
        at,
      );
    case 'Type.Wildcard':
    case 'Type.PatWildcard':
    case 'Type.Var':
      return { kind: 'wildcard', at };
    case 'Type.Singleton':
      return { kind: 'singleton', at, path: readPath(node.ref) };
    case 'Type.With':
      return { kind: 'compound', at, parts: [node.lhs, node.rhs].map(readType) };
    case 'Type.Annotate':
      return readType(node.tpe);
    default:
      return namedType(readPath(node), [], at);
  }
}

/** `Mod.Lazy` is `lazy`, `Mod.ValParam` is `val`, and `@transient` is `transient`. */
export function readModifiers(mods: Meta[]): Modifiers {
  const words = mods.map((mod) => {
    if (mod.type === 'Mod.Annot') return mod.init.tpe.name?.value ?? mod.init.tpe.value;
    const word = mod.type.replace(/^Mod\.|Param$/g, '').toLowerCase();
    // `private[spark]` opens a member to a package, and a program here is all one package.
    return word === 'private' && (mod as Meta & { within: Meta }).within.value ? 'shared' : word;
  });
  return new Set(words);
}

export function readParam(node: Meta, readTerm: (node: Meta) => Term): Param {
  const { decltpe: type } = node;
  const mode = type?.type === 'Type.ByName' ? 'byName' : type?.type === 'Type.Repeated' ? 'repeated' : undefined;
  return {
    at: node.name.pos.start,
    name: node.name.value && node.name.value !== '_' ? node.name.value : freshName('unused'),
    modifiers: readModifiers(node.mods),
    type: type && readType(mode ? type.tpe : type),
    mode,
    fallback: node.default && readTerm(node.default),
  };
}

export function readTypeParam({ name, mods, bounds, tparamClause, pos }: Meta): TypeParam {
  if (tparamClause.values.length > 0) throw new Unsupported('A higher-kinded type parameter', pos.start);
  const modifiers = readModifiers(mods);
  return {
    name: name.value,
    variance: modifiers.has('covariant') ? 1 : modifiers.has('contravariant') ? -1 : 0,
    lower: bounds.lo && readType(bounds.lo),
    upper: bounds.hi && readType(bounds.hi),
  };
}

/** `[T: Ordering]` and `[T <% U]` each stand for an implicit parameter. */
function evidenceOf({ name, bounds, pos: { start: at } }: Meta): Param[] {
  const own = namedType([name.value], [], at);
  const types = [
    ...bounds.context.map((bound) => namedType(readPath(bound), [own], at)),
    ...bounds.view.map((bound) => rootType('Function1', [own, readType(bound)], at)),
  ];
  return types.map((type) => ({ at, name: freshName('evidence'), modifiers: new Set(['implicit']), type }));
}

export function readSignature(typeParams: Meta[], clauses: Meta[], readTerm: (node: Meta) => Term): Signature {
  const paramLists = clauses.map(({ values }) => values.map((each) => readParam(each, readTerm)));
  const evidence = typeParams.flatMap(evidenceOf);
  if (evidence.length > 0) {
    const implicits = paramLists.at(-1)?.[0]?.modifiers.has('implicit') ? paramLists.pop() : [];
    paramLists.push([...evidence, ...(implicits ?? [])]);
  }
  return { typeParams: typeParams.map(readTypeParam), paramLists };
}

import { unsupported } from '../errors.ts';
import type { DataType, UserType } from './data-type.ts';

/**
 * A column type whose values are a library's own objects, such as vectors. They stay objects inside a query, and
 * must be serialisable. `sqlType` is how they are compared, stored in files and given to Python.
 */
export interface UserTypeDefinition<Instance = unknown> {
  /** As `printSchema` shows it. */
  name: string;
  sqlType: DataType;
  /** The names by which Spark's schemas in JSON know it. */
  jvmClass: string;
  pyClass: string;
  isInstance(value: unknown): boolean;
  toSql(value: Instance): unknown;
  fromSql(stored: never): Instance;
  /** As `show` prints it. */
  format(value: Instance): string;
}

const definitions = new Map<string, UserTypeDefinition>();

/** The driver and the executors must both have run this. */
export function defineUserType<Instance>(definition: UserTypeDefinition<Instance>): UserType {
  definitions.set(definition.name, definition);
  return { kind: 'udt', name: definition.name };
}

export function definitionOf({ name }: UserType): UserTypeDefinition {
  const definition = definitions.get(name);
  if (!definition) throw unsupported(`The user-defined type ${name}`);
  return definition;
}

export function findUserType(test: (definition: UserTypeDefinition) => boolean): UserType | undefined {
  const found = [...definitions.values()].find(test);
  return found && { kind: 'udt', name: found.name };
}

import { registerNames } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { preview } from '../../rdd/records/preview.ts';
import { checkValue, type Settings, type Specs } from './param-spec.ts';

/** One parameter of one stage, for use as a key: `lr.regParam`. */
export class Param<Value = unknown> {
  /** The stage's `uid`. */
  readonly parent: string;
  readonly name: string;
  readonly doc: string;
  /** For the type checker only. */
  declare readonly valueType?: Value;

  constructor(parent: string, name: string, doc: string) {
    this.parent = parent;
    this.name = name;
    this.doc = doc;
  }

  toString(): string {
    return `${this.parent}__${this.name}`;
  }
}

/** Values that override those of the stages that the keys belong to. */
export type ParamMap = ReadonlyMap<Param, unknown>;

let instances = 0;
/** One object for each parameter of a stage and its copies, because a `ParamMap` finds its keys by identity. */
const knownParams = new Map<string, Param>();

/** Something with named parameters. Its class gets a `setX`, a `getX` and an `x` for each; see `withParams`. */
export abstract class Params {
  /** @internal */
  static specs: Specs = {};
  /** @internal A minifier would change the class's own name. */
  static kind = 'Stage';

  /** A copy has the same one. */
  uid = `${this.kind}_${(instances++).toString(16).padStart(12, '0')}`;
  /** @internal The values that have been set. */
  values: Record<string, unknown> = {};

  constructor(values: object = {}) {
    for (const [name, value] of Object.entries(values)) if (value !== undefined) this.set(name, value);
  }

  /** @internal */
  get kind(): string {
    return (this.constructor as typeof Params).kind;
  }

  /** @internal */
  get specs(): Specs {
    return (this.constructor as typeof Params).specs;
  }

  get params(): Param[] {
    return Object.keys(this.specs)
      .sort()
      .map((name) => this.getParam(name));
  }

  hasParam(name: string): boolean {
    return Object.hasOwn(this.specs, name);
  }

  getParam(name: string): Param {
    const param = new Param(this.uid, this.nameOf(name), this.specs[name].doc);
    if (!knownParams.has(`${param}`)) knownParams.set(`${param}`, param);
    return knownParams.get(`${param}`) ?? param;
  }

  set(param: Param | string, value: unknown): this {
    const name = this.nameOf(param);
    checkValue(this.kind, name, this.specs[name], value);
    this.values = { ...this.values, [name]: value };
    return this;
  }

  isSet(param: Param | string): boolean {
    return this.nameOf(param) in this.values;
  }

  isDefined(param: Param | string): boolean {
    return this.settingOf(this.nameOf(param)) !== undefined;
  }

  getOrDefault<Value>(param: Param<Value> | string): Value {
    const name = this.nameOf(param);
    const value = this.settingOf(name);
    if (value === undefined) throw new SparkError(errors.unsetParameter(this.kind, name));
    return value as Value;
  }

  explainParam(param: Param | string): string {
    const name = this.nameOf(param);
    const [{ doc, fallback }, current] = [this.specs[name], this.values[name]];
    const notes = [fallback !== undefined && `default: ${fallback}`, current !== undefined && `current: ${current}`];
    return `${name}: ${doc} (${notes.filter(Boolean).join(', ') || 'undefined'})`;
  }

  explainParams(): string {
    return this.params.map((param) => this.explainParam(param)).join('\n');
  }

  extractParamMap(): ParamMap {
    return new Map(
      this.params.filter((param) => this.isDefined(param)).map((param) => [param, this.getOrDefault(param)]),
    );
  }

  /** A copy, with those of the `extra` values that are meant for this stage. */
  copy(extra: ParamMap = new Map()): this {
    const copy: this = Object.assign(Object.create(Object.getPrototypeOf(this)), this);
    for (const [{ parent, name }, value] of extra)
      if (parent === this.uid && this.hasParam(name)) copy.set(name, value);
    return copy;
  }

  toString(): string {
    return this.uid;
  }

  /** @internal */
  settingOf(name: string): unknown {
    return this.values[name] ?? this.specs[name].fallback ?? (name === 'outputCol' ? `${this.uid}__output` : undefined);
  }

  private nameOf(param: Param | string): string {
    const name = typeof param === 'string' ? param : param.name;
    if (this.hasParam(name)) return name;
    throw new TypeError(errors.noParameter(this.kind, preview(name), Object.keys(this.specs).join(', ')));
  }
}

type ValueOf<S extends Specs, Name extends keyof S> = NonNullable<S[Name]['fallback']>;

export type Accessors<S extends Specs> = { readonly [Name in keyof S]: Param<ValueOf<S, Name>> } & {
  [Name in keyof S & string as `get${Capitalize<Name>}`]: () => ValueOf<S, Name>;
} & {
  [Name in keyof S & string as `set${Capitalize<Name>}`]: <This>(this: This, value: ValueOf<S, Name>) => This;
} & {
  /** The value of every parameter. */
  readonly settings: Settings<S>;
};

/** A subclass of `base` with these parameters. */
export function withParams(base: abstract new (...args: never[]) => Params, specs: Specs): never {
  const Parameterised = class extends (base as unknown as new () => object) {
    static specs = specs;
  };
  const define = (key: string, member: PropertyDescriptor & ThisType<Params>): unknown =>
    Object.defineProperty(Parameterised.prototype, key, { configurable: true, ...member });
  define('settings', {
    get() {
      return Object.fromEntries(Object.keys(specs).map((name) => [name, this.settingOf(name)]));
    },
  });
  for (const name of Object.keys(specs)) {
    const title = name[0].toUpperCase() + name.slice(1);
    define(name, {
      get() {
        return this.getParam(name);
      },
    });
    define(`get${title}`, {
      value() {
        return this.getOrDefault(name);
      },
    });
    define(`set${title}`, {
      value(value: unknown) {
        return this.set(name, value);
      },
    });
  }
  return Parameterised as never;
}

/** Every class that can be saved, or made from Python, by name. */
export const CLASSES = new Map<string, typeof Params>();

export function registerClasses(classes: Record<string, unknown>): void {
  registerNames('ml', classes);
  for (const [kind, type] of Object.entries(classes)) CLASSES.set(kind, Object.assign(type as typeof Params, { kind }));
}

registerNames('ml', { Param });

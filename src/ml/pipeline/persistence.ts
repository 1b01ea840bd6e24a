// A saved stage is a folder whose `metadata/part-00000` is one line of JSON.
import { currentDriver } from '../../engine/driver/driver.ts';
import { commitFiles } from '../../engine/files/commit.ts';
import { stageFile } from '../../engine/files/staging.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { SparkContext } from '../../rdd/context.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import { CLASSES, Param, Params } from './params.ts';
import { toPmml } from './pmml.ts';
import { decode, encode, type Dialect, type Tagged } from './tagged-json.ts';

const FORMAT = 'shuffleboard-ml-1';

/** A stage of the named class. `state` is for a model. */
function reviveStage({ kind, uid, values, state }: Record<string, unknown>): Params {
  const type = CLASSES.get(kind as string) as (new (state?: unknown) => Params) | undefined;
  if (!type) throw new SparkError(errors.unsupported(kind));
  const stage = new type(state ?? undefined);
  stage.uid = uid as string;
  for (const [name, value] of Object.entries(values as object)) stage.set(name, value);
  return stage;
}

export const STAGES: Dialect = {
  encode(value, inner): Tagged | undefined {
    if (value instanceof Param) return { $: 'param', parent: value.parent, name: value.name };
    if (!(value instanceof Params)) return undefined;
    const { kind, uid, values } = value;
    if (CLASSES.get(kind) !== value.constructor)
      throw new SparkError(`A stage of your own class (${uid}) cannot be saved.`);
    return { $: 'stage', kind, uid, values: inner(values), state: inner(Reflect.get(value, 'state')) };
  },
  decode(tagged) {
    if (tagged.$ === 'param') return new Param(tagged.parent as string, tagged.name as string, '');
    return tagged.$ === 'stage' ? reviveStage(tagged) : undefined;
  },
};

const contextFor = (operation: string): SparkContext =>
  new LibraryCall(SparkContext.getOrCreate().application, operation).sc;

export class Writer {
  readonly #stage: Params;
  #overwrites = false;
  #isPmml = false;

  /** @internal */
  constructor(stage: Params) {
    this.#stage = stage;
  }

  /** Lets `save` replace the folder. */
  overwrite(): this {
    this.#overwrites = true;
    return this;
  }

  /** `internal`, which `load` reads, or for a linear regression `pmml`. */
  format(source: string): this {
    if (!/^(internal|pmml)$/i.test(source))
      throw new SparkError(`Could not load requested format ${source}. Use internal or pmml.`);
    this.#isPmml = source.toLowerCase() === 'pmml';
    return this;
  }

  async save(path: string): Promise<void> {
    const [text, inner] = this.#isPmml
      ? [toPmml(this.#stage), '']
      : [JSON.stringify({ format: FORMAT, stage: encode(this.#stage, STAGES) }), 'metadata/'];
    const { host } = currentDriver();
    const folder = host.files.resolve(path);
    if (!this.#overwrites && host.files.stat(folder)) throw new SparkError(errors.pathExists(path));
    const save = { folder, mode: this.#overwrites ? 'overwrite' : 'create', marker: `${inner}_SUCCESS` } as const;
    await commitFiles(host, save, async (staging) => [
      stageFile(host.files, staging, `${inner}part-00000`, new TextEncoder().encode(`${text}\n`)),
    ]);
  }
}

export async function loadStage<Loaded>(path: string, kind: string): Promise<Loaded> {
  const line = await contextFor('load').textFile(`${path}/metadata`, 1).first();
  if (!line.startsWith(`{"format":"${FORMAT}"`)) {
    throw new SparkError(errors.foreignModel(path));
  }
  const stage = decode(JSON.parse(line).stage, STAGES.decode) as Params;
  if (kind !== Params.kind && stage.kind !== kind) throw new SparkError(errors.otherModel(path, stage.kind, kind));
  return stage as Loaded;
}

// The JVM's exceptions, and the errors of the engine and of JavaScript seen as them.
import { DescribedError, describeError, isStackOverflow } from '../../engine/program-error.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/scala.ts';
import { printError } from './console.ts';
import { EXCEPTION_CLASSES, simpleName } from './exception-classes.ts';

export class Throwable extends Error {
  /** What a learner is told as well, if it ends the program. */
  explanation: string | undefined;
  private detail: string | null = null;

  get className(): string {
    return 'java.lang.Throwable';
  }

  get isSerializable(): boolean {
    return true;
  }

  init(message?: string | Throwable | null, cause?: Throwable): this {
    this.cause = message instanceof Throwable ? message : cause;
    this.detail = message == null ? null : message.toString();
    return this;
  }

  getMessage(): string | null {
    return this.detail;
  }

  getCause(): unknown {
    return this.cause ?? null;
  }

  printStackTrace(): void {
    printError(`${this.toString()}\n`);
  }

  equals(other: unknown): boolean {
    return this === other;
  }

  override toString(): string {
    const message = this.getMessage();
    return message === null ? this.className : `${this.className}: ${message}`;
  }
}

// The engine describes an error by these two.
Object.defineProperties(Throwable.prototype, {
  name: {
    get(this: Throwable) {
      return this.className;
    },
  },
  message: {
    get(this: Throwable) {
      return [this.getMessage() ?? [], this.explanation ?? []].flat().join('. ');
    },
  },
});

export const EXCEPTIONS: Record<string, typeof Throwable> = { Throwable };
for (const { fullName, name, parent } of EXCEPTION_CLASSES) {
  EXCEPTIONS[name] = class extends EXCEPTIONS[parent] {
    override get className(): string {
      return fullName;
    }
  };
}

export function raise(name: string, message: string | null): never {
  throw new EXCEPTIONS[name]().init(message);
}

/** `return` inside a function literal, and `break`. */
export class NonLocalReturn extends EXCEPTIONS.ControlThrowable {
  constructor(
    readonly key: object,
    readonly value?: unknown,
  ) {
    super();
  }
}

const NULL_ACCESS = /(propert(y|ies) .*of null|null is not iterable|is null$)/;

/** The engine's errors for which Spark has a class of Java's. */
const JAVA_ERRORS: [RegExp, string][] = [
  [/^(Can't zip RDDs|Sampling fraction|Weights must|Positive number of partitions)/, 'IllegalArgumentException'],
  [/empty (collection|RDD)/i, 'UnsupportedOperationException'],
  [/^(Input path does not exist|Output directory .* already exists)/, 'IOException'],
];

function equivalentOf(name: string, message: string): Throwable {
  const [, javaName] = JAVA_ERRORS.find(([pattern]) => name === 'SparkError' && pattern.test(message)) ?? [];
  if (javaName) return new EXCEPTIONS[javaName]().init(message);
  if (name === 'TypeError' && NULL_ACCESS.test(message)) return new EXCEPTIONS.NullPointerException().init(message);
  const known =
    Object.hasOwn(EXCEPTIONS, simpleName(name)) && name !== 'Error' ? EXCEPTIONS[simpleName(name)] : undefined;
  const made = new (known ?? EXCEPTIONS.RuntimeException)().init(message);
  return known || !name.includes('.') ? made : Object.defineProperty(made, 'className', { value: name });
}

/** What a `catch` sees of anything that was thrown. */
export function caught(error: unknown): Throwable {
  if (error instanceof Throwable) return error;
  if (isStackOverflow(error)) return new EXCEPTIONS.StackOverflowError();
  const { name, message, task } = describeError(error);
  const own = equivalentOf(name, message);
  const isSparks =
    task !== undefined || (error instanceof SparkError && own.className === 'java.lang.RuntimeException');
  const seen = isSparks ? new EXCEPTIONS.SparkException().init((error as Error).message, task && own) : own;
  return Object.assign(seen, { stack: Object(error).stack });
}

/** What the user is shown of an error that ended the program. */
export function failure(error: unknown): unknown {
  const details = describeError(error);
  const isNull = details.name === 'TypeError' && NULL_ACCESS.test(details.message);
  return isNull
    ? new DescribedError({ ...details, name: 'java.lang.NullPointerException', message: errors.nullValue() })
    : error;
}

export const isNonFatal = (error: Throwable): boolean =>
  ![EXCEPTIONS.ControlThrowable, EXCEPTIONS.StackOverflowError, EXCEPTIONS.InterruptedException].some(
    (fatal) => error instanceof fatal,
  );

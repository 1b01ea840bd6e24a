import { SparkError } from '../engine/spark-error.ts';
import { errors } from '../messages/en/errors/sql.ts';

/** An error with one of Spark's conditions. The message starts with it, so it survives the trip from a task. */
export class SqlError extends SparkError {
  readonly condition: string;

  constructor(name: string, condition: string, message: string) {
    super(`[${condition}] ${message}`);
    this.name = name;
    this.condition = condition;
  }
}

/** A query that makes no sense for its input. It is thrown where the DataFrame is defined. */
export class AnalysisException extends SqlError {
  constructor(condition: string, message: string) {
    super('AnalysisException', condition, message);
  }
}

/** Thrown for a query that makes sense only inside another. */
export class OuterReferenceError extends AnalysisException {
  constructor() {
    const message = errors.strayOuter();
    super('UNRESOLVED_COLUMN.WITH_SUGGESTION', message);
  }
}

export class ParseException extends AnalysisException {
  /** An offset into the SQL text. */
  readonly position: number;

  constructor(message: string, text: string, position: number, condition = 'PARSE_SYNTAX_ERROR') {
    super(condition, message + pointAt(text, position));
    this.name = 'ParseException';
    this.position = position;
  }
}

/** The line of SQL at a position, with a mark under it. */
export function pointAt(text: string, position: number): string {
  const before = text.slice(0, position).split('\n');
  const column = before[before.length - 1].length;
  const line = text.split('\n')[before.length - 1];
  return ` (line ${before.length}, pos ${column})\n\n== SQL ==\n${line}\n${'-'.repeat(column)}^^^`;
}

export const unsupported = (subject: string): AnalysisException =>
  new AnalysisException('UNSUPPORTED_FEATURE', errors.unsupported(subject));

export const illegalArgument = (condition: string, message: string): SqlError =>
  new SqlError('IllegalArgumentException', condition, message);

export const runtimeError = (condition: string, message: string): SqlError =>
  new SqlError('SparkRuntimeException', condition, message);

/** An error that ANSI mode raises. `remedy` names the function that gives NULL instead. */
export function ansiError(name: string, condition: string, message: string, remedy?: string): SqlError {
  return new SqlError(name, condition, `${message} ${remedy ? errors.ansiRemedy(remedy) : errors.ansiOff()}`);
}

export const overflow = (what: string, remedy?: string): SqlError =>
  ansiError('ArithmeticException', 'ARITHMETIC_OVERFLOW', `${what} overflow.`, remedy);

export const intervalOverflow = (): SqlError =>
  new SqlError('ArithmeticException', 'INTERVAL_ARITHMETIC_OVERFLOW', 'The result is too large for an interval.');

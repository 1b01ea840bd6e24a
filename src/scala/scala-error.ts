/** A fault in the program's text, at an offset. */
export class ScalaError extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

/** Valid Scala that is outside the subset. */
export class Unsupported extends ScalaError {
  constructor(what: string, at: number) {
    super(`${what} is not supported in Shuffleboard's Scala.`, at);
  }
}

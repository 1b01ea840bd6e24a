/** A file that cannot be opened as a run. The message is written for the user. */
export class LogError extends Error {}

/** The file is something else altogether, such as data. */
export class NotALogError extends LogError {}

/**
 * Runs the user's TypeScript so that its closures can be sent to executors.
 *
 * JavaScript gives no way into a function's variables, so each function gets two texts. The driver's (driver-text.ts)
 * tags it with an accessor for the variables that it captures; the executors' (shipped-text.ts) is bare, and runs at
 * full speed. No edit adds or removes a line, so stacks need no source map.
 */
export { CompileError } from './compile-error.ts';
export { ProgramScope } from './program-scope.ts';

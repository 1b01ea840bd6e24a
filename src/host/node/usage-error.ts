/** A mistake in the command as typed. Its message is all that the user needs to see. */
export class UsageError extends Error {}

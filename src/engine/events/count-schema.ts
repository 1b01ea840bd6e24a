import * as v from 'valibot';

/** An id, a size or a position. */
export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

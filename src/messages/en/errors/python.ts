import templates from '../../../python/pyspark/_runtime/phrases.json';
import { phrasebook } from '../../phrases.ts';

/** The errors of `pyspark`. Python words them itself, so their English is in its package. */
export const errors = phrasebook('errors/python', templates);

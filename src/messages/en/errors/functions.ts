import { phrasebook } from '../../phrases.ts';

/** The errors of SQL functions and operators. */
export const errors = phrasebook('errors/functions', {
  divOperands: 'The operator div needs integers or decimals, but was given {types}.',
  numberOperands: 'The operator {symbol} needs numbers, but was given {types}.{hint}',
  arrayTooLong: 'An array of {length} elements is over the limit of {limit}.',
  indexZero: 'The index 0 is invalid: the first element has index 1, and the last -1.',
  elementTypes: 'The elements and the value must be of one type, but are {types}. Add a cast.',
  needsCollection: 'It requires an array or a map, but is given {type}.',
  sliceStart: 'A slice starts at 1, or from the end at -1, and not at 0.',
  needsCondition: 'A condition must be a "BOOLEAN", not {type}.',
  noField: 'Cannot extract `{field}`. The fields are {fields}.',
  noDate: 'There is no date {year}-{month}-{day}.',
  mixedInputs: 'The inputs must all be of the same type, but are {types}.',
  needsConstant: 'An argument that must be a constant depends on a column.',
  needsType: 'It requires the {wanted} type, but is given {given}.',
  needsLambda: 'A function such as x -> x + 1 is needed.',
  mapLengths: 'A map needs as many values as keys, but there are {values} and {keys}.',
  mapArguments: 'A map needs a value for each key, but was given {count} arguments.',
  notComparable: 'Values of type {type} cannot be compared or sorted.',
  noParts: 'Only a struct, array or map has parts, and this is {type}.',
});

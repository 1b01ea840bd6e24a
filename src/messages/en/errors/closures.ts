import { phrasebook } from '../../phrases.ts';

/** Why a value cannot be sent to a task. A problem follows the value's name, and a remedy follows the problem. */
export const errors = phrasebook('errors/closures', {
  privateMember: 'is an instance of {owner}, whose private member {member} cannot be copied',
  usePrivate: "Declare it with TypeScript's `private` keyword instead of `#`.",
  notSerializable: 'Task not serializable: {subject} {problem}.{context} {remedy}',
  driverOnly: 'is {article} {name}, which exists only on the driver and cannot be used inside a task',
  computeBeforehand:
    'Compute what the task needs beforehand and use or broadcast the result, or combine two datasets with a join.',
  boundFunction: 'is a function made by bind()',
  foreignFunction: 'is a function that was made inside a task or outside the program, so its code cannot be sent',
  keepData: 'Keep only data in records, and define functions and classes outside tasks.',
  promise: 'is a promise',
  addAwait: 'Is an `await` missing?',
  weakMap: 'is a WeakMap, whose entries cannot be listed',
  useMap: 'Use a Map.',
  weakSet: 'is a WeakSet, whose entries cannot be listed',
  useSet: 'Use a Set.',
  iterator: 'is an iterator or generator in progress',
  spreadIt: 'Spread it into an array first: [...items].',
  instance: 'is an instance of {name}, which cannot be copied',
  createInside:
    'Create such an object inside the function that uses it, keep only data in records, and declare your own classes outside tasks.',
  builtFromItself: 'is a library object that is built from itself',
  avoidItself: 'Do not use it in its own functions.',
  usesRefused: '({place}) uses {refusal}, which cannot be sent to a task',
  copyToConst: 'Copy what it needs into a const first, and use that.',
  usedBy: ' It is used by {user}.',
  valueOf: 'the value of `{name}`',
  symbol: 'is a unique symbol',
  useSymbolFor: 'Use Symbol.for(name) or a string.',
  functionAt: 'the function at line {line}',
  classAt: 'the class at line {line}',
  ownedBy: '`{path}` of {user}',
});

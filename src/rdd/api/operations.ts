// An RDD's operations are functions of `this`, which rdd.ts makes its methods.
export * from './actions.ts';
export * from './by-key.ts';
export * from './joins.ts';
export * from './summaries.ts';
export * from './transformations.ts';

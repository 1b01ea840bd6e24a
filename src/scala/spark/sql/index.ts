// The module 'scala/sql'.
export { schemaFrom, typeFrom } from '../../../sql/api/column.ts';
export { col, Column, DataFrame, expr, SparkSession, when, Window } from '../../../sql/index.ts';
export { arrayOf, decimalOf, field, isNumeric, mapOf, structOf } from '../../../sql/types/data-type.ts';
export { ddlOf, simpleString, sqlName, treeString, typeName } from '../../../sql/types/type-text.ts';
export * from '../../library/java/time.ts';
export * from './datasets.ts';
export * from './encoders.ts';
export * from './literals.ts';
export * from './row.ts';
export * from './session.ts';
export * from './streams.ts';
export * from './types.ts';
export * from './user-functions.ts';

// The module 'shuffleboard/sql'.
export { col, Column, expr, lit, when, Window, WindowSpec } from './api/column.ts';
export { DataFrame } from './api/data-frame.ts';
export { functions, udf } from './api/functions.ts';
export type { GroupedData } from './api/grouped-data.ts';
export { Observation } from './api/observation.ts';
export type { Row } from './api/row.ts';
export { SparkSession } from './api/spark-session.ts';
export { AnalysisException, ParseException } from './errors.ts';
export type { StreamingQueryListener } from './streaming/manager.ts';
export type { StreamingQuery } from './streaming/query.ts';
export type { DataType, StructType } from './types/data-type.ts';

import { phrasebook } from '../../phrases.ts';

/** The errors of tables, views and databases. */
export const errors = phrasebook('errors/tables', {
  plainFiles: 'Spark does not support {operation} on {table}, a table of plain files. Save a query as a new table.',
  fixedType: 'Spark cannot change the type of `{name}` in {table}. Save a query that casts it as a new table.',
  notATable: '{operation} expects a table, but {name} is a view.',
  noDatabase: 'The database `{name}` cannot be found.',
  databaseExists: 'The database `{name}` already exists.',
  defaultDatabase: 'The default database cannot be dropped.',
  databaseNotEmpty: 'Drop the tables of `{name}` first, or add CASCADE.',
  notAView: '{operation} expects a view, but {table} is a table.',
  badName: 'The name of a table or a database has only letters, digits and _, unlike `{name}`.',
  unsafeStore: 'Cannot safely store {type} in the {dataType} column `{name}` of {table}. Cast it first.',
  wrongWidth: 'The rows have {given} columns, but {table} takes {wanted}: {names}.',
  externalTable: 'TRUNCATE TABLE is not allowed on the external table {table}, whose files are your own.',
  notPartitioned: 'The table {table} is not partitioned.',
  notAPartitionColumn: '`{name}` is not a partition column of {table}.',
  noPartition: 'The table {table} has no partition {partition}.',
  partialPartition: 'A partition of {table} needs a value for each of {columns}.',
  partitionExists: 'The table {table} has the partition {partition} already.',
  noColumn: 'The table {table} has no column `{given}`. It has {names}.',
  folderNotEmpty: 'Cannot create the table {table}, as {path} is not empty.',
  leftOver: '{start} It may be left from an earlier run: remove it first.',
  needsHive: 'STORED AS needs Hive. Write USING {format}, or build the session with enableHiveSupport().',
  dropFirst: 'Drop it first, or add IF NOT EXISTS.',
  overwrite: 'Set mode as "overwrite" to replace it.',
  viewLostColumn: "A view's query no longer gives its column `{name}`. Create the view again.",
});

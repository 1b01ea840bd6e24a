import { phrasebook } from '../../phrases.ts';

/** The errors of reading and writing DataFrames. */
export const errors = phrasebook('errors/formats', {
  emptySeparator: 'The option sep cannot be empty.',
  escapedSeparator: 'The option sep is no pattern, so {sep} needs no backslash.',
  oneCharacter: 'The option {name} cannot be more than one character.',
  otherCharsets: ' To read others, set "spark.sql.legacy.javaCharsets" to "true".',
  jsonEncoding: 'JSON in {encoding} needs the option multiLine=true or, with a record a line, {other}.',
  needsRowTag: 'XML needs the option rowTag, which names the element of a row.',
  twinColumns: 'The column `{name}` already exists. Choose another name, or drop one of the two.',
  noPartitionColumn: 'The partition column `{given}` is not among {fields}.',
  allPartitionColumns: 'Cannot use all columns for partition columns: the files would hold nothing.',
  oneTextColumn: 'Text needs exactly one column, of strings.',
  toJsonOrOther: 'Use to_json on it, or write JSON or Parquet.',
  toJson: 'Use to_json on it.',
  castIt: 'Cast it to another type.',
  oneColumn: 'Text takes only one column.',
  unfitColumn: 'The {format} format cannot hold the {dataType} column `{name}`. {remedy}',
  headerMismatch: 'The CSV header does not conform to the schema. {path} has {titles}, and the schema {names}.',
  badCompression: 'The option compression cannot be {name}. It can be {known}.',
  nothingToInfer:
    'There is no file to infer a {format} schema from. Give a schema, or for files in subfolders the option recursiveFileLookup=true.',
  twinFields:
    'The JSON spells the field `{name}` in two ways that differ only in case. Give a schema with one of them.',
  notOneTable:
    '{first} and {second} are not laid out as one table. If they are, name its folder with the option basePath. If not, read them apart and union them.',
  failFast: 'This record does not fit the schema, and the mode is FAILFAST: {record}',
  encrypted: '{path} is an encrypted Parquet file, which Shuffleboard cannot read.',
  notParquet:
    '[CANNOT_READ_FILE_FOOTER] {path} is not a Parquet file. Name its format, as in spark.read.csv or spark.read.json.',
  parquetType:
    'The column {column} of {path} holds {found}, which cannot be read as {type}. Read it as its own type, and then cast it.',
  saveMode: 'Unknown save mode {given}. Use append, overwrite, ignore or error.',
  overwritesInput: "Can't overwrite {path}, which is also being read from. Write to another place.",
  bucketsNeedTable: 'bucketBy and sortBy need saveAsTable.',
  needsPath: 'Writing needs a path.',
  pathExists: 'Path {path} already exists. Set mode as "overwrite" to overwrite it.',
});

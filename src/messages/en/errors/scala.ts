import { phrasebook } from '../../phrases.ts';

/** What Shuffleboard's Scala refuses, and the hints that it adds to the words of Scala's own compiler. */
export const errors = phrasebook('errors/scala', {
  unsupported: "{what} is not supported in Shuffleboard's Scala.",
  noMain: 'There is no object {mainClass} with a main method.',
  actionInside: 'An action inside {name}',
  nullValue: 'A value is null here.',
  actionInIterator:
    "An action inside an iterator's or a stored function is not supported in Shuffleboard's Scala. Use a List.",
  useJdbcSource:
    'JDBC connections cannot be opened by hand: use df.write.jdbc(url, table, properties) or spark.read.jdbc.',
  useLongAccumulator: 'Spark 3 removed it: use sc.longAccumulator.',
  useAggregateMessages: 'Spark 2 removed it: use aggregateMessages.',
  useMl: 'Spark 3 removed its `train`: use the model of org.apache.spark.ml.',
  contextOnDriver: 'A context exists only on the driver.',
  makeAList: 'Make a List of it first.',
  extendSerializable:
    'Let the class extend Serializable, or copy the fields that the function needs into local vals and use those.',
  wholeObject: 'a field or a method of its class, so the whole object must be sent to the tasks',
  usesUnserializable: 'The function uses {use}, and that is a {className}. {remedy}',
  holdsUnserializable: 'The function uses {use}, which holds a {className}. {remedy}',
  rowEncoder:
    '[ENCODER_NOT_FOUND] A Row does not say what its columns are. Give a tuple or a case class, or use createDataFrame with a schema.',
  noColumn: 'A column with the name `{name}` cannot be resolved. There are: {fields}.',
  nullInField: '[NOT_NULL_ASSERT_VIOLATION] NULL value appeared in non-nullable field {path}. Declare it as an Option.',
  missingArguments: 'missing argument list for {method}. To use it as a function, write `{name} _`.',
  importImplicits: '. Is `import spark.implicits._` missing?',
  orUnsupported: ", or is not supported in Shuffleboard's Scala.",
  privateValue: 'value {name} of {owner} is private. Declare it with a plain `val` to use it here.',
  cannotConstruct: "`new {name}` is not possible, or is not supported in Shuffleboard's Scala.",
  declareVar: ' {name}. Declare it with `var` to change it.',
  overridesNothing: "{name} overrides nothing, or nothing that Shuffleboard's Scala has",
  takeApart: '. To take a tuple apart, write { case (a, b) => … }',
  noClassTag: 'No ClassTag available for {subject}. Declare it as [{subject}: ClassTag].',
  noEncoder:
    'Unable to find encoder for type {subject}. A Dataset holds primitives, strings, dates, tuples, case classes and collections of them.',
  unknownPackages: ". Shuffleboard's Scala has nothing of {packages}.",
});

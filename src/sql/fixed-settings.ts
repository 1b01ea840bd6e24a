// Spark's settings that would change a result, and that work here only as they do by default.

const each = (value: string, names: string): [string, string][] =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => [`spark.sql.${name}`, value]);

/** Each with the one value that it can have. A setting that only lifts an error is left out: that error is not silent. */
export const FIXED_SETTINGS: ReadonlyMap<string, string> = new Map([
  ...each(
    'false',
    `ansi.doubleQuotedIdentifiers ansi.enforceReservedKeywords ansi.relationPrecedence charAsVarchar
    function.concatBinaryAsString function.eltOutputAsString legacy.castComplexTypesToString.enabled
    legacy.charVarcharAsString legacy.createEmptyCollectionUsingStringType legacy.decimal.retainFractionDigitsOnTruncate
    legacy.disableMapKeyNormalization legacy.exponentLiteralAsDecimal.enabled legacy.groupingIdWithAppendedUserGroupBy
    legacy.integerGroupingId legacy.interval.enabled legacy.json.allowEmptyString.enabled legacy.keepCommandOutputSchema
    legacy.lpadRpadAlwaysReturnString legacy.negativeIndexInArrayInsert legacy.nullValueWrittenAsQuotedEmptyStringCsv
    legacy.parser.havingWithoutGroupByAsWhere legacy.percentileDiscCalculation legacy.scalarSubqueryCountBugBehavior
    legacy.setopsPrecedence.enabled legacy.statisticalAggregate legacy.truncateForEmptyRegexSplit
    legacy.typeCoercion.datetimeToString.enabled parquet.fieldId.read.enabled parquet.writeLegacyFormat
    parser.escapedStringLiterals parser.quotedRegexColumnNames preserveCharVarcharTypeInfo
    pyspark.inferNestedDictAsStruct.enabled pyspark.legacy.inferArrayTypeFromFirstElement.enabled
    pyspark.legacy.inferMapTypeFromFirstPair.enabled stableDerivedColumnAlias.enabled`,
  ),
  ...each(
    'true',
    `chunkBase64String.enabled crossJoin.enabled csv.parser.columnPruning.enabled decimalOperations.allowPrecisionLoss
    execution.pyspark.binaryAsBytes groupByOrdinal json.enablePartialResults jsonGenerator.ignoreNullFields
    legacy.followThreeValuedLogicInArrayExists legacy.literal.pickMinimumPrecision legacy.sizeOfNull orderByOrdinal
    parquet.int96AsTimestamp readSideCharPadding retainGroupColumns selfJoinAutoResolveAmbiguity`,
  ),
  ...each('', 'binaryOutputStyle files.maxPartitionNum files.minPartitionNum leafNodeDefaultParallelism'),
  ...each('true', 'streaming.statefulOperator.allowMultiple streaming.statefulOperator.checkCorrectness.enabled'),
  ...each('true', 'streaming.stopActiveRunOnRestart'),
  ...each('100', 'streaming.minBatchesToRetain streaming.numRecentProgressUpdates'),
  ...each('ANSI', 'storeAssignmentPolicy'),
  ...each('CORRECTED', 'legacy.ctePrecedencePolicy parquet.datetimeRebaseModeInRead parquet.int96RebaseModeInRead'),
  ...each('MEMORY_AND_DISK', 'defaultCacheStorageLevel'),
  ...each('TIMESTAMP_LTZ', 'timestampType'),
  ...each('_corrupt_record', 'columnNameOfCorruptRecord'),
  ...each('global_temp', 'globalTempDatabase'),
  ...each('spark_catalog', 'defaultCatalog'),
]);

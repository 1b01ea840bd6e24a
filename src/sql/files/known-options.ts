// Every option of Spark's file formats: those that have its effect here, and those that are refused.

const words = (text: string): string[] => text.trim().split(/\s+/);

const TEXT = 'lineSep encoding charset compression';
const VALUES = 'dateFormat timestampFormat timestampNTZFormat mode columnNameOfCorruptRecord multiLine samplingRatio';

/** By format. As in Spark, a reader takes a writer's options, and a writer a reader's, to no effect. */
export const SUPPORTED: Record<string, string[]> = {
  all: words(`path timeZone basePath pathGlobFilter recursiveFileLookup modifiedAfter modifiedBefore ignoreCorruptFiles
    ignoreMissingFiles maxRecordsPerFile partitionOverwriteMode`),
  csv: words(`${TEXT} ${VALUES} sep delimiter quote escape comment header inferSchema preferDate enforceSchema
    ignoreLeadingWhiteSpace ignoreTrailingWhiteSpace nullValue emptyValue nanValue positiveInf negativeInf maxColumns
    maxCharsPerColumn inputBufferSize quoteAll escapeQuotes extension codec`),
  json: words(`${TEXT} ${VALUES} primitivesAsString prefersDecimal inferTimestamp dropFieldIfAllNull ignoreNullFields
    allowComments allowUnquotedFieldNames allowSingleQuotes allowNumericLeadingZeros allowNonNumericNumbers
    allowBackslashEscapingAnyCharacter allowUnquotedControlChars useUnsafeRow`),
  text: words(`${TEXT} wholetext`),
  xml: words('rowTag rootTag excludeAttribute dateFormat timestampFormat mode columnNameOfCorruptRecord compression'),
  parquet: words('compression parquet.compression mergeSchema'),
};

const OF_VALUES = { locale: 'en-US', singleVariantColumn: '', enableDateTimeParsingFallback: '', timeFormat: '' };

/** By format, each with the one value that changes nothing. */
export const REFUSED: Record<string, Record<string, string> | undefined> = {
  csv: {
    ...OF_VALUES,
    charToEscapeQuoteEscaping: '',
    columnPruning: 'true',
    unescapedQuoteHandling: 'STOP_AT_DELIMITER',
  },
  json: { ...OF_VALUES, explodeEmbeddedArray: '', pretty: 'false', writeNonAsciiCharacterAsCodePoint: 'false' },
  xml: {
    ...OF_VALUES,
    arrayElementName: 'item',
    attributePrefix: '_',
    charset: 'UTF-8',
    declaration: '',
    encoding: 'UTF-8',
    ignoreNamespace: 'false',
    ignoreSurroundingSpaces: 'true',
    indent: '    ',
    inferSchema: 'true',
    multiLine: 'true',
    nullValue: '\0',
    preferDate: 'true',
    prefersDecimal: 'false',
    rowValidationXSDPath: '',
    samplingRatio: '1.0',
    timestampNTZFormat: '',
    validateName: 'true',
    valueTag: '_VALUE',
    wildcardColName: 'xs_any',
  },
  parquet: { datetimeRebaseMode: 'CORRECTED', int96RebaseMode: 'CORRECTED' },
};

/** The settings, after `spark.sql.`, that stand in for an option that is not given. Some options are only ours. */
export const FROM_SETTINGS: Record<string, string> = {
  casesensitive: 'caseSensitive',
  ignorecorruptfiles: 'files.ignoreCorruptFiles',
  ignoremissingfiles: 'files.ignoreMissingFiles',
  maxrecordsperfile: 'files.maxRecordsPerFile',
  inferpartitiontypes: 'sources.partitionColumnTypeInference.enabled',
  mergeschema: 'parquet.mergeSchema',
  parquetcodec: 'parquet.compression.codec',
  binaryasstring: 'parquet.binaryAsString',
  infertimestampntz: 'parquet.inferTimestampNTZ.enabled',
  nanosaslong: 'legacy.parquet.nanosAsLong',
};

// XML held in a column.
import { parseXml, XmlElement, type XmlDocument } from '@rgrove/parse-xml';
import { illegalArgument } from '../errors.ts';
import type { FunctionCall } from '../expressions/expression.ts';
import type { Options } from '../files/options.ts';
import { arrayOf, BOOLEAN, DOUBLE, FLOAT, INT, LONG, SHORT, STRING, type DataType } from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { casterOf } from '../values/cast.ts';
import type { MapValue, Value } from '../values/value.ts';
import { constant, family, type Declaration } from './declaration.ts';
import { INFERRING, OPTIONS, optionsAt, READING, schemaOf, WRITING } from './json-csv.ts';
import { catching } from './or-null.ts';
import { checkXmlOptions, inferXmlSchema, readXml, xmlLines } from './xml-records.ts';
import { evaluateXPath, isTrue, numberIn, textIn, type XPathResult } from './xpath.ts';

function documentOf(text: string): XmlDocument {
  try {
    return parseXml(text);
  } catch (error) {
    throw illegalArgument('MALFORMED_RECORD_IN_PARSING', `This is not XML: ${(error as Error).message}`);
  }
}

const querying = (noun: string, returns: DataType, read: (result: XPathResult) => Value): Declaration => ({
  help: `What an XPath finds in XML, as ${noun}.`,
  signature: 'xml, path',
  takes: [STRING],
  returns,
  nullable: true,
  run: (xml: string, path: string) => (xml && path ? read(evaluateXPath(documentOf(xml), path)) : null),
});

const asText = (result: XPathResult): string => (Array.isArray(result) ? textIn(result[0] ?? '') : String(result));

const numeric = (noun: string, type: DataType): Declaration =>
  querying(noun, type, (result) =>
    casterOf(DOUBLE, type, 'legacy', 'UTC')(Array.isArray(result) ? numberIn(asText(result)) : Number(result)),
  );

function asTexts(result: XPathResult): Value {
  if (Array.isArray(result)) return result.map((node) => (node instanceof XmlElement ? null : textIn(node)));
  throw illegalArgument('INVALID_PARAMETER_VALUE.PATTERN', 'The XPath must select nodes.');
}

function xmlOptionsAt(position: number, call: FunctionCall): Options {
  const given = call.args[position] && constant<MapValue | null>(call.args[position]);
  checkXmlOptions((given?.keys ?? []) as string[]);
  return optionsAt(position, call);
}

const rootOf = (text: string): XmlElement => documentOf(text).root as XmlElement;

export const XML = family({
  from_xml: {
    ...READING,
    help: 'Reads XML as a struct. If it is malformed, every field is NULL.',
    returns: ([, schema]) => schemaOf(schema, ({ kind }) => kind === 'struct'),
    prepare(read) {
      const [options, parse] = [xmlOptionsAt(2, read), catching(rootOf)];
      return (text: never) => readXml((parse(text) as XmlElement | null) ?? '', read.type, options);
    },
  },
  to_xml: {
    ...WRITING,
    help: 'Writes a struct as XML.',
    takes: ['struct', OPTIONS],
    prepare(written) {
      const options = xmlOptionsAt(1, written);
      return (struct: Value) => xmlLines(options.rowtag ?? 'ROW', struct, written.args[0].type, options).join('\n');
    },
  },
  schema_of_xml: {
    ...INFERRING,
    help: 'The type that Spark infers for some XML.',
    signature: 'xml: value, options?: value',
    prepare(inferred) {
      const options = xmlOptionsAt(1, inferred);
      return (text: string) => sqlName(inferXmlSchema([rootOf(text)], options));
    },
  },
  xpath: querying('an array of the values of texts and attributes', arrayOf(STRING), asTexts),
  xpath_string: querying('the text of the first node', STRING, asText),
  xpath_boolean: querying('true or false', BOOLEAN, isTrue),
  xpath_double: { ...numeric('a double', DOUBLE), aliases: 'xpath_number' },
  xpath_float: numeric('a float', FLOAT),
  xpath_int: numeric('an int', INT),
  xpath_long: numeric('a bigint', LONG),
  xpath_short: numeric('a smallint', SHORT),
});

// XML held in a column.
import { parseXml, XmlElement, type XmlDocument } from '@rgrove/parse-xml';
import { illegalArgument } from '../errors.ts';
import { arrayOf, BOOLEAN, DOUBLE, FLOAT, INT, LONG, SHORT, STRING, type DataType } from '../types/data-type.ts';
import { casterOf } from '../values/cast.ts';
import type { Value } from '../values/value.ts';
import { family, type Declaration } from './declaration.ts';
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

export const XML = family({
  xpath: querying('an array of the values of texts and attributes', arrayOf(STRING), asTexts),
  xpath_string: querying('the text of the first node', STRING, asText),
  xpath_boolean: querying('true or false', BOOLEAN, isTrue),
  xpath_double: { ...numeric('a double', DOUBLE), aliases: 'xpath_number' },
  xpath_float: numeric('a float', FLOAT),
  xpath_int: numeric('an int', INT),
  xpath_long: numeric('a bigint', LONG),
  xpath_short: numeric('a smallint', SHORT),
});

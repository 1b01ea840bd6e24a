// XML files. A file is one document, and its rows are the elements that the option `rowTag` names.
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { runtimeError } from '../errors.ts';
import { inferXmlSchema, readXml, xmlLines } from '../functions/xml-records.ts';
import { Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import { structOf, type StructType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import { corruptColumn, keepsMalformed, type Options, type Reading } from './options.ts';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';

function rowElements(document: string, { rowtag }: Options): XmlElement[] {
  const within = (node: unknown): XmlElement[] =>
    node instanceof XmlElement ? (node.name === rowtag ? [node] : node.children.flatMap(within)) : [];
  try {
    return within(parseXml(document).root);
  } catch (error) {
    const message = `Reading XML that is not well formed is not supported in Shuffleboard. ${(error as Error).message}`;
    throw runtimeError('MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION', message);
  }
}

export const xmlDocuments = (texts: string[]): string[] => texts.filter((text) => text.trim() !== '');

export function inferXmlFiles(parts: Iterable<string[]>, options: Options): StructType {
  const rows = [...parts].flat().flatMap((document) => rowElements(document, options));
  return inferXmlSchema(rows, options);
}

/** As in Spark, the corrupt record of a row that does not fit is its whole document. */
export function* parseXmlFiles(documents: string[], { schema, ordinals, options, onNulled }: Reading): Rows {
  const type = structOf(ordinals.map((ordinal) => schema.fields[ordinal]));
  const corrupt = corruptColumn(options);
  for (const document of documents) {
    const rows = rowElements(document, options).flatMap((element): Value[][] => {
      let misfit: string | undefined;
      const row = readXml(element, type, options, (text) => (misfit = text)) as Value[];
      if (misfit === undefined) return [row];
      if (!keepsMalformed(misfit, options)) return [];
      if (!type.fields.some(({ name }) => name === corrupt)) onNulled?.(misfit);
      return [type.fields.map(({ name }) => (name === corrupt ? document : null))];
    });
    yield* Batch.ofRows(rows, ordinals.length).inSlices();
  }
}

/** The parts of a document's text. Without a row, there is none. */
export function* xmlText(batches: Rows, schema: StructType, options: Options): Iterable<string> {
  const { rowtag = 'ROW', roottag = 'ROWS' } = options;
  let isOpen = false;
  for (const batch of batches) {
    if (batch.length === 0) continue;
    if (!isOpen) yield `${DECLARATION}\n<${roottag}>\n`;
    isOpen = true;
    const lines = batch.rows().flatMap((row) => xmlLines(rowtag, row, schema, options));
    yield lines.map((line) => `    ${line}\n`).join('');
  }
  if (isOpen) yield `</${roottag.split(' ')[0]}>`;
}

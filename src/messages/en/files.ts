import { area } from '../area.ts';

type File = { path: string };
type Cell = File & { column: string; value: string };

const staysText = ({ path, column, value }: Cell): string =>
  `The column ${column} of ${path} is read as text, because of ${JSON.stringify(value)}`;

/** Files that will not read, or be written, as their user expects. */
export const files = area('files', {
  notUtf8: ({ path }: File) =>
    `${path} does not look like UTF-8, so Spark reads some of its characters as \uFFFD. Save it as UTF-8.`,
  utf16: ({ path }: File) =>
    `${path} looks like UTF-16. Save it as UTF-8, or use the options encoding=UTF-16 and multiLine=true.`,
  cutBeforeDecoding: ({ path }: File) =>
    `${path} is cut into lines before it is decoded, which spoils UTF-16. Use the option multiLine=true.`,
  misfits: ({ path, record }: File & { record: string }) =>
    `${path} has records that do not fit the schema, such as ${JSON.stringify(record)}. Spark gives NULL for what it cannot read.`,
  doubledQuotes: ({ path }: File) =>
    `${path} doubles the quotes inside its cells, as spreadsheets do, but Spark expects \\". Use the option escape='"'.`,
  breakInCell: ({ path }: File) =>
    `${path} has a line break inside a quoted cell, where Spark ends the record. Use the option multiLine=true.`,
  separatorLine: ({ path, line }: File & { line: string }) =>
    `${path} starts with the line ${line}, which Spark reads as data. Remove that line.`,
  otherSeparator: ({ path, separator }: File & { separator: string }) =>
    `${path} has no commas in its first line, so Spark does not find its columns. Use the option sep=${JSON.stringify(separator)}.`,
  titleRow: ({ path }: File) =>
    `${path} starts with what looks like a title, and Spark takes the columns from the first line. Remove the rows above the header.`,
  spacesAfterSeparators: ({ path }: File) =>
    `${path} has spaces after its separators, which Spark keeps in names and values. Use the option ignoreLeadingWhiteSpace=true.`,
  spaceAfterName: ({ path, column }: File & { column: string }) =>
    `${path} has a space at the end of the name ${JSON.stringify(column)}, which Spark keeps. Use the option ignoreTrailingWhiteSpace=true.`,
  trailingSeparator: ({ path }: File) =>
    `${path} ends its lines with a separator, so Spark sees one more cell, an empty one. Remove it, or drop that column.`,
  datesAsText: (cell: Cell) =>
    `${staysText(cell)}. Spark knows dates only as 2024-12-31. Name their form with the option dateFormat or timestampFormat, such as dd/MM/yyyy.`,
  numbersAsText: (cell: Cell) =>
    `${staysText(cell)}. Spark's numbers have no separators, decimal commas or units. Take those out with regexp_replace, and cast.`,
  missingAsText: (cell: Cell) =>
    `${staysText(cell)}. If that stands for no value, use the option nullValue=${JSON.stringify(cell.value)}.`,
  wordsInFirstRow: (cell: Cell) =>
    `${staysText(cell)} in its first row. If that is a header, use the option header=true. If it is a row of units, remove it.`,
  wordsInLastRow: (cell: Cell) =>
    `${staysText(cell)} in its last row. If that is a row of totals or a note, remove it.`,
  wordsInColumn: (cell: Cell) => `${staysText(cell)}. Correct that cell, or use try_cast to make it NULL.`,
  unknownOption: ({ format, name, nearest }: { format: string; name: string; nearest: string }) =>
    `Spark has no option ${name} for ${format}, and ignores it. The nearest is ${nearest}.`,
  passedOver: ({ path }: File) =>
    `Spark does not read ${path}, nor others placed as it is. To read every subfolder, use the option recursiveFileLookup=true.`,
  ignored: ({ path }: File) => `${path} is damaged or gone. As the options ask, the rest of it is left out.`,
  jsonOverLines: ({ path }: File) =>
    `${path} spreads its JSON over several lines, but Spark reads a record a line. Use the option multiLine=true.`,
  jsonValuesInFile: ({ path }: File) =>
    `${path} has several JSON values, and with multiLine Spark reads only the first. Leave that option out, or put them in an array.`,
  jsonValuesOnLine: ({ path }: File) =>
    `${path} has several JSON values on a line, and Spark reads only the first. Give each a line.`,
  contested: ({ path }: File) =>
    `Tasks rewrote ${path} at the same time. So that nothing is lost, the later one runs again.`,
});

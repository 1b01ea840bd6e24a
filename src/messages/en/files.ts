import type { Area } from '../catalogue.ts';

type File = { path: string };

/** Files that will not read, or be written, as their user expects. */
export const files = {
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
  jsonOverLines: ({ path }: File) =>
    `${path} spreads its JSON over several lines, but Spark reads a record a line. Use the option multiLine=true.`,
  jsonValuesInFile: ({ path }: File) =>
    `${path} has several JSON values, and with multiLine Spark reads only the first. Leave that option out, or put them in an array.`,
  jsonValuesOnLine: ({ path }: File) =>
    `${path} has several JSON values on a line, and Spark reads only the first. Give each a line.`,
  contested: ({ path }: File) =>
    `Tasks rewrote ${path} at the same time. So that nothing is lost, the later one runs again.`,
} satisfies Area;

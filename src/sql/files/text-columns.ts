// Says why a CSV column that looks like numbers or dates was inferred as text.
import { message, type Message } from '../../engine/events/message.ts';
import { STRING, type StructType } from '../types/data-type.ts';
import { splitterOf } from './csv-fields.ts';
import { isSet, type Options } from './options.ts';

/** More words than this, and a column is simply text. */
const MOST_ODD_CELLS = 3;
const MOST_NOTICES = 3;
/** After so many rows, a cause that has been found is taken to be the only one. */
const ENOUGH_ROWS = 1000;

const TYPED = /^(\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|NaN|\d{4}-\d\d-\d\d([ T]\d.*)?|[Tt]rue|[Ff]alse)$/;
const MISSING = /^\s*(#?n\/?a|null|none|nil|nan|missing|unknown|-+|[?.–—]|\\N|)\s*$/i;
const DATE =
  /^(\d\d?[/.-]\d\d?[/.-](\d\d){1,2}|\d{4}[/.]\d\d?[/.]\d\d?|\d\d?[ -][A-Za-z]{3,9}[ -]\d{2,4}|[A-Za-z]{3,9} \d\d?, \d{4})( \d\d?:\d\d.*)?$/;
const DRESSED_NUMBER = /^[(−-]?[$€£¥]? ?-?(\d{1,3}([,.'\s]\d{3})+|\d+)([.,]\d+)? ?[%$€£¥]?\)?$/;

interface Cell {
  value: string;
  row: number;
}

/** What has been seen of a column that may yet turn out not to be plain text. */
interface Findings {
  at: number;
  typed: number;
  date?: Cell;
  number?: Cell;
  missing?: Cell;
  odd: Cell[];
}

function look(findings: Findings, value: string, row: number, options: Options): void {
  if (!value || value === options.nullvalue) return;
  if (TYPED.test(value)) findings.typed++;
  else if (MISSING.test(value)) findings.missing ??= { value, row };
  else if (DATE.test(value) && (options.dateformat ?? options.timestampformat)) findings.typed++;
  else if (DATE.test(value)) findings.date ??= { value, row };
  else if (DRESSED_NUMBER.test(value)) findings.number ??= { value, row };
  else findings.odd.push({ value, row });
}

function causeOf(path: string, column: string, findings: Findings, rows: number): Message | undefined {
  const { typed, date, number, missing, odd } = findings;
  const about = ({ value }: Cell): { path: string; column: string; value: string } => ({
    path,
    column,
    value: value.slice(0, 60),
  });
  if (odd.length > 0) {
    if (odd.length > MOST_ODD_CELLS || typed <= odd.length) return undefined;
    const [cell] = odd;
    return message(
      cell.row === 0 ? 'files.wordsInFirstRow' : cell.row === rows - 1 ? 'files.wordsInLastRow' : 'files.wordsInColumn',
      about(cell),
    );
  }
  if (date) return message('files.datesAsText', about(date));
  if (number) return message('files.numbersAsText', about(number));
  return missing && typed > 0 ? message('files.missingAsText', about(missing)) : undefined;
}

/** Columns of plain text drop out within a few rows, and the file is read only while some column is left. */
export function textColumnSurprises(
  path: string,
  parts: Iterable<string[]>,
  { fields }: StructType,
  options: Options,
): Message[] {
  let open = fields.flatMap(({ dataType }, at): Findings[] => (dataType === STRING ? [{ at, typed: 0, odd: [] }] : []));
  let row = isSet(options, 'header') ? -1 : 0;
  const split = splitterOf(options);
  for (const records of parts) {
    for (const record of records) {
      if (open.length === 0) break;
      const cells = split(record);
      if (row >= 0) for (const findings of open) look(findings, cells[findings.at], row, options);
      open = open.filter(({ odd }) => odd.length <= MOST_ODD_CELLS);
      row++;
    }
    const isExplained = ({ date, number, missing }: Findings): boolean => Boolean(date ?? number ?? missing);
    if (open.length === 0 || (row > ENOUGH_ROWS && open.every(isExplained))) break;
  }
  return open
    .flatMap((findings) => causeOf(path, fields[findings.at].name, findings, row) ?? [])
    .slice(0, MOST_NOTICES);
}

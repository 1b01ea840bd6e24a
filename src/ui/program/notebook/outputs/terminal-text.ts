// oxlint-disable-next-line no-control-regex
const ESCAPE_SEQUENCE = /\u001b\[[\d;?]*[a-z]/gi;

/** Without colour codes, and with only the last version of a line that a progress bar has written over. */
export function asOnTerminal(text: string): string {
  const plain = text.replace(ESCAPE_SEQUENCE, '');
  if (!plain.includes('\r')) return plain;
  return plain
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n');
}

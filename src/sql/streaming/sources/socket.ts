// Lines from a TCP server or, where there is no network, from a terminal in the page.
import { errors } from '../../../messages/en/errors/queries.ts';
import { AnalysisException, runtimeError } from '../../errors.ts';
import { attributesOf } from '../../expressions/expression.ts';
import { scan } from '../../plan/plan.ts';
import { localSource } from '../../planner/sources.ts';
import { MICROS } from '../../values/calendar.ts';
import type { Value } from '../../values/value.ts';
import { wholeOption, type SourceSetting, type StreamSource } from './source.ts';

/** An offset is the number of the last line. Lines are kept only until their batch, so it cannot resume. */
export function socketStream({ session, request, timekeeper, log, isBounded }: SourceSetting): StreamSource<number> {
  const { options, schema } = request;
  const { host } = options;
  if (host === undefined || options.port === undefined)
    throw new AnalysisException('INVALID_OPTIONS', errors.needsAddress());
  const port = wholeOption(options, 'port', 0);
  if (log.last >= 0) {
    const message =
      'A socket cannot give its lines again, so its query cannot resume. Choose a new checkpointLocation.';
    throw new AnalysisException('UNSUPPORTED_STREAMING_OPERATION', message);
  }
  const [address, lines, { fields }] = [`${host}:${port}`, [] as Value[][], schema!];
  let [last, failure] = [-1, null as string | null];
  const onLine = (line: string): void => {
    last++;
    lines.push([line, Math.floor(timekeeper.clock.now()) * MICROS.millisecond]);
  };
  const close =
    session.application.driver.host.readSocket?.(host, port, { onLine, onClose: (code) => (failure = code) }) ??
    timekeeper.feeds.subscribe({ kind: 'socket', name: address }, ({ text }) => onLine(text));
  return {
    description: `TextSocketV2[host: ${host}, port: ${port}]`,
    advance(from) {
      if (failure && lines.length === 0) {
        const advice = failure === 'ECONNREFUSED' ? ` Start a server first, such as "nc -lk ${port}".` : '';
        throw runtimeError('SOCKET_FAILED', `Cannot read from ${address} (${failure}).${advice}`);
      }
      if (from === null) log.add(0, address);
      return isBounded ? (from ?? last) : last;
    },
    rowsBetween: (from, to) => scan(localSource(fields, lines.splice(0, to - (from ?? -1))), attributesOf(fields)),
    close,
  };
}

// The module 'shuffleboard/streaming'.
export type { OffsetRange } from '../engine/events/stream-schema.ts';
export { FlumeUtils, KafkaUtils, type ConsumerRecord, type FlumeEvent } from './api/connectors.ts';
export { StreamingContext } from './api/context.ts';
export { DStream } from './api/dstream.ts';
export { Duration, Milliseconds, Minutes, Seconds, Time } from './api/time.ts';

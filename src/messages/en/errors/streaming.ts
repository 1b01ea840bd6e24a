import { phrasebook } from '../../phrases.ts';

/** The errors of DStreams. */
export const errors = phrasebook('errors/streaming', {
  needsStream: '{operation} needs a DStream, but was given {given}. For an RDD, use transform.',
  needsFunction: '{operation} needs a function, but was given {given}.',
  noOffsets: 'Only the RDDs of a Kafka stream itself have offsets, not those made from them.',
  needsContext: 'A StreamingContext needs a SparkContext or a SparkConf, but was given {given}.',
  needsQueue: 'queueStream needs an array of RDDs, not {given}.',
  needsLevel: 'persist needs a StorageLevel, not {given}.',
  keyDropped:
    'Neither previous window has value for key, nor new values found. Does the filter drop a key that is still in the window?',
  needsDuration: '{operation} needs a duration such as Seconds(2), but was given {given}.',
  badInterval: 'The batch interval must be at least 1 ms, not {intervalMs} ms.',
  alreadyStarted:
    'Adding new inputs, transformations, and output operations after starting a context is not supported: call {operation} before ssc.start().',
  noOutput:
    'No output operations registered, so nothing to execute. Streams are lazy: call {print}(), foreachRDD or saveAsTextFiles on one before ssc.start().',
  noCheckpoint:
    'The checkpoint directory has not been set. {operation} builds each batch on the one before, so Spark must save it now and then: call ssc.checkpoint("checkpoints") before ssc.start().',
  differentSlides: '{operation} needs streams with the same slide duration, but they have {slides} ms.',
  windowDuration: 'The window duration',
  slideDuration: 'The slide duration',
  stopped: 'StreamingContext has already been stopped, and cannot start again. Make a new one.',
  secondContext:
    'Only one StreamingContext may be started at a time. Stop the other first: StreamingContext.getActive() gives it.',
  otherIsStopping:
    'Only one StreamingContext may be started at a time, and the other is still stopping. Await its stop.',
  damagedCheckpoint: "The checkpoint's file {path} cannot be read: {cause}",
  newerCheckpoint: 'The checkpoint {path} was written by a newer Shuffleboard. Choose another folder.',
  otherCheckpoint:
    'The checkpoint {path} is of a stream with [{saved}], but this one has [{layout}]. Delete it, or choose another folder.',
  sliceTooEarly: 'slice needs a stream that has been started.',
  otherContext: '{operation} was given a stream that belongs to another StreamingContext.',
  checkpointInterval: 'The checkpoint interval',
  batchInterval: 'the batch interval',
  parentSlide: "the parent stream's slide",
  notAMultiple:
    '{what} ({ms} ms) must be a multiple of {unit} ({slideMs} ms), because a batch is never split. Try {below} or {above} ms.',
  needsFolder: 'textFileStream needs the path of a folder.',
  badHost: 'The host name must be a string, such as "localhost".',
  badPort: 'The port must be a whole number from 0 to 65535, not {port}.',
});

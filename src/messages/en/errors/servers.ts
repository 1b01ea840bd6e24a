import { phrasebook } from '../../phrases.ts';

/** The errors of databases and brokers. */
export const errors = phrasebook('errors/servers', {
  noNetwork:
    'The page has no network, so it cannot reach {server}. Run this program on the command line, with shuffleboard submit.',
  noPartition: 'The topic {name} has no partition {partition}.',
  badUrl: 'The option url must be such as jdbc:{product}://host:port/database.',
  partitionOptions: 'Give all or none of the options partitionColumn, lowerBound, upperBound and numPartitions.',
  tableOrQuery: "One of the options 'dbtable' and 'query' is required, and not both.",
  noTopic: 'A row has no topic. Use the topic option to set one for all rows.',
  needsBrokers: "Option 'kafka.bootstrap.servers' must be specified, such as localhost:9092.",
  badOption: 'The option {option} must be such as {example}, but is {text}.',
});

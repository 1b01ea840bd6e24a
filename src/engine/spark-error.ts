/** Something that Spark would refuse too, or a job that failed. The message names the cause and the remedy. */
export class SparkError extends Error {
  override name = 'SparkError';
}

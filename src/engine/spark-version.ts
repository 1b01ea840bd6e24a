/** The version of Spark that Shuffleboard follows. */
export const SPARK_VERSION = '4.1.2';

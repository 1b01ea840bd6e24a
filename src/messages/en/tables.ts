import { area } from '../area.ts';

/** Tables that will not hold what their user expects. */
export const tables = area('tables', {
  relativeLocation: ({ location, path, meant }: { location: string; path: string; meant: string }) =>
    `Spark takes a table's location ${location} to mean ${path}, inside the database's folder. For your own files, write ${meant}.`,
  unknownPartitions: ({ table }: { table: string }) =>
    `The table ${table} does not read the partitions that are in its folder until you run MSCK REPAIR TABLE ${table}.`,
});

// Every workload takes a number of records and a pattern for the names to run, and prints what `time` does.
export const size = Number(args[0]);

export const isWanted = (name: string): boolean => new RegExp(args[1]).test(name);

/**
 * Prints the name, the seconds and the job's checksum. The seconds are those of the better of two runs after a first, or
 * of one run after `warmUp`.
 */
export async function time(name: string, job: () => Promise<number>, warmUp?: () => Promise<unknown>): Promise<void> {
  if (!isWanted(name)) return;
  await (warmUp ?? job)();
  console.log(); // CPU time is counted from the line before.
  const seconds: number[] = [];
  let checksum = 0;
  for (let run = 0; run < (warmUp ? 1 : 2); run++) {
    const start = performance.now();
    checksum = (await job()) ?? 0;
    seconds.push((performance.now() - start) / 1000);
  }
  console.log(name, Math.min(...seconds), Number(checksum));
}

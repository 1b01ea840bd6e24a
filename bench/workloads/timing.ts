// Every workload takes a number of records and a pattern for the names to run, and prints what `time` does.
export const size = Number(args[0]);

export const isWanted = (name: string): boolean => new RegExp(args[1]).test(name);

/** Prints the name, the seconds of the better of two runs after a first, and the job's checksum. */
export async function time(name: string, job: () => Promise<number>): Promise<void> {
  if (!isWanted(name)) return;
  const seconds: number[] = [];
  let checksum = 0;
  for (let run = 0; run < 3; run++) {
    const start = performance.now();
    checksum = (await job()) ?? 0;
    seconds.push((performance.now() - start) / 1000);
  }
  console.log(name, Math.min(...seconds.slice(1)), Number(checksum));
}

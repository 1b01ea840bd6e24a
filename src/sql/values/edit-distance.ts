/** Levenshtein's distance, in code points. */
export function editDistance(from: string, to: string): number {
  const target = [...to];
  let costs = Array.from({ length: target.length + 1 }, (_, at) => at);
  for (const character of from) {
    const next = [costs[0] + 1];
    target.forEach((other, at) =>
      next.push(Math.min(next[at] + 1, costs[at + 1] + 1, costs[at] + Number(character !== other))),
    );
    costs = next;
  }
  return costs[target.length];
}

/** The few candidates most like a misspelt name, the likeliest first. */
export function nearest(name: string, candidates: Iterable<string>, count = 5): string[] {
  const wanted = name.toLowerCase().slice(0, 100);
  return [...new Set(candidates)]
    .map((candidate) => ({ candidate, distance: editDistance(wanted, candidate.toLowerCase()) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}

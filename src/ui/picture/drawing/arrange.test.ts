import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arrange } from './arrange.ts';
import { arrowKey } from './columns.ts';
import type { Rect } from './geometry.ts';

const side = fc.integer({ min: 40, max: 150 });
const graphs = fc.array(fc.record({ width: side, height: side, parents: fc.array(fc.nat(), { maxLength: 3 }) }), {
  minLength: 1,
  maxLength: 16,
});

const overlap = (a: Rect, b: Rect) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test('no box is over another, and no line goes backwards or behind a box', () => {
  const property = fc.property(graphs, fc.integer({ min: 0, max: 600 }), (nodes, height) => {
    const blocks = nodes.map((node, index) => ({ ...node, id: String(index) }));
    const arrows = blocks
      .slice(1)
      .flatMap(({ id, parents }) => parents.map((n) => ({ from: String(n % Number(id)), to: id, gap: 30 })));
    const { places, lanes, ...size } = arrange(blocks, arrows, { width: 900, height });
    const boxes = [...places.values()];
    for (const box of boxes) {
      expect(boxes.filter((other) => overlap(box, other))).toEqual([box]);
      expect(
        Math.min(box.x, box.y, size.width - box.x - box.width, size.height + 1 - box.y - box.height),
      ).toBeGreaterThanOrEqual(0);
    }
    for (const arrow of arrows) {
      const [from, to] = [places.get(arrow.from)!, places.get(arrow.to)!];
      const stops = [
        { x: from.x + from.width, y: from.y + from.height / 2 },
        ...lanes.get(arrowKey(arrow))!.flat(),
        { x: to.x, y: to.y + to.height / 2 },
      ];
      for (const [at, end] of stops.slice(1).entries()) {
        const { x, y } = stops[at];
        const swept = { x, y: Math.min(y, end.y), width: end.x - x, height: Math.abs(end.y - y) };
        expect(swept.width).toBeGreaterThanOrEqual(0);
        expect(boxes.filter((box) => overlap(box, swept))).toEqual([]);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

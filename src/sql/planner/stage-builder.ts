// Defines the RDDs of one stage of a query, whose exchanges have run.
import type { Application } from '../../engine/driver/application.ts';
import { verbatim } from '../../engine/events/message.ts';
import type { Site } from '../../engine/events/schema.ts';
import { narrow, type Layout, type RddNode, type ShuffleDependency } from '../../engine/lineage/rdd-node.ts';
import { readShuffle } from '../operators/shuffle.ts';
import type { SentRows } from './broadcasts.ts';
import type { Slice } from './partition-slices.ts';
import type { Physical, Stagehand } from './physical.ts';
import type { PlanReport } from './plan-report.ts';
import type { QueryStages } from './query-stages.ts';
import type { ShuffleRead } from './shuffle-reads.ts';

const LONGEST_DETAIL = 200;

function layoutOf(slices: Slice[], { parent }: ShuffleDependency): Layout {
  const groups = slices.map(({ reducers }) => reducers);
  const maps = slices.some((slice) => slice.maps) && slices.map((slice) => slice.maps ?? [0, parent.numPartitions]);
  return { partitions: slices.length, mappings: [{ kind: 'groups', groups, ...(maps && { maps }) }] };
}

export class StageBuilder {
  private readonly application: Application;

  constructor(
    private readonly services: Omit<Stagehand, 'define' | 'sentBy'>,
    private readonly stages: QueryStages,
    private readonly report: PlanReport,
  ) {
    this.application = services.application;
  }

  async define(operator: Physical, outerSite: Site | null, reads: Map<Physical, ShuffleRead>): Promise<RddNode> {
    const { site = outerSite, variable } = operator.tag ?? {};
    const stagehand = this.stagehand(operator, site);
    const parents: RddNode[] = [];
    for (const child of operator.exchange ? [] : operator.children)
      if (!child.broadcast) parents.push(await this.define(child, site, reads));
    const shuffle = operator.exchange && this.stages.of(operator).shuffle;
    const read = reads.get(operator);
    const node = shuffle
      ? stagehand.define(readShuffle(), [], {
          dependencies: [shuffle],
          layout: read && (() => layoutOf(read.slices, shuffle)),
        })
      : ((await operator.define?.(stagehand, parents)) as RddNode);
    if (variable)
      this.application.log.emit({ type: 'named', target: 'rdd', id: node.id, name: variable, by: 'variable' });
    return node;
  }

  stagehand(physical: Physical, site: Site | null): Stagehand {
    const { name, detail, output, shownAs, traits, concern } = physical;
    const shown = detail
      .replace(/#\d+L?/g, '')
      .trim()
      .slice(0, LONGEST_DETAIL);
    const { application, conf } = this.services;
    return {
      ...this.services,
      sentBy: (exchange) => this.stages.of(exchange).sent as SentRows,
      define: (operator, parents, more, label) => {
        const computation = operator({
          types: shownAs ?? output.map(({ type }) => type),
          timeZone: conf.semantics.timeZone,
        });
        const own = {
          operation: name,
          query: this.report.query,
          operator: this.report.idOf(physical),
          detail: shown ? verbatim(shown) : undefined,
          traits,
          concern,
          columns: output.map((column) => column.name),
        };
        return application.defineRdd(
          { ...own, site, call: application.newCall(), role: 'result', ...label },
          { dependencies: parents.map(narrow), computation, ...more },
        );
      },
    };
  }
}

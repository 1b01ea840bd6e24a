// A database's table, or a query on it, as a source of rows.
import { countedText, columnsText } from '../expressions/expression-text.ts';
import { attributesOf, fieldsOf, type Attribute, type Expr } from '../expressions/expression.ts';
import type { ReadRequest } from '../files/read.ts';
import { pushedText } from '../files/scan-plan.ts';
import { declaredTypeOf } from '../parser/types.ts';
import { scan, type Plan } from '../plan/plan.ts';
import type { PushedScan, ScanRequest, Source } from '../plan/source.ts';
import type { Engine } from '../planner/execution.ts';
import type { Stagehand } from '../planner/physical.ts';
import { layoutOf } from '../planner/sources.ts';
import { isNested, structOf } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { jdbc, requestOf, type JdbcRequest, type Relation } from './calls.ts';

/** Whether SQL can be written for all of it. A CHAR column is compared here, where it is padded. */
function isPortable(expr: Expr): boolean {
  if (expr.kind === 'attribute') return !isNested(expr.type) && !declaredTypeOf(expr);
  if (expr.kind !== 'literal') return expr.args.every(isPortable);
  return [expr.value].flat().every((value) => typeof value !== 'number' || Number.isFinite(value));
}

export class JdbcSource implements Source {
  readonly name: string;
  readonly detail = '';
  readonly bytes = Infinity;
  readonly filtersUnreadColumns = true;

  constructor(
    private readonly request: JdbcRequest,
    readonly table: Relation,
  ) {
    this.name = `Scan ${this.title}`;
  }

  relation(columns: Attribute[]): string {
    return `Relation ${columnsText(columns)} ${this.title}`;
  }

  pushDown({ columns, filters }: ScanRequest): PushedScan {
    // As in Spark, a star marks a filter that the source applies in full.
    const offered = filters.flatMap((own) =>
      pushedText(own) ? `${this.takes(own) ? '*' : ''}${pushedText(own)}` : [],
    );
    const facts = [
      `PushedFilters: [${offered.join(', ')}]`,
      `ReadSchema: ${simpleString(structOf(fieldsOf(columns)))}`,
    ];
    return {
      remaining: filters.filter((own) => !this.takes(own)),
      operator: {
        detail: `${columnsText(columns)} ${facts.join(', ')}`,
        lines: () => [countedText('Output', columns), ...facts.slice(offered.length > 0 ? 0 : 1)],
      },
    };
  }

  async define({ application, define }: Stagehand, { ordinals, filters }: ScanRequest) {
    const { scanTable } = await import('./tasks.ts');
    application.driver.pool.requireLibrary('jdbc');
    const { columns, fields, conditions } = this.table;
    const wanted = { columns: ordinals.map((at) => columns[at]), fields: ordinals.map((at) => fields[at]) };
    const operator = scanTable(this.request, { ...wanted, filters: filters.filter((own) => this.takes(own)) });
    return define(
      operator,
      [],
      layoutOf(conditions.length, (partition) => conditions[partition]),
    );
  }

  private get title(): string {
    return `JDBCRelation(${this.table.name}) [numPartitions=${this.table.conditions.length}]`;
  }

  private takes(filter: Expr): boolean {
    return this.table.pushes && pushedText(filter) !== undefined && isPortable(filter);
  }
}

/** Asks the server for the columns at once. */
export function readDatabase({ application, conf }: Engine, { options, predicates }: ReadRequest): Plan {
  const request = requestOf(conf, options);
  const table = jdbc.waiting(application.driver.host).describe(request);
  const source = new JdbcSource(request, { ...table, conditions: predicates ?? table.conditions });
  return scan(source, attributesOf(table.fields));
}

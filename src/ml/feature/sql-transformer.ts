import { runSql } from '../../sql/api/commands.ts';
import { viewOf } from '../../sql/catalog/views.ts';
import { callSite } from '../../engine/serialization/index.ts';
import { DataFrame } from '../pipeline/frames.ts';
import { text } from '../pipeline/param-spec.ts';
import { registerClasses, type ParamMap } from '../pipeline/params.ts';
import { transformer } from '../pipeline/stages.ts';

/** Transforms by a query, in which `__THIS__` stands for the input. */
export class SQLTransformer extends transformer({ statement: text('The query.') }) {
  override transform({ frame }: DataFrame, extra?: ParamMap): DataFrame {
    const view = viewOf({ database: '', name: this.uid.toLowerCase() }, frame.plan);
    frame.state.catalog.put(view);
    try {
      return new DataFrame(
        runSql(frame.state, this.copy(extra).getStatement().replaceAll('__THIS__', view.name), {}, callSite()),
      );
    } finally {
      frame.state.catalog.remove(view);
    }
  }
}

registerClasses({ SQLTransformer });

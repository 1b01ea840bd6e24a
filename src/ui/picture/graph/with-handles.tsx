import { Handle, Position } from '@xyflow/react';
import { memo, type ComponentType } from 'react';

/** Wires know their own ends, but React Flow draws an edge only between nodes that have handles. */
export function withHandles<Props extends object>(Drawing: ComponentType<Props>) {
  return memo(function NodeWithHandles(props: Props) {
    return (
      <>
        <Drawing {...props} />
        <Handle type="target" position={Position.Left} isConnectable={false} />
        <Handle type="source" position={Position.Right} isConnectable={false} />
      </>
    );
  });
}

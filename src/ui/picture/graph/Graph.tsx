import '@xyflow/react/dist/base.css';
import './graph.css';
import './wires.css';
import { Background, MiniMap, Panel, ReactFlow, type Viewport } from '@xyflow/react';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useId, useLayoutEffect, useMemo, useRef, useState, type CSSProperties, type KeyboardEvent } from 'react';
import { IconButton } from '../../kit/controls/Button.tsx';
import { useEditorLink } from '../editor-link.ts';
import { useReplay } from '../replay-store.ts';
import type { PictureModel } from '../use-picture.ts';
import { clearSelection, inspect, useView } from '../view-store.ts';
import { useScreen } from '../../frame/present/screen-store.ts';
import { fitViewport, hasOverview, overflows, OVERVIEW, SMALLEST_ZOOM, type Pane } from './fit.ts';
import { FoldCard } from './FoldCard.tsx';
import type { Size } from './layout.ts';
import { RddCard } from './RddCard.tsx';
import type { SceneNode } from './scene.ts';
import { StageBox } from './StageBox.tsx';
import { Travellers } from './Travellers.tsx';
import { useScene } from './use-scene.ts';
import { WireBundle } from './WireBundle.tsx';
import { withHandles } from './with-handles.tsx';

const NODE_TYPES = { rdd: withHandles(RddCard), fold: withHandles(FoldCard), stage: StageBox };
const EDGE_TYPES = { wires: WireBundle };

const ARIA_LABELS = {
  'node.a11yDescription.default': 'Press Enter to open it.',
  'node.a11yDescription.keyboardDisabled': 'Press Enter to open it.',
};
const ZOOM = { least: 0.02, most: 3, step: 1.25 };

const highlightLine = (node?: SceneNode) =>
  useEditorLink.setState({ highlightedLine: node?.type === 'rdd' ? node.data.line : null });
const onEnter = (_: unknown, node: SceneNode) => highlightLine(node);
const onLeave = () => highlightLine();

interface GraphProps {
  model: PictureModel;
  /** Shown whole, and only to be looked at. */
  isStill?: boolean;
}

export function Graph({ model, isStill = false }: GraphProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size | null>(null);
  const smallestZoom = useScreen(({ mode }) => SMALLEST_ZOOM[mode]);
  const pane = useMemo(() => size && { ...size, smallestZoom }, [size, smallestZoom]);
  useLayoutEffect(() => {
    const element = frame.current!;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = element;
      if (width > 0 && height > 0)
        setSize((old) => (old?.width === width && old.height === height ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} className="graph" inert={isStill}>
      {pane && <Canvas model={model} pane={pane} isStill={isStill} />}
    </div>
  );
}

function Canvas({ model, pane, isStill }: GraphProps & { pane: Pane }) {
  const { nodes, edges, travel, layout, travelKey, durationMs } = useScene(model, pane);
  const { diagram } = model;
  const id = useId();
  const roundStart = diagram.loop?.starts[diagram.loop.shown];
  const chosen = useView((view) => view.focus);
  const focus = chosen ?? roundStart;
  // Until the user says otherwise, a long picture is seen whole at rest and closely during a replay.
  const [wantsWhole, setWhole] = useState<boolean | null>(null);
  const isAtRest = useReplay((replay) => replay.step === null) && chosen === null;
  const whole = isStill || (wantsWhole ?? (isAtRest && hasOverview(layout, pane)));

  // The user's own panning and zooming lasts until the picture has another shape, or a replay moves on out of sight.
  const scrolls = overflows(layout, pane);
  const shape = `${diagram.job?.id} ${layout.width} ${scrolls && focus}`;
  const [moved, setMoved] = useState<{ shape: string; viewport: Viewport } | null>(null);
  const place = layout.nodes.get(
    diagram.nodes.findLast((node) => node.kind === 'rdd' && node.rdd.id === focus)?.id ?? '',
  );
  // A round is read from its first RDD on, and a stage up to its last.
  const across = focus === roundStart ? 0.25 : 0.65;
  const fitted = useMemo(
    () => fitViewport(layout, pane, place && { place, across }, whole),
    [layout, pane, place, across, whole],
  );
  const viewport = moved?.shape === shape ? moved.viewport : fitted;
  const move = (next: Viewport) => setMoved({ shape, viewport: next });

  function zoomBy(factor: number): void {
    const zoom = Math.min(ZOOM.most, Math.max(ZOOM.least, viewport.zoom * factor));
    const around = (centre: number, offset: number) => centre - ((centre - offset) * zoom) / viewport.zoom;
    move({ zoom, x: around(pane.width / 2, viewport.x), y: around(pane.height / 2, viewport.y) });
  }

  function fit(): void {
    setWhole(scrolls ? viewport !== fitted || !whole : null);
    setMoved(null);
  }

  const nodeAt = (element: EventTarget) =>
    nodes.find((node) => element instanceof HTMLElement && node.id === element.dataset.id);

  function open({ key, target: element }: KeyboardEvent): void {
    const node = key === 'Enter' ? nodeAt(element) : undefined;
    if (node?.type === 'rdd') inspect(node.data.rdd, 0, element as Element);
    if (node?.type === 'fold') useView.setState({ focus: node.data.focus });
  }

  return (
    <ReactFlow
      id={id}
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      viewport={viewport}
      onViewportChange={move}
      minZoom={ZOOM.least}
      maxZoom={ZOOM.most}
      panOnScroll
      zoomOnDoubleClick={false}
      nodesDraggable={false}
      nodesConnectable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      deleteKeyCode={null}
      selectionKeyCode={null}
      panActivationKeyCode={null}
      zIndexMode="manual"
      attributionPosition="top-right"
      ariaLabelConfig={ARIA_LABELS}
      onNodeMouseEnter={onEnter}
      onNodeMouseLeave={onLeave}
      onFocus={(event) => highlightLine(nodeAt(event.target))}
      onBlur={onLeave}
      onPaneClick={clearSelection}
      onKeyDown={open}
      data-following={model.following ? '' : undefined}
      style={{ '--travel': `${durationMs}ms` } as CSSProperties}
    >
      <Background gap={20} size={1.2} />
      {travel && <Travellers key={travelKey} travel={travel} />}
      {scrolls && !whole && (
        <MiniMap
          pannable
          position="bottom-left"
          ariaLabel="Overview"
          nodeClassName={({ type }) => `overview-${type}`}
          style={OVERVIEW}
        />
      )}
      <Panel position="bottom-right" className="graph-zoom" data-needed={scrolls || viewport !== fitted || undefined}>
        <IconButton size="small" label="Zoom out" icon={ZoomOut} onClick={() => zoomBy(1 / ZOOM.step)} />
        <IconButton size="small" label="Zoom in" icon={ZoomIn} onClick={() => zoomBy(ZOOM.step)} />
        <IconButton
          size="small"
          label="Fit the graph"
          icon={Maximize}
          aria-pressed={scrolls ? whole : undefined}
          onClick={fit}
        />
      </Panel>
    </ReactFlow>
  );
}

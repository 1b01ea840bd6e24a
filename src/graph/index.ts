// The module 'shuffleboard/graph'.
export { Edge, EdgeDirection, TripletFields, type EdgeContext, type EdgeTriplet, type VertexId } from './edge.ts';
export { Graph } from './graph.ts';
export { GraphLoader } from './loader.ts';
export { PartitionStrategy } from './partition-strategy.ts';
export { VertexRDD } from './vertex-rdd.ts';

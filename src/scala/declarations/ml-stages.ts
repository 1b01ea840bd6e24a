// Declares the stages of ml from the specifications of their parameters, so that a new model needs no word here.
import * as ml from '../../ml/index.ts';
import type { Specs } from '../../ml/pipeline/param-spec.ts';

const TYPES: Record<string, string | undefined> = {
  int: 'Int',
  float: 'Double',
  boolean: 'Boolean',
  string: 'String',
  ints: 'Array[Int]',
  floats: 'Array[Double]',
  floatLists: 'Array[Array[Double]]',
  strings: 'Array[String]',
  vector: 'Vector',
};
/** Each offers all the stages, which is more than Spark's do. */
const PACKAGES = [
  'feature',
  'classification',
  'regression',
  'clustering',
  'recommendation',
  'evaluation',
  'tuning',
  'fpm',
  'stat',
];

function parentOf(name: string, { prototype }: { prototype: unknown }): string {
  if (!(prototype instanceof ml.Estimator))
    return prototype instanceof ml.Model
      ? `Model[${name}]`
      : prototype instanceof ml.Transformer
        ? 'Transformer'
        : 'Evaluator';
  const model =
    name === 'QuantileDiscretizer'
      ? 'Bucketizer'
      : `${name.replace(/Classifier$/, 'Classification').replace(/Regressor$/, 'Regression')}Model`;
  return `Estimator[${model in ml ? model : 'Transformer'}]`;
}

function parameters(specs: Specs): string[] {
  return Object.entries(specs).flatMap(([name, { kind }]) => {
    const [type, capital] = [name === 'seed' ? 'Long' : TYPES[kind], name[0].toUpperCase() + name.slice(1)];
    return type
      ? [`  set${capital}(value: ${type}): Self`, `  get${capital}: ${type}`, `  val ${name}: Param[${type}]`]
      : [];
  });
}

export function stageDeclarations(): string {
  const bases = ['Stage', 'Estimator', 'Transformer', 'Model', 'Evaluator'];
  const stages = Object.entries(ml).filter(([name, value]) => 'specs' in value && !bases.includes(name)) as [
    string,
    { prototype: unknown; specs: Specs },
  ][];
  const names = [
    ...stages.map(([name]) => name),
    'ParamGridBuilder',
    'LabeledPoint',
    'Correlation',
    'ChiSquareTest',
    'Evaluator',
  ];
  return [
    'native scala/ml\nimport org.apache.spark.ml.linalg, org.apache.spark.ml.param\npackage org.apache.spark.ml',
    ...stages.flatMap(([name, stage]) => [
      `class ${name}() extends ${parentOf(name, stage)}\n  is := ($0 instanceof @${name})`,
      ...parameters(stage.specs),
      `object ${name}\n  blocking load(path: String): ${name}`,
    ]),
    ...PACKAGES.map(
      (each) => `package org.apache.spark.ml.${each}\nexport ${names.join(', ')} from org.apache.spark.ml`,
    ),
  ].join('\n');
}

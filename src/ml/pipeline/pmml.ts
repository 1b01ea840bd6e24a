// A linear regression in the Predictive Model Markup Language, which other tools can read.
import { SparkError } from '../../engine/spark-error.ts';
import { formatDouble } from '../../sql/values/format.ts';
import type { Vector } from '../linalg/vector.ts';
import type { Params } from './params.ts';

export function toPmml(stage: Params): string {
  if (stage.kind !== 'LinearRegressionModel')
    throw new SparkError(`The format pmml is not supported in Shuffleboard for a ${stage.kind}.`);
  const { coefficients, intercept } = stage as Params & { coefficients: Vector; intercept: number };
  const each = (element: (name: string, coefficient: string) => string): string =>
    coefficients.values.map((value, at) => element(`field_${at}`, formatDouble(value))).join('\n');
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.2">
  <Header description="linear regression"/>
  <DataDictionary numberOfFields="${coefficients.size + 1}">
${each((name) => `    <DataField name="${name}" optype="continuous" dataType="double"/>`)}
    <DataField name="target" optype="continuous" dataType="double"/>
  </DataDictionary>
  <RegressionModel modelName="linear regression" functionName="regression">
    <MiningSchema>
${each((name) => `      <MiningField name="${name}" usageType="active"/>`)}
      <MiningField name="target" usageType="target"/>
    </MiningSchema>
    <RegressionTable intercept="${formatDouble(intercept)}">
${each((name, coefficient) => `      <NumericPredictor name="${name}" coefficient="${coefficient}"/>`)}
    </RegressionTable>
  </RegressionModel>
</PMML>`;
}

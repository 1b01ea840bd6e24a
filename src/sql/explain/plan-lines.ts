// A printed plan as Spark's tree of text, with its operators in full or by number.
import { treeText as logicalText } from '../../engine/events/plan-tree.ts';
import { countedText, listText } from '../expressions/expression-text.ts';
import { bytesText, planTree } from '../plan/plan-text.ts';
import type { Printed } from './printed-plan.ts';

/** Spark prints the versions of a plan with no trunks to their left, and does not indent them for a version around them. */
interface Line {
  text: string;
  isInVersion?: boolean;
}

const hang = (lines: Line[], first: string, rest: string): Line[] =>
  lines.map(({ text, isInVersion }, at) => ({
    text: (isInVersion ? '   ' : at === 0 ? first : rest) + text,
    isInVersion,
  }));

const version = (title: string, lines: Line[]): Line[] => [
  { text: `+- == ${title} ==`, isInVersion: true },
  ...lines.map(({ text, isInVersion }) => ({ text: isInVersion ? text : `   ${text}`, isInVersion: true })),
];

function linesOf(node: Printed, lineOf: (node: Printed) => string): Line[] {
  const { children, inner = [], titles, standsFor } = node;
  const branches = (nodes: Printed[]): Line[] =>
    nodes.flatMap((child, at) => {
      const lines = linesOf(child, lineOf);
      if (titles) return version(titles[at], lines);
      return at === nodes.length - 1 ? hang(lines, '+- ', '   ') : hang(lines, ':- ', ':  ');
    });
  const replaced = standsFor ? logicalText(planTree(standsFor)).split('\n') : [];
  const trunk = children.length > 0 ? ':  ' : '   ';
  return [
    { text: lineOf(node) },
    ...hang(branches(inner), trunk, trunk),
    ...branches(children),
    ...hang(
      replaced.map((text) => ({ text })),
      '+- ',
      '   ',
    ),
  ];
}

const treeLines = (root: Printed, lineOf: (node: Printed) => string): string[] =>
  linesOf(root, lineOf).map(({ text }) => text);

export function treeText(root: Printed, isExtended: boolean): string {
  const lineOf = ({ name, detail, isTight, listsOutput, loop, output }: Printed): string => {
    const own = isExtended && listsOutput ? `${detail.slice(0, -1)}, output=${listText(output)})` : detail;
    return `${loop ? `*(${loop.number}) ` : ''}${name}${isTight || !own ? '' : ' '}${own}`;
  };
  return treeLines(root, lineOf).join('\n');
}

function usualLines({ name, detail, output, children }: Printed): string[] {
  const isSource = children.length === 0 || /Stage$|^Adaptive/.test(name);
  const columns = isSource
    ? [countedText('Output', output)]
    : children.map((child) => countedText('Input', child.output));
  return detail ? [...columns, `Arguments: ${detail}`] : columns;
}

/** Children are numbered before their parents. The two versions of a plan share their scans. */
export function formattedText(root: Printed): string {
  const [numbers, described] = [new Map<Printed, number>(), [] as Printed[]];
  const isScan = ({ children, operator }: Printed): boolean => children.length + operator.children.length === 0;
  const number = (node: Printed): void => {
    node.children.forEach(number);
    const twin = isScan(node)
      ? described.findIndex((own) => own.operator.logical === node.operator.logical && isScan(own))
      : -1;
    numbers.set(node, twin >= 0 ? twin + 1 : described.push(node));
    node.inner?.forEach(number);
  };
  number(root);
  const outline = treeLines(root, (node) => {
    const { name, heading = name, loop, stage } = node;
    const measured = stage ? `, Statistics(sizeInBytes=${bytesText(stage.bytes)}, rowCount=${stage.rows})` : '';
    return `${loop ? '* ' : ''}${heading} (${numbers.get(node)})${measured}`;
  });
  const details = described.map((node, at) => {
    const { name, heading = name, loop, lines, children } = node;
    const title = `(${at + 1}) ${children.length === 0 ? heading : name}${loop ? ` [codegen id : ${loop.number}]` : ''}`;
    return [title, ...(lines?.() ?? usualLines(node))].join('\n');
  });
  return `${outline.join('\n')}\n\n\n${details.join('\n\n')}\n`;
}

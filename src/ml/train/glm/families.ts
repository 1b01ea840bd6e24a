// What a generalized linear model assumes: a family says how labels scatter about their mean, and a link how that
// mean follows from the weighted sum of the features.
import { SparkError } from '../../../engine/spark-error.ts';
import { sigmoid } from '../../linalg/arrays.ts';
import { logGamma, normalBelow, normalDensity, normalQuantile } from '../../stat/special-functions.ts';

export interface Link {
  link(mean: number): number;
  unlink(sum: number): number;
  /** The derivative of `link`. */
  slope(mean: number): number;
}

export const LINKS = {
  identity: { link: (mean) => mean, unlink: (sum) => sum, slope: () => 1 },
  log: { link: Math.log, unlink: Math.exp, slope: (mean) => 1 / mean },
  inverse: { link: (mean) => 1 / mean, unlink: (sum) => 1 / sum, slope: (mean) => -1 / mean ** 2 },
  sqrt: { link: Math.sqrt, unlink: (sum) => sum * sum, slope: (mean) => 0.5 / Math.sqrt(mean) },
  logit: { link: (mean) => Math.log(mean / (1 - mean)), unlink: sigmoid, slope: (mean) => 1 / (mean * (1 - mean)) },
  probit: { link: normalQuantile, unlink: normalBelow, slope: (mean) => 1 / normalDensity(normalQuantile(mean)) },
  cloglog: {
    link: (mean) => Math.log(-Math.log1p(-mean)),
    unlink: (sum) => 1 - Math.exp(-Math.exp(sum)),
    slope: (mean) => 1 / ((mean - 1) * Math.log1p(-mean)),
  },
} satisfies Record<string, Link>;

const powerLink = (power: number): Link =>
  power === 0
    ? LINKS.log
    : {
        link: (mean) => mean ** power,
        unlink: (sum) => sum ** (1 / power),
        slope: (mean) => power * mean ** (power - 1),
      };

export interface Family {
  /** The first is the default. */
  links: (keyof typeof LINKS)[];
  /** Which labels it takes. */
  labels: { wanted: string; test(label: number): boolean };
  /** The mean from which training starts. */
  start(label: number, weight: number): number;
  /** Keeps a mean within its range. */
  project(mean: number): number;
  variance(mean: number): number;
  deviance(label: number, mean: number): number;
  logLikelihood?(label: number, mean: number, weight: number, dispersion: number): number;
  /** Otherwise the dispersion is 1. */
  hasDispersion: boolean;
}

const TINY = 1e-16;
/** What stands for a label of zero, where its logarithm is needed. */
const NEAR_ZERO = 0.1;

const timesLogRatio = (y: number, mean: number): number => (y === 0 ? 0 : y * Math.log(y / mean));
const logChoose = (n: number, k: number): number => logGamma(n + 1) - logGamma(k + 1) - logGamma(n - k + 1);

function tweedie(power: number): Family {
  const integral = (y: number, mean: number, exponent: number): number => (y ** exponent - mean ** exponent) / exponent;
  return {
    links: [],
    labels: power < 2 ? { wanted: 'at least 0', test: (y) => y >= 0 } : { wanted: 'above 0', test: (y) => y > 0 },
    start: (y) => y || NEAR_ZERO,
    project: (mean) => Math.min(Math.max(mean, TINY), Number.MAX_VALUE),
    variance: (mean) => mean ** power,
    deviance: (y, mean) =>
      2 * (y * integral(power < 2 ? Math.max(y, NEAR_ZERO) : y, mean, 1 - power) - integral(y, mean, 2 - power)),
    hasDispersion: true,
  };
}

export const FAMILIES = {
  gaussian: {
    links: ['identity', 'log', 'inverse'],
    labels: { wanted: 'numbers', test: () => true },
    start: (y) => y,
    project: (mean) => Math.min(Math.max(mean, -Number.MAX_VALUE), Number.MAX_VALUE),
    variance: () => 1,
    deviance: (y, mean) => (y - mean) ** 2,
    logLikelihood: (y, mean, weight, dispersion) =>
      -(Math.log((2 * Math.PI * dispersion) / weight) + (weight * (y - mean) ** 2) / dispersion) / 2,
    hasDispersion: true,
  },
  binomial: {
    links: ['logit', 'probit', 'cloglog'],
    labels: { wanted: 'from 0 to 1', test: (y) => y >= 0 && y <= 1 },
    start: (y, weight) => (weight * y + 0.5) / (weight + 1),
    project: (mean) => Math.min(Math.max(mean, TINY), 1 - TINY),
    variance: (mean) => mean * (1 - mean),
    deviance: (y, mean) => 2 * (timesLogRatio(y, mean) + timesLogRatio(1 - y, 1 - mean)),
    logLikelihood(y, mean, weight) {
      const [trials, successes] = [Math.round(weight), Math.round(y * weight)];
      const failures = trials - successes;
      return (
        logChoose(trials, successes) +
        (successes && successes * Math.log(mean)) +
        (failures && failures * Math.log1p(-mean))
      );
    },
    hasDispersion: false,
  },
  poisson: {
    ...tweedie(1),
    links: ['log', 'identity', 'sqrt'],
    start: (y) => Math.max(y, NEAR_ZERO),
    deviance: (y, mean) => 2 * (timesLogRatio(y, mean) - (y - mean)),
    logLikelihood: (y, mean, weight) => weight * (Math.trunc(y) * Math.log(mean) - mean - logGamma(Math.trunc(y) + 1)),
    hasDispersion: false,
  },
  gamma: {
    ...tweedie(2),
    links: ['inverse', 'identity', 'log'],
    deviance: (y, mean) => -2 * (Math.log(y / mean) - (y - mean) / mean),
    logLikelihood(y, mean, weight, dispersion) {
      const scaled = y / (mean * dispersion);
      return weight * (Math.log(scaled) / dispersion - scaled - Math.log(y) - logGamma(1 / dispersion));
    },
  },
} satisfies Record<string, Family>;

/** A family and a link, by their parameters. */
export interface Assumptions {
  family: string;
  link?: string;
  variancePower: number;
  linkPower?: number;
}

export function resolve({ family: name, link, variancePower, linkPower }: Assumptions): Family & Link {
  if (name.toLowerCase() === 'tweedie') {
    const known: Family | undefined = [FAMILIES.gaussian, FAMILIES.poisson, FAMILIES.gamma][variancePower];
    return { ...(known ?? tweedie(variancePower)), ...powerLink(linkPower ?? 1 - variancePower) };
  }
  const family: Family = FAMILIES[name.toLowerCase() as keyof typeof FAMILIES];
  const chosen = family.links.find((each) => each === (link?.toLowerCase() ?? each));
  if (chosen) return { ...family, ...LINKS[chosen] };
  throw new SparkError(
    `The ${name} family does not support the ${link} link function. Use ${family.links.join(', ')}.`,
  );
}

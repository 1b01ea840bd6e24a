// Where a database is and how to connect, from a JDBC URL and the driver's properties. No error quotes the URL.
import { errors } from '../../messages/en/errors/servers.ts';
import { illegalArgument, unsupported } from '../errors.ts';
import type { Options } from '../files/options.ts';
import { TimeZone } from '../values/time-zone.ts';

export type Product = 'mysql' | 'postgresql';
type Tls = 'disable' | 'prefer' | 'require' | 'verify-ca' | 'verify-full';

export interface Address {
  product: Product;
  host: string;
  port: number;
  database: string;
  user: string | undefined;
  password: string;
  /** The URL without its secrets. */
  label: string;
  tls: Tls;
  connectTimeoutMs: number;
  /** That of times which the database keeps without one. */
  zone: string;
  schema: string | undefined;
  /** What MySQL's 0000-00-00 is read as. */
  zeroDates: 'exception' | 'null';
  readsTinyAsBoolean: boolean;
}

const CONNECT_TIMEOUT_MS = 30_000;
const ANY = /^/;
const FLAG = /^(true|false)$/i;

/** The properties of each JDBC driver that are understood, with their values. Those that are not read below change no result. */
const PROPERTIES: Record<Product, Record<string, RegExp | undefined>> = {
  mysql: {
    usessl: FLAG,
    requiressl: FLAG,
    verifyservercertificate: FLAG,
    connecttimeout: /^\d+$/,
    servertimezone: /^(?!server$)/i,
    connectiontimezone: /^(?!server$)/i,
    tinyint1isbit: FLAG,
    sslmode: /^(disabled|preferred|required|verify_ca|verify_identity)$/i,
    zerodatetimebehavior: /^(exception|convert_?to_?null)$/i,
    characterencoding: /^utf-?8(mb4)?$/i,
    useunicode: FLAG,
    allowpublickeyretrieval: FLAG,
    autoreconnect: FLAG,
    rewritebatchedstatements: FLAG,
    usecursorfetch: FLAG,
    useserverprepstmts: FLAG,
    cacheprepstmts: FLAG,
    uselegacydatetimecode: FLAG,
    usejdbccomplianttimezoneshift: FLAG,
  },
  postgresql: {
    ssl: /^(true|false|)$/i,
    currentschema: ANY,
    connecttimeout: /^\d+$/,
    sslmode: /^(disable|prefer|require|verify-ca|verify-full)$/i,
    applicationname: ANY,
    rewritebatchedinserts: FLAG,
    stringtype: /^(unspecified|varchar)$/i,
  },
};

const MYSQL_TLS: Record<string, Tls> = {
  disabled: 'disable',
  preferred: 'prefer',
  required: 'require',
  verify_ca: 'verify-ca',
  verify_identity: 'verify-full',
};

function tlsOf(product: Product, { sslmode, ssl, usessl, requiressl, verifyservercertificate }: Options): Tls {
  const isOn = (flag = ''): boolean => /^true$/i.test(flag);
  if (sslmode) return product === 'mysql' ? MYSQL_TLS[sslmode.toLowerCase()] : (sslmode.toLowerCase() as Tls);
  if (isOn(ssl) || ssl === '') return 'verify-full';
  if (usessl !== undefined && !isOn(usessl)) return 'disable';
  if (isOn(verifyservercertificate)) return 'verify-ca';
  return isOn(requiressl) ? 'require' : 'prefer';
}

const URL_PARTS =
  /^jdbc:(\w+):\/\/(?:([^:/?]*)(?::([^/?]*))?@)?(\[[^\]]*\]|[^:/?,]*)(?::(\d+))?(?:\/([^?;]*))?(?:\?(.*))?$/;

function productOf(url: string): Product {
  const [, name] = /^jdbc:(\w+):/.exec(url) ?? [];
  if (name === 'postgresql') return name;
  if (name === 'mysql' || name === 'mariadb') return 'mysql';
  throw unsupported(
    `A url that starts with ${name ? `jdbc:${name}, and not` : 'other than'} jdbc:mysql or jdbc:postgresql,`,
  );
}

/** `given` are the options that are not Spark's own. */
export function addressOf(url: string, given: Options): Address {
  const product = productOf(url);
  const [, , urlUser, urlPassword, name, digits, path = '', query] = URL_PARTS.exec(url) ?? [];
  if (name === undefined) throw illegalArgument('INVALID_OPTIONS', errors.badUrl(product));
  const inUrl = Object.fromEntries([...new URLSearchParams(query)].map(([key, value]) => [key.toLowerCase(), value]));
  // The two drivers differ in which of the two they prefer.
  const { user, password, ...own }: Options = product === 'mysql' ? { ...inUrl, ...given } : { ...given, ...inUrl };
  for (const [key, value = ''] of Object.entries(own)) {
    const values = Object.hasOwn(PROPERTIES[product], key) && PROPERTIES[product][key];
    if (!values) throw unsupported(`The option or connection property ${key}`);
    if (!values.test(value)) throw unsupported(`The connection property ${key}=${value}`);
  }
  const [host, port] = [name || 'localhost', Number(digits ?? (product === 'mysql' ? 3306 : 5432))];
  const zone = (own.connectiontimezone ?? own.servertimezone)?.replace(/^local$/i, '');
  return {
    product,
    host: host.replace(/^\[|\]$/g, ''),
    port,
    database: decodeURIComponent(path),
    user: user ?? (urlUser && decodeURIComponent(urlUser)),
    password: password ?? decodeURIComponent(urlPassword ?? ''),
    label: `jdbc:${product}://${host}:${port}/${path}`,
    tls: tlsOf(product, own),
    connectTimeoutMs: Number(own.connecttimeout) * (product === 'mysql' ? 1 : 1000) || CONNECT_TIMEOUT_MS,
    zone: TimeZone.of(zone || new Intl.DateTimeFormat().resolvedOptions().timeZone).id,
    schema: own.currentschema,
    zeroDates: /null/i.test(own.zerodatetimebehavior ?? '') ? 'null' : 'exception',
    readsTinyAsBoolean: !/^false$/i.test(own.tinyint1isbit ?? ''),
  };
}

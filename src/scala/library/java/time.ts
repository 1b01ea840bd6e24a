// The module 'scala/time': Java's dates, on the calendar and the patterns of SQL. Instants are shown in this machine's zone.
import * as calendar from '../../../sql/values/calendar.ts';
import { patternFormatter, patternParser } from '../../../sql/values/datetime-pattern.ts';
import { formatDate, formatTimestamp, parseTimestamp } from '../../../sql/values/datetime-text.ts';
import { add, floorDiv, multiply, quotient, subtract, type Long } from '../../../sql/values/long.ts';
import { TimeZone } from '../../../sql/values/time-zone.ts';
import { raise } from '../exceptions.ts';
import { compareValues, longHash } from '../numbers.ts';
import { EnumerationValue } from '../objects.ts';

const { MICROS } = calendar;
const utc = (): TimeZone => TimeZone.of('UTC');
let homeZone: TimeZone | undefined;
const home = (): TimeZone => (homeZone ??= TimeZone.of(new Intl.DateTimeFormat().resolvedOptions().timeZone));
const UNITS: Record<string, number> = {
  SECONDS: MICROS.second,
  MINUTES: MICROS.minute,
  HOURS: MICROS.hour,
  DAYS: MICROS.day,
  WEEKS: 7 * MICROS.day,
};

abstract class Moment {
  constructor(readonly micros: Long) {}

  compareTo(other: Moment): number {
    return compareValues(this.micros, other.micros);
  }

  equals(other: unknown): boolean {
    return other instanceof this.constructor && (other as Moment).micros === this.micros;
  }

  hashCode(): number {
    return longHash(floorDiv(this.micros, 1000));
  }
}

/** Its `micros` are those on the clock, in no zone. */
export class LocalDateTime extends Moment {
  static now(): LocalDateTime {
    return new this(new JavaDate().local.micros);
  }

  static of(year: number, month: number, day: number, hour: number, minute: number, second: number): LocalDateTime {
    const days =
      calendar.validDays(year, month, day) ?? raise('IllegalArgumentException', `Invalid date ${year}-${month}-${day}`);
    return new this(calendar.localTime(days, hour * MICROS.hour + minute * MICROS.minute + second * MICROS.second));
  }

  static parse(text: string, formatter?: Formatter): LocalDateTime {
    const isIso = (this === LocalDate ? /^\d{4}-\d\d-\d\d$/ : /^\d{4}-\d\d-\d\dT\d\d:\d\d/).test(text);
    const micros = formatter ? formatter.parse(text, utc()) : isIso ? parseTimestamp(text, utc()) : null;
    return new this(micros ?? raise('DateTimeParseException', `Text '${text}' could not be parsed`));
  }

  get days(): number {
    return calendar.dayOfLocal(this.micros);
  }

  get fields(): Record<string, number> {
    const [{ year, month, day }, { hour, minute, second }] = [
      calendar.civilDate(this.days),
      calendar.clockOf(calendar.timeOfDay(this.micros)),
    ];
    return {
      getYear: year,
      getMonthValue: month,
      getDayOfMonth: day,
      getDayOfYear: calendar.dayOfYear(this.days),
      getHour: hour,
      getMinute: minute,
      getSecond: second,
    };
  }

  getDayOfWeek(): EnumerationValue {
    const index = calendar.weekdayOf(this.days);
    return new EnumerationValue(index + 1, calendar.DAY_NAMES[index].toUpperCase());
  }

  getMonth(): EnumerationValue {
    const month = this.fields.getMonthValue;
    return new EnumerationValue(month, calendar.MONTH_NAMES[month - 1].toUpperCase());
  }

  /** `method` is Java's, such as `minusDays`. */
  moved(method: string, count: number): LocalDateTime {
    const [amount, unit] = [method.startsWith('plus') ? count : -count, method.replace(/^[a-z]+/, '').toUpperCase()];
    const months = unit === 'YEARS' ? 12 * amount : amount;
    const micros =
      unit in UNITS
        ? add(this.micros, multiply(amount, UNITS[unit]))
        : calendar.localTime(calendar.addMonths(this.days, months), calendar.timeOfDay(this.micros));
    return new (this.constructor as typeof LocalDateTime)(micros);
  }

  toLocalDate(): LocalDate {
    return new LocalDate(this.micros);
  }

  override toString(): string {
    return formatTimestamp(this.micros, utc())
      .replace(' ', 'T')
      .replace(/:00$/, '')
      .replace(/\.(\d+)$/, (_, digits: string) => `.${digits.padEnd(digits.length > 3 ? 6 : 3, '0')}`);
  }
}

export class LocalDate extends LocalDateTime {
  constructor(micros: Long) {
    super(calendar.localTime(calendar.dayOfLocal(micros)));
  }

  override toString(): string {
    return formatDate(this.days);
  }
}

export const between = (unit: string, start: Moment, end: Moment): Long =>
  quotient(subtract(end.micros, start.micros), UNITS[unit]);

export class JavaDate extends Moment {
  constructor(milliseconds: Long = Date.now(), extraMicros = 0) {
    super(add(multiply(milliseconds, 1000), extraMicros));
  }

  static at({ micros }: LocalDateTime): JavaDate {
    return new this(0, home().toInstant(micros) as number);
  }

  static parse(text: string): JavaDate {
    const micros = (this === SqlDate ? /^\d{4}-\d\d?-\d\d?$/ : /^\S+ \d+:\d+:\d/).test(text)
      ? parseTimestamp(text, utc())
      : null;
    return this.at(
      new LocalDateTime(
        micros ??
          raise(
            'IllegalArgumentException',
            this === SqlDate ? null : 'Timestamp format must be yyyy-mm-dd hh:mm:ss[.fffffffff]',
          ),
      ),
    );
  }

  get local(): LocalDateTime {
    return new LocalDateTime(home().toLocal(this.micros));
  }

  getTime(): Long {
    return floorDiv(this.micros, 1000);
  }

  override toString(): string {
    return new Formatter('EEE MMM dd HH:mm:ss zzz yyyy', true).format(this);
  }
}

export class SqlDate extends JavaDate {
  override toString(): string {
    return formatDate(this.local.days);
  }
}

export class Timestamp extends JavaDate {
  override toString(): string {
    return formatTimestamp(this.micros, home()).replace(/:\d\d$/, '$&.0');
  }
}

const parserOf = (pattern: string, zone: TimeZone, isLegacy: boolean): ReturnType<typeof patternParser> =>
  patternParser(pattern, zone, { isLegacy });
const known = new Map<string, unknown>();

/** SimpleDateFormat if `isLegacy`, and otherwise DateTimeFormatter. */
export class Formatter {
  constructor(
    private readonly pattern: string,
    private readonly isLegacy: boolean,
  ) {}

  format(moment: Moment): string {
    return this.made(patternFormatter, moment instanceof JavaDate ? home() : utc())(moment.micros);
  }

  parse(text: string, zone: TimeZone): Long | null {
    return this.made(parserOf, zone)(text);
  }

  parseDate(text: string): JavaDate {
    return new JavaDate(
      0,
      (this.parse(text, home()) as number | null) ?? raise('ParseException', `Unparseable date: "${text}"`),
    );
  }

  /** Programs make a formatter for each record, and reading a pattern is slow. */
  private made<Made>(make: (pattern: string, zone: TimeZone, isLegacy: boolean) => Made, zone: TimeZone): Made {
    const key = `${make === parserOf} ${zone === utc()} ${this.isLegacy} ${this.pattern}`;
    if (!known.has(key)) known.set(key, make(this.pattern, zone, this.isLegacy));
    return known.get(key) as Made;
  }
}

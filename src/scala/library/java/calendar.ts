// java.util.Calendar, which is lenient: the 32nd of January is the 1st of February.
import { civilDate, daysInMonth, daysOf, localTime, MICROS, timeOfDay } from '../../../sql/values/calendar.ts';
import type { Long } from '../../../sql/values/long.ts';
import { raise } from '../exceptions.ts';
import { JavaDate, LocalDateTime } from './time.ts';

/** Java's numbers for the fields that make up a time, in order. */
const PARTS = [1, 2, 5, 11, 12, 13, 14];
const [YEAR, MONTH, DAY] = PARTS;
const [WEEK_OF_YEAR, DAY_OF_YEAR, DAY_OF_WEEK, HOUR] = [3, 6, 7, 10];
const MILLISECONDS: Record<number, number | undefined> = { 10: 3_600_000, 11: 3_600_000, 12: 60_000, 13: 1000, 14: 1 };

const refuse = (method: string, field: number): never =>
  raise(
    'UnsupportedOperationException',
    `Calendar.${method} of field ${field} is not supported in Shuffleboard's Scala.`,
  );

export class Calendar {
  /** As they were set, and so perhaps out of range until the time is read. */
  private parts: number[] = [];

  constructor() {
    this.setTime(new JavaDate());
  }

  setTime({ local }: JavaDate): void {
    const { year, month, day } = civilDate(local.days);
    const { getHour, getMinute, getSecond } = local.fields;
    this.parts = [
      year,
      month - 1,
      day,
      getHour,
      getMinute,
      getSecond,
      Math.floor(timeOfDay(local.micros) / 1000) % 1000,
    ];
  }

  getTime(): JavaDate {
    const [year, month, day, hour, minute, second, millisecond] = this.parts;
    const days = daysOf(year + Math.floor(month / 12), (((month % 12) + 12) % 12) + 1, 1) + day - 1;
    const clock = hour * MICROS.hour + minute * MICROS.minute + second * MICROS.second + millisecond * 1000;
    const time = JavaDate.at(new LocalDateTime(localTime(days, clock)));
    this.setTime(time);
    return time;
  }

  setTimeInMillis(milliseconds: Long): void {
    this.setTime(new JavaDate(milliseconds));
  }

  get(field: number): number {
    const { local } = this.getTime();
    if (field === DAY_OF_WEEK) return (local.getDayOfWeek().id % 7) + 1;
    if (field === DAY_OF_YEAR) return local.fields.getDayOfYear;
    if (field === HOUR) return local.fields.getHour % 12;
    return this.parts[PARTS.indexOf(field)] ?? refuse('get', field);
  }

  /** A field and its value, or else the year, the month, the day and so on. */
  set(...args: number[]): void {
    if (args.length > 2) this.parts.splice(0, args.length, ...args);
    else this.parts[PARTS.includes(args[0]) ? PARTS.indexOf(args[0]) : refuse('set', args[0])] = args[1];
  }

  add(field: number, amount: number): void {
    const [time, unit] = [this.getTime(), MILLISECONDS[field]];
    if (unit) this.setTimeInMillis(Number(time.getTime()) + amount * unit);
    else if (field === YEAR || field === MONTH)
      this.setTime(JavaDate.at(time.local.moved(field === YEAR ? 'plusYears' : 'plusMonths', amount)));
    else if ([DAY, DAY_OF_YEAR, DAY_OF_WEEK, WEEK_OF_YEAR].includes(field))
      this.set(DAY, this.get(DAY) + (field === WEEK_OF_YEAR ? 7 * amount : amount));
    else refuse('add', field);
  }

  getActualMaximum(field: number): number {
    return field === DAY ? daysInMonth(this.get(YEAR), this.get(MONTH) + 1) : refuse('getActualMaximum', field);
  }
}

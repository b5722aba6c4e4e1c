// Today's shape and the streak. Days are whole numbers on the player's own calendar, so leap days
// and clock changes need no care.

/** @typedef {{day: number, time: number, zone: number}} Finish The shape of `day`, done at `time`, `zone` minutes east of UTC. */

const DAY = 86_400_000;
const LONG_FLIGHT = 5; // hours of time zone

/** @type {(time: number, zone: number) => number} */
const dayAt = (time, zone) => Math.floor((time + zone * 60_000) / DAY);

/** @type {(date?: Date) => Finish} */
export function today(date = new Date()) {
  const [time, zone] = [date.getTime(), -date.getTimezoneOffset()];
  return { day: dayAt(time, zone), time, zone };
}

/** Such as 2028-02-29. @type {(day: number) => string} */
export const dateOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);

/** The day of a date such as 2028-02-29, or null if there is no such date. @param {string} date */
export function dayOf(date) {
  const day = Date.parse(date) / DAY;
  return /^[12]\d{3}-\d\d-\d\d$/.test(date) && Number.isInteger(day) && dateOf(day) === date ? day : null;
}

/** The weeks of a day's month, from Monday, with null for days outside it. @type {(day: number) => (number | null)[][]} */
export function monthOf(day) {
  const date = new Date(day * DAY);
  const [first, next] = [0, 1].map((on) => Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + on) / DAY);
  const monday = first - ((new Date(first * DAY).getUTCDay() + 6) % 7);
  return Array.from({ length: Math.ceil((next - monday) / 7) }, (_, week) =>
    Array.from({ length: 7 }, (_, i) => monday + 7 * week + i).map((one) =>
      one >= first && one < next ? one : null,
    ),
  );
}

/** How many shapes were done on days running, up to today or yesterday. @type {(finishes: Finish[], now: Finish) => number} */
export function streakOf(finishes, now) {
  // After a flight, the last shape done may be tomorrow's.
  const recent = finishes.filter(({ day }) => day <= now.day + 2).sort((a, b) => b.day - a.day);
  let [streak, later] = [0, now];
  for (const finish of recent) {
    if (!follows(later, finish)) break;
    [streak, later] = [streak + 1, finish];
  }
  return streak;
}

/** Whether no day was missed in between. @type {(later: Finish, earlier: Finish) => boolean} */
function follows(later, earlier) {
  const [days, hoursAhead] = [later.day - earlier.day, (later.zone - earlier.zone) / 60];
  if (days <= 1) return true;
  // A long flight east may swallow a date, and after a shorter one the calendar left behind still counts.
  return (
    (hoursAhead >= LONG_FLIGHT && days === 2) ||
    (hoursAhead > 1 && dayAt(later.time, earlier.zone) - earlier.day <= 1)
  );
}

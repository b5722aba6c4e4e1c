// Today's shape and the streak. Days are whole numbers on the player's own calendar, so leap days
// and clock changes need no care.

/** @typedef {{day: number, time: number, zone: number}} Finish The shape of `day`, done at `time`, `zone` minutes east of UTC. */

const DAY = 86_400_000;

/** @type {(time: number, zone: number) => number} */
const dayAt = (time, zone) => Math.floor((time + zone * 60_000) / DAY);

/** @type {(date?: Date) => Finish} */
export function today(date = new Date()) {
  const [time, zone] = [date.getTime(), -date.getTimezoneOffset()];
  return { day: dayAt(time, zone), time, zone };
}

/** Such as 2028-02-29. @type {(day: number) => string} */
export const dateOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);

/** How many shapes were done on days running, up to today or yesterday. @type {(finishes: Finish[], now: Finish) => number} */
export function streakOf(finishes, now) {
  // After flying west, the last shape done may be tomorrow's.
  const recent = finishes.filter(({ day }) => day <= now.day + 2).sort((a, b) => b.day - a.day);
  let [streak, later] = [0, now];
  for (const finish of recent) {
    // Flying east can skip a date. No day was missed if the calendar left behind shows none.
    const flown = later.day - finish.day <= 3 && later.zone - finish.zone > 60;
    if (later.day - finish.day > 1 && !(flown && dayAt(later.time, finish.zone) - finish.day <= 1)) break;
    [streak, later] = [streak + 1, finish];
  }
  return streak;
}

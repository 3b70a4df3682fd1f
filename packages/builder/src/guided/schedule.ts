import { constantValue, inputAt, toExpression, TRIGGER_ID, validateValue } from "@heddle/language";
import { listInWords } from "@heddle/language/views/words";
import { spansIn } from "./amounts.ts";
import { clockTimes, zonesIn } from "./clock.ts";
import { edit } from "./draft.ts";
import { again, type GuidedChoice, type GuidedQuestion, MAX_CHOICES, type Session } from "./state.ts";
import { unsettled } from "./unmet.ts";
import { DAYS, keysOf, prose, wordsIn } from "./wording.ts";

/** A schedule has just one of these. */
export const SCHEDULE_KINDS = ["cron", "every", "at"];

const PARTS_OF_DAY = "morning afternoon evening night";

const repeat = (label: string, days: string, words: string): GuidedChoice => ({
  label,
  action: { do: "repeat", days, means: words },
});

const onDays = (days: string[]): GuidedChoice =>
  repeat(
    `Every ${listInWords(days)}`,
    `* * ${days.map((day) => (DAYS.indexOf(day) + 1) % 7).join(",")}`,
    `${days.join(" ")} weekly week`,
  );

const asking = (label: string, key: string): GuidedChoice => ({
  label,
  action: { do: "askInput", target: { nodeId: TRIGGER_ID, path: [key] } },
});

const USUAL: GuidedChoice[] = [
  repeat("Every day", "* * *", "day daily"),
  repeat("Every weekday", "* * 1-5", "weekday workday business working day Monday Friday"),
  { label: "Every hour", action: { do: "schedule", input: { cron: "0 * * * *" }, means: "hour hourly" } },
  repeat("On the first of each month", "1 * *", "first 1st day month monthly"),
  repeat("On the last day of each month", "L * *", "last end day month monthly"),
  ...DAYS.map((day) => onDays([day])),
  repeat("Every Saturday and Sunday", "* * 6,0", "weekend Saturday Sunday"),
];

/** The ways to repeat that only these words suggest. */
function namedRepeats({ person }: Session, words: string): GuidedChoice[] {
  const keys = wordsIn(words).map(({ key }) => key);
  const days = DAYS.filter((day) => keys.includes(day));
  const dates = keys.filter((key) => /^([1-9]|[12]\d|3[01])(st|nd|rd|th)$/.test(key));
  const soon = ["today", "tomorrow"].flatMap((word, ahead) => {
    const date = new Date(new Date().toLocaleDateString("en-CA", { timeZone: person.timeZone }));
    date.setUTCDate(date.getUTCDate() + ahead);
    return keys.includes(word) ? [repeat(`Once, ${word}`, date.toISOString().slice(0, 10), word)] : [];
  });
  const monthly = `${dates.map((date) => parseInt(date)).join(",")} * *`;
  return [
    ...soon,
    ...(days.length > 1 ? [onDays(days)] : []),
    ...(dates.length > 0
      ? [repeat(`On the ${listInWords(dates)} of each month`, monthly, `${dates.join(" ")} day month monthly`)]
      : []),
    ...spansIn(words).map(({ label, span }): GuidedChoice => ({
      label: `Every ${label.replace(/^(an?|one) /i, "")}`,
      action: { do: "schedule", input: { every: span }, means: label },
    })),
  ];
}

/** How many of these words a way to repeat stands for. */
function fit({ action }: GuidedChoice, words: string): number {
  const meant = keysOf("means" in action ? (action.means ?? "") : "");
  return wordsIn(words).reduce((sum, { key, kind }) => sum + (meant.includes(key) ? (kind === "plain" ? 1 : 2) : 0), 0);
}

export const speaksOfTime = (session: Session, words: string): boolean =>
  wordsIn(words, "calendar").length > 0 ||
  clockTimes(words).some(({ isCertain }) => isCertain) ||
  [...namedRepeats(session, words), ...USUAL].some((choice) => fit(choice, words) > 0);

function presentCron({ guided: { draft } }: Session): string[] {
  const cron = draft.trigger && constantValue(inputAt(draft.trigger.input, "cron"));
  return typeof cron === "string" ? cron.trim().split(/\s+/) : [];
}

export function askRepeat(session: Session, words = unsettled(session)): GuidedQuestion {
  const days = presentCron(session).slice(2).join(" ");
  const text = prose(words);
  // Of two that fit as well, the narrower comes first: "Monday" is not "every weekday".
  const size = ({ action }: GuidedChoice): number => ("means" in action ? (action.means ?? "").split(" ").length : 0);
  const all = [...(days ? [repeat("On the same days", days, "")] : []), ...namedRepeats(session, text), ...USUAL];
  const fitting = all
    .filter((choice) => fit(choice, text) > 0)
    .sort((a, b) => fit(b, text) - fit(a, text) || size(a) - size(b));
  const choices = [...new Set([...fitting, ...all])].slice(0, MAX_CHOICES - 2);
  return {
    text: "When should it run?",
    hint: "Or type the days, an interval or a cron line",
    choices: [...choices, asking("At another interval", "every"), asking("Once, on a date", "at")],
    typed: { do: "findRepeat" },
  };
}

export function typeRepeat(session: Session, text: string): GuidedQuestion | void {
  if (validateValue({ format: "cron", type: "string" }, text).length === 0)
    return setSchedule(session, { cron: text }, "");
  const question = askRepeat(session, text);
  return speaksOfTime(session, text) ? question : again(`I found no days or interval in “${text}”.`, question);
}

/** Each reading of the times in some words, in each zone that they name. */
function timeChoices(session: Session, days: string, means: string, words: string): GuidedChoice[] {
  const said = clockTimes(words);
  const pad = (part: number): string => String(part).padStart(2, "0");
  const isDate = !days.includes(" ");
  const together = said.length > 1 && !isDate && said.every(({ minute }) => minute === said[0]!.minute);
  const readings = [
    ...(together
      ? [{ ...said[0]!, text: said.map(({ text }) => text).join(" "), hours: said.map(({ hours }) => hours[0]!) }]
      : []),
    ...said.flatMap((time) => time.hours.map((hour) => ({ ...time, hours: [hour] }))),
  ];
  return [...zonesIn(words), undefined].flatMap((zone) =>
    readings.map(({ hours, minute, text }): GuidedChoice => {
      const times = hours.map((hour) => `${pad(hour)}:${pad(minute)}`);
      const when: Record<string, string> = isDate
        ? { at: `${days}T${times[0]}` }
        : { cron: `${minute} ${hours.join(",")} ${days}` };
      return {
        label: listInWords(times) + (zone ? ` in ${zone.name}` : ""),
        action: {
          do: "schedule",
          input: { ...when, ...(zone && { timeZone: zone.name }) },
          means: `${means} ${text} ${zone?.text ?? ""} ${PARTS_OF_DAY}`,
        },
      };
    }),
  );
}

export function askTime(session: Session, days: string, means: string): GuidedQuestion {
  const { draft } = session.guided;
  const words = prose(unsettled(session));
  const [minute = "", hour] = presentCron(session);
  const present = /^\d+ \d+$/.test(`${minute} ${hour}`) ? [`${hour!.padStart(2, "0")}:${minute.padStart(2, "0")}`] : [];
  const usual = [...present, "09:00", "12:00", "17:00"].flatMap((time) => timeChoices(session, days, means, time));
  return {
    text: `At what time (${String(constantValue(inputAt(draft.trigger!.input, "timeZone")))})?`,
    hint: "Or type a time, such as 8:30am",
    choices: [...timeChoices(session, days, means, words), ...usual].slice(0, MAX_CHOICES),
    typed: { do: "time", days, means },
  };
}

export function typeTime(session: Session, days: string, means: string, text: string): GuidedQuestion | void {
  const choices = timeChoices(session, days, means, text);
  const question = askTime(session, days, means);
  const [{ action } = { action: undefined }] = choices;
  if (action?.do !== "schedule") return again("That is not a time of day.", question);
  if (choices.length > 1) return { ...question, text: "Which of these?", choices };
  return setSchedule(session, action.input, action.means);
}

export function setSchedule({ guided }: Session, input: Record<string, string>, means: string): void {
  for (const key of new Set([...SCHEDULE_KINDS, ...Object.keys(input)])) {
    if (!(key in input) && !inputAt(guided.draft.trigger!.input, key)) continue;
    edit(guided, { op: "update", id: TRIGGER_ID, input: [key], value: key in input ? toExpression(input[key]) : null });
  }
  guided.meanings = { ...guided.meanings, [TRIGGER_ID]: `${means} time` };
}

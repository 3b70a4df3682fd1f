import { toExpression, TRIGGER_ID } from "@heddle/language";
import { edit } from "./draft.ts";
import { account, overlap } from "./wording.ts";
import { type GuidedChoice, type GuidedQuestion, MAX_CHOICES, type Session } from "./state.ts";

const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

const REPEATS: (GuidedChoice & { words?: string })[] = [
  { label: "Every day", words: "daily morning evening night", action: { do: "repeat", days: "* * *" } },
  { label: "Every weekday", words: "workday business", action: { do: "repeat", days: "* * 1-5" } },
  { label: "Every hour", words: "hourly", action: { do: "cron", cron: "0 * * * *" } },
  { label: "On the first of each month", words: "monthly", action: { do: "repeat", days: "1 * *" } },
  {
    label: "At another interval",
    words: "minutes",
    action: { do: "askInput", target: { nodeId: TRIGGER_ID, path: ["every"] } },
  },
  { label: "Once", action: { do: "askInput", target: { nodeId: TRIGGER_ID, path: ["at"] } } },
  ...DAYS.map((day, at) => ({
    label: `Every ${day}`,
    words: "weekly week",
    action: { do: "repeat" as const, days: `* * ${(at + 1) % 7}` },
  })),
  { label: "Every weekend day", words: "weekend", action: { do: "repeat", days: "* * 6,0" } },
];

export const SCHEDULE_WORDS = REPEATS.map(({ label, words = "" }) => `${label} ${words}`).join(" ");

const CLOCK_TIME = /(?<![\d:.])(\d{1,2})(?:[:.h](\d\d))?(?::\d\d)? ?([ap])?(?:\.?m\b\.?)?(?![\d\p{L}])/giu;

/** The times of day that stand in a text, as hour and minute. */
export function clockTimes(text: string): [hour: number, minute: number][] {
  return [...text.matchAll(CLOCK_TIME)]
    .map(([, hour, minute = "0", half]): [number, number] => [
      half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour),
      Number(minute),
    ])
    .filter(([hour, minute]) => hour < 24 && minute < 60);
}

export function askRepeat(words: string): GuidedQuestion {
  const fit = ({ label, words: others = "" }: (typeof REPEATS)[number]): number =>
    2 * overlap(label, words) + overlap(others, words);
  const ranked = REPEATS.toSorted((a, b) => fit(b) - fit(a));
  return {
    text: "When should it run?",
    hint: "Or type a day, or a cron line",
    choices: ranked.slice(0, MAX_CHOICES).map(({ label, action }) => ({ label, action })),
    typed: { do: "findRepeat" },
  };
}

export function askTime({ guided, person }: Session, days: string): GuidedQuestion {
  const said = clockTimes(guided.request).flatMap(([hour, minute]) =>
    hour > 0 && hour < 7
      ? [
          [hour + 12, minute],
          [hour, minute],
        ]
      : [[hour, minute]],
  );
  const choices = [...said, [9, 0], [12, 0], [17, 0]].map(([hour = 0, minute = 0]): GuidedChoice => ({
    label: [hour, minute].map((part) => String(part).padStart(2, "0")).join(":"),
    action: { do: "cron", cron: `${minute} ${hour} ${days}` },
  }));
  return {
    text: `At what time (${person.timeZone})?`,
    hint: "Or type a time, such as 8:30",
    choices,
    typed: { do: "time", days },
  };
}

export function setCron({ guided }: Session, cron: string): void {
  edit(guided, { op: "update", id: TRIGGER_ID, input: ["cron"], value: toExpression(cron) });
  account(guided, SCHEDULE_WORDS);
}

import { Hono } from "hono";
import { z } from "zod";
import { cycle } from "../people.ts";
import { collection, type Collection, type Company } from "../store.ts";
import { defineEvent, table, type DemoSystem, type Env } from "../system.ts";
import { allPlaces, PLACES } from "./places.ts";

const SKIES = {
  rain: { code: 63, chance: 85, millimetres: 9.4, high: 11, wind: 24 },
  clear: { code: 0, chance: 0, millimetres: 0, high: 22, wind: 9 },
  overcast: { code: 3, chance: 20, millimetres: 0, high: 15, wind: 14 },
  snow: { code: 73, chance: 90, millimetres: 6, high: -2, wind: 18 },
};

type Sky = keyof typeof SKIES;

const settings = (company: Company): Collection<{ id: string; sky: Sky }> => collection(company, "weather");

/** It rains until somebody changes it, so that a rain warning has something to say. */
async function skyOf(company: Company): Promise<Sky> {
  return (await settings(company).get("now"))?.sky ?? "rain";
}

const routes = new Hono<Env>()
  .get("/v1/search", (c) => {
    const results = allPlaces().filter(({ name }) => name.toLowerCase() === c.req.query("name")?.toLowerCase());
    return c.json({ results: results.length > 0 ? results : undefined, generationtime_ms: 0.4 });
  })
  .get("/v1/forecast", async (c) => {
    const query = c.req.query();
    const place = allPlaces().find(({ latitude }) => latitude === Number(query.latitude));
    if (!(Math.abs(Number(query.latitude)) <= 90))
      return c.json({ error: true, reason: "Latitude must be in range of -90 to 90°." }, 400);
    const timezone = (query.timezone === "auto" ? place?.timezone : query.timezone) ?? "GMT";
    const degrees = (celsius: number): number =>
      query.temperature_unit === "fahrenheit" ? Math.round(celsius * 1.8 + 32) : celsius;
    const sky = SKIES[await skyOf(c.env.company)];
    const week = Array.from({ length: 7 }, (_, day) =>
      day < 2 ? sky : cycle([SKIES.overcast, SKIES.clear, SKIES.clear], day),
    );
    const today = Date.parse(new Date().toLocaleDateString("en-CA", { timeZone: timezone }));
    const series: Record<string, number[]> = {
      weather_code: week.map((day) => day.code),
      temperature_2m_max: week.map((day) => degrees(day.high)),
      temperature_2m_min: week.map((day) => degrees(day.high - 7)),
      precipitation_probability_max: week.map((day) => day.chance),
      precipitation_sum: week.map((day) =>
        query.precipitation_unit === "inch" ? Math.round(day.millimetres / 0.254) / 100 : day.millimetres,
      ),
      wind_speed_10m_max: week.map((day) =>
        query.wind_speed_unit === "mph" ? Math.round(day.wind / 1.609) : day.wind,
      ),
    };
    const asked = query.daily?.split(",") ?? [];
    const unknown = asked.find((name) => !Object.hasOwn(series, name));
    if (unknown)
      return c.json(
        { error: true, reason: `Cannot initialize ForecastVariableDaily from invalid String value ${unknown}` },
        400,
      );
    const time = week.map((_, day) => new Date(today + day * 86_400_000).toISOString().slice(0, 10));
    const daily = { time, ...Object.fromEntries(asked.map((name) => [name, series[name]])) };
    return c.json({ timezone, current: { temperature_2m: degrees(sky.high - 2), weather_code: sky.code }, daily });
  });

const changeWeather = defineEvent({
  name: "changeWeather",
  title: "Change the weather",
  description: "Sets the forecast for today and tomorrow, everywhere. It starts as rain.",
  input: z.object({
    sky: z
      .enum(Object.keys(SKIES) as Sky[])
      .default("clear")
      .meta({ title: "Forecast" }),
  }),
  async fire(company, { sky }) {
    await settings(company).put({ id: "now", sky });
    return { summary: `The forecast is now: ${sky}.` };
  },
});

export const weather: DemoSystem = {
  name: "weather",
  title: "Weather",
  routes,
  connections: (_company, { base }) => [
    { app: "weather", name: "Demo weather", config: { forecastUrl: base, geocodingUrl: base } },
  ],
  async tables(company) {
    const sky = await skyOf(company);
    return [
      table(
        "Places",
        ["Place", "Region", "Country", "Today"],
        PLACES.map((place) => [place.name, place.admin1, place.country, sky]),
      ),
    ];
  },
  events: [changeWeather],
};

import { z } from "zod";
import { defineStep, expectReply, StepError } from "../kit/index.ts";
import { SERVICE, type WeatherClient } from "./client.ts";
import { CONDITION_NAMES, conditionOf } from "./conditions.ts";
import { findPlace, placeLabel } from "./places.ts";

const conditions = z.enum(CONDITION_NAMES).meta({ title: "Conditions" });

const day = z.object({
  date: z.string().meta({ title: "Date", format: "date" }),
  conditions,
  high: z.number().meta({ title: "Highest temperature" }),
  low: z.number().meta({ title: "Lowest temperature" }),
  rainChance: z.number().meta({ title: "Chance of rain or snow", description: "In percent, from 0 to 100." }),
  precipitation: z
    .number()
    .meta({ title: "Rain or snow", description: "In millimetres, or inches with imperial units." }),
  wind: z.number().meta({ title: "Strongest wind", description: "In km/h, or mph with imperial units." }),
});

const series = z.array(z.number().nullable());
const daily = z.object({
  weather_code: series,
  temperature_2m_max: series,
  temperature_2m_min: series,
  precipitation_probability_max: series,
  precipitation_sum: series,
  wind_speed_10m_max: series,
});
const reply = z.object({
  timezone: z.string(),
  current: z.object({ temperature_2m: z.number(), weather_code: z.number() }),
  daily: daily.extend({ time: z.array(z.string()) }),
});

const IMPERIAL = { temperature_unit: "fahrenheit", wind_speed_unit: "mph", precipitation_unit: "inch" };

/** A day with a gap in its figures is left out, since a missing chance of rain is not a chance of nought. */
function toDays(table: z.output<typeof reply>["daily"]): z.output<typeof day>[] {
  return table.time.flatMap((date, index) => {
    const code = table.weather_code[index];
    const row = {
      date,
      conditions: code == null ? null : conditionOf(code),
      high: table.temperature_2m_max[index],
      low: table.temperature_2m_min[index],
      rainChance: table.precipitation_probability_max[index],
      precipitation: table.precipitation_sum[index],
      wind: table.wind_speed_10m_max[index],
    };
    return day.safeParse(row).data ?? [];
  });
}

export const forecast = defineStep({
  name: "forecast",
  title: "Get the forecast",
  description:
    "Get the weather for a town or city, now, today, tomorrow and for the week: rain, snow, temperature and wind.",
  summary: "Get the weather in {place}",
  effect: "read",
  input: z.object({
    place: z
      .string()
      .trim()
      .min(2)
      .meta({ title: "Place", description: "Such as London, or Portland, Maine.", "x-role": "place" }),
    units: z
      .enum(["metric", "imperial"])
      .default("metric")
      .meta({ title: "Units", description: "Celsius or Fahrenheit." }),
  }),
  output: z.object({
    place: z.string().meta({ title: "Place", description: "The one that was found, with its region and country." }),
    timeZone: z.string().meta({ title: "Time zone" }),
    current: z.object({ temperature: z.number().meta({ title: "Temperature" }), conditions }).meta({ title: "Now" }),
    today: day.meta({ title: "Today" }),
    tomorrow: day.meta({ title: "Tomorrow" }),
    days: z.array(day).meta({ title: "The week", description: "Seven days, from today." }),
  }),
  async run(weather: WeatherClient, input, { signal }) {
    const place = await findPlace(weather, input.place, signal);
    const query = {
      latitude: place.latitude,
      longitude: place.longitude,
      // Otherwise days begin at midnight in Greenwich.
      timezone: "auto",
      current: "temperature_2m,weather_code",
      daily: Object.keys(daily.shape).join(","),
      ...(input.units === "imperial" && IMPERIAL),
      apikey: weather.apikey,
    };
    const {
      timezone,
      current,
      daily: table,
    } = expectReply(SERVICE, reply, await weather.forecasts.get("/v1/forecast", { signal, query }));
    const days = toDays(table);
    const [today, tomorrow] = days;
    if (!today || !tomorrow || tomorrow.date !== table.time[1]) {
      throw new StepError("not-applied", `${SERVICE} has no full forecast for ${placeLabel(place)} just now.`);
    }
    const now = { temperature: current.temperature_2m, conditions: conditionOf(current.weather_code) };
    return { place: placeLabel(place), timeZone: timezone, current: now, today, tomorrow, days };
  },
});

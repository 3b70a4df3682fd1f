import { defineConnector } from "../kit/index.ts";
import { createWeatherClient, weatherConfig, type WeatherClient } from "./client.ts";
import { forecast } from "./forecast.ts";
import { findPlace, placeLabel } from "./places.ts";

export const weather = defineConnector({
  name: "weather",
  title: "Weather",
  description: "Forecasts by place name, from Open-Meteo.",
  connection: "optional",
  config: weatherConfig,
  client: createWeatherClient,
  test: async (client: WeatherClient, signal) => `Found ${placeLabel(await findPlace(client, "London", signal))}`,
  steps: [forecast],
});

import { z } from "zod";
import { jsonApi, secret, serviceAddress, type ClientContext, type JsonApi } from "../kit/index.ts";

export const SERVICE = "Open-Meteo";

export const weatherConfig = z.object({
  apiKey: secret("API key", "Open-Meteo is free without one for non-commercial use only.").optional(),
  forecastUrl: serviceAddress("https://api.open-meteo.com"),
  geocodingUrl: serviceAddress("https://geocoding-api.open-meteo.com", "Place search address"),
});

export type WeatherClient = { forecasts: JsonApi; places: JsonApi; apikey: string | undefined };

export function createWeatherClient({ config, fetch }: ClientContext<z.output<typeof weatherConfig>>): WeatherClient {
  // Paying customers have hosts of their own.
  const at = (url: string): JsonApi =>
    jsonApi({
      service: SERVICE,
      fetch,
      baseUrl: config.apiKey ? url.replace(/\/\/(?=(geocoding-)?api\.open-meteo)/, "//customer-") : url,
    });
  return { forecasts: at(config.forecastUrl), places: at(config.geocodingUrl), apikey: config.apiKey };
}

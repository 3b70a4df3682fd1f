const US = "United States|US";

/** The largest of each name comes first, as in Open-Meteo's search. */
const LINES = [
  "London|England|United Kingdom|GB|51.51|-0.13|Europe/London",
  "London|Ontario|Canada|CA|42.98|-81.23|America/Toronto",
  "Manchester|England|United Kingdom|GB|53.48|-2.24|Europe/London",
  "Dublin|Leinster|Ireland|IE|53.33|-6.25|Europe/Dublin",
  "Paris|Île-de-France|France|FR|48.85|2.35|Europe/Paris",
  "Amsterdam|North Holland|The Netherlands|NL|52.37|4.89|Europe/Amsterdam",
  "Berlin|Land Berlin|Germany|DE|52.52|13.41|Europe/Berlin",
  "Warsaw|Masovia|Poland|PL|52.23|21.01|Europe/Warsaw",
  "Madrid|Madrid|Spain|ES|40.42|-3.7|Europe/Madrid",
  "Lisbon|Lisbon|Portugal|PT|38.72|-9.13|Europe/Lisbon",
  "Mumbai|Maharashtra|India|IN|19.07|72.88|Asia/Kolkata",
  "Singapore|Singapore|Singapore|SG|1.29|103.85|Asia/Singapore",
  "Tokyo|Tokyo|Japan|JP|35.69|139.69|Asia/Tokyo",
  "Sydney|New South Wales|Australia|AU|-33.87|151.21|Australia/Sydney",
  "Toronto|Ontario|Canada|CA|43.7|-79.42|America/Toronto",
  `New York|New York|${US}|40.71|-74.01|America/New_York`,
  `Boston|Massachusetts|${US}|42.36|-71.06|America/New_York`,
  `Miami|Florida|${US}|25.77|-80.19|America/New_York`,
  `Chicago|Illinois|${US}|41.85|-87.65|America/Chicago`,
  `Austin|Texas|${US}|30.27|-97.74|America/Chicago`,
  `Denver|Colorado|${US}|39.74|-104.98|America/Denver`,
  `Las Vegas|Nevada|${US}|36.17|-115.14|America/Los_Angeles`,
  `Las Vegas|New Mexico|${US}|35.59|-105.22|America/Denver`,
  `Los Angeles|California|${US}|34.05|-118.24|America/Los_Angeles`,
  `San Francisco|California|${US}|37.77|-122.42|America/Los_Angeles`,
  `Seattle|Washington|${US}|47.61|-122.33|America/Los_Angeles`,
  `Portland|Oregon|${US}|45.52|-122.68|America/Los_Angeles`,
  `Portland|Maine|${US}|43.66|-70.26|America/New_York`,
];

export type Place = {
  name: string;
  admin1?: string;
  country?: string;
  country_code?: string;
  latitude: number;
  longitude: number;
  timezone: string;
};

export const PLACES = LINES.map((line): Place => {
  const [name = "", admin1, country, country_code, latitude, longitude, timezone = "GMT"] = line.split("|");
  return { name, admin1, country, country_code, latitude: Number(latitude), longitude: Number(longitude), timezone };
});

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** The cities that time zones are named after. Their coordinates are made up, and only tell them apart. */
function zoneCities(): Place[] {
  const countries = new Intl.DisplayNames("en", { type: "region" });
  return LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .flatMap((code) => (new Intl.Locale(`und-${code}`).getTimeZones() ?? []).map((timezone) => ({ code, timezone })))
    .map(({ code, timezone }, index) => ({
      name: timezone.slice(timezone.lastIndexOf("/") + 1).replaceAll("_", " "),
      country: countries.of(code),
      country_code: code,
      latitude: index / 1000,
      longitude: 0,
      timezone,
    }));
}

let everyPlace: Place[] | undefined;

export function allPlaces(): Place[] {
  return (everyPlace ??= [...PLACES, ...zoneCities()]);
}

import { z } from "zod";
import { expectReply, StepError } from "../kit/index.ts";
import { SERVICE, type WeatherClient } from "./client.ts";

const wirePlace = z.object({
  name: z.string(),
  latitude: z.number(),
  longitude: z.number(),
  admin1: z.string().optional(),
  country: z.string().optional(),
  country_code: z.string().optional(),
});

export type Place = z.output<typeof wirePlace>;

const ABBREVIATIONS = new Map(
  (
    "al alabama,ak alaska,az arizona,ar arkansas,ca california,co colorado,ct connecticut,de delaware," +
    "dc district of columbia,fl florida,ga georgia,hi hawaii,id idaho,il illinois,in indiana,ia iowa,ks kansas," +
    "ky kentucky,la louisiana,me maine,md maryland,ma massachusetts,mi michigan,mn minnesota,ms mississippi," +
    "mo missouri,mt montana,ne nebraska,nv nevada,nh new hampshire,nj new jersey,nm new mexico,ny new york," +
    "nc north carolina,nd north dakota,oh ohio,ok oklahoma,or oregon,pa pennsylvania,ri rhode island," +
    "sc south carolina,sd south dakota,tn tennessee,tx texas,ut utah,vt vermont,va virginia,wa washington," +
    "wv west virginia,wi wisconsin,wy wyoming,on ontario,bc british columbia,qc quebec,ab alberta," +
    "usa united states,uk united kingdom,uae united arab emirates"
  )
    .split(",")
    .map((entry) => entry.split(/ (.*)/, 2) as [string, string]),
);

const sameName = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

function isIn(place: Place, area: string): boolean {
  const names = [area, ABBREVIATIONS.get(area.toLowerCase().replaceAll(".", "")) ?? area];
  return [place.admin1, place.country, place.country_code].some(
    (own) => own && names.some((name) => sameName.compare(own, name) === 0),
  );
}

/** Ways to read "Las Vegas NV" as a name and the areas that it is in, the longest name first. */
function readings(text: string): { name: string; areas: string[] }[] {
  const [first = "", ...areas] = text
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
  const words = first.split(/\s+/);
  const splits = [1, 2].filter((count) => count < words.length);
  return [
    { name: first, areas },
    ...splits.map((count) => ({
      name: words.slice(0, -count).join(" "),
      areas: [words.slice(-count).join(" "), ...areas],
    })),
  ];
}

export function placeLabel({ name, admin1, country }: Place): string {
  return [...new Set([name, admin1, country])].filter(Boolean).join(", ");
}

/** The best-known place of that name within the areas given. The search takes bare names only. */
export async function findPlace(weather: WeatherClient, text: string, signal: AbortSignal): Promise<Place> {
  let elsewhere: Place[] = [];
  for (const { name, areas } of readings(text)) {
    const body = await weather.places.get("/v1/search", {
      signal,
      query: { name, count: 100, apikey: weather.apikey },
    });
    const { results } = expectReply(SERVICE, z.object({ results: z.array(wirePlace).default([]) }), body);
    const place = results.find((candidate) => areas.every((area) => isIn(candidate, area)));
    if (place) return place;
    if (elsewhere.length === 0) elsewhere = results.slice(0, 3);
  }
  const advice =
    elsewhere.length > 0
      ? `Did you mean ${elsewhere.map(placeLabel).join("; or ")}?`
      : "Give a town or city, such as Austin, Texas.";
  throw new StepError("refused", `No place called "${text}" was found. ${advice}`);
}

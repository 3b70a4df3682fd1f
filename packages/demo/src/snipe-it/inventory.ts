import { cycle, PEOPLE, serial } from "../people.ts";
import { collection, type Collection, type Company } from "../store.ts";

export type User = { id: string; name: string; username: string; email: string };
export type Asset = {
  id: string;
  tag: string;
  model: string;
  categoryId: number;
  deployable: boolean;
  userId?: string;
};

export const users = (company: Company): Collection<User> => collection(company, "snipeIt.user");
export const assets = (company: Company): Collection<Asset> => collection(company, "snipeIt.asset");

export const CATEGORIES = [
  { id: 1, name: "Laptops", count: 60, models: ['MacBook Pro 14"', "ThinkPad X1 Carbon", "Dell XPS 13"] },
  { id: 2, name: "Monitors", count: 15, models: ['Dell UltraSharp 27"', "LG UltraFine"] },
  { id: 3, name: "Phones & tablets", count: 6, models: ["iPhone", "iPad Air"] },
];

export async function seedInventory(company: Company): Promise<void> {
  await users(company).put(
    ...PEOPLE.map(({ number, name, email }) => ({ id: String(number), name, username: email, email })),
  );
  const stock = CATEGORIES.flatMap(({ id, count, models }) =>
    Array.from({ length: count }, (_, index) => ({ categoryId: id, model: cycle(models, index) })),
  );
  await assets(company).put(
    ...stock.map((asset, index) => ({
      ...asset,
      id: String(index + 1),
      tag: serial("LL-", 1001 + index, 5),
      // Everybody has a laptop, and the next one on the shelf is away for repair.
      deployable: index !== PEOPLE.length,
      userId: index < PEOPLE.length ? String(index + 1) : undefined,
    })),
  );
}

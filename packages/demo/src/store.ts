export type Stored = { id: string };

/** One company's records, by kind. Lists keep the order in which records were first put. */
export type Store = {
  get(kind: string, id: string): Promise<Stored | undefined>;
  /** With `last`, only that many of the newest. */
  list(kind: string, last?: number): Promise<Stored[]>;
  put(kind: string, records: Stored[]): Promise<void>;
};

export type Company = {
  id: string;
  /** Every credential of the company is derived from it. */
  secret: string;
  store: Store;
};

/** The stand-ins keep nothing themselves, so any process can serve any company. */
export type Companies = {
  /** Does the work with nobody else in that company. Gives `undefined` if there is no such company. */
  open<Result>(id: string, work: (company: Company) => Promise<Result>): Promise<Result | undefined>;
};

export type Collection<Item> = {
  get(id: string): Promise<Item | undefined>;
  list(last?: number): Promise<Item[]>;
  put(...items: Item[]): Promise<void>;
};

export function collection<Item extends Stored>({ store }: Company, kind: string): Collection<Item> {
  return {
    get: (id) => store.get(kind, id) as Promise<Item | undefined>,
    list: (last) => store.list(kind, last) as Promise<Item[]>,
    put: (...items) => store.put(kind, items),
  };
}

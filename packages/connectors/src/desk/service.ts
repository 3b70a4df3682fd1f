export const FIELD_TYPES = ["text", "longText", "email", "number", "date", "boolean", "choice"] as const;
export const REQUEST_STATUSES = ["new", "open", "waiting", "done", "cancelled"] as const;

type RequestStatus = (typeof REQUEST_STATUSES)[number];
export type FieldValues = Record<string, string | number | boolean | null>;

/** A custom field of requests, or a question on a form. Workflows use its `key`, so the label is free to change. */
export type DeskField = {
  key: string;
  label: string;
  type: (typeof FIELD_TYPES)[number];
  required: boolean;
  options: string[];
};

export type Named = { id: string; name: string };
export type DeskForm = { key: string; name: string; description: string; teamId: string | null; fields: DeskField[] };
/** `priorities` are listed most urgent first. */
export type DeskSetup = { teams: Named[]; priorities: Named[]; fields: DeskField[]; forms: DeskForm[] };

type ChecklistItem = { text: string; done: boolean };

export type DeskRequest = {
  id: string;
  number: number;
  /** Counts its changes. */
  revision: number;
  url: string;
  title: string;
  description: string;
  status: RequestStatus;
  team: Named | null;
  priority: Named | null;
  assignee: string | null;
  requester: string | null;
  fields: FieldValues;
  checklist: ChecklistItem[];
  /** The key of the form that it came from, and what was answered there. */
  form: string | null;
  answers: FieldValues;
  createdAt: string;
  updatedAt: string;
};

/** What is left out stays as it is. `team` and `priority` are ids. */
export type RequestChange = {
  title?: string;
  description?: string;
  status?: RequestStatus;
  team?: string | null;
  priority?: string | null;
  assignee?: string | null;
  requester?: string | null;
  fields?: Partial<FieldValues>;
  /** Added to the end of the checklist. */
  addItems?: string[];
};

export type RequestFilter = {
  status?: RequestStatus[];
  team?: string;
  priority?: string;
  assignee?: string;
  requester?: string;
  text?: string;
  fields?: Partial<FieldValues>;
  createdAfter?: string;
  createdBefore?: string;
  limit: number;
};

/** One change to a request. `position` rises in the order that changes were committed. */
export type DeskEvent = {
  position: number;
  at: number;
  byWorkflow: boolean;
  request: DeskRequest;
  previous: DeskRequest | null;
};

/** One tenant's service desk. A write that repeats its `writeKey` changes nothing, and gives the first result. */
export type DeskService = {
  setup(): Promise<DeskSetup>;
  find(filter: RequestFilter): Promise<{ requests: DeskRequest[]; total: number }>;
  create(request: RequestChange & { title: string }, writeKey: string): Promise<DeskRequest>;
  update(id: string, change: RequestChange, writeKey: string): Promise<DeskRequest>;
  /** What the write with this key left behind, if it happened. */
  written(writeKey: string): Promise<DeskRequest | null>;
  /** The next changes after a position, leaving out those older than `since`. */
  events(after: number, since: number): Promise<DeskEvent[]>;
};

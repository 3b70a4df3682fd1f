import type { Conversation, ConversationState, ConversationStore, Live } from "@heddle/builder";
import { parseJson, stringifyJson, type Workflow } from "@heddle/language";
import type pg from "pg";
import type { Principal } from "../access/principal.ts";
import type { Platform } from "../kernel/platform.ts";
import { storable } from "../kernel/text.ts";
import { notFound, OperationError } from "../operations/error.ts";
import { builder } from "./load-builder.ts";

export type ConversationRef = { tenantId: string; id: string };

export type StoredConversation = {
  userId: string;
  scopes: string[];
  version: number;
  revision: number;
  updatedAt: Date;
  json: string;
  liveText: string | null;
  livePreview: string | null;
  inSlack: boolean;
};

const MAX_SAVE_ATTEMPTS = 25;

export const stateOf = ({ json }: StoredConversation): ConversationState =>
  parseJson(json) as unknown as ConversationState;

export async function findConversation(
  platform: Platform,
  { tenantId, id }: ConversationRef,
): Promise<StoredConversation | undefined> {
  const { rows } = await platform.db.tenantSql(tenantId, (client) =>
    client.query<StoredConversation>(
      `SELECT user_id AS "userId", scopes, version, revision, updated_at AS "updatedAt", state AS json,
              live_text AS "liveText", live_preview AS "livePreview",
              EXISTS (SELECT FROM slack_thread WHERE conversation_id = id) AS "inSlack"
       FROM conversation WHERE id = $1`,
      [id],
    ),
  );
  return rows[0];
}

export async function loadConversation(platform: Platform, ref: ConversationRef): Promise<StoredConversation> {
  const stored = await findConversation(platform, ref);
  if (!stored) throw notFound("conversation");
  return stored;
}

export async function describeConversation(id: string, stored: StoredConversation): Promise<Conversation> {
  const preview = stored.livePreview === null ? null : (parseJson(stored.livePreview) as unknown as Workflow);
  const row = { id, revision: stored.revision, updatedAt: stored.updatedAt.toISOString() };
  return (await builder()).viewOf(row, stateOf(stored), { text: stored.liveText, preview });
}

/** Does nothing if the id is taken. */
export async function insertConversation(
  client: pg.PoolClient,
  id: string,
  principal: Principal,
  state: ConversationState,
): Promise<void> {
  const { statusOf, titleOf } = await builder();
  await client.query(
    `INSERT INTO conversation (id, tenant_id, user_id, scopes, workflow_id, title, status, state)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING`,
    [
      id,
      principal.tenantId,
      principal.userId,
      principal.scopes,
      state.workflowId,
      storable(titleOf(state)),
      statusOf(state),
      stringifyJson(state),
    ],
  );
}

async function recordGaps(
  client: pg.PoolClient,
  tenantId: string,
  gaps: string[],
  state: ConversationState,
): Promise<void> {
  const request =
    state.intent?.summary ??
    state.guided?.request ??
    state.messages.findLast(({ role }) => role === "user")?.text ??
    "";
  for (const capability of gaps) {
    await client.query(
      `INSERT INTO capability_gap (tenant_id, capability, request) VALUES ($1, $2, $3)
       ON CONFLICT (tenant_id, capability)
       DO UPDATE SET count = capability_gap.count + 1, request = excluded.request, last_asked_at = now()`,
      [tenantId, storable(capability).toLowerCase(), storable(request, 500)],
    );
  }
}

export function storeFor(platform: Platform, ref: ConversationRef): ConversationStore {
  const { tenantId, id } = ref;
  const announce = (type: string): void =>
    platform.events.publish(tenantId, { topic: `conversation:${id}`, type, data: { id } });

  async function save(
    before: StoredConversation,
    earlier: ConversationState,
    state: ConversationState,
  ): Promise<boolean> {
    const json = stringifyJson(state);
    if (json === before.json) return true;
    const { statusOf, titleOf } = await builder();
    const saved = await platform.db.tenantSql(tenantId, async (client) => {
      const { rowCount } = await client.query(
        `UPDATE conversation SET state = $3, workflow_id = $4, title = $5, status = $6,
           live_text = CASE WHEN $7 THEN live_text END, live_preview = CASE WHEN $8 THEN live_preview END,
           version = version + 1, revision = revision + 1, updated_at = now()
         WHERE id = $1 AND version = $2`,
        [
          id,
          before.version,
          json,
          state.workflowId,
          storable(titleOf(state)),
          statusOf(state),
          state.turn === earlier.turn,
          state.build?.id === earlier.build?.id,
        ],
      );
      if (rowCount === 1) await recordGaps(client, tenantId, state.gaps.slice(earlier.gaps.length), state);
      return rowCount === 1;
    });
    if (saved) announce("changed");
    return saved;
  }

  return {
    read: async () => stateOf(await loadConversation(platform, ref)),
    async update(change) {
      for (let attempt = 0; attempt < MAX_SAVE_ATTEMPTS; attempt++) {
        const stored = await loadConversation(platform, ref);
        const state = stateOf(stored);
        const earlier = { ...state, gaps: [...state.gaps] };
        const result = await change(state);
        if (await save(stored, earlier, state)) return result;
      }
      throw new OperationError("conflict", "The conversation is changing too quickly. Try again in a moment.");
    },
    async show({ text, preview }: Live) {
      await platform.db.tenantSql(tenantId, (client) =>
        client.query(
          `UPDATE conversation SET live_text = coalesce($2, live_text), live_preview = coalesce($3, live_preview),
             revision = revision + 1 WHERE id = $1`,
          [id, text ? storable(text) : null, preview ? stringifyJson(preview) : null],
        ),
      );
      announce("streaming");
    },
  };
}

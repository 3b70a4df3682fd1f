-- These tables are written on every step, so each has one foreign key, through which it goes with its workspace.
CREATE TABLE run (
  id text PRIMARY KEY,
  seq bigserial,
  tenant_id text NOT NULL,
  workflow_id text NOT NULL REFERENCES workflow ON DELETE CASCADE,
  version integer NOT NULL,
  source text NOT NULL,
  event_key text,
  event text NOT NULL,
  status text NOT NULL DEFAULT 'queued',
  output text,
  error text,
  error_key text,
  error_node_id text,
  error_step text,
  parent_id text,
  parent_resumes integer,
  depth integer NOT NULL DEFAULT 0,
  hold text,
  turn_key text,
  fence integer NOT NULL DEFAULT 0,
  stalls integer NOT NULL DEFAULT 0,
  resumes integer NOT NULL DEFAULT 0,
  nudges integer NOT NULL DEFAULT 0,
  cancel_requested boolean NOT NULL DEFAULT false,
  loose_ends boolean NOT NULL DEFAULT false,
  lease_until timestamptz(3),
  wake_at timestamptz(3),
  dispatched_at timestamptz(3),
  useful boolean,
  feedback text,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  started_at timestamptz(3),
  finished_at timestamptz(3)
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_insert_scale_factor = 0.02);
CREATE INDEX run_by_tenant ON run (tenant_id, created_at, seq) INCLUDE (status, finished_at);
CREATE INDEX run_by_workflow ON run (workflow_id, created_at, seq);
CREATE INDEX run_by_status ON run (tenant_id, status, created_at, seq) WHERE status <> 'succeeded';
CREATE UNIQUE INDEX run_by_event ON run (workflow_id, event_key) WHERE event_key IS NOT NULL;
CREATE INDEX run_open ON run (status, wake_at) WHERE finished_at IS NULL;
CREATE INDEX run_in_queue ON run (tenant_id, seq) WHERE status = 'queued' AND hold IS NULL AND dispatched_at IS NULL;
CREATE INDEX run_admitted ON run (tenant_id) WHERE status IN ('queued', 'running') AND dispatched_at IS NOT NULL;
CREATE INDEX run_held ON run (hold, workflow_id, seq) WHERE hold IS NOT NULL;
CREATE INDEX run_in_line ON run (workflow_id, turn_key, seq) WHERE turn_key IS NOT NULL AND finished_at IS NULL;
CREATE UNIQUE INDEX run_has_turn ON run (workflow_id, turn_key)
  WHERE turn_key IS NOT NULL AND hold IS NULL AND finished_at IS NULL;
CREATE INDEX run_by_end ON run (workflow_id, coalesce(finished_at, 'infinity')) WHERE source <> 'webhook';
CREATE INDEX run_loose_ends ON run (seq) WHERE loose_ends;
SELECT heddle_protect('run');

CREATE TABLE journal_entry (
  run_id text COLLATE "C" NOT NULL REFERENCES run ON DELETE CASCADE,
  scope text COLLATE "C" NOT NULL,
  slot text COLLATE "C" NOT NULL,
  tenant_id text NOT NULL,
  node_id text NOT NULL,
  kind text NOT NULL,
  step text,
  effect text,
  status text NOT NULL,
  position bigint NOT NULL,
  started_at timestamptz(3) NOT NULL,
  ended_at timestamptz(3),
  data text NOT NULL,
  PRIMARY KEY (run_id, scope, slot)
) WITH (fillfactor = 85);
CREATE INDEX journal_secrets ON journal_entry (tenant_id) WHERE scope = 'secrets/';
SELECT heddle_protect('journal_entry');

-- The entries that are encrypted, for a change of key.
CREATE VIEW journal_secret WITH (security_invoker) AS SELECT tenant_id, data FROM journal_entry WHERE scope = 'secrets/';

CREATE TABLE run_brake (
  workflow_id text PRIMARY KEY REFERENCES workflow ON DELETE CASCADE,
  tenant_id text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
SELECT heddle_protect('run_brake');

CREATE TABLE approval (
  id text PRIMARY KEY,
  tenant_id text NOT NULL,
  run_id text NOT NULL REFERENCES run ON DELETE CASCADE,
  workflow_id text NOT NULL,
  key text NOT NULL,
  resumes integer NOT NULL,
  message text NOT NULL,
  approvers text[] NOT NULL,
  status text NOT NULL DEFAULT 'pending',
  expires_at timestamptz(3),
  decided_by text,
  decided_via text,
  decided_at timestamptz(3),
  comment text,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE (run_id, key, resumes)
);
CREATE INDEX ON approval (tenant_id, status, id);
SELECT heddle_protect('approval');

CREATE TABLE approval_recipient (
  approval_id text NOT NULL REFERENCES approval ON DELETE CASCADE,
  tenant_id text NOT NULL,
  email text NOT NULL,
  user_id text,
  token_hash text UNIQUE,
  tries integer NOT NULL DEFAULT 0,
  notify_at timestamptz(3) DEFAULT now(),
  mailed boolean NOT NULL DEFAULT false,
  slack_channel text,
  slack_ts text,
  PRIMARY KEY (approval_id, email)
);
CREATE INDEX ON approval_recipient (notify_at) WHERE notify_at IS NOT NULL;
SELECT heddle_protect('approval_recipient');

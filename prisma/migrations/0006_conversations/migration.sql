CREATE TABLE conversation (
  id text PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  user_id text NOT NULL,
  scopes text[] NOT NULL,
  workflow_id text REFERENCES workflow ON DELETE CASCADE,
  title text NOT NULL,
  status text NOT NULL,
  state text NOT NULL,
  version integer NOT NULL DEFAULT 1,
  live_text text,
  live_preview text,
  revision integer NOT NULL DEFAULT 1,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  updated_at timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON conversation (tenant_id, user_id, updated_at);
CREATE INDEX ON conversation (workflow_id);
CREATE INDEX ON conversation (status, updated_at);
SELECT heddle_protect('conversation');

CREATE TABLE capability_gap (
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  capability text NOT NULL,
  request text NOT NULL,
  count integer NOT NULL DEFAULT 1,
  last_asked_at timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant_id, capability)
);
SELECT heddle_protect('capability_gap');

CREATE TABLE slack_thread (
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  conversation_id text PRIMARY KEY REFERENCES conversation ON DELETE CASCADE,
  connection_id text NOT NULL,
  channel text NOT NULL,
  thread_ts text NOT NULL,
  slack_user text NOT NULL,
  delivered integer NOT NULL DEFAULT 0
);
CREATE INDEX ON slack_thread (tenant_id);
SELECT heddle_protect('slack_thread');

CREATE TABLE model_setting (
  tenant_id text PRIMARY KEY REFERENCES workspace ON DELETE CASCADE,
  provider text,
  base_url text,
  api_key text,
  roles text,
  tokens_per_build integer,
  tokens_per_month integer
);
SELECT heddle_protect('model_setting');

CREATE TABLE model_usage (
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  month text NOT NULL,
  tokens double precision NOT NULL,
  PRIMARY KEY (tenant_id, month)
);
SELECT heddle_protect('model_usage');

CREATE TABLE webhook (
  workflow_id text PRIMARY KEY REFERENCES workflow ON DELETE CASCADE,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  token text NOT NULL UNIQUE,
  sealed_secret text
);
CREATE INDEX ON webhook (tenant_id);
SELECT heddle_protect('webhook');

CREATE TABLE webhook_refusal (
  id text PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  workflow_id text NOT NULL REFERENCES workflow ON DELETE CASCADE,
  message text NOT NULL,
  body text,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON webhook_refusal (workflow_id, created_at);
SELECT heddle_protect('webhook_refusal');

CREATE TABLE live_trigger (
  workflow_id text PRIMARY KEY REFERENCES workflow ON DELETE CASCADE,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  version integer NOT NULL,
  active boolean NOT NULL,
  name text NOT NULL,
  delivery text NOT NULL,
  connection text,
  input text NOT NULL,
  since timestamptz(3) NOT NULL,
  next_at timestamptz(3),
  fired integer NOT NULL DEFAULT 0,
  failures integer NOT NULL DEFAULT 0,
  last_error text,
  revision integer NOT NULL DEFAULT 0
);
CREATE INDEX ON live_trigger (tenant_id, name);
CREATE INDEX ON live_trigger (next_at) WHERE next_at IS NOT NULL;
SELECT heddle_protect('live_trigger');

CREATE TABLE poll_memory (
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  workflow_id text NOT NULL REFERENCES workflow ON DELETE CASCADE,
  key text NOT NULL,
  value text NOT NULL,
  PRIMARY KEY (workflow_id, key)
);
SELECT heddle_protect('poll_memory');

CREATE TABLE alert (
  id text PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  workflow_id text NOT NULL REFERENCES workflow ON DELETE CASCADE,
  kind text NOT NULL,
  message text NOT NULL,
  run_id text,
  count integer NOT NULL DEFAULT 1,
  told_count integer NOT NULL DEFAULT 0,
  told_at timestamptz(3),
  first_at timestamptz(3) NOT NULL DEFAULT now(),
  last_at timestamptz(3) NOT NULL DEFAULT now(),
  dismissed_at timestamptz(3)
);
CREATE UNIQUE INDEX ON alert (workflow_id, kind) WHERE dismissed_at IS NULL;
CREATE INDEX ON alert (tenant_id, last_at);
CREATE INDEX ON alert (last_at) WHERE count > told_count;
SELECT heddle_protect('alert');

CREATE TABLE alert_setting (
  tenant_id text PRIMARY KEY REFERENCES workspace ON DELETE CASCADE,
  email boolean NOT NULL DEFAULT true,
  slack_channel_id text,
  slack_channel_name text
);
SELECT heddle_protect('alert_setting');

CREATE TABLE maintenance_job (
  name text PRIMARY KEY,
  due_at timestamptz(3) NOT NULL
);

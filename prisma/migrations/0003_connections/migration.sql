CREATE TABLE connection (
  id text PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  app text NOT NULL,
  connector text NOT NULL,
  name text NOT NULL,
  revision integer NOT NULL DEFAULT 1,
  config text NOT NULL,
  secrets text NOT NULL,
  secret_names text[] NOT NULL DEFAULT '{}',
  oauth text,
  tokens text,
  token_revision integer NOT NULL DEFAULT 0,
  renewing_until timestamptz(3),
  sign_in text,
  inbound_token text NOT NULL,
  inbound_hash text NOT NULL UNIQUE,
  status text NOT NULL CHECK (status IN ('ready', 'needs-sign-in', 'failing')),
  detail text,
  is_default boolean NOT NULL DEFAULT false,
  demo boolean NOT NULL DEFAULT false,
  restricted boolean NOT NULL DEFAULT false,
  usable_by text[] NOT NULL DEFAULT '{}',
  calls_per_minute integer,
  next_call_at timestamptz(6),
  discovery text,
  refresh_at timestamptz(3),
  checked_at timestamptz(3),
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE (tenant_id, app, name)
);
CREATE INDEX ON connection (refresh_at);
SELECT heddle_protect('connection');

CREATE TABLE catalog_part (
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  hash text NOT NULL,
  body text NOT NULL,
  in_use_at timestamptz(3),
  PRIMARY KEY (tenant_id, hash)
);
SELECT heddle_protect('catalog_part');

CREATE TABLE drift_flag (
  workflow_id text PRIMARY KEY REFERENCES workflow ON DELETE CASCADE,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  version integer NOT NULL,
  diagnostics text NOT NULL,
  since timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON drift_flag (tenant_id);
SELECT heddle_protect('drift_flag');

CREATE TABLE stored_file (
  id text PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  name text NOT NULL,
  media_type text NOT NULL,
  size integer NOT NULL,
  expires_at timestamptz(3) NOT NULL
);
CREATE INDEX ON stored_file (tenant_id);
CREATE INDEX ON stored_file (expires_at);
SELECT heddle_protect('stored_file');

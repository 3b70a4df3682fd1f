CREATE TABLE workflow (
  id text PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  name text NOT NULL,
  description text,
  trigger_name text,
  apps text[] NOT NULL DEFAULT '{}',
  draft text NOT NULL,
  revision integer NOT NULL DEFAULT 1,
  published_version integer,
  unpublished boolean NOT NULL DEFAULT true,
  status text NOT NULL DEFAULT 'active' CHECK (status IN ('active', 'paused', 'archived')),
  owner_id text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  updated_at timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON workflow (tenant_id, updated_at);
SELECT heddle_protect('workflow');

CREATE TABLE workflow_version (
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  workflow_id text NOT NULL REFERENCES workflow ON DELETE CASCADE,
  version integer NOT NULL,
  tree text NOT NULL,
  snapshot text NOT NULL,
  note text,
  published_by text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY (workflow_id, version)
);
CREATE INDEX ON workflow_version (tenant_id);
SELECT heddle_protect('workflow_version');

CREATE TABLE workflow_revision (
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  workflow_id text NOT NULL REFERENCES workflow ON DELETE CASCADE,
  revision integer NOT NULL,
  tree text NOT NULL,
  PRIMARY KEY (workflow_id, revision)
);
CREATE INDEX ON workflow_revision (tenant_id);
SELECT heddle_protect('workflow_revision');

-- heddle_app sees one tenant's rows: those of the transaction's `heddle.tenant` setting. heddle_system sees all.
CREATE FUNCTION heddle_protect(target regclass, tenant_column name DEFAULT 'tenant_id') RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', target);
  EXECUTE format(
    'CREATE POLICY tenant ON %s TO heddle_app USING (%I = current_setting(''heddle.tenant'', true))',
    target, tenant_column
  );
  EXECUTE format('CREATE POLICY system ON %s TO heddle_system USING (true)', target);
  EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO heddle_app', target);
END $$;

CREATE TABLE workspace (
  id text PRIMARY KEY,
  name text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
SELECT heddle_protect('workspace', 'id');

CREATE TABLE person (
  id text PRIMARY KEY,
  name text NOT NULL,
  email text NOT NULL UNIQUE,
  email_verified boolean NOT NULL DEFAULT false,
  image text,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  updated_at timestamptz(3) NOT NULL DEFAULT now()
);

CREATE TABLE member (
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  user_id text NOT NULL REFERENCES person ON DELETE CASCADE,
  role text NOT NULL CHECK (role IN ('owner', 'admin', 'publisher', 'editor', 'viewer')),
  teams text[] NOT NULL DEFAULT '{}',
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant_id, user_id)
);
CREATE INDEX ON member (user_id);
SELECT heddle_protect('member');

-- A workspace can read the people who are its members, and nobody else.
ALTER TABLE person ENABLE ROW LEVEL SECURITY;
CREATE POLICY tenant ON person FOR SELECT TO heddle_app USING (EXISTS (SELECT FROM member WHERE user_id = person.id));
CREATE POLICY system ON person TO heddle_system USING (true);
GRANT SELECT ON person TO heddle_app;

CREATE TABLE invitation (
  id text PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  email text NOT NULL,
  role text NOT NULL,
  token_hash text NOT NULL UNIQUE,
  invited_by text NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE (tenant_id, email),
  FOREIGN KEY (tenant_id, invited_by) REFERENCES member ON DELETE CASCADE
);
SELECT heddle_protect('invitation');

CREATE TABLE api_key (
  id text PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  user_id text NOT NULL,
  name text NOT NULL,
  prefix text NOT NULL,
  token_hash text NOT NULL UNIQUE,
  scopes text[] NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  last_used_at timestamptz(3),
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  FOREIGN KEY (tenant_id, user_id) REFERENCES member ON DELETE CASCADE
);
CREATE INDEX ON api_key (tenant_id, user_id);
SELECT heddle_protect('api_key');

CREATE TABLE audit_entry (
  id bigserial PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  action text NOT NULL,
  actor_id text NOT NULL,
  actor_name text NOT NULL,
  via text NOT NULL,
  target text,
  details text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON audit_entry (tenant_id, id);
SELECT heddle_protect('audit_entry');
REVOKE UPDATE, DELETE ON audit_entry FROM heddle_app;

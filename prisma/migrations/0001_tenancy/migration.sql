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

-- The rest belongs to better-auth. Tokens hang from a consent, and a consent from a member, so each ends with its parent.

CREATE TABLE login_session (
  id text PRIMARY KEY,
  expires_at timestamptz(3) NOT NULL,
  token text NOT NULL UNIQUE,
  created_at timestamptz(3) NOT NULL,
  updated_at timestamptz(3) NOT NULL,
  ip_address text,
  user_agent text,
  user_id text NOT NULL REFERENCES person ON DELETE CASCADE,
  workspace_id text
);
CREATE INDEX ON login_session (user_id);

CREATE TABLE login_account (
  id text PRIMARY KEY,
  account_id text NOT NULL,
  provider_id text NOT NULL,
  user_id text NOT NULL REFERENCES person ON DELETE CASCADE,
  access_token text,
  refresh_token text,
  id_token text,
  access_token_expires_at timestamptz(3),
  refresh_token_expires_at timestamptz(3),
  scope text,
  password text,
  created_at timestamptz(3) NOT NULL,
  updated_at timestamptz(3) NOT NULL
);
CREATE INDEX ON login_account (user_id);

CREATE TABLE login_verification (
  id text PRIMARY KEY,
  identifier text NOT NULL,
  value text NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  created_at timestamptz(3) NOT NULL,
  updated_at timestamptz(3) NOT NULL
);
CREATE INDEX ON login_verification (identifier);

CREATE TABLE oauth_client (
  id text PRIMARY KEY,
  client_id text NOT NULL UNIQUE,
  client_secret text,
  client_discovery_id text,
  disabled boolean,
  skip_consent boolean,
  enable_end_session boolean,
  subject_type text,
  scopes text[] NOT NULL DEFAULT '{}',
  client_credentials_scopes text[] NOT NULL DEFAULT '{}',
  user_id text REFERENCES person ON DELETE CASCADE,
  created_at timestamptz(3),
  updated_at timestamptz(3),
  name text,
  uri text,
  icon text,
  contacts text[] NOT NULL DEFAULT '{}',
  tos text,
  policy text,
  software_id text,
  software_version text,
  software_statement text,
  redirect_uris text[] NOT NULL DEFAULT '{}',
  post_logout_redirect_uris text[] NOT NULL DEFAULT '{}',
  backchannel_logout_uri text,
  backchannel_logout_session_required boolean,
  token_endpoint_auth_method text,
  application_type text,
  jwks text,
  jwks_uri text,
  grant_types text[] NOT NULL DEFAULT '{}',
  response_types text[] NOT NULL DEFAULT '{}',
  require_pkce boolean,
  dpop_bound_access_tokens boolean,
  reference_id text,
  metadata jsonb
);

CREATE TABLE oauth_resource (
  id text PRIMARY KEY,
  identifier text NOT NULL UNIQUE,
  name text NOT NULL,
  access_token_ttl integer,
  refresh_token_ttl integer,
  signing_algorithm text,
  signing_key_id text,
  allowed_scopes text[] NOT NULL DEFAULT '{}',
  custom_claims jsonb,
  dpop_bound_access_tokens_required boolean,
  disabled boolean,
  created_at timestamptz(3),
  updated_at timestamptz(3),
  policy_version integer,
  metadata jsonb
);

CREATE TABLE oauth_client_resource (
  id text PRIMARY KEY,
  client_id text NOT NULL REFERENCES oauth_client (client_id) ON DELETE CASCADE,
  resource_id text NOT NULL REFERENCES oauth_resource (identifier) ON DELETE CASCADE,
  metadata jsonb,
  created_at timestamptz(3),
  UNIQUE (client_id, resource_id)
);

CREATE TABLE oauth_consent (
  id text PRIMARY KEY,
  client_id text NOT NULL REFERENCES oauth_client (client_id) ON DELETE CASCADE,
  user_id text NOT NULL,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  resources text[] NOT NULL DEFAULT '{}',
  requested_user_info_claims text[] NOT NULL DEFAULT '{}',
  scopes text[] NOT NULL DEFAULT '{}',
  created_at timestamptz(3) NOT NULL,
  updated_at timestamptz(3) NOT NULL,
  UNIQUE (tenant_id, user_id, client_id),
  FOREIGN KEY (tenant_id, user_id) REFERENCES member ON DELETE CASCADE
);
SELECT heddle_protect('oauth_consent');

CREATE TABLE oauth_refresh_token (
  id text PRIMARY KEY,
  token text NOT NULL UNIQUE,
  client_id text NOT NULL,
  session_id text REFERENCES login_session ON DELETE SET NULL,
  user_id text NOT NULL,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  authorization_code_id text,
  resources text[] NOT NULL DEFAULT '{}',
  requested_user_info_claims text[] NOT NULL DEFAULT '{}',
  expires_at timestamptz(3) NOT NULL,
  created_at timestamptz(3) NOT NULL,
  revoked timestamptz(3),
  rotated_at timestamptz(3),
  rotation_replay_response text,
  rotation_replay_expires_at timestamptz(3),
  auth_time timestamptz(3),
  confirmation jsonb,
  scopes text[] NOT NULL DEFAULT '{}',
  FOREIGN KEY (tenant_id, user_id, client_id) REFERENCES oauth_consent (tenant_id, user_id, client_id) ON DELETE CASCADE
);
CREATE INDEX ON oauth_refresh_token (tenant_id, user_id, client_id);
CREATE INDEX ON oauth_refresh_token (session_id);
SELECT heddle_protect('oauth_refresh_token');

CREATE TABLE oauth_access_token (
  id text PRIMARY KEY,
  token text NOT NULL UNIQUE,
  client_id text NOT NULL,
  session_id text REFERENCES login_session ON DELETE SET NULL,
  user_id text NOT NULL,
  tenant_id text NOT NULL REFERENCES workspace ON DELETE CASCADE,
  authorization_code_id text,
  resources text[] NOT NULL DEFAULT '{}',
  requested_user_info_claims text[] NOT NULL DEFAULT '{}',
  refresh_id text REFERENCES oauth_refresh_token ON DELETE CASCADE,
  expires_at timestamptz(3) NOT NULL,
  created_at timestamptz(3) NOT NULL,
  revoked timestamptz(3),
  confirmation jsonb,
  scopes text[] NOT NULL DEFAULT '{}',
  FOREIGN KEY (tenant_id, user_id, client_id) REFERENCES oauth_consent (tenant_id, user_id, client_id) ON DELETE CASCADE
);
CREATE INDEX ON oauth_access_token (tenant_id, user_id, client_id);
CREATE INDEX ON oauth_access_token (session_id);
SELECT heddle_protect('oauth_access_token');

CREATE TABLE oauth_client_assertion (
  id text PRIMARY KEY,
  expires_at timestamptz(3) NOT NULL
);

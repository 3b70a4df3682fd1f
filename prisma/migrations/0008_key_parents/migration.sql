-- A key that was made with a key ends with it.
ALTER TABLE api_key ADD COLUMN parent_id text REFERENCES api_key ON DELETE CASCADE;
CREATE INDEX ON api_key (parent_id);

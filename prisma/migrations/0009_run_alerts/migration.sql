-- An alert about runs closes when the last of them has succeeded.
ALTER TABLE run ADD COLUMN alert_ids text[] NOT NULL DEFAULT '{}';
CREATE INDEX run_alerted ON run (workflow_id) WHERE alert_ids <> '{}' AND status <> 'succeeded';

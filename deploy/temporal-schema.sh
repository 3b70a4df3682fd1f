#!/bin/sh
# Creates or upgrades Temporal's two databases. It runs at every start.
set -eu
schemas=/etc/temporal/schema/postgresql/v12

migrate() {
  tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u heddle --db $1"
  if ! $tool update-schema -d "$2"; then
    $tool create
    $tool setup-schema -v 0.0
    $tool update-schema -d "$2"
  fi
}

migrate temporal "$schemas/temporal/versioned"
migrate temporal_visibility "$schemas/visibility/versioned"

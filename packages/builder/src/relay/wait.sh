#!/bin/sh
# Prints every request that has no reply yet, waiting up to five minutes for one.
cd "$(dirname "$0")" || exit 1
for _ in $(seq 300); do
  sleep 1
  open=""
  for error in *.error.txt; do [ -f "$error" ] && open=yes && echo "===== $error" && cat "$error"; done
  for request in *.request.md; do
    [ -f "$request" ] && [ ! -f "${request%.request.md}.reply.json" ] && open=yes && echo "===== $request" && cat "$request"
  done
  [ -n "$open" ] && exit 0
  [ -f DONE ] && echo DONE && exit 0
done
echo "Nothing yet. Run this again."

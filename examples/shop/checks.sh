#!/usr/bin/env bash
# shellcheck disable=SC2154
# How `run` launches a JVM and what it asks of the shop. It sets `work` and `jvm`.

fail() {
  echo "$*" >&2
  exit 1
}

fail_with_log() {
  tail -n 60 "$work/$1.log" >&2
  fail "$1: $2. The whole log is $work/$1.log."
}

# launch NAME JAVA-ARGUMENT...
launch() {
  timeout --kill-after=30 900 java "${jvm[@]}" "${@:2}" >"$work/$1.log" 2>&1 &
  echo $! >"$work/$1.pid"
}

# timeout leads a process group, which holds the JVM.
kill_jvm() {
  local id
  id=$(cat "$work/$1.pid")
  disown "$id" 2>/dev/null || true
  kill -KILL -- "-$id" 2>/dev/null || true
  rm "$work/$1.pid"
}

is_alive() {
  kill -0 "$(cat "$work/$1.pid")" 2>/dev/null
}

# eventually NAME COMMAND...: tries again while that JVM lives, for up to two minutes.
eventually() {
  local deadline=$((SECONDS + 120))
  until "${@:2}"; do
    if ! is_alive "$1" || ((SECONDS > deadline)); then
      "${@:2}" || fail_with_log "$1" "gave up on: ${*:2}"
    fi
    sleep 0.2
  done
}

await_log() {
  eventually "$1" grep -qs "$2" "$work/$1.log"
}

# await_exit NAME STATUS
await_exit() {
  local status=0 deadline=$((SECONDS + 120))
  while is_alive "$1"; do
    ((SECONDS < deadline)) || fail_with_log "$1" "it did not end"
    sleep 0.2
  done
  wait "$(cat "$work/$1.pid")" || status=$?
  rm "$work/$1.pid"
  [ "$status" = "$2" ] || fail_with_log "$1" "it ended with $status, not $2"
}

# http METHOD PATH: prints the body and the status. These three use takes_orders' variables.
http() {
  curl --silent --noproxy '*' --max-time 60 --write-out ' %{http_code}' -X "$1" "$shop$2"
}

answers() {
  [ "$(http GET "$1")" = "$2 200" ]
}

# expect METHOD PATH PATTERN: leaves the pattern's groups in BASH_REMATCH.
expect() {
  local answer
  answer=$(http "$1" "$2") || true
  [[ $answer =~ ^$3$ ]] || fail_with_log "$name" "$1 $2 gave '$answer', not '$3'"
  echo "$1 $2: $answer"
}

# takes_orders NAME CLIENTS BRANCH PRICE-SOURCE TEA-LEFT, and then shuts down in order.
takes_orders() {
  local name=$1 shop jars discount=$((100 - $5))
  await_log "$name" '^pandora: started'
  shop=http://127.0.0.1:$(sed -n 's/.*Tomcat started on port \([0-9]*\).*/\1/p' "$work/$name.log")

  jars="$2 guava-13.0.1 protobuf-java-4.33.5"
  expect GET /actuator/info "[{]\"jars\":[[]\"${jars// /.jar\",\"}.jar\"[]][}] 200"

  # ZooKeeper's watch brings the discount back. Each launch of a branch sets a new one.
  expect PUT "/discount/$discount" ' 200'
  eventually "$name" answers /discount "$discount"

  # Triple and protobuf, or Redis, give the price. The branch in the reply came by the filter.
  expect POST '/orders?item=tea&quantity=2' "[{]\"id\":\"([-0-9a-f]+)\",\"cents\":$((9 * (100 - discount))),\
\"priceFrom\":\"$4\",\"reservation\":[{]\"branch\":\"$3\",\"left\":$5[}][}] 200"
  # The order goes through Kafka, and its parcel through RocketMQ.
  eventually "$name" answers "/parcels/${BASH_REMATCH[1]}" '2 tea'
  echo "The parcel has arrived."

  # A price that no launch has cached, and an exception of the app's from the other JVM.
  expect POST "/orders?item=$name&quantity=1" 'only 0 left 409'
  await_log warehouse "Quoting $name"

  kill -TERM "$(cat "$work/$name.pid")"
  await_exit "$name" 143
  grep -q 'Graceful shutdown complete' "$work/$name.log" || fail_with_log "$name" "no orderly end"
  if grep -E '(Linkage|NoClassDefFound|NoSuchMethod|AbstractMethod)Error' "$work/$name.log" >&2; then
    fail_with_log "$name" "a class did not link"
  fi
}

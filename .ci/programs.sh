# Sourced by .ci/run. Installs programs into a temporary folder, and runs a PostgreSQL server from there.
programs=$(mktemp -d)
chmod 755 "$programs"
postgres_pid=

# conda_install FOLDER PACKAGE...
conda_install() {
  command -v micromamba >/dev/null || { echo "Install micromamba: it provides ${*:2}." >&2; return 1; }
  micromamba create --quiet --yes --prefix "$programs/$1" --channel conda-forge "${@:2}"
}

# Starts an empty server with pgvector on a free loopback port, and names it in PAWL_TEST_POSTGRES_URL.
start_postgres() {
  local bin=$programs/postgres/bin home=$programs/server as_owner=() port
  unset PAWL_TEST_POSTGRES_URL
  conda_install postgres postgresql=18 pgvector && mkdir "$home" || return
  # PostgreSQL refuses to run as root.
  if ((EUID == 0)); then
    chown nobody "$home"
    as_owner=(runuser -u nobody --)
  fi
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')
  (
    cd "$home" &&
      "${as_owner[@]}" "$bin/initdb" --auth=trust --username=postgres --encoding=UTF8 --no-locale data >/dev/null &&
      "${as_owner[@]}" "$bin/pg_ctl" --pgdata=data --log=log --wait --silent start \
        --options="-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
  ) || { cat "$home/log" >&2; return 1; }
  postgres_pid=$(head -n 1 "$home/data/postmaster.pid")
  export PAWL_TEST_POSTGRES_URL=postgres://postgres@127.0.0.1:$port/postgres
}

stop_programs() {
  if [[ $postgres_pid ]] && kill -INT "$postgres_pid"; then
    # The server removes this file as the last thing that it does.
    for _ in {1..300}; do [[ -f $programs/server/data/postmaster.pid ]] && sleep 0.1; done
  fi
  rm -rf "$programs"
}

/** A real saver, with the kinds of the entries in each commit that it has made. */
export function watched(real) {
  const commits = [];
  return {
    real,
    commits,
    get: (...given) => real.get(...given),
    list: (...given) => real.list(...given),
    async acquire(...given) {
      const lease = await real.acquire(...given);
      const staged = [];
      return {
        stage(entries, ...rest) {
          lease.stage(entries, ...rest);
          staged.push(...entries.map(({ record }) => record?.kind ?? "checkpoint"));
        },
        commit() {
          commits.push(staged.splice(0));
          return lease.commit();
        },
        release: () => lease.release(),
      };
    },
  };
}

export const toV2 = (migration) => ({ version: 2, migrations: { 2: migration } });

// Searches the store at a path or URL, and is killed inside the third transaction that indexes its items.
import { openDatabase } from "@pawl/storage";
import { SqlStore } from "./sql-stores.ts";

const database = openDatabase(process.argv[2] as string);
const transaction = database.transaction.bind(database);
let steps = 0;
database.transaction = (mode, work) =>
  transaction(mode, async (sql) => {
    const result = await work(sql);
    if (mode === "volatile" && ++steps === 3) process.kill(process.pid, "SIGKILL");
    return result;
  });
await new SqlStore(database).search([], { query: "tea" });

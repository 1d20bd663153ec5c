import { writeSync } from "node:fs";
import { openDatabase } from "@pawl/storage";
import { checkpointOf, WAIT } from "../conformance/checkpoints.ts";
import { SqlSaver } from "./sql-saver.ts";

// A process that saves to thread "t" and never gives it up. With "block", its event loop then stands still.
const [address = "", then] = process.argv.slice(2);
const lease = await new SqlSaver(openDatabase(address)).acquire("t", WAIT);
lease.stage([{ checkpoint: checkpointOf({ by: "holder" }) }]);
await lease.commit();
writeSync(1, "held");
if (then === "block") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);

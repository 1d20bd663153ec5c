// A program may use zod before Pawl has loaded.
import * as z from "zod";

z.object({ name: z.string() }).parse({ name: "Ada" });

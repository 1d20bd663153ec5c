export * from "@pawl/server";
